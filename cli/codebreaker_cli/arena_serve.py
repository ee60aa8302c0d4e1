"""`codebreaker arena serve`."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from codebreaker_arena.errors import ArenaError
from codebreaker_cli.arena_options import suit_the_machine

# Docker kills a container 10 seconds after it asks it to stop.
_DRAIN_SECONDS = 5


def serve(
    file: Annotated[Path, typer.Argument(help="The league's TOML file.")],
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port to listen on.", min=0, max=65535)] = 8100,
) -> None:
    """Run a league by itself: take hand-ins on the web, play them, and serve the results."""
    suit_the_machine()
    import uvicorn

    from codebreaker_api.limits.connections import GuardedProtocol
    from codebreaker_arena.desk.app import create_app

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("uvicorn").setLevel(logging.INFO)
    # -P keeps Python from importing any file that lies in the working folder.
    update = [sys.executable, "-P", "-m", "codebreaker_cli", "arena", "update", "--sandbox"]
    try:
        app = create_app(file.absolute(), [*update, str(file.absolute())])
    except OSError as error:
        raise ArenaError(f"{error.filename}: {error.strerror}.") from None
    print("Entrants find their links at /join, or you give them out from links.csv.", flush=True)
    uvicorn.run(
        app,
        host="" if host == "::" else host,  # To asyncio, "::" is IPv6 alone.
        port=port,
        http=GuardedProtocol,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,  # It would hold the entrants' tokens.
        server_header=False,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )
