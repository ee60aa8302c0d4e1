"""What is legal: a code, a clue, and a guess in a position."""

from collections.abc import Sequence
from typing import Any

from codebreaker_engine.errors import (
    GameOverError,
    InputPath,
    InvalidGuessError,
    InvalidRequestError,
    as_given,
)
from codebreaker_engine.languages.messages import Message, message
from codebreaker_engine.rules.conflicts import Conflict, conflicts, repeated_colour, why_not
from codebreaker_engine.rules.integers import number_in
from codebreaker_engine.rules.scoring import Clue, Row, RowLike, Turn, as_row
from codebreaker_engine.rules.setup import Setup


def check_guess(
    setup: Setup, turns: Sequence[Turn], guess: RowLike, path: InputPath = ("guess",)
) -> Row:
    """The guess as a row, if it may follow these turns. This is the one test of legality."""
    check_not_over(setup, turns, path)
    row = check_row(setup, guess, "guess", path)
    if not setup.guess_repeats and (colour := repeated_colour(row)):
        raise InvalidGuessError(message("error.repeated_colour.guess", colour=colour), path)
    if setup.guess_among and row not in (setup.among or ()):
        raise InvalidGuessError(message("error.not_listed.guess", row=row), path)
    if setup.hard:
        why, found = why_no_candidate(setup, turns, row)
        if why:
            fault = InvalidGuessError(message("error.hard_mode", why=why), path)
            fault.conflicts = found
            raise fault
    return row


def why_no_candidate(
    setup: Setup, turns: Sequence[Turn], row: Row
) -> tuple[Message | None, tuple[Conflict, ...]]:
    """The first reason why a row cannot be the code, if any, and every clue that it breaks."""
    found = tuple(conflicts(setup, turns, row))
    return why_no_code(setup, row) or (why_not(turns, found[0]) if found else None), found


def why_no_code(setup: Setup, row: Row) -> Message | None:
    """Why a row of the board is not one of the setup's codes, or None if it is one."""
    if not setup.repeats and (colour := repeated_colour(row)):
        return message("error.repeated_colour.code", colour=colour)
    if (among := setup.among) and row not in among:
        return message("error.not_listed.code", row=row)
    return None


def check_code(setup: Setup, code: Sequence[Any], path: InputPath = ("code",)) -> Row:
    """The code as a row, or `InvalidGuessError` if the setup has no such code."""
    row = check_row(setup, code, "code", path)
    if reason := why_no_code(setup, row):
        raise InvalidGuessError(reason, path)
    return row


def check_row(setup: Setup, row: RowLike, kind: str, path: InputPath) -> Row:
    """The row in plain integers, if it has the board's length and colours."""
    if type(row) is not tuple:
        row = as_row(row, path)
    if len(row) != setup.pegs:
        why = message(f"error.wrong_length.{kind}", pegs=setup.pegs, given=len(row))
        raise InvalidGuessError(why, path)
    colours = setup.colours
    for colour in row:
        if type(colour) is not int or not 0 < colour <= colours:
            return tuple([_check_colour(colours, each, path) for each in row])
    return row


def _check_colour(colours: int, value: object, path: InputPath) -> int:
    if colour := number_in(range(1, colours + 1), value):
        return colour
    allowed = tuple(range(1, colours + 1))
    why = message("error.no_such_colour", given=as_given(value), last=colours, colours=allowed)
    raise InvalidGuessError(why, path)


def check_clue(setup: Setup, exact: int, misplaced: int, path: InputPath) -> Clue:
    """The clue, or `InvalidRequestError` unless the two numbers are counts of the setup's pegs."""
    exact = _check_count(setup, exact, (*path, "exact"))
    misplaced = _check_count(setup, misplaced, (*path, "misplaced"))
    if exact + misplaced > setup.pegs:
        why = message("error.impossible_clue", exact=exact, misplaced=misplaced, pegs=setup.pegs)
        raise InvalidRequestError(why, path)
    return Clue(exact, misplaced)


def _check_count(setup: Setup, value: object, path: InputPath) -> int:
    count = number_in(range(setup.pegs + 1), value)
    if count is None:
        why = message(f"error.impossible_clue.{path[-1]}", pegs=setup.pegs, given=as_given(value))
        raise InvalidRequestError(why, path)
    return count


def is_won(setup: Setup, turns: Sequence[Turn]) -> bool:
    return bool(turns) and turns[-1].exact == setup.pegs


def check_not_over(setup: Setup, turns: Sequence[Turn], path: InputPath = ()) -> None:
    """Raise `GameOverError` unless another guess may follow these turns."""
    if is_won(setup, turns):
        raise GameOverError(message("error.already_won", guess=len(turns)), path)
    if len(turns) >= setup.max_guesses:
        raise GameOverError(message("error.no_guess_left", max_guesses=setup.max_guesses), path)
