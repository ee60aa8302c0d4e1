"""`codebreaker arena update`."""

from pathlib import Path
from typing import Annotated

import typer

from codebreaker_arena.errors import FolderBusyError
from codebreaker_cli.arena_options import (
    Jobs,
    Out,
    Sandbox,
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
    sandbox: Sandbox = True,
    final: Annotated[
        bool, typer.Option("--final", help="End the term now, and hold the final.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be played, and change nothing.")
    ] = False,
) -> None:
    """Bring a league up to date with its entries and its file.

    It plays only what is new or changed, and is safe to run at any time, as from cron.
    """
    suit_the_machine()
    from codebreaker_arena.report.terminal import plain_console, print_preview, print_results
    from codebreaker_arena.run import preview_update, update_league

    bots, options = read_options(context, file)
    folder, console = folder_of(out, options), plain_console()
    if dry_run:
        print_preview(console, preview_update(folder, bots, options, final=final))
        return
    try:
        with stopping_cleanly("Stopped. All answers so far are kept, and the next update goes on."):
            outcome = update_league(folder, bots, options, final=final)
    except FolderBusyError as busy:
        console.print(f"{busy.detail} This update leaves the work to it.", soft_wrap=True)
        return
    if outcome is None:
        console.print("Nothing is new.")
        return
    print_results(console, outcome)
