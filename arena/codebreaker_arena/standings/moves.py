"""Move by move: whether a guess fitted the clues before it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_engine import Setup, Turn
from codebreaker_engine.rules.legality import why_no_code


class Fit(NamedTuple):
    """`guesses` counts those made after a clue, and `fitted` those that agreed with all clues."""

    fitted: int
    guesses: int

    @property
    def share(self) -> float | None:
        return self.fitted / self.guesses if self.guesses else None


def last_guess_fits(setup: Setup, turns: Sequence[Turn]) -> bool:
    """Whether the last guess could have been the code, given the clues before it."""
    *before, (row, _, _) = turns
    agrees = (setup.scorer.count(row, turn.guess) == turn[1:] for turn in before)
    return not why_no_code(setup, row) and all(agrees)


def lines_of_play(card: Scorecard) -> Iterator[tuple[int, tuple[Turn, ...]]]:
    """For each guess, the number of its game and the turns up to its own."""
    for number in range(card.games):
        turns = card.game(number).turns
        yield from ((number, turns[:made]) for made in range(1, len(turns) + 1))


def fit_of(card: Scorecard) -> Fit:
    fits = [last_guess_fits(card.setup, turns) for _, turns in lines_of_play(card) if turns[1:]]
    return Fit(sum(fits), len(fits))
