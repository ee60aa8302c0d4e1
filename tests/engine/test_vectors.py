import datetime

import pytest

from codebreaker_engine import (
    Position,
    Setup,
    Turn,
    check,
    code_for_date,
    code_for_seed,
    hint,
    play,
    score,
    with_list,
)
from codebreaker_engine.rules.seeds import hash_label
from tests.support import VECTORS


@pytest.mark.parametrize("case", VECTORS["clues"])
def test_clues(case):
    assert score(case["code"], case["guess"]) == (case["exact"], case["misplaced"])
    game = play(Setup(**case["setup"]), case["code"], [case["guess"]])
    assert game.turns == ((tuple(case["guess"]), case["exact"], case["misplaced"]),)


@pytest.mark.parametrize("case", VECTORS["scorings"])
def test_scorings(case):
    for scoring in ("standard", "generous", "exact_only"):
        assert list(score(case["code"], case["guess"], scoring)) == case[scoring]


@pytest.mark.parametrize("case", VECTORS["list_seeds"])
def test_seeds_of_lists(case):
    setup = with_list(Setup(**case["setup"]), case["among"])
    assert list(code_for_seed(setup, case["seed"])) == case["code"]


@pytest.mark.parametrize("case", VECTORS["sizes"])
def test_sizes(case):
    setup = Setup(**case["setup"])
    assert setup.size == case["codes"]
    assert hint(play(setup, code_for_seed(setup, 0)).position).remaining == case["codes"]


@pytest.mark.parametrize("case", VECTORS["seeds"])
def test_seeds(case):
    assert hash_label(str(case["seed"])) == case["hash"]
    assert list(code_for_seed(Setup(**case["setup"]), case["seed"])) == case["code"]


@pytest.mark.parametrize("case", VECTORS["dailies"])
def test_dailies(case):
    assert hash_label(case["date"]) == case["hash"]
    assert list(code_for_date(datetime.date.fromisoformat(case["date"]))) == case["code"]
    assert list(code_for_date(datetime.datetime.fromisoformat(case["date"]))) == case["code"]


@pytest.mark.parametrize("case", VECTORS["series"])
def test_series(case):
    setup, series = Setup(**case["setup"]), case["series"]
    if "seed" in case:
        code = code_for_seed(setup, case["seed"], series=series)
    else:
        code = code_for_date(datetime.date.fromisoformat(case["date"]), setup, series=series)
    assert list(code) == case["code"]


@pytest.mark.parametrize("case", VECTORS["hinted_games"])
def test_hinted_games(case):
    setup = Setup(**case["setup"])
    code = code_for_seed(setup, case["seed"])
    game = play(setup, code)
    while game.status == "playing":
        game = play(setup, code, [*(turn.guess for turn in game.turns), hint(game.position).guess])
    assert turns_of(game) == case["turns"]


def turns_of(game):
    return [
        {**turn._asdict(), "guess": list(turn.guess), "remaining": remaining}
        for turn, remaining in zip(game.turns, game.remaining_after, strict=True)
    ]


@pytest.mark.parametrize("case", VECTORS["large_seeds"])
def test_seeds_on_large_boards(case):
    assert list(code_for_seed(Setup(**case["setup"]), case["seed"])) == case["code"]


@pytest.mark.parametrize("case", VECTORS["adversary_games"])
def test_adversary_games(case):
    game = play(Setup(**case["setup"]), "adversary", [turn["guess"] for turn in case["turns"]])
    assert (turns_of(game), list(game.code)) == (case["turns"], case["code"])


@pytest.mark.parametrize("case", VECTORS["checks"])
def test_checks(case):
    position = Position(Setup(**case["setup"]), tuple(Turn(**turn) for turn in case["turns"]))
    result = check(position, case["guess"])
    assert result.fits == case["fits"]
    assert [conflict._asdict() for conflict in result.conflicts] == case["conflicts"]
