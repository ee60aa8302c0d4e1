"""The inner loops: how each of a block's 64 guesses splits the candidates."""

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.rules.setup import SOLVABLE_PEGS
from codebreaker_engine.solver.kernels.clues import (
    CLUE_KEYS,
    KEY_FOLD,
    MAX_CLUES,
    ClueRule,
    count_clues,
    winning_key,
)
from codebreaker_engine.solver.kernels.compiling import helper
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    Lanes,
    Scratch,
    count_bits,
    load,
    minimum,
    scratch,
    spread,
    store,
    where,
)
from codebreaker_engine.solver.kernels.layout import Lines, block_start, note_lines, row_at

# `count_sizes` writes this many numbers: one for each lane, for each clue.
SIZES_LENGTH = MAX_CLUES * LANES
# Counts up to this fit in 8-bit lanes, which are four times as quick as the 32-bit ones.
BYTE_MAX = 255
_KEYS_LENGTH = BYTE_MAX * LANES

Offsets = NDArray[np.uint16]


@helper
def line_offsets(rule: ClueRule, codes: PackedRows) -> Offsets:
    pegs = rule[0]
    offsets = np.empty(len(codes) * 2 * pegs, np.uint16)
    for index in range(len(codes)):
        note_lines(rule, row_at(codes, index), offsets, index * 2 * pegs)
    return offsets


@helper
def _keys(pegs: int, lines: Lines, start: int, offsets: Offsets, code: int) -> Lanes:
    """The clue that one code gives to each guess of the block."""
    first = code * 2 * pegs
    keys = spread(0, np.uint8)
    for peg in range(SOLVABLE_PEGS):  # a constant, so that the loop unrolls
        if peg < 2 or peg < pegs:
            keys += load(lines, start + offsets[np.uint64(first + 2 * peg)])
            keys += load(lines, start + offsets[np.uint64(first + 2 * peg + 1)])
    return keys


@helper
def count_parts(
    rule: ClueRule, lines: Lines, block: int, offsets: Offsets, codes: int
) -> tuple[Lanes, Lanes]:
    """For each guess, the number of its parts with the win, and 1 if it can win.

    Each guess gets a bit for each key that occurs. Narrow lanes are quicker, where the keys fit.
    """
    pegs, start = rule[0], block_start(rule, block)
    win = winning_key(pegs)
    if win < 32:
        seen = spread(0, np.uint32)
        for code in range(codes):
            seen |= spread(1, np.uint32) << _keys(pegs, lines, start, offsets, code)
        return count_bits(seen), seen >> win
    wide = spread(0, np.uint64)
    for code in range(codes):
        keys = _keys(pegs, lines, start, offsets, code)
        wide |= spread(1, np.uint64) << minimum(keys, spread(KEY_FOLD, np.uint8) - keys)
    wins = wide >> min(win, KEY_FOLD - win) & 1
    return spread(count_bits(wide), np.uint32), spread(wins, np.uint32)


@helper
def count_sizes(
    rule: ClueRule, lines: Lines, block: int, offsets: Offsets, codes: int, sizes: Scratch
) -> None:
    """Write the size of each part for each guess: a line for each clue, and the win's first."""
    pegs, scoring, _, _ = rule
    start = block_start(rule, block)
    keys = scratch(_KEYS_LENGTH, np.uint8)
    for first in range(0, codes, BYTE_MAX):
        count = min(BYTE_MAX, codes - first)
        for code in range(count):
            store(keys, code * LANES, _keys(pegs, lines, start, offsets, first + code))

        # Four clues at a time give the processor four independent sums to work on.
        for clue in range(0, count_clues(rule), 4):
            wanted = CLUE_KEYS[scoring, pegs]
            a = b = c = d = spread(0, np.uint8)
            for code in range(count):
                given = load(keys, code * LANES)
                a = where(given == wanted[clue], a + 1, a)
                b = where(given == wanted[clue + 1], b + 1, b)
                c = where(given == wanted[clue + 2], c + 1, c)
                d = where(given == wanted[clue + 3], d + 1, d)
            for line, size in ((clue, a), (clue + 1, b), (clue + 2, c), (clue + 3, d)):
                if first:
                    store(sizes, line * LANES, load(sizes, line * LANES) + size)
                else:
                    store(sizes, line * LANES, size)
