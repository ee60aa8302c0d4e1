"""`best` against brute force and published figures, with the guess limit and hard mode."""

import functools
import itertools
import math
import random
from dataclasses import replace

import pytest

from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    Budget,
    Position,
    Setup,
    candidates,
    grade,
    hint,
    review,
    solve,
    with_list,
)
from codebreaker_engine.counting.packed import pack_candidates, pack_codes, packing_for
from codebreaker_engine.prices import narrowing_steps
from codebreaker_engine.solver.exact.costs import LOST, NO_GUESS_LIMIT, NO_LIMIT
from codebreaker_engine.solver.exact.knockout import ranked_guesses
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.exact.sharing import cost_by_parts
from codebreaker_engine.solver.hints import best
from codebreaker_engine.solver.hints.guesses import Guesses
from codebreaker_engine.solver.hints.ratings import Rater
from codebreaker_engine.solver.kernels.clues import rule_of
from codebreaker_engine.solver.kernels.table import search_table
from codebreaker_engine.trees.walk import walk
from tests.engine import reference

hard_or_not = pytest.mark.parametrize("hard", [False, True], ids=["free", "hard"])


def figures_of(advice):
    """A hint's uncracked codes and total, as brute force gives them."""
    count = advice.remaining
    return count - round(advice.win_chance * count), round(advice.expected_guesses * count)


@hard_or_not
@pytest.mark.parametrize(
    "setup",
    [
        Setup(2, 2),
        Setup(2, 6),
        Setup(3, 3),
        Setup(4, 2),
        Setup(5, 2),
        Setup(2, 6, False),
        Setup(3, 4, False),
        Setup(2, 7, False, False),
        Setup(3, 4, False, False),
        Setup(4, 4, False, False),
    ],
    ids=reference.name_of,
)
def test_small_setups_equal_brute_force(setup, hard):
    brute = reference.BruteForce(replace(setup, hard=hard))
    codes = tuple(reference.codes_of(setup))
    for limit in (1, 2, 3, 4, 5, 3000):
        limited = replace(setup, hard=hard, max_guesses=limit)
        least = brute.least_cost(codes, math.inf if limit == 3000 else limit)
        proof = grade(limited, solve(limited, prove=True))
        assert (proof.games - proof.solved, proof.total) == least, limit
        assert figures_of(hint(Position(limited), "best")) == least, limit


@pytest.mark.parametrize(
    ("setup", "most_candidates"),
    [
        (STANDARD, 8),
        (CLASSIC, 8),
        (Setup(3, 6), 12),
        (Setup(6, 3), 8),
        (Setup(4, 6, False, False), 10),
        (Setup(5, 5, False, False), 10),
        (Setup(hard=True), 50),
        (Setup(repeats=False, hard=True), 40),
        (Setup(3, 8, hard=True), 40),
        (Setup(6, 7, hard=True), 40),
    ],
    ids=lambda value: reference.name_of(value) if isinstance(value, Setup) else "",
)
def test_random_positions_equal_brute_force(setup, most_candidates):
    brute = reference.BruteForce(setup)
    compared = 0
    for seed in range(6):
        for position, later in itertools.pairwise(reference.careless_positions(setup, seed)):
            if 2 < len(candidates(position)) <= most_candidates:
                for left in (1, 2, 3, 4, math.inf):
                    compare_a_turn(brute, position, later.turns[-1], left)
                compared += 1
                break
    assert compared >= 3


def compare_a_turn(brute, position, turn, left):
    position = reference.with_left(position, min(left, 100))
    codes = tuple(candidates(position))
    least_lost, least_total = least = brute.least_cost(codes, left)
    advice = hint(position, "best")
    assert figures_of(advice) == brute.cost_of(codes, advice.guess, left) == least, position
    assert advice.fits or not position.setup.hard

    lost, total = brute.cost_of(codes, turn.guess, left)
    played = Rater(position, candidates(position)).compare(turn.guess, min(left, 100), Budget())
    assert played.risk == (lost - least_lost) / len(codes), position
    assert played.loss == max(0, total - least_total) / len(codes)


