"""What release 1 stored."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.client.player import LARGE, V1, V2

# Players' browsers hold this format for good. Never edit the file to make a test pass.
VERSION_1 = json.loads(Path(__file__).with_name("saved_v1.json").read_text())
NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)
FIGURES = ("Played", "Wins", "Win streak", "Longest win streak", "Daily streak", "Fewest guesses")

# Release 1's own modules play and count the games, and this page's read what they stored.
PLAY_THEN_UPGRADE = """async ({ Saves }, counts) => {
  const [old, { codeOf }, { dailyGame, seededGame }, { STANDARD }, { addDays }] = await Promise.all(
    ["state/saves", "rules/seeds", "state/game", "rules/setup", "state/daily"].map(
      (name) => load(`../release1/js/${name}.js`)));
  const { memoryStore } = await load("storage/store.js");
  const { hashLabel } = await load("rules/seeds.js");
  const { totals } = await load("state/stats.js");
  return Promise.all(counts.map(async (count) => {
    const store = memoryStore();
    const saves = new old.Saves(store);
    for (let n = 0; n < count; n++) {
      const game = n % 40 ? seededGame("random", STANDARD, n) : dailyGame(addDays("2020-01-01", n));
      const draw = hashLabel(`${count} ${n}`);
      const code = codeOf(game);
      game.guesses = Array(draw % 9).fill(code.map((colour) => (colour % 6) + 1));
      if (draw % 5) game.guesses.push(code);
      else game.give_up = true;
      if (n >= count - 200) saves.saveGame(game);
      saves.countResult(game);
    }
    const was = saves.stats();
    const { played, wins, streak, longestStreak, record } = totals(
      (await new Saves(memoryStore(), store).open()).ledger());
    const chart = {};
    for (const { guesses } of wins) chart[guesses] = (chart[guesses] ?? 0) + 1;
    return [
      [played, wins.length, streak, longestStreak, record, chart],
      [was.played, was.wins, was.win_streak, was.longest_win_streak, was.fewest_guesses,
        was.guesses_per_win],
    ];
  }));
}"""


@pytest.fixture
def veteran(open_page):
    player = open_page(time=NOON, timezone_id="UTC")
    player.overwrite(VERSION_1, V1)
    return player


@pytest.mark.parametrize("is_full", [False, True])
def test_version_1_is_read_in_full_and_its_keys_go_only_once_saved_anew(veteran, is_full):
    if is_full:
        veteran.fill_storage()
    veteran.reload().expect_guesses("1122", "2422")
    assert veteran.statistics(*FIGURES, "Guesses per win") == tuple("5312324")
    veteran.press("Classic")
    expect(veteran.result).to_have_text("You gave up")
    assert veteran.facts()["Hints"] == "2"
    veteran.press("Random")
    veteran.expect_guesses("11223")
    veteran.expect_row("8.3..")
    expect(veteran.page.locator("#counter")).to_contain_text("still fit")
    expect(veteran.notices).to_be_hidden()
    if is_full:
        assert {name: veteran.saved(name, V1) for name in VERSION_1} == VERSION_1
        veteran.free_storage()
    assert veteran.reload().statistics(*FIGURES) == tuple("531232")
    assert [key for key in veteran.storage() if not key.startswith(V2)] == [f"{V1}settings"]


def test_play_goes_on_from_version_1_and_a_damaged_statistic_spares_the_others(veteran):
    stats = VERSION_1["stats"]
    dailies = {**stats["dailies"], "2026-02-30": "won", "2026-01-01": "<b>"}
    chart = {**stats["guesses_per_win"], "1e9": 1, "3": -1}
    damaged = {**stats, "played": 1e15, "dailies": dailies, "guesses_per_win": chart}
    veteran.overwrite({"stats": damaged, "row:4x8-once-1": {"pegs": [8, 0, 0, 0]}}, V1)
    veteran.visit(LARGE).keys("Backspace", "Backspace")
    veteran.guess("56348")
    assert veteran.statistics(*FIGURES) == tuple("642232")
    veteran.press("More")
    veteran.press("Continue Random #1")
    veteran.expect_row("8...")


def test_every_total_of_release_1_survives_however_many_games_it_has_dropped(modules):
    for now, before in modules.call("storage/saves.js", PLAY_THEN_UPGRADE, [1, 7, 60, 450, 2200]):
        assert now == before
