"""Checks the type of each argument to the library. The functions themselves check the values."""

import datetime
import functools
import inspect
from collections.abc import Callable, Iterable, Sized
from types import NoneType
from typing import Any

from codebreaker_engine.budget import Budget
from codebreaker_engine.errors import InvalidRequestError, echo
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Turn
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.trees.tree import Tree

# A parameter name has the same type in every library function, so one table serves them all.
# Parameters that are not listed, such as a row or a seed, are checked where they are used.
_KINDS: dict[str, tuple[Any, str]] = {
    "setup": (Setup, "a Setup, such as Setup(pegs=4, colours=6)"),
    "position": (Position, "a Position, such as game.position"),
    "turns": (Iterable, "a list of turns, such as [Turn((1, 1, 2, 2), 1, 0)]"),
    "guesses": (Iterable, "a list of rows, such as [(1, 1, 2, 2)]"),
    "among": (Iterable, "a list of rows, such as [(1, 1, 2, 2)]"),
    "tree": ((Tree, Callable), "a Tree, such as solve(setup)"),
    "date": (datetime.date, "a datetime.date, such as datetime.date(2027, 3, 14)"),
    "series": (str, 'text, such as "chess club"'),
    "budget": (Budget, "a Budget, such as Budget()"),
    "give_up": (bool, "True or False"),
    "prove": (bool, "True or False"),
}


def with_checked_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that an argument of the wrong type raises an error saying what to pass."""
    checks = []
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if name in _KINDS:
            kind = _KINDS[name][0]
            checks.append((place, name, (kind, NoneType) if parameter.default is None else kind))
    if not checks:
        return function

    @functools.wraps(function)
    def checked(*by_place: object, **by_name: object) -> object:
        for place, name, kind in checks:
            if place < len(by_place) or name in by_name:
                value = by_place[place] if place < len(by_place) else by_name[name]
                if not isinstance(value, kind):
                    raise _wrong_kind(name, value)
                if isinstance(value, Position):
                    _check_parts(value)
        return function(*by_place, **by_name)

    checked.__module__ = "codebreaker_engine"  # Pickle finds a function by its module and name.
    return checked


def _check_parts(position: Position) -> None:
    if not isinstance(position.setup, Setup):
        raise _wrong_kind("setup", position.setup)
    turns = position.turns
    if not isinstance(turns, tuple | list) or not all(
        type(turn) is Turn or (isinstance(turn, Sized) and len(turn) == 3) for turn in turns
    ):
        raise _wrong_kind("turns", turns)


def _wrong_kind(name: str, value: object) -> InvalidRequestError:
    return InvalidRequestError(f"{name} must be {_KINDS[name][1]}, not {echo(value)}.", (name,))
