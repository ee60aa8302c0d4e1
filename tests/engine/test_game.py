import doctest
import importlib
import itertools
import random
import subprocess
import sys

import pytest

import codebreaker_engine as engine
from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    Budget,
    ContradictionError,
    GameOverError,
    InvalidGuessError,
    InvalidRequestError,
    InvalidSetupError,
    Position,
    Setup,
    TooHardError,
    candidates,
    code_for_seed,
    hint,
    play,
    score,
)
from codebreaker_engine.counting import bitsets
from tests.engine import reference
from tests.support import ROOT

CODE, MISS = (6, 2, 1, 4), (1, 1, 2, 2)
TWO_GUESSES = Setup(max_guesses=2)
BULLS_AND_COWS = Setup(4, 10, repeats=False, guess_repeats=False)


@pytest.mark.parametrize(
    ("guesses", "give_up", "status", "guesses_left"),
    [
        ([], False, "playing", 2),
        ([], True, "gave_up", 2),
        ([MISS], False, "playing", 1),
        ([MISS], True, "gave_up", 1),
        ([CODE], True, "won", 1),
        ([MISS, CODE], False, "won", 0),
        ([MISS, MISS], False, "lost", 0),
        ([MISS, MISS], True, "lost", 0),
    ],
)
def test_status(guesses, give_up, status, guesses_left):
    game = play(TWO_GUESSES, CODE, guesses, give_up=give_up)
    assert (game.status, game.guesses_left) == (status, guesses_left)


def after(*turns, setup=STANDARD):
    return Position(setup, tuple(engine.Turn(*turn) for turn in turns))


