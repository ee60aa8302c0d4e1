"""Competitions between bots. The command and its files are the interface, not these modules."""