@hard_or_not
@pytest.mark.parametrize(
    "setup", [Setup(2, 7), Setup(3, 4), Setup(3, 5, False, False)], ids=reference.name_of
)
def test_any_set_and_any_limits_with_a_crowded_memo(setup, hard):
    setup = replace(setup, hard=hard)
    rng, brute = random.Random(6), reference.BruteForce(setup)
    packing, every = packing_for(setup), pack_codes(setup)
    search = Search.start(search_table(setup), new_memo(16))

    def least_cost_of(part, limit, left):
        return least_cost(search, part, limit, EXACT, left).cost

    def check(find, lost, total):
        least = lost * LOST + total
        for limit in (max(1, least - LOST), least - 2, least, least + 1, least + LOST, NO_LIMIT):
            cost = find(limit)
            assert cost == least if least < limit else limit <= cost <= least

    for _ in range(6):
        codes = every[sorted(rng.sample(range(setup.size), rng.randint(3, 24 if hard else 14)))]
        rows = tuple(packing.unpack(places) for places, _ in codes.tolist())
        guess = rng.choice(rows if hard else brute.guesses)
        for left in rng.sample([1, 2, 3, 4, NO_GUESS_LIMIT], 5):
            plain_left = math.inf if left == NO_GUESS_LIMIT else left
            check(
                functools.partial(least_cost_of, codes, left=left),
                *brute.least_cost(rows, plain_left),
            )
            cost = brute.cost_of(rows, guess, plain_left)
            whole = functools.partial(cost_of_guess, search, codes, packing.pack(guess))
            check(functools.partial(whole, width=EXACT, guesses_left=left), *cost)
            by_parts = functools.partial(cost_by_parts, rule_of(setup), codes, packing.pack(guess))
            of_part = functools.partial(least_cost_of, left=left - 1)
            check(functools.partial(by_parts, guesses_left=left, least_cost_of=of_part), *cost)


@pytest.mark.parametrize(
    ("setup", "limit", "solved", "total"),
    [
        (STANDARD, 2, 14, 3873),
        (STANDARD, 3, 132, 5038),
        (STANDARD, 4, 768, 5612),
        (STANDARD, 5, 1296, 5626),  # Koyama and Lai, 1993
        (STANDARD, 3000, 1296, 5625),
        (CLASSIC, 2, 11, 1068),
        (CLASSIC, 3, 81, 1351),
        (CLASSIC, 4, 294, 1436),
        (Setup(hard=True), 10, 1296, 5660),
        (Setup(hard=True), 5, 1287, 5666),
        (Setup(repeats=False, hard=True), 10, 360, 1453),
    ],
)
def test_hints_keep_what_the_opening_promises(setup, limit, solved, total):
    setup = replace(setup, max_guesses=limit)
    assert figures_of(hint(Position(setup), "best")) == (setup.size - solved, total)
    _, result = walk(setup, lambda turns, _: hint(Position(setup, turns), "best").guess)
    assert (result.solved, result.total) == (solved, total)


def test_the_last_guess_has_its_true_chance():
    advice = hint(Position(Setup(max_guesses=2)).after((1, 1, 2, 2), 2, 1), "best")
    assert (advice.fits, advice.optimal, advice.remaining) == (True, True, 32)
    assert advice.win_chance == 1 / 32


@pytest.mark.parametrize(
    "setup",
    [Setup(4, 8), Setup(5, 8, False), Setup(6, 10), Setup(4, 12), Setup(7, 4), Setup(9, 9, False)],
    ids=reference.name_of,
)
def test_the_last_guess_is_a_candidate_on_every_board(setup):
    for position in itertools.islice(reference.careless_positions(setup, 3), 3):
        assert hint(reference.with_left(position, 1), "best").fits


