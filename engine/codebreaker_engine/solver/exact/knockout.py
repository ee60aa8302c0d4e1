"""Choosing a guess where exact search is out of reach.

Many guesses are tried with a narrow search, and the most promising go on to wider ones. That
costs far less than one search that is wide all the way down, and finds guesses as good.
"""

from collections.abc import Callable, Sequence

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT
from codebreaker_engine.solver.exact.ranking import BEFORE_ALL, INDEX_MASK, rank_guesses
from codebreaker_engine.solver.exact.search import Search
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues
from codebreaker_engine.solver.kernels.table import guesses_for

# After each round, the best fifth of the guesses go on.
_CUT = 5

# A judge takes guesses and a search width, and returns the guesses' costs. If it runs out of
# budget, it returns the costs of only the first few.
Judge = Callable[[Sequence[PackedRow], int], list[int]]


def ranked_guesses(
    search: Search,
    codes: PackedRows,
    wanted: int,
    limit: int = NO_LIMIT,
    guesses_left: int = NO_GUESS_LIMIT,
) -> list[PackedRow]:
    """The most promising guesses that might cost less than the limit, best first."""
    table = search.table
    bar = (count_clues(table.rule) - 1, limit, guesses_left)
    ranks, steps = rank_guesses(table, codes, bar, BEFORE_ALL, wanted, search.stopped)
    search.steps_left[0] -= steps
    ranked = guesses_for(table, codes)[ranks & INDEX_MASK]
    return [(places, colours) for places, colours in ranked.tolist()]


def winner(guesses: Sequence[PackedRow], widths: Sequence[int], judge: Judge) -> PackedRow:
    """The guess that comes through a round of searches at each of the widths."""
    for width in widths:
        if len(guesses) == 1:
            break
        costs = judge(guesses, width)
        if len(costs) < 2:
            break
        standings = sorted(range(len(costs)), key=costs.__getitem__)
        guesses = [guesses[at] for at in standings[: -(-len(costs) // _CUT)]]
    return guesses[0]
