"""The guess that splits a sample of codes best, found by hill climbing."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.lanes import LANES, load, spread, store, where
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.draws import below, draw
from codebreaker_engine.solver.sampling.history import (
    Bytes,
    History,
    Numbers,
    colour_counts,
    matchable,
)
from codebreaker_engine.solver.sampling.looking_ahead import MAX_FOLLOWERS, costs_ahead

# The most codes that a guess is judged by.
MAX_CODES = 4096
_ENTRANTS = 256
_CLIMBERS = 3
_TRIES_PER_PEG, _FEW_TRIES_PER_PEG = 60, 10
# Looking ahead may take this many steps, so that a hint feels immediate.
_AHEAD_STEPS = 100_000_000

_Clues = NDArray[np.uint16]
_SIZES = np.arange(MAX_CODES + 1)
COST_UNIT = 4096
# Entry n is the cost of a part of n codes, in `COST_UNIT`s. When the codes are a sample, it is n
# log n, so the cheapest split has the most entropy.
SAMPLE_COSTS = np.rint(COST_UNIT * _SIZES * np.log2(_SIZES.clip(1))).astype(np.int64)
# When the codes are all the candidates, a part costs about the total of guesses that cracks it: 1
# for 1 code, 22 for 10, and 316 for 100.
_LIST_COSTS = (
    np.rint(COST_UNIT * (2 * _SIZES - 1 + _SIZES * np.log2((_SIZES + 7) / 8) / 3.2))
    .astype(np.int64)
    .clip(0)
)


def best_split(
    history: History,
    codes: Bytes,
    budget: Budget,
    *,
    are_all: bool,
    among: Bytes | None = None,
    stays: bool = False,
) -> Bytes:
    """A legal guess that splits the codes well. `are_all` says that they are all the candidates.

    The climb starts from the best few of the first rows of `among`, or of the codes themselves.
    There is no climbing, and the best starting row is returned, if `stays` is set or if the guess
    must be a candidate or on a list. When the codes are all the candidates, many more rows climb a
    little way, and `looking_ahead` chooses among them.
    """
    setup, climb = history.setup, _climber(history, codes, are_all)
    price = prices.judging_steps(len(codes))
    entrants = codes[:: -(-len(codes) // _ENTRANTS)] if among is None else among[:_ENTRANTS]
    budget.spend_up_to(len(entrants) * price * setup.pegs // 8)
    stays |= history.needs_candidate or setup.guess_among or len(codes) <= 2
    tries = 0 if stays else min(_TRIES_PER_PEG * setup.pegs, budget.left // (_CLIMBERS * price))
    budget.spend(_CLIMBERS * tries * price)

    def climbed(rows: Bytes, tries: int) -> Bytes:
        """The rows after so many tries each, best first."""
        rows = rows.copy()
        return rows[climb(rows, tries).argsort(kind="stable")]

    entrants = climbed(entrants, 0)
    leaders = climbed(entrants[:_CLIMBERS], tries)
    if are_all and len(codes) > 2 and not history.is_last_guess:
        tries = 0 if stays else _FEW_TRIES_PER_PEG * setup.pegs
        start, each = prices.looking_ahead_steps(setup, len(codes), MAX_FOLLOWERS)
        each += tries * price
        count = min(_ENTRANTS, (min(_AHEAD_STEPS, budget.left) - start) // each)
        if count > _CLIMBERS:
            budget.spend(start + count * each)
            rivals = climbed(np.resize(entrants, (count, setup.pegs)), tries)
            # Climbing turns most candidates into other rows, so some go on as they were.
            rivals = np.concatenate([leaders, rivals, entrants[: count // 16]])
            leaders = rivals[costs_ahead(setup, codes, rivals, _LIST_COSTS).argsort(kind="stable")]
    best: Bytes = leaders[0]
    return best


def ranked(history: History, codes: Bytes, guesses: Bytes, *, are_all: bool) -> Bytes:
    """The guesses in the order of how well they split the codes, best first."""
    return guesses[split_costs(history, codes, guesses, are_all=are_all).argsort(kind="stable")]


def split_costs(history: History, codes: Bytes, guesses: Bytes, *, are_all: bool) -> Numbers:
    """What each guess's parts cost, by their sizes."""
    return _climber(history, codes, are_all)(guesses.copy(), 0)


