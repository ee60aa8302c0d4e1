"""Solve my board, and What do I know?, which it shares with the games."""

import json
import re

from playwright.sync_api import expect

from tests.client.player import CLASSIC, COMPILING, NOTE_POSTS

KNOW = "What do I know?"


def part(player, name):
    return player.page.locator(f"#solver-{name}")


def agreed(player):
    player.dialog.get_by_role("button", name="Ask the solver").click()
    player.settle()
    return player


def test_what_do_i_know_asks_first_shows_the_steps_and_counts_as_one_hint(open_page):
    player = open_page(CLASSIC, config={}, script=NOTE_POSTS)
    expect(player.button(KNOW)).to_be_hidden()
    player.guess("4455")
    player.press(KNOW)
    player.press("Not now")
    assert player.page.evaluate("posts") == []
    player.press(KNOW)
    player.press("Ask the solver")
    line = player.dialog.locator(".said")
    expect(line).to_contain_text("Your clues leave these colours")
    yellow = player.dialog.get_by_role("row", name="4 Yellow")
    expect(yellow.get_by_role("img", name="ruled out")).to_have_count(4)
    player.press("Next")
    expect(line).to_contain_text("Guess 1 got no")
    expect(line.get_by_role("img", name="black")).to_have_text("5")
    player.close()
    player.press(KNOW)
    expect(line).to_be_visible()
    player.close()
    player.guess("6321")
    assert player.facts()["Hints"] == "1"
    assert {tuple(json.loads(body)) for body in player.page.evaluate("posts")} == {
        ("setup", "turns")
    }


def test_a_board_is_entered_by_touch_and_sent_only_once_agreed(open_page):
    options = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "script": NOTE_POSTS}
    player = open_page("#mode=solver", config={}, **options)
    player.press("Not now")
    for colour in "1122":
        player.tap(part(player, "colours").locator(f'[data-pick="{colour}"]'))
    player.tap(player.button("Add guess 1"))
    expect(part(player, "status")).to_have_text("How many pegs were exact?")
    for clue in ("exact", "misplaced"):
        player.tap(part(player, clue).get_by_label("0"))
    player.tap(player.button("Add guess 1"))
    expect(part(player, "turns").locator(".pegs")).to_have_text("1122")
    assert player.page.evaluate("posts") == []
    player.open("Ask the solver")
    agreed(player)
    expect(part(player, "count")).to_have_text("256 codes still fit")
    expect(player.announcements.last).to_have_text(
        "Best move: about 3.5 guesses to go. 3 Yellow, 3 Yellow, 4 Green, 5 Blue.",
        timeout=COMPILING,
    )
    player.tap(player.button("Use it"))
    expect(part(player, "slots")).to_have_text("3345")
    expect(player.open(KNOW)).to_contain_text("Your clues leave these colours")


def test_a_contradiction_names_its_suspects_and_offers_the_scoring_that_fits(open_page):
    player = agreed(open_page("#mode=solver", config={}))
    player.type("1123\n12\n1415\n21\n1314\n21\n")
    expect(part(player, "status")).to_contain_text("Check guess 1, 2 or 3")
    expect(part(player, "turns").locator(".broken")).to_have_count(3)
    player.press("Use generous scoring")
    expect(part(player, "count")).to_have_text(re.compile("still fit"))
    assert player.page.url.endswith("#mode=solver&scoring=generous")

    player.open("Setup").get_by_label("Standard").check()
    player.close()
    expect(part(player, "count")).to_have_text("No code fits")
    player.page.get_by_role("button", name="Correct: Guess 3").press("Enter")
    player.page.get_by_role("group", name="Exact").get_by_label("4").check()
    player.press("Save")
    expect(part(player, "status")).to_have_text("That is 5 markers for 4 pegs.")
    player.type("0\n")
    expect(part(player, "status")).to_have_text("Cracked in 3 guesses!")


def test_no_guess_is_lost_by_a_change_of_size_a_slip_or_a_new_visit(open_page):
    link = "#mode=solver&pegs=3&colours=10&scoring=exact_only"
    player = agreed(open_page(link, config={}))
    rows = part(player, "turns").locator(".pegs")
    player.type("190\n1\n234\n0\n")
    expect(rows).to_have_text(["1910", "234"])
    expect(part(player, "count")).to_have_text("192 codes still fit")
    player.press("Clear")
    expect(rows).to_have_count(0)
    player.press("Undo")
    rows.first.click()
    player.press("Remove")
    expect(rows).to_have_text(["234"])
    for pegs, count in [("4", 0), ("3", 1)]:
        player.open("Setup").get_by_role("combobox", name="Pegs").select_option(pegs)
        player.close()
        expect(rows).to_have_count(count)
    player.visit().open("More").get_by_role("button", name="Solve my board").click()
    expect(part(player, "count")).to_have_text("729 codes still fit")
    assert player.page.url.endswith(link)


def test_one_code_is_not_certain_while_another_scoring_fits_and_there_is_a_way_back(open_page):
    player = agreed(open_page("#mode=solver", config={}))
    player.type("1123\n01\n2445\n21\n2464\n13\n")
    expect(part(player, "status")).to_contain_text("if the scoring is right")
    player.press("Use generous scoring")
    player.press("Use standard scoring")
    expect(player.button("Use generous scoring")).to_be_visible()


def test_a_correction_spares_the_new_row_and_hard_mode_points_to_the_mistyped_clue(open_page):
    player = agreed(open_page("#mode=solver&hard=true", config={}))
    player.type("1122\n00\n3345")
    for button in ("Cancel", "Save"):
        part(player, "turns").locator(".pegs").click()
        player.press(button)
        expect(part(player, "slots")).to_have_text("3345")
    player.keys(*["Backspace"] * 4)
    player.type("1345\n10\n")
    expect(part(player, "status")).to_contain_text("Check guess 1 or 2, and tap it")
    expect(part(player, "turns").locator(".broken")).to_have_count(2)


def test_a_held_colour_can_be_undone_and_the_key_0_holds_colour_10(open_page):
    player = open_page("#mode=solver&colours=10", config={})
    player.press("Not now")
    expect(player.button("Undo")).to_be_hidden()
    player.keys("2", "Shift+Digit0")
    expect(part(player, "slots")).to_have_text("2101010")
    player.press("Undo")
    expect(part(player, "slots")).to_have_text("2")
    expect(part(player, "slots").get_by_role("button").nth(1)).to_be_focused()
    expect(player.button("Undo")).to_be_hidden()
