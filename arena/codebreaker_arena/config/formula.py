"""The organiser's formula for the points of one game."""

import ast
import functools
import itertools
import math
from fractions import Fraction

import simpleeval

from codebreaker_arena.errors import ArenaError
from codebreaker_engine import Setup

# Whether the code was solved, the guesses that the bot made, and whether it had a fault.
GameEnding = tuple[bool, int, bool]

_FUNCTIONS = {"sqrt": math.sqrt, "log": math.log, "min": min, "max": max}
_SYNTAX = (
    *(ast.Constant, ast.Name, ast.Load, ast.Call, ast.IfExp, ast.Compare, ast.BinOp, ast.UnaryOp),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.UAdd, ast.USub),
    *(ast.BoolOp, ast.And, ast.Or, ast.Not, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
_MOST_POINTS = 1e15
_HELP = (
    "It may use solved, guesses, fault, pegs, colours and max_guesses, with + - * / **, "
    "comparisons, `a if c else b`, sqrt, log, min and max."
)


@functools.cache
def points_table(formula: str, setup: Setup) -> dict[GameEnding, Fraction]:
    """The points for every way that a game can end, so that no later game can break the formula."""
    try:
        parsed = ast.parse(formula, mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        parsed = None
    if not parsed or not all(isinstance(node, _SYNTAX) for node in ast.walk(parsed)):
        raise ArenaError(f"game_points is not a formula. {_HELP}")
    board = {name: getattr(setup, name) for name in ("pegs", "colours", "max_guesses")}
    board["colors"] = setup.colours
    table, both = {}, (False, True)
    evaluator = simpleeval.SimpleEval(functions=_FUNCTIONS)
    for solved, guesses, fault in itertools.product(both, range(setup.max_guesses + 1), both):
        if solved and not guesses:
            continue
        evaluator.names = {"solved": solved, "guesses": guesses, "fault": fault, **board}
        try:
            points = evaluator.eval(formula, parsed)
            if not abs(points) < _MOST_POINTS:
                raise ValueError("the result is too large")
            # As a decimal, so that ten games of 0.1 tie with one game of 1.
            table[solved, guesses, fault] = Fraction(f"{points + 0:.12g}")
        except simpleeval.InvalidExpression as error:
            raise ArenaError(f"game_points cannot be worked out: {error} {_HELP}") from None
        except (ArithmeticError, ValueError, TypeError) as error:
            game = f"{'a solved' if solved else 'an unsolved'} game with guesses = {guesses}"
            raise ArenaError(f"game_points cannot be worked out for {game}: {error}.") from None
    return table
