"""A clue as someone at a board types it."""

import re

from codebreaker_engine import Clue, Setup

GAP = r"(?:[\s,;:=/>-]|and)"
_COUNT = "0|[1-9][0-9]{0,2}"
# Key pegs are black and white, or on many boards red and white.
_EXACT = r"(?:exact|black|red|bull|correct|e|b|r)s?"
_MISPLACED = r"(?:misplaced|white|cow|m|w|c)s?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"{GAP}*{text}", re.IGNORECASE)


def _named(name: str, group: str) -> list[str]:
    count = rf"(?P<{group}>{_COUNT})"
    return [rf"{count}\s*{name}", rf"{name}[\s:=]*{count}"]


_WAYS = zip(_named(_EXACT, "exact"), _named(_MISPLACED, "misplaced"), strict=True)
_COUNTS = [
    _pattern(rf"\(?(?P<exact>{_COUNT}){GAP}+(?P<misplaced>{_COUNT})\)?"),
    # Bulls and Cows, as it is scored in East Asia: 1A2B is one bull and two cows.
    _pattern(rf"(?P<exact>{_COUNT})\s*a(?:{GAP}*(?P<misplaced>{_COUNT})\s*b)?"),
    _pattern("(?:0|none)"),
    *(
        _pattern(rf"{first}(?:{GAP}*{second})?")
        for both in _WAYS
        for first, second in (both, both[::-1])
    ),
]
_BARE_COUNT = _pattern(rf"\(?({_COUNT})\)?")
_TWO_DIGITS = _pattern(r"\(?([0-9])([0-9])\)?")
_KEY_PEGS = _pattern(r"[bw][bw\s,]*")


class ExactAlone(Clue):
    """A clue like `2 exact`, which says nothing of misplaced pegs and is read as having none."""


def read_clue(text: str, setup: Setup) -> Clue | None:
    """The clue in `1 2`, `1 black 2 white`, `white: 2`, `1 bull 2 cows`, `1A2B` or `B W W`.

    Where only exact pegs are counted, a bare number will do.
    """
    for pattern in _COUNTS:
        if match := pattern.fullmatch(text):
            exact, misplaced = map(match.groupdict().get, ("exact", "misplaced"))
            kind = ExactAlone if exact and not misplaced else Clue
            return kind(int(exact or 0), int(misplaced or 0))
    bare = not setup.scorer.counts_misplaced and _BARE_COUNT.fullmatch(text)
    if bare and int(bare[1]) <= setup.pegs:
        return Clue(int(bare[1]), 0)
    if setup.pegs < 10 and (digits := _TWO_DIGITS.fullmatch(text)):
        return Clue(int(digits[1]), int(digits[2]))
    if _KEY_PEGS.fullmatch(text):
        return Clue(text.lower().count("b"), text.lower().count("w"))
    return None
