"""A host's own page: its name, series and style, the links that dress it, and embedding."""

import os
import time
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from codebreaker_engine import STANDARD, Setup, code_for_date, code_for_seed, puzzle
from tests.client.player import NOTE_POSTS, SEED_7, as_text
from tests.client.test_hosting import wait_until_stored
from tests.client.test_puzzles import open_menu
from tests.support import ROOT

SERIES = "Klasse 4ä & Co@Home"
CHRISTMAS = {"time": datetime(2026, 12, 25, 12, tzinfo=UTC), "timezone_id": "UTC"}


@pytest.mark.parametrize("scorer", ["device", "server"])
def test_a_host_has_its_own_name_and_dailies_and_a_saved_game_keeps_its_series(
    open_page, site, scorer
):
    config = {"title": "<b>Ours", "series": SERIES, "scorer": scorer}
    player = open_page(config=config, **CHRISTMAS)
    expect(player.page.get_by_role("heading", level=1)).to_have_text("<b>Ours")
    player.guess("1122")
    site.config = {**site.config, "series": "Another"}
    player.reload().expect_guesses()
    player.press("More")
    player.press("Continue Daily, 25 Dec 2026")
    player.reload().expect_guesses("1122")
    player.guess(as_text(code_for_date(date(2026, 12, 25), series=SERIES)))
    expect(player.result).to_have_text("Cracked in 2 guesses!")
    assert player.shared()[0] == "<b>Ours: Daily #359"
    assert player.statistics("Daily streak") == ("1",)


def test_a_hosts_puzzles_are_its_own_too(open_page):
    player = open_page("#mode=puzzle&level=1&seed=7", config={"series": SERIES})
    turns = puzzle(STANDARD, level=1, seed=7, series=SERIES).turns
    rows = player.page.locator("#puzzle-turns .pegs")
    expect(rows).to_have_text([as_text(turn.guess) for turn in turns])
    assert player.page.url.endswith("#mode=puzzle&level=1&seed=7")


def test_an_edit_of_the_hosts_style_reaches_a_returning_visitor(open_page, static_host):
    player = open_page(url=static_host.url, service_workers="allow")
    wait_until_stored(player)
    style = static_host.files / "custom.css"
    style.write_text(":root { --page: rgb(1, 2, 3); }")
    os.utime(style, (time.time() + 60,) * 2)
    # A slow machine may outlast the worker's patience, and then the next visit gets it.
    wait_until_stored(player.visit(), "rgb(1, 2, 3)")
    expect(player.visit().page.locator("html")).to_have_css("background-color", "rgb(1, 2, 3)")


def test_a_links_theme_is_for_the_visit_and_setups_lasts(open_page):
    player = open_page("#theme=dark")
    page = player.page.locator("html")
    player.press("Classic")
    player.reload()
    expect(page).to_have_css("color-scheme", "dark")
    player.visit()
    expect(page).to_have_css("color-scheme", "light")
    player.page.emulate_media(color_scheme="dark")
    expect(page).to_have_css("color-scheme", "dark")
    player.choose("Light")
    player.visit("#theme=pink")
    expect(page).to_have_css("color-scheme", "light")
    expect(player.notices).to_contain_text("no use for “theme=pink”")


def test_a_link_can_leave_out_every_hint(open_page):
    player = open_page(f"{SEED_7}&hints=false", config={})
    player.guess("1122")
    player.press("New game")
    player.reload().guess("1111")
    for name in ("Hint", "Best move", "What do I know?"):
        expect(player.button(name)).to_be_hidden()
    open_menu(player)
    player.dialog.get_by_role("button", name="Level 1").click()
    expect(player.button("Check")).to_be_visible()
    expect(player.button("Nudge")).to_be_hidden()


def test_the_example_embeds_one_game_and_hears_only_its_two_events(open_page, static_host):
    example = (ROOT / "examples" / "embed.html").read_text()
    example = example.replace("http://localhost:8000/", static_host.insecure_url)
    (static_host.files / "embed.html").write_text(example)
    listen = "window.heard = []; addEventListener('message', ({ data }) => heard.push(data));"
    page = open_page(url=static_host.url, script=listen + NOTE_POSTS).page
    page.goto(f"{static_host.url}embed.html")
    frame = page.frame_locator("iframe")
    expect(frame.locator("#colours button")).to_have_count(4)
    frame.locator(".slot").first.click()
    page.keyboard.type("123\n")
    expect(page.get_by_role("status")).to_have_text("Playing…")
    code = code_for_seed(Setup(3, 4), 7)
    page.keyboard.type(as_text(code) + "\n")
    expect(page.get_by_role("status")).to_have_text("Done! Guesses: 2. Hints: 0.")
    assert page.evaluate("heard") == [
        {"source": "code-breaker", "event": "game_started"},
        {"source": "code-breaker", "event": "game_won", "guesses": 2, "hints": 0},
    ]
    assert page.frames[1].evaluate("posts") == []
    expect(frame.get_by_role("button")).to_have_text(["Practise"])
