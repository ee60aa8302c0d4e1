"""Narrowing the legal guesses, of which there may be a million, to those worth a closer look."""

import functools
from collections.abc import Iterator

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.packed import PackedRows, pack_rows, packing_for
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT
from codebreaker_engine.solver.exact.ranking import BEFORE_ALL, INDEX_MASK, rank_guesses
from codebreaker_engine.solver.kernels import prices
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues, rule_of
from codebreaker_engine.solver.kernels.symmetry import (
    alike_colours,
    lowest_images,
    peg_symmetries,
    renamings_of_board,
)
from codebreaker_engine.solver.kernels.table import (
    MAX_CACHED_GUESSES,
    GuessTable,
    count_guesses,
    legal_guesses,
    make_table,
    new_flag,
    search_table,
    table_of_some,
)

# A table of this many guesses takes up to 32 MB.
_MAX_TABLE_GUESSES = 2**18
# A table of this many guesses stays in the processor's cache, so it is four times as quick to fill.
_PIECE = 8192
_FEWEST_JUDGES = 128
# After each ranking by a sample of the candidates, the best 16th of the guesses go on.
_CUT = 16


class Guesses:
    """The guesses that may be played against one set of candidates. The work is paid as it goes."""

    def __init__(self, setup: Setup, codes: PackedRows, budget: Budget) -> None:
        self._setup, self._codes, self._budget = setup, codes, budget
        self._rule = rule_of(setup)
        # If the guesses are few, their table is cached and costs nothing.
        self.are_few = setup.hard or count_guesses(setup) <= MAX_CACHED_GUESSES

    @functools.cached_property
    def needed(self) -> PackedRows:
        """The guesses that any later turn may need. Of colours in no candidate, one is enough."""
        setup = self._setup
        if setup.hard:
            return self._codes
        if self.are_few:
            return search_table(setup).guesses
        if not setup.guess_repeats:
            return legal_guesses(setup)
        held = int(np.bitwise_or.reduce(self._codes[:, 1]))
        with_one_absent = (held | held + 1) & (1 << setup.colours) - 1
        return pack_rows(packing_for(setup), with_one_absent, repeats=True)

    @property
    def fit_a_table(self) -> bool:
        return self.are_few or len(self.needed) <= _MAX_TABLE_GUESSES

    @functools.cached_property
    def whole_table(self) -> GuessTable:
        """A table that stands for every legal guess, so that a search with it can be a proof."""
        if self.are_few:
            return search_table(self._setup)
        self._budget.spend_up_to(prices.table_steps(len(self.needed)))
        return make_table(self._setup, self.needed)

    def table_of(self, size: int) -> GuessTable:
        """A table of about `size` guesses, up to half of them candidates, or of all if fewer."""
        if self._setup.hard or len(self.needed) <= size:
            return self.whole_table
        fitting = _sample(self._codes, size // 2)
        mixed = np.concatenate([fitting, _sample(self.needed, size - len(fitting))])
        _, in_order = np.unique(mixed[:, 0].view(np.uint64), return_index=True)
        self._budget.spend_up_to(2 * prices.table_steps(size))
        return table_of_some(self._setup, mixed[in_order])

    def distinct(self) -> PackedRows:
        """The guesses that the next turn needs: those that no symmetry maps to a lower one."""
        if self._setup.guess_among:  # The lower guess might not be on the list.
            return self.needed
        alike = alike_colours(self._rule, self._codes, renamings_of_board(self._setup))
        symmetries, tried = peg_symmetries(self._rule, self._codes, self._setup.colours)
        self._budget.spend_up_to(prices.symmetry_steps(len(self._codes), tried))
        return self.needed.compress(lowest_images(self._rule, self.needed, alike, symmetries), 0)

    def in_pieces(self, guesses: PackedRows) -> Iterator[GuessTable]:
        """Tables of some of the guesses, one after another."""
        for start in range(0, len(guesses), _PIECE):
            yield table_of_some(self._setup, guesses[start : start + _PIECE])

    def shortlist(self, wanted: int, steps: int) -> list[PackedRow]:
        """The most promising guesses, best first, found in about so many steps.

        All are ranked by a sample of the candidates, the best of them by a larger one, and so on.
        """
        most = max(wanted, prices.guesses_ranked_in(steps, _FEWEST_JUDGES))
        guesses = _sample(self.distinct(), most)
        while True:
            steps //= 2
            affordable = prices.codes_ranked_in(steps, len(guesses))
            judges = _sample(self._codes, max(_FEWEST_JUDGES, affordable))
            order = self._ranked(guesses, judges, wanted)
            if len(judges) == len(self._codes) or len(guesses) <= wanted:
                return [(places, colours) for places, colours in guesses[order[:wanted]].tolist()]
            guesses = guesses[np.sort(order[: max(wanted, len(guesses) // _CUT)])]

    def _ranked(self, guesses: PackedRows, judges: PackedRows, wanted: int) -> PackedRows:
        """The indices of the best guesses, best first.

        Each piece gives its best `wanted`. If the judges are only a sample, it gives at least one
        in `_CUT`, for the next ranking to choose from.
        """
        bar, ranks = (count_clues(self._rule) - 1, NO_LIMIT, NO_GUESS_LIMIT), []
        if len(judges) < len(self._codes):
            wanted = max(wanted, _PIECE // _CUT)
        for number, table in enumerate(self.in_pieces(guesses)):
            found, steps = rank_guesses(table, judges, bar, BEFORE_ALL, wanted, new_flag())
            self._budget.spend_up_to(steps + prices.piece_steps(len(table.guesses)))
            ranks.append(found + number * _PIECE)
        return np.sort(np.concatenate(ranks)) & INDEX_MASK


def _sample(rows: PackedRows, size: int) -> PackedRows:
    """A fixed sample of up to `size` rows, in order, which includes the first row."""
    if len(rows) <= size:
        return rows
    # The rows are cut into equal stretches, and one is taken from each. Its offset follows the
    # golden ratio, because a fixed offset could give every sampled row the same last pegs.
    numbers = np.arange(size, dtype=np.int64)
    starts, ends = numbers * len(rows) // size, (numbers + 1) * len(rows) // size
    return rows.take(starts + (numbers * 0x9E3779B9 % 2**32 * (ends - starts) >> 32), axis=0)