def _climber(history: History, codes: Bytes, are_all: bool) -> Callable[[Bytes, int], Numbers]:
    """`_climb` for these codes, which then takes only the guesses and the tries."""
    setup = history.setup
    padded = np.zeros((-(-len(codes) // LANES) * LANES, setup.pegs), np.uint8)
    padded[: len(codes)] = codes
    by_peg, by_colour = (
        padded.T.copy(),
        matchable(setup, colour_counts(padded, setup.colours)).T.copy(),
    )
    costs = _LIST_COSTS if are_all else SAMPLE_COSTS
    return functools.partial(
        _climb, by_peg, by_colour, len(codes), costs, setup.guess_repeats, history.seed
    )


@kernel
def _climb(
    by_peg: Bytes,
    by_colour: Bytes,
    codes: int,
    costs: Numbers,
    repeats: bool,
    seed: int,
    guesses: Bytes,
    tries: int,
) -> Numbers:
    """Improve each guess in place by so many tries of a change, and return what each costs."""
    (pegs, width), colours = by_peg.shape, len(by_colour)
    # A code's clue is one number: exact * (pegs + 1) + matches.
    clues = np.empty(width, np.uint16)
    sizes = np.zeros((pegs + 1) ** 2, np.int64)
    counts = np.empty(colours, np.int64)
    results = np.empty(len(guesses), np.int64)
    for index in range(len(guesses)):
        guess = guesses[index]
        clues[:] = 0
        counts[:] = 0
        for peg in range(pegs):
            _count_peg(by_peg, by_colour, clues, counts, peg, guess[peg], 1)
        cost = _cost(clues, codes, sizes, costs, pegs)
        for attempt in range(tries):
            bits = draw(seed, index * tries + attempt)
            peg, other, new = below(bits, pegs), below(bits >> 16, pegs), below(bits >> 32, colours)
            old = int(guess[peg])
            swaps = attempt % 3 == 0 or (counts[new] > 0 and not repeats)
            if swaps:
                new = int(guess[other])
            if new == old:
                continue
            _recolour(by_peg, by_colour, clues, counts, guess, peg, new)
            if swaps:
                _recolour(by_peg, by_colour, clues, counts, guess, other, old)
            after = _cost(clues, codes, sizes, costs, pegs)
            if after <= cost:
                cost = after
                continue
            _recolour(by_peg, by_colour, clues, counts, guess, peg, old)
            if swaps:
                _recolour(by_peg, by_colour, clues, counts, guess, other, new)
        results[index] = cost
    return results


@helper
def _recolour(
    by_peg: Bytes,
    by_colour: Bytes,
    clues: _Clues,
    counts: Numbers,
    guess: Bytes,
    peg: int,
    colour: int,
) -> None:
    _count_peg(by_peg, by_colour, clues, counts, peg, guess[peg], -1)
    _count_peg(by_peg, by_colour, clues, counts, peg, colour, 1)
    guess[peg] = colour


@helper
def _count_peg(
    by_peg: Bytes,
    by_colour: Bytes,
    clues: _Clues,
    counts: Numbers,
    peg: int,
    colour: int,
    sign: int,
) -> None:
    """Add a peg of the guess to every code's clue, or with a sign of -1 take it away."""
    pegs, width = by_peg.shape
    others = counts[colour] + min(sign, 0)
    counts[colour] += sign
    for at in range(0, width, LANES):
        exact = where(load(by_peg, peg * width + at) == colour, spread(pegs + 1, np.uint16), 0)
        match = where(load(by_colour, colour * width + at) > others, spread(1, np.uint16), 0)
        store(clues, at, load(clues, at) + (exact + match) * sign)


@helper
def _cost(clues: _Clues, codes: int, sizes: Numbers, costs: Numbers, pegs: int) -> int:
    for code in range(codes):
        sizes[clues[code]] += 1
    # The win costs nothing, so take off what the loop below adds for it. Its matches are all the
    # pegs, or 0 if the scoring does not count them.
    total: int = -(sizes[-1] + sizes[-1 - pegs]) * costs[1]
    if len(sizes) < codes:
        for clue in range(len(sizes)):
            total += costs[sizes[clue]]
            sizes[clue] = 0
    else:
        for code in range(codes):
            total += costs[sizes[clues[code]]]
            sizes[clues[code]] = 0
    return total
