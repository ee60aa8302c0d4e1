"""What is legal: a code, a clue, and a guess in a position."""

from collections.abc import Sequence
from typing import Any

from codebreaker_engine.errors import (
    GameOverError,
    InputPath,
    InvalidGuessError,
    InvalidRequestError,
    Wording,
    echo,
)
from codebreaker_engine.rules.conflicts import conflicts, explain, repeated_colour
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
        raise InvalidGuessError(_repeat_fault(colour, "guess"), path)
    if setup.guess_among and row not in (setup.among or ()):
        raise InvalidGuessError((row, " is not on the list, and every guess must be."), path)
    if setup.hard and (reason := _why_no_candidate(setup, turns, row)):
        raise InvalidGuessError(("In hard mode, a guess must be a possible code. ", *reason), path)
    return row


def _why_no_candidate(setup: Setup, turns: Sequence[Turn], row: Row) -> Wording | None:
    if reason := why_no_code(setup, row):
        return reason
    conflict = next(conflicts(setup, turns, row), None)
    return (explain(turns, conflict),) if conflict else None


def why_no_code(setup: Setup, row: Row) -> Wording | None:
    """Why a row of the board is not one of the setup's codes, or None if it is one."""
    if not setup.repeats and (colour := repeated_colour(row)):
        return _repeat_fault(colour, "code")
    if (among := setup.among) and row not in among:
        return (row, " is not on the list of codes.")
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
        raise InvalidGuessError(f"A {kind} needs {setup.pegs} pegs, not {len(row)}.", path)
    colours = setup.colours
    for colour in row:
        if type(colour) is not int or not 0 < colour <= colours:
            return tuple([_check_colour(colours, each, path) for each in row])
    return row


def _check_colour(colours: int, value: object, path: InputPath) -> int:
    if colour := number_in(range(1, colours + 1), value):
        return colour
    raise InvalidGuessError(
        f"There is no colour {echo(value)}: colours count from 1 to {colours}.", path
    )


def _repeat_fault(colour: int, kind: str) -> Wording:
    rule = f"in this setup a {kind} has each colour once at most"
    return "Colour ", (colour,), f" is repeated, but {rule}."


def check_clue(setup: Setup, exact: int, misplaced: int, path: InputPath) -> Clue:
    """The clue, or `InvalidRequestError` unless the two numbers are counts of the setup's pegs."""
    exact = _check_count(setup, exact, (*path, "exact"))
    misplaced = _check_count(setup, misplaced, (*path, "misplaced"))
    if exact + misplaced > setup.pegs:
        raise InvalidRequestError(
            f"{exact} exact and {misplaced} misplaced is more than the {setup.pegs} pegs.", path
        )
    return Clue(exact, misplaced)


def _check_count(setup: Setup, value: object, path: InputPath) -> int:
    count = number_in(range(setup.pegs + 1), value)
    if count is None:
        raise InvalidRequestError(
            f"{path[-1]} must be a whole number from 0 to {setup.pegs}, not {echo(value)}.", path
        )
    return count


def is_won(setup: Setup, turns: Sequence[Turn]) -> bool:
    return bool(turns) and turns[-1].exact == setup.pegs


def check_not_over(setup: Setup, turns: Sequence[Turn], path: InputPath = ()) -> None:
    """Raise `GameOverError` unless another guess may follow these turns."""
    if is_won(setup, turns):
        raise GameOverError(f"The game is over: guess {len(turns)} won it.", path)
    if len(turns) >= setup.max_guesses:
        raise GameOverError(
            f"The game is over: max_guesses is {setup.max_guesses}, and no guess is left.", path
        )
