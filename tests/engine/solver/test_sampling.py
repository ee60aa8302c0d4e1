import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bench.large_boards import number_puzzle
from codebreaker_engine import (
    Budget,
    Position,
    Setup,
    TooHardError,
    Turn,
    candidates,
    hint,
    score,
    with_list,
)
from codebreaker_engine.budget import REQUEST_STEPS
from codebreaker_engine.rules.legality import check_guess
from codebreaker_engine.rules.seeds import code_for_seed
from codebreaker_engine.solver.sampling import climbing, player, walking
from codebreaker_engine.solver.sampling.beam import search_by_peg
from codebreaker_engine.solver.sampling.climbing import ranked
from codebreaker_engine.solver.sampling.history import History
from codebreaker_engine.solver.sampling.looking_ahead import costs_ahead
from codebreaker_engine.solver.sampling.plan import next_step
from codebreaker_engine.solver.sampling.player import sampled_guess
from codebreaker_engine.solver.sampling.tables import NothingFitsError
from tests.engine import reference

NO_REPEATS = {"repeats": False, "guess_repeats": False}


def board(pegs, colours, **rules):
    return Setup(pegs, colours, max_guesses=3000, **rules)


def scored(setup, code, guesses):
    turns = (Turn(tuple(guess), *score(code, guess, setup.scoring)) for guess in guesses)
    return Position(setup, tuple(turns))


def random_rows(setup, count, seed=0):
    rng, colours = random.Random(seed), range(1, setup.colours + 1)
    pick = rng.choices if setup.guess_repeats else rng.sample
    return [tuple(pick(colours, k=setup.pegs)) for _ in range(count)]


def play_out(setup, code, within, opening=()):
    """The guesses of `best` from the opening to the win. Each is legal, and none is a repeat."""
    position = scored(setup, code, opening)
    guesses = []
    while tuple(code) not in guesses:
        assert len(guesses) < within
        guess = hint(position, "best").guess
        check_guess(setup, position.turns, guess, ())
        assert guess not in [turn.guess for turn in position.turns]
        guesses.append(guess)
        position = position.after(guess, *score(code, guess, setup.scoring))
    return guesses


def sampled_candidates(position, seed):
    history = History.of(position)._replace(seed=seed)
    return [tuple(row) for row in (walking.sample_rows(history, Budget()).candidates + 1).tolist()]


SMALL_POSITIONS = [
    scored(Setup(), (1, 2, 3, 4), [(1, 1, 2, 2)]),
    scored(Setup(5, 5), (5, 5, 1, 2, 5), [(1, 2, 3, 4, 5), (1, 1, 1, 5, 5)]),
    scored(Setup(4, 8, **NO_REPEATS), (8, 2, 3, 1), [(1, 2, 4, 5)]),
    scored(Setup(6, 6, **NO_REPEATS), (6, 2, 3, 1, 5, 4), [(1, 2, 4, 5, 3, 6)]),
    scored(Setup(10, 2), (1, 2) * 5, [(1,) * 5 + (2,) * 5]),
]
OTHER_SCORINGS = [
    scored(Setup(5, 5, scoring="generous"), (5, 5, 1, 2, 5), [(1, 1, 1, 3, 5), (2, 2, 4, 4, 4)]),
    scored(Setup(5, 4, scoring="exact_only"), (4, 4, 1, 2, 4), [(1, 4, 1, 3, 3)]),
    scored(Setup(4, 6, repeats=False, scoring="exact_only"), (6, 2, 3, 1), [(1, 2, 2, 5)]),
]


@pytest.mark.parametrize("position", SMALL_POSITIONS + OTHER_SCORINGS)
def test_a_sample_with_room_for_all_is_nearly_all_the_candidates_and_nothing_else(position):
    expected, rows = set(reference.fitting(position)), sampled_candidates(position, seed=1)
    assert len(set(rows)) == len(rows)
    assert set(rows) <= expected
    assert len(rows) > 0.9 * len(expected)


@pytest.mark.parametrize("position", SMALL_POSITIONS)
def test_small_samples_are_spread_evenly_over_the_candidates(position, monkeypatch):
    monkeypatch.setattr(walking, "MAX_CODES", 8)
    expected = reference.fitting(position)
    seen = Counter(row for seed in range(200) for row in sampled_candidates(position, seed))
    assert set(seen) <= set(expected)
    assert seen.total() > 1500
    mean, freedom = seen.total() / len(expected), len(expected) - 1
    chi_squared = sum((seen[code] - mean) ** 2 / mean for code in expected)
    assert chi_squared < freedom + 4 * math.sqrt(2 * freedom)


