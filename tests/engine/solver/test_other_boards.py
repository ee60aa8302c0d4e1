"""The solver under each scoring and on lists, against a brute force that assumes nothing."""

import itertools
import random
from dataclasses import replace

import pytest

from codebreaker_engine import Position, Setup, grade, hint, review, score, solve, with_list
from codebreaker_engine.rules.scoring import SCORINGS
from tests.engine import reference

BOARDS = [(2, 5), (3, 3), (3, 4), (4, 3), (5, 2), (6, 2)]


def random_setup(scoring, seed, boards=BOARDS, most=15):
    """A small board with any rules. Half of the lists are patterns, which have symmetries."""
    rng = random.Random(f"{scoring} {seed}")
    pegs, colours = rng.choice(boards)
    repeats = colours < pegs or rng.random() < 0.7
    rules = (
        repeats,
        repeats or rng.random() < 0.5,
        rng.choice([2, 3, 3, 4, 12]),
        rng.random() < 0.25,
    )
    setup = Setup(pegs, colours, *rules, scoring)
    rows = reference.codes_of(setup)
    if rng.random() < 0.5:
        allowed = [rng.sample(range(1, colours + 1), rng.randint(2, colours)) for _ in range(pegs)]
        rows = [row for row in itertools.product(*allowed) if row in rows] or rows
    among = rows[:most] if seed % 2 else rng.sample(rows, min(most, len(rows)))
    return with_list(setup, among, guess_among=rng.random() < 0.6)


@pytest.mark.parametrize(
    ("setup", "total"),
    [
        (Setup(3, 4), 206),
        (Setup(3, 4, scoring="generous"), 202),
        (Setup(3, 4, scoring="exact_only"), 280),
        (Setup(4, 4), 905),
        (Setup(4, 4, scoring="generous"), 902),
        (with_list(Setup(3, 6), itertools.product(range(1, 6), range(1, 7), range(1, 7))), 689),
    ],
)
def test_the_least_totals_are_proven(setup, total):
    assert grade(setup, solve(setup, prove=True)).total == total


@pytest.mark.parametrize("scoring", SCORINGS)
def test_proofs_and_hints_agree_with_brute_force(scoring):
    for seed in range(25):
        setup = random_setup(scoring, seed)
        codes, brute = tuple(setup.among), reference.BruteForce(setup)
        lost, total = least = brute.least_cost(codes, setup.max_guesses)
        result = grade(setup, solve(setup, prove=True))
        assert (result.games - result.solved, result.total) == least, setup
        advice = hint(Position(setup), "best")
        assert advice.optimal
        assert advice.expected_guesses == total / len(codes)
        assert advice.win_chance == (len(codes) - lost) / len(codes)
        assert advice.guess in (codes if setup.hard else brute.guesses)
        assert brute.cost_of(codes, advice.guess, setup.max_guesses) == least


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("max_guesses", [3, 10])
def test_whole_boards_agree_with_brute_force(scoring, hard, max_guesses):
    setup = Setup(3, 3, max_guesses=max_guesses, hard=hard, scoring=scoring)
    least = reference.BruteForce(setup).least_cost(tuple(reference.codes_of(setup)), max_guesses)
    result = grade(setup, solve(setup, prove=True))
    assert (result.games - result.solved, result.total) == least


@pytest.mark.parametrize("scoring", SCORINGS)
def test_a_symmetry_of_the_candidates_is_used_only_if_the_list_of_guesses_has_it(scoring):
    """After a row of 7s gets nothing, the candidates are a pattern, and rows with a 7 are not."""
    rng = random.Random(scoring)
    board, sevens = Setup(4, 7, scoring=scoring), (7, 7, 7, 7)
    others = [row for row in reference.codes_of(board) if 7 in row]
    alike_in_colours = tuple((1, 1, 1, colour) for colour in range(2, 7))
    alike_in_pegs = tuple(sorted(set(itertools.permutations((1, 1, 2, 3)))))[:6]
    one_odd_peg = tuple(sorted(set(itertools.permutations((1, 1, 1, 2)))))
    for codes in (alike_in_colours, alike_in_pegs, one_odd_peg) * 10:
        setup = with_list(board, [*codes, *rng.sample(others, 4), sevens], guess_among=True)
        position, brute = Position(setup).after(sevens, 0, 0), reference.BruteForce(setup)
        advice = hint(position, "best")
        assert advice.expected_guesses == brute.least_cost(codes)[1] / len(codes)
        assert brute.cost_of(codes, advice.guess) == brute.least_cost(codes)


@pytest.mark.parametrize("scoring", SCORINGS)
def test_the_greedy_strategies_follow_the_rules(scoring):
    for seed in range(12):
        setup = random_setup(scoring, seed, [*BOARDS, (4, 4), (6, 3)], most=40)
        codes = list(setup.among)
        for strategy in reference.MEASURES if len(codes) > 2 else ():
            expected = reference.greedy_guess(setup, codes, strategy)
            assert hint(Position(setup), strategy).guess == expected, (setup, strategy)
        assert hint(Position(setup), "first_fit").guess == codes[0]


@pytest.mark.parametrize("scoring", SCORINGS)
def test_a_review_proves_the_true_loss(scoring):
    for seed in range(8):
        setup = replace(random_setup(scoring, seed), max_guesses=12)
        codes, brute = tuple(setup.among), reference.BruteForce(setup)
        guess = codes[-1] if setup.hard else brute.guesses[seed % len(brute.guesses)]
        (turn,) = review(Position(setup).after(guess, *score(codes[0], guess, scoring)))
        wasted = brute.cost_of(codes, guess)[1] - brute.least_cost(codes)[1]
        assert turn.loss == wasted / len(codes)


def test_a_book_serves_only_the_rules_that_it_was_made_for():
    assert hint(Position(Setup(4, 8)), "best").optimal
    assert not hint(Position(Setup(4, 8, scoring="generous")), "best").optimal
    few = with_list(Setup(4, 8), [(8, 8, 8, 8), (8, 8, 8, 7), (8, 8, 7, 7)], guess_among=True)
    assert hint(Position(few), "best").expected_guesses == 5 / 3
    assert grade(few, solve(few)).total == 5
