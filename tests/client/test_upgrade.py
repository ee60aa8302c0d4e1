"""What release 1 stored, and a tab of release 1 that is still open."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.client.player import CLASSIC, LARGE, SEED_7, V1, V2

# Players' browsers hold this format for good. Never edit the file to make a test pass.
VERSION_1 = json.loads(Path(__file__).with_name("saved_v1.json").read_text())
NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)
FIGURES = ("Played", "Wins", "Win streak", "Longest win streak", "Daily streak", "Fewest guesses")

# Release 1's own modules play and count the games, and this page's read what they stored.
PLAY_THEN_UPGRADE = """async ({ Saves }, counts) => {
  const [old, { codeOf }, { dailyGame, seededGame }, { STANDARD }, { addDays }] = await Promise.all(
    ["state/saves", "rules/seeds", "state/game", "rules/setup", "state/daily"].map(
      (name) => import(`/release1/js/${name}.js`)));
  const { memoryStore } = await import("/js/storage/store.js");
  const { hashLabel } = await import("/js/rules/seeds.js");
  const { totals } = await import("/js/state/stats.js");
  return counts.map((count) => {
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
    const { played, wins, streak, longestStreak, record } = totals(
      new Saves(memoryStore(), store).ledger());
    const chart = {};
    for (const { guesses } of wins) chart[guesses] = (chart[guesses] ?? 0) + 1;
    const was = saves.stats();
    return [
      [played, wins.length, streak, longestStreak, record, chart],
      [was.played, was.wins, was.win_streak, was.longest_win_streak, was.fewest_guesses,
        was.guesses_per_win],
    ];
  });
}"""


@pytest.fixture
def veteran(open_page):
    player = open_page(time=NOON, timezone_id="UTC")
    player.overwrite(VERSION_1, V1)
    return player


@pytest.mark.parametrize("is_full", [False, True])
def test_version_1_is_read_in_full_and_left_as_it_is(veteran, is_full):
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
    assert {name: veteran.saved(name, V1) for name in VERSION_1} == VERSION_1


def test_play_goes_on_from_version_1_and_a_damaged_statistic_spares_the_others(veteran):
    stats = VERSION_1["stats"]
    dailies = {**stats["dailies"], "2026-02-30": "won", "2026-01-01": "<b>"}
    chart = {**stats["guesses_per_win"], "1e9": 1, "3": -1}
    damaged = {**stats, "played": 1e15, "dailies": dailies, "guesses_per_win": chart}
    veteran.overwrite({"stats": damaged, "row:4x8-once-1": {"pegs": [8, 0, 0, 0]}}, V1)
    veteran.follow(LARGE).keys("Backspace", "Backspace")
    veteran.guess("56348")
    assert veteran.statistics(*FIGURES) == tuple("642232")
    veteran.press("More")
    veteran.press("Continue Random #1")
    veteran.expect_row("8...")


def test_every_total_of_release_1_survives_however_many_games_it_has_dropped(modules):
    for now, before in modules.call("storage/saves.js", PLAY_THEN_UPGRADE, [1, 7, 60, 450, 2200]):
        assert now == before


def test_a_tab_of_release_1_destroys_nothing_new_and_its_own_moves_are_kept(open_page):
    new = open_page(f"{SEED_7}&hard=true")
    old = new.second_tab(f"release1/{SEED_7}")
    new.choose("Hard mode", "Hard mode", "Show how many codes still fit")
    new.guess("1122")
    new.type("m33m")
    new.follow("#mode=adversary&game=1").guess("1122")
    new.follow("#mode=daily&date=2020-01-01").give_up()
    new.follow("#seed=8").give_up()
    before = {key: text for key, text in new.storage().items() if key.startswith(V2)}

    # With storage full, release 1 drops all but 20 games, and it rewrites settings and statistics.
    new.page.goto("about:blank")
    old.overwrite({f"game:4x8-once-{n}": {"saved_at": 2e12 + n} for n in range(30)}, V1)
    old.fill_storage()
    old.guess("3333", "2233")
    assert len([key for key in old.storage() if key.startswith(f"{V1}game:")]) <= 21
    old.free_storage()
    old.follow(CLASSIC).guess("6321")
    assert before.items() <= old.storage().items()

    new.visit(SEED_7).expect_guesses("1122", "2233")  # 3333 breaks the first clue.
    expect(new.page.locator("#hard-tag")).to_be_visible()
    expect(new.colour(3)).to_have_accessible_name("3 Yellow, sure")
    assert new.saved("settings", V1).items() >= {"hard": True, "show_remaining": True}.items()
    assert new.statistics("Played", "Wins") == ("2", "1")
