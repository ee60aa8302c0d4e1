"""Grading a tree."""

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.errors import InvalidGuessError, InvalidStrategyError
from codebreaker_engine.rules.legality import check_guess
from codebreaker_engine.rules.scoring import Row, Turn
from codebreaker_engine.rules.setup import Setup, require_small
from codebreaker_engine.trees.tree import Grade, Tree


def grade(setup: Setup, tree: Tree, *, budget: Budget | None = None) -> Grade:
    """Play a tree against every code of the setup."""
    require_small(setup, "Grading a tree")
    from codebreaker_engine.trees.walk import walk  # numpy is not needed to play a game

    # The walk is depth first, so these are the nodes from the root down to the position in hand.
    line = [tree]
    finding_steps = prices.finding_steps(setup)

    def choose(turns: tuple[Turn, ...], remaining: int) -> Row | None:
        if budget:
            budget.spend(prices.grading_steps(remaining) + finding_steps)
        if turns:
            node = line[len(turns) - 1].next.get(turns[-1][1:])  # type: ignore[call-overload]
            if node is None:
                return None
            line[len(turns) :] = [node]
        try:
            return check_guess(setup, turns, line[-1].guess)
        except InvalidGuessError as fault:
            keys = [key for turn in turns for key in ("next", f"{turn.exact},{turn.misplaced}")]
            raise InvalidStrategyError(fault.wording, ("tree", *keys, "guess")) from None

    return walk(setup, choose)[1]
