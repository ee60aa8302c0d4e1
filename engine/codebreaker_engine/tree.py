"""A strategy written out in full, and the one walk that solving, grading and the arena share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from codebreaker_engine.budget import Budget
from codebreaker_engine.errors import InvalidGuessError, InvalidStrategyError
from codebreaker_engine.rules import Clue, Row, Turn, check_guess
from codebreaker_engine.setup import Setup

_STEPS_PER_POSITION = 6_000
_STEPS_PER_CODE = 40
_STEPS_PER_CODE_OF_FEW = 450


class Tree(NamedTuple):
    """A guess, and for each clue that it may get, the tree that goes on from there."""

    guess: Row
    next: Mapping[Clue, "Tree"] = MappingProxyType({})

    def after(self, turns: Iterable[Turn]) -> "Tree | None":
        """The tree that goes on from these turns, or None if they leave this one."""
        node: Tree | None = self
        for guess, exact, misplaced in turns:
            if node is None or node.guess != guess:
                return None
            node = node.next.get((exact, misplaced))  # type: ignore[call-overload]
        return node

    def guess_after(self, turns: Iterable[Turn]) -> Row | None:
        """The guess that follows these turns, or None if they leave the tree."""
        node = self.after(turns)
        return None if node is None else node.guess


@dataclass(frozen=True, slots=True)
class Grade:
    """How a strategy did. An uncracked code costs `max_guesses + 1`.

    `histogram` maps each cost to the number of codes that had it, uncracked ones included.
    """

    setup: Setup
    histogram: Mapping[int, int]
    unsolved_example: Row | None

    @property
    def games(self) -> int:
        return sum(self.histogram.values())

    @property
    def solved(self) -> int:
        return self.games - self.histogram.get(self.setup.max_guesses + 1, 0)

    @property
    def total(self) -> int:
        return sum(cost * codes for cost, codes in self.histogram.items())

    @property
    def average(self) -> float:
        return self.total / self.games

    @property
    def worst(self) -> int:
        return max(self.histogram)


Chooser = Callable[[tuple[Turn, ...], int], Row | None]
Settled = Callable[[Row, int, int], None]


def walk(
    setup: Setup, choose: Chooser, settled: Settled | None = None
) -> tuple[Tree | None, Grade]:
    """Play a strategy against every code at once, and return its tree and its grade.

    `choose(turns, remaining)` is asked once about each position that some code reaches, depth
    first and in the order of the clues. It returns a legal guess, or None to leave those codes
    uncracked. `settled(lowest code, number of codes, cost)` hears each cost once it is known.
    """
    from codebreaker_engine.walker import Walker  # numpy is not needed to play a game

    return Walker(setup, choose, settled).run()


def grade(setup: Setup, tree: Tree, *, budget: Budget | None = None) -> Grade:
    """Play a tree against every code of the setup."""

    def choose(turns: tuple[Turn, ...], remaining: int) -> Row | None:
        if budget:
            per_code = min(remaining, 64) * _STEPS_PER_CODE_OF_FEW + remaining * _STEPS_PER_CODE
            budget.spend(_STEPS_PER_POSITION + per_code)
        guess = tree.guess_after(turns)
        try:
            return None if guess is None else check_guess(setup, guess)
        except InvalidGuessError as fault:
            keys = [key for turn in turns for key in ("next", f"{turn.exact},{turn.misplaced}")]
            raise InvalidStrategyError(fault.detail, ("tree", *keys, "guess")) from None

    return walk(setup, choose)[1]
