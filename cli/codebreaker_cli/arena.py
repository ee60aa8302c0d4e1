"""`codebreaker arena`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from codebreaker_cli.arena_check import check
from codebreaker_cli.arena_options import (
    DEFAULT_LIMITS,
    DEFAULT_SANDBOX,
    SPEC_FORMS,
    GameTime,
    Jobs,
    MaxFaults,
    MemoryMb,
    MoveTime,
    Out,
    Retries,
    RoundTime,
    Sandbox,
    StartTime,
    folder_of,
    read_options,
    stopping_cleanly,
    suit_the_machine,
)
from codebreaker_cli.arena_serve import serve
from codebreaker_cli.arena_update import update
from codebreaker_cli.cluster import Cluster
from codebreaker_cli.options import Colours, GuessRepeats, Hard, MaxGuesses, Pegs, Repeats, Scoring
from codebreaker_engine import STANDARD

app = typer.Typer(help="Hold a competition between bots.", no_args_is_help=True)

_CODES = "Codes"


@app.command()
def run(
    context: typer.Context,
    file: Annotated[
        Path | None,
        typer.Argument(help="A TOML file of bots, rounds and options. Options given here win."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=SPEC", help=f"A bot; repeat for more. SPEC is {SPEC_FORMS}."),
    ] = None,
    entries: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder with a sub-folder or an archive for each bot."),
    ] = None,
    out: Out = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on with the event in --out. New bots join it.")
    ] = False,
    again: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Resume, and give this bot a new try; repeat for more."),
    ] = None,
    jobs: Jobs = 1,
    cluster: Cluster = None,
    sandbox: Sandbox = True,
    review: Annotated[
        bool, typer.Option(help="Rate the bots' moves for the report, which takes the solver.")
    ] = True,
    moves: Annotated[
        bool, typer.Option("--moves", help="Write moves.csv, which rates every guess of every bot.")
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play N sampled codes, not all.", rich_help_panel=_CODES),
    ] = None,
    same_codes: Annotated[
        bool, typer.Option(help="Draw the same codes for every bot.", rich_help_panel=_CODES)
    ] = False,
    codes: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play your own, one a line.", rich_help_panel=_CODES),
    ] = None,
    code_symbols: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="What that list is written in.", rich_help_panel=_CODES),
    ] = None,
    key: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="Repeat an earlier draw.", rich_help_panel=_CODES),
    ] = None,
    move_time: MoveTime = DEFAULT_LIMITS.move_time,
    game_time: GameTime = None,
    round_time: RoundTime = None,
    start_time: StartTime = DEFAULT_LIMITS.start_time,
    retries: Retries = DEFAULT_LIMITS.retries,
    max_faults: MaxFaults = DEFAULT_LIMITS.max_faults,
    memory_mb: MemoryMb = DEFAULT_SANDBOX.memory_mb,
    pegs: Pegs = STANDARD.pegs,
    colours: Colours = STANDARD.colours,
    repeats: Repeats = STANDARD.repeats,
    guess_repeats: GuessRepeats = STANDARD.guess_repeats,
    max_guesses: MaxGuesses = STANDARD.max_guesses,
    hard: Hard = STANDARD.hard,
    scoring: Scoring = STANDARD.scoring,
) -> None:
    """Play every bot, and write the standings and a report."""
    suit_the_machine()
    from codebreaker_arena.config.files import read_bot_option
    from codebreaker_arena.report.terminal import plain_console, print_results
    from codebreaker_arena.run import run_event

    entrants, options = read_options(context, file)
    entrants += [read_bot_option(option, Path.cwd()) for option in bot or ()]
    folder = folder_of(out, options)

    carry_on = ["codebreaker", "arena", "run", "--out", str(folder), "--resume"]
    carry_on += ["--cluster", options.cluster] if options.cluster else []
    carry_on += ["--jobs", str(options.jobs)] if options.jobs > 1 else []
    carry_on += [] if options.review else ["--no-review"]
    carry_on += [] if options.sandbox else ["--no-sandbox"]
    carry_on += ["--moves"] if options.moves else []

    def farewell() -> str:
        if not folder.has_begun:
            return "Stopped before the event began."
        return f"Stopped. All answers so far are kept. To carry on: {shlex.join(carry_on)}"

    with stopping_cleanly(farewell):
        outcome = run_event(
            folder, entrants, options, resume=resume or bool(again), again=again or ()
        )
    print_results(plain_console(), outcome)


app.command()(update)
app.command()(serve)
app.command()(check)
