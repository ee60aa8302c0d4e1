"""Drawing rows of a table by their chance, and judging by them how much a clue would tell."""

import math
from collections.abc import Callable

import numpy as np

from codebreaker_engine.rules.setup import LARGE_LIMITS
from codebreaker_engine.solver.kernels.compiling import kernel
from codebreaker_engine.solver.sampling.climbing import SAMPLE_COSTS
from codebreaker_engine.solver.sampling.draws import draws_below
from codebreaker_engine.solver.sampling.history import Bytes, Numbers

_WEIGHED = 4096
_DRAWN = 1024
# A search for a guess makes `STARTS` random starts, and goes through the blocks `SWEEPS` times from
# each.
STARTS, SWEEPS = 4, 3
_LOG_UNIT = 16


def scaled_log(number: float) -> int:
    """A logarithm to base 2, in 16ths."""
    return round(_LOG_UNIT * math.log2(number))


LOG_FACTORIALS = np.array([scaled_log(math.factorial(n)) for n in range(LARGE_LIMITS["pegs"].stop)])
# The weight of a row, by how far the log of its chance is below the highest.
_WEIGHTS = np.array([round(2 ** (16 - log / _LOG_UNIT)) for log in range(16 * _LOG_UNIT + 1)])


def likely_rows(rows: Bytes, log_chances: Callable[[Bytes], Numbers], seed: int) -> Bytes:
    """Draw rows in proportion to their chance. `log_chances` may be off by a constant."""
    if len(rows) > _WEIGHED:
        rows = rows[draws_below(seed, len(rows), _WEIGHED)]
    logs = log_chances(rows)
    weights = _WEIGHTS.take(logs.max() - logs, mode="clip")
    # A patterned code is far from what chance expects, so a 16th of the weight is spread evenly.
    ends = np.cumsum(weights + weights.sum() // (16 * len(rows)) + 1)
    marks = (2 * np.arange(_DRAWN) + 1) * ends[-1] // (2 * _DRAWN)
    drawn: Bytes = rows.take(ends.searchsorted(marks, side="right"), axis=0)
    return drawn


def best_choices(options: list[Bytes], seed: int) -> list[int]:
    """One choice from each list of options, so that their sum has the most entropy found.

    From a random start, each choice in turn becomes the best one, given the others.
    """
    climbs = []
    for start in range(STARTS):
        choices = draws_below(seed + start, 2**30, len(options)) % [*map(len, options)]
        clues = np.sum([each[n] for each, n in zip(options, choices, strict=True)], 0, np.uint8)
        for index in [*range(len(options))] * SWEEPS:
            clues -= options[index][choices[index]]
            choices[index], cost = most_telling(clues, options[index])
            clues += options[index][choices[index]]
        climbs.append((cost, choices.tolist()))
    best: list[int] = min(climbs)[1]
    return best


def most_telling(base: Bytes, options: Bytes) -> tuple[int, int]:
    """The first option that gives the clue most entropy, and a cost that falls as that rises.

    In the n-th row drawn, the clue is `base[n] + option[n]`.
    """
    return _most_telling(base, options, SAMPLE_COSTS)


@kernel
def _most_telling(base: Bytes, options: Bytes, costs: Numbers) -> tuple[int, int]:
    best, least = 0, 2**62
    sizes = np.zeros(256, np.int64)
    for option in range(len(options)):
        for row in range(len(base)):
            sizes[base[row] + options[option, row] & 255] += 1
        cost = 0
        for clue in range(256):
            cost += costs[sizes[clue]]
            sizes[clue] = 0
        if cost < least:
            best, least = option, cost
    return best, least
