"""A position's turns as arrays. In this package a row is an array, and colours count from 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.sampling.draws import seed_of

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]


class History(NamedTuple):
    """For each turn: its guess, its exact matches, and its matches of both kinds.

    Matches depend only on how many pegs of each colour the two rows have. A scoring that counts no
    misplaced pegs says nothing about that, so under it the matches are taken to be 0.
    """

    setup: Setup
    guesses: Bytes
    exact: Bytes
    matches: Bytes
    seed: int

    @classmethod
    def of(cls, position: Position) -> "History":
        setup, turns = position.setup, position.turns
        pegs = np.frombuffer(b"".join(bytes(turn.guess) for turn in turns), np.uint8)
        guesses = (pegs - 1).reshape(len(turns), setup.pegs)
        exact = np.array([turn.exact for turn in turns], np.uint8)
        matches = np.array([turn.exact + turn.misplaced for turn in turns], np.uint8)
        matches *= setup.scorer.counts_misplaced
        return cls(setup, guesses, exact, matches, seed_of(guesses, exact, matches))

    @property
    def bits(self) -> int:
        """The number of bits that it takes to identify a code."""
        return self.setup.size.bit_length()

    @property
    def is_last_guess(self) -> bool:
        return len(self.guesses) + 1 >= self.setup.max_guesses

    @property
    def needs_candidate(self) -> bool:
        """Whether a guess that cannot be the code would be illegal, or sure to lose."""
        return self.setup.hard or self.is_last_guess

    def fits(self, row: Bytes) -> bool:
        exact = (self.guesses == row).sum(axis=1)
        counts = colour_counts(row[None], self.setup.colours)
        return np.array_equal(exact, self.exact) and bool(self.fit_matches(counts)[0])

    def fit_matches(self, counts: Bytes) -> NDArray[np.bool_]:
        """Whether a code with each of these `colour_counts` gives every turn its matches."""
        played = colour_counts(self.guesses, self.setup.colours)
        matches = np.minimum(matchable(self.setup, counts)[:, None], played).sum(axis=2)
        return np.asarray((matches == self.matches).all(axis=1))

    def has_played(self, row: Bytes) -> bool:
        return bool((self.guesses == row).all(axis=1).any())


def matchable(setup: Setup, counts: Bytes) -> Bytes:
    """How many pegs of a colour a guess gets matches for, if the code has so many of it."""
    if setup.scorer.reuses_pegs:
        return (counts > 0) * np.uint8(setup.pegs)
    return counts * setup.scorer.counts_misplaced


def colour_counts(rows: Bytes, colours: int) -> Bytes:
    """How many pegs of each colour each row has."""
    cells = rows + colours * np.arange(len(rows))[:, None]
    counts = np.bincount(cells.ravel(), minlength=colours * len(rows))
    return counts.reshape(len(rows), colours).astype(np.uint8)
