"""`codebreaker arena check`."""

import json
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from codebreaker_cli.arena_options import (
    DEFAULT_LIMITS,
    DEFAULT_SANDBOX,
    SPEC_FORMS,
    GameTime,
    MemoryMb,
    MoveTime,
    Sandbox,
    StartTime,
    read_options,
    stopping_cleanly,
    suit_the_machine,
)
from codebreaker_cli.options import Colours, GuessRepeats, Hard, MaxGuesses, Pegs, Repeats, Scoring
from codebreaker_engine import STANDARD


def check(
    context: typer.Context,
    spec: Annotated[
        list[str],
        typer.Argument(
            help=f"The bot: an entry's folder or archive, a model of --event, {SPEC_FORMS}."
        ),
    ],
    event: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take the rounds, limits and defaults of this event."),
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Ask as an event of N sampled codes does.")
    ] = None,
    codes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play these codes, one a line.")
    ] = None,
    symbols: Annotated[
        str | None, typer.Option(help="The bot's own character for each colour, like RGBYOP.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the verdict as JSON, and all else to stderr.")
    ] = False,
    sandbox: Sandbox = True,
    move_time: MoveTime = DEFAULT_LIMITS.move_time,
    game_time: GameTime = None,
    start_time: StartTime = DEFAULT_LIMITS.start_time,
    memory_mb: MemoryMb = DEFAULT_SANDBOX.memory_mb,
    pegs: Pegs = STANDARD.pegs,
    colours: Colours = STANDARD.colours,
    repeats: Repeats = STANDARD.repeats,
    guess_repeats: GuessRepeats = STANDARD.guess_repeats,
    max_guesses: MaxGuesses = STANDARD.max_guesses,
    hard: Hard = STANDARD.hard,
    scoring: Scoring = STANDARD.scoring,
) -> None:
    """Ask one bot as an event would, and say what is wrong with it."""
    suit_the_machine()
    from codebreaker_arena.check import check_bot
    from codebreaker_arena.report.terminal import plain_console

    described, console = read_options(context, event), plain_console()
    bot = spec[0] if len(spec) == 1 else shlex.join(spec)
    mention = partial(print, file=sys.stderr)
    say = mention if as_json else partial(console.print, soft_wrap=True)
    with stopping_cleanly("Stopped."):
        problems = check_bot(bot, symbols, described, say, mention)
    if as_json:
        print(json.dumps({"ok": not problems, "problems": [one._asdict() for one in problems]}))
    raise typer.Exit(1 if problems else 0)
