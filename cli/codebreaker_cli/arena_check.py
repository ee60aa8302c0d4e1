"""`codebreaker arena check`."""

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
        list[str], typer.Argument(help=f"The bot: a folder with a bot.toml, {SPEC_FORMS}.")
    ],
    event: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take the rounds, limits and sandbox of this event."),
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
    sandbox: Sandbox = None,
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
    """Ask one bot as an event would, and say what is wrong with it.

    A folder is built and run in the sandbox.
    """
    suit_the_machine()
    from codebreaker_arena.check import check_bot, read_bot
    from codebreaker_arena.report.terminal import plain_console

    entrant = read_bot(spec[0] if len(spec) == 1 else shlex.join(spec), symbols)
    options = read_options(context, event).options
    say = partial(plain_console().print, soft_wrap=True)
    with stopping_cleanly("Stopped."):
        is_ready = check_bot(entrant, options, say, partial(print, file=sys.stderr))
    raise typer.Exit(0 if is_ready else 1)
