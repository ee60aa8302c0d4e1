import pytest
from playwright.sync_api import expect

from tests.client.player import PHONE, SEED_7


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def mouse_drag(player, *places, drop=True):
    player.page.mouse.move(*centre(places[0]))
    player.page.mouse.down()
    for place in places[1:]:
        player.page.mouse.move(*centre(place), steps=2)
    if drop:
        player.page.mouse.up()


def touch_drag(player, source, target, end="touchEnd"):
    devtools = player.page.context.new_cdp_session(player.page)
    (x, y), (to_x, to_y) = centre(source), centre(target)
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": (x + to_x) / 2, "y": (y + to_y) / 2}]),
        ("touchMove", [{"x": to_x, "y": to_y}]),
        (end, []),
    ]:
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


WAYS_TO_PLACE = {
    "keys": lambda player, colour, _: player.type(colour),
    "tap": lambda player, colour, _: player.colour(colour).tap(),
    "mouse drag": lambda player, colour, peg: mouse_drag(player, player.colour(colour), peg),
    "touch drag": lambda player, colour, peg: touch_drag(player, player.colour(colour), peg),
}


@pytest.mark.parametrize("way", WAYS_TO_PLACE)
def test_a_whole_game(open_with_each_scorer, way):
    player = open_with_each_scorer(SEED_7, viewport=PHONE, has_touch=True)
    for made, row in enumerate(["1122", "6214"], 1):
        for peg, colour in enumerate(row, 1):
            WAYS_TO_PLACE[way](player, colour, player.peg(peg))
        player.expect_row(row)
        if way == "keys":
            player.keys("Enter")
        else:
            player.press("Guess")
        expect(player.turns).to_have_count(made)
    expect(player.turns.first.get_by_label("0 exact, 2 misplaced")).to_be_visible()
    expect(player.result).to_have_text("Cracked in 2 guesses!")
    expect(player.result).to_be_focused()


def test_tapping_selects_clears_and_moves_to_the_next_empty_peg(open_page):
    player = open_page(SEED_7)
    player.peg(3).click()
    for colour in "561":
        player.colour(colour).click()
    player.expect_row("1.56")
    player.expect_selected(2)
    player.peg(3).click()
    player.expect_row("1.56")
    player.peg(3).click()
    player.expect_row("1..6")
    player.press("Erase a peg")
    player.expect_row("...6")


def test_editing_by_keys(open_page):
    player = open_page(SEED_7)
    for keys, row, selected in [
        (["7", "0", "Control+1", "ArrowLeft"], "....", 1),
        (["1", "2", "3"], "123.", 4),
        (["Delete"], "123.", 4),
        (["Backspace"], "12..", 3),
        (["ArrowLeft", "ArrowLeft", "Delete"], ".2..", 1),
        (["ArrowRight"] * 5 + ["6"], ".2.6", 1),
        (["ArrowRight", "Backspace"], "...6", 2),
    ]:
        player.keys(*keys)
        player.expect_row(row)
        player.expect_selected(selected)
        expect(player.peg(selected)).to_be_focused()
    french_one = {"key": "&", "code": "Digit1"}
    player.peg(2).dispatch_event("keydown", french_one)
    player.expect_row(".1.6")


def test_keys_leave_the_row_alone_in_a_dialog_or_when_turned_off(open_page):
    player = open_page(SEED_7)
    player.press("How to play")
    player.keys("1", "Escape")
    player.choose("Number keys work anywhere")
    player.keys("2", "ArrowRight", "3")
    player.expect_row(".3..")


def test_a_drop_replaces_a_colour_and_a_cancelled_drag_changes_nothing(open_page):
    player = open_page(SEED_7, viewport=PHONE, has_touch=True)
    player.type("12")
    five, first = player.colour(5), player.peg(1)
    mouse_drag(player, five, player.name)
    mouse_drag(player, five, first, five)
    mouse_drag(player, five, first, drop=False)
    player.keys("Escape")
    player.page.mouse.up()
    touch_drag(player, five, first, end="touchCancel")
    mouse_drag(player, player.colour(6), player.peg(2))
    player.expect_row("16..")
    expect(player.page.locator(".ghost")).to_have_count(0)
    five.click()
    player.expect_row("165.")


def test_an_incomplete_row_is_refused_with_a_reason(open_page):
    player = open_page(SEED_7)
    player.keys("Enter")
    expect(player.status).to_have_text("Pick 4 colours first.")
    player.type("12")
    player.press("Guess")
    expect(player.status).to_have_text("Fill pegs 3 and 4 first.")
    expect(player.announcements.last).to_have_text("Fill pegs 3 and 4 first.")
    player.expect_row("12..")
    player.expect_guesses()


def test_enter_after_clicking_colours_makes_one_guess(open_with_each_scorer):
    player = open_with_each_scorer(SEED_7)
    for colour in "1234":
        player.colour(colour).click()
    player.keys("Enter")
    player.expect_guesses("1234")
    player.expect_row("....")


def test_enter_on_a_button_reached_by_tab_presses_only_that_button(open_with_each_scorer):
    player = open_with_each_scorer(SEED_7)
    for colour in "6666":
        player.colour(colour).click()
    player.keys("Tab")
    expect(player.button("Hint")).to_be_focused()
    player.keys("Enter")
    player.expect_row("1122")
    player.keys("Shift+Tab", "Enter")
    player.expect_row("1126")
    player.expect_guesses()
    assert player.saved("game:4x6-repeats-7")["hints"] == 1


def test_holding_enter_on_a_slow_server_makes_one_guess(open_page):
    player = open_page(SEED_7, config={"scorer": "server"})
    player.guess("1111")
    release = player.hold("**/v1/play")
    player.type("1234")
    player.keys("Enter", "Enter")
    for _ in range(5):
        player.page.keyboard.down("Enter")
    expect(player.button("Guess")).to_be_disabled()
    release()
    player.expect_guesses("1111", "1234")
    player.page.keyboard.down("Enter")
    expect(player.status).to_have_text("Guess 2: 2 exact, 1 misplaced.")
    assert len(player.saved("game:4x6-repeats-7")["guesses"]) == 2
