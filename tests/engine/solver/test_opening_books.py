import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from codebreaker_cli.solving import files
from codebreaker_engine import (
    Budget,
    Position,
    Setup,
    candidates,
    grade,
    hint,
    review,
    score,
    solve,
)
from codebreaker_engine.counting.packed import pack_candidates
from codebreaker_engine.rules.seeds import code_at
from codebreaker_engine.solver.books import opening_books
from codebreaker_engine.solver.books.opening_books import BOOKS
from codebreaker_engine.solver.exact.costs import NO_LIMIT
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, least_cost
from codebreaker_engine.solver.hints.best import search_for_best
from codebreaker_engine.solver.hints.book_hints import book_choice
from codebreaker_engine.solver.kernels.table import search_table
from codebreaker_engine.solver.whole_trees.long_search import WIDE_SEARCH_PROVES
from codebreaker_engine.trees.walk import walk
from codebreaker_wire.strategy_file import read_strategy
from tests.support import ROOT

FOLDER = Path(opening_books.__file__).parent
TOTALS = {
    "4x6.json.gz": 5625,
    "4x6-in-5.json.gz": 5626,
    "4x6-in-4.json.gz": 5612,
    "4x8.json.gz": 20471,
    "4x8-no-repeats.json.gz": 7797,
    "5x6.json.gz": 36721,
    "5x6-no-repeats.json.gz": 3239,
    "5x7.json.gz": 85645,
    "5x8.json.gz": 178325,
    "5x8-no-repeats.json.gz": 34268,
    "4x10-no-repeats-no-guess-repeats.json.gz": 26274,
}
each_book = pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.file_name)


def test_every_file_is_a_book():
    assert {file.name for file in FOLDER.glob("*.gz")} == {book.file_name for book in BOOKS}


@each_book
def test_a_book_cracks_all_the_codes_that_it_can(book):
    setup, tree = read_strategy(files.read(FOLDER / book.file_name))
    assert (setup, tree) == (book.setup, solve(book.setup, prove=book.is_limited))
    result = grade(setup, tree)
    cracked = 768 if setup.max_guesses == 4 else setup.size
    assert (result.solved, result.total) == (cracked, TOTALS[book.file_name])
    assert min(result.worst, setup.max_guesses) == book.worst == opening_books.worst_of(tree)


@each_book
def test_the_docs_give_a_books_command_and_total(book):
    lines = (ROOT / "docs" / "internals" / "solver.md").read_text().splitlines()
    (row,) = (line for line in lines if f"`{book.file_name}`" in line)
    assert f"`{' '.join(book.arguments)}`" in row
    assert f"| {TOTALS[book.file_name]} " in row


@pytest.mark.parametrize("limit", [4, 5, 6, 10])
def test_on_the_standard_board_a_book_gives_just_what_the_search_would(limit):
    setup = Setup(max_guesses=limit)

    def choose(turns, _remaining):
        position, left = Position(setup, turns), limit - len(turns)
        fitting = candidates(position)
        entry = opening_books.look_up(position)
        booked = entry and book_choice(position, entry, fitting, left, Budget())
        searched = search_for_best(setup, pack_candidates(setup, fitting), Budget(), left)
        assert booked[:2] == searched[:2] if booked else left <= 2
        return searched.guess

    tree, result = walk(setup, choose)
    assert (tree, result.total) == (solve(setup), {4: 5612, 5: 5626}.get(limit, 5625))


def test_a_hint_on_a_book_loads_no_compiler():
    program = (
        "import sys; from codebreaker_engine import Position, hint;"
        "print(hint(Position().after((1, 1, 2, 3), 1, 1), 'best').optimal, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True False\n"


@pytest.mark.parametrize("book", [b for b in BOOKS if not b.is_limited], ids=lambda b: b.file_name)
def test_hints_follow_a_book_and_what_it_calls_proven_is(book):
    setup, rng = replace(book.setup, max_guesses=12), random.Random(8)
    search = Search.start(search_table(setup), new_memo(2**16))
    for _ in range(4):
        code, position = code_at(setup, rng.randrange(setup.size)), Position(setup)
        while True:
            advice = hint(position, "best")
            assert advice.guess == opening_books.load(book).guess_after(position.turns)
            assert advice.optimal == book.proves(advice.remaining)
            if advice.remaining <= WIDE_SEARCH_PROVES:
                codes = pack_candidates(setup, candidates(position))
                least = least_cost(search, codes, NO_LIMIT, EXACT, 12).cost
                assert advice.expected_guesses == least / advice.remaining
            position = position.after(advice.guess, *score(code, advice.guess))
            if advice.guess == code:
                break
        assert {turn.loss for turn in review(position)} <= {0, None}


def test_a_command_regenerates_a_book():
    setup = Setup(4, 8, repeats=False)
    assert solve(setup, prove=True) == opening_books.load(opening_books.book_for(setup))


def test_off_the_book_best_searches():
    position = Position(Setup(4, 8)).after((8, 8, 7, 7), 1, 1)
    assert opening_books.look_up(position) is None
    assert hint(position, "best").optimal


@each_book
def test_a_book_claims_no_more_than_its_command_proves(book):
    assert book.proven_up_to <= WIDE_SEARCH_PROVES


def test_a_book_is_left_where_it_would_pass_the_limit():
    setup = Setup(4, 8, repeats=False, max_guesses=4)
    book = grade(setup, opening_books.load(opening_books.book_for(setup)))
    _, hinted = walk(setup, lambda turns, _: hint(Position(setup, turns), "best").guess)
    assert hinted.solved > book.solved
    assert not hint(Position(setup), "best").optimal


def test_hard_mode_has_no_book():
    assert opening_books.look_up(Position(Setup(4, 8, hard=True))) is None
