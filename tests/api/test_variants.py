"""Hard mode, the makers, checking a row, and large boards."""

import random

import pytest

import codebreaker_engine as engine
from codebreaker_api.limits import scheduler
from tests.api.helpers import problem, server_in_thread
from tests.support import VECTORS

AFTER_1122 = {"turns": [{"guess": "1122", "exact": 1, "misplaced": 2}]}
COUNTABLE = {"pegs": 4, "colours": 17}
UNCOUNTABLE = {"pegs": 8, "colours": 10}


def post(api, route, **body):
    return api.post(f"/v1/{route}", json=body).raise_for_status().json()


def refusal(api, route, error, **body):
    return problem(api.post(f"/v1/{route}", json=body), 422, error)


def test_a_reply_says_whether_the_game_is_hard(api):
    assert post(api, "play")["setup"]["hard"] is False
    assert post(api, "play", setup={"hard": True})["setup"]["hard"] is True


@pytest.mark.parametrize("route", ["play", "hint", "review", "candidates"])
def test_hard_mode_names_the_clue_that_a_guess_breaks(api, route):
    game = {"setup": {"hard": True}, "seed": 7, "guesses": ["1122", "3344"]}
    fault = refusal(api, route, "invalid_guess", **game)
    assert fault["pointer"] == "/guesses/1"
    assert "Guess 1 got 0 exact and 2 misplaced" in fault["detail"]


def test_a_hard_daily_has_the_same_code(api):
    daily = {"date": "2027-03-14", "give_up": True}
    assert post(api, "play", setup={"hard": True}, **daily)["code"] == [1, 2, 4, 1]
    refusal(api, "play", "invalid_setup", setup={"hard": True, "pegs": 5}, **daily)


def test_the_callers_code_is_echoed_only_at_the_end(api):
    game = post(api, "play", code="6214", guesses=["1122"])
    assert game == post(api, "play", seed=7, guesses=["1122"]) | {"seed": None, "series": None}
    assert game["code"] is None
    assert post(api, "play", code="6214", give_up=True)["code"] == [6, 2, 1, 4]
    assert post(api, "hint", code="6214", guesses=["1122"])["remaining"] == 96


def test_the_adversary(api):
    game = post(api, "play", maker="adversary", guesses=["1122", "3345", "3456"])
    clues = [(turn["exact"], turn["misplaced"], turn["remaining"]) for turn in game["turns"]]
    assert (clues, game["seed"], game["code"]) == (
        [(0, 0, 256), (1, 1, 46), (1, 2, 12)],
        None,
        None,
    )
    given_up = post(api, "play", maker="adversary", guesses=["1122"], give_up=True)
    assert given_up["code"] == [3, 3, 3, 3]


@pytest.mark.parametrize(
    ("body", "error", "pointer"),
    [
        ({"seed": 0, "code": "1122"}, "invalid_request", "/code"),
        ({"date": "2027-03-14", "maker": "adversary"}, "invalid_request", "/maker"),
        ({"code": "1122", "maker": "adversary"}, "invalid_request", "/maker"),
        ({"maker": "friend"}, "invalid_request", "/maker"),
        ({"code": "adversary"}, "invalid_guess", "/code"),
        ({"code": []}, "invalid_guess", "/code"),
        ({"code": "1127"}, "invalid_guess", "/code"),
        ({"code": "1122", "setup": {"repeats": False}}, "invalid_guess", "/code"),
        ({"maker": "adversary", "turns": []}, "invalid_request", "/maker"),
    ],
)
def test_a_game_has_one_legal_maker(api, body, error, pointer):
    assert refusal(api, "hint", error, **body)["pointer"] == pointer


def test_checking_a_row(api):
    ruled_out = post(api, "check", guess="1234", **AFTER_1122)
    assert ruled_out["fits"] is False
    assert ruled_out["conflicts"] == [{"turn": 0, "exact": 1, "misplaced": 1}]
    assert post(api, "check", guess="1213", **AFTER_1122)["fits"] is True
    repeated = post(api, "check", guess="1123", setup={"repeats": False})
    assert (repeated["fits"], repeated["conflicts"]) == (False, [])
    assert "repeats 1" in repeated["detail"]
    assert refusal(api, "check", "invalid_request", **AFTER_1122)["pointer"] == "/guess"
    assert refusal(api, "check", "invalid_guess", guess="123")["pointer"] == "/guess"


