"""Sets of rows as Python integers, so that one `&` filters a whole board.

Bit i stands for the i-th row in lexicographic order: of the setup's list if it has one, and else of
the whole board, rows with repeats included. This needs neither numpy nor a compiler, so a server
can play games from its first moment.
"""

import copy
import functools
import threading
from collections.abc import Iterable

from codebreaker_engine.rules.code_list import CodeList
from codebreaker_engine.rules.scoring import SCORINGS, Row, ScoringName
from codebreaker_engine.rules.setup import SMALL_PEGS, Setup

# This is enough for every tally of 5x8 and 4x6 together, so that neither board evicts the other.
TALLY_CACHE_BYTES = 34 * 2**20
# On a board with up to this many rows, the matching set for every guess and clue can be cached in a
# few megabytes.
_FEW_ROWS = 6**4

# A tally groups rows by some count, such as their exact matches with a guess. Entry n is the set of
# rows whose count is n.
Tally = tuple[int, ...]


class RowSets:
    """Finds the rows that give a clue to a guess, for one size of board and one scoring."""

    def __init__(self, pegs: int, colours: int, size: int | None = None) -> None:
        self.pegs = pegs
        self.colours = colours
        self.size: int = size or colours**pegs
        self.every_row: int = (1 << self.size) - 1
        # `at[peg][c]` has the rows with colour c + 1 at that peg, and `more_than[c][n]` those with
        # more than n pegs of it.
        self.at = [self._rows_by_colour_at(peg) for peg in range(pegs)]
        self.more_than = [
            self._rows_with_more_than(at_peg[colour] for at_peg in self.at)
            for colour in range(colours)
        ]
        self.without_repeats: int = self.every_row
        for more_than in self.more_than:
            self.without_repeats &= self.every_row ^ more_than[1]

        # Exact matches are tallied for each half of a guess, because there are few enough different
        # halves to cache them all.
        self._half = pegs // 2
        # For each number of exact pegs, how many of them can be in the first half.
        self._head_counts = [
            range(max(0, exact - (pegs - self._half)), min(exact, self._half) + 1)
            for exact in range(pegs + 1)
        ]
        self._exact_in_head: dict[Row, Tally] = {}
        self._exact_in_tail: dict[Row, Tally] = {}
        self._keeps_every_clue = self.size <= _FEW_ROWS and pegs <= SMALL_PEGS
        self._others: dict[ScoringName, RowSets] = {}
        self._take_scoring("standard")

    def under(self, scoring: ScoringName) -> "RowSets":
        """The same board under a given scoring. Sets that do not depend on it are shared."""
        if scoring == self._scoring:
            return self
        if scoring not in self._others:
            other = copy.copy(self)
            other._others = {}
            other._take_scoring(scoring)
            self._others[scoring] = other
        return self._others[scoring]

    def _take_scoring(self, scoring: ScoringName) -> None:
        self._scoring = scoring
        self._scorer = SCORINGS[scoring]
        self._matches: dict[Row, Tally] = {}
        self._by_clue: dict[Row, Tally] = {}

    def narrow(self, rows: int, guess: Row, exact: int, misplaced: int) -> int:
        """Those of the rows that would give this clue to this guess."""
        if not self._keeps_every_clue:
            return rows & self._rows_giving(guess, exact, misplaced)
        by_clue = self._by_clue.get(guess) or self._tally_clues(guess)
        return rows & by_clue[exact * (self.pegs + 1) + misplaced]

    def row_at(self, bit: int) -> Row:
        row = [0] * self.pegs
        for peg in reversed(range(self.pegs)):
            bit, digit = divmod(bit, self.colours)
            row[peg] = digit + 1
        return tuple(row)

    def bit_of(self, row: Row) -> int:
        bit = 0
        for colour in row:
            bit = bit * self.colours + colour - 1
        return bit

    def _rows_giving(self, guess: Row, exact: int, misplaced: int) -> int:
        half = self._half
        head, tail = guess[:half], guess[half:]
        in_head = self._exact_in_head.get(head) or self._tally_exact(self._exact_in_head, 0, head)
        in_tail = self._exact_in_tail.get(tail) or self._tally_exact(
            self._exact_in_tail, half, tail
        )

        with_exact = 0
        for count in self._head_counts[exact]:
            rows = in_head[count] & in_tail[exact - count]
            with_exact = with_exact | rows if with_exact else rows  # `0 | rows` would copy them.
        if not self._scorer.counts_misplaced:
            return 0 if misplaced else with_exact

        colours = tuple(sorted(guess))
        matches = self._matches.get(colours) or self._tally_matches(colours)
        return matches[exact + misplaced] & with_exact

    def _rows_by_colour_at(self, peg: int) -> list[int]:
        run = self.colours ** (self.pegs - 1 - peg)
        rows, period = (1 << run) - 1, run * self.colours
        while period < self.size:
            rows |= rows << period
            period *= 2
        rows &= self.every_row
        return [rows << run * colour for colour in range(self.colours)]

    def _rows_with_more_than(self, sets: Iterable[int]) -> list[int]:
        """Entry n is the rows that are in more than n of the sets."""
        more_than: list[int] = []
        for rows in sets:
            for count, so_far in enumerate(more_than):
                more_than[count], rows = so_far | rows, so_far & rows
            more_than.append(rows)
        return more_than

    def _tally(self, sets: Iterable[int]) -> Tally:
        more_than = self._rows_with_more_than(sets)
        pairs = zip([self.every_row, *more_than], [*more_than, 0], strict=True)
        return tuple(at_least ^ more for at_least, more in pairs)

    def _tally_exact(self, cache: dict[Row, Tally], first_peg: int, part: Row) -> Tally:
        sets = (self.at[peg][colour - 1] for peg, colour in enumerate(part, first_peg))
        return _tallies.keep(cache, part, self._tally(sets))

    def _tally_matches(self, colours: Row) -> Tally:
        # A guess's k-th peg of some colour matches if the row has that colour k times or more. If
        # the scoring lets one peg of the code match several, the row needs the colour only once.
        reuses_pegs = self._scorer.reuses_pegs
        sets = (
            self.more_than[colour - 1][0 if reuses_pegs else peg - colours.index(colour)]
            for peg, colour in enumerate(colours)
        )
        return _tallies.keep(self._matches, colours, self._tally(sets))

    def _tally_clues(self, guess: Row) -> Tally:
        counts = range(self.pegs + 1)
        by_clue = tuple(
            self._rows_giving(guess, exact, misplaced) if exact + misplaced <= self.pegs else 0
            for exact in counts
            for misplaced in counts
        )
        return _tallies.keep(self._by_clue, guess, by_clue)


