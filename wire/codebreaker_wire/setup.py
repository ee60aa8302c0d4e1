"""A setup as JSON. Requests and replies have the one form, so a reply's can be sent back."""

from typing import Annotated

from annotated_types import Interval

import codebreaker_engine as engine
from codebreaker_engine.rules.scoring import ScoringName
from codebreaker_engine.rules.setup import LARGE_LIMITS
from codebreaker_wire.fields import Described

_SPANS = {name: Interval(ge=span[0], le=span[-1]) for name, span in LARGE_LIMITS.items()}


class Setup(Described, total=False):
    """The rules of a game. `{}` is the standard setup.

    A reply has every field but `colors`, and `hard` and `scoring` only if they are not the default.
    """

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


Setup.__pydantic_config__ = {"use_attribute_docstrings": True, "extra": "forbid"}  # type: ignore[attr-defined]


def setup_to_json(setup: engine.Setup) -> Setup:
    written: Setup = {
        "pegs": setup.pegs,
        "colours": setup.colours,
        "repeats": setup.repeats,
        "guess_repeats": setup.guess_repeats,
        "max_guesses": setup.max_guesses,
    }
    # Later fields are left out at their defaults, as strict clients refuse what they do not know.
    if setup.hard:
        written["hard"] = True
    if setup.scoring != "standard":
        written["scoring"] = setup.scoring
    return written
