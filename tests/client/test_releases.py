"""What each release's page stored and exported, as tests/releases recorded it, opens whole."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.releases.catalogue import RELEASES
from tests.releases.surfaces import (
    holds,
    in_the_puzzles_record,
    in_the_statistics,
    on_the_board,
    on_the_screen,
)

RECORDED = {str(each): json.loads((each.data / "page.json").read_text()) for each in RELEASES}
WAYS = [(name, way) for name in RECORDED for way in ("storage", "exported") if RECORDED[name][way]]


@pytest.mark.parametrize(("release", "way"), WAYS)
def test_a_players_record_shows_what_it_showed(open_page, release, way):
    recorded = RECORDED[release]
    time, config = datetime.fromisoformat(recorded["time"]), {} if "screens" in recorded else None
    player = open_page(time=time, timezone_id="UTC", config=config)
    if way == "storage":
        player.page.evaluate("localStorage.clear()")
        player.overwrite(recorded["storage"], prefix="")
        player.reload()
    else:
        player.import_record(recorded["exported"].encode(), "Imported")

    if recorded["exported"]:
        expected = json.loads(recorded["exported"])
        # An import works the ledger's other fields out afresh. The statistics below show them.
        expected["ledger"] = {"results": expected["ledger"]["results"]}
        # Consent to the solver stays with the browser in which it was given.
        expected["settings"]["solver_agreed"] &= way == "storage"
        assert holds(json.loads(player.export_record()), expected)
    for link, board in recorded["boards"].items():
        player.follow(link).expect_guesses(*board["guesses"])
        assert on_the_board(player.page) == board, link
    for link, screen in recorded.get("screens", {}).items():
        # The player's own boards are no part of the exported file.
        if way == "storage" or "mode=puzzle" in link:
            shown = player.follow(link).page.locator(".screen:visible ol .pegs")
            expect(shown).to_have_text(screen["guesses"])
            assert on_the_screen(player.page, link) == screen, link
    if "puzzles" in recorded:
        assert in_the_puzzles_record(player.follow("").page) == recorded["puzzles"]
    assert holds(in_the_statistics(player.page), recorded["statistics"])
