import pytest

from codebreaker_engine.languages.catalogues import LANGUAGES
from tests.api.helpers import problem

LOCK = {"setup": {"pegs": 3, "colours": 10, "repeats": False}, "symbols": "0123456789"}
HARD = {"setup": {"hard": True}, "seed": 7}
WRONG_CLUES = [
    {"guess": "1111", "exact": 0, "misplaced": 0},
    {"guess": "1112", "exact": 2, "misplaced": 0},
]
FAULTS = [
    ("play", {"seed": 7, "guesses": ["112"]}, "wrong_length", {"pegs": 4, "given": 3}),
    ("score", {"code": "112", "guess": "1122"}, "wrong_length", {"pegs": 4, "given": 3}),
    ("play", {"seed": 7, "guesses": ["1127"]}, "no_such_colour", {"given": 7}),
    ("play", {"seed": 7, "guesses": ["0123"]}, "no_such_colour", {"given": 0}),
    ("play", {"seed": 7, "guesses": ["11x2"]}, "unreadable_row", {}),
    ("check", {"guess": ""}, "unreadable_row", {}),
    ("play", {**LOCK, "code": [1, 2, 1]}, "repeated_colour", {"colour": 1}),
    (
        "play",
        {"among": ["1234"], "guess_among": True, "seed": 7, "guesses": ["1122"]},
        "not_listed",
        {"row": [1, 1, 2, 2]},
    ),
    ("play", {**HARD, "guesses": ["1122", "3333"]}, "breaks_clue", {"guess": 1, "misplaced": 2}),
    (
        "hint",
        {"turns": [{"guess": "1122", "exact": 3, "misplaced": 2}]},
        "impossible_clue",
        {"pegs": 4},
    ),
    ("candidates", {"turns": WRONG_CLUES}, "no_code_fits", {"guess": 2}),
    ("explain", {"notes": {"pegs": [[1]] * 4}}, "wrong_note", {"peg": 1}),
    ("play", {"seed": 7, "guesses": ["6214", "1122"]}, "already_won", {"guess": 1}),
    (
        "play",
        {"setup": {"max_guesses": 1}, "seed": 7, "guesses": ["1122"] * 2},
        "no_guess_left",
        {},
    ),
    ("hint", {"seed": 7, "give_up": True}, "gave_up", {}),
]


@pytest.mark.parametrize(("route", "body", "reason", "values"), FAULTS)
def test_a_players_fault_has_a_reason_and_comes_in_each_language(api, route, body, reason, values):
    replies = [api.post(f"/v1/{route}?language={each}", json=body).json() for each in LANGUAGES]
    assert len({reply.pop("detail") for reply in replies}) == len(LANGUAGES)
    assert replies == [replies[0]] * len(LANGUAGES)
    assert replies[0]["reason"] == reason
    assert replies[0]["values"].items() >= values.items()


def test_a_broken_clue_has_the_conflicts_of_a_check(api):
    played = {**HARD, "guesses": ["1122", "2314"]}
    refusal = api.post("/v1/play", json={**played, "guesses": [*played["guesses"], "5555"]}).json()
    check = api.post("/v1/check", json={**played, "guess": "5555"}).json()
    assert len(check["conflicts"]) == 2
    assert refusal["conflicts"] == check["conflicts"]


@pytest.mark.parametrize(
    ("route", "fields", "detail"),
    [
        ("play", {"code": [1, 2, 1]}, "In dieser Reihe kommt 0 mehrmals vor"),
        ("score", {"code": [1, 2, 1], "guess": [1, 2, 3]}, "In dieser Reihe kommt 0 mehrmals vor"),
        ("check", {"guess": [1, 2, 1]}, "In dieser Reihe kommt 0 mehrmals vor"),
        ("check", {"guess": [1, 2, 11]}, "Jeder Stift muss 0, 1, 2, 3, 4, 5, 6, 7, 8 oder 9 sein."),
    ],
)
def test_sentences_use_the_symbols(api, route, fields, detail):
    reply = api.post(f"/v1/{route}?language=de", json=LOCK | fields).json()
    assert reply["detail"].startswith(detail)


def test_each_game_of_a_batch_has_its_own_symbols(api):
    game = {"setup": {"pegs": 2, "colours": 2, "repeats": False}, "code": "11"}
    games = [{**game, "symbols": "AB"}, {**game, "symbols": ["{so}", "<b>"]}, game]
    replies = api.post("/v1/batch?language=es", json={"games": games}).json()["games"]
    assert [reply["detail"].split()[3] for reply in replies] == ["A,", "{so},", "1,"]


def test_the_rules_list_the_languages_and_name_the_colours(api):
    rules = api.get("/v1/rules?language=fr").json()
    assert rules["languages"] == ["de", "en", "es", "fr", "ja"]
    assert rules["presets"]["classic"]["colour_names"][:2] == ["rouge", "bleu"]


def test_no_header_changes_the_language(api):
    reply = api.post("/v1/check", json={"guess": "1122"}, headers={"Accept-Language": "de"})
    assert reply.json()["detail"].startswith("This row fits")


def test_an_unknown_language_is_refused(api):
    for reply in api.get("/v1/rules?language=xx"), api.post("/v1/play?language=xx", json={}):
        assert "de, en, es" in problem(reply, 422, "invalid_request")["detail"]


@pytest.mark.parametrize(
    "symbols",
    [
        "RGBYO",
        "RGBYOR",
        "R G B Y O P",
        "",
        7,
        [1, 2, 3, 4, 5, 6],
        [*"RGBYO", ""],
        [*"RGBYO", "a\nb"],
        "❤️RGBYO",
    ],
)
def test_bad_symbols_are_refused(api, symbols):
    reply = api.post("/v1/play", json={"symbols": symbols})
    assert problem(reply, 422, "invalid_request")["pointer"] == "/symbols"
