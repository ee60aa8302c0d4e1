"""Checking a row against a position."""

from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.languages.messages import message
from codebreaker_engine.rules.conflicts import Conflict
from codebreaker_engine.rules.legality import check_row, why_no_candidate
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import RowLike
from codebreaker_engine.voices import Symbols, in_callers_voice, voice_for


class Check(NamedTuple):
    """Whether a row could be the code. `detail` gives people the first reason why not."""

    fits: bool
    detail: str
    conflicts: tuple[Conflict, ...]


@in_callers_voice
def check(
    position: Position,
    guess: RowLike,
    *,
    language: str = "en",
    symbols: Symbols = None,
    budget: Budget | None = None,
) -> Check:
    """Hold a row against each clue of a position, finished or not, on a board of any size.

    >>> check(Position().after((1, 1, 2, 2), exact=1, misplaced=2), (1, 2, 3, 4)).conflicts
    (Conflict(turn=0, exact=1, misplaced=1),)
    """
    setup = position.setup
    if budget:
        budget.spend(prices.checking_steps(setup, len(position.turns)))
    turns = checked_turns(position)
    row = check_row(setup, guess, "guess", ("guess",))
    why, found = why_no_candidate(setup, turns, row)
    voice = voice_for(language, symbols, setup.colours)
    return Check(why is None, voice.say(why or message("check.fits")), found)
