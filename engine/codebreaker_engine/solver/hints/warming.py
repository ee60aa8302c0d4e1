"""Uses each kernel and book that a hint or a review can need, so that all are loaded."""

from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.books import opening_books
from codebreaker_engine.solver.exact.bounds import settle_by_candidate
from codebreaker_engine.solver.exact.costs import NO_LIMIT
from codebreaker_engine.solver.exact.knockout import ranked_guesses
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.kernels.greedy import measure_for, pick
from codebreaker_engine.solver.kernels.parts import parts_of
from codebreaker_engine.solver.kernels.symmetry import alike_colours, lowest_images, peg_symmetries
from codebreaker_engine.solver.kernels.table import full_table
from codebreaker_engine.solver.sampling import player


def warm_up() -> None:
    table = full_table(Setup(pegs=2, colours=3))
    codes = table.guesses
    guess = codes.item(0, 0), codes.item(0, 1)
    search = Search.start(table, new_memo(1))
    settle_by_candidate(table.rule, codes, 1, 1)
    parts_of(table.rule, codes, guess)
    least_cost(search, codes, NO_LIMIT, EXACT, 3)
    cost_of_guess(search, codes, guess, NO_LIMIT, EXACT, 3)
    ranked_guesses(search, codes, 1)
    alike = alike_colours(table.rule, codes, table.renamings)
    lowest_images(table.rule, codes, alike, peg_symmetries(table.rule, codes, table.colours)[0])
    pick(table, codes, alike, measure_for("knuth", len(codes)), search.stopped)
    player.warm_up()
    for book in opening_books.BOOKS:
        opening_books.load(book)
