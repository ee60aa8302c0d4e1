"""A greedy strategy's guess in one position."""

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.counting.packed import PackedRows, pack_candidates, unpack
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.kernels.greedy import measure_for, pick
from codebreaker_engine.solver.kernels.prices import packing_steps, picking_steps, table_steps
from codebreaker_engine.solver.kernels.symmetry import (
    alike_colours,
    lowest_namings,
    renamings_of_board,
)
from codebreaker_engine.solver.kernels.table import (
    MAX_CACHED_GUESSES,
    count_guesses,
    full_table,
    guesses_for,
    legal_guesses,
    make_table,
    new_flag,
)


def greedy_hint(setup: Setup, fitting: Candidates, strategy: str, budget: Budget) -> Row:
    budget.spend(packing_steps(setup, len(fitting)))
    return greedy_guess(setup, pack_candidates(setup, fitting), strategy, budget)


def greedy_guess(setup: Setup, codes: PackedRows, strategy: str, budget: Budget) -> Row:
    if count_guesses(setup) <= MAX_CACHED_GUESSES:
        table = full_table(setup)
        alike = alike_colours(codes, setup.colours, table.renamings)
        budget.spend(picking_steps(len(codes), len(guesses_for(table, codes))))
        tables = iter([table])
    else:
        # A table of all the guesses could take over 100 MB, so it is made piece by piece.
        alike = alike_colours(codes, setup.colours, renamings_of_board(setup))
        guesses = codes if setup.hard else legal_guesses(setup)
        guesses = guesses.compress(lowest_namings(guesses, alike), axis=0)
        budget.spend(picking_steps(len(codes), len(guesses)) + table_steps(len(guesses)))
        starts = range(0, len(guesses), MAX_CACHED_GUESSES)
        tables = (make_table(setup, guesses[at : at + MAX_CACHED_GUESSES]) for at in starts)
    measure = measure_for(strategy, len(codes))
    _, (places, _) = min(pick(table, codes, alike, measure, new_flag()) for table in tables)
    return unpack(places)
