"""How one guess compares with the best that could have been played in its place."""

import functools
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates, candidates
from codebreaker_engine.rules.legality import check_guess
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import Row, RowLike
from codebreaker_engine.rules.setup import Setup, require_solvable
from codebreaker_engine.solver.books.openings import usual_form
from codebreaker_engine.solver.exact.costs import ideal_cost, split_cost
from codebreaker_engine.solver.hints.choice import Choice
from codebreaker_engine.solver.hints.estimates import ample_guesses, loss_by_sizes
from codebreaker_engine.solver.hints.strategies import choose
from codebreaker_engine.solver.hints.verdicts import Comparison, Verdict, verdict


class Rating(NamedTuple):
    """How good one guess is. `fits` says that it is a candidate.

    `optimal` says that `best_guess` is proven best. Against best play, the guess throws away `loss`
    expected guesses and `risk` of the chance of winning; each is None unless proven.
    `estimated_loss` is `loss`, or else an estimate of it. `expected_remaining` is the number of
    candidates that the guess leaves on average.
    """

    fits: bool
    best_guess: Row
    optimal: bool
    loss: float | None
    expected_remaining: float
    risk: float | None
    estimated_loss: float
    verdict: Verdict


def rate(position: Position, guess: RowLike, *, budget: Budget | None = None) -> Rating:
    """A review's figures for one guess, which need not have been played.

    >>> round(rate(Position(), "1122").loss, 3)
    0.059
    """
    setup = position.setup
    require_solvable(setup, "Rating a guess")
    fitting = candidates(position, budget=budget)
    position = Position(setup, tuple(checked_turns(position)))
    row = check_guess(setup, position.turns, guess)
    rater, guesses_left = Rater(position, fitting), setup.max_guesses - len(position.turns)
    # The first two turns take nearly all the time and come up again and again, so they are cached.
    # The cache is skipped if the caller gave a budget, which must be charged, or a list of codes,
    # which is too large to keep.
    if budget is None and not setup.among:
        if not position.turns:
            return _rate_opening(setup, usual_form(row))
        if len(position.turns) == 1:
            rater.choices[guesses_left] = _best_reply(position)
    return rater.rate(row, guesses_left, budget or Budget())


@functools.lru_cache(maxsize=256)
def _rate_opening(setup: Setup, opening: Row) -> Rating:
    return rate(Position(setup), opening, budget=Budget())


# There is room for every clue to every opening of 4x6, in about 8 MB.
@functools.lru_cache(maxsize=2**14)
def _best_reply(position: Position) -> Choice:
    return Rater(position, candidates(position)).best(position.setup.max_guesses - 1, Budget())


def loss_and_best(position: Position, guess: Row, budget: Budget) -> tuple[float, Row, bool]:
    """A legal guess's loss as a review estimates it, the best guess, and whether that is proven."""
    guesses_left = position.setup.max_guesses - len(position.turns)
    rating = Rater(position, candidates(position)).rate(guess, guesses_left, budget)
    return rating.estimated_loss, rating.best_guess, rating.loss is not None


