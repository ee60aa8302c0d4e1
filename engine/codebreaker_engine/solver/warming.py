"""One use of every kernel and book that a hint or a review can reach."""

from codebreaker_engine.packed import pack
from codebreaker_engine.setup import Setup
from codebreaker_engine.solver import opening_books
from codebreaker_engine.solver.greedy import measure_for, pick
from codebreaker_engine.solver.memo import new_memo
from codebreaker_engine.solver.parts import best_splitting_candidate
from codebreaker_engine.solver.ranking import NO_LIMIT
from codebreaker_engine.solver.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.symmetry import alike_colours, lowest_namings
from codebreaker_engine.solver.table import full_table
from codebreaker_engine.solver.tournament import ranked_guesses


def warm_up() -> None:
    table = full_table(Setup(pegs=2, colours=3))
    codes = table.guesses
    search = Search.start(table, new_memo(1))
    best_splitting_candidate(table.pegs, codes)
    least_cost(search, codes, NO_LIMIT, EXACT)
    cost_of_guess(search, codes, pack((1, 1)), NO_LIMIT, EXACT)
    ranked_guesses(search, codes, 1)
    alike = alike_colours(codes, table.colours, table.guess_repeats)
    lowest_namings(codes, alike)
    pick(table, codes, alike, measure_for("knuth", len(codes)))
    for book in opening_books.BOOKS:
        opening_books.load(book)
