"""A setup as JSON: as a request may give it, and whole, as it is always written."""

from typing import Annotated, NotRequired

from annotated_types import Interval

import codebreaker_engine as engine
from codebreaker_engine.rules.lists import MAX_LISTED_ROWS
from codebreaker_engine.rules.scoring import ScoringName
from codebreaker_engine.rules.setup import LARGE_LIMITS
from codebreaker_wire.fields import Described

_SPANS = {name: Interval(ge=span[0], le=span[-1]) for name, span in LARGE_LIMITS.items()}


class Setup(Described, total=False):
    """The rules of a game. `{}` is the standard setup, and a reply's setup can be sent back."""

    pegs: Annotated[int, _SPANS["pegs"]] | None
    """4 by default."""
    colours: Annotated[int, _SPANS["colours"]] | None
    """6 by default."""
    colors: Annotated[int, _SPANS["colours"]] | None
    """Another spelling of `colours`."""
    repeats: bool | None
    """Whether the code may repeat a colour. True by default; false needs a colour for each peg."""
    guess_repeats: bool | None
    """Whether a guess may repeat a colour. True by default; false needs `repeats` false."""
    max_guesses: Annotated[int, _SPANS["max_guesses"]] | None
    """10 by default."""
    hard: bool | None
    """Whether every guess must fit all the clues so far. False by default."""
    scoring: ScoringName | None
    """What counts as misplaced. In `standard`, the default, no peg counts twice. In `generous`,
    each peg of the guess that is not exact counts if its colour is anywhere in the code. In
    `exact_only`, nothing does."""
    listed: Annotated[int, Interval(ge=1, le=MAX_LISTED_ROWS)] | None
    """The number of different rows in `among`, which must then be sent too."""


Setup.__pydantic_config__ = {"use_attribute_docstrings": True, "extra": "forbid"}  # type: ignore[attr-defined]


class WholeSetup(Described):
    """The rules of a game, with nothing left out. `Setup` says what each means."""

    pegs: int
    colours: int
    repeats: bool
    guess_repeats: bool
    max_guesses: int
    hard: bool
    scoring: ScoringName
    listed: NotRequired[int]
    """Only with a list of codes: the number of its rows. Send `among` back with this setup."""


def setup_to_json(setup: engine.Setup) -> WholeSetup:
    written: WholeSetup = {
        "pegs": setup.pegs,
        "colours": setup.colours,
        "repeats": setup.repeats,
        "guess_repeats": setup.guess_repeats,
        "max_guesses": setup.max_guesses,
        "hard": setup.hard,
        "scoring": setup.scoring,
    }
    if among := setup.among:
        written["listed"] = len(among)
    return written
