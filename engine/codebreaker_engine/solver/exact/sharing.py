"""Finds the cost of one guess, or shows that it is over the limit, by searching its parts.

To rule a guess out, the floors of its parts must rise until the cost reaches the limit. Showing a
small rise in each is far quicker than settling them one by one, so each is asked for a share.
"""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.exact.costs import LOST, NO_LIMIT, ideal_cost
from codebreaker_engine.solver.kernels.clues import ClueRule, PackedRow, count_clues
from codebreaker_engine.solver.kernels.compiling import formula, inlined
from codebreaker_engine.solver.kernels.parts import part_at, sort_by_clue

# This is an array when `raise_floors` runs compiled, and a list when it runs as Python.
Numbers = Any


def cost_by_parts(
    rule: ClueRule,
    codes: PackedRows,
    guess: PackedRow,
    limit: int,
    guesses_left: int,
    least_cost_of: Callable[[PackedRows, int], int],
) -> int:
    """As `cost_of_guess`, for a caller with its own way to find `least_cost_of(part, limit)`."""
    rest, edges = sort_by_clue(rule, codes, guess)
    sizes = [end - start for start, end in itertools.pairwise(edges.tolist())]
    floors = [ideal_cost(size, count_clues(rule) - 1, guesses_left - 1) for size in sizes]
    by_size = sorted(range(len(sizes)), key=sizes.__getitem__)
    cost: int = raise_floors.py_func(  # type: ignore[attr-defined]
        lambda _, part, __, part_limit, *___: (least_cost_of(part, part_limit), 0, 0),
        (None, None, None),
        (rest, edges.tolist(), floors, by_size if guesses_left > 1 else []),
        len(codes) + sum(floors),
        limit,
    )[0]
    return cost


@inlined
def raise_floors(
    settle: Callable[..., tuple[int, int, int]],
    terms: tuple[Any, int, int],
    parts: tuple[PackedRows, Numbers, Numbers, Numbers],
    cost: int,
    limit: int,
) -> tuple[int, int]:
    """Search the unsettled parts in turns, until all are settled or the cost reaches the limit.

    `settle` is the search, and `terms` are passed on to it. Returns the cost or its floor, and
    the highest `worst` among the parts that were searched.
    """
    search, width, guesses_left = terms
    rest, edges, floors, unsettled = parts
    worst, any_guess = 0, (np.int64(0), np.int64(0))  # A recursive call cannot take constants.
    while cost < limit and len(unsettled):
        weights = 0
        for part in unsettled:
            weights += _weight_of(edges[part + 1] - edges[part])
        still_open = 0
        for part in unsettled:
            weight = _weight_of(edges[part + 1] - edges[part])
            part_limit = floors[part] + _share_of(limit - cost, weight, weights)
            codes = part_at(rest, edges, part)
            found, _, part_worst = settle(search, codes, any_guess, part_limit, width, guesses_left)
            cost += found - floors[part]
            floors[part] = found
            worst = max(worst, part_worst)
            weights -= weight
            if cost >= limit:
                break
            if found >= part_limit:
                unsettled[still_open] = part
                still_open += 1
        unsettled = unsettled[:still_open]
    return cost, worst


@formula
def _weight_of(size: int) -> int:
    return size * size


@formula
def _share_of(shortfall: int, weight: int, weights: int) -> int:
    """How far one part's floor is asked to rise: its share of the shortfall, rounded up.

    The shortfall is the distance from the cost so far to the limit. If there is no limit, the part
    gets none either. A shortfall of uncracked codes is shared out in whole codes, because no number
    of guesses outweighs one.
    """
    if shortfall > NO_LIMIT // 2:
        return shortfall
    unit = LOST if shortfall > LOST // 2 else 1
    units = (shortfall + unit // 2) // unit
    return min(shortfall, (units * weight + weights - 1) // weights * unit)
