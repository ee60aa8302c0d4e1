"""Other scorings, and lists of codes."""

import itertools

import pytest

from tests.api.helpers import problem

WORDS = {"setup": {"pegs": 3, "colours": 26}, "among": ["3 1 20", [2, 1, 20], "26 1 16", "3 1 20"]}
GENEROUS_TURNS = [
    {"guess": "1123", "exact": 1, "misplaced": 2},
    {"guess": "1415", "exact": 2, "misplaced": 1},
    {"guess": "1314", "exact": 2, "misplaced": 1},
]


def post(api, route, **body):
    return api.post(f"/v1/{route}", json=body).raise_for_status().json()


def refusal(api, route, error, **body):
    return problem(api.post(f"/v1/{route}", json=body), 422, error)


@pytest.mark.parametrize(
    ("scoring", "misplaced"), [("standard", 2), ("generous", 3), ("exact_only", 0)]
)
def test_clues_follow_the_scoring(api, scoring, misplaced):
    setup, clue = {"scoring": scoring}, {"exact": 1, "misplaced": misplaced}
    assert post(api, "score", setup=setup, code="1123", guess="1311") == clue
    game = post(api, "play", setup=setup, code="1123", guesses=["1311"])
    assert game["turns"][0].items() > clue.items()
    assert game["setup"]["scoring"] == scoring


def test_a_contradiction_lists_other_scorings_only_if_some_fit(api):
    fault = refusal(api, "hint", "contradiction", turns=GENEROUS_TURNS)
    assert fault["other_scorings"] == ["generous"]
    fitting = post(api, "candidates", setup={"scoring": "generous"}, turns=GENEROUS_TURNS)
    assert [1, 3, 5, 5] in fitting["codes"]
    never = [{"guess": "1111", "exact": 0, "misplaced": 1}]
    assert "other_scorings" not in refusal(api, "hint", "contradiction", turns=never)


def test_misplaced_may_be_left_out_only_where_it_is_not_counted(api):
    turns = [{"guess": "1122", "exact": 0}]
    assert post(api, "hint", setup={"scoring": "exact_only"}, turns=turns)["remaining"] == 5**4
    assert refusal(api, "hint", "invalid_request", turns=turns)["pointer"] == "/turns/0/misplaced"


def test_a_list_makes_a_large_board_countable_and_is_not_echoed(api):
    game = post(api, "play", **WORDS, maker="adversary", guesses=["26 26 26"], give_up=True)
    assert (game["remaining"], game["code"]) == (2, [2, 1, 20])
    assert "among" not in str(game)
    assert post(api, "candidates", **WORDS, turns=game["turns"])["codes"] == [
        [2, 1, 20],
        [3, 1, 20],
    ]
    assert not post(api, "check", **WORDS, guess="1 1 1")["fits"]
    assert post(api, "batch", games=[WORDS])["games"][0]["remaining"] == 3


def test_a_list_is_proven_reviewed_and_graded(api):
    listed = {"among": ["1111", "1112", "1113"], "guess_among": True}
    assert post(api, "hint?strategy=best", **listed)["expected_guesses"] == 2
    assert post(api, "review", **listed, code="1113", guesses=["1112"])["turns"][0]["loss"] == 0
    assert post(api, "grade", **listed, tree={"guess": "1111"})["games"] == 3


def test_the_longest_list_is_taken_and_one_more_row_is_not(api):
    rows = list(itertools.islice(itertools.product(range(1, 27), repeat=5), 20_001))
    setup = {"pegs": 5, "colours": 26}
    assert post(api, "play", setup=setup, among=rows[1:])["remaining"] == 20_000
    fault = refusal(api, "play", "invalid_request", setup=setup, among=rows)
    assert fault["pointer"] == "/among/20000"


@pytest.mark.parametrize(
    ("body", "error", "pointer"),
    [
        ({"setup": {"scoring": "kind"}}, "invalid_setup", "/setup/scoring"),
        ({"setup": {"scoring": "generous"}, "date": "2027-03-14"}, "invalid_setup", "/setup"),
        ({"among": ["1122"], "date": "2027-03-14"}, "invalid_request", "/among"),
        ({"among": []}, "invalid_request", "/among"),
        ({"among": "1122"}, "invalid_request", "/among"),
        ({"among": ["1122", "1127"]}, "invalid_guess", "/among/1"),
        ({"among": ["1122", None]}, "invalid_guess", "/among/1"),
        ({"among": ["1122"], "code": "1123"}, "invalid_guess", "/code"),
        ({"guess_among": True}, "invalid_request", "/guess_among"),
        (
            {"among": ["1122"], "guess_among": True, "seed": 1, "guesses": ["1123"]},
            "invalid_guess",
            "/guesses/0",
        ),
    ],
)
def test_a_fault_points_to_its_cause(api, body, error, pointer):
    assert refusal(api, "play", error, **body)["pointer"] == pointer