def test_best_plays_for_the_limit_and_a_review_shows_the_risk(api):
    setup, turn = {"max_guesses": 2}, {"guess": "1122", "exact": 2, "misplaced": 1}
    hint = post(api, "hint?strategy=best", setup=setup, turns=[turn])
    assert (hint["fits"], hint["win_chance"]) == (True, 1 / 32)
    assert post(api, "hint", setup=setup, turns=[turn])["win_chance"] is None
    wasted = post(api, "review", setup=setup, turns=[turn, turn])["turns"][1]
    assert wasted["risk"] == pytest.approx(1 / 32)
    assert post(api, "review", turns=[turn, turn])["turns"][1]["estimated_loss"] == 1


def test_the_rules_keep_the_large_limits_apart(api):
    large = api.get("/v1/rules").json()["large_limits"]
    spans = {name: (span["min"], span["max"]) for name, span in large.items()}
    assert spans == {"pegs": (2, 100), "colours": (2, 26), "max_guesses": (1, 3000)}


def test_the_vectors_of_large_seeds(api):
    for case in VECTORS["large_seeds"]:
        game = post(api, "play", setup=case["setup"], seed=case["seed"], give_up=True)
        assert game["code"] == case["code"]


def test_a_long_game_on_the_largest_board(api):
    chance, setup = random.Random(1), {"pegs": 100, "colours": 26, "max_guesses": 3000}
    guesses = [chance.choices(range(1, 27), k=100) for _ in range(200)]
    typed = [" ".join(map(str, guess)) for guess in guesses]
    game = post(api, "play", setup=setup, seed=7, guesses=typed, give_up=True)
    assert game["remaining"] is None
    assert game["turns"] == [
        {"guess": guess, **engine.score(game["code"], guess)._asdict(), "remaining": None}
        for guess in guesses
    ]
    position = {"setup": game["setup"], "turns": game["turns"]}
    assert post(api, "check", guess=game["code"], **position)["fits"] is True
    assert len(post(api, "check", guess=guesses[0], **position)["conflicts"]) > 100


def test_bare_digits_that_could_be_misread_get_advice(api):
    fault = refusal(api, "play", "invalid_guess", setup=COUNTABLE, seed=7, guesses=["11212"])
    assert "put spaces or commas" in fault["detail"]


@pytest.mark.parametrize(("setup", "is_counted"), [(COUNTABLE, True), (UNCOUNTABLE, False)])
def test_on_a_large_board_a_hint_is_best_and_depends_on_the_position_alone(api, setup, is_counted):
    game = {"setup": setup, "seed": 7, "guesses": [list(range(1, setup["pegs"] + 1))]}
    hint = post(api, "hint", **game)
    assert (hint["strategy"], hint["optimal"]) == ("best", False)
    assert (hint["remaining"] is not None) == is_counted
    assert hint == post(api, "hint", setup=setup, turns=post(api, "play", **game)["turns"])


@pytest.mark.parametrize("setup", [COUNTABLE, UNCOUNTABLE])
def test_what_a_board_does_not_allow_is_refused_with_what_works(api, setup):
    tree = {"tree": {"guess": [1] * setup["pegs"]}}
    for route, body in [("review", {}), ("hint?strategy=knuth", {}), ("grade", tree)]:
        assert "you can play" in refusal(api, route, "too_hard", setup=setup, **body)["detail"]
    counting = [
        ("candidates", {}),
        ("hint?strategy=first_fit", {}),
        ("play", {"maker": "adversary"}),
    ]
    for route, body in counting:
        if setup == COUNTABLE:
            assert post(api, route, setup=setup, **body)["remaining"] == 17**4
        else:
            assert "you can play" in refusal(api, route, "too_hard", setup=setup, **body)["detail"]


def test_only_tiny_work_is_done_on_the_event_loop(monkeypatch):
    in_thread, calls = scheduler._run, []
    monkeypatch.setattr(scheduler, "_run", lambda *both: calls.append(1) or in_thread(*both))
    useless = {"guess": "1122", "exact": 0, "misplaced": 2}
    long_setup = {"max_guesses": 3000}
    with server_in_thread() as client:
        post(client, "play", setup={"pegs": 5, "colours": 8}, seed=7, guesses=["11223"] * 10)
        post(client, "play", maker="adversary", guesses=["1122"] * 10)
        assert not calls
        for route, body in [
            ("play", {"setup": long_setup, "seed": 7, "guesses": ["1122"] * 2000}),
            ("play", {"setup": {"pegs": 19, "colours": 2}}),
            (
                "play",
                {"setup": {"pegs": 6, "colours": 8}, "maker": "adversary", "guesses": ["112233"]},
            ),
            (
                "check",
                {"setup": {**long_setup, "hard": True}, "turns": [useless] * 300, "guess": "1122"},
            ),
        ]:
            client.post(f"/v1/{route}", json=body)
            assert calls, body
            calls.clear()
