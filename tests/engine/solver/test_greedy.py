from dataclasses import replace

import pytest

from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    STRATEGIES,
    Budget,
    Position,
    Setup,
    TooHardError,
    candidates,
    check,
    grade,
    hint,
    solve,
)
from codebreaker_engine.solver.hints import greedy_hints, guesses
from codebreaker_engine.trees.walk import walk
from tests.engine import reference

BIG = Setup(5, 8, max_guesses=30)


@pytest.mark.parametrize(
    ("setup", "strategy", "total", "worst"),
    [
        (STANDARD, "first_fit", 6508, 8),
        (STANDARD, "knuth", 5801, 5),
        (STANDARD, "expected_size", 5696, 6),
        (STANDARD, "most_parts", 5668, 6),
        (STANDARD, "entropy", 5722, 6),
        (STANDARD, "best", 5625, 6),
        (CLASSIC, "best", 1435, 5),
        (BIG, "first_fit", 217093, 12),
        (BIG, "knuth", 183966, 7),
        (BIG, "expected_size", 180287, 7),
        (BIG, "most_parts", 181834, 8),
        (BIG, "entropy", 179863, 8),
    ],
)
def test_known_totals(setup, strategy, total, worst):
    result = grade(setup, solve(setup, strategy))
    assert (result.solved, result.total, result.worst) == (setup.size, total, worst)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "setup", [STANDARD, CLASSIC, Setup(2, 2, False), Setup(hard=True)], ids=reference.name_of
)
def test_the_tree_is_the_one_that_hints_follow(setup, strategy):
    followed, _ = walk(setup, lambda turns, _: hint(Position(setup, turns), strategy).guess)
    assert followed == solve(setup, strategy)


@pytest.mark.parametrize(
    "setup",
    [
        Setup(2, 10),
        Setup(3, 7),
        Setup(4, 4),
        Setup(5, 3),
        Setup(6, 3),
        Setup(2, 13),
        Setup(7, 2),
        Setup(8, 2),
        Setup(4, 4, False),
        Setup(3, 8, False, False),
        Setup(5, 5, False, False),
        Setup(4, 5, hard=True),
        Setup(6, 3, hard=True),
        Setup(4, 6, False, hard=True),
    ],
    ids=reference.name_of,
)
def test_each_rule_equals_its_plain_form(setup):
    for seed in range(2):
        for position in reference.careless_positions(replace(setup, max_guesses=4), seed):
            codes = reference.fitting(position)
            for strategy in reference.MEASURES:
                expected = reference.greedy_guess(setup, codes, strategy)
                assert hint(position, strategy).guess == expected, (position, strategy)


@pytest.mark.parametrize("strategy", reference.MEASURES)
@pytest.mark.parametrize("setup", [STANDARD, Setup(hard=True)], ids=reference.name_of)
def test_a_table_in_pieces_gives_the_same_guess(setup, strategy, monkeypatch):
    positions = [Position(setup), *reference.careless_positions(setup, 5)]
    whole = [hint(position, strategy) for position in positions]
    monkeypatch.setattr(greedy_hints, "MAX_CACHED_GUESSES", 100)
    monkeypatch.setattr(guesses, "_PIECE", 100)
    assert [hint(position, strategy) for position in positions] == whole


@pytest.mark.parametrize("strategy", reference.MEASURES)
def test_the_budget_admits_any_position_up_to_5x8(strategy):
    # The price depends on the number of candidates alone, and the opening has the most.
    assert hint(Position(BIG), strategy, budget=Budget()).remaining == 32768


def test_on_the_largest_board_only_hard_positions_are_refused():
    opening = Position(Setup(6, 10))
    assert hint(opening, "knuth", budget=Budget()).remaining == 10**6
    hard = opening.after((1, 2, 3, 4, 5, 6), 1, 2).after((7, 8, 9, 1, 1, 2), 0, 2)
    assert len(candidates(hard)) > 10_000
    with pytest.raises(TooHardError):
        hint(hard, "entropy", budget=Budget())


def test_a_board_beyond_the_solver_has_best_and_where_it_can_be_counted_first_fit():
    countable, larger = (
        Position(Setup(pegs, 17)).after(range(1, pegs + 1), 1, 1) for pegs in (4, 8)
    )
    assert hint(countable, "first_fit").guess == candidates(countable).first()
    for position, remaining in (countable, len(candidates(countable))), (larger, None):
        advice = hint(position)
        assert (advice.strategy, advice.remaining, advice.optimal) == ("best", remaining, False)
        assert advice.fits == check(position, advice.guess).fits
        for strategy in reference.MEASURES:
            with pytest.raises(TooHardError, match="at most 8 pegs"):
                hint(position, strategy)
    with pytest.raises(TooHardError, match="first_fit"):
        hint(larger, "first_fit")
