"""Finding candidates where the walk found none, by a beam search that colours one peg at a time.

Each turn's exact matches are a **sum** over the pegs, and so is each colour's count. A partly
coloured row still **lacks** some of every sum, which its other pegs must supply. What they supply
is about normally distributed, so the Mahalanobis distance from its mean says how likely that is.
After each peg only the likeliest rows go on, and at the end those that lack nothing are candidates.

For example, a turn had 20 exact matches, and a row has 4 of them with 20 pegs of two colours to go.
Those would supply about 10, not 16, so the row is dropped long before it is seen to be impossible.

Floating point gives the same result on every machine here, since it is used only for arithmetic
and square roots, in a fixed order. That is why numpy's linear algebra is not used.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.climbing import MAX_CODES, SAMPLE_COSTS
from codebreaker_engine.solver.sampling.history import Bytes, History, Numbers, colour_counts

Reals = NDArray[np.float64]
_Costs = NDArray[np.float32]

_MAX_WIDTH = 2**16
# This is added to the variance of every sum, so that the covariance can always be factored.
_LEAST_VARIANCE = 1 / 32
# Chances are whole numbers of this unit, so sums of them and of their products are exact.
_CERTAIN = MAX_CODES
# What a chance of n adds to a squared distance: -2 ln(n / _CERTAIN), from a table of n log2 n.
_LOGS = SAMPLE_COSTS / (4096 * np.arange(_CERTAIN + 1).clip(1))
_SURPRISES = (1.386 * (_LOGS[-1] - _LOGS)).astype(np.float32)
# The kernel takes so many rows at once, which keeps its work in the processor's cache.
_BLOCK = 256


class _Stage(NamedTuple):
    """A peg to colour, and what the pegs after it supply."""

    peg: int
    mean: Reals
    # The Cholesky factor of the covariance, in the lower triangle.
    factor: Reals


def search_by_peg(history: History, nearest: Bytes, budget: Budget) -> Bytes:
    """The candidates that the rest of the budget finds, given some rows that nearly fit."""
    setup, sums = history.setup, len(history.exact) + history.setup.colours
    found = nearest[:0]
    if not budget.try_spend(prices.beam_start_steps(setup, sums)):
        return found
    # A turn's total matches are not a sum over the pegs, so the beam cannot track them. It starts
    # instead from colour counts that are known to give the right matches.
    counts = np.unique(colour_counts(nearest, setup.colours), axis=0)
    counts = counts[history.fit_matches(counts)]
    if not len(counts):
        return found
    lacking = np.hstack([np.tile(history.exact, (len(counts), 1)), counts]).T.copy()
    adds, chances = _adds(history), _chances(nearest, counts)
    stages = _stages(adds, chances)

    # A narrow beam is usually enough, so that is tried first.
    price = prices.beam_row_steps(setup, sums)
    for share in (8, 1):
        width = min(_MAX_WIDTH, budget.left // price) // share
        budget.spend(width * price)
        if len(found := _search(stages, adds, chances, lacking, width)):
            break
    return found


def _adds(history: History) -> Bytes:
    """What each colour at each peg adds to each turn's exact matches and each colour's count."""
    pegs, colours = history.setup.pegs, history.setup.colours
    exact = history.guesses.T[:, None] == np.arange(colours)[:, None]
    counted = np.tile(np.eye(colours, dtype=np.uint8), (pegs, 1, 1))
    return np.concatenate([exact, counted], axis=2)


def _chances(nearest: Bytes, counts: Bytes) -> Numbers:
    """The chance of each colour at each peg.

    Three quarters of it is the colour's share of that peg in the nearest rows, and a quarter is its
    share of the whole code.
    """
    by_peg = np.array([np.bincount(peg, minlength=counts.shape[1]) for peg in nearest.T])
    overall = counts.sum(axis=0, dtype=np.int64)
    chances = (3 * by_peg * _CERTAIN // len(nearest) + overall * _CERTAIN // overall.sum()) // 4
    return np.where(overall > 0, chances.clip(1), 0)


def _search(
    stages: list[_Stage], adds: Bytes, chances: Numbers, lacking: Bytes, width: int
) -> Bytes:
    """Rows that supply one of the columns of `lacking` exactly."""
    costs_so_far = np.zeros(lacking.shape[1], np.float32)
    trail = []
    for peg, mean, factor in stages:
        colours = np.flatnonzero(chances[peg])
        added = adds[peg, colours].T.copy()
        chosen = costs_so_far + _SURPRISES[chances[peg, colours], None]
        costs = _distances(lacking, added, mean, factor) + chosen
        cutoff = np.partition(costs, width, axis=None)[width] if costs.size > width else np.inf
        kept = np.flatnonzero(costs < cutoff)
        choices, parents = np.divmod(kept, len(costs_so_far))
        lacking = lacking.take(parents, axis=1) - added.take(choices, axis=1)
        costs_so_far = chosen.take(kept)
        trail.append((peg, colours[choices].astype(np.uint8), parents.astype(np.uint16)))

    found: NDArray[np.integer] = np.flatnonzero(~lacking.any(axis=0))
    rows = np.empty((len(found), len(adds)), np.uint8)
    for peg, colour_of, parent_of in reversed(trail):
        rows[:, peg], found = colour_of[found], parent_of[found]
    return rows


def _stages(adds: Bytes, chances: Numbers) -> list[_Stage]:
    """The pegs in the order in which to colour them.

    The next peg is the one that leaves the fewest likely rows: it has few likely colours, and
    without it the others can supply the narrowest range.
    """
    shares = chances / _CERTAIN
    means = np.einsum("pc,pcs->ps", shares, adds)
    covariances = np.einsum("pcs,pct->pst", shares[:, :, None] * adds, adds)
    covariances -= means[:, :, None] * means[:, None, :]
    likely_colours = 1 / (shares * shares).sum(axis=1)
    pegs, stages = list(range(len(adds))), []
    while pegs:
        total = covariances[pegs].sum(axis=0) + _LEAST_VARIANCE * np.eye(adds.shape[2])
        factors, ranges = _cholesky(total - covariances[pegs])
        best = int((likely_colours[pegs] * ranges).argmin())
        peg = pegs.pop(best)
        stages.append(_Stage(peg, means[pegs].sum(axis=0), factors[best].copy()))
    return stages


def _cholesky(matrices: Reals) -> tuple[Reals, Reals]:
    """Put each matrix's Cholesky factor in its lower triangle. Also returns its determinant."""
    determinants = np.ones(len(matrices))
    for at in range(matrices.shape[1]):
        matrices[:, at:, at] /= np.sqrt(matrices[:, at, at, None])
        below = matrices[:, at + 1 :, at]
        matrices[:, at + 1 :, at + 1 :] -= below[:, :, None] * below[:, None, :]
        determinants *= matrices[:, at, at]
    return matrices, determinants


