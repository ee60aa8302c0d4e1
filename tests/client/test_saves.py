import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.client.player import PREFIX, SEED_7

# Players' browsers hold this format for good. Never edit the file to make a test pass.
VERSION_1 = json.loads(Path(__file__).with_name("saved_v1.json").read_text())
NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)
GAME = "game:4x6-repeats-7"


def as_texts(values):
    return {name: json.dumps(value) for name, value in values.items()}


@pytest.fixture
def veteran(open_page):
    player = open_page(time=NOON, timezone_id="UTC")
    player.overwrite(as_texts(VERSION_1))
    return player.reload()


def test_version_1_is_read_in_full(veteran):
    veteran.expect_guesses("1122", "2422")
    names = ("Played", "Wins", "Win streak", "Daily streak", "Fewest guesses", "Guesses per win")
    assert veteran.statistics(*names) == tuple("531324")
    veteran.press("Classic")
    expect(veteran.result).to_have_text("You gave up")
    assert veteran.facts(veteran.page.locator("#result"))["Hints"] == "2"
    veteran.press("Random")
    veteran.expect_guesses("11223")
    veteran.expect_row("8.3..")
    expect(veteran.page.locator("#counter")).to_contain_text("still fit")
    expect(veteran.notices).to_be_hidden()
    assert {name: veteran.saved(name) for name in VERSION_1} == VERSION_1


def test_what_is_written_has_the_fields_of_version_1(open_page):
    player = open_page(SEED_7)
    player.guess("6214")
    player.press("Classic")
    player.type("1")
    saved = {key.removeprefix(PREFIX): json.loads(text) for key, text in player.storage().items()}

    def fields(values):
        return {name.split(":")[0]: sorted(value) for name, value in values.items()}

    assert fields(saved) == fields(VERSION_1)


def test_a_newer_pages_data_is_left_alone(veteran):
    newer = {"code-breaker:v2:stats": "[1]", "code-breaker:v2:game:x": "{", "another-app": "x"}
    names = ("settings", "stats", "game:5x8-repeats-7")
    veteran.overwrite(newer, prefix="")
    veteran.overwrite(as_texts({name: {**VERSION_1[name], "later": [1]} for name in names}))
    veteran.reload().press("Random")
    veteran.type("64")
    veteran.keys("Backspace", "Backspace", "Backspace", "Backspace")
    veteran.guess("56348")
    assert veteran.saved("stats")["wins"] == 4
    assert [veteran.saved(name)["later"] for name in names] == [[1]] * 3
    assert newer.items() <= veteran.storage().items()


@pytest.mark.parametrize("damage", ["{", "null", "[]", '"<b>x</b>"', '{"constructor": 1}'])
def test_a_damaged_value_leaves_a_playable_board_and_spares_the_rest(veteran, damage):
    veteran.overwrite({name: damage for name in VERSION_1 if name != "stats"})
    veteran.reload().guess("1111")
    assert veteran.saved("stats") == VERSION_1["stats"]
    veteran.press("Setup")
    veteran.keys("Escape")

    veteran.overwrite({"stats": damage})
    veteran.reload()
    expect(veteran.notices).to_contain_text("saved statistics could not be read")
    veteran.guess("2422")
    assert veteran.statistics("Played", "Wins") == ("1", "1")


@pytest.mark.parametrize(
    ("guesses", "kept"),
    [
        ([[1, 1, 2, 2], [9, 1, 1, 1]], ["1122"]),
        ([[1, 1, 2], "1122"], []),
        ([[6, 2, 1, 4], [1, 1, 1, 1]], ["6214"]),
        ([[1, 1, 1, 1]] * 11, ["1111"] * 10),
    ],
)
def test_a_game_is_kept_up_to_its_first_impossible_guess(veteran, guesses, kept):
    row = {"pegs": [9, 0, 0, 0]}
    veteran.overwrite(as_texts({GAME: {"guesses": guesses}, "row:4x6-repeats-7": row}))
    veteran.visit(SEED_7)
    veteran.expect_guesses(*kept)
    veteran.expect_row("....")
    expect(veteran.notices).to_contain_text("saved game could not be read")
    assert veteran.saved("stats") == VERSION_1["stats"]


def test_one_damaged_statistic_spares_the_others(veteran):
    stats = VERSION_1["stats"]
    dailies = {**stats["dailies"], "2026-02-30": "won", "2026-01-01": "<b>"}
    chart = {**stats["guesses_per_win"], "1e9": 1, "3": -1}
    damaged = {**stats, "win_streak": "x", "dailies": dailies, "guesses_per_win": chart}
    veteran.overwrite(as_texts({"stats": damaged}))
    assert veteran.reload().saved("stats") == {**stats, "win_streak": 0}


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_without_storage_the_player_is_told_and_can_play(open_page, script):
    player = open_page(SEED_7, script=script)
    expect(player.notices).to_contain_text("will not save anything")
    player.guess("1122", "6214")
    assert player.statistics("Played", "Wins") == ("1", "1")


def test_old_games_are_dropped_but_not_statistics_or_a_fresh_row(veteran):
    veteran.overwrite(as_texts({f"game:4x8-once-{n}": {"saved_at": n} for n in range(1, 301)}))
    veteran.visit(SEED_7).type("12")
    veteran.reload().expect_row("12..")
    names = {key.removeprefix(PREFIX) for key in veteran.storage()}
    assert len([name for name in names if name.startswith("game:")]) == 199
    assert {*VERSION_1, "game:4x8-once-300"} <= names
    assert veteran.saved("stats") == VERSION_1["stats"]


def test_two_tabs_lose_no_guess_and_count_one_win(open_with_each_scorer):
    first = open_with_each_scorer(SEED_7)
    second = first.second_tab()
    first.guess("1122")
    second.expect_guesses("1122")
    second.type("6")
    first.expect_row("6...")
    first.type("214")
    second.expect_row("6214")
    first.keys("Enter")
    expect(second.result).to_be_visible()
    second.keys("Enter")
    for tab in (first, second):
        tab.expect_guesses("1122", "6214")
        assert tab.statistics("Played", "Wins") == ("1", "1")


@pytest.mark.parametrize(
    ("slow", "quick", "guesses"),
    [
        ("6214", "6215", ["1122", "6215", "6214"]),
        ("6214", "6214", ["1122", "6214"]),
        ("6215", "6214", ["1122", "6214"]),
    ],
)
def test_a_tab_that_moves_while_another_waits_for_the_server(open_page, slow, quick, guesses):
    first = open_page(SEED_7, config={"scorer": "server"})
    first.guess("1122")
    second = first.second_tab()
    second.expect_guesses("1122")
    release = first.hold("**/v1/play")
    first.type(slow + "\n")
    second.expect_row(slow)
    second.type(quick[-1] + "\n")
    first.expect_guesses("1122", quick)
    release()
    expect(first.page.locator(".slot").first).to_have_attribute("aria-disabled", "false")
    for tab in (first, second):
        tab.expect_guesses(*guesses)
    assert first.statistics("Played", "Wins") == ("1", "1")


def test_a_game_that_ends_in_another_tab_keeps_the_focus_on_the_board(open_page):
    first = open_page(SEED_7)
    first.guess("1122")
    first.second_tab().guess("6214")
    expect(first.result).to_be_visible()
    expect(first.page.locator("#rows")).to_be_focused()