def test_a_walk_that_meets_few_of_the_candidates_favours_no_kind():
    # After this clue a code is any row of the other nine colours: 43 million of them.
    position = Position(board(8, 10)).after((10,) * 8, 0, 0)
    rows = np.array(sampled_candidates(position, seed=1))
    assert len(rows) > 4000
    for peg in rows.T:
        assert np.bincount(peg, minlength=11)[1:] / len(rows) == pytest.approx(
            [1 / 9] * 9 + [0], abs=0.02
        )
    distinct = np.mean([len(set(row)) for row in rows.tolist()])
    assert distinct == pytest.approx(9 * (1 - (8 / 9) ** 8), abs=0.06)


def test_misfits_are_right_when_the_clues_fill_several_vectors():
    setup = board(12, 9)
    wrong = [Turn(guess, n % 3, n % 7) for n, guess in enumerate(random_rows(setup, 70))]
    sample = walking.sample_rows(History.of(Position(setup, tuple(wrong))), Budget(10**7))
    assert len(sample.rows) > 20
    for row, misfit in zip((sample.rows[:20] + 1).tolist(), sample.misfits, strict=False):
        clues = [(score(row, turn.guess), turn) for turn in wrong]
        assert misfit == sum(
            abs(clue.exact - turn.exact) + abs(sum(clue) - turn.exact - turn.misplaced)
            for clue, turn in clues
        )


@pytest.mark.parametrize(
    ("setup", "within"),
    [
        (board(3, 26), 14),
        (board(4, 17), 10),
        (board(19, 2), 11),
        (board(8, 10), 10),
        (board(8, 10, hard=True), 11),
        (board(12, 14), 14),
        (board(10, 10, **NO_REPEATS), 14),
        (board(10, 10, hard=True, **NO_REPEATS), 15),
        (board(9, 12, repeats=False), 13),
        (board(100, 2), 36),
        (board(37, 3), 23),
        (board(33, 26), 48),
        (board(4, 17, scoring="generous"), 10),
        (board(8, 10, scoring="generous"), 11),
        (board(7, 8, scoring="exact_only"), 15),
        (board(7, 8, scoring="exact_only", hard=True), 15),
        (board(28, 2, scoring="generous"), 15),
    ],
)
def test_a_code_is_cracked_quickly(setup, within):
    assert play_out(setup, code_for_seed(setup, 7), within)


@pytest.mark.parametrize(
    ("code", "within"),
    [
        ([20] * 100, 16),
        ([3, 19] * 50, 16),
        ([1] * 37 + [2, 9, 20], 18),
        ([5] * 23 + [20] * 18, 28),
        ([17] * 12, 8),
        ([4, 11] * 6, 10),
    ],
)
def test_a_patterned_code_is_cracked_quickly(code, within):
    assert play_out(board(len(code), 20), code, within)


def test_the_plan_goes_on_after_guesses_that_are_not_its_own():
    setup = board(48, 4)
    code = code_for_seed(setup, 1)
    own, strays = play_out(setup, code, 34), random_rows(setup, 3)
    opening = [strays[0], *own[:10], *strays[1:]]
    assert next_step(History.of(scored(setup, code, opening)), Budget()).strays == 3
    assert play_out(setup, code, 24, opening)


def test_many_guesses_that_are_not_the_plans_give_the_code_away():
    setup = board(40, 10)
    code = code_for_seed(setup, 1)
    assert hint(scored(setup, code, random_rows(setup, 150)), "best").guess == code


@pytest.mark.parametrize(("pegs", "colours", "played"), [(12, 14, 6), (60, 4, 2), (60, 4, 25)])
def test_the_last_guess_is_a_candidate(pegs, colours, played):
    setup = board(pegs, colours)
    code, position = code_for_seed(setup, 2), Position(setup)
    for _ in range(played):
        guess = hint(position, "best").guess
        position = position.after(guess, *score(code, guess))
    assert hint(replace(position, setup=replace(setup, max_guesses=played + 1)), "best").fits


