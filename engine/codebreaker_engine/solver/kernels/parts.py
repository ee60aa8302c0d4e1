"""Splitting candidates by one guess."""

import itertools

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.kernels.clues import (
    KEY_FOLD,
    ClueRule,
    PackedRow,
    clue_key,
    winning_key,
)
from codebreaker_engine.solver.kernels.compiling import formula, kernel
from codebreaker_engine.solver.kernels.lanes import count_bits
from codebreaker_engine.solver.kernels.layout import row_at


@kernel
def sort_by_clue(
    rule: ClueRule, codes: PackedRows, guess: PackedRow
) -> tuple[PackedRows, NDArray[np.int64]]:
    """The codes that the guess does not crack, sorted by clue, and the edges between the parts.

    Part i is `sorted_codes[edges[i] : edges[i + 1]]`, and none is empty.
    """
    win = winning_key(rule[0])
    starts = np.zeros(win + 1, np.int64)
    for index in range(len(codes)):
        starts[clue_key(rule, row_at(codes, index), guess)] += 1

    edges = np.empty(win + 1, np.int64)
    parts = edge = 0
    for key in range(win):
        size = starts[key]
        edges[parts] = starts[key] = edge
        parts += size > 0
        edge += size
    edges[parts] = starts[win] = edge

    sorted_codes = np.empty((len(codes), 2), np.int64)
    for index in range(len(codes)):
        code = row_at(codes, index)
        key = clue_key(rule, code, guess)
        sorted_codes[starts[key], 0], sorted_codes[starts[key], 1] = code
        starts[key] += 1
    return sorted_codes[:edge], edges[: parts + 1]


@formula
def part_at(sorted_codes: PackedRows, edges: NDArray[np.int64], part: int) -> PackedRows:
    return sorted_codes[edges[part] : edges[part + 1]]


def parts_of(rule: ClueRule, codes: PackedRows, guess: PackedRow) -> list[PackedRows]:
    """`sort_by_clue`, for Python."""
    sorted_codes, edges = sort_by_clue(rule, codes, guess)
    return [sorted_codes[start:end] for start, end in itertools.pairwise(edges.tolist())]


@kernel
def best_splitting_candidate(rule: ClueRule, codes: PackedRows) -> tuple[int, int]:
    """The first candidate that makes the most parts, and their number, with the win."""
    best = most = 0
    for index in range(len(codes)):
        guess = row_at(codes, index)
        seen = 0
        for other in range(len(codes)):
            key = clue_key(rule, row_at(codes, other), guess)
            seen |= 1 << min(key, KEY_FOLD - key)
        if count_bits(seen) > most:
            best, most = index, count_bits(seen)
            if most == len(codes):
                break
    return best, most
