"""Finds the turns that rule a row out, by scoring it against each. No codes are listed."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_engine.languages.messages import Message, message
from codebreaker_engine.rules.scoring import Row, Turn
from codebreaker_engine.rules.setup import LARGE_LIMITS, Setup

_BITS_PER_PEG = LARGE_LIMITS["colours"].stop


class Conflict(NamedTuple):
    """A turn, counted from 0, and the clue that it would have got if the row were the code."""

    turn: int
    exact: int
    misplaced: int


def conflicts(setup: Setup, turns: Sequence[Turn], row: Row) -> Iterator[Conflict]:
    """The turns that rule the row out.

    >>> list(conflicts(Setup(), [Turn((1, 1, 2, 2), exact=1, misplaced=2)], (1, 2, 3, 4)))
    [Conflict(turn=0, exact=1, misplaced=1)]
    """
    places, colours = _as_bits(row)
    scorer = setup.scorer
    # Under this scoring one peg can match any number, so treat the row as having each of its
    # colours on every peg.
    if scorer.reuses_pegs:
        colours = sum((1 << len(row)) - 1 << colour * len(row) for colour in set(row))
    counts_misplaced = scorer.counts_misplaced
    for index, turn in enumerate(turns):
        guess_places, guess_colours = _as_bits(turn.guess)
        exact = (places & guess_places).bit_count()
        misplaced = (colours & guess_colours).bit_count() - exact if counts_misplaced else 0
        if exact != turn.exact or misplaced != turn.misplaced:
            yield Conflict(index, exact, misplaced)


def why_not(turns: Sequence[Turn], conflict: Conflict) -> Message:
    turn = turns[conflict.turn]
    return message(
        "error.breaks_clue",
        guess=conflict.turn + 1,
        exact=turn.exact,
        misplaced=turn.misplaced,
        would_exact=conflict.exact,
        would_misplaced=conflict.misplaced,
    )


def repeated_colour(row: Row) -> int | None:
    """The colour that the row holds most often, if that is more than once."""
    return max(row, key=row.count) if len(set(row)) < len(row) else None


# Hard mode scores each guess against every earlier one, so the cache has room for all the rows of
# the longest game. That takes 8 MB at most.
@functools.lru_cache(maxsize=4096)
def _as_bits(row: Row) -> tuple[int, int]:
    """A bit for each (peg, colour), and one for each (colour, k-th time that it occurs).

    The bits that two rows share in the first are their exact matches, and in the second all their
    matches.
    """
    places = sum(1 << peg * _BITS_PER_PEG + colour for peg, colour in enumerate(row))
    colours = sum((1 << count) - 1 << colour * len(row) for colour, count in Counter(row).items())
    return places, colours


def forget_rows() -> None:
    """Empty the cache of rows. A game in progress takes some milliseconds to refill it."""
    _as_bits.cache_clear()
