"""Playing boards on which no walk could find a candidate: count the colours, then place them.

The plan makes only guesses whose clues it can follow exactly. It keeps nothing between moves: it
goes through the turns again, and opens the same questions as it did when they were played.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.climbing import MAX_CODES, best_split
from codebreaker_engine.solver.sampling.halving import Halving
from codebreaker_engine.solver.sampling.history import Bytes, History
from codebreaker_engine.solver.sampling.tallying import Tally

# This many turns may wait until they can be used. The first stage leaves about one for each colour
# to the second.
_MAX_WAITING = 64


class Step(NamedTuple):
    guess: Bytes
    # This counts the turns whose guesses the plan would not have made, and so could not use at
    # once.
    strays: int


class _Stage(Protocol):
    def open_questions(self) -> None:
        """Open as many more questions as the table has room for."""

    def learn(self, history: History, turn: int) -> bool | None:
        """Whether a turn's clue struck out rows, or None if it depends on unopened questions."""


def next_step(history: History, budget: Budget) -> Step:
    """The plan's next guess.

    Raises `NothingFitsError` if the clues contradict each other, and `TooHardError` if the budget
    runs out.
    """
    setup, seed = history.setup, history.seed
    budget.spend(prices.PLANNED_GUESS)
    tally = Tally(setup, budget)
    used_by_tally = _follow(tally, history, budget, until=lambda: tally.counts() is not None)
    counts = tally.counts()
    if counts is None:
        return Step(tally.guess(history), used_by_tally.count(False))

    halving = Halving(counts, budget)
    used = _follow(halving, history, budget, until=lambda: False)
    strays = (used_by_tally + used[len(used_by_tally) :]).count(False)
    if history.is_last_guess:
        return Step(halving.any_code(), strays)
    codes = halving.codes(MAX_CODES)
    if codes is None:
        return Step(halving.guess(seed), strays)
    return Step(best_split(history, codes, budget, are_all=True), strays)


def _follow(
    stage: _Stage, history: History, budget: Budget, until: Callable[[], bool]
) -> list[bool]:
    """Give each turn to the stage as soon as it can use it. Returns which it could use at once."""
    waiting: deque[int] = deque(maxlen=_MAX_WAITING)
    at_once: list[bool] = []
    while len(at_once) < len(history.guesses) and not until():
        turn = len(at_once)
        waiting.append(turn)
        to_try = deque([turn])
        while to_try:
            budget.spend(prices.TRYING_TURN)
            tried = to_try.popleft()
            struck_out = stage.learn(history, tried)
            if struck_out is not None:
                waiting.remove(tried)
            if struck_out:
                stage.open_questions()
                to_try = waiting.copy()
        at_once.append(turn not in waiting)
    return at_once
