"""Plain, slow forms of what the engine does fast, and seeded positions to compare them on."""

import functools
import itertools
import math
import random
from collections import defaultdict
from dataclasses import replace

from codebreaker_engine import Position, Setup, candidates, score

cached_score = functools.lru_cache(maxsize=2**20)(score)


def rows(setup, repeats):
    every = itertools.product(range(1, setup.colours + 1), repeat=setup.pegs)
    return [row for row in every if repeats or len(set(row)) == setup.pegs]


def codes_of(setup):
    return list(setup.among or rows(setup, setup.repeats))


def guesses_of(setup):
    return codes_of(setup) if setup.guess_among else rows(setup, setup.guess_repeats)


def fitting(position):
    scoring = position.setup.scoring
    return [
        code
        for code in codes_of(position.setup)
        if all(score(code, guess, scoring) == tuple(clue) for guess, *clue in position.turns)
    ]


def parts(codes, guess, scoring="standard"):
    by_clue = defaultdict(list)
    for code in codes:
        by_clue[cached_score(code, guess, scoring)].append(code)
    return [tuple(part) for part in by_clue.values()]


def fixed_log(number):
    for prime in range(2, number + 1):
        if number % prime == 0:
            return round(2**32 * math.log2(prime)) + fixed_log(number // prime)
    return 0


MEASURES = {
    "knuth": max,
    "expected_size": lambda sizes: sum(size * size for size in sizes),
    "most_parts": lambda sizes: -len(sizes),
    "entropy": lambda sizes: sum(size * fixed_log(size) for size in sizes),
}


def greedy_guess(setup, codes, strategy):
    def rating(guess):
        sizes = [len(part) for part in parts(codes, guess, setup.scoring)]
        return MEASURES[strategy](sizes), guess not in codes, guess

    return min(codes if setup.hard else guesses_of(setup), key=rating)


class BruteForce:
    """Tries every legal guess for every set: no bound, no symmetry and no order.

    A cost is (uncracked codes, total), where an uncracked code counts one guess more than are left.
    """

    def __init__(self, setup):
        self.hard = setup.hard
        self.scoring = setup.scoring
        self.guesses = guesses_of(setup)
        self.least_cost = functools.cache(self._least_cost)
        self.splits = functools.cache(self._splits)

    def cost_of(self, codes, guess, left=math.inf):
        return self._cost_with(codes, self._rest(codes, guess), left)

    def _least_cost(self, codes, left=math.inf):
        if left == 0:
            return len(codes), len(codes)
        if len(codes) == 1:
            return 0, 1
        return min(self._cost_with(codes, rest, left) for rest in self.splits(codes))

    def _splits(self, codes):
        rests = {self._rest(codes, guess) for guess in (codes if self.hard else self.guesses)}
        return rests - {frozenset([codes])}

    def _rest(self, codes, guess):
        return frozenset(parts(codes, guess, self.scoring)) - {(guess,)}

    def _cost_with(self, codes, rest, left):
        costs = [self.least_cost(part, left - 1) for part in rest]
        return sum(lost for lost, _ in costs), len(codes) + sum(total for _, total in costs)


def random_row(rng, setup, repeats):
    colours = range(1, setup.colours + 1)
    return tuple(rng.choices(colours, k=setup.pegs) if repeats else rng.sample(colours, setup.pegs))


def careless_positions(setup, seed):
    """The positions of one game of random guesses, some of them of few colours or played twice.

    In hard mode they are random candidates.
    """
    rng = random.Random(seed)
    code = random_row(rng, setup, setup.repeats)
    position = Position(setup)
    while len(position.turns) < setup.max_guesses - 1:
        guess = random_row(rng, setup, setup.guess_repeats)
        if setup.hard:
            guess = rng.choice(list(candidates(position)))
        elif position.turns and rng.random() < 0.15:
            guess = position.turns[-1].guess
        elif setup.guess_repeats and rng.random() < 0.3:
            guess = tuple(rng.choices(guess[:2], k=setup.pegs))
        if guess == code:
            return
        position = position.after(guess, *score(code, guess))
        yield position


def with_left(position, guesses_left):
    limit = len(position.turns) + guesses_left
    return Position(replace(position.setup, max_guesses=limit), position.turns)


# The solver's boards with the most pegs or colours. 4x16 takes every bit of a word.
WIDEST_SETUPS = [
    *itertools.starmap(Setup, [(2, 26), (3, 21), (4, 16), (5, 12), (7, 7), (8, 2), (8, 5)]),
    Setup(4, 16, repeats=False, guess_repeats=False),
]


def every_setup():
    for pegs, colours in itertools.product(range(2, 7), range(2, 11)):
        yield Setup(pegs, colours)
        if colours >= pegs:
            yield Setup(pegs, colours, repeats=False)
            yield Setup(pegs, colours, repeats=False, guess_repeats=False)


def name_of(setup):
    rules = "" if setup.repeats else "-once" if setup.guess_repeats else "-once-always"
    return f"{setup.pegs}x{setup.colours}{rules}{'-hard' * setup.hard}"
