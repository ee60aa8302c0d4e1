"""Guesses, laid out so that 64 are scored at once.

A clue's key (see `clues`) is a sum over the `2 * pegs` bits of the code (see `packed`). For each
block of 64 guesses the layout holds a line for each bit, with what that adds to each guess's key.
So a code's keys for a whole block are the sum of its bits' lines, whatever the scoring:

| scoring | a bit of `places` adds | a bit of `colours` adds |
| --- | --- | --- |
| standard | `pegs` if the guess has it | 1 if the guess has it |
| generous | the same | if it is a colour's first, the guess's pegs of that colour |
| exact_only | `pegs + 1` if the guess has it | nothing |
"""

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.kernels.clues import (
    EXACT_ONLY,
    GENEROUS,
    STANDARD,
    ClueRule,
    PackedRow,
)
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.lanes import LANES, lowest_bit

Lines = NDArray[np.uint8]


@helper
def row_at(rows: PackedRows, index: int) -> PackedRow:
    return rows[index, 0], rows[index, 1]


@helper
def block_start(rule: ClueRule, block: int) -> int:
    pegs, _, width, _ = rule
    return block * 2 * pegs * width * LANES


@helper
def note_lines(rule: ClueRule, row: PackedRow, offsets: NDArray[np.uint16], at: int) -> None:
    """Write the offsets of the row's lines in a block, alternating `places` and `colours`."""
    pegs, _, width, _ = rule
    places, colours = row
    for peg in range(pegs):
        offsets[at + 2 * peg] = lowest_bit(places) * LANES
        offsets[at + 2 * peg + 1] = (pegs * width + lowest_bit(colours)) * LANES
        places &= places - 1
        colours &= colours - 1


@kernel
def lay_out(rule: ClueRule, guesses: PackedRows) -> tuple[Lines, NDArray[np.int64]]:
    """The lines, and for each block the leading pegs that its guesses share, as `places`."""
    pegs, scoring, width, _ = rule
    for_place = pegs + (scoring == EXACT_ONLY)
    blocks = -(-len(guesses) // LANES)
    memory = np.zeros(block_start(rule, blocks) + LANES, np.uint8)
    # A line that straddles two cache lines takes twice as long to load.
    lines = memory[-np.int64(memory.ctypes.data) % LANES :]
    prefixes = np.zeros(blocks, np.int64)
    offsets = np.empty(2 * pegs, np.uint16)
    for block in range(blocks):
        shared = -1
        for lane in range(LANES):
            # The spare lanes of the last block repeat the last guess, whose offsets are still here.
            if block * LANES + lane < len(guesses):
                guess = row_at(guesses, block * LANES + lane)
                shared &= guess[0]
                note_lines(rule, guess, offsets, 0)
            start = block_start(rule, block) + lane
            for peg in range(pegs):
                lines[start + offsets[2 * peg]] = for_place
                if scoring == STANDARD:
                    lines[start + offsets[2 * peg + 1]] = 1
                elif scoring == GENEROUS:
                    colour = offsets[2 * peg] // LANES % width
                    lines[start + (pegs * width + colour) * LANES] += 1
        for field in range(pegs - 1, -1, -1):
            colour = shared & (1 << width) - 1 << field * width
            if not colour:
                break
            prefixes[block] |= colour
    return lines, prefixes
