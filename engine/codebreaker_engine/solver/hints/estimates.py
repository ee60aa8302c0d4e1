"""Rules of thumb for where no search is in reach. `bench.solver` measures how well they do."""

import math
from collections.abc import Sequence

from codebreaker_engine.rules.setup import SMALL_COLOURS, Setup


def ample_guesses(setup: Setup, count: int) -> int:
    """Enough guesses for best play to crack any of `count` candidates: about 3 + log8(count).

    That gives 7 for the 4,096 codes of 4x8, and 8 for the 32,768 of 5x8, as their books take.
    Past ten colours, add the guesses that it takes to try each of the others once.
    Other scorings and lists can take far more. But a candidate that does not win always tells
    something new about which colour is at which peg, so there is a bound that holds for them all.
    """
    if not setup.is_ordinary:
        return min(count, setup.pegs * setup.colours)
    more_colours = max(0, setup.colours - SMALL_COLOURS)
    return 3 + math.ceil((count - 1).bit_length() / 3) + math.ceil(more_colours / setup.pegs)


def loss_by_sizes(
    count: int, played: Sequence[int], best: Sequence[int], guesses_left: int
) -> float:
    """What a guess loses, from the sizes of its parts and of the best guess's, without the win.

    A code in a set is taken to need 1 + `rate` * `_doubt(size)` guesses. The right rate differs
    between positions, so it is chosen to make the best guess save exactly one guess. A guess that
    tells nothing then loses 1.
    """
    resolved = count * _doubt(count) - sum(size * _doubt(size) for size in best)
    rate = sum(best) / resolved

    def total(sizes: Sequence[int]) -> float:
        return sum(size * min(1 + rate * _doubt(size), guesses_left) for size in sizes)

    return max(0.0, (total(played) - total(best)) / count)


def _doubt(size: int) -> float:
    """A set's entropy, plus a term fitted to proofs: small sets take longer than entropy says."""
    return math.log(size) + 1.5 * (1 - 1 / size)