@pytest.mark.parametrize("pegs", [10, 40])
def test_contradictory_clues_get_fresh_guesses_or_in_hard_mode_a_refusal(pegs):
    setup = board(pegs, 10)
    position = Position(setup).after((1,) * pegs, 0, 3)
    with pytest.raises(NothingFitsError):
        next_step(History.of(position.after((1,) * pegs, 4, 0)), Budget())
    with pytest.raises(TooHardError, match=f"With {pegs} pegs and 10 colours"):
        sampled_guess(replace(position, setup=replace(setup, hard=True)), Budget(10**7))
    for _ in range(12):
        position = position.after(sampled_guess(position, Budget(10**8)), 0, 0)
    assert len({turn.guess for turn in position.turns}) == 13


@pytest.mark.parametrize("position", SMALL_POSITIONS + OTHER_SCORINGS[:2])
def test_a_beam_with_room_for_all_finds_exactly_the_candidates(position):
    every_code = np.array(reference.codes_of(position.setup), np.uint8) - 1
    rows = search_by_peg(History.of(position), every_code, Budget()) + 1
    assert sorted(map(tuple, rows.tolist())) == reference.fitting(position)


# The guesses of `best` on 50x2 in hard mode for seed 3, a bit for each peg, until its walk fails.
OPENING_ON_50X2 = """
    0d1ca824c7101 0e60741be1bed 37609aadac2e6 0070c7f7ec81f 2bed0f01f85ac 07653a437be32
    3fa224d9f648a 3a87140fde8a7 13a85ebd52f88 1e8be991f826a 3b2e23c3223cf 29ae33d1b5ac4
    334525d4b33ce 0b332fc8362ed 35893743a47cb 38e4e349b27c3
"""


