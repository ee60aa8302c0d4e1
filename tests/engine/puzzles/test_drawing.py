import datetime
from collections import Counter

import pytest

from codebreaker_engine import (
    CLASSIC,
    Budget,
    InvalidRequestError,
    Setup,
    TooHardError,
    candidates,
    code_for_date,
    code_for_seed,
    play,
    puzzle,
    with_list,
)
from tests.engine.puzzles.plain_notes import fitting, level_of
from tests.engine.reference import codes_of
from tests.support import VECTORS

DAY = datetime.date(2027, 3, 14)
SETUPS = [
    Setup(),
    Setup(hard=True),
    Setup(4, 5, scoring="generous"),
    Setup(4, 4, scoring="exact_only"),
    Setup(3, 10, repeats=False, guess_repeats=False),
    Setup(5, 3, max_guesses=4),
]


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("setup", SETUPS, ids=repr)
def test_a_puzzle_has_one_code_no_spare_turn_and_its_level(setup, level):
    for seed in range(3):
        position = puzzle(setup, level=level, seed=seed)
        turns, codes = set(range(len(position.turns))), codes_of(setup)
        [code] = fitting(position, turns, codes)
        assert all(len(fitting(position, turns - {turn}, codes)) > 1 for turn in turns)
        assert level_of(position) == level

        # It is a legal game, which the answer wins.
        game = play(setup, code, [*(turn.guess for turn in position.turns), code])
        assert (game.status, game.turns[:-1]) == ("won", position.turns)
        assert 3 <= len(turns) <= 12


@pytest.mark.parametrize("case", VECTORS["puzzles"])
def test_the_puzzle_of_a_seed_or_a_date_never_changes(case):
    date = datetime.date.fromisoformat(case["date"]) if "date" in case else None
    position = puzzle(Setup(**case["setup"]), level=case["level"], seed=case.get("seed"), date=date)
    assert [[list(guess), *clue] for guess, *clue in position.turns] == case["turns"]
    assert list(candidates(position)) == [tuple(case["code"])]


def test_a_puzzle_never_has_the_code_of_the_game():
    tiny = Setup(2, 2)  # by chance, a quarter would
    for seed in range(40):
        assert code_for_seed(tiny, seed) not in candidates(puzzle(tiny, seed=seed))
    # This day's first draw is the daily code.
    day = datetime.date(2036, 5, 17)
    assert code_for_date(day) not in candidates(puzzle(date=day))


def test_days_differ():
    days = [puzzle(date=DAY + datetime.timedelta(days)) for days in range(60)]
    assert len(set(days)) == 60
    assert max(Counter(candidates(day).first() for day in days).values()) <= 2
    assert len({len(day.turns) for day in days}) >= 3


def test_a_budget_only_cuts_the_drawing_short():
    budget = Budget()
    drawn = puzzle(level=2, seed=1, budget=budget)
    needed = Budget().left - budget.left
    assert puzzle(level=2, seed=1, budget=Budget(needed)) == drawn
    with pytest.raises(TooHardError, match="level 2"):
        puzzle(level=2, seed=1, budget=Budget(needed - 1))


@pytest.mark.parametrize(
    ("setup", "level", "said"),
    [
        (Setup(2, 2), 3, "It may have none"),
        (Setup(max_guesses=1), 1, "max_guesses"),
        (Setup(7, 4), 1, "at most 6 pegs"),
    ],
)
def test_a_board_without_such_a_puzzle_is_too_hard(setup, level, said):
    with pytest.raises(TooHardError, match=said):
        puzzle(setup, level=level, seed=0, budget=Budget(20_000_000))


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ({}, "date"),
        ({"seed": 1, "date": DAY}, "date"),
        ({"date": "2027-03-14"}, "date"),
        ({"seed": -1}, "seed"),
        ({"seed": 1, "level": 4}, "level"),
        ({"seed": 1, "level": True}, "level"),
        ({"seed": 1, "setup": with_list(CLASSIC, [(1, 2, 3, 4)])}, "among"),
    ],
)
def test_bad_arguments(arguments, path):
    with pytest.raises(InvalidRequestError) as fault:
        puzzle(**arguments)
    assert fault.value.path == (path,)
