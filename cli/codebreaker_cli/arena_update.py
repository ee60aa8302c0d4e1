"""`codebreaker arena update`."""

from pathlib import Path
from typing import Annotated

import typer

from codebreaker_arena.errors import FolderBusyError
from codebreaker_cli.arena_options import (
    Jobs,
    Out,
    folder_of,
    read_options,
    stopping_cleanly,
    suit_the_machine,
)
from codebreaker_cli.cluster import Cluster


def update(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The event's TOML file.")],
    out: Out = None,
    jobs: Jobs = 1,
    cluster: Cluster = None,
) -> None:
    """Bring an event up to date with its entries. It is safe to run at any time, as from cron.

    New and changed entries play, and those that have gone leave the standings.
    """
    suit_the_machine()
    from codebreaker_arena.report.terminal import plain_console, print_results
    from codebreaker_arena.run import run_event

    bots, options = read_options(context, file)
    folder, console = folder_of(out, options), plain_console()
    try:
        with stopping_cleanly("Stopped. All answers so far are kept, and the next update goes on."):
            outcome = run_event(folder, bots, options, update=True)
    except FolderBusyError as busy:
        console.print(f"{busy.detail} This update leaves the work to it.", soft_wrap=True)
        return
    if outcome is None:
        console.print("Nothing is new.")
        return
    # The event goes on, so its key stays out of cron's mail and CI's logs.
    print_results(console, outcome, show_key=False)
