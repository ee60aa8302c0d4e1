"""A review: each guess of a game beside the best that could have been played."""

from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import candidates
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import Row, Turn
from codebreaker_engine.rules.setup import Setup, require_solvable
from codebreaker_engine.solver.hints.ratings import Rater
from codebreaker_engine.solver.hints.verdicts import Luck, Verdict, luck
from codebreaker_engine.voices import Symbols, in_callers_voice


class ReviewedTurn(NamedTuple):
    """A turn, its guess's `Rating`, and the `luck` of its clue, or None if chance had no part."""

    guess: Row
    exact: int
    misplaced: int
    remaining: int
    fits: bool
    best_guess: Row
    optimal: bool
    loss: float | None
    expected_remaining: float
    risk: float | None
    estimated_loss: float
    verdict: Verdict
    luck: Luck | None


@in_callers_voice
def review(
    position: Position,
    *,
    language: str = "en",
    symbols: Symbols = None,
    budget: Budget | None = None,
) -> tuple[ReviewedTurn, ...]:
    """Review each turn of a position, finished or not. What the budget cannot prove is marked."""
    setup, whole = position.setup, budget or Budget()
    require_solvable(setup, "A review")
    candidates(position, budget=whole)
    turns = tuple(checked_turns(position))
    raters = _raters(setup, turns, whole)
    reserves = _reserves(setup, raters)

    # The last turns are the cheapest to prove, so they come first. Estimates get what is left.
    comparisons = {}
    for index in reversed(range(len(turns))):
        with whole.share(whole.left - reserves[index]) as share:
            guesses_left = setup.max_guesses - index
            comparisons[index] = raters[index].compare(turns[index].guess, guesses_left, share)
    reviewed = []
    for index, comparison in comparisons.items():
        turn, rater, remaining = turns[index], raters[index], raters[index + 1].count
        rating = rater.complete(turn.guess, comparison, setup.max_guesses - index, whole)
        chance = luck(
            before=rater.count,
            expected_remaining=rating.expected_remaining,
            remaining=remaining,
            won=turn.exact == setup.pegs,
        )
        reviewed.append(ReviewedTurn(*turn, remaining, **rating._asdict(), luck=chance))
    return tuple(reversed(reviewed))


def _raters(setup: Setup, turns: tuple[Turn, ...], budget: Budget) -> list[Rater]:
    """A rater for the candidates before each turn, and one for those after the last."""
    budget.spend_up_to(prices.narrowing_steps(setup, 3 * min(len(turns), prices.PREPAID_TURNS)))
    raters = [Rater(Position(setup), candidates(Position(setup)))]
    for made, turn in enumerate(turns, 1):
        rater = raters[-1]
        if rater.count > 1:
            if made > prices.PREPAID_TURNS:
                budget.spend(prices.adversary_steps(setup))
            fitting = rater.fitting._after(*turn)
            if len(fitting) < rater.count:
                rater = Rater(Position(setup, turns[:made]), fitting)
        raters.append(rater)
    return raters


def _reserves(setup: Setup, raters: list[Rater]) -> list[int]:
    """For each turn, the steps that it must leave so that earlier ones get a sensible guess."""
    from codebreaker_engine.solver.hints.best import least_steps

    reserves, reserved, last_search = [], 0, None
    for index, rater in enumerate(raters):
        search = (rater.count, min(setup.max_guesses - index, rater.ample_guesses))
        if last_search and search != last_search:
            reserved += least_steps(setup, last_search[0])
        reserves.append(reserved)
        last_search = search
    return reserves
