"""Codes packed into bits, and sorted by the clue that they give to a guess.

A row packs into two words, each with a field for every peg. `places` has a bit for each (peg,
colour), and `colours` has one for each (colour, k-th time that it occurs). The bits that two rows
share in the first are their exact matches, and in the second all their matches. The first peg takes
the highest bits, so that `places` sorts as rows do.

The words are stored signed, because numba turns a mix of signed and unsigned into floats. 4x16
uses the sign bit, so take them as unsigned to sort them or to count their bits.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.rules.scoring import Clue, Row
from codebreaker_engine.rules.setup import SMALL_COLOURS, SOLVABLE_PEGS, Setup

# Below this many codes, plain Python is quicker than numpy's calls.
_FEW = 64
_MAX_CACHED_ROWS = 8**5
_CLUE_BASE = SOLVABLE_PEGS + 1
_CLUES = [
    Clue(exact, max(0, matches - exact))
    for exact in range(_CLUE_BASE)
    for matches in range(_CLUE_BASE)
]

# Packed rows are an array with a (places, colours) pair for each row, sorted as the rows are.
PackedRows = NDArray[np.int64]
PackedCodes = PackedRows | list[list[int]]


class Packing:
    """How the rows of one board are packed."""

    def __init__(self, pegs: int, width: int) -> None:
        self.pegs = pegs
        # `width` is the number of bits in a field. The lowest field of `colours` has a bit for each
        # colour that the row holds.
        self.width = width
        # `firsts` has the bit of colour 1 in every field. Shifting it left gives the other colours.
        self.firsts = sum(1 << width * field for field in range(pegs))
        self._tail_bits = pegs // 2 * width
        self._head_mask = (1 << pegs * width - self._tail_bits) - 1
        self._halves = {
            self._words(half)[0]: half
            for length in {pegs // 2, pegs - pegs // 2}
            for half in itertools.product(range(1, width + 1), repeat=length)
        }

    def pack(self, row: Row) -> tuple[int, int]:
        places, colours = self._words(row)
        return places - (places >> 63 << 64), colours - (colours >> 63 << 64)

    def unpack(self, places: int) -> Row:
        head = places >> self._tail_bits & self._head_mask
        return self._halves[head] + self._halves[places & (1 << self._tail_bits) - 1]

    def with_colours(self, places: int) -> tuple[int, int]:
        """Both words of a row, given only its `places`."""
        return self.pack(self.unpack(places))

    def lowest_code(self, codes: PackedCodes) -> Row:
        return self.unpack(int(codes[0][0]))

    def split(self, codes: PackedCodes, guess: Row) -> list[tuple[Clue, PackedCodes]]:
        """The parts into which a guess splits the codes, in the order of their clues.

        The scoring is standard, unless the codes come from `scored_codes`.
        """
        places, colours = self._words(guess)
        if isinstance(codes, list):
            parts: dict[int, list[list[int]]] = {}
            for code in codes:
                key = (code[0] & places).bit_count() * _CLUE_BASE + (code[1] & colours).bit_count()
                parts.setdefault(key, []).append(code)
            return [(_CLUES[key], parts[key]) for key in sorted(parts)]

        words = codes.view(np.uint64)
        keys = np.bitwise_count(words[:, 0] & places) * _CLUE_BASE
        keys += np.bitwise_count(words[:, 1] & colours)
        result: list[tuple[Clue, PackedCodes]] = []
        for key in np.flatnonzero(np.bincount(keys)).tolist():
            part = codes.compress(keys == key, axis=0)
            result.append((_CLUES[key], part.tolist() if len(part) < _FEW else part))
        return result

    def with_peg(self, rows: PackedRows, bits: NDArray[np.uint64], out: PackedRows) -> None:
        """Write the rows with one more peg, whose colours are given as bits of a field."""
        (places, held), longer = rows.view(np.uint64).T, out.view(np.uint64)
        longer[:, 0] = places << self.width | bits
        longer[:, 1] = held | bits | (held & bits * self.firsts) << self.width

    def _words(self, row: Row) -> tuple[int, int]:
        places = colours = 0
        width = self.width
        for colour in row:
            occurrence = 1 << colour - 1
            places = places << width | occurrence
            while colours & occurrence:
                occurrence <<= width
            colours |= occurrence
        return places, colours


def packing_for(setup: Setup) -> Packing:
    # Journals hold packed rows, so a board's width must never change.
    return _packing(setup.pegs, setup.colours if setup.is_large else SMALL_COLOURS)


_packing = functools.lru_cache(maxsize=16)(Packing)


def pack_rows(packing: Packing, palette: int, repeats: bool) -> PackedRows:
    """Every row that can be made of some colours, which are given as the bits of a field."""
    bits = np.array([1 << bit for bit in range(packing.width) if palette >> bit & 1], np.uint64)
    rows = np.zeros((1, 2), np.int64)
    for _ in range(packing.pegs):
        # One colour at a time, so that a million rows need little memory beyond their own.
        longer = np.empty((len(rows), len(bits), 2), np.int64)
        for colour, bit in enumerate(bits):
            packing.with_peg(rows, bit, longer[:, colour])
        rows = longer.reshape(-1, 2)
        if not repeats:
            rows = rows.compress(rows[:, 1] >> packing.width == 0, axis=0)
    return rows


_cached_rows = functools.lru_cache(maxsize=4)(pack_rows)


def pack_all_rows(setup: Setup, repeats: bool) -> PackedRows:
    packer = pack_rows if setup.colours**setup.pegs > _MAX_CACHED_ROWS else _cached_rows
    return packer(packing_for(setup), (1 << setup.colours) - 1, repeats)


def pack_codes(setup: Setup) -> PackedRows:
    if not setup.among:
        return pack_all_rows(setup, setup.repeats)
    columns = np.frombuffer(setup.among.data, np.uint8).reshape(-1, setup.pegs).T
    return _pack_columns(packing_for(setup), columns - 1)


def pack_candidates(setup: Setup, fitting: Candidates) -> PackedRows:
    fits = np.unpackbits(np.frombuffer(fitting._as_bytes(), np.uint8), bitorder="little")
    indices = np.flatnonzero(fits.view(np.bool_))
    if setup.among:
        return pack_codes(setup).take(indices, axis=0)
    if setup.colours**setup.pegs <= max(_MAX_CACHED_ROWS, 8 * len(indices)):
        return pack_all_rows(setup, True).take(indices, axis=0)
    columns = np.array(np.unravel_index(indices, (setup.colours,) * setup.pegs), np.uint8)
    return _pack_columns(packing_for(setup), columns)


def _pack_columns(packing: Packing, columns: NDArray[np.uint8]) -> PackedRows:
    """Rows from each peg's colours, which count from 0."""
    rows = np.zeros((columns.shape[1], 2), np.int64)
    for column in columns:
        packing.with_peg(rows, np.uint64(1) << column, rows)
    return rows


def scored_codes(setup: Setup) -> PackedRows:
    """The setup's codes, packed so that `split` follows the setup's scoring.

    The `colours` word is changed to hold what a guess can match: nothing under `exact_only`, and
    any number of each of the code's colours under `generous`. So these rows cannot be used as
    guesses, or in the kernels.
    """
    codes, packing, scorer = pack_codes(setup), packing_for(setup), setup.scorer
    if scorer.counts_misplaced and not scorer.reuses_pegs:
        return codes
    matched = (codes[:, 1] & (1 << packing.width) - 1) * packing.firsts * scorer.counts_misplaced
    return np.stack([codes[:, 0], matched], axis=1)
