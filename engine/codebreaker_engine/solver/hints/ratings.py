"""How one guess compares with the best that could have been played in its place."""

from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates, candidates
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import require_small
from codebreaker_engine.solver.exact.costs import ideal_cost, split_cost
from codebreaker_engine.solver.hints.choice import Choice
from codebreaker_engine.solver.hints.estimates import ample_guesses, loss_by_sizes
from codebreaker_engine.solver.hints.strategies import choose


class Rating(NamedTuple):
    """`ReviewedTurn` says what these mean."""

    fits: bool
    best_guess: Row
    optimal: bool
    loss: float | None
    risk: float | None
    expected_remaining: float


def loss_and_best(position: Position, guess: Row, budget: Budget) -> tuple[float, Row, bool]:
    """A legal guess's loss as a review estimates it, the best guess, and whether that is proven."""
    require_small(position.setup, "Rating a guess")
    budget.spend_up_to(2 * prices.adversary_steps(position.setup))
    rater = Rater(position, candidates(position))
    guesses_left = position.setup.max_guesses - len(position.turns)
    rating = rater.rate(guess, guesses_left, budget)
    loss = rater.estimated_loss(guess, rating, guesses_left, budget)
    return loss, rating.best_guess, rating.loss is not None


class Rater:
    """Rates guesses against one set of candidates.

    Turns that tell nothing leave the set as it was, and differ only in the guesses left. They
    share one search wherever those make no difference.
    """

    def __init__(self, position: Position, fitting: Candidates) -> None:
        self.fitting = fitting
        self.count = len(fitting)
        self.ample_guesses = ample_guesses(position.setup, self.count)
        self._position = position
        self._lowest = fitting.first()
        self._choices: dict[int, Choice] = {}
        self._parts: dict[Row, list[int]] = {}

    def rate(self, guess: Row, guesses_left: int, budget: Budget) -> Rating:
        best, parts = self._best(guesses_left, budget), self._parts_after(guess)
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
        return Rating(fits, best.guess, optimal, loss, risk, expected_remaining)

    def estimated_loss(
        self, guess: Row, rating: Rating, guesses_left: int, budget: Budget
    ) -> float:
        if rating.loss is not None:
            return rating.loss
        return self.estimate(guess, rating.best_guess, guesses_left, budget)

    def estimate(self, guess: Row, best_guess: Row, guesses_left: int, budget: Budget) -> float:
        """The loss by a rough search after each guess, or failing that by their parts' sizes."""
        if guess == best_guess:
            return 0.0
        from codebreaker_engine.solver.hints.best import rough_costs_of

        pair = (guess, best_guess)
        if costs := rough_costs_of(self._position.setup, self.fitting, pair, guesses_left, budget):
            return self._thrown_away(*costs)[1]
        played, best = map(self._parts_after, pair)
        return loss_by_sizes(self.count, played, best, guesses_left)

    def _thrown_away(self, cost: int, least: int) -> tuple[float, float]:
        """The chance of winning, and the expected guesses."""
        (lost, total), (least_lost, least_total) = split_cost(cost), split_cost(least)
        # Giving up on some codes can save guesses, which is no gain.
        return (lost - least_lost) / self.count, max(0, total - least_total) / self.count

    def _best(self, guesses_left: int, budget: Budget) -> Choice:
        for left, choice in self._choices.items():
            if left == guesses_left or choice.enough <= guesses_left:
                return choice
        choice = choose(self._position, self.fitting, "best", guesses_left, budget)
        if choice.proven_cost is None and guesses_left >= self.ample_guesses:
            choice = choice._replace(enough=min(choice.enough, self.ample_guesses))
        self._choices[guesses_left] = choice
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
            after = self._best(guesses_left - 1, budget).proven_cost
            return None if after is None else self.count + after
        from codebreaker_engine.solver.hints.best import proven_cost_of

        return proven_cost_of(self._position.setup, self.fitting, guess, guesses_left, budget)