def test_with_two_guesses_left_a_crowded_position_is_proven():
    position = reference.with_left(Position(Setup(5, 8)).after((1, 1, 2, 3, 4), 1, 1), 2)
    advice = hint(position, "best")
    parts = reference.parts(candidates(position), advice.guess)
    assert advice.win_chance == len(parts) / advice.remaining
    assert advice.guess == hint(position, "most_parts").guess


def test_a_limit_that_costs_nothing_changes_no_hint():
    for seed in range(6):
        for position in reference.careless_positions(STANDARD, seed):
            far = hint(reference.with_left(position, 2000), "best")
            assert hint(reference.with_left(position, 6), "best") == far


@pytest.mark.parametrize(
    "setup", [Setup(5, 8, hard=True), Setup(6, 10, hard=True)], ids=reference.name_of
)
def test_hard_mode_is_kept_where_nothing_is_proven(setup):
    positions = [Position(setup), *itertools.islice(reference.careless_positions(setup, 1), 2)]
    hints = [hint(position, "best") for position in positions]
    assert not hints[0].optimal
    assert all(advice.fits for advice in hints)


@pytest.mark.parametrize(("setup", "total"), [(STANDARD, 5625), (Setup(4, 7), 11228)])
def test_published_optima_are_proven(setup, total):
    assert grade(setup, solve(setup, prove=True)).total == total


@pytest.mark.parametrize(
    "setup",
    [Setup(5, 8), Setup(6, 10), Setup(6, 9, False, False)],
    ids=reference.name_of,
)
def test_the_biggest_small_boards_always_get_an_honest_answer(setup):
    positions = list(itertools.islice(reference.careless_positions(setup, 7), 5))
    hints = [hint(position, "best") for position in positions]
    assert not hints[0].optimal
    assert hints[0].expected_guesses is None
    for position, advice in zip(positions, hints, strict=True):
        sizes = candidates(position)._sizes_by_clue(advice.guess)
        assert advice.remaining == 1 or len(sizes) > 1
    for turn in review(positions[-1]):
        assert turn.optimal or turn.loss in (None, 1)


@pytest.mark.parametrize("spare", [0, 1_500_000, 3_000_000])
def test_a_spent_budget_gives_an_unproven_guess(spare):
    bookless = Setup(4, 7)
    position = Position(bookless).after((1, 1, 1, 1), 0, 0)
    advice = hint(position, "best", budget=Budget(narrowing_steps(bookless, 1) + spare))
    assert (advice.optimal, advice.expected_guesses, advice.remaining) == (False, None, 1296)
    (turn,) = review(position, budget=Budget(narrowing_steps(bookless, 1) + spare))
    assert (turn.optimal, turn.loss) == (False, None)


@pytest.mark.parametrize("setup", [Setup(4, 16), Setup(8, 4)], ids=reference.name_of)
def test_a_shortlist_made_in_pieces_starts_as_a_ranking_of_the_whole_table(setup):
    position = next(
        each for each in reference.careless_positions(setup, 1) if len(candidates(each)) < 300
    )
    codes = pack_candidates(setup, candidates(position))
    guesses = Guesses(setup, codes, Budget())
    whole = ranked_guesses(Search.start(guesses.whole_table, new_memo(1)), codes, 20)
    assert (len(codes) > 20, guesses.shortlist(20, 10**9)) == (True, whole)


@pytest.mark.parametrize("sampled", [2, 8192], ids=["by a ranking of all", "by a sample"])
def test_a_few_codes_are_proven_among_a_million_guesses(sampled, monkeypatch):
    monkeypatch.setattr(best, "_QUICK_PROOF_GUESSES", sampled)
    codes = [(colour, 10, 9, 8, 7, 11 - colour) for colour in range(1, 6)]
    advice = hint(Position(with_list(Setup(6, 10), codes)), "best")
    assert (advice.fits, advice.expected_guesses) == (False, 2)
