"""Puzzles, and the steps by which a person could solve any position."""
