"""The four kinds of bot, behind one interface."""