class Rater:
    """Rates guesses against one set of candidates.

    A turn that tells nothing leaves the same set with one guess fewer. Such turns share one rater,
    and one search too unless the guess limit changes the answer.
    """

    def __init__(self, position: Position, fitting: Candidates) -> None:
        self.fitting = fitting
        self.count = len(fitting)
        self.ample_guesses = ample_guesses(position.setup, self.count)
        self._position = position
        self._lowest = fitting.first()
        # This caches the best choice for each number of guesses left.
        self.choices: dict[int, Choice] = {}
        self._parts: dict[Row, list[int]] = {}

    def rate(self, guess: Row, guesses_left: int, budget: Budget) -> Rating:
        budget.spend_up_to(2 * prices.adversary_steps(self._position.setup))
        return self.complete(guess, self.compare(guess, guesses_left, budget), guesses_left, budget)

    def compare(self, guess: Row, guesses_left: int, budget: Budget) -> Comparison:
        guess = self._usual_form(guess)
        best, parts = self.best(guesses_left, budget), self._parts_after(guess)
        fits = sum(parts) < self.count
        loss = risk = None
        if best.proven_cost is not None:
            cost = self._proven_cost(guess, best, guesses_left, budget)
            if cost is not None:
                risk, loss = self._thrown_away(cost, best.proven_cost)
        elif parts == [self.count] and best.enough < guesses_left:
            loss = 1.0
        expected_remaining = (fits + sum(size * size for size in parts)) / self.count
        optimal = best.proven_cost is not None
        return Comparison(fits, best.guess, optimal, loss, expected_remaining, risk)

    def complete(
        self, guess: Row, comparison: Comparison, guesses_left: int, budget: Budget
    ) -> Rating:
        loss = comparison.loss
        if loss is None:
            loss = self.estimate(guess, comparison.best_guess, guesses_left, budget)
        faced = {"pegs": len(guess), "before": self.count, "guesses_left": guesses_left}
        return Rating(*comparison, loss, verdict(comparison, loss, **faced))

    def estimate(self, guess: Row, best_guess: Row, guesses_left: int, budget: Budget) -> float:
        """The loss by a rough search after each guess, or failing that by their parts' sizes."""
        guess, best_guess = self._usual_form(guess), self._usual_form(best_guess)
        if guess == best_guess:
            return 0.0
        from codebreaker_engine.solver.hints.best import rough_costs_of

        pair = (guess, best_guess)
        if costs := rough_costs_of(self._position.setup, self.fitting, pair, guesses_left, budget):
            return self._thrown_away(*costs)[1]
        played, best = map(self._parts_after, pair)
        return loss_by_sizes(self.count, played, best, guesses_left)

    def _usual_form(self, guess: Row) -> Row:
        """An opening in its usual form, so that one pattern always gets the same estimates."""
        is_opening = not (self._position.turns or self._position.setup.among)
        return usual_form(guess) if is_opening else guess

    def _thrown_away(self, cost: int, least: int) -> tuple[float, float]:
        """What a guess loses against the best one, in chance of winning and expected guesses."""
        (lost, total), (least_lost, least_total) = split_cost(cost), split_cost(least)
        # A guess that gives up on some codes can have a lower total. That must not count as a gain.
        return (lost - least_lost) / self.count, max(0, total - least_total) / self.count

    def best(self, guesses_left: int, budget: Budget) -> Choice:
        for left, choice in self.choices.items():
            if left == guesses_left or choice.enough <= guesses_left:
                return choice
        choice = choose(self._position, self.fitting, "best", guesses_left, budget)
        if choice.proven_cost is None and guesses_left >= self.ample_guesses:
            choice = choice._replace(enough=min(choice.enough, self.ample_guesses))
        self.choices[guesses_left] = choice
        return choice

    def _parts_after(self, guess: Row) -> list[int]:
        """The sizes of the guess's parts, without the win."""
        if self.count == 1:
            return [] if guess == self._lowest else [1]
        if guess not in self._parts:
            by_clue = self.fitting._sizes_by_clue(guess)
            self._parts[guess] = [size for clue, size in by_clue.items() if clue[0] < len(guess)]
        return self._parts[guess]

    def _proven_cost(
        self, guess: Row, best: Choice, guesses_left: int, budget: Budget
    ) -> int | None:
        """The cost of this guess with best play after it, if the budget can prove that."""
        if guess == best.guess:
            return best.proven_cost
        parts = self._parts_after(guess)
        if guesses_left <= 2 or max(parts) <= 2:
            return self.count + sum(ideal_cost(size, 1, guesses_left - 1) for size in parts)
        if parts == [self.count]:
            after = self.best(guesses_left - 1, budget).proven_cost
            return None if after is None else self.count + after
        from codebreaker_engine.solver.hints.best import proven_cost_of

        return proven_cost_of(self._position.setup, self.fitting, guess, guesses_left, budget)
