"""The guesses that a search may choose from."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows, pack_all_rows, pack_codes
from codebreaker_engine.rules.scoring import ScoringName
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.kernels.clues import ClueRule, rule_of
from codebreaker_engine.solver.kernels.compiling import formula, helper
from codebreaker_engine.solver.kernels.families import NO_FAMILIES, Families, families_of
from codebreaker_engine.solver.kernels.layout import Lines, lay_out
from codebreaker_engine.solver.kernels.symmetry import renamings_of_board, renamings_of_list

# A table of this many guesses holds 4 MB, and its families 7 MB. Each takes milliseconds to make.
MAX_CACHED_GUESSES = 8**5

# A flag is an array of one element, which another thread sets to stop a kernel.
Flag = NDArray[np.bool_]


class GuessTable(NamedTuple):
    colours: int
    rule: ClueRule
    # The changes of colour that keep a guess legal. `symmetry` has the format.
    renamings: int
    # If the guesses are only a list of rows, rearranging a guess's pegs may give one that is not on
    # it.
    is_list: bool
    # In hard mode each set of candidates is its own guesses, and the rest of the table is empty.
    hard: bool
    guesses: PackedRows
    lines: Lines
    # For each block, the leading pegs that all its guesses have in common, as `places`.
    prefixes: NDArray[np.int64]
    # This is empty unless the table comes from `search_table`.
    families: Families


def new_flag() -> Flag:
    return np.zeros(1, np.bool_)


def count_guesses(setup: Setup) -> int:
    if setup.guess_among:
        return setup.size
    if setup.guess_repeats:
        return int(setup.colours**setup.pegs)
    return math.perm(setup.colours, setup.pegs)


def legal_guesses(setup: Setup) -> PackedRows:
    if setup.guess_among:
        return pack_codes(setup)
    return pack_all_rows(setup, setup.guess_repeats)


def full_table(setup: Setup) -> GuessTable:
    """The table of every legal guess."""
    if setup.hard:
        return _hard_table(setup.pegs, setup.colours, setup.guess_repeats, setup.scoring)
    if setup.guess_among:
        return _table_of_list(setup)
    if count_guesses(setup) > MAX_CACHED_GUESSES:
        return make_table(setup, legal_guesses(setup))
    return _cached_table(setup.pegs, setup.colours, setup.guess_repeats, setup.scoring)


def search_table(setup: Setup) -> GuessTable:
    """The full table for an exact search, with families where they repay their making."""
    if setup.hard or setup.guess_among or count_guesses(setup) > MAX_CACHED_GUESSES:
        return full_table(setup)
    return _table_with_families(setup.pegs, setup.colours, setup.guess_repeats, setup.scoring)


@functools.lru_cache(maxsize=2)
def _cached_table(pegs: int, colours: int, guess_repeats: bool, scoring: ScoringName) -> GuessTable:
    setup = Setup(pegs, colours, guess_repeats, guess_repeats, scoring=scoring)
    return make_table(setup, legal_guesses(setup))


@functools.lru_cache(maxsize=2)
def _table_with_families(
    pegs: int, colours: int, guess_repeats: bool, scoring: ScoringName
) -> GuessTable:
    table = _cached_table(pegs, colours, guess_repeats, scoring)
    return table._replace(families=families_of(table.rule, table.guesses))


@functools.cache
def _hard_table(pegs: int, colours: int, guess_repeats: bool, scoring: ScoringName) -> GuessTable:
    setup = Setup(pegs, colours, guess_repeats, guess_repeats, scoring=scoring)
    return make_table(setup, np.empty((0, 2), np.int64))._replace(hard=True)


@functools.lru_cache(maxsize=2)
def _table_of_list(setup: Setup) -> GuessTable:
    guesses = legal_guesses(setup)
    renamings = renamings_of_list(rule_of(setup), guesses, setup.colours)
    return make_table(setup, guesses)._replace(renamings=renamings, is_list=True)


def make_table(setup: Setup, guesses: PackedRows) -> GuessTable:
    """The table of some guesses, which must be in order."""
    rule = rule_of(setup)
    rules = (setup.colours, rule, renamings_of_board(setup))
    return GuessTable(*rules, False, False, guesses, *lay_out(rule, guesses), NO_FAMILIES)


def table_of_some(setup: Setup, guesses: PackedRows) -> GuessTable:
    """The table of a sample of guesses. It uses no symmetry, as a guess's twin may be missing."""
    return make_table(setup, guesses)._replace(renamings=0, is_list=True)


@formula
def guesses_for(table: GuessTable, codes: PackedRows) -> PackedRows:
    """The guesses that may be played against these candidates."""
    return codes if table.hard else table.guesses


@helper
def layout_for(table: GuessTable, codes: PackedRows) -> tuple[Lines, NDArray[np.int64]]:
    """The `lines` and `prefixes` of `guesses_for`."""
    return lay_out(table.rule, codes) if table.hard else (table.lines, table.prefixes)
