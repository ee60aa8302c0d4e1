"""The order in which a search tries guesses: by an estimate of their cost, then the lowest.

The order depends on the candidates alone. That is why a search finds the same guess whatever its
memo holds and however many threads share it.
"""

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.exact.costs import LOST
from codebreaker_engine.solver.kernels.clues import count_clues
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    Lanes,
    Scratch,
    excess,
    is_raised,
    load,
    lowest_bit,
    scratch,
    spread,
    store,
    true_lanes,
    zeros_like,
)
from codebreaker_engine.solver.kernels.prices import (
    hard_table_steps,
    moving_pegs_steps,
    ranking_steps,
)
from codebreaker_engine.solver.kernels.sweeps import (
    BYTE_MAX,
    SIZES_LENGTH,
    count_sizes,
    line_offsets,
)
from codebreaker_engine.solver.kernels.symmetry import (
    alike_colours,
    is_lowest_image,
    is_lowest_naming,
    kept_by_list,
    peg_symmetries,
)
from codebreaker_engine.solver.kernels.table import Flag, GuessTable, guesses_for, layout_for

# A rank is one integer that sorts guesses. Its high bits are the guess's estimate, and these low
# bits are its index in `guesses_for`.
_INDEX_BITS = 24
INDEX_MASK = (1 << _INDEX_BITS) - 1
BEFORE_ALL = -1
_LANE_MAX = (1 << 32) - 1

# An estimate is in sixteenths of a guess, and charges more for each code the larger its part is. A
# part's codes after the 1st pay the first surcharge, those after the 2nd also pay the second, those
# after the 4th the third, and each further doubling adds the last. The exact numbers matter little.
_ONE_GUESS = 16
_SURCHARGES = (16, 2, 3, 6)

# A bar is (branching, limit, guesses left). A guess is dropped if its floor, which comes from the
# branching and the guesses left, is not under the limit.
Bar = tuple[int, int, int]


@kernel
def rank_guesses(
    table: GuessTable, codes: PackedRows, bar: Bar, after: int, wanted: int, stopped: Flag
) -> tuple[NDArray[np.int64], int]:
    """The first `wanted` ranks past `after`, of guesses that might cost less than the limit.

    Guesses that a symmetry maps to a lower one are left out. Also returns the steps taken.
    """
    rule, count = table.rule, len(codes)
    guesses = guesses_for(table, codes)
    lines, prefixes = layout_for(table, codes)
    alike = alike_colours(rule, codes, table.renamings)
    symmetries, arrangements = peg_symmetries(rule, codes, table.colours)
    rows_moved = 0
    if table.is_list:
        symmetries, rows_moved = kept_by_list(symmetries, guesses, count)
    offsets = line_offsets(rule, codes)
    small_sizes = scratch(SIZES_LENGTH, np.uint8)
    large_sizes = scratch(SIZES_LENGTH, np.uint32)
    block_estimates = scratch(LANES, np.uint32)

    best = np.empty(min(wanted, len(guesses)), np.int64)
    found = blocks = 0
    cutoff = _LANE_MAX
    for block in range(len(prefixes)):
        if not is_lowest_naming(rule, prefixes[block], alike):
            continue
        if is_raised(stopped):
            break
        blocks += 1
        if count <= BYTE_MAX:
            count_sizes(rule, lines, block, offsets, count, small_sizes)
            hopeful, estimates = _assess(small_sizes, count_clues(rule), count, bar)
        else:
            count_sizes(rule, lines, block, offsets, count, large_sizes)
            hopeful, estimates = _assess(large_sizes, count_clues(rule), count, bar)

        store(block_estimates, 0, estimates)
        hopeful &= true_lanes(estimates < cutoff)
        while hopeful:
            lane = lowest_bit(hopeful)
            hopeful &= hopeful - 1
            index = block * LANES + lane
            rank = np.int64(block_estimates[lane]) << _INDEX_BITS | index
            if index >= len(guesses) or rank <= after:
                continue
            if is_lowest_image(rule, guesses[index, 0], alike, symmetries):
                found = _keep_if_among_best(best, found, rank)
                if found == len(best):
                    cutoff = best[0] >> _INDEX_BITS

    for end in range(found - 1, 0, -1):
        best[end], rank = best[0], best[end]
        _sink(best, end, rank)
    steps = ranking_steps(count, blocks, arrangements, found) + moving_pegs_steps(rows_moved)
    return best[:found], steps + table.hard * hard_table_steps(count)


@helper
def _assess(sizes: Scratch, clues: int, count: int, bar: Bar) -> tuple[int, Lanes]:
    """A bit for each guess of a block whose floor is under the limit, and each one's estimate.

    The floor is the sum of `ideal_cost` over the parts. It is added up turn by turn instead of part
    by part: each turn costs one guess for every code that is still uncracked.
    """
    branching, limit, guesses_left = bar
    late = uncracked = spread(count, np.uint32) - load(sizes, 0)
    totals = uncracked + count
    cracked = guesses_made = 1
    while cracked < count and guesses_made < guesses_left:
        late = _codes_past(sizes, clues, cracked)
        totals += late
        cracked = cracked * branching + 1
        guesses_made += 1
    if guesses_made < guesses_left:
        hopeful = true_lanes(totals < min(limit, _LANE_MAX))
    else:
        hopeful = true_lanes(late == limit // LOST) & true_lanes(totals < limit % LOST)
        hopeful |= true_lanes(late < limit // LOST)

    estimates = uncracked * _ONE_GUESS
    if hopeful:
        # A guess that leaves all the codes together is useless.
        hopeful &= true_lanes(_codes_past(sizes, clues, count - 1) == 0)
        doublings = 0
        while 1 << doublings < count:
            surcharge = _SURCHARGES[min(doublings, len(_SURCHARGES) - 1)]
            estimates += _codes_past(sizes, clues, 1 << doublings) * surcharge
            doublings += 1
    return hopeful, estimates


@helper
def _codes_past(sizes: Scratch, clues: int, size: int) -> Lanes:
    """For each guess, how many codes are left after taking `size` from each of its parts."""
    total = zeros_like(sizes)
    for clue in range(1, clues):
        total += excess(load(sizes, clue * LANES), size)
    return spread(total, np.uint32)


@helper
def _keep_if_among_best(heap: NDArray[np.int64], length: int, rank: int) -> int:
    """Add to a heap that has its worst rank on top, dropping that one if it is full."""
    if length == len(heap):
        if rank < heap[0]:
            _sink(heap, length, rank)
        return length
    at = length
    while at > 0 and heap[(at - 1) // 2] < rank:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = rank
    return length + 1


@helper
def _sink(heap: NDArray[np.int64], length: int, rank: int) -> None:
    """Replace the top of the heap."""
    at = 0
    while 2 * at + 1 < length:
        child = 2 * at + 1
        child += child + 1 < length and heap[child + 1] > heap[child]
        if heap[child] <= rank:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = rank
