"""The setup options that several commands share."""

from pathlib import Path
from typing import Annotated, cast

import typer

from codebreaker_engine.languages.catalogues import LANGUAGES
from codebreaker_engine.rules.scoring import SCORINGS, ScoringName, scorer_for

_PANEL = "Setup"

Pegs = Annotated[int, typer.Option(help="Pegs in a row, 2 to 100.", rich_help_panel=_PANEL)]
COLOURS = typer.Option("--colours", "--colors", help="Colours, 2 to 26.", rich_help_panel=_PANEL)
Colours = Annotated[int, COLOURS]
Repeats = Annotated[
    bool, typer.Option(help="Whether the code may repeat a colour.", rich_help_panel=_PANEL)
]
GuessRepeats = Annotated[
    bool, typer.Option(help="Whether a guess may repeat a colour.", rich_help_panel=_PANEL)
]
MaxGuesses = Annotated[
    int, typer.Option(help="The guess limit, 1 to 3000.", rich_help_panel=_PANEL)
]
Hard = Annotated[
    bool, typer.Option("--hard", help="Every guess must fit the clues.", rich_help_panel=_PANEL)
]
Scoring = Annotated[
    str,
    typer.Option(
        help=f"What counts as misplaced: one of {', '.join(SCORINGS)}.", rich_help_panel=_PANEL
    ),
]
Symbols = Annotated[
    str | None,
    typer.Option(
        help="A character for each colour, such as RGBYOP or 0123456789. Their number is the "
        "default for --colours.",
        rich_help_panel=_PANEL,
    ),
]
Language = Annotated[
    str, typer.Option(help=f"For every sentence that a player reads: {', '.join(LANGUAGES)}.")
]
Among = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="The only rows that can be the code, one on each line, in the --symbols.",
        rich_help_panel=_PANEL,
    ),
]
GuessAmong = Annotated[
    bool,
    typer.Option("--guess-among", help="Guesses must be on that list too.", rich_help_panel=_PANEL),
]


def read_scoring(typed: str) -> ScoringName:
    """A scoring's name, in either case, and with a hyphen or a space for its underscore."""
    name = "_".join(typed.lower().replace("-", " ").split())
    scorer_for(name)
    return cast(ScoringName, name)
