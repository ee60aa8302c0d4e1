"""What an event keeps on disk: what was handed in, and what was played."""
