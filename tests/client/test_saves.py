"""Storage that is damaged, full, missing or shared between tabs."""

import pytest
from playwright.sync_api import expect

from tests.client.player import CLASSIC, NOTE_POSTS, SEED_7, V1, V2

GAME = "game:4x6-repeats-7"


def given_up(count):
    return {f"game:4x8-once-{n}": {"give_up": True, "saved_at": 1000 + n} for n in range(count)}


def unfinished(count):
    game = {"guesses": [[1, 1, 1, 1]]}
    return {f"game:4x8-once-{9000 + n}": {**game, "saved_at": n} for n in range(count)}


def names(player):
    return {key.removeprefix(V2) for key in player.storage()}


def test_a_damaged_value_leaves_a_playable_board_and_spares_the_rest(open_page):
    player = open_page(CLASSIC)
    player.guess("6321")
    for damage in ["{", "null", "[]", '"<b>x</b>"', '{"constructor": 1}']:
        player.overwrite({GAME: damage, "row:4x6-repeats-7": damage, "ledger": damage})
        player.overwrite({"settings": damage}, V1)
        player.follow(SEED_7).guess("1111")
        assert player.statistics("Played", "Wins") == ("1", "1")
        player.follow(CLASSIC)
    expect(player.notices.locator(".notice")).to_have_count(3)


def test_a_game_is_kept_up_to_its_first_impossible_guess(open_page):
    player = open_page()
    for guesses, kept in [
        ([[1, 1, 2, 2], [9, 1, 1, 1]], ["1122"]),
        ([[1, 1, 2], "1122"], []),
        ([[6, 2, 1, 4], [1, 1, 1, 1]], ["6214"]),
        ([[1, 1, 1, 1]] * 11, ["1111"] * 10),
    ]:
        player.overwrite({GAME: {"guesses": guesses}, "row:4x6-repeats-7": {"pegs": [9, 0, 0, 0]}})
        player.follow(SEED_7).expect_guesses(*kept)
        player.expect_row("....")
    expect(player.notices).to_contain_text("saved game could not be read")
    player.overwrite({GAME: {}, "row:4x6-repeats-7": {"pegs": "12", "marks": {"3": "out"}}})
    expect(player.reload().notices).to_contain_text("saved game could not be read")
    expect(player.colour(3)).to_have_accessible_name("3 Yellow, crossed out")


def test_statistics_that_are_cut_short_or_lack_a_win_are_rebuilt_from_the_games(open_page):
    player = open_page(CLASSIC)
    player.give_up()
    before_win = player.storage()[V2 + "ledger"]
    player.follow(SEED_7).guess("1122", "6214")
    figures = ("Played", "Wins", "Win streak", "Fewest guesses")
    for ledger in (before_win, before_win[:40]):
        player.overwrite({"ledger": ledger})
        assert player.statistics(*figures) == tuple("2112")
    expect(player.notices).to_contain_text("rebuilt from your saved games")


def test_settings_that_cannot_be_read_turn_analytics_off(open_page):
    player = open_page(config={"analytics": True}, script=NOTE_POSTS)
    player.choose("Let the host count games")
    settings = player.storage()[V1 + "settings"]
    for seed, damage in enumerate([settings[:-9], "{}", '{"analytics": "false"}']):
        player.overwrite({"settings": damage}, V1)
        player.follow(f"#seed={seed}").guess("1122")
    assert player.page.evaluate("posts") == []


def test_an_opt_out_lasts_though_storage_is_full_and_consent_can_be_withdrawn(open_page):
    player = open_page(SEED_7, config={"analytics": True}, script=NOTE_POSTS)
    player.fill_storage()
    player.choose("Let the host count games")
    player.free_storage()
    player.reload().guess("1122")
    player.choose("Let the solver see", "Let the solver see")
    expect(player.open("Best move")).to_contain_text("Ask the solver?")
    assert player.page.evaluate("posts") == []


def test_without_storage_the_player_is_told_and_can_play(open_page):
    script = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    player = open_page(SEED_7, script=script)
    player.guess("1122", "6214")
    expect(player.notices).to_contain_text("storage is full or turned off")
    assert player.statistics("Played", "Wins") == ("1", "1")


