"""A reply says all that is needed to go on with it, and can be sent back."""

import pytest

from tests.api.helpers import problem
from tests.support import VECTORS

WORDS = ["3 1 20", "2 1 20", "4 15 7", "3 1 20"]
FIELDS = {"pegs", "colours", "repeats", "guess_repeats", "max_guesses", "hard", "scoring"}


def test_a_setup_is_whole_in_every_reply_and_in_its_type(api):
    setups = [
        api.post("/v1/play", json={}).json()["setup"],
        api.post("/v1/puzzle", json={"seed": 3}).json()["setup"],
        api.post("/v1/grade", json={"tree": {"guess": "1122"}}).json()["setup"],
        api.get("/v1/rules").json()["presets"]["standard"]["setup"],
    ]
    assert [set(setup) for setup in setups] == [FIELDS] * 4
    schemas = api.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas["WholeSetup"]["required"]) == FIELDS
    for reply in ("Game", "Puzzle", "Grade", "Preset"):
        assert schemas[reply]["properties"]["setup"]["$ref"].endswith("/WholeSetup")


@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("play", {"seed": 7}),
        ("candidates", {"turns": []}),
        ("hint", {}),
        ("check", {"guess": "3 1 20"}),
    ],
)
def test_the_setup_of_a_list_needs_that_list(api, route, more):
    first = {"setup": {"pegs": 3, "colours": 26}, "among": WORDS}
    setup = api.post("/v1/play", json=first).json()["setup"]
    assert setup["listed"] == 3
    body = {"setup": setup, **more}
    assert api.post(f"/v1/{route}", json=body | {"among": WORDS}).is_success
    for wrong in (body, body | {"among": WORDS[:2]}):
        refusal = problem(api.post(f"/v1/{route}", json=wrong), 422, "invalid_request")
        assert refusal["pointer"] == "/setup/listed"


@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("score", {"code": "1122", "guess": "1122"}),
        ("puzzle", {}),
        ("grade", {"tree": {"guess": "1122"}}),
    ],
)
def test_no_route_ignores_listed(api, route, more):
    reply = api.post(f"/v1/{route}", json={"setup": {"listed": 3}, **more})
    assert problem(reply, 422, "invalid_request")["pointer"] == "/setup/listed"


@pytest.mark.parametrize(
    ("source", "asked"),
    [
        ("puzzle", {"seed": 3}),
        ("puzzle", {"date": "2027-03-14", "level": 2, "series": "chess club"}),
        ("play", {"seed": 7, "guesses": ["1122"]}),
        ("play", {"maker": "adversary", "guesses": ["1122"], "give_up": True}),
    ],
)
def test_a_puzzle_or_a_game_is_a_position_as_it_is(api, source, asked):
    reply = api.post(f"/v1/{source}", json=asked).json()
    position = {"setup": reply["setup"], "turns": reply["turns"]}
    for route, more in [("explain", {}), ("candidates", {}), ("check", {"guess": "1234"})]:
        answer = api.post(f"/v1/{route}", json=reply | more)
        assert answer.is_success
        assert answer.json() == api.post(f"/v1/{route}", json=position | more).json()


def test_a_puzzles_name_without_its_turns_is_not_taken_for_a_game(api):
    reply = api.post("/v1/explain", json={"level": 2, "seed": 3})
    assert problem(reply, 422, "invalid_request")["pointer"] == "/level"


@pytest.mark.parametrize("case", VECTORS["series"])
def test_a_series_has_codes_of_its_own(api, case):
    asked = {name: case[name] for name in case.keys() - {"code"}}
    game = api.post("/v1/play", json=asked | {"give_up": True}).json()
    assert (game["code"], game["series"]) == (case["code"], case["series"])


def test_a_series_has_puzzles_of_its_own(api):
    default, named, own = (
        api.post("/v1/puzzle", json={"seed": 3, "series": series}).json()
        for series in (None, "code-breaker", "chess club")
    )
    assert default == named
    assert (own["series"], own["turns"] == default["turns"]) == ("chess club", False)


@pytest.mark.parametrize(
    "body",
    [{"series": ""}, {"series": "x" * 101}, {"series": 7}, {"series": "club", "code": "1122"}],
)
def test_a_series_that_cannot_be_used_is_refused(api, body):
    assert problem(api.post("/v1/play", json=body), 422, "invalid_request")["pointer"] == "/series"
