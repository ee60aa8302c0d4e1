"""`codebreaker puzzle`."""

import json
import secrets
import shlex
from pathlib import Path
from typing import Annotated

import typer

import codebreaker_engine as engine
from codebreaker_cli import options
from codebreaker_cli.solving import files
from codebreaker_engine import InvalidRequestError, TooHardError
from codebreaker_engine.rules.seeds import DEFAULT_SERIES, MAX_SEED

_DATA_SET = "A data set"


def puzzle(
    level: Annotated[
        int, typer.Option(help="1, 2 or 3: how many guesses a step may have to use together.")
    ] = 1,
    seed: Annotated[
        int | None, typer.Option(help="Decides the puzzle. By default one is drawn.")
    ] = None,
    date: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help="In place of a seed, that day's puzzle."),
    ] = None,
    series: Annotated[
        str, typer.Option(help="A name that gives a group puzzles of its own.")
    ] = DEFAULT_SERIES,
    explain: Annotated[
        bool, typer.Option("--explain", help="Print the steps and the code too.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print what /v1/puzzle returns.")] = False,
    count: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Write so many puzzles as JSON lines, from --seed on.",
            rich_help_panel=_DATA_SET,
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            help="The file for them. By default they are printed.", rich_help_panel=_DATA_SET
        ),
    ] = None,
    language: options.Language = "en",
    symbols: options.Symbols = None,
    pegs: options.Pegs = 4,
    colours: Annotated[int | None, options.COLOURS] = None,
    repeats: options.Repeats = True,
    guess_repeats: options.GuessRepeats = True,
    max_guesses: options.MaxGuesses = 10,
    hard: options.Hard = False,
    scoring: options.Scoring = "standard",
) -> None:
    """Print a puzzle: a few clues that only one code fits.

    With --count, it writes a data set with a prompt and an answer for each puzzle.
    """
    from codebreaker_cli.among import count_colours
    from codebreaker_cli.coaching.steps import describe_turns, print_explanation
    from codebreaker_cli.coaching.typed_turns import Notation
    from codebreaker_wire.forms import read
    from codebreaker_wire.requests import PuzzleRequest

    rules = repeats, guess_repeats, max_guesses, hard, options.read_scoring(scoring)
    setup = engine.Setup(pegs, count_colours(colours, symbols), *rules)
    notation = Notation(setup, symbols, language)
    asked = read(PuzzleRequest, {"level": level, "seed": seed, "date": date, "series": series})
    if count or out:
        if date or explain or language != "en":
            raise InvalidRequestError(
                "A data set is in English and is drawn from seeds, so it takes no --date, "
                "--explain or --language."
            )
        _write_data_set(setup, level, series, seed, count or 1, out or Path("-"), symbols)
        return
    if explain and as_json:
        raise InvalidRequestError("For the steps as JSON, give the turns to hint --explain --json.")

    asked.setup = setup
    position = asked.draw()
    if as_json:
        print(json.dumps(asked.reply(position), default=str))
        return
    source = f"--date {asked.date}" if asked.date else f"--seed {asked.seed}"
    group = "" if series == DEFAULT_SERIES else f" --series {shlex.quote(series)}"
    say = notation.say
    print(say("puzzle", level=level, flags=source + group))
    print(notation.colours, say("repeats" if repeats else "no_repeats"))
    if not setup.is_ordinary:
        print(say(f"scoring_{setup.scoring}"))
    print()
    if explain:
        print_explanation(position, notation)
    else:
        more = "--explain" if date or seed is not None else f"{source} --explain"
        print(f"{describe_turns(position, notation)}\n")
        print(say("run_again", flags=more))


def _write_data_set(
    setup: engine.Setup,
    level: int,
    series: str,
    first: int | None,
    count: int,
    out: Path,
    symbols: str | None,
) -> None:
    from codebreaker_wire.position import position_to_json
    from codebreaker_wire.prompts import puzzle_prompt, row_in_words
    from codebreaker_wire.symbols import Symbols

    if (first or 0) + count - 1 > MAX_SEED:
        raise InvalidRequestError(f"The last seed is {MAX_SEED}. Lower --seed or --count.")
    if first is None:
        first = secrets.randbelow(MAX_SEED + 2 - count)
    files.check_writable(out)
    alphabet = None if symbols is None else Symbols(symbols, setup.colours)
    lines = []
    for seed in range(first, first + count):
        try:
            position = engine.puzzle(setup, level=level, seed=seed, series=series)
        except TooHardError as fault:
            raise TooHardError(f"Seed {seed}: {fault.detail}") from None
        line = position_to_json(position) | {
            "seed": seed,
            "level": level,
            "series": series,
            "prompt": puzzle_prompt(position, alphabet),
            "answer": row_in_words(engine.candidates(position).first(), alphabet),
        }
        lines.append(f"{json.dumps(line)}\n")
    files.write(out, "".join(lines).encode())
    if not files.is_device(out):
        print(f"Wrote the puzzles of seeds {first} to {first + count - 1} to {out}.")
