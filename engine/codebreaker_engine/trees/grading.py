"""Grading a strategy, which is a tree or a function."""

from collections.abc import Callable

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.errors import InvalidGuessError, InvalidStrategyError
from codebreaker_engine.rules.legality import check_guess
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Row, RowLike, Turn
from codebreaker_engine.rules.setup import Setup, require_solvable
from codebreaker_engine.trees.tree import Grade, Tree

Bot = Callable[[Position], RowLike]


def grade(setup: Setup, tree: Tree | Bot, *, budget: Budget | None = None) -> Grade:
    """Play a tree, or a function from a position to a guess, against every code of the setup.

    A function is asked once about each position, however many codes lead there.
    """
    require_solvable(setup, "Grading a strategy")
    from codebreaker_engine.trees.walk import walk  # numpy is not needed to play a game

    # This holds the nodes from the root to the current position. The walk is depth first, so a new
    # position's parent is always among them.
    line = [tree] if isinstance(tree, Tree) else []
    finding_steps = prices.finding_steps(setup)

    def choose(turns: tuple[Turn, ...], remaining: int) -> Row | None:
        if budget:
            budget.spend(prices.grading_steps(remaining) + finding_steps)
        if line and turns:
            node = line[len(turns) - 1].next.get(turns[-1][1:])  # type: ignore[call-overload]
            if node is None:
                return None
            line[len(turns) :] = [node]
        guess = line[-1].guess if isinstance(tree, Tree) else tree(Position(setup, turns))
        try:
            return check_guess(setup, turns, guess)
        except InvalidGuessError as fault:
            keys = [key for turn in turns for key in ("next", f"{turn.exact},{turn.misplaced}")]
            raise InvalidStrategyError(fault.message, ("tree", *keys, "guess")) from None

    return walk(setup, choose)[1]
