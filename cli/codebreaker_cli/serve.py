"""`codebreaker serve`."""

from typing import Annotated

import typer


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The port to listen on.", show_default="8000")
    ] = None,
    root_path: Annotated[
        str | None, typer.Option(help="The sub-path under which a proxy serves the game.")
    ] = None,
) -> None:
    """Serve the API and the page.

    Every setting is also a variable, such as CODEBREAKER_PORT. docs/hosting.md lists them all.
    """
    from codebreaker_api.settings import load_settings

    settings = load_settings(host=host, port=port, root_path=root_path)

    from codebreaker_api.server import run

    run(settings)
