import random

import pytest

from codebreaker_engine import STANDARD, Setup, code_for_seed, play
from tests.api.helpers import problem
from tests.support import VECTORS

STANDARD_JSON = {
    "pegs": 4,
    "colours": 6,
    "repeats": True,
    "guess_repeats": True,
    "max_guesses": 10,
    "hard": False,
    "scoring": "standard",
}


def test_a_game_in_play(api):
    assert api.post("/v1/play", json={"seed": 7, "guesses": ["1122"]}).json() == {
        "setup": STANDARD_JSON,
        "seed": 7,
        "date": None,
        "series": "code-breaker",
        "status": "playing",
        "turns": [{"guess": [1, 1, 2, 2], "exact": 0, "misplaced": 2, "remaining": 96}],
        "remaining": 96,
        "guesses_left": 9,
        "code": None,
    }


@pytest.mark.parametrize("body", [{}, {"seed": None, "guesses": [], "give_up": False}])
def test_a_new_game_draws_a_seed(api, body):
    games = [api.post("/v1/play", json=body).json() for _ in range(3)]
    assert len({game["seed"] for game in games}) == 3
    assert {(game["status"], game["remaining"], game["code"]) for game in games} == {
        ("playing", 1296, None)
    }


@pytest.mark.parametrize(
    ("guesses", "give_up", "status"),
    [
        (["6214"], False, "won"),
        (["1122"] * 9 + ["6214"], False, "won"),
        (["6214"], True, "won"),
        (["1122"] * 10, False, "lost"),
        (["1122"] * 10, True, "lost"),
        (["1122"], True, "gave_up"),
    ],
)
def test_the_end_shows_the_code(api, guesses, give_up, status):
    game = api.post("/v1/play", json={"seed": 7, "guesses": guesses, "give_up": give_up}).json()
    assert (game["status"], game["code"]) == (status, [6, 2, 1, 4])


def test_the_vectors_of_clues(api):
    for case in VECTORS["clues"]:
        body = {name: case[name] for name in ("setup", "code", "guess")}
        clue = {name: case[name] for name in ("exact", "misplaced")}
        assert api.post("/v1/score", json=body).json() == clue


def test_the_vectors_of_seeds_and_dailies(api):
    for case in VECTORS["seeds"] + VECTORS["dailies"]:
        body = {name: case.get(name) for name in ("setup", "seed", "date")}
        game = api.post("/v1/play", json={**body, "give_up": True}).json()
        assert (game["code"], game["seed"], game["date"]) == (
            case["code"],
            body["seed"],
            body["date"],
        )


def test_the_vectors_of_sizes(api):
    for case in VECTORS["sizes"]:
        assert (
            api.post("/v1/play", json={"setup": case["setup"]}).json()["remaining"] == case["codes"]
        )


def test_the_vectors_of_hinted_games(api):
    for case in VECTORS["hinted_games"]:
        body = {"setup": case["setup"], "seed": case["seed"], "guesses": []}
        for _ in case["turns"]:
            body["guesses"].append(api.post("/v1/hint", json=body).json()["guess"])
        assert api.post("/v1/play", json=body).json()["turns"] == case["turns"]


def test_the_longest_game_on_the_largest_board(api):
    setup, chance = Setup(6, 10, max_guesses=30), random.Random(1)
    guesses = [chance.choices(range(1, 11), k=6) for _ in range(30)]
    body = {"setup": {"pegs": 6, "colours": 10, "max_guesses": 30}, "seed": 1, "guesses": guesses}
    turns = api.post("/v1/play", json=body).json()["turns"]
    expected = play(setup, code_for_seed(setup, 1), guesses).remaining_after
    assert tuple(turn["remaining"] for turn in turns) == expected


def test_a_batch_answers_each_game_as_play_would(api):
    games = [
        {"seed": 7, "guesses": ["1122"]},
        {"seed": 7, "guesses": ["1127"]},
        3,
        {"date": "2027-03-14"},
    ]
    singles = [api.post("/v1/play", json=game).json() for game in games]
    singles[1]["pointer"] = "/games/1/guesses/0"
    singles[2]["pointer"] = "/games/2"
    assert api.post("/v1/batch", json={"games": games}).json() == {"games": singles}
    assert api.post("/v1/batch", json={"games": []}).json() == {"games": []}


def test_the_budget_admits_a_full_batch_of_standard_games(api):
    def lost_game(seed):
        wrong = [colour % 6 + 1 for colour in code_for_seed(STANDARD, seed)]
        return {"seed": seed, "guesses": [wrong] * 10}

    games = [lost_game(seed) for seed in range(2000)]
    answers = api.post("/v1/batch", json={"games": games}).json()["games"]
    assert [answer["status"] for answer in answers] == ["lost"] * 2000
    too_many = api.post("/v1/batch", json={"games": [*games, {}]})
    assert problem(too_many, 422, "invalid_request")["pointer"] == "/games"


def test_each_game_past_the_budget_is_too_hard(api):
    game = {"setup": {"pegs": 6, "colours": 10}, "seed": 1, "guesses": ["123456"] * 10}
    answers = api.post("/v1/batch", json={"games": [game] * 300}).json()["games"]
    errors = [answer.get("error") for answer in answers]
    paid_for = errors.count(None)
    assert 0 < paid_for < 300
    assert errors[paid_for:] == ["too_hard"] * (300 - paid_for)


def test_the_rules(api):
    rules = api.get("/v1/rules").json()
    assert rules["limits"]["pegs"] == {"min": 2, "max": 6}
    assert rules["presets"]["standard"]["setup"] == STANDARD_JSON
    assert rules["presets"]["standard"]["colour_names"][9] == "teal"
    assert rules["presets"]["classic"]["setup"]["repeats"] is False
    assert rules["strategies"] == [
        "first_fit",
        "knuth",
        "expected_size",
        "most_parts",
        "entropy",
        "best",
    ]
