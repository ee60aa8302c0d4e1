"""Fair competitions between bots."""
