"""Checking a row against a position."""

from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.errors import spell
from codebreaker_engine.rules.conflicts import Conflict, conflicts, explain
from codebreaker_engine.rules.legality import check_row, why_no_code
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import RowLike


class Check(NamedTuple):
    """Whether a row could be the code. `detail` gives people the first reason why not."""

    fits: bool
    detail: str
    conflicts: tuple[Conflict, ...]


def check(position: Position, guess: RowLike, *, budget: Budget | None = None) -> Check:
    """Hold a row against each clue of a position, finished or not, on a board of any size.

    >>> check(Position().after((1, 1, 2, 2), exact=1, misplaced=2), (1, 2, 3, 4)).conflicts
    (Conflict(turn=0, exact=1, misplaced=1),)
    """
    setup = position.setup
    if budget:
        budget.spend(prices.checking_steps(setup, len(position.turns)))
    turns = checked_turns(position)
    row = check_row(setup, guess, "guess", ("guess",))
    found = tuple(conflicts(setup, turns, row))
    if reason := why_no_code(setup, row):
        return Check(False, spell(reason), found)
    if found:
        return Check(False, explain(turns, found[0]), found)
    return Check(True, "This row fits every clue, so it could be the code.", found)