@kernel
def _distances(lacking: Bytes, added: Bytes, mean: Reals, factor: Reals) -> _Costs:
    """By colour and row: the squared distance from the mean of what the row would still lack.

    It is infinite where the colour would add to a sum that the row has already reached.
    """
    (sums, rows), colours = lacking.shape, added.shape[1]
    distances = np.zeros((colours, rows), np.float32)
    centres, points = np.empty((sums, colours), np.float32), np.zeros((sums, _BLOCK), np.float32)
    for at in range(sums):
        for colour in range(colours):
            centres[at, colour] = mean[at] + added[at, colour]
        _whiten(centres, at, factor)
    for first in range(0, rows, _BLOCK):
        for at in range(sums):
            lacked, point = lacking[at, first : first + _BLOCK], points[at]
            for row in range(len(lacked)):
                point[row] = lacked[row]
            _whiten(points, at, factor)
            for colour in range(colours):
                centre, totals = centres[at, colour], distances[colour, first : first + _BLOCK]
                for row in range(len(totals)):
                    totals[row] += (point[row] - centre) * (point[row] - centre)
                if added[at, colour]:
                    for row in range(len(totals)):
                        totals[row] = totals[row] if lacked[row] else np.float32(np.inf)
    return distances


@helper
def _whiten(points: _Costs, at: int, factor: Reals) -> None:
    """One line of solving `factor @ result = points` in place, once those above it are done."""
    line, scale = points[at], np.float32(1 / factor[at, at])
    for earlier in range(at):
        weight, done = np.float32(factor[at, earlier]), points[earlier]
        for column in range(len(line)):
            line[column] -= weight * done[column]
    for column in range(len(line)):
        line[column] *= scale
