"""Codes packed into bits, and sorted by the clue that they give to a guess.

A row packs into two words: `places` has a bit for each (peg, colour), and `colours` has one for
each (colour, k-th time that it occurs). The bits that two rows share in the first are their exact
matches, and in the second all their matches. The first peg takes the highest bits, so that
`places` sorts as rows do.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.rules.code_list import CodeList
from codebreaker_engine.rules.scoring import Clue, Row, Scorer
from codebreaker_engine.rules.setup import SMALL_COLOURS, SMALL_PEGS, Setup

# Below this many codes, plain Python is quicker than numpy's calls.
_FEW = 64
_MAX_CACHED_ROWS = 8**5
_CLUE_BASE = SMALL_PEGS + 1
_CLUES = [
    Clue(exact, max(0, matches - exact))
    for exact in range(_CLUE_BASE)
    for matches in range(_CLUE_BASE)
]

# Each peg has a field of SMALL_COLOURS bits. Colour 1 has these, and the others follow.
COLOUR_1_BITS = sum(1 << SMALL_COLOURS * field for field in range(SMALL_PEGS))
# The lowest field. In `colours` it has the first occurrences, and so the colours that a row holds.
FIELD = (1 << SMALL_COLOURS) - 1

# Pairs of (places, colours), in order.
PackedRows = NDArray[np.int64]
PackedCodes = PackedRows | list[list[int]]


def pack(row: Row) -> tuple[int, int]:
    places = colours = 0
    for colour in row:
        occurrence = 1 << colour - 1
        places = places << SMALL_COLOURS | occurrence
        while colours & occurrence:
            occurrence <<= SMALL_COLOURS
        colours |= occurrence
    return places, colours


_HALF_BITS = SMALL_PEGS // 2 * SMALL_COLOURS
_HALF_ROWS = {
    pack(half)[0]: half
    for pegs in range(SMALL_PEGS // 2 + 1)
    for half in itertools.product(range(1, SMALL_COLOURS + 1), repeat=pegs)
}


def unpack(places: int) -> Row:
    return _HALF_ROWS[places >> _HALF_BITS] + _HALF_ROWS[places & (1 << _HALF_BITS) - 1]


def with_colours(places: int) -> tuple[int, int]:
    """Both words of a row, from the first."""
    return pack(unpack(places))


def lowest_code(codes: PackedCodes) -> Row:
    return unpack(int(codes[0][0]))


def pack_all_rows(pegs: int, colours: int, repeats: bool) -> PackedRows:
    rows = np.zeros((1, 2), np.int64)
    for _ in range(pegs):
        # One colour at a time, so that a million rows need little memory beyond their own.
        (places, held), longer = rows.T, np.empty((len(rows), colours, 2), np.int64)
        for colour in range(colours):
            bit = 1 << colour
            longer[:, colour, 0] = places << SMALL_COLOURS | bit
            longer[:, colour, 1] = held | bit | (held & bit * COLOUR_1_BITS) << SMALL_COLOURS
        rows = longer.reshape(-1, 2)
        if not repeats:
            rows = rows.compress(rows[:, 1] <= FIELD, axis=0)
    return rows


_cached_rows = functools.lru_cache(maxsize=4)(pack_all_rows)


def pack_list(among: CodeList) -> PackedRows:
    places = held = np.zeros(len(among), np.int64)
    for column in np.frombuffer(among.data, np.uint8).reshape(len(among), -1).T:
        bits = 1 << column.astype(np.int64) - 1
        places = places << SMALL_COLOURS | bits
        held = held | bits | (held & bits * COLOUR_1_BITS) << SMALL_COLOURS
    return np.stack([places, held], axis=1)


def pack_codes(setup: Setup) -> PackedRows:
    if setup.among:
        return pack_list(setup.among)
    return pack_all_rows(setup.pegs, setup.colours, setup.repeats)


def pack_candidates(setup: Setup, fitting: Candidates) -> PackedRows:
    if setup.among:
        rows = pack_list(setup.among)
    elif setup.colours**setup.pegs > _MAX_CACHED_ROWS:
        rows = pack_all_rows(setup.pegs, setup.colours, True)
    else:
        rows = _cached_rows(setup.pegs, setup.colours, True)
    fits = np.unpackbits(np.frombuffer(fitting._as_bytes(), np.uint8), bitorder="little")
    if len(fitting) == len(rows):
        return rows
    return rows.take(np.flatnonzero(fits.view(np.bool_)), axis=0)


def scored_by(scorer: Scorer, codes: PackedRows) -> PackedRows:
    """The codes for `split` under a scoring, with `colours` changed to what a guess can match.

    That is nothing where no peg is misplaced, and every occurrence of a colour where pegs are
    reused. The result cannot serve as guesses, nor in the kernels.
    """
    if scorer.counts_misplaced and not scorer.reuses_pegs:
        return codes
    matched = (codes[:, 1] & FIELD) * COLOUR_1_BITS * scorer.counts_misplaced
    return np.stack([codes[:, 0], matched], axis=1)


def split(codes: PackedCodes, guess: Row) -> list[tuple[Clue, PackedCodes]]:
    """The parts into which a guess splits the codes, in the order of their clues.

    The scoring is standard, unless the codes come from `scored_by`.
    """
    places, colours = pack(guess)
    if isinstance(codes, list):
        parts: dict[int, list[list[int]]] = {}
        for code in codes:
            key = (code[0] & places).bit_count() * _CLUE_BASE + (code[1] & colours).bit_count()
            parts.setdefault(key, []).append(code)
        return [(_CLUES[key], parts[key]) for key in sorted(parts)]

    keys = np.bitwise_count(codes[:, 0] & places) * _CLUE_BASE
    keys += np.bitwise_count(codes[:, 1] & colours)
    result: list[tuple[Clue, PackedCodes]] = []
    for key in np.flatnonzero(np.bincount(keys)).tolist():
        part = codes.compress(keys == key, axis=0)
        result.append((_CLUES[key], part.tolist() if len(part) < _FEW else part))
    return result
