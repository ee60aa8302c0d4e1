"""The codes that fit a position."""

import bisect
from collections.abc import Iterator, Sequence
from itertools import islice
from numbers import Integral
from typing import overload

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.bitsets import RowSets, all_codes, row_sets_for
from codebreaker_engine.counting.contradictions import contradiction
from codebreaker_engine.errors import InvalidGuessError, InvalidRequestError, echo
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import Row, Turn, as_row
from codebreaker_engine.rules.setup import Setup, require_countable


class Candidates(Sequence[Row]):
    """The codes that fit a position, in order. Counting and indexing do not list them."""

    __slots__ = ("_bits", "_sets")

    def __init__(self, sets: RowSets, bits: int) -> None:
        self._sets = sets
        self._bits = bits

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, row: object) -> bool:
        return bool(self._bits >> self._bit_of(row) & 1)

    def __iter__(self) -> Iterator[Row]:
        return map(self._sets.row_at, self._set_bits(0))

    def __reversed__(self) -> Iterator[Row]:
        return map(self._sets.row_at, reversed([*self._set_bits(0)]))

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"There are {len(self)} candidates, and none at {index}.") from None
        if isinstance(chosen, int):
            return self._sets.row_at(self._bit_at(chosen))
        rising = chosen if chosen.step > 0 else chosen[::-1]
        bits = self._set_bits(self._bit_at(rising.start))
        rows = [*map(self._sets.row_at, islice(bits, 0, len(rising) * rising.step, rising.step))]
        return rows if chosen.step > 0 else rows[::-1]

    def __repr__(self) -> str:
        return f"<{len(self)} candidates>"

    def index(self, row: object, start: int = 0, stop: int | None = None) -> int:
        index = len(self) - (self._bits >> self._bit_of(row)).bit_count()
        if row not in self or index not in range(len(self))[start:stop]:
            raise ValueError(f"{echo(row)} is not among these candidates.")
        return index

    def count(self, row: object) -> int:
        return int(row in self)

    def first(self) -> Row:
        """The lowest candidate."""
        return self._sets.row_at((self._bits ^ self._bits - 1).bit_length() - 1)

    def page(self, offset: int, limit: int) -> list[Row]:
        """Up to `limit` candidates, after skipping `offset` of them."""
        if not all(isinstance(each, Integral) and each >= 0 for each in (offset, limit)):
            raise InvalidRequestError("offset and limit are whole numbers, and cannot be negative.")
        return self[offset : int(offset) + int(limit)]

    def _after(self, guess: Row, exact: int, misplaced: int) -> "Candidates":
        return Candidates(self._sets, self._sets.narrow(self._bits, guess, exact, misplaced))

    def _sizes_by_clue(self, guess: Row) -> dict[tuple[int, int], int]:
        """How many candidates give each clue to a guess, in clue order, without the zeros."""
        pegs = len(guess)
        clues = [(exact, rest) for exact in range(pegs + 1) for rest in range(pegs + 1 - exact)]
        return {clue: size for clue in clues if (size := len(self._after(guess, *clue)))}

    def _as_bytes(self) -> bytes:
        """The candidates as a bitmap for the solver: a bit for each row, lowest row first."""
        return self._bits.to_bytes((self._sets.size + 7) // 8, "little")

    def _bit_of(self, value: object) -> int:
        """A value that is no row of the board gets a bit that is in no set."""
        sets, colours = self._sets, range(1, self._sets.colours + 1)
        try:
            row = as_row(value, ())
        except InvalidGuessError:
            return sets.size
        is_on_board = len(row) == sets.pegs and all(map(colours.__contains__, row))
        return sets.bit_of(tuple(map(int, row))) if is_on_board else sets.size

    def _bit_at(self, index: int) -> int:
        """The bit of the candidate at `index`, found by bisecting on the count of higher bits."""
        later = len(self) - 1 - index
        bits, every_bit = self._bits >> 1, range(self._sets.size)
        return bisect.bisect(every_bit, False, key=lambda bit: (bits >> bit).bit_count() <= later)

    def _set_bits(self, start: int) -> Iterator[int]:
        digits = format(self._bits, "b")[::-1]
        bit = digits.find("1", start)
        while bit >= 0:
            yield bit
            bit = digits.find("1", bit + 1)


def candidates(position: Position, *, budget: Budget | None = None) -> Candidates:
    """The codes that fit every clue. If none does, `ContradictionError` names the turn.

    >>> len(candidates(Position().after((1, 1, 2, 2), exact=0, misplaced=0)))
    256
    """
    setup, budget = position.setup, budget or Budget.unlimited()
    require_countable(setup, "Listing the candidates")
    budget.spend(prices.checking_steps(setup, len(position.turns)))
    turns = checked_turns(position)
    bits, remaining_after = narrow_by_turns(setup, turns, budget)
    if not bits:
        raise contradiction(setup, turns, remaining_after.index(0), budget)
    return Candidates(row_sets_for(setup), bits)


def narrow_by_turns(setup: Setup, turns: Sequence[Turn], budget: Budget) -> tuple[int, list[int]]:
    """The set of codes that fit the turns, and how many were left after each turn.

    The turns must have been checked already. The counts end at the first turn that leaves no code.
    """
    budget.spend(prices.narrowing_steps(setup, min(len(turns), prices.PREPAID_TURNS)))
    sets = row_sets_for(setup)
    bits = all_codes(setup)
    counts: list[int] = []
    for guess, exact, misplaced in turns:
        if len(counts) >= prices.PREPAID_TURNS:
            highest = sets.row_at(bits.bit_length() - 1)
            if counts[-1] == 1 and setup.scorer.count(highest, guess) == (exact, misplaced):
                counts.append(1)
                continue
            budget.spend(prices.one_narrowing_steps(setup))
        bits = sets.narrow(bits, guess, exact, misplaced)
        counts.append(bits.bit_count())
        if not bits:
            break
    return bits, counts
