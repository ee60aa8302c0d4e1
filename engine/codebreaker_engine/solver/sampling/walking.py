"""Sampling candidates by a random walk over the codes (Metropolis and others, 1953).

A row's **misfit** is how far its clues are from the real ones, summed over the turns, so the
candidates are the rows of misfit 0. A move recolours a peg or swaps two. It is made if it adds no
misfit, and else with a chance of exp(-added / heat). That treats all candidates alike, so the walk
meets each as often as any other.
"""

import math
from typing import NamedTuple

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.hashing import mix
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    Lanes,
    lane_sum,
    load,
    maximum,
    minimum,
    spread,
    store,
)
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.climbing import MAX_CODES
from codebreaker_engine.solver.sampling.draws import below, draw
from codebreaker_engine.solver.sampling.history import (
    Bytes,
    History,
    Numbers,
    colour_counts,
    matchable,
)

_NO_ROW = 2**62
_RANK_BITS = 32
# A swap keeps the colours' counts, which helps only where the clues or the rules constrain them.
_SWAPS_IN_8, _SWAPS_IN_8_IF_COUNTS_ARE_FREE = 5, 1
# A walk usually makes 750,000 moves on 8x8, and 9 million on 20x20.
_MOVES_PER_SQUARED_BIT, _MAX_USUAL_MOVES = 1200, 12_000_000
# A walk that has landed on a candidate this many times is cut short.
_ENOUGH_ARRIVALS = 20_000
# Heat is in 65536ths. After each stretch of moves it is adjusted, so that a target number of the
# moves add misfit. The target cycles through six seasons: 24 in the first, to climb out of a local
# minimum, and then 12, 6, 3, 1 and 0, to settle into the next.
_STRETCH = 1024
_MOST_CLIMBS, _SEASONS = 24, 6
_MIN_HEAT, _FIRST_HEAT, _MAX_HEAT = 2**14, 2**16, 2**24
# The quantiles of the exponential distribution, in 256ths.
_LUCK = np.array([round(-256 * math.log((rank + 0.5) / 4096)) for rank in range(4096)], np.int32)


class Sample(NamedTuple):
    """Distinct rows, of least misfit first."""

    rows: Bytes
    misfits: Numbers

    @property
    def candidates(self) -> Bytes:
        return self.rows[: np.count_nonzero(self.misfits == 0)]

    @property
    def has_all_candidates(self) -> bool:
        """Whether it has some, and so few that the walk has probably met nearly all."""
        return 0 < len(self.candidates) < MAX_CODES // 4


