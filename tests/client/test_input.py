import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.client.moves import misses
from tests.client.player import LARGE, SEED_7, centre


def mouse_drag(player, *places, drop=True):
    player.page.mouse.move(*centre(places[0]))
    player.page.mouse.down()
    for place in places[1:]:
        player.page.mouse.move(*centre(place), steps=2)
    if drop:
        player.page.mouse.up()


def touch(player, *points, end="touchEnd", at=None):
    """One finger goes down at the first point, and moves through the others."""
    devtools = player.page.context.new_cdp_session(player.page)
    kinds = ["touchStart", *["touchMove"] * (len(points) - 1), end]
    fingers = [[{"x": x, "y": y}] for x, y in points]
    for kind, finger in zip(kinds, [*fingers, []], strict=True):
        event = {"type": kind, "touchPoints": finger, **({"timestamp": at} if at else {})}
        devtools.send("Input.dispatchTouchEvent", event)


def touch_drag(player, source, target, end="touchEnd"):
    (x, y), (to_x, to_y) = centre(source), centre(target)
    touch(player, (x, y), ((x + to_x) / 2, (y + to_y) / 2), (to_x, to_y), end=end)


WAYS_TO_PLACE = {
    "mouse drag": lambda player, colour, peg: mouse_drag(player, player.colour(colour), peg),
    "touch drag": lambda player, colour, peg: touch_drag(player, player.colour(colour), peg),
}


@pytest.mark.parametrize("way", WAYS_TO_PLACE)
def test_a_whole_game_by_dragging(open_page, way):
    player = open_page(SEED_7, has_touch=True)
    for made, row in enumerate(["1122", "6214"], 1):
        for peg, colour in enumerate(row, 1):
            WAYS_TO_PLACE[way](player, colour, player.peg(peg))
        player.expect_row(row)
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
    player.open("How to play")
    player.keys("1")
    player.close()
    player.choose("Number keys work anywhere")
    player.keys("2", "m", "ArrowRight", "3")
    player.expect_row(".3..")


def test_a_drop_replaces_a_colour_and_a_cancelled_drag_changes_nothing(open_page):
    player = open_page(SEED_7, has_touch=True)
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


def test_a_tap_just_after_a_quick_drag_counts_and_a_second_one_leaves_the_clue(open_page):
    player = open_page(SEED_7, has_touch=True)
    player.type("112")
    (x, y), (to_x, to_y) = centre(player.colour(2)), centre(player.peg(4))
    guess = centre(player.button("Guess"))
    devtools = player.page.context.new_cdp_session(player.page)
    path = [(x + (to_x - x) * step / 5, y + (to_y - y) * step / 5) for step in range(6)]
    events = [("touchStart", path[0]), *(("touchMove", point) for point in path[1:])]
    events += [("touchEnd", None), *[("touchStart", guess), ("touchEnd", None)] * 2]
    now = time.time()
    for step, (kind, point) in enumerate(events):
        fingers = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": kind, "touchPoints": fingers, "timestamp": now + 0.012 * step}
        devtools.send("Input.dispatchTouchEvent", event)
    player.expect_guesses("1122")
    expect(player.announcements.last).to_have_text("Pick 4 colours first.")
    expect(player.status).to_have_text("Guess 1: 0 exact, 2 misplaced.")


def test_holding_a_colour_or_its_key_fills_the_empty_pegs(open_page):
    player = open_page(SEED_7, time=datetime(2026, 12, 25, tzinfo=UTC))
    for then_drag, row in [(False, "1555"), (True, "1..5")]:
        player.keys(*["Backspace"] * 4, "1")
        mouse_drag(player, player.colour(5), drop=False)
        player.page.clock.run_for(600)
        player.expect_row("1555")
        if then_drag:
            player.page.mouse.move(*centre(player.peg(4)), steps=2)
        player.page.mouse.up()
        player.expect_row(row)
    for _ in range(4):
        player.page.keyboard.down("3")
    player.expect_row("1335")
    player.keys("Backspace", "Backspace", "Shift+Digit6")
    player.expect_row("1366")


def test_a_tap_on_an_earlier_guess_can_be_undone_and_a_repeat_is_asked_about(open_page):
    player = open_page(SEED_7, has_touch=True)
    player.guess("1122")
    player.type("621m")
    player.tap(player.turns.locator(".peg").last)
    expect(player.colour(2)).to_have_accessible_name("2 Orange, crossed out")
    player.expect_row("621.")
    player.type("m")
    player.tap(player.turns.first)
    expect(player.open("Guess")).to_contain_text("This row was guess 1.")
    player.press("Change the row")
    player.press("Undo")
    player.expect_row("621.")
    player.expect_guesses("1122")


