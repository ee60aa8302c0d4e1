import re

from playwright.sync_api import expect

from tests.client.moves import misses
from tests.client.player import CLASSIC, COUNTER, LARGE, NO_RECORD, SEED_7, V1


def test_hints_fill_the_row_count_once_in_a_position_and_set_no_record(open_with_each_scorer):
    player = open_with_each_scorer(SEED_7)
    player.choose(COUNTER)
    for row, counter in [("1122", "1,296 codes"), ("2233", "96 codes"), ("2414", "36 codes")]:
        expect(player.page.locator("#counter")).to_have_text(f"{counter} still fit")
        for _ in range(2):
            player.keys("Backspace")
            player.press("Hint")
            player.expect_row(row)
        player.keys("Enter")
        player.expect_row("....")
    player.guess("6214")
    assert player.facts() == {"Guesses": "4 of 10", "Hints": "3", "Code number": "7"}
    assert player.statistics("Wins", "Fewest guesses") == ("1", NO_RECORD)


def test_the_last_guess_can_win_or_lose(open_with_each_scorer):
    player = open_with_each_scorer("#mode=random&max_guesses=8&seed=7")
    player.guess(*misses(7), "6214")
    expect(player.result).to_have_text("Cracked in 8 guesses!")
    player.follow(LARGE.replace("=12", "=8")).guess(*misses(8, pegs=5))
    expect(player.announcements.last).to_contain_text(
        "You are out of guesses. The code was 5 Blue, 6 Purple, 3 Yellow, 4 Green, 8 Grey."
    )
    player.type("12345\n")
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
    player.follow(CLASSIC).follow(SEED_7)
    expect(player.page.locator("#code .pegs")).to_have_text("6214")
    assert player.statistics("Played", "Wins") == ("1", "0")


def test_a_finished_code_reopens_finished_and_practice_counts_for_nothing(open_page):
    player = open_page(SEED_7)
    player.guess("1122", "6214")
    before = player.saved("ledger")
    player.press("Practise")
    expect(player.name).to_have_text("Random #7 (practice)")
    player.guess("6214")
    expect(player.result).to_have_text("Cracked in 1 guess!")
    player.follow("#mode=random&max_guesses=12&seed=7")
    expect(player.result).to_have_text("Cracked in 2 guesses!")
    expect(player.notices).to_contain_text("began it with: 4 pegs, 6 colours, 10 guesses")
    assert player.saved("ledger") == before
    assert player.statistics("Fewest guesses") == ("2",)


def test_a_game_that_is_left_with_only_two_pegs_is_listed_and_is_no_loss(open_page):
    player = open_page(LARGE)
    player.type("34")
    player.press("New game")
    expect(player.name).to_have_text(re.compile(r"Random #\d{6}"))
    expect(player.status).to_contain_text("kept, under More")
    expect(player.button("More")).to_have_attribute("title", "1 unfinished game")
    assert player.statistics("Played") == ("0",)
    player.press("More")
    expect(player.button("Continue Random #7")).to_be_in_viewport()
    player.press("Continue Random #7")
    player.expect_row("34...")
    expect(player.page.locator("#guesses-left")).to_have_text("12 guesses left")


def test_a_link_changes_no_preference_and_setup_shows_the_open_games_rules(open_page):
    first = open_page()
    first.choose(COUNTER)
    first.press("Random")
    settings = first.saved("settings", V1)
    friends = first.second_tab(f"{LARGE}&hard=true")
    friends.guess("11223")
    assert first.saved("settings", V1) == settings
    for tab, rules in [(first, ["4", "6", "10"]), (friends, ["5", "8", "12"])]:
        chosen = tab.open("Setup").locator("#rules :checked")
        assert chosen.evaluate_all("(all) => all.map((each) => each.value)") == [*rules, "true"]
        tab.close()
        tab.press("New game")
        tab.expect_row("....")


def test_how_to_play_has_an_example_that_fits_the_game(open_page):
    player = open_page()
    for link, code, colours, clue in [
        (CLASSIC, "1234", ["Red", "Blue", "Green", "Yellow"], "1 exact, 2 misplaced"),
        (LARGE, "11236", ["Red", "Red", "Orange", "Yellow", "Purple"], "2 exact, 2 misplaced"),
    ]:
        dialog = player.follow(link).open("How to play")
        pegs = dialog.locator("#example-code .peg").evaluate_all("(a) => a.map((p) => p.ariaLabel)")
        assert pegs == [f"{n} {name}" for n, name in zip(code, colours, strict=True)]
        expect(dialog.get_by_label(clue)).to_be_visible()
        expect(dialog.get_by_text("Tip:")).to_be_hidden()
        player.close()


