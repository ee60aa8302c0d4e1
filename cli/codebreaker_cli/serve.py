"""`codebreaker serve`."""


def serve() -> None:
    """Serve the API and the page."""
    raise NotImplementedError
