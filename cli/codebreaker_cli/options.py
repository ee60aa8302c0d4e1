"""The setup options that several commands share."""

from typing import Annotated

import typer

_PANEL = "Setup"

Pegs = Annotated[int, typer.Option(help="Pegs in a row, 2 to 6.", rich_help_panel=_PANEL)]
Colours = Annotated[
    int, typer.Option("--colours", "--colors", help="Colours, 2 to 10.", rich_help_panel=_PANEL)
]
Repeats = Annotated[
    bool, typer.Option(help="Whether the code may repeat a colour.", rich_help_panel=_PANEL)
]
GuessRepeats = Annotated[
    bool, typer.Option(help="Whether a guess may repeat a colour.", rich_help_panel=_PANEL)
]
MaxGuesses = Annotated[int, typer.Option(help="The guess limit, 1 to 30.", rich_help_panel=_PANEL)]