def sample_rows(history: History, budget: Budget) -> Sample:
    """Walk for a time that grows with the board: less if candidates abound, more if none is met."""
    setup = history.setup
    has_matches = setup.scorer.counts_misplaced
    told = np.concatenate([history.exact, history.matches]) if has_matches else history.exact
    vectors = max(1, -(-len(told) // LANES))
    budget.spend_up_to(prices.walk_start_steps(setup, vectors))
    price = prices.move_steps(vectors)
    affordable = max(_STRETCH, budget.left * 3 // 4 // price)
    usual = min(_MOVES_PER_SQUARED_BIT * history.bits**2, _MAX_USUAL_MOVES, affordable)
    longest = affordable if history.needs_candidate else min(4 * usual, affordable)

    clues = np.zeros(LANES * vectors, np.uint8)
    clues[: len(told)] = told
    effects = _effects(history, len(clues))
    rows, ranks = np.zeros((MAX_CODES, setup.pegs), np.uint8), np.full(MAX_CODES, _NO_ROW)
    swaps = _SWAPS_IN_8 if has_matches or not setup.repeats else _SWAPS_IN_8_IF_COUNTS_ARE_FREE
    made = _walk(effects, clues, setup.repeats, swaps, history.seed, usual, longest, rows, ranks)
    budget.spend_up_to(made * price)
    order = ranks.argsort(kind="stable")[: np.count_nonzero(ranks < _NO_ROW)]
    return Sample(rows[order], ranks[order] >> _RANK_BITS)


def _effects(history: History, width: int) -> Bytes:
    """What each part of a code adds to the counts of the clues, which lie along the last axis.

    `[0, peg, colour]` adds an exact match in the turns that had that colour at that peg, and
    `[1, n, colour]` adds the matches that a code gains by one more of that colour than n.
    """
    pegs, colours, turns = history.setup.pegs, history.setup.colours, len(history.exact)
    effects = np.zeros((2, pegs, colours, width), np.uint8)
    effects[0, np.arange(pegs), history.guesses, np.arange(turns)[:, None]] = 1
    if history.setup.scorer.counts_misplaced:
        most = matchable(history.setup, np.arange(pegs + 1, dtype=np.uint8))
        played = colour_counts(history.guesses, colours).T
        # More of a colour than any guess had gains nothing, and unwritten zeros take no memory.
        matches = np.minimum(most[: played.max(initial=0) + 1, None, None], played)
        gains = effects[1, : len(matches) - 1, :, turns : 2 * turns]
        np.subtract(matches[1:], matches[:-1], out=gains)
    return effects


@kernel
def _walk(
    effects: Bytes,
    clues: Bytes,
    repeats: bool,
    swaps_in_8: int,
    seed: int,
    usual: int,
    longest: int,
    kept: Bytes,
    ranks: Numbers,
) -> int:
    """Fill `kept` and `ranks`, and return the number of moves tried.

    `given` holds the clues that the row would give. A **part** of a row is one entry of `effects`:
    a colour at a peg, or the n-th peg of a colour. A move trades two parts for two others: one at
    its peg, and one at the other peg of a swap or else in the colours' counts. A row's name is the
    XOR of a random number for each of its parts (Zobrist's hash).
    """
    _, pegs, colours, width = effects.shape
    row, counts = np.empty(pegs, np.uint8), np.zeros(colours, np.int64)
    given = np.zeros(width, np.uint8)
    name, misfit = _start(effects, clues, seed, row, counts, given)
    season = max(32 * _STRETCH, 80 * pegs * colours)
    heat, made, arrivals, limit, has_moved = _FIRST_HEAT, 0, 0, longest, False
    while made < limit or not has_moved:
        climbs = 0
        for move in range(made, made + _STRETCH):
            bits = draw(seed, move)
            peg = below(bits, pegs)
            old, other = int(row[peg]), -1
            if move & 7 < swaps_in_8:
                other = below(bits >> 16, pegs - 1)
                other += other >= peg
                new = int(row[other])
                lost, gained = other * colours + new, other * colours + old
            else:
                new = below(bits >> 16, colours - 1)
                new += new >= old
                if counts[new] and not repeats:
                    continue
                lost = (pegs + counts[old] - 1) * colours + old
                gained = (pegs + counts[new]) * colours + new
            left, taken = peg * colours + old, peg * colours + new
            allowed = misfit + (_LUCK[bits >> 32 & 4095] * heat >> 24)
            changed = _changed(given, effects, width, 0, left, lost, taken, gained)
            after, at = _distance(changed, load(clues, 0)), LANES
            while at < width and after <= allowed:
                changed = _changed(given, effects, width, at, left, lost, taken, gained)
                after += _distance(changed, load(clues, at))
                at += LANES
            if (after > allowed) | (new == old):
                continue

            for at in range(0, width, LANES):
                store(given, at, _changed(given, effects, width, at, left, lost, taken, gained))
            row[peg] = new
            if other >= 0:
                row[other] = old
            else:
                counts[old] -= 1
                counts[new] += 1
            name ^= draw(seed, -left) ^ draw(seed, -lost) ^ draw(seed, -taken) ^ draw(seed, -gained)
            climbs += after > misfit
            arrivals += after == 0
            misfit, has_moved = after, True
            # A row's name gives it a slot and a rank, so those kept are distinct and picked evenly.
            scrambled = mix(name)
            slot = below(scrambled >> _RANK_BITS, len(ranks))
            rank = misfit << _RANK_BITS | scrambled & 2**_RANK_BITS - 1
            if rank < ranks[slot]:
                ranks[slot] = rank
                for peg in range(pegs):
                    kept[slot, peg] = row[peg]
        made += _STRETCH
        if arrivals:
            limit = usual if arrivals < _ENOUGH_ARRIVALS else usual // 4
        wanted = _MOST_CLIMBS >> made // season % _SEASONS
        heat += heat >> 4 if climbs < wanted else -(heat >> 4)
        heat = min(max(heat, _MIN_HEAT), _MAX_HEAT)
    return made


@helper
def _start(
    effects: Bytes, clues: Bytes, seed: int, row: Bytes, counts: Numbers, given: Bytes
) -> tuple[int, int]:
    """Make the first row, which repeats no colour if it need not. Return its name and misfit."""
    _, pegs, colours, width = effects.shape
    name = misfit = 0
    for peg in range(pegs):
        row[peg] = colour = peg % colours
        for part in (peg * colours + colour, (pegs + counts[colour]) * colours + colour):
            for at in range(0, width, LANES):
                store(given, at, load(given, at) + load(effects, part * width + at))
            name ^= draw(seed, -part)
        counts[colour] += 1
    for at in range(0, width, LANES):
        misfit += _distance(load(given, at), load(clues, at))
    return name, misfit


@helper
def _changed(
    given: Bytes, effects: Bytes, width: int, at: int, left: int, lost: int, taken: int, gained: int
) -> Lanes:
    """One vector of the clues that the row would give after a move."""
    added = load(effects, taken * width + at) + load(effects, gained * width + at)
    removed = load(effects, left * width + at) + load(effects, lost * width + at)
    return load(given, at) + added - removed


@helper
def _distance(given: Lanes, clues: Lanes) -> int:
    total: int = lane_sum(spread(maximum(given, clues) - minimum(given, clues), np.uint32))
    return total
