"""Plays a release's page in Chromium, and records what it stores, shows and exports."""

import json
import subprocess
import tempfile
from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

from codebreaker_engine import candidates, puzzle
from scripts.browser import chromium
from tests.client.hosts import hosting
from tests.client.player import as_text, daily_code
from tests.releases.surfaces import (
    in_the_puzzles_record,
    in_the_statistics,
    on_the_board,
    on_the_screen,
)
from tests.support import ROOT, running_server

FIRST_DAY = datetime(2026, 12, 23, 12, tzinfo=UTC)
GIVE_UP, HINT, NEXT_DAY = "give up", "hint", "next day"


def puzzle_code(**which):
    return as_text(candidates(puzzle(**which)).first())


# For each release, the links that are opened and the moves made there. A move that is not one of
# the three above is typed. A release also plays the games of those before it.
GAMES = {
    1: {
        "#mode=daily&date=2026-12-23": ["1122\n", f"{daily_code('2026-12-23')}\n", NEXT_DAY],
        "#mode=daily&date=2026-12-24": ["1122\n", "3344\n", f"{daily_code('2026-12-24')}\n"],
        "#mode=classic&seed=7": ["1234\n", GIVE_UP],
        "#mode=random&max_guesses=8&seed=8": [f"11{a}{b}\n" for a in "12" for b in "3456"],
        "#mode=random&seed=7": [HINT, "6214\n"],
        "#mode=random&pegs=5&colours=8&max_guesses=12&seed=7": ["11223\n", "83"],
    },
    2: {
        "#mode=adversary&game=1": ["1122\n", GIVE_UP],
        "#mode=adversary&colours=8&game=2": ["1122\n", "7"],
        "#mode=daily&date=2020-01-01": ["1122\n"],
        "#mode=random&seed=9&hard=true": ["1122\n", "m344m", "2"],
    },
    3: {},
}
# The same for puzzles and for Solve my board, where every move is typed.
SCREENS = {
    1: {},
    2: {},
    3: {
        "#mode=puzzle&level=1&date=2026-12-24": [f"{puzzle_code(date=date(2026, 12, 24))}\n"],
        "#mode=puzzle&level=1&seed=7": ["n", "1344\n", GIVE_UP],
        "#mode=puzzle&pegs=5&colours=8&level=2&seed=7": ["11111\n", "n", "n", "m", "2", "m"],
        "#mode=solver": ["1122\n00\n", "3345\n11\n"],
        "#mode=solver&pegs=3&colours=10&scoring=exact_only": ["190\n1\n"],
    },
}


def record_page(release, command):
    archive = ["git", "archive", "--output", release.data / "page.tar.gz"]
    subprocess.run([*archive, f"{release.commit}:client"], cwd=ROOT, check=True)
    games = {
        link: moves for number in range(release.number) for link, moves in GAMES[number + 1].items()
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(release.unpack("page", folder)) as host,
        chromium() as browser,
        running_server(command=[command]) as (api, _),
    ):
        page = browser.new_page(service_workers="block", reduced_motion="reduce", timezone_id="UTC")
        boards, now = play(page, host.url, games)
        host.config = {"api": api}
        screens, now = use_screens(page, host.url, SCREENS[release.number], now)
        page.goto("about:blank")
        page.goto(host.url + next(iter(games)))
        puzzles = in_the_puzzles_record(page) if screens else None
        statistics = in_the_statistics(page)
        exported = None
        if page.locator("#export").count():
            with page.expect_download() as download:
                page.click("#export")
            exported = download.value.path().read_text()
        storage = page.evaluate("({ ...localStorage })")
    recorded = {"time": now.isoformat(), "storage": storage, "exported": exported}
    recorded |= {"boards": boards, "statistics": statistics, "screens": screens, "puzzles": puzzles}
    (release.data / "page.json").write_text(json.dumps(recorded, indent=1, sort_keys=True) + "\n")


def play(page, url, games):
    """Returns what each link shows in the end, and the time by then."""
    boards, now = {}, FIRST_DAY
    for link, moves in games.items():
        now += timedelta(minutes=10)
        page.clock.set_system_time(now)
        page.goto("about:blank")
        page.goto(url + link)
        page.wait_for_selector("#slots .slot")
        for move in moves:
            if move == NEXT_DAY:
                now += timedelta(days=1)
            else:
                make(page, move)
        boards[link] = on_the_board(page)
    return boards, now


def use_screens(page, url, screens, now):
    shown = {}
    for link, moves in screens.items():
        now += timedelta(minutes=10)
        page.clock.set_system_time(now)
        page.goto("about:blank")
        page.goto(url + link)
        page.wait_for_load_state("networkidle")
        if page.locator("dialog[open]").count():
            page.locator("dialog[open]").get_by_role("button", name="Ask the solver").click()
            page.wait_for_function("() => history.state !== 'dialog'")
        for move in moves:
            if move == GIVE_UP:
                page.click("#puzzle-give-up")
                page.get_by_role("button", name="Show the code").click()
                page.wait_for_function("() => history.state !== 'dialog'")
            else:
                page.keyboard.type(move)
            page.wait_for_timeout(500)
        shown[link] = on_the_screen(page, link)
    return shown, now


def make(page, move):
    clues = page.locator("#turns .markers")
    guesses = clues.count()
    if move == GIVE_UP:
        page.click("#give-up")
        page.get_by_role("button", name="Show the code").click()
        page.wait_for_selector("#result")
        page.wait_for_function("() => history.state !== 'dialog'")
    elif move == HINT:
        page.click("#hint")
        expect(page.locator("#slots .slot").last).not_to_have_text("")
        make(page, "\n")
    else:
        page.keyboard.type(move)
        expect(clues).to_have_count(guesses + move.count("\n"))
