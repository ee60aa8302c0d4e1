"""Lower bounds, or floors, on the cost of a set of candidates, and costs that need no search.

Every floor rests on one count. A tree cracks at most one code with its first guess, at most one
for each part with its second, and so on.
"""

import numpy as np

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.rules.setup import MAX_COUNTED_ROWS
from codebreaker_engine.solver.exact.costs import LOST, ideal_cost
from codebreaker_engine.solver.exact.memo import UNSETTLED, Known
from codebreaker_engine.solver.kernels.clues import ClueRule, count_clues
from codebreaker_engine.solver.kernels.compiling import formula, inlined, kernel
from codebreaker_engine.solver.kernels.families import part_ceilings
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    highest_lane,
    is_raised,
    load,
    lowest_bit,
    scratch,
    store,
    true_lanes,
)
from codebreaker_engine.solver.kernels.parts import best_splitting_candidate
from codebreaker_engine.solver.kernels.prices import counting_parts_steps, hard_table_steps
from codebreaker_engine.solver.kernels.sweeps import BYTE_MAX, count_parts, line_offsets
from codebreaker_engine.solver.kernels.symmetry import absent_colours, is_lowest_naming
from codebreaker_engine.solver.kernels.table import Flag, GuessTable, layout_for

# This is the number of blocks in the largest table, with room to round it up to a multiple of
# `LANES`.
_MOST_BLOCKS = MAX_COUNTED_ROWS // LANES + LANES

floor_by_size = formula(ideal_cost)


@kernel
def settle_by_candidate(
    rule: ClueRule, codes: PackedRows, branching: int, guesses_left: int
) -> tuple[int, int, int]:
    """Try to find a set's cost by looking only at its own candidates as guesses.

    Returns the cost, the most guesses for a code, and the best candidate's index. If no candidate
    is plainly best, it returns a floor, `UNSETTLED` and -1.

    A candidate that separates all n codes costs 1 + 2(n - 1). Failing that, nothing costs less
    than 2n, which is what a candidate costs that leaves one pair together for a third guess.
    """
    count = len(codes)
    if guesses_left <= 1:
        return floor_by_size(count, branching, guesses_left), 1, 0
    if count > branching + 2:
        return floor_by_size(count, branching, guesses_left), UNSETTLED, -1
    index, parts = best_splitting_candidate(rule, codes)
    if parts == count:
        return 2 * count - 1, min(count, 2), index
    if parts == count - 1 and guesses_left > 2:
        return 2 * count, 3, index
    return 2 * count, UNSETTLED, -1


@inlined
def floor_by_parts(
    table: GuessTable, codes: PackedRows, guesses_left: int, stopped: Flag
) -> tuple[Known, int]:
    """A floor from the most parts that any guess makes, and the steps that it took to find.

    The set must be one that `settle_by_candidate` does not settle. With two guesses left the floor
    is the cost, since the second guess cracks one code of each part. It is also the cost if some
    guess separates all the codes, or all but one pair.
    """
    saved, branching, blocks = _most_parts(table, codes, stopped)
    count = len(codes)
    steps = counting_parts_steps(count, blocks) + table.hard * hard_table_steps(count)

    # Count three guesses for each code, less two for a code that the first guess cracks and one
    # for each that the second does. For 10 codes in 7 parts, one of them the win: 30 - 2 - 6.
    within_three = 3 * count - saved
    if guesses_left == 2:
        cracked = max(branching, saved - 1)
        return Known(within_three + (count - cracked) * LOST, 2, branching), steps
    if branching >= count - 1:
        return Known(within_three, 2 + count - branching, branching), steps
    ideal_within_three = count + (count - 1) + max(0, count - 1 - branching)
    later = floor_by_size(count, branching, guesses_left) - ideal_within_three
    return Known(within_three + later, UNSETTLED, branching), steps


@inlined
def _most_parts(table: GuessTable, codes: PackedRows, stopped: Flag) -> tuple[int, int, int]:
    """The most parts that any guess makes, counted in two ways, and the blocks that were scored.

    The first count takes the winning part twice, and the second leaves it out. Blocks are scored in
    the order of the most parts that they could make, until none is left that could do better.
    """
    rule, count, families = table.rule, len(codes), table.families
    highest = min(count, count_clues(rule) - 1)
    alike = absent_colours(rule, codes, table.renamings)
    offsets = line_offsets(rule, codes)
    with_win, without_win = scratch(_MOST_BLOCKS, np.uint8), scratch(_MOST_BLOCKS, np.uint8)
    if len(families.heads) and count <= BYTE_MAX:
        lines, prefixes = families.lines, families.heads
        part_ceilings(rule, families, offsets, count, with_win, without_win)
        blocks = -(-len(prefixes) // LANES)
    else:
        lines, prefixes = layout_for(table, codes)
        for first in range(0, len(prefixes), LANES):
            store(with_win, first, highest + 2)
            store(without_win, first, highest)
        blocks = 0
    saved = branching = 1
    for level in range(highest, -1, -1):
        if level <= branching and level + 2 <= saved:
            break
        for first in range(0, len(prefixes), LANES):
            chosen = true_lanes(load(without_win, first) == level)
            while chosen and not is_raised(stopped):
                block = first + lowest_bit(chosen)
                chosen &= chosen - 1
                if block >= len(prefixes) or (level <= branching and with_win[block] <= saved):
                    continue
                if is_lowest_naming(rule, prefixes[block], alike):
                    parts, wins = count_parts(rule, lines, block, offsets, count)
                    saved = max(saved, highest_lane(parts + wins))
                    branching = max(branching, highest_lane(parts - wins))
                    blocks += 1
                    if branching == count:
                        return saved, branching, blocks
    return saved, branching, blocks
