"""A greedy strategy's guess in one position."""

import operator

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.counting.packed import PackedRows, pack_candidates, packing_for
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.hints.guesses import Guesses
from codebreaker_engine.solver.kernels.greedy import measure_for, pick
from codebreaker_engine.solver.kernels.prices import packing_steps, picking_steps, piece_steps
from codebreaker_engine.solver.kernels.symmetry import Alike, alike_colours
from codebreaker_engine.solver.kernels.table import (
    MAX_CACHED_GUESSES,
    count_guesses,
    full_table,
    guesses_for,
    new_flag,
)


def greedy_hint(setup: Setup, fitting: Candidates, strategy: str, budget: Budget) -> Row:
    budget.spend(packing_steps(setup, len(fitting)))
    return greedy_guess(setup, pack_candidates(setup, fitting), strategy, budget)


def greedy_guess(setup: Setup, codes: PackedRows, strategy: str, budget: Budget) -> Row:
    if count_guesses(setup) <= MAX_CACHED_GUESSES:
        table = full_table(setup)
        alike = alike_colours(table.rule, codes, table.renamings)
        budget.spend(picking_steps(len(codes), len(guesses_for(table, codes))))
        tables = iter([table])
    else:
        guesses = Guesses(setup, codes, budget)
        distinct, alike = guesses.distinct(), Alike(0, 0)
        budget.spend(picking_steps(len(codes), len(distinct)) + piece_steps(len(distinct)))
        tables = guesses.in_pieces(distinct)
    measure = measure_for(strategy, len(codes))
    picks = (pick(table, codes, alike, measure, new_flag()) for table in tables)
    _, (places, _) = min(picks, key=operator.itemgetter(0))
    return packing_for(setup).unpack(places)
