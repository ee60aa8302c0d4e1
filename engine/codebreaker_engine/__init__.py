"""The game and its solver, as pure functions of immutable values.

The names in `__all__` are the library. The modules behind them may change in any release.
"""

from codebreaker_engine.budget import Budget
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
from codebreaker_engine.game import Game, play
from codebreaker_engine.position import Candidates, Position, candidates
from codebreaker_engine.reviews import ReviewedTurn, review
from codebreaker_engine.rules import Clue, Row, Turn, score
from codebreaker_engine.seeds import code_for_date, code_for_seed
from codebreaker_engine.setup import CLASSIC, STANDARD, Setup
from codebreaker_engine.strategies import STRATEGIES, Hint, hint, solve
from codebreaker_engine.tree import Grade, Tree, grade

__all__ = [
    "CLASSIC",
    "STANDARD",
    "STRATEGIES",
    "Budget",
    "Candidates",
    "Clue",
    "CodeBreakerError",
    "ContradictionError",
    "Game",
    "GameOverError",
    "Grade",
    "Hint",
    "InvalidGuessError",
    "InvalidRequestError",
    "InvalidSetupError",
    "InvalidStrategyError",
    "Position",
    "ReviewedTurn",
    "Row",
    "Setup",
    "TooHardError",
    "Tree",
    "Turn",
    "candidates",
    "code_for_date",
    "code_for_seed",
    "grade",
    "hint",
    "play",
    "review",
    "score",
    "solve",
]