def test_classic_has_its_own_colours_and_a_guess_may_repeat_one(open_page):
    player = open_page(CLASSIC)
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
    for reach in ("click", "focus"):
        number = player.open("Setup").get_by_label("Code number")
        expect(number).to_have_value("7")
        getattr(number, reach)()
        player.type("42")
        expect(number).to_have_value("42")
        player.close()
    player.open("Setup")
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
    player.expect_row(".....")
    player.settle()
    expect(player.page).to_have_url(player.url + link)
    player.visit()
    expect(player.name).to_contain_text("Daily")
    player.press("Random")
    expect(player.page).to_have_url(player.url + link)


def test_a_bad_link_is_explained_and_stays_text(open_page):
    player = open_page()
    for link, cause in [
        ("#seed=<img src=x>", "not “<img src=x>”"),
        ("#mode=<b>x</b>&seed=1", "daily, random, classic or adversary, not “<b>x</b>”"),
        ("#mode=random&pegs=6&seed=1", "pegs must be 3, 4 or 5, not “6”"),
        ("#pegs=5&colours=4&repeats=false", "as many colours as pegs"),
        ("#daily=0", "daily must be a number from 1"),
        ("#mode=daily&date=2026-02-30", "a day such as 2027-03-14, not “2026-02-30”"),
        ("#hard=yes", "hard must be true or false, not “yes”"),
    ]:
        player.follow(CLASSIC)
        expect(player.notices).to_be_hidden()
        player.follow(link)
        expect(player.notices).to_contain_text(cause)
        expect(player.name).to_contain_text("Daily")


def test_a_link_is_read_as_people_write_it_and_no_field_is_passed_over_in_silence(open_page):
    player = open_page()
    for link in ("#mode=random&colors=8&seed=1", "#Mode=Random&amp;Colours=8&amp;seed=2"):
        player.follow(link)
        expect(player.page).to_have_url(re.compile(f"colours=8.*seed={link[-1]}"))
        expect(player.notices).to_be_hidden()
    player.follow("#mode=random&peg=5&seed=7")
    expect(player.notices).to_contain_text("no use for “peg”")
    player.follow("#mode=random&pegs=5&col")
    expect(player.notices).to_contain_text("no code number, so one was drawn")
    player.expect_row(".....")


def test_back_closes_a_dialog_and_a_closed_one_leaves_no_step_behind(open_page):
    player = open_page(SEED_7)
    player.follow(CLASSIC).open("More")
    player.page.locator("#challenge").click()
    player.page.go_back()
    player.settle()
    player.choose("Hard mode")
    expect(player.page).to_have_url(f"{player.url}#mode=classic&hard=true&seed=7")
    player.page.go_back()
    expect(player.name).to_have_text("Random #7")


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
        "🟡🟡⚪\ufe0f⚪\ufe0f",
        "🟢🟢🟢🟢",
    ]
    assert link == f"{player.url}#seed=7"


def test_play_this_setup_never_leads_back_to_a_finished_board(open_page):
    player = open_page()
    for link, code in [("", player.todays_code()), (SEED_7, "6214")]:
        player.follow(link).guess(code)
        player.open("Setup")
        player.press("Play this setup")
        player.expect_guesses()


def test_a_first_visit_is_taught_the_markers_until_it_has_used_them(open_page):
    player = open_page(SEED_7, viewport={"width": 320, "height": 568})
    lesson = player.page.get_by_role("region", name="An example")
    expect(lesson).to_be_in_viewport(ratio=1)
    expect(lesson.locator(".pegs")).to_have_text(["1235", "1424"])
    expect(lesson.get_by_label("1 exact, 1 misplaced")).to_be_visible()
    player.guess("1122")
    expect(lesson).to_be_visible()
    player.guess("3344")
    expect(lesson).to_be_hidden()
    player.guess("6214")
    player.press("New game")
    player.expect_guesses()
    expect(lesson).to_be_hidden()


def test_help_lists_keys_only_where_there_are_any_and_names_classics_markers(open_page):
    for is_phone in (True, False):
        player = open_page(CLASSIC, has_touch=is_phone, is_mobile=is_phone)
        text = player.open("How to play").inner_text()
        assert ("Backspace" in text) != is_phone
        assert "a black marker" in text
        assert "filled dot" not in text