def test_a_tap_that_slips_and_a_drop_off_centre_are_placed(open_page):
    player = open_page(LARGE, has_touch=True)
    for colour, slip in [(1, 13), (2, 20)]:
        x, y = centre(player.colour(colour))
        touch(player, (x, y), (x, y - slip))
    for colour, peg, (right, down) in [(3, 5, (18, 18)), (4, 3, (-18, 0)), (5, 4, (0, 34))]:
        x, y = centre(player.peg(peg))
        touch(player, centre(player.colour(colour)), (x + right, y + down))
    player.expect_row("12453")


def test_the_second_half_of_a_double_tap_hits_nothing_beneath(open_page):
    player = open_page(SEED_7, config={}, has_touch=True)
    player.page.evaluate(
        "window.clicked = []; document.addEventListener('click', (e) => clicked.push(e.type))"
    )

    def double_tap(name, when_gone):
        """The taps carry their own times, so a slow machine does not part them."""
        place, now = centre(player.button(name)), time.time()
        player.page.mouse.move(0, 0)
        player.page.evaluate("clicked.length = 0")
        touch(player, place, at=now)
        expect(when_gone).to_be_hidden()
        touch(player, place, at=now + 0.2)
        player.page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
        assert player.page.evaluate("clicked") == ["click"], name

    player.guess("1122")
    for opener, name in [("Give up", "Keep playing"), ("How to play", "Close")]:
        player.open(opener)
        double_tap(name, player.dialog)
    player.expect_row("....")
    player.type("6214")
    double_tap("Guess", player.button("Guess"))
    player.follow(LARGE).open("Give up")
    double_tap("Show the code", player.button("Guess"))
    expect(player.result).to_have_text("You gave up")

    player.follow("#seed=1")
    place, now = centre(player.colour(3)), time.time()
    for delay in (0, 0.2):
        touch(player, place, at=now + delay)
    player.expect_row("33..")


def test_the_list_stays_where_it_was_scrolled_until_the_next_guess(open_page):
    player = open_page(LARGE, viewport={"width": 320, "height": 568}, has_touch=True)
    player.guess("12345")
    player.guess(*misses(9, pegs=5))
    expect(player.turns.first).not_to_be_in_viewport()
    player.turns.first.scroll_into_view_if_needed()
    for colour in "12346":
        player.colour(colour).tap()
    for part in (player.turns.first, player.peg(1)):
        expect(part).to_be_in_viewport(ratio=0.9)
    player.press("Guess")
    expect(player.turns.nth(10)).to_be_in_viewport(ratio=0.9)


def test_the_focus_moves_with_the_selected_peg_after_a_guess(open_page):
    player = open_page(SEED_7)
    player.guess("1122")
    player.expect_selected(1)
    expect(player.peg(1)).to_be_focused()


def test_an_incomplete_row_or_an_unknown_colour_is_refused_with_a_reason(open_page):
    player = open_page(SEED_7)
    player.keys("7")
    expect(player.status).to_have_text("There is no colour 7. Use 1 to 6.")
    player.keys("Enter")
    expect(player.status).to_have_text("Pick 4 colours first.")
    player.type("12")
    player.press("Guess")
    expect(player.status).to_have_text("Fill pegs 3 and 4 first.")
    expect(player.announcements.last).to_have_text("Fill pegs 3 and 4 first.")
    player.expect_row("12..")
    player.expect_guesses()


def test_enter_after_clicking_colours_makes_one_guess(open_page):
    player = open_page(SEED_7)
    for colour in "1234":
        player.colour(colour).click()
    player.keys("Enter")
    player.expect_guesses("1234")
    player.expect_row("....")


def test_enter_on_a_button_reached_by_tab_presses_only_that_button(open_page):
    player = open_page(SEED_7)
    for colour in "6666":
        player.colour(colour).click()
    player.keys("Tab", "Tab")
    expect(player.button("Hint")).to_be_focused()
    player.keys("Enter")
    player.expect_row("1122")
    player.keys("Shift+Tab", "Shift+Tab", "Enter")
    player.expect_row("6122")
    player.expect_guesses()
    assert player.saved("game:4x6-repeats-7")["hints"] == 1


def test_holding_enter_on_a_slow_server_makes_one_guess(open_page):
    player = open_page(SEED_7, config={"scorer": "server"})
    player.guess("1111")
    held = player.hold("**/v1/play")
    player.type("1234")
    player.keys("Enter", "Enter")
    for _ in range(5):
        player.page.keyboard.down("Enter")
    expect(player.button("Guess")).to_be_disabled()
    expect(player.status).to_have_text("Checking your guess…")
    held().continue_()
    player.expect_guesses("1111", "1234")
    player.page.keyboard.down("Enter")
    expect(player.status).to_have_text("Guess 2: 2 exact, 1 misplaced.")
    assert len(player.saved("game:4x6-repeats-7")["guesses"]) == 2
