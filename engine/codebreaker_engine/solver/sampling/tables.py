"""A table with a row for each way in which the plan's open questions could be answered.

A column holds the answers to one question, such as "how many pegs are red?". Opening a question
multiplies the rows, and a clue strikes most of them out. Column 0 is 1 in every row.

A **form** is a sum of multiples of the columns, written as the multiples, modulo 256. If columns 1
and 2 count the red and the blue of 20 pegs, then the form (20, -1, -1, 0, ...) counts the others.
"""

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.kernels.compiling import kernel
from codebreaker_engine.solver.kernels.lanes import (
    LANES,
    lane_sum,
    load,
    minimum,
    spread,
    store,
)
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.history import Bytes, Numbers

COLUMNS = LANES
MAX_ROWS = 2**14
_NO_CAPS = np.full(COLUMNS, 255, np.uint8)


class NothingFitsError(Exception):
    """No row is left, so the clues contradict each other."""


def constant(number: int) -> Bytes:
    """The form that has this value in every row."""
    form = np.zeros(COLUMNS, np.uint8)
    form[0] = number
    return form


def values(rows: Bytes, forms: Bytes, caps: Bytes = _NO_CAPS) -> Bytes:
    """The value of each form in each row, with no answer counting for more than its cap."""
    return _values(rows, forms, caps)


class Table:
    def __init__(self, budget: Budget) -> None:
        # Rows are moved about in place, as fresh memory would cost more than the work on it.
        self._store = np.empty((MAX_ROWS, COLUMNS), np.uint8)
        self._store[0] = constant(1)
        self._length = 1
        self._budget = budget

    def __len__(self) -> int:
        return self._length

    @property
    def rows(self) -> Bytes:
        return self._store[: self._length]

    def values(self, *forms: Bytes, caps: Bytes = _NO_CAPS) -> Bytes:
        self._budget.spend(len(forms) * prices.table_pass_steps(self._length))
        return values(self.rows, np.array(forms), caps)

    def branch(self, column: int, least: Bytes, most: Bytes) -> bool:
        """Replace each row by a copy for each answer it allows, or return False if too many."""
        length = self._length + int((most - least).sum())
        if length > MAX_ROWS:
            return False
        self._budget.spend(prices.table_pass_steps(length))
        _branch(self._store, column, least, most, length)
        self._length = length
        return True

    def keep(self, wanted: NDArray[np.bool_]) -> bool:
        """Strike out the other rows, and return whether there were any."""
        before, self._length = self._length, _keep(self._store, wanted)
        if not self._length:
            raise NothingFitsError
        return self._length < before

    def count(self, answers: Bytes) -> Numbers:
        """For each column, how many rows have the answer given for it."""
        self._budget.spend(prices.table_pass_steps(self._length))
        return _count(self.rows, answers)


@kernel
def _values(rows: Bytes, forms: Bytes, caps: Bytes) -> Bytes:
    results = np.empty((len(forms), len(rows)), np.uint8)
    highest = load(caps, 0)
    for form in range(len(forms)):
        multiples = load(forms, form * COLUMNS)
        for row in range(len(rows)):
            results[form, row] = lane_sum(minimum(load(rows, row * COLUMNS), highest) * multiples)
    return results


@kernel
def _branch(rows: Bytes, column: int, least: Bytes, most: Bytes, length: int) -> None:
    for row in range(len(least) - 1, -1, -1):
        answers = load(rows, row * COLUMNS)
        for answer in range(most[row], least[row] - 1, -1):
            length -= 1
            store(rows, length * COLUMNS, answers)
            rows[length, column] = answer


@kernel
def _keep(rows: Bytes, wanted: NDArray[np.bool_]) -> int:
    kept = 0
    for row in range(len(wanted)):
        store(rows, kept * COLUMNS, load(rows, row * COLUMNS))
        kept += wanted[row]
    return kept


@kernel
def _count(rows: Bytes, answers: Bytes) -> Numbers:
    wanted, agreeing = load(answers, 0), spread(0, np.uint32)
    for row in range(len(rows)):
        agreeing += spread(load(rows, row * COLUMNS) == wanted, np.uint32)
    counts = np.empty(COLUMNS, np.int64)
    store(counts, 0, agreeing)
    return counts