def test_no_game_goes_until_storage_is_full_and_then_the_oldest_finished_ones_do(open_page):
    player = open_page()
    games = {**unfinished(30), **given_up(220)}
    player.overwrite(games)
    player.visit(SEED_7)
    assert names(player) >= set(games)
    expect(player.notices).to_be_hidden()

    player.fill_storage()
    player.guess("1122", "6214")
    gone = set(games) - names(player)
    assert 0 < len(gone) < 20
    assert gone == set(given_up(len(gone)))
    expect(player.notices).to_contain_text(f"{len(gone)} finished games went to make room")
    assert player.reload().statistics("Played", "Wins") == ("221", "1")


def test_a_win_that_the_statistics_have_no_room_for_still_counts(open_page):
    player = open_page(SEED_7)
    player.overwrite(unfinished(3))
    player.guess("1122")
    player.fill_storage(spare=20)
    player.guess("6214")
    assert "ledger" not in names(player)
    assert player.reload().statistics("Played", "Wins") == ("1", "1")
    assert names(player) >= set(unfinished(3))


def test_a_guess_that_storage_refused_is_merged_with_another_tabs(open_page):
    first = open_page(SEED_7)
    first.guess("1111")
    second = first.second_tab()
    first.fill_storage()
    first.guess("2222")
    expect(first.notices).to_contain_text("storage is full")
    second.free_storage()
    second.keys(*["Backspace"] * 4)
    # Browsers have no lock on storage, so type as a person would: not in the very millisecond in
    # which the first tab hears of a peg and saves its guess.
    second.type("3")
    expect(second.turns).to_have_count(2)
    second.keys(*["Backspace"] * 4)
    second.type("3333\n")
    expect(first.turns).to_have_count(3)
    first.expect_row("....")
    first.guess("4444")
    for tab in (first, second):
        tab.expect_guesses("1111", "2222", "3333", "4444")


def test_a_newer_pages_data_is_left_alone(open_page):
    player = open_page(SEED_7)
    player.guess("1122")
    newer = {"code-breaker:v3:ledger": "[1]", "code-breaker:v3:game:x": "{", "another-app": "x"}
    player.overwrite(newer, prefix="")
    player.overwrite({GAME: {**player.saved(GAME), "later": [1]}, "ledger": {"later": [1]}})
    player.overwrite({"settings": {"later": [1]}}, V1)
    player.guess("6214")
    saved = [player.saved(GAME), player.saved("ledger"), player.saved("settings", V1)]
    assert [each["later"] for each in saved] == [[1]] * 3
    assert list(saved[1]["results"]) == ["4x6-repeats-7"]
    assert newer.items() <= player.storage().items()


def test_two_tabs_lose_no_guess_and_count_one_win(open_page):
    first = open_page(SEED_7)
    first.guess("1122")
    second = first.second_tab()
    second.type("6")
    first.expect_row("6...")
    first.type("214")
    second.expect_row("6214")
    second.keys("Enter")
    expect(first.result).to_be_visible()
    expect(first.result).to_be_focused()
    first.keys("Enter")
    for tab in (first, second):
        tab.expect_guesses("1122", "6214")
    assert first.statistics("Played", "Wins") == ("1", "1")


@pytest.mark.parametrize(
    ("slow", "quick", "guesses"),
    [
        ("6214", "6215", ["1122", "6215", "6214"]),
        ("6215", "6215", ["1122", "6215"]),
        ("6215", "6214", ["1122", "6214"]),
    ],
)
def test_a_tab_that_moves_while_another_waits_for_the_server(open_page, slow, quick, guesses):
    first = open_page(SEED_7, config={"scorer": "server"})
    first.guess("1122")
    second = first.second_tab()
    held = first.hold("**/v1/play")
    first.type(slow + "\n")
    second.expect_row(slow)
    second.type(quick[-1] + "\n")
    first.expect_guesses("1122", quick)
    held().continue_()
    expect(first.peg(1)).to_have_attribute("aria-disabled", "false")
    for tab in (first, second):
        tab.expect_guesses(*guesses)
