"""What a strategy has chosen in one position."""

from typing import NamedTuple

from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT


class Choice(NamedTuple):
    guess: Row
    # The cost of best play from this guess on, if that is proven to be the least.
    proven_cost: int | None = None
    # The choice holds whenever at least this many guesses are left. If that number is not known, it
    # is `NO_GUESS_LIMIT`.
    enough: int = NO_GUESS_LIMIT
