"""The organiser's formula for the points of one game."""

import ast
import functools
import itertools
import math
from fractions import Fraction

import simpleeval

from codebreaker_arena.errors import ArenaError
from codebreaker_engine import Setup

# A game ends with these: whether it was solved, the number of guesses, and whether it had a fault.
GameEnding = tuple[bool, int, bool]

_FUNCTIONS = {"sqrt": math.sqrt, "log": math.log, "min": min, "max": max}
# math.pow works in floating point, so that no power takes long to work out.
_OPERATORS = simpleeval.DEFAULT_OPERATORS | {ast.Pow: math.pow}
_SYNTAX = (
    *(int, float, bool, ast.Name, ast.Load, ast.Call, ast.IfExp, ast.Compare, ast.BinOp),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.UnaryOp),
    *(ast.UAdd, ast.USub),
    *(ast.BoolOp, ast.And, ast.Or, ast.Not, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
_MOST_POINTS, _MOST_PARTS = 1e15, 600
_HELP = (
    "It may use solved, guesses, fault, pegs, colours and max_guesses, with + - * / **, "
    "comparisons, `a if c else b`, sqrt, log, min and max."
)


@functools.cache
def points_table(formula: str, setup: Setup) -> dict[GameEnding, Fraction]:
    """Work out the points for every possible ending, so that a bad formula fails before play."""
    try:
        parts = list(ast.walk(ast.parse(formula.strip(), mode="eval").body))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        parts = []
    kinds = {type(part.value if isinstance(part, ast.Constant) else part) for part in parts}
    if not 0 < len(parts) <= _MOST_PARTS or not kinds.issubset(_SYNTAX):
        raise ArenaError(f"game_points is not a formula, or is too long. {_HELP}")
    board = {name: getattr(setup, name) for name in ("pegs", "colours", "max_guesses")}
    board["colors"] = setup.colours
    table, both = {}, (False, True)
    evaluator = simpleeval.SimpleEval(_OPERATORS, _FUNCTIONS)
    for solved, guesses, fault in itertools.product(both, range(setup.max_guesses + 1), both):
        if solved and not guesses:
            continue
        evaluator.names = {"solved": solved, "guesses": guesses, "fault": fault, **board}
        try:
            points = evaluator.eval(formula, parts[0])
            if not abs(points) < _MOST_POINTS:
                raise ValueError("the result is too large")
            # Points are rounded to decimals, so that ten games of 0.1 tie with one game of 1.
            table[solved, guesses, fault] = Fraction(f"{points + 0:.12g}")
        except simpleeval.InvalidExpression as error:
            raise ArenaError(f"game_points cannot be worked out: {error} {_HELP}") from None
        except (ArithmeticError, ValueError, TypeError) as error:
            game = f"{'a solved' if solved else 'an unsolved'} game with guesses = {guesses}"
            raise ArenaError(f"game_points cannot be worked out for {game}: {error}.") from None
    return table
