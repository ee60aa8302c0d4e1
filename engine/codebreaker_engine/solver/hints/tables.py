"""The guesses that `best` searches among, on boards where all of them are too many."""

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.kernels.prices import table_steps
from codebreaker_engine.solver.kernels.symmetry import (
    Alike,
    alike_colours,
    lowest_namings,
    renamings_of_board,
)
from codebreaker_engine.solver.kernels.table import (
    MAX_CACHED_GUESSES,
    GuessTable,
    count_guesses,
    guesses_for,
    legal_guesses,
    make_table,
    search_table,
)

# Past this many pairs of a candidate and a guess, no proof ends in time, so none is begun.
_MAX_PAIRS_TO_PROVE = 5_000_000
_MAX_PAIRS_WITH_FAMILIES = 20_000_000
_MAX_TABLE_GUESSES = 2**18
_SAMPLE = 8192


def table_for(setup: Setup, codes: PackedRows, budget: Budget) -> tuple[GuessTable, bool]:
    """The guesses to search among, and whether they stand for every legal guess."""
    if setup.hard or count_guesses(setup) <= MAX_CACHED_GUESSES:
        return search_table(setup), True
    needed = legal_guesses(setup)
    alike = alike_colours(codes, setup.colours, renamings_of_board(setup))
    # Colours that are absent now stay so. Other symmetries may not outlast the next guess.
    if alike.needless:
        needed = needed.compress(lowest_namings(needed, Alike(alike.needless, 0)), axis=0)
    is_complete = len(needed) <= _MAX_TABLE_GUESSES and (
        len(needed) * len(codes) <= _MAX_PAIRS_TO_PROVE or len(needed) <= MAX_CACHED_GUESSES
    )
    if not is_complete:
        distinct = needed[sample(np.flatnonzero(lowest_namings(needed, alike)), _SAMPLE)]
        mixed = np.concatenate([sample(codes, _SAMPLE), sample(needed, _SAMPLE), distinct])
        needed = mixed[np.unique(mixed[:, 0], return_index=True)[1]]
    budget.spend_up_to(table_steps(len(needed)))
    return make_table(setup, needed), is_complete


def may_be_proven(table: GuessTable, codes: PackedRows) -> bool:
    most = _MAX_PAIRS_WITH_FAMILIES if len(table.families.heads) else _MAX_PAIRS_TO_PROVE
    return len(codes) * len(guesses_for(table, codes)) <= most


def sample(rows: PackedRows, size: int) -> PackedRows:
    """About so many of the rows, in order, always the same ones, and the first among them."""
    if len(rows) <= size:
        return rows
    # Steps by the golden ratio spread evenly, and fall into no rhythm with the rows' digits.
    fractions = np.arange(size, dtype=np.int64) * 0x9E3779B9 % 2**32
    return rows.take(np.unique(fractions * len(rows) >> 32), axis=0)
