"""Guesses and clues as someone at a board types them."""

import re

from codebreaker_engine import Clue, InvalidRequestError, Row, Setup
from codebreaker_engine.errors import echo
from codebreaker_engine.rules import check_clue, check_guess
from codebreaker_wire.rows import parse_row

HOW_TO_TYPE = 'Type a clue as exact then misplaced, "1 2", or with its guess, "1122 1 2".'

_EXACT = "exact|black|e|b"
_MISPLACED = "misplaced|white|m|w"
_GAP = r"[\s,;:=/>-]"
_NAMED_COUNT = re.compile(rf"{_GAP}*([0-9])\s*(?:({_EXACT})|{_MISPLACED})s?{_GAP}*$")
_PAIR = re.compile(rf"(?:^|{_GAP}+)\(?([0-9]){_GAP}*([0-9])\)?$")


def read_turn(setup: Setup, text: str) -> tuple[Row | None, Clue | None]:
    """A guess, a clue, or a guess and then its clue."""
    text = text.strip().lower()
    if len(text) > 100:
        raise InvalidRequestError(f"{echo(text)} is too long. {HOW_TO_TYPE}")
    # On a board of two pegs, two numbers are a clue.
    spaced_row = rf"((10|[0-9])[\s,]+){{{setup.pegs - 1}}}(10|[0-9])"
    is_only_guess = setup.pegs > 2 and re.fullmatch(spaced_row, text)
    typed_guess, clue = (text, None) if is_only_guess else _take_clue(text)
    if clue:
        check_clue(setup, *clue, ())
    elif not re.fullmatch(r"[0-9][0-9\s,]+", typed_guess):
        raise InvalidRequestError(f"Cannot read {echo(text)}. {HOW_TO_TYPE}")
    return check_guess(setup, parse_row(typed_guess)) if typed_guess else None, clue


def _take_clue(text: str) -> tuple[str, Clue | None]:
    """The clue at the end of the text, and what stands before it."""
    counts: dict[bool, int] = {}
    while (named := _NAMED_COUNT.search(text)) and bool(named[2]) not in counts:
        counts[bool(named[2])] = int(named[1])
        text = text[: named.start()]
    if counts:
        return text, Clue(counts.get(True, 0), counts.get(False, 0))
    if pair := _PAIR.search(text):
        return text[: pair.start()], Clue(int(pair[1]), int(pair[2]))
    return text, None
