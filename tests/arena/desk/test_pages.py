"""The desk's pages on a phone, with no script, and by keyboard."""

import re

import pytest

from tests.arena.desk.desks import WORD, Desk, tree
from tests.arena.report.test_pages import assert_accessible_and_fits


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("desk"))
    desk.set("deadline = 2999-05-01T18:00:00+02:00")
    with desk.running():
        yield desk


def test_an_entrant_can_join_and_hand_in_by_keyboard_with_no_script(desk, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(desk.url)
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_url("**/join")
        for text in ("Ann", WORD):
            page.keyboard.press("Tab")
            page.keyboard.type(text)
        page.keyboard.press("Enter")
        page.wait_for_url("**/e/*/")
        assert "1 May 2999, 18:00 UTC+02:00" in page.inner_text("main")
        for data, said in (
            (b"", "That was not handed in"),
            (tree("123"), "Your (latest )?hand-in"),
        ):
            upload = {"name": "tree.json", "mimeType": "application/json", "buffer": data}
            page.get_by_label("Your bot").last.set_input_files(upload)
            with page.expect_navigation():
                page.get_by_role("button", name="Hand in").press("Enter")
            assert re.search(said, page.inner_text("main"))
        desk.settled(desk.links()["Ann"]["link"])
        page.reload()
        assert page.inner_text("#state") == "Played"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_page_is_accessible_and_fits_a_phone(desk, browser, scheme):
    new, played = (desk.join(f"{name} {scheme} {'W' * 40}") for name in ("New", "Played"))
    desk.put(played, tree("123"))
    desk.settled(played)
    with browser.new_context() as context:
        page = context.new_page()
        for path in ("/", "/join", new, played, "/e/unknown/"):
            page.goto(desk.url + path)
            assert_accessible_and_fits(page, scheme, 360)
