"""The best score that any strategy can reach over all codes, where that is known."""

import math
from typing import NamedTuple

from codebreaker_engine import Position, Setup, hint

_PROVEN = "Proven by our exact search."


class Optimum(NamedTuple):
    """The best score as the standings rank them: the most codes solved, then the lowest total."""

    solved: int
    total: int
    average: float
    source: str


class Solution(NamedTuple):
    """The lowest total for a board. It applies if the guess limit is at least `worst`."""

    total: int
    worst: int
    source: str = _PROVEN


# What `codebreaker solve --prove` gives, by pegs, colours, repeats and guess_repeats. With these,
# the usual events on all codes need not load the solver.
SOLUTIONS = {
    (4, 6, True, True): Solution(
        5625, 6, "Published by Koyama and Lai (1993); our exact search agrees."
    ),
    (4, 6, False, True): Solution(1435, 5),
    (4, 7, True, True): Solution(11228, 6, "Published by Ville (2013); our exact search agrees."),
    (4, 8, True, True): Solution(20471, 7),
    (4, 8, False, True): Solution(7797, 6),
    (5, 6, True, True): Solution(36721, 7),
    (5, 6, False, True): Solution(3239, 6),
    (5, 7, True, True): Solution(85645, 7),
    (4, 10, False, False): Solution(26274, 7),
}


def listed_optimum(setup: Setup) -> Optimum | None:
    known = SOLUTIONS.get((setup.pegs, setup.colours, setup.repeats, setup.guess_repeats))
    if known is None or setup.hard or not setup.is_ordinary or setup.max_guesses < known.worst:
        return None
    return Optimum(setup.size, known.total, known.total / setup.size, known.source)


def known_optimum(setup: Setup) -> Optimum | None:
    """Look the optimum up, or else ask the solver, which heeds the guess limit and hard mode."""
    if listed := listed_optimum(setup):
        return listed
    if not setup.is_solvable:
        return None
    opening = hint(Position(setup), "best")
    if opening.expected_guesses is None or opening.win_chance is None:
        return None
    total = round(opening.expected_guesses * setup.size)
    return Optimum(round(opening.win_chance * setup.size), total, total / setup.size, _PROVEN)


def floor_by_counting(setup: Setup) -> float:
    """An average that no strategy can beat, on any board.

    A guess cracks one code, and splits the rest among its clues. With 13 clues that do not win,
    as 4 pegs have, at most 1 code is cracked by guess 1, 13 by guess 2, 169 by guess 3, and so on.
    """
    # These are the pairs that sum to at most `pegs`, less the win. Unless a peg can count twice,
    # "all exact but one, and one misplaced" cannot happen either.
    clues = math.comb(setup.pegs + 2, 2) - (1 if setup.scorer.reuses_pegs else 2)
    clues = clues if setup.scorer.counts_misplaced else setup.pegs
    uncracked, total = setup.size, 0
    for guesses in range(setup.max_guesses + 1):
        total += uncracked
        uncracked -= clues**guesses
        if uncracked <= 0:
            break
    return total / setup.size
