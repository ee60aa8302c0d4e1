"""Hints: the guess that a strategy picks in a position."""

from typing import Literal, NamedTuple, get_args

from codebreaker_engine.budget import Budget
from codebreaker_engine.errors import InvalidStrategyError, echo
from codebreaker_engine.position import Candidates, Position, candidates, checked_turns
from codebreaker_engine.rules import Row, check_not_over

StrategyName = Literal["first_fit"]
STRATEGIES: tuple[StrategyName, ...] = get_args(StrategyName)


class Hint(NamedTuple):
    """A suggested guess. `fits` says that it is a candidate, and `optimal` that it is proven best.

    `expected_guesses` counts from here, this guess included, and is None unless proven.
    """

    guess: Row
    strategy: StrategyName
    fits: bool
    remaining: int
    optimal: bool
    expected_guesses: float | None


def check_strategy(name: str) -> StrategyName:
    for known in STRATEGIES:
        if name == known:
            return known
    raise InvalidStrategyError(
        f"There is no strategy {echo(name)}. Choose from {', '.join(STRATEGIES)}."
    )


def hint(position: Position, strategy: str = "first_fit", *, budget: Budget | None = None) -> Hint:
    """The guess that a strategy picks. It depends on the position alone, never on the code."""
    name = check_strategy(strategy)
    fitting = candidates(position, budget=budget)
    check_not_over(position.setup, checked_turns(position))
    guess = _first_fit(position, fitting)
    remaining = len(fitting)
    # Of one or two candidates, guessing either is plainly best.
    proven = remaining <= 2
    return Hint(guess, name, True, remaining, proven, (remaining + 1) / 2 if proven else None)


def _first_fit(position: Position, fitting: Candidates) -> Row:
    setup = position.setup
    if position.turns or not setup.repeats:
        return fitting.first()
    return tuple(min(peg // 2 + 1, setup.colours) for peg in range(setup.pegs))
