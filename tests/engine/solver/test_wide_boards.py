"""The exact solver past 6 pegs or 10 colours, against brute force and a published formula."""

import itertools
import random
from dataclasses import replace

import pytest

from codebreaker_engine import (
    Position,
    Setup,
    candidates,
    grade,
    hint,
    rate,
    score,
    solve,
    with_list,
)
from codebreaker_engine.rules.scoring import SCORINGS
from tests.engine import reference


def test_the_reach():
    widest = {2: 26, 3: 21, 4: 16, 5: 12, 6: 10, 7: 7, 8: 5, 9: 0}
    for pegs, colours in itertools.product(widest, range(2, 27)):
        assert Setup(pegs, colours).is_solvable == (colours <= widest[pegs])


def small_position(setup, rng, most):
    """Sorted guesses leave candidates with many symmetries."""
    while True:
        position, code = Position(setup), reference.random_row(rng, setup, True)
        while len(candidates(position)) > most:
            guess = reference.random_row(rng, setup, True)
            guess = tuple(sorted(guess)) if rng.random() < 0.7 else guess
            position = position.after(guess, *score(code, guess, setup.scoring))
        if len(candidates(position)) > most // 2:
            return position


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize(("pegs", "colours", "most"), [(7, 2, 14), (8, 2, 12), (2, 20, 9)])
def test_positions_agree_with_brute_force(pegs, colours, most, scoring):
    setup = Setup(pegs, colours, max_guesses=3000, scoring=scoring)
    rng, brute = random.Random(1), reference.BruteForce(setup)
    for left in (2, 3, 20) * 2:
        position = reference.with_left(small_position(setup, rng, most), left)
        codes, guess = tuple(candidates(position)), rng.choice(brute.guesses)
        least_lost, least_total = least = brute.least_cost(codes, left)
        advice = hint(position, "best")
        assert advice.expected_guesses == least_total / len(codes)
        assert brute.cost_of(codes, advice.guess, left) == least
        lost, total = brute.cost_of(codes, guess, left)
        rating = rate(position, guess)
        assert rating.risk == (lost - least_lost) / len(codes)
        assert rating.loss == max(0, total - least_total) / len(codes)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("setup", reference.WIDEST_SETUPS[:-1], ids=reference.name_of)
def test_lists_of_the_highest_colours_agree_with_brute_force(setup, scoring):
    """These rows take the top bits of both words, and give the clues with the highest keys."""
    rng, top = random.Random(2), setup.colours
    near = [(top,) * (setup.pegs - 1) + (colour,) for colour in range(1, top + 1)][-4:]
    mixed = [rng.choices([1, top - 1, top, top], k=setup.pegs) for _ in range(9)]
    listed = with_list(replace(setup, scoring=scoring), near + mixed, guess_among=True)
    codes = tuple(listed.among)
    least = reference.BruteForce(listed).least_cost(codes)
    assert (0, grade(listed, solve(listed, prove=True)).total) == least
    for strategy in reference.MEASURES:
        expected = reference.greedy_guess(listed, codes, strategy)
        assert hint(Position(listed), strategy).guess == expected


def test_a_tie_goes_to_the_lowest_guess_though_the_highest_are_negative_words():
    rng, setup = random.Random(3), Setup(4, 16)
    codes = sorted({(16, *rng.choices([1, 14, 15, 16], k=3)) for _ in range(9)})
    listed = with_list(setup, codes)
    assert hint(Position(listed), "knuth").guess == reference.greedy_guess(listed, codes, "knuth")


@pytest.mark.parametrize("colours", [12, 20, 26])
def test_two_pegs_have_the_published_optimum(colours):
    """The formula for an even number of colours is from Chen and Lin (2004)."""
    setup = Setup(2, colours, max_guesses=30)
    total = (8 * colours**3 + 51 * colours**2 - 74 * colours + 48) // 24
    assert grade(setup, solve(setup, prove=True)).total == total


@pytest.mark.parametrize(("scoring", "total"), [("generous", 607), ("exact_only", 615)])
def test_all_of_7x2_is_proven(scoring, total):
    """These totals, and 496 below, are also what a separate, plain search gave."""
    setup = Setup(7, 2, scoring=scoring)
    assert grade(setup, solve(setup, prove=True)).total == total


@pytest.mark.parametrize(("pegs", "total"), [(7, 496), (8, 1104)])
def test_a_hint_proves_the_opening_of_two_colours(pegs, total):
    setup = Setup(pegs, 2)
    assert hint(Position(setup)).expected_guesses == total / setup.size
    assert grade(setup, lambda position: hint(position).guess).total == total


@pytest.mark.parametrize(("setup", "peer"), [(Setup(7, 3), 4.0210), (Setup(3, 12), 5.9340)])
def test_best_is_below_the_published_average(setup, peer):
    assert grade(setup, solve(setup)).average < 0.995 * peer
