import re

import pytest
from playwright.sync_api import expect

from tests.client.player import CLASSIC, LARGE, SEED_7

NO_RECORD = "\N{EN DASH}"


def test_hints_fill_the_row_and_never_set_the_record(open_with_each_scorer):
    player = open_with_each_scorer(SEED_7)
    player.choose("Show how many codes still fit")
    for row, counter in [("1122", "1,296 codes"), ("2233", "96 codes"), ("2414", "36 codes")]:
        expect(player.page.locator("#counter")).to_have_text(f"{counter} still fit")
        player.press("Hint")
        player.expect_row(row)
        player.keys("Enter")
        player.expect_row("....")
    player.guess("6214")
    facts = player.facts(player.page.locator("#result"))
    assert facts == {"Guesses": "4 of 10", "Hints": "3", "Code number": "7"}
    assert player.statistics("Wins", "Fewest guesses") == ("1", NO_RECORD)


def test_the_last_guess_can_win_or_lose(open_with_each_scorer):
    player = open_with_each_scorer("#mode=random&max_guesses=8&seed=7")
    player.guess(*["1111"] * 7, "6214")
    expect(player.result).to_have_text("Cracked in 8 guesses!")
    player.visit(LARGE).guess(*["11223"] * 12)
    expect(player.announcements.last).to_contain_text(
        "Out of guesses. The code was 5 Blue, 6 Purple, 3 Yellow, 4 Green, 8 Grey."
    )
    player.reload().type("12345\n")
    expect(player.page.locator("#code .pegs")).to_have_text("56348")
    assert player.statistics("Played", "Wins", "Win streak", "Fewest guesses") == (
        *"210",
        NO_RECORD,
    )


def test_giving_up_asks_first_and_is_a_loss(open_with_each_scorer):
    player = open_with_each_scorer(SEED_7)
    player.press("Give up")
    player.press("Keep playing")
    player.guess("1122")
    expect(player.page.locator("#code .pegs")).to_have_text("????")
    player.give_up()
    player.reload()
    expect(player.page.locator("#code .pegs")).to_have_text("6214")
    assert player.statistics("Played", "Wins") == ("1", "0")


def test_a_finished_code_reopens_finished_and_practice_counts_for_nothing(open_page):
    player = open_page(SEED_7)
    player.guess("1122", "6214")
    before = player.saved("stats")
    player.press("Practise")
    expect(player.name).to_have_text("Random #7 (practice)")
    player.guess("6214")
    expect(player.result).to_have_text("Cracked in 1 guess!")
    player.visit("#mode=random&max_guesses=12&seed=7")
    expect(player.result).to_have_text("Cracked in 2 guesses!")
    expect(player.notices).to_contain_text("You began this code with 10 guesses")
    assert player.saved("stats") == before
    assert before["fewest_guesses"] == 2


def test_new_game_leaves_the_old_one_saved_and_is_no_loss(open_page):
    player = open_page(SEED_7)
    player.guess("1122")
    player.type("34")
    player.press("New game")
    expect(player.name).to_have_text(re.compile(r"Random #\d{6}"))
    player.expect_guesses()
    assert player.statistics("Played") == ("0",)
    player.press("Setup")
    player.press("Continue Random #7")
    player.expect_guesses("1122")
    player.expect_row("34..")


def test_classic_has_its_own_colours_and_a_guess_may_repeat_one(open_with_each_scorer):
    player = open_with_each_scorer(CLASSIC)
    colours = player.page.locator("#colours button")
    names = [button.get_attribute("aria-label") for button in colours.all()]
    assert names == ["1 Red", "2 Blue", "3 Green", "4 Yellow", "5 Black", "6 White"]
    player.guess("2311")
    markers = player.turns.locator(".marker")
    expect(markers).to_have_class([f"marker {k}" for k in ("exact", "exact", "misplaced", "none")])
    expect(markers.nth(0)).to_have_css("background-color", "rgb(17, 17, 17)")
    expect(markers.nth(2)).to_have_css("background-color", "rgb(255, 255, 255)")


def test_setup_starts_a_typed_code_number_and_is_remembered(open_page):
    player = open_page(SEED_7)
    player.press("Setup")
    number = player.dialog.get_by_label("Code number")
    expect(number).to_have_value("7")
    for group, choice in [("Pegs", "5"), ("Colours", "8"), ("Guesses", "12"), ("The code", "once")]:
        player.dialog.get_by_role("group", name=group).get_by_label(choice).check()
    expect(number).to_have_value("")
    for text in ("4294967296", "-1", "1.5", "1e3"):
        number.fill(text)
        player.keys("Enter")
        expect(player.dialog.get_by_role("alert")).to_contain_text(f"4294967295, not “{text}”")
    number.fill(" #001 234 ")
    player.keys("Enter")
    link = "#mode=random&pegs=5&colours=8&max_guesses=12&repeats=false&seed=1234"
    expect(player.page).to_have_url(player.url + link)
    player.expect_row(".....")
    player.visit()
    expect(player.name).to_contain_text("Daily")
    player.press("Random")
    expect(player.page).to_have_url(player.url + link)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#seed=<img src=x>", "not “<img src=x>”"),
        ("#mode=<b>x</b>&seed=1", "mode must be daily, random or classic, not “<b>x</b>”"),
        ("#mode=random&pegs=6&seed=1", "pegs must be 4 or 5, not “6”"),
        ("#mode=random&pegs=5&col", "code number is missing"),
    ],
)
def test_a_bad_link_is_explained_and_stays_text(open_page, link, cause):
    player = open_page(link)
    expect(player.notices).to_contain_text(cause)
    expect(player.name).to_contain_text("Daily")
    player.page.goto(player.url + CLASSIC)
    expect(player.name).to_have_text("Classic #7")
    expect(player.notices).to_be_hidden()


def test_the_shared_text_spoils_nothing_and_its_link_opens_the_same_code(open_page):
    player = open_page(SEED_7, permissions=["clipboard-read", "clipboard-write"])
    player.press("Hint")
    player.keys("Enter")
    player.guess("6214")
    player.press("Share")
    expect(player.dialog).to_contain_text("Copied")
    *lines, link = player.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines == [
        "Code Breaker: Random #7",
        "2/10, 4 pegs, 6 colours, 1 hint",
        "○ ○ · ·",
        "● ● ● ●",
    ]
    friend = open_page(url=link)
    friend.guess("6214")
    expect(friend.result).to_have_text("Cracked in 1 guess!")
