"""What an event keeps on disk, so that it can be resumed and checked."""
