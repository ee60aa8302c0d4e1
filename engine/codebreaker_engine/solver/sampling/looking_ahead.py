"""Judging guesses by how well the guess after them could do.

The sizes of a guess's parts do not tell all. Ten codes that differ at one peg take far longer to
crack than ten that differ everywhere. So each part is split once more, by the best of a few of its
own codes, and it is the sizes of those smaller parts that count.
"""

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.kernels.compiling import kernel
from codebreaker_engine.solver.sampling.history import Bytes, Numbers, colour_counts, matchable

# The most codes that are tried as the next guess, in all the parts together.
MAX_FOLLOWERS = 512
_Clues = NDArray[np.uint16]


def costs_ahead(setup: Setup, codes: Bytes, guesses: Bytes, costs: Numbers) -> Numbers:
    """The cost that remains after each guess. `costs[n]` is the cost of a part of n codes."""
    spacing = -(-len(codes) // MAX_FOLLOWERS)
    first, second = _clues(setup, codes, guesses), _clues(setup, codes, codes[::spacing])
    sizes = np.zeros((setup.pegs + 1) ** 2, np.int64)
    in_order = first.argsort(axis=1, kind="stable")
    return _costs_ahead(first, in_order, second, spacing, costs, sizes, setup.pegs)


def _clues(setup: Setup, codes: Bytes, guesses: Bytes) -> _Clues:
    """For each guess, each code's clue as one number: exact * (pegs + 1) + matches."""
    exact, matches = np.zeros((2, len(guesses), len(codes)), np.uint8)
    for played, held in zip(guesses.T, codes.T.copy(), strict=True):
        exact += played[:, None] == held
    by_colour = matchable(setup, colour_counts(codes, setup.colours)).T.copy()
    for played, held in zip(colour_counts(guesses, setup.colours).T, by_colour, strict=True):
        matches += np.minimum(played[:, None], held)
    return np.asarray(exact * np.uint16(setup.pegs + 1) + matches)


@kernel
def _costs_ahead(
    first: _Clues,
    in_order: Numbers,
    second: _Clues,
    spacing: int,
    costs: Numbers,
    sizes: Numbers,
    pegs: int,
) -> Numbers:
    totals = np.zeros(len(first), np.int64)
    for guess in range(len(first)):
        clues, codes, start = first[guess], in_order[guess], 0
        # The win has the highest clue, and leaves nothing to pay.
        while start < len(codes) and clues[codes[start]] < pegs * (pegs + 1):
            end = start + 1
            while end < len(codes) and clues[codes[end]] == clues[codes[start]]:
                end += 1
            # If a part's own codes split it badly, a guess from outside it would be played. That is
            # assumed to cost the usual amount, plus one guess because it cannot win.
            least = costs[end - start] + costs[1] * (end - start > 2)
            for follower in codes[start:end]:
                if end - start > 2 and follower % spacing == 0:
                    given = second[follower // spacing]
                    # Every code of the part pays for the follower's guess. The loop below charges
                    # the follower itself, as a part of one.
                    cost = (end - start - 1) * costs[1]
                    for at in range(start, end):
                        sizes[given[codes[at]]] += 1
                    for at in range(start, end):
                        cost += costs[sizes[given[codes[at]]]]
                        sizes[given[codes[at]]] = 0
                    least = min(least, cost)
            totals[guess] += least
            start = end
    return totals
