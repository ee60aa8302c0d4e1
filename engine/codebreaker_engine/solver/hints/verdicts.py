"""Turns a review's figures into a verdict on each guess, and a word for the luck of its clue."""

from typing import Literal, NamedTuple

from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.solver.exact.costs import ideal_cost, split_cost

Verdict = Literal["best", "strong", "fair", "costly"]
Luck = Literal["lucky", "usual", "unlucky"]

_ROUNDING_ERROR = 1e-9
_STRONG_LOSS = 0.1
_FAIR_LOSS = 0.4
# A guess is costly if it throws away this share of the highest possible chance of winning.
_COSTLY_RISK = 0.05
_LUCKY_SHARE = 0.6
_UNLUCKY_SHARE = 1.25


class Comparison(NamedTuple):
    """The fields of a `Rating` that need no estimate."""

    fits: bool
    best_guess: Row
    optimal: bool
    loss: float | None
    expected_remaining: float
    risk: float | None


def verdict(
    figures: Comparison, estimated_loss: float, *, pegs: int, before: int, guesses_left: int
) -> Verdict:
    """Judge a guess that faced `before` candidates. `guesses_left` includes the guess itself."""
    risk = figures.risk or 0.0
    is_safe = risk <= _ROUNDING_ERROR
    if is_safe and figures.loss is not None and figures.loss < _ROUNDING_ERROR:
        return "best"
    # A guess that tells nothing is always costly. Its loss alone would not show that near the guess
    # limit, where it costs the game and not extra guesses.
    is_wasted = not figures.fits and _has_one_outcome(before, figures.expected_remaining)
    is_risky = not is_safe and risk >= _COSTLY_RISK * _highest_chance(pegs, before, guesses_left)
    if estimated_loss >= _FAIR_LOSS or is_risky or is_wasted:
        return "costly"
    return "strong" if is_safe and estimated_loss < _STRONG_LOSS else "fair"


def luck(*, before: int, expected_remaining: float, remaining: int, won: bool) -> Luck | None:
    """How lucky a clue was, or None if the guess could get only that one clue."""
    if _has_one_outcome(before, expected_remaining) or before == 1:
        return None
    if won or remaining <= expected_remaining * _LUCKY_SHARE:
        return "lucky"
    return "unlucky" if remaining >= expected_remaining * _UNLUCKY_SHARE else "usual"


def _has_one_outcome(before: int, expected_remaining: float) -> bool:
    return expected_remaining > before - _ROUNDING_ERROR


def _highest_chance(pegs: int, before: int, guesses_left: int) -> float:
    """An upper bound on the chance of cracking the code in the guesses left."""
    clues_but_the_win = (pegs + 1) * (pegs + 2) // 2 - 2
    uncracked, _ = split_cost(ideal_cost(before, clues_but_the_win, guesses_left))
    return (before - uncracked) / before
