"""One use of every kernel and book that a hint or a review can reach."""

from codebreaker_engine.packed import pack_all_rows
from codebreaker_engine.position import Position
from codebreaker_engine.reviews import review
from codebreaker_engine.setup import CLASSIC
from codebreaker_engine.solver import opening_books
from codebreaker_engine.solver.symmetry import alike_colours, lowest_namings
from codebreaker_engine.strategies import hint


def warm_up() -> None:
    position = Position(CLASSIC).after((1, 1, 2, 2), 0, 1)
    hint(position, "knuth")
    review(position.after((1, 1, 1, 1), 0, 0))
    rows = pack_all_rows(2, 2, True)
    lowest_namings(rows, alike_colours(rows, 2, True))
    for book in opening_books.BOOKS:
        opening_books.load(book)
