"""The plan's first stage: how many pegs the code has of each colour.

A guess with g pegs of a colour that the code has n of gets min(g, n) matches from it. So a count is
asked only up to a **cap**, and an answer at the cap means "that or more". A cap that many rows have
reached is raised.

A guess gives one colour to each of four blocks. They are blocks of the second stage, which can
therefore use the exact matches of these turns too.
"""

import itertools

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.sampling.draws import draws_below
from codebreaker_engine.solver.sampling.history import Bytes, History, Numbers
from codebreaker_engine.solver.sampling.tables import COLUMNS, Table, constant
from codebreaker_engine.solver.sampling.weighing import (
    LOG_FACTORIALS,
    STARTS,
    SWEEPS,
    likely_rows,
    most_telling,
    scaled_log,
)

# With fewer blocks the matches tell less, and with more the exact matches are worth less.
_BLOCKS = 4
_FEW_ROWS = 256


class Tally:
    """Finds how often the code has each colour. Column 1 + c of the table counts colour c."""

    def __init__(self, setup: Setup, budget: Budget) -> None:
        self._pegs, self._colours = setup.pegs, setup.colours
        self._counted = np.zeros(COLUMNS, np.uint8)
        self._counted[1 : 1 + setup.colours] = 1
        self._caps = np.zeros(COLUMNS, np.uint8)
        self._table = Table(budget)
        # One colour has no cap, so that it can fill whatever a guess has no use for.
        self._raise_cap(1, setup.pegs)
        self.open_questions()

    def counts(self) -> list[int] | None:
        """The count of each colour, once all are settled."""
        counts: list[int] = self._answers(self._table.rows[0]).tolist()
        return counts if len(self._table) == 1 and sum(counts) == self._pegs else None

    def open_questions(self) -> None:
        """Raise each cap that half of the rows have reached, while the table has room.

        If the table has few rows, one row at the cap is enough.
        """
        block = -(-self._pegs // _BLOCKS)
        while True:
            capped = self._table.count(self._caps) * self._counted
            enough = 1 if len(self._table) < _FEW_ROWS else len(self._table) // 2
            if capped.max() < enough or not self._raise_cap(int(capped.argmax()), block):
                break
        # The table can tell a guess's matches only if it has at most this many pegs of each colour.
        self._playable = np.where(capped > 0, self._caps, self._pegs)

    def learn(self, history: History, turn: int) -> bool | None:
        played = np.bincount(history.guesses[turn] + 1, minlength=COLUMNS).astype(np.uint8)
        if (played > self._playable).any():
            return None
        (matches,) = self._table.values(self._counted, caps=played)
        return self._table.keep(matches == history.matches[turn])

    def guess(self, history: History) -> Bytes:
        seed = history.seed
        sample = self._answers(likely_rows(self._table.rows, self._log_chances, seed)).T.copy()
        climbs = [self._climb(sample, seed + start) for start in range(STARTS)]
        guess = min(climbs, key=lambda climb: climb[0])[1]
        # The exact matches tell most if the colours are tried in blocks that are new to them.
        orders = np.array([*itertools.permutations(guess[:_BLOCKS])])
        repeats = (orders[:, None] == history.guesses[:, :_BLOCKS]).sum(axis=2)
        return np.resize(orders[(repeats**2).sum(axis=1).argmin()], self._pegs)

    def _climb(self, sample: Bytes, seed: int) -> tuple[int, Bytes]:
        """Give each block a colour at random, then in turn the one that tells most."""
        guess = np.zeros(self._pegs, np.uint8)
        shuffles = draws_below(seed, 2**30, SWEEPS * _BLOCKS * self._colours)
        for step, keys in enumerate(shuffles.reshape(-1, self._colours)):
            block = guess[step % _BLOCKS :: _BLOCKS]
            played = np.bincount(guess, minlength=self._colours).astype(np.uint8)
            played[block[0]] -= len(block)
            colours = keys.argsort(kind="stable")
            colours = colours[(played + len(block) <= self._answers(self._playable))[colours]]
            if step < _BLOCKS:
                colours = colours[:1]
            matched = np.minimum(sample, played[:, None])
            added = np.minimum(sample - matched, len(block))[colours]
            choice, cost = most_telling(matched.sum(axis=0, dtype=np.uint8), added)
            block[:] = colours[choice]
        return cost, guess

    def _log_chances(self, rows: Bytes) -> Numbers:
        """The log of each row's chance, taking each count to follow a Poisson distribution."""
        counts = self._answers(rows).astype(np.int64)
        logs = scaled_log(self._pegs / self._colours) * counts - LOG_FACTORIALS[counts]
        totals: Numbers = logs.sum(axis=1)
        return totals

    def _answers(self, rows: Bytes) -> Bytes:
        return rows[..., 1 : 1 + self._colours]

    def _raise_cap(self, column: int, by: int) -> bool:
        table, uncounted = self._table, constant(self._pegs) - self._counted
        least = table.rows[:, column].copy()
        more = np.minimum(table.values(uncounted)[0], by) * (least == self._caps[column])
        if not table.branch(column, least, least + more):
            return False
        self._caps[column] += by
        if self._answers(self._caps).all():
            # Pegs that are not counted must be of a colour that is at its cap.
            (counted,) = table.values(self._counted)
            (below_caps,) = table.values(self._counted, caps=self._caps - 1)
            table.keep((counted == self._pegs) | (counted > below_caps))
        return True
