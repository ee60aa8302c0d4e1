"""The strategies that look one guess ahead: one algorithm, with four measures of a split."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    Lanes,
    Scratch,
    is_raised,
    load,
    lowest_bit,
    lowest_lane,
    maximum,
    scratch,
    spread,
    true_lanes,
    zeros_like,
)
from codebreaker_engine.solver.kernels.layout import row_at
from codebreaker_engine.solver.kernels.parts import best_splitting_candidate
from codebreaker_engine.solver.kernels.sweeps import (
    BYTE_MAX,
    SIZES_LENGTH,
    count_parts,
    count_sizes,
    line_offsets,
)
from codebreaker_engine.solver.kernels.symmetry import Alike, is_lowest_naming
from codebreaker_engine.solver.kernels.table import (
    Flag,
    GuessTable,
    guesses_for,
    layout_for,
)

LARGEST_PART, MISSING_PARTS, SUM_OF_WEIGHTS = range(3)


class Measure(NamedTuple):
    """How bad a split is. The lowest measure wins. Ties go to a candidate, then the lowest row."""

    kind: int
    # For SUM_OF_WEIGHTS, what a part of each size adds.
    weights: NDArray[np.int64]


def measure_for(strategy: str, codes: int) -> Measure:
    """The measure of a strategy, for positions with up to so many candidates."""
    if strategy == "expected_size":
        return Measure(SUM_OF_WEIGHTS, np.arange(codes + 1, dtype=np.int64) ** 2)
    if strategy == "entropy":
        # Each length of table is cached, so it is rounded up to a power of 16 to keep them few.
        return Measure(SUM_OF_WEIGHTS, _entropy_weights(16 ** -(-codes.bit_length() // 4)))
    kind = {"knuth": LARGEST_PART, "most_parts": MISSING_PARTS}[strategy]
    return Measure(kind, np.zeros(0, np.int64))


@functools.cache
def _entropy_weights(sizes: int) -> NDArray[np.int64]:
    """n log2 n in fixed point. Only primes are rounded, so that splits of equal entropy tie."""
    logs = np.zeros(sizes, np.int64)
    for number in range(2, sizes):
        if not logs[number]:
            log, power = round(2**32 * math.log2(number)), number
            while power < sizes:
                logs[power::power] += log
                power *= number
    return logs * np.arange(sizes)


@kernel
def pick(
    table: GuessTable, codes: PackedRows, alike: Alike, measure: Measure, stopped: Flag
) -> tuple[int, PackedRow]:
    """The table's best guess and its rating: twice its measure, plus 1 if it is no candidate."""
    rule, count = table.rule, len(codes)
    clues = count_clues(rule)
    perfect = 2 * _measure_of_separating(measure, clues, count)
    if count <= clues:
        index, parts = best_splitting_candidate(rule, codes)
        if parts == count:
            return perfect, row_at(codes, index)

    lines, prefixes = layout_for(table, codes)
    offsets = line_offsets(rule, codes)
    small_sizes = scratch(SIZES_LENGTH, np.uint8)
    large_sizes = scratch(SIZES_LENGTH, np.uint32)
    least, best = 1 << 62, 0
    for block in range(len(prefixes)):
        if not is_lowest_naming(rule, prefixes[block], alike):
            continue
        if is_raised(stopped):
            break
        if measure.kind == MISSING_PARTS:
            made, wins = count_parts(rule, lines, block, offsets, count)
            rating, lane = _lowest_rating(spread(clues, np.uint32) - made, wins)
        elif count <= BYTE_MAX:
            count_sizes(rule, lines, block, offsets, count, small_sizes)
            rating, lane = _rate_sizes(measure, clues, small_sizes)
        else:
            count_sizes(rule, lines, block, offsets, count, large_sizes)
            rating, lane = _rate_sizes(measure, clues, large_sizes)
        if rating < least:
            least, best = rating, block * LANES + lane
            if least <= perfect + 1:
                break
    return least, row_at(guesses_for(table, codes), best)


@helper
def _measure_of_separating(measure: Measure, clues: int, count: int) -> int:
    """The measure of a split into single codes, which no guess can beat."""
    if measure.kind == LARGEST_PART:
        return 1
    if measure.kind == MISSING_PARTS:
        return clues - count
    return int(count * measure.weights[1])


@helper
def _rate_sizes(measure: Measure, clues: int, sizes: Scratch) -> tuple[int, int]:
    if measure.kind == SUM_OF_WEIGHTS:
        least, best = 1 << 62, 0
        for lane in range(LANES):
            total = 0
            for clue in range(clues):
                total += measure.weights[sizes[clue * LANES + lane]]
            rating = 2 * total + (sizes[lane] == 0)
            if rating < least:
                least, best = rating, lane
        return least, best

    largest = zeros_like(sizes)
    for clue in range(clues):
        largest = maximum(largest, load(sizes, clue * LANES))
    return _lowest_rating(spread(largest, np.uint32), spread(load(sizes, 0), np.uint32))


@helper
def _lowest_rating(measures: Lanes, fits: Lanes) -> tuple[int, int]:
    ratings = measures * 2 + 1 - fits
    least = lowest_lane(ratings)
    return least, lowest_bit(true_lanes(ratings == least))
