"""How a whole tree is to be found. Nothing here needs numba."""

from collections.abc import Callable
from typing import NamedTuple

from codebreaker_engine.errors import InvalidStrategyError
from codebreaker_engine.rules.setup import LARGE_LIMITS, Setup, require_solvable
from codebreaker_engine.solver.hints.strategies import check_strategy

# The `max_guesses` in the grade of a tree that was made with no guess limit.
UNLIMITED_GUESSES = LARGE_LIMITS["max_guesses"][-1]

# A reporter is called with the name of the stage, the amount done and the total amount.
Reporter = Callable[[str, int, int], None]


class Method(NamedTuple):
    """How to make a tree. With neither `prove` nor `width`, it follows the strategy's hints."""

    strategy: str = "best"
    # Search exactly, with no budget and no book.
    prove: bool = False
    # Make a wide search, in which so many guesses compete for each large position.
    width: int | None = None

    @property
    def is_long(self) -> bool:
        return self.prove or self.width is not None

    def checked_for(self, setup: Setup) -> "Method":
        require_solvable(setup, "Writing out a whole tree")
        if check_strategy(self.strategy) != "best" and self.is_long:
            raise InvalidStrategyError(
                f"{self.strategy} is a fixed rule. Only best is searched for."
            )
        if self.prove and self.width:
            raise InvalidStrategyError("A proof tries every guess, so it has no width.")
        return self
