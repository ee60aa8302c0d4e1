"""The codes that fit a position."""

import bisect
import itertools
from collections.abc import Iterator, Sequence

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.bitsets import RowSets, all_codes, row_sets_for
from codebreaker_engine.counting.contradictions import contradiction
from codebreaker_engine.errors import InvalidRequestError
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import Row, Turn
from codebreaker_engine.rules.setup import Setup, require_countable


class Candidates:
    """The codes that fit a position, in order. `len` counts them without listing them."""

    __slots__ = ("_bits", "_sets")

    def __init__(self, sets: RowSets, bits: int) -> None:
        self._sets = sets
        self._bits = bits

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, row: Sequence[int]) -> bool:
        sets, colours = self._sets, range(1, self._sets.colours + 1)
        if len(row) != sets.pegs or not all(colour in colours for colour in row):
            return False
        return bool(self._bits >> sets.bit_of(tuple(map(int, row))) & 1)

    def __iter__(self) -> Iterator[Row]:
        return self._codes_from(0)

    def __repr__(self) -> str:
        return f"<{len(self)} candidates>"

    def first(self) -> Row:
        """The lowest candidate."""
        return self._sets.row_at((self._bits ^ self._bits - 1).bit_length() - 1)

    def page(self, offset: int, limit: int) -> list[Row]:
        """Up to `limit` candidates, after skipping `offset` of them."""
        if offset < 0 or limit < 0:
            raise InvalidRequestError("offset and limit cannot be negative.")
        wanted_above = len(self) - int(offset)
        start = bisect.bisect_left(
            range(self._sets.size),
            True,
            key=lambda bit: (self._bits >> bit).bit_count() <= wanted_above,
        )
        return list(itertools.islice(self._codes_from(start), limit))

    def _after(self, guess: Row, exact: int, misplaced: int) -> "Candidates":
        return Candidates(self._sets, self._sets.narrow(self._bits, guess, exact, misplaced))

    def _sizes_by_clue(self, guess: Row) -> dict[tuple[int, int], int]:
        """How many candidates give each clue to a guess, for those that some give, in order."""
        pegs = len(guess)
        clues = [(exact, rest) for exact in range(pegs + 1) for rest in range(pegs + 1 - exact)]
        return {clue: size for clue in clues if (size := len(self._after(guess, *clue)))}

    def _as_bytes(self) -> bytes:
        """A bit for each row of the list or the board, lowest first, for the solver."""
        return self._bits.to_bytes((self._sets.size + 7) // 8, "little")

    def _codes_from(self, start: int) -> Iterator[Row]:
        digits = format(self._bits, "b")[::-1]
        bit = digits.find("1", start)
        while bit >= 0:
            yield self._sets.row_at(bit)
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
    """The codes that fit legal turns, and their number after each. It stops when none is left."""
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
