"""Families of guesses, which let a search pass over most guesses without scoring them.

A family is the guesses that are rearrangements of each other. A code gives them all the same number
of matches, and codes with m matches differ only in how many of those are exact. So they fall into
m + 1 parts at most, and one count of matches puts a ceiling on the parts of a whole family.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.rules.setup import SOLVABLE_PEGS
from codebreaker_engine.solver.kernels.clues import EXACT_ONLY, STANDARD, ClueRule
from codebreaker_engine.solver.kernels.compiling import helper
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    Scratch,
    load,
    minimum,
    scratch,
    spread,
    store,
    where,
)
from codebreaker_engine.solver.kernels.layout import Lines, block_start, lay_out
from codebreaker_engine.solver.kernels.sweeps import Offsets

_TALLIES_LENGTH = (SOLVABLE_PEGS + 1) * LANES
# Each family takes at least one block. A board with more families than this does without them,
# since they would be small and take over 7 MB.
_MAX_FAMILIES = 1024


class Families(NamedTuple):
    """A second layout of the guesses, in which each block holds only one family."""

    lines: Lines
    # For each block, the `places` of its family's lowest guess, and the layout of those guesses.
    heads: NDArray[np.int64]
    head_lines: Lines


NO_FAMILIES = Families(np.zeros(0, np.uint8), np.zeros(0, np.int64), np.zeros(0, np.uint8))


def families_of(rule: ClueRule, guesses: PackedRows) -> Families:
    if rule[1] == EXACT_ONLY:  # This scoring counts no matches, so families would tell nothing.
        return NO_FAMILIES
    grouped = guesses.take(guesses[:, 1].argsort(kind="stable"), axis=0)
    _, starts, sizes = np.unique(grouped[:, 1], return_index=True, return_counts=True)
    if len(sizes) > _MAX_FAMILIES:
        return NO_FAMILIES
    blocks = -(-sizes // LANES)
    heads = grouped[starts.repeat(blocks)]
    # A family's last guess also fills the spare lanes of its last block.
    copies = np.ones(len(grouped), np.int64)
    copies[starts + sizes - 1] += blocks * LANES - sizes
    lines, _ = lay_out(rule, grouped.repeat(copies, axis=0))
    return Families(lines, heads[:, 0].copy(), lay_out(rule, heads)[0])


@helper
def part_ceilings(
    rule: ClueRule,
    families: Families,
    offsets: Offsets,
    codes: int,
    with_win: Scratch,
    without_win: Scratch,
) -> None:
    """Write two ceilings on the parts of each block: with the win counted twice, and without it.

    There must be at most `BYTE_MAX` codes. The output is written `LANES` entries at a time, so it
    needs room for that.
    """
    pegs, scoring, _, _ = rule
    tallies, none = scratch(_TALLIES_LENGTH, np.uint8), spread(0, np.uint8)
    # Under standard scoring, a guess cannot have all its pegs exact but one that is misplaced.
    near_wins = pegs - (scoring == STANDARD)
    for first in range(0, len(families.heads), LANES):
        start = block_start(rule, first // LANES)
        # The loops up to SOLVABLE_PEGS have a constant length, so that they unroll.
        for matches in range(SOLVABLE_PEGS + 1):
            store(tallies, matches * LANES, none)
        for code in range(codes):
            given = none
            for peg in range(SOLVABLE_PEGS):
                if peg < 2 or peg < pegs:
                    line = offsets[np.uint64(2 * (code * pegs + peg) + 1)]
                    given += load(families.head_lines, start + line)
            for matches in range(SOLVABLE_PEGS + 1):
                if matches <= pegs:
                    tally = load(tallies, matches * LANES)
                    store(tallies, matches * LANES, where(given == matches, tally + 1, tally))

        parts, matched = none, load(tallies, pegs * LANES)
        for matches in range(pegs):
            parts += minimum(load(tallies, matches * LANES), matches + 1)
        store(with_win, first, parts + minimum(matched, near_wins + 1) + minimum(matched, 1))
        store(without_win, first, parts + minimum(matched, near_wins))
