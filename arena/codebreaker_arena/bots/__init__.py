"""Every kind of bot behind one interface."""