@pytest.mark.parametrize(
    ("call", "error", "path", "words"),
    [
        (lambda: Setup(pegs=101), InvalidSetupError, ("setup", "pegs"), "2 to 100"),
        (lambda: Setup(colours=1), InvalidSetupError, ("setup", "colours"), "2 to 26"),
        (lambda: Setup(max_guesses=True), InvalidSetupError, ("setup", "max_guesses"), "True"),
        (lambda: Setup(repeats=0), InvalidSetupError, ("setup", "repeats"), "true or false"),
        (lambda: Setup(5, 4, False), InvalidSetupError, ("setup", "colours"), "at least 5"),
        (lambda: Setup(guess_repeats=False), InvalidSetupError, ("setup", "guess_repeats"), "off"),
        (lambda: code_for_seed(STANDARD, 2**32), InvalidRequestError, ("seed",), "4294967295"),
        (lambda: code_for_seed(STANDARD, 10**5000), InvalidRequestError, ("seed",), "huge"),
        (lambda: score(CODE, (1, 2)), InvalidGuessError, ("guess",), "not 2"),
        (lambda: play(CLASSIC, MISS), InvalidGuessError, ("code",), "This row repeats 1"),
        (lambda: play(STANDARD, CODE, [(1, 2)]), InvalidGuessError, ("guesses", 0), "4 pegs"),
        (lambda: play(STANDARD, CODE, [(0, 1, 2, 3)]), InvalidGuessError, ("guesses", 0), "from 1"),
        (lambda: play(STANDARD, CODE, [(7, 1, 2, 3)]), InvalidGuessError, ("guesses", 0), "to 6"),
        (
            lambda: play(BULLS_AND_COWS, CODE, [MISS]),
            InvalidGuessError,
            ("guesses", 0),
            "no repeats",
        ),
        (lambda: play(STANDARD, CODE, [CODE, MISS]), GameOverError, ("guesses", 1), "won"),
        (lambda: play(TWO_GUESSES, CODE, [MISS] * 3), GameOverError, ("guesses", 2), "is 2"),
        (lambda: hint(after((CODE, 4, 0))), GameOverError, (), "won"),
        (lambda: hint(after(*[(MISS, 0, 0)] * 10)), GameOverError, (), "is 10"),
        (lambda: hint(after((CODE, 4, 0), (MISS, 0, 2))), GameOverError, ("turns", 1), "won"),
        (lambda: hint(after((MISS, 5, 0))), InvalidRequestError, ("turns", 0, "exact"), "0 to 4"),
        (lambda: hint(after((MISS, 2, 3))), InvalidRequestError, ("turns", 0), "more than"),
        (lambda: hint(Position(), "minimax"), engine.InvalidStrategyError, (), "knuth"),
    ],
)
def test_faults_name_their_cause_and_place(call, error, path, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert caught.value.path == path


@pytest.mark.parametrize(
    ("turns", "first", "suspects"),
    [
        ([((1, 2, 3, 4), 3, 1)], 0, (0,)),
        ([(MISS, 0, 0), ((3, 3, 3, 3), 1, 0), ((1, 1, 1, 1), 1, 0)], 2, (0, 2)),
        ([(MISS, 0, 0), (MISS, 1, 0), (MISS, 1, 0)], 1, (0,)),
        ([(MISS, 0, 0), (MISS, 1, 0), (MISS, 2, 0)], 1, ()),
    ],
)
def test_contradictions(turns, first, suspects):
    with pytest.raises(ContradictionError) as caught:
        candidates(after(*turns))
    assert (caught.value.path, caught.value.suspects) == (("turns", first), suspects)


@pytest.mark.parametrize("setup", [STANDARD, CLASSIC, Setup(3, 10)], ids=reference.name_of)
def test_candidates_are_listed_and_paged_in_order(setup):
    for position in reference.careless_positions(setup, 3):
        expected, fitting = reference.fitting(position), candidates(position)
        assert (list(fitting), len(fitting)) == (expected, len(expected))
        assert fitting.first() == expected[0]
        for offset in (0, 1, len(expected) - 1, len(expected), 10**9):
            assert fitting.page(offset, 7) == expected[offset : offset + 7]


@pytest.mark.parametrize(
    ("setup", "opening"),
    [(Setup(6, 10), (1, 1, 2, 2, 3, 3)), (Setup(5, 2), (1, 1, 2, 2, 2)), (CLASSIC, (1, 2, 3, 4))],
)
def test_first_fit_opening(setup, opening):
    assert hint(Position(setup)).guess == opening


def test_a_budget_admits_a_full_standard_batch_and_then_runs_out():
    budget = Budget()
    for _ in range(2000):
        play(STANDARD, CODE, [MISS] * 10, budget=budget)
    with pytest.raises(TooHardError):
        play(STANDARD, CODE, [MISS], budget=Budget(1000))


def test_the_tally_cache_is_bounded_and_changes_no_answer(monkeypatch):
    setup, rng = Setup(5, 7), random.Random(4)
    games = [[reference.random_row(rng, setup, True) for _ in range(3)] for _ in range(50)]
    monkeypatch.setattr(bitsets, "TALLY_CACHE_BYTES", 50_000)
    cramped = [play(setup, code, guesses) for code, *guesses in games]
    assert 0 < bitsets._tallies.bytes_held <= 50_000
    monkeypatch.undo()
    assert [play(setup, code, guesses) for code, *guesses in games] == cramped


def test_playing_imports_no_compiler():
    program = (
        "import sys, codebreaker_engine as e;"
        "e.hint(e.play(e.STANDARD, (1, 2, 3, 4), [(1, 1, 2, 2)]).position);"
        "sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    "module",
    [
        "games.checking",
        "games.game",
        "puzzles.drawing",
        "puzzles.steps",
        "rules.conflicts",
        "counting.candidates",
        "rules.scoring",
        "rules.seeds",
        "solver.hints.strategies",
    ],
)
def test_examples_in_docstrings(module):
    imported = importlib.import_module(f"codebreaker_engine.{module}")
    result = doctest.testmod(imported, optionflags=doctest.ELLIPSIS)
    assert result.attempted
    assert not result.failed


def test_the_library_page_runs_and_lists_every_public_name():
    page = ROOT / "docs" / "library.md"
    result = doctest.testfile(str(page), module_relative=False)
    assert result.attempted
    assert not result.failed
    assert [name for name in engine.__all__ if f"`{name}" not in page.read_text()] == []


def test_no_released_name_goes_missing():
    released = """
        Line Notes Rating rate
        with_list Step explain puzzle
        Check Conflict check
        CLASSIC STANDARD STRATEGIES Budget Candidates Clue CodeBreakerError ContradictionError Game
        GameOverError Grade Hint InvalidGuessError InvalidRequestError InvalidSetupError
        InvalidStrategyError Position ReviewedTurn Row Setup TooHardError Tree Turn candidates
        code_for_date code_for_seed grade hint play review score solve
    """
    assert set(engine.__all__) == set(released.split())


def test_the_tallies_of_the_two_commonest_boards_fit_together(monkeypatch):
    ledger = bitsets._TallyLedger()
    monkeypatch.setattr(bitsets, "_tallies", ledger)
    held = []
    for pegs, colours in (4, 6), (5, 8):
        sets = bitsets.RowSets(pegs, colours)
        for guess in itertools.product(range(1, colours + 1), repeat=pegs):
            sets.narrow(sets.every_row, guess, 0, 0)
            held.append(ledger.bytes_held)
    assert held == sorted(held)
