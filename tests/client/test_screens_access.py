"""Puzzles, What do I know? and Solve my board, held to the same checks as the game."""

import pytest
from playwright.sync_api import expect

from tests.client.player import SEED_7
from tests.client.test_access import AXE, HIDDEN_BY_PLATE, OVERFLOWING, THEMES, VIOLATIONS


def every_state(player):
    find = player.page.locator
    player.guess("1122")
    player.press("What do I know?")
    player.press("Ask the solver")
    expect(find("#know-steps li").first).to_be_visible()
    yield "what do I know"
    player.close()
    player.follow("#mode=puzzle&pegs=5&colours=8&level=1&seed=7")
    expect(find("#puzzle-nudge")).to_be_visible()
    player.keys("n")
    player.press("Note it")
    player.keys("n")
    yield "nudge"
    player.type("11111\n")
    yield "wrong answer"
    player.press("Give up")
    player.press("Show the code")
    player.settle()
    yield "ended"
    player.press("Walk through")
    yield "walk"
    player.open("Puzzles")
    yield "puzzles"
    player.close()
    player.follow("#mode=solver")
    expect(find("#solver-add")).to_be_visible()
    player.type("1123\n12\n1415\n21\n1314\n21\n")
    expect(find("#solver-remedy")).to_be_visible()
    yield "contradiction"
    find("#solver-turns button").first.click()
    yield "correcting"
    player.open("Setup")
    yield "board's setup"


@pytest.mark.parametrize("theme", THEMES)
def test_no_state_has_a_violation_or_scrolls_sideways(open_page, theme):
    player = open_page(SEED_7, config={}, **THEMES[theme])
    player.page.evaluate(AXE.read_text())
    faults = {
        state: player.page.evaluate(VIOLATIONS, theme != "forced colours")
        + player.page.evaluate(OVERFLOWING.replace("#rows", ".sheet, .sheet-rows"))
        + player.page.evaluate(HIDDEN_BY_PLATE)
        for state in every_state(player)
    }
    assert {state: found for state, found in faults.items() if found} == {}
