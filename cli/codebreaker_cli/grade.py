"""`codebreaker grade`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import codebreaker_engine as engine
from codebreaker_cli import options
from codebreaker_cli.solving import files
from codebreaker_wire.prompts import row_in_words
from codebreaker_wire.symbols import Symbols


def grade(
    file: Annotated[Path, typer.Argument(help="A strategy file, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print what /v1/grade returns.")] = False,
    among: options.Among = None,
    guess_among: options.GuessAmong = False,
    symbols: Annotated[
        str | None, typer.Option(help="The list's character for each colour, such as 0123456789.")
    ] = None,
) -> None:
    """Play a strategy file against every code, or against those of a list."""
    from codebreaker_cli.among import with_list_from
    from codebreaker_wire.strategy_file import grade_to_json, read_strategy

    setup, tree = read_strategy(files.read(file))
    result = engine.grade(with_list_from(setup, among, guess_among, symbols), tree)
    print(json.dumps(grade_to_json(result)) if as_json else describe(result, symbols))


def describe(result: engine.Grade, symbols: str | None) -> str:
    lines = [
        f"Cracked {result.solved} of {result.games} codes. Total {result.total} guesses, "
        f"average {result.average:.4f}, worst {result.worst}.",
        "  guesses    codes",
    ]
    for cost, codes in result.histogram.items():
        label = cost if cost <= result.setup.max_guesses else "never"
        lines.append(f"  {label:>7} {codes:>8}")
    if example := result.unsolved_example:
        row = row_in_words(example, Symbols(symbols, result.setup.colours) if symbols else None)
        lines.append(
            f"An uncracked code, such as {row}, "
            f"costs {result.setup.max_guesses + 1}: one more than the guess limit."
        )
    return "\n".join(lines)
