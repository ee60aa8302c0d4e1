"""A row, as a list of numbers or as people type it."""

import re
from collections.abc import Sequence

from codebreaker_engine.errors import InputPath, InvalidGuessError, as_given, echo
from codebreaker_engine.languages.messages import ENGLISH, message
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import LARGE_LIMITS, Setup
from codebreaker_wire.fields import show, whole_if_it_is

MAX_PEGS = LARGE_LIMITS["pegs"][-1]
MAX_COLOURS = LARGE_LIMITS["colours"][-1]
MAX_TYPED_LENGTH = 1000

_SEPARATOR = re.compile(r"\s*,\s*|\s+")
_COLOURS = {str(colour): colour for colour in range(1, MAX_COLOURS + 1)}
_HOW_TO_WRITE = message("advice.how_to_write")
# The digits and commas of a Japanese or Chinese keyboard.
_FULL_WIDTH = str.maketrans("０１２３４５６７８９，、", "0123456789,,")  # noqa: RUF001


def parse_row(value: object, path: InputPath = (), setup: Setup | None = None) -> Row:
    """The row in `[1, 1, 2, 2]`, `["1", "1", "2", "2"]`, `"1122"`, `"1 1 2 2"` or `"1, 1, 2, 2"`.

    Whether it suits a setup is the engine's question. `setup` only makes the advice better.
    """
    if type(value) is list and len(value) <= MAX_PEGS:
        for peg in value:
            if type(peg) is not int or peg < 1:
                break
        else:  # Most rows are plain numbers already.
            return tuple(value)
    if isinstance(value, str):
        value = value if value.isascii() else value.translate(_FULL_WIDTH)
        pegs: Sequence[object] = split_row(value, path)
        if len(pegs) == 1 and _is_digits(digits := value.strip()):
            pegs = _one_digit_each(digits, path, setup)
    elif isinstance(value, list | tuple):
        pegs = value
    else:
        advice = ENGLISH.say(_HOW_TO_WRITE)
        raise InvalidGuessError(f"Expected a row, not {show(value)}. {advice}", path)
    if len(pegs) > MAX_PEGS:
        why = message("error.wrong_length.most", pegs=MAX_PEGS, given=len(pegs))
        raise InvalidGuessError(why, path)
    # The usual spellings are looked up, since a strategy file may hold 300,000 rows.
    return tuple(
        [(type(peg) is str and _COLOURS.get(peg)) or _read_colour(peg, path) for peg in pegs]
    )


def split_row(text: str, path: InputPath) -> list[str]:
    """What stands between the commas or spaces of a typed row."""
    if len(text) > MAX_TYPED_LENGTH:
        raise InvalidGuessError(message("error.unreadable_row.long", given=echo(text)), path)
    pegs = _SEPARATOR.split(text.strip()) if "," in text else text.split()
    if not pegs:
        raise InvalidGuessError(message("error.unreadable_row.empty"), path)
    return pegs


def _one_digit_each(digits: str, path: InputPath, setup: Setup | None) -> str:
    """Refuse digits that may hide a colour above 9, as "11212" does for four pegs."""
    if setup and setup.colours > 9 and len(digits) != setup.pegs:
        why = message("error.wrong_length.digits", pegs=setup.pegs, given=len(digits))
    elif "10" in digits:
        why = message(
            "error.no_such_colour.below_one", given=0, advice=message("advice.separators")
        )
    else:
        return digits
    raise InvalidGuessError(why, path)


def _is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= MAX_TYPED_LENGTH


def _read_colour(peg: object, path: InputPath) -> int:
    colour = whole_if_it_is(peg)
    if isinstance(peg, str) and _is_digits(peg.strip()):
        colour = int(peg.strip())
    if type(colour) is int and colour > 0:
        return colour
    if type(colour) is int:
        name, given = "no_such_colour.below_one", as_given(colour)
    elif isinstance(peg, str) and peg.isalpha():
        name, given = "unreadable_row.name", echo(peg)
    else:
        name, given = "unreadable_row.peg", show(peg)
    raise InvalidGuessError(message(f"error.{name}", given=given, advice=_HOW_TO_WRITE), path)
