"""The guesses that a search may choose from, laid out so that 64 are scored at once.

A clue's key (see `clues`) is a sum over the `2 * pegs` bits of the code (see `packed`). For each
block of 64 guesses the table holds a line for each bit, with what that adds to each guess's key.
So a code's keys for a whole block are the sum of its bits' lines, whatever the scoring:

| scoring | a bit of `places` adds | a bit of `colours` adds |
| --- | --- | --- |
| standard | `pegs` if the guess has it | 1 if the guess has it |
| generous | the same | if it is a colour's first, the guess's pegs of that colour |
| exact_only | `pegs + 1` if the guess has it | nothing |
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.counting.packed import PackedRows, pack_all_rows, pack_codes, pack_list
from codebreaker_engine.rules.scoring import ScoringName
from codebreaker_engine.rules.setup import SMALL_COLOURS, Setup
from codebreaker_engine.solver.kernels.clues import (
    EXACT_ONLY,
    GENEROUS,
    STANDARD,
    ClueRule,
    PackedRow,
    rule_of,
)
from codebreaker_engine.solver.kernels.compiling import formula, helper, kernel
from codebreaker_engine.solver.kernels.lanes import LANES, lowest_bit
from codebreaker_engine.solver.kernels.symmetry import renamings_of_board, renamings_of_list

# A table of this many guesses holds 4 MB, and takes a few milliseconds to make.
MAX_CACHED_GUESSES = 8**5

Lines = NDArray[np.uint8]
# An array of one, which another thread sets to stop a kernel.
Flag = NDArray[np.bool_]


class GuessTable(NamedTuple):
    pegs: int
    colours: int
    rule: ClueRule
    # The changes of colour that keep a guess legal. `symmetry` has the format.
    renamings: int
    # Whether the guesses are a list, which moving the pegs may not leave as it was.
    is_list: bool
    # In hard mode each set of candidates is its own guesses, and the rest of the table is empty.
    hard: bool
    guesses: PackedRows
    lines: Lines
    # For each block, the leading pegs that all its guesses have in common, as `places`.
    prefixes: NDArray[np.int64]


def new_flag() -> Flag:
    return np.zeros(1, np.bool_)


def count_guesses(setup: Setup) -> int:
    if setup.guess_among:
        return setup.size
    if setup.guess_repeats:
        return int(setup.colours**setup.pegs)
    return math.perm(setup.colours, setup.pegs)


def legal_guesses(setup: Setup) -> PackedRows:
    if setup.guess_among:
        return pack_codes(setup)
    return pack_all_rows(setup.pegs, setup.colours, setup.guess_repeats)


def full_table(setup: Setup) -> GuessTable:
    """The table of every legal guess."""
    if setup.hard:
        return make_table(setup, np.empty((0, 2), np.int64))._replace(hard=True)
    if setup.guess_among:
        return _table_of_list(setup)
    if count_guesses(setup) > MAX_CACHED_GUESSES:
        return make_table(setup, legal_guesses(setup))
    return _cached_table(setup.pegs, setup.colours, setup.guess_repeats, setup.scoring)


@functools.lru_cache(maxsize=4)
def _cached_table(pegs: int, colours: int, guess_repeats: bool, scoring: ScoringName) -> GuessTable:
    setup = Setup(pegs, colours, guess_repeats, guess_repeats, scoring=scoring)
    return make_table(setup, legal_guesses(setup))


@functools.lru_cache(maxsize=2)
def _table_of_list(setup: Setup) -> GuessTable:
    guesses = legal_guesses(setup)
    renamings = renamings_of_list(guesses, setup.colours)
    return make_table(setup, guesses)._replace(renamings=renamings, is_list=True)


def make_table(setup: Setup, guesses: PackedRows) -> GuessTable:
    """The table of some guesses, which must be in order."""
    rule = rule_of(setup)
    rules = (setup.pegs, setup.colours, rule, renamings_of_board(setup))
    return GuessTable(*rules, False, False, guesses, *_lay_out(rule, guesses))


def pack_candidates(setup: Setup, fitting: Candidates) -> PackedRows:
    if setup.among:
        rows = pack_list(setup.among)
    elif setup.colours**setup.pegs > MAX_CACHED_GUESSES:
        rows = pack_all_rows(setup.pegs, setup.colours, True)
    else:
        rows = _cached_table(setup.pegs, setup.colours, True, setup.scoring).guesses
    fits = np.unpackbits(np.frombuffer(fitting._as_bytes(), np.uint8), bitorder="little")
    return rows.take(np.flatnonzero(fits.view(np.bool_)), axis=0)


@formula
def guesses_for(table: GuessTable, codes: PackedRows) -> PackedRows:
    """The guesses that may be played against these candidates."""
    return codes if table.hard else table.guesses


@helper
def layout_for(table: GuessTable, codes: PackedRows) -> tuple[Lines, NDArray[np.int64]]:
    """The `lines` and `prefixes` of `guesses_for`."""
    return _lay_out(table.rule, codes) if table.hard else (table.lines, table.prefixes)


@helper
def row_at(rows: PackedRows, index: int) -> PackedRow:
    return rows[index, 0], rows[index, 1]


@helper
def block_start(pegs: int, block: int) -> int:
    return block * 2 * pegs * SMALL_COLOURS * LANES


@helper
def note_lines(pegs: int, row: PackedRow, offsets: NDArray[np.uint16], at: int) -> None:
    """Write where in a block the row's lines are: in turn, one for `places`, one for `colours`."""
    places, colours = row
    for peg in range(pegs):
        offsets[at + 2 * peg] = lowest_bit(places) * LANES
        offsets[at + 2 * peg + 1] = (pegs * SMALL_COLOURS + lowest_bit(colours)) * LANES
        places &= places - 1
        colours &= colours - 1


@kernel
def _lay_out(rule: ClueRule, guesses: PackedRows) -> tuple[Lines, NDArray[np.int64]]:
    pegs, scoring = rule
    for_place = pegs + (scoring == EXACT_ONLY)
    blocks = -(-len(guesses) // LANES)
    memory = np.zeros(block_start(pegs, blocks) + LANES, np.uint8)
    # A line that straddles two cache lines takes twice as long to load.
    lines = memory[-np.int64(memory.ctypes.data) % LANES :]
    prefixes = np.zeros(blocks, np.int64)
    offsets = np.empty(2 * pegs, np.uint16)
    for block in range(blocks):
        shared = -1
        for lane in range(LANES):
            # The last guess also fills the spare lanes of the last block.
            guess = row_at(guesses, min(block * LANES + lane, len(guesses) - 1))
            shared &= guess[0]
            note_lines(pegs, guess, offsets, 0)
            start = block_start(pegs, block) + lane
            for peg in range(pegs):
                lines[start + offsets[2 * peg]] = for_place
                if scoring == STANDARD:
                    lines[start + offsets[2 * peg + 1]] = 1
                elif scoring == GENEROUS:
                    colour = offsets[2 * peg] // LANES % SMALL_COLOURS
                    lines[start + (pegs * SMALL_COLOURS + colour) * LANES] += 1
        for field in range(pegs - 1, -1, -1):
            colour = shared & (1 << SMALL_COLOURS) - 1 << field * SMALL_COLOURS
            if not colour:
                break
            prefixes[block] |= colour
    return lines, prefixes
