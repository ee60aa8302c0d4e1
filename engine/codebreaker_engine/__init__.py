"""The game and its solver, as pure functions of immutable values.

The names in `__all__` are the library. The modules behind them may change in any release.
"""

import inspect

from codebreaker_engine.arguments import with_checked_arguments
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates, candidates
from codebreaker_engine.errors import (
    CodeBreakerError,
    ContradictionError,
    GameOverError,
    InvalidGuessError,
    InvalidRequestError,
    InvalidSetupError,
    InvalidStrategyError,
    TooHardError,
)
from codebreaker_engine.games.checking import Check, check
from codebreaker_engine.games.game import Game, play
from codebreaker_engine.puzzles.drawing import puzzle
from codebreaker_engine.puzzles.lines import Line
from codebreaker_engine.puzzles.own_notes import Notes
from codebreaker_engine.puzzles.steps import Step, explain
from codebreaker_engine.rules.conflicts import Conflict
from codebreaker_engine.rules.lists import with_list
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Clue, Row, Turn, score
from codebreaker_engine.rules.seeds import code_for_date, code_for_seed
from codebreaker_engine.rules.setup import CLASSIC, STANDARD, Setup
from codebreaker_engine.solver.hints.ratings import Rating, rate
from codebreaker_engine.solver.hints.reviews import ReviewedTurn, review
from codebreaker_engine.solver.hints.strategies import STRATEGIES, Hint, hint
from codebreaker_engine.solver.whole_trees.solving import solve
from codebreaker_engine.trees.grading import grade
from codebreaker_engine.trees.tree import Grade, Tree

__all__ = [
    "CLASSIC",
    "STANDARD",
    "STRATEGIES",
    "Budget",
    "Candidates",
    "Check",
    "Clue",
    "CodeBreakerError",
    "Conflict",
    "ContradictionError",
    "Game",
    "GameOverError",
    "Grade",
    "Hint",
    "InvalidGuessError",
    "InvalidRequestError",
    "InvalidSetupError",
    "InvalidStrategyError",
    "Line",
    "Notes",
    "Position",
    "Rating",
    "ReviewedTurn",
    "Row",
    "Setup",
    "Step",
    "TooHardError",
    "Tree",
    "Turn",
    "candidates",
    "check",
    "code_for_date",
    "code_for_seed",
    "explain",
    "grade",
    "hint",
    "play",
    "puzzle",
    "rate",
    "review",
    "score",
    "solve",
    "with_list",
]

# Each exported function gets a check of its arguments' types. The engine imports its own functions
# from their modules, so only outside callers pay for the check.
for _name in __all__:
    if inspect.isfunction(globals()[_name]):
        globals()[_name] = with_checked_arguments(globals()[_name])
