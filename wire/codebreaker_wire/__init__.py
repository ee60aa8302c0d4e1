"""The JSON forms that the API, the arena and the command share."""
