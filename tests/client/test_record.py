"""Export, import and lasting storage."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.client.player import CLASSIC, COUNTER, LARGE, SEED_7, V1
from tests.releases.surfaces import holds

# Players keep files like this one for good. Never edit it to make a test pass.
EXPORTED = Path(__file__).with_name("record_v2.json")
VERSION_1 = json.loads(Path(__file__).with_name("saved_v1.json").read_text())
FIGURES = ("Played", "Wins", "Longest win streak", "Fewest guesses")


def test_importing_merges_two_devices_and_counts_nothing_twice(open_page):
    phone, laptop = open_page(SEED_7), open_page(SEED_7)
    for device in (phone, laptop):
        device.overwrite(VERSION_1, V1)
        device.reload()
    phone.guess("1122", "6214")
    phone.follow(LARGE).keys("Backspace", "Backspace")
    phone.guess("44444")
    laptop.guess("6214")
    laptop.follow("#seed=9").give_up()
    laptop.follow(LARGE).keys("Backspace", "Backspace")
    laptop.guess("55555")

    phone.import_record(laptop.export_record(), "games: 1. 1 unfinished game gained guesses.")
    phone.expect_guesses("11223", "44444", "55555")
    record = phone.export_record()
    merged = phone.storage()
    phone.import_record(record, "New results: 0. New games: 0.")
    assert phone.statistics(*FIGURES) == tuple("7422")
    assert {name: phone.storage()[name] for name in merged} == merged
    laptop.import_record(record, "1 game here gave way to the file")
    assert laptop.statistics(*FIGURES) == tuple("7422")


def test_a_record_restores_a_browser_that_was_cleared(open_page):
    player = open_page(script="Object(navigator.storage).persist = async () => (asked = true);")
    saved_by_notepad = b"\xef\xbb\xbf" + EXPORTED.read_bytes().replace(b"\n", b"\r\n")
    player.import_record(saved_by_notepad, "New results: 2. New games: 3.")
    assert player.page.evaluate("asked")
    assert player.statistics(*FIGURES) == tuple("1112")
    expect(player.page.locator("#adversary-boards")).to_contain_text("Won 0 of 1 game")
    expect(player.open("Setup").get_by_label(COUNTER)).to_be_checked()
    player.close()
    player.follow(CLASSIC).expect_guesses("1234")
    player.expect_row("2...")
    expect(player.page.locator("#hard-tag")).to_be_visible()
    expect(player.colour(5)).to_have_accessible_name("5 Black, crossed out")
    again, original = json.loads(player.export_record()), json.loads(EXPORTED.read_text())
    original["ledger"]["longest_win_streak"] = 1
    assert holds(again, original)


def test_a_wrong_file_changes_nothing(open_page):
    player = open_page(SEED_7)
    player.guess("1122")
    before = player.storage()
    record = json.loads(EXPORTED.read_text())
    impossible = {**record["games"], "4x6-repeats-1": {"game": {"guesses": [[9, 9, 9, 9]]}}}
    for content, cause in [
        (EXPORTED.read_bytes()[:-30], "cut short"),
        (b"\x89PNG\r\n", "not a Code Breaker record"),
        ({"tree": {}}, "not a Code Breaker record"),
        ({**record, "version": 3}, "another version"),
        ({**record, "games": impossible}, "damaged, at “games/4x6-repeats-1”"),
        ({**record, "games": {"<b>x</b>": None}}, "“games/<b>x</b>”"),
        ({**record, "ledger": {"results": {"x": 1}}}, "“ledger”. Nothing was changed."),
    ]:
        player.import_record(
            content if isinstance(content, bytes) else json.dumps(content).encode(), cause
        )
    assert player.storage() == before


def test_lasting_storage_is_asked_for_once_there_is_a_result_to_keep(open_page):
    script = "window.asked = 0; Object(navigator.storage).persist = async () => ++asked > 1;"
    player = open_page(SEED_7, script=script)
    player.guess("1122")
    assert player.page.evaluate("asked") == 0
    player.guess("6214")
    player.follow(CLASSIC).guess("6321")
    assert player.page.evaluate("asked") == 1
    expect(player.open("Statistics").get_by_text("seven days without a visit")).to_be_visible()
    player.press("Ask to keep it")
    expect(player.dialog.get_by_text("which has agreed to keep it")).to_be_visible()