class _ListSets(RowSets):
    """`RowSets` for a setup whose codes are a list, on a board of any size."""

    def __init__(self, among: CodeList) -> None:
        self._among = among
        pegs, colours, _ = among.board
        super().__init__(pegs, colours, len(among))
        # Caching every clue pays off only for sets that serve many requests, and a list's seldom
        # do.
        self._keeps_every_clue = False

    def row_at(self, bit: int) -> Row:
        return self._among[bit]

    def bit_of(self, row: Row) -> int:
        """A row that is not on the list gets a bit that is in no set."""
        index = self._among.find(row)
        return self.size if index is None else index

    def _rows_by_colour_at(self, peg: int) -> list[int]:
        # Take this peg's colour in every row, last row first, and read that as a binary number in
        # which the wanted colour is 1 and every other is 0.
        column = self._among.data[peg :: self.pegs][::-1]
        return [
            int(column.translate((b"0" * colour + b"1").ljust(256, b"0")), 2)
            for colour in range(1, self.colours + 1)
        ]


class _TallyLedger:
    """Keeps the caches of all boards under one limit in bytes, by emptying them when it is hit."""

    _ENTRY_OVERHEAD = 200

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._caches: dict[int, dict[Row, Tally]] = {}
        self.bytes_held = 0

    def keep(self, cache: dict[Row, Tally], key: Row, tally: Tally) -> Tally:
        size = self._ENTRY_OVERHEAD + sum(rows.__sizeof__() for rows in tally)
        with self._lock:
            if self.bytes_held + size > TALLY_CACHE_BYTES:
                for held in self._caches.values():
                    held.clear()
                self._caches.clear()
                self.bytes_held = 0
            self._caches[id(cache)] = cache
            cache[key] = tally
            self.bytes_held += size
        return tally


_tallies = _TallyLedger()

# The sets of all 45 small boards take about 30 MB, so all are kept. Those of one large board or
# list take up to 16 MB, so only the last two are.
_small_row_sets = functools.cache(RowSets)
_large_row_sets = functools.lru_cache(maxsize=2)(RowSets)
_list_sets = functools.lru_cache(maxsize=2)(_ListSets)


def row_sets_for(setup: Setup) -> RowSets:
    if among := setup.among:
        return _list_sets(among).under(setup.scoring)
    row_sets = _large_row_sets if setup.is_large else _small_row_sets
    return row_sets(setup.pegs, setup.colours).under(setup.scoring)


def all_codes(setup: Setup) -> int:
    """The candidates before the first guess."""
    sets = row_sets_for(setup)
    return sets.every_row if setup.repeats else sets.without_repeats
