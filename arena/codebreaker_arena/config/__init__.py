"""What the organiser asks for: the terms of an event, and the files that state them."""
