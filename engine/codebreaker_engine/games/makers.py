"""Makers, who give the clues, and the one step of a game against any of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import candidates
from codebreaker_engine.errors import InputPath
from codebreaker_engine.rules.legality import check_code, check_guess
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Row, RowLike, Scorer, Turn
from codebreaker_engine.rules.setup import Setup, require_countable


class Maker(Protocol):
    @property
    def code(self) -> Row:
        """A code that fits every clue given so far."""

    def answer(self, guess: Row, scorer: Scorer) -> tuple[int, int]:
        """The exact and misplaced counts for a legal guess."""


class CodeMaker:
    """The ordinary maker, whose code is fixed before the first guess."""

    __slots__ = ("code",)

    def __init__(self, code: Row) -> None:
        self.code = code

    def answer(self, guess: Row, scorer: Scorer) -> tuple[int, int]:
        return scorer.count(self.code, guess)


class Adversary:
    """A maker for one game who never fixes a code, and gives the clue that leaves the most."""

    def __init__(self, setup: Setup, budget: Budget | None = None) -> None:
        require_countable(setup, "The adversary")
        self._budget = budget or Budget.unlimited()
        self._setup = setup
        self._fitting = candidates(Position(setup), budget=budget)
        # This lists the candidates once they are so few that scoring each is cheaper than filtering
        # the whole board.
        self._few: list[Row] = []

    @property
    def code(self) -> Row:
        return self._few[0] if self._few else self._fitting.first()

    def answer(self, guess: Row, scorer: Scorer) -> tuple[int, int]:
        sweep, each = prices.adversary_steps(self._setup), prices.scoring_steps(self._setup)
        if not self._few and len(self._fitting) * each <= sweep:
            self._few = list(self._fitting)
        if self._few:
            self._budget.spend(len(self._few) * each)
            clues = [scorer.count(code, guess) for code in self._few]
            clue = _commonest(Counter(clues))
            self._few = [
                code for code, given in zip(self._few, clues, strict=True) if given == clue
            ]
        else:
            self._budget.spend(sweep)
            clue = _commonest(self._fitting._sizes_by_clue(guess))
            self._fitting = self._fitting._after(guess, *clue)
        return clue


def _commonest(sizes: Mapping[tuple[int, int], int]) -> tuple[int, int]:
    return min(sizes, key=lambda clue: (-sizes[clue], clue))


def maker_for(setup: Setup, code: RowLike, budget: Budget | None = None) -> Maker:
    if isinstance(code, str) and code == "adversary":
        return Adversary(setup, budget)
    return CodeMaker(check_code(setup, code))


def take_turn(
    setup: Setup,
    turns: Sequence[Turn],
    maker: Maker,
    guess: RowLike,
    path: InputPath = ("guess",),
) -> Turn:
    """The turn that follows these. An illegal guess raises, and the maker never sees it."""
    row = check_guess(setup, turns, guess, path)
    exact, misplaced = maker.answer(row, setup.scorer)
    return Turn(row, exact, misplaced)
