"""Codes packed into bits, and sorted by the clue that they give to a guess.

A row packs into two words: `places` has a bit for each (peg, colour), and `colours` has one for
each (colour, k-th time that it occurs). The bits that two rows share in the first are their exact
matches, and in the second all their matches.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.rules import Clue, Row
from codebreaker_engine.setup import MAX_COLOURS, MAX_PEGS, Setup

# Below this many codes, plain Python is quicker than numpy's calls.
_FEW = 64
_CLUE_BASE = MAX_PEGS + 1
_CLUES = [
    Clue(exact, matches - exact) for exact in range(_CLUE_BASE) for matches in range(_CLUE_BASE)
]

# Pairs of (places, colours), in the order of the codes.
PackedCodes = NDArray[np.uint64] | list[list[int]]


def pack(row: Row) -> tuple[int, int]:
    places = colours = 0
    for peg, colour in enumerate(row):
        places |= 1 << peg * MAX_COLOURS + colour - 1
        occurrence = 1 << colour - 1
        while colours & occurrence:
            occurrence <<= MAX_COLOURS
        colours |= occurrence
    return places, colours


def lowest_code(codes: PackedCodes) -> Row:
    places = int(codes[0][0])
    return tuple(bit % MAX_COLOURS + 1 for bit in range(places.bit_length()) if places >> bit & 1)


def pack_all_codes(setup: Setup) -> NDArray[np.uint64]:
    bits = np.uint64(1) << np.arange(setup.colours, dtype=np.uint64)
    every_occurrence = np.uint64(sum(1 << MAX_COLOURS * k for k in range(MAX_PEGS)))
    places: NDArray[Any] = np.zeros(1, np.uint64)
    colours = places
    for peg in range(setup.pegs):
        places = (places[:, None] | bits << np.uint64(peg * MAX_COLOURS)).ravel()
        seen = colours[:, None]
        colours = (seen | bits | (seen & bits * every_occurrence) << np.uint64(MAX_COLOURS)).ravel()
    codes = np.stack([places, colours], axis=1)
    return codes if setup.repeats else codes[colours < 1 << MAX_COLOURS]


def split(codes: PackedCodes, guess: Row) -> list[tuple[Clue, PackedCodes]]:
    """The parts into which a guess splits the codes, in the order of their clues."""
    places, colours = pack(guess)
    if isinstance(codes, list):
        parts: dict[int, list[list[int]]] = {}
        for code in codes:
            key = (code[0] & places).bit_count() * _CLUE_BASE + (code[1] & colours).bit_count()
            parts.setdefault(key, []).append(code)
        return [(_CLUES[key], parts[key]) for key in sorted(parts)]

    shared = np.bitwise_count(codes & np.array([places, colours], np.uint64))
    keys = shared[:, 0] * _CLUE_BASE + shared[:, 1]
    ordered = codes.take(keys.argsort(kind="stable"), axis=0)
    result: list[tuple[Clue, PackedCodes]] = []
    start = 0
    for key, size in enumerate(np.bincount(keys).tolist()):
        if size:
            part = ordered[start : start + size]
            result.append((_CLUES[key], part.tolist() if size < _FEW else part))
            start += size
    return result
