"""Hard mode, the adversary, challenges and the aids to thinking, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from codebreaker_engine.rules.seeds import code_for_seed
from codebreaker_engine.rules.setup import Setup
from tests.client.player import CLASSIC, NO_RECORD, NOTE_POSTS, SEED_7

EVENTS = ['{"event":"game_started"}', '{"event":"game_won"}']


@pytest.fixture(params=["keys", "touch"])
def way(request):
    return request.param


@pytest.fixture(params=["device", "server"])
def scorer(request):
    return request.param


@pytest.fixture
def open_game(open_page, scorer):
    config = {"scorer": scorer, "analytics": True}
    return lambda link="": open_page(link, config=config, has_touch=True, script=NOTE_POSTS)


def use(player, control, way):
    if way == "touch":
        player.tap(control)
    else:
        control.press("Space")


def expect_sent(player, scorer, text):
    """The device sends only the two events, and the server is told of the rule."""
    posts = player.page.evaluate("posts")
    assert [body for body in posts if '"event"' in body] == EVENTS
    games = [body for body in posts if body not in EVENTS]
    assert bool(games) == (scorer == "server")
    assert all(text in body for body in games)


def test_hard_mode_refuses_a_row_at_no_cost_and_points_to_its_clue(open_game, scorer, way):
    player = open_game(SEED_7)
    use(player, player.button("Setup"), way)
    use(player, player.dialog.get_by_label("Hard mode"), way)
    player.close()
    expect(player.page.locator("#hard-tag")).to_be_visible()
    player.peg(1).focus()
    player.guess("1122", "2233", way=way)
    player.submit("2344", way)
    expect(player.status).to_have_text(
        "Hard mode: no guess was used. Guess 1 has 2 pegs in the code, and this row keeps 1."
    )
    expect(player.announcements.last).to_have_text(player.status.text_content())
    expect(player.turns).to_have_class(["row broken", "row"])
    expect(player.page.locator("#guesses-left")).to_have_text("8 guesses left")
    player.expect_row("2344")
    for _ in range(4):
        use(player, player.button("Erase a peg"), way)
    expect(player.turns).to_have_class(["row", "row"])
    player.guess("6214", way=way)
    expect(player.page.locator("#result-remark")).to_contain_text("in hard mode.")
    lines = player.shared()
    assert lines[1] == "3/10, 4 pegs, 6 colours, hard mode"
    assert lines[-1].endswith("#hard=true&seed=7")
    expect_sent(player, scorer, '"hard":true')


def test_any_game_can_be_hard_and_keeps_the_rules_that_it_began_with(open_page):
    player = open_page(f"{CLASSIC}&hard=true")
    player.type("1123\n")
    expect(player.status).to_contain_text("each colour once, and this row repeats 1 Red.")
    tag = player.page.locator("#hard-tag")
    for link in ("#hard=true", "#mode=adversary&hard=true"):
        player.follow(link).guess("1122")
        player.type("1122\n")
        expect(player.status).to_contain_text("this row keeps 4")
    player.follow("#hard=false")
    expect(player.notices).to_contain_text(
        "began it with: 4 pegs, 6 colours, 10 guesses, hard mode"
    )
    player.press("New game")
    expect(tag).to_be_hidden()
    player.guess("1111")
    player.choose("Hard mode")
    expect(tag).to_be_hidden()
    player.press("New game")
    expect(tag).to_be_visible()


def test_the_adversary_dodges_and_has_a_record_of_its_own(open_game, scorer, way):
    player = open_game()
    use(player, player.button("More"), way)
    use(player, player.page.locator("#adversary"), way)
    expect(player.name).to_have_text("Adversary")
    player.guess("1122", "3345", "3456", "3664", "4465", "4655", way=way)
    player.expect_clues((0, 0), (1, 1), (1, 2), (1, 1), (2, 1), (4, 0))
    assert player.facts() == {"Guesses": "6 of 10", "Hints": "0"}
    expect(player.page.locator("#ending")).to_contain_text("6 Your fewest")
    assert player.statistics("Played", "Win streak", "Fewest guesses") == ("0", "0", NO_RECORD)
    expect_sent(player, scorer, '"maker":"adversary"')


def test_a_game_against_the_adversary_is_kept_and_a_loss_ends_no_streak(open_page):
    player = open_page(SEED_7)
    player.guess("6214")
    link = "#mode=adversary&pegs=5&colours=8&max_guesses=8&repeats=true"
    player.follow(link).guess("11223")
    player.follow(SEED_7).follow(link).expect_guesses("11223")
    player.give_up()
    player.reload()
    expect(player.page.locator("#code .pegs")).to_have_text("24444")
    assert player.shared()[-1] == player.url + link.removesuffix("&repeats=true")
    player.press("Rematch")
    player.expect_row(".....")
    assert player.statistics("Played", "Win streak") == ("1", "1")
    expect(player.page.locator("#adversary-boards")).to_contain_text("Won 0 of 1 game")


@pytest.mark.parametrize(("way", "scorer"), [("keys", "device"), ("touch", "server")])
def test_a_challenge_is_an_ordinary_link_to_the_code(open_page, open_game, way):
    author = open_page(has_touch=True, script=NOTE_POSTS)
    use(author, author.button("More"), way)
    use(author, author.page.locator("#challenge"), way)
    if way == "keys":
        author.type("6")
        author.keys("Backspace", *"5512", "Enter")
    else:
        two, last = (author.dialog.locator(f"[data-{n}]") for n in ('pick="2"', 'peg="3"'))
        two.drag_to(last)
        expect(author.dialog.get_by_role("log")).to_have_text("Peg 4: 2 Orange.")
        for colour in "551":
            author.tap(author.dialog.locator(f'[data-pick="{colour}"]'))
        author.tap(author.button("Get the link"))
    link = author.dialog.locator("textarea").input_value().splitlines()[-1].removeprefix(author.url)
    assert link.startswith("#hard=false&challenge=true&seed=")
    author.close()
    author.expect_row("....")
    author.follow(link).guess("5512")
    assert author.statistics("Played") == ("0",)
    assert author.page.evaluate("posts") == []

    friend = open_game()
    friend.choose("Hard mode")
    expect(friend.follow(link).notices).to_contain_text("A friend picked this code")
    expect(friend.reload().name).to_contain_text("Challenge #")
    expect(friend.page.locator("#hard-tag")).to_be_hidden()
    friend.guess("5512", way=way)
    assert friend.statistics("Played", "Wins") == ("1", "1")


def test_a_challenge_follows_the_rules_in_setup(open_page):
    player = open_page()
    player.open("Setup")
    for group, choice in [("Pegs", "5"), ("Colours", "8"), ("The code", "once")]:
        player.dialog.get_by_role("group", name=group).get_by_label(choice).check()
    player.press("Pick a friend\u2019s code")
    fault = player.dialog.get_by_role("alert")
    for keys, message in [("8765\n", "Fill peg 5"), ("9", "no colour 9"), ("8\n", "colour once")]:
        player.type(keys)
        expect(fault).to_contain_text(message)
    player.type("1\n")
    seed = int(player.dialog.locator("textarea").input_value().rpartition("=")[2])
    assert code_for_seed(Setup(5, 8, repeats=False), seed) == (8, 7, 6, 5, 1)


def test_a_colour_held_in_a_challenge_can_be_undone(open_page):
    player = open_page()
    player.open("More").locator("#challenge").click()
    player.keys("2", "Shift+Digit5")
    row, undo = player.dialog.locator(".pegs"), player.dialog.get_by_role("button", name="Undo")
    expect(row).to_have_text("2555")
    undo.press("Enter")
    expect(row).to_have_text("2")
    expect(undo).to_be_hidden()


def test_marks_and_earlier_guesses_help_are_saved_and_are_no_hints(open_page, way):
    player = open_page(SEED_7, has_touch=True)
    player.guess("1122", "3355", way=way)
    if way == "keys":
        player.keys("m", *"3566444", "Escape", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown")
        player.expect_row("3355")
        player.keys("ArrowDown")
        player.expect_row("....")
        player.keys("ArrowUp", "ArrowUp", "6")
    else:
        player.tap(player.button("Mark colours"))
        for colour in "3566444":
            player.colour(colour).tap()
        player.tap(player.button("Mark colours"))
        player.tap(player.turns.first)
        player.colour(6).tap()
    player.reload().expect_row("6122")
    names = player.page.locator("#colours button").evaluate_all(
        "(all) => all.map((b) => b.ariaLabel)"
    )
    assert names[2:] == [
        "3 Yellow, crossed out",
        "4 Green",
        "5 Blue, crossed out",
        "6 Purple, sure",
    ]
    expect(player.turns.locator(".out")).to_have_text(list("3355"))
    player.keys(*["Backspace"] * 4)
    player.guess("6214", way=way)
    assert player.facts()["Hints"] == "0"
    assert player.statistics("Fewest guesses") == ("3",)


def test_the_adversary_keeps_the_board_that_was_chosen_for_it(open_page):
    player = open_page()
    player.open("Setup").get_by_role("radio", name="Adversary").check()
    player.dialog.get_by_role("group", name="Pegs").get_by_label("5").check()
    player.press("Play this setup")
    player.visit().open("More").locator("#adversary").click()
    player.expect_row(".....")


def test_no_tap_with_the_pencil_costs_the_row_and_undo_outlasts_a_reload(open_page):
    player = open_page(SEED_7, has_touch=True)
    player.guess("1122")
    player.type("6345m")
    player.tap(player.peg(4))
    player.tap(player.turns.locator(".clue"))
    player.expect_row("6345")
    expect(player.colour(5)).to_have_accessible_name("5 Blue, crossed out")
    player.keys("m", "Backspace", "Backspace", "Shift+Digit2", "ArrowUp")
    player.reload().expect_row("1122")
    for row in ("6322", "63.."):
        player.press("Undo")
        player.expect_row(row)
