"""Sentences for players, in each language that has a catalogue."""