def test_hard_mode_gets_a_candidate_where_the_walk_finds_none(monkeypatch):
    setup, numbers = board(50, 2, hard=True), [int(row, 16) for row in OPENING_ON_50X2.split()]
    opening = [[1 + (number >> peg & 1) for peg in range(50)] for number in numbers]
    position = scored(setup, code_for_seed(setup, 3), opening)
    # A short walk fails as the whole one does, and saves the test a second.
    sample = walking.sample_rows(History.of(position), Budget(2 * 10**7))
    assert not len(sample.candidates)
    monkeypatch.setattr(player, "sample_rows", lambda *_: sample)
    assert hint(position, "best", budget=Budget(REQUEST_STEPS // 4)).fits


@pytest.mark.parametrize("position", OTHER_SCORINGS)
def test_guesses_are_ranked_by_the_parts_that_the_scoring_makes(position):
    codes, scoring = reference.fitting(position), position.setup.scoring
    guesses = np.array(random_rows(position.setup, 40), np.uint8) - 1
    order = ranked(History.of(position), np.array(codes, np.uint8) - 1, guesses, are_all=False)
    costs = [
        sum(len(part) * math.log2(len(part)) for part in reference.parts(codes, guess, scoring))
        for guess in map(tuple, (order + 1).tolist())
    ]
    assert costs == pytest.approx(sorted(costs), abs=0.01)


@pytest.mark.parametrize("position", SMALL_POSITIONS[1:3] + OTHER_SCORINGS)
def test_looking_ahead_splits_each_part_by_the_best_of_its_own_codes(position):
    setup, codes = position.setup, reference.fitting(position)[:60]
    guesses, costs = [*random_rows(setup, 8), *codes[:4]], np.arange(61) ** 2

    def rest(codes, guess):
        return [part for part in reference.parts(codes, guess, setup.scoring) if part != (guess,)]

    def cost_of(part):
        by_own = (len(part) + sum(len(each) ** 2 for each in rest(part, code)) for code in part)
        return len(part) ** 2 if len(part) <= 2 else min(len(part) ** 2 + 1, *by_own)

    found = costs_ahead(setup, *(np.array(rows, np.uint8) - 1 for rows in (codes, guesses)), costs)
    assert found.tolist() == [sum(map(cost_of, rest(codes, guess))) for guess in guesses]


def test_looking_ahead_takes_fewer_guesses(monkeypatch):
    position = Position(board(5, 13)).after("11234", 1, 1).after("55617", 1, 2)

    def total(position):
        fitting = candidates(position)
        if len(fitting) <= 2:
            return 2 * len(fitting) - 1
        guess = hint(position).guess
        clues = {score(code, guess) for code in fitting} - {(5, 0)}
        return len(fitting) + sum(total(position.after(guess, *clue)) for clue in clues)

    looking = total(position)
    monkeypatch.setattr(climbing, "_AHEAD_STEPS", 0)
    assert looking < total(position) - 0.01 * len(candidates(position))


@pytest.mark.parametrize(
    ("pegs", "colours", "opening"), [(5, 15, "12345"), (6, 13, "112345"), (7, 10, "1122334")]
)
def test_the_opening_is_the_one_with_the_lowest_published_average(pegs, colours, opening):
    assert hint(Position(board(pegs, colours))).guess == tuple(map(int, opening))


def test_a_number_puzzle_gets_a_row_that_fits():
    assert hint(number_puzzle(1), "best", budget=Budget()).fits


@pytest.mark.parametrize("scoring", ["standard", "generous", "exact_only"])
@pytest.mark.parametrize(
    ("rules", "guess_among"), [({}, False), ({}, True), ({"hard": True}, False)]
)
def test_a_code_on_a_list_is_cracked_quickly(scoring, rules, guess_among):
    rows = [
        (*row[:2], *(1 + colour % 5 for colour in row[2:]))
        for row in random_rows(board(5, 26), 500)
    ]
    setup = with_list(board(5, 26, scoring=scoring, **rules), rows, guess_among=guess_among)
    assert play_out(setup, code_for_seed(setup, 1), 14 if scoring == "exact_only" else 7)


def test_the_only_row_of_a_list_that_tells_the_candidates_apart_is_played():
    alike = [(colour, 26, 26, 26, 26) for colour in (1, 2, 3, 4, 5)]
    useless = [(25, *(colour + 5 for colour in row)) for row in random_rows(board(4, 19), 2000)]
    telling = (1, 2, 25, 25, 25), (1, 2, 2, 3, 25)
    setup = with_list(
        board(5, 26, scoring="generous"), [*alike, *useless, *telling], guess_among=True
    )
    advice = hint(Position(setup).after(alike[4], 4, 0), "best")
    assert (advice.guess, advice.remaining, advice.optimal) == (telling[1], 4, False)


@pytest.mark.parametrize("steps", [0, 10**7, 10**9])
def test_any_budget_gets_a_row_of_the_longest_list(steps):
    setup = with_list(board(7, 26), random_rows(board(7, 26), 20_000), guess_among=True)
    position, budget = Position(setup), Budget(steps)
    assert sampled_guess(position, budget, candidates(position)) in setup.among
    assert budget.left < steps or not steps


@pytest.mark.parametrize("steps", [0, 10**6, 10**8])
@pytest.mark.parametrize("setup", [board(100, 26), board(26, 26, **NO_REPEATS)])
def test_any_budget_gets_a_legal_guess_and_is_charged(setup, steps):
    # The walk starts at this code, from which every move is far uphill.
    code = [peg % 26 + 1 for peg in range(setup.pegs)]
    budget = Budget(steps)
    guess = sampled_guess(scored(setup, code, random_rows(setup, 1000)), budget)
    assert check_guess(setup, (), guess, ()) == guess
    assert 0 <= budget.left <= steps // 2


@pytest.mark.parametrize(
    ("setup", "expected"),
    [(board(8, 10), "52556182"), (board(30, 5), "113331231354315142254414234432")],
)
def test_every_machine_plays_the_same_game(setup, expected):
    guesses = play_out(setup, code_for_seed(setup, 3), 30)
    assert "".join(f"{colour:x}" for colour in guesses[-3]) == expected


def test_no_logarithm_is_so_near_a_half_that_another_machine_could_round_it_the_other_way():
    sizes, ranks = np.arange(1, 4097), np.arange(4096)
    for unrounded in (
        4096 * sizes * np.log2(sizes),
        4096 * sizes * np.log2((sizes + 7) / 8) / 3.2,
        256 * np.log((ranks + 0.5) / 4096),
        2 ** (16 - np.arange(257) / 16),
        16 * np.array([math.log2(math.factorial(n)) for n in range(101)]),
        16 * np.log2(np.arange(2, 101)[:, None] / np.arange(2, 27)),
    ):
        assert (abs(unrounded % 1 - 0.5) > 1e-13 * abs(unrounded)).all()
