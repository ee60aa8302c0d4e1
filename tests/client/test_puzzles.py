import json
import re

import pytest
from playwright.sync_api import expect

from codebreaker_engine import candidates, puzzle
from tests.client.player import NOTE_POSTS, SEED_7, V2, as_text
from tests.client.test_hosting import forget_cached_files, wait_until_stored

LINK = "#mode=puzzle&level=1&seed=7"  # 4115=0,3  3133=0,1  1344=3,0. Its code is 1544.
ID = "level=1&seed=7"
SMALL = {"width": 320, "height": 568}
# It runs in the page, since a round trip for each of some hundred presses is slow.
FOLLOW_NUDGES = """async () => {
  const find = (selector) => document.querySelector(selector);
  const scrolled = [];
  let nudges = 0;
  for (; nudges < 60; nudges++) {
    find("#puzzle-nudge").click();
    const isDone = () => find("#puzzle-remark").textContent.includes("Check");
    while (find("#puzzle-stepper").hidden && !isDone()) {
      await new Promise((resume) => setTimeout(resume, 5));
    }
    if (find("#puzzle-stepper").hidden) break;
    for (let isLast = false; !isLast; ) {
      const parts = ["html", "#puzzle-rows", "#puzzle-stepper .said"].map(find);
      if (parts.some((it) => it.scrollHeight > it.clientHeight)) scrolled.push(parts[2].innerText);
      isLast = find("#puzzle-stepper .next").hidden;
      find(`#puzzle-stepper .${isLast ? "finish" : "next"}`).click();
    }
  }
  return [nudges, scrolled];
}"""


def opened(player):
    expect(player.page.locator("#puzzle-turns li").first).to_be_visible()
    return player


def part(player, name):
    return player.page.locator(f"#puzzle-{name}")


def said(player):
    return part(player, "stepper").get_by_role("log").locator("p").last


def note(player, peg, colour):
    return part(player, "notes").get_by_role("button", name=f"Peg {peg} may be {colour} ")


def open_menu(player):
    player.open("More").get_by_role("button", name="Puzzles").click()
    expect(player.dialog).to_contain_text("Your puzzles")
    player.page.mouse.move(0, 0)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_nudges_alone_finish_a_puzzle_of_each_level_with_no_scrolling(open_page, level):
    player = opened(open_page(f"#mode=puzzle&level={level}&seed=7", config={}))
    nudges, scrolled = player.page.evaluate(FOLLOW_NUDGES)
    assert scrolled == []
    player.keys("Enter")
    expect(part(player, "ending")).to_have_text("Solved!")
    (code,) = candidates(puzzle(level=level, seed=7))
    expect(part(player, "code").locator(".pegs")).to_have_text(as_text(code))
    assert player.facts("#puzzle-facts")["Nudges"] == str(nudges)


def test_a_nudge_gives_the_first_step_that_the_notes_lack_and_finds_a_slip(open_page):
    player = opened(open_page(LINK, config={}, viewport=SMALL, has_touch=True))
    player.tap(player.button("Nudge"))
    expect(said(player)).to_contain_text("Guess 1 got no exact")
    expect(part(player, "turns").locator(".lit .pegs")).to_have_text("4115")
    expect(part(player, "notes").locator(".lit .peg")).to_have_text(["1", "1", "4", "5"])
    player.tap(player.button("Close"))
    for peg, colour in enumerate("4115", 1):
        player.tap(note(player, peg, colour))
    expect(player.announcements.last).to_have_text("Peg 4 is not 5 Blue.")
    player.tap(player.button("Nudge"))
    expect(part(player, "turns").locator(".lit .pegs")).to_have_text(["3133", "1344"])
    player.keys("Escape")

    player.page.get_by_label("How many of 5 Blue").select_option(label="none")
    expect(note(player, 2, 5)).to_have_attribute("aria-pressed", "false")
    player.tap(player.button("Nudge"))
    expect(said(player)).to_have_text("The count of blue is wrong.")
    player.tap(player.button("Reset that note"))
    expect(note(player, 2, 5)).to_have_attribute("aria-pressed", "true")
    expect(note(player, 4, 5)).to_have_attribute("aria-pressed", "false")


def test_a_supposition_is_pencilled_in_and_rubbed_out_again(open_page):
    player = opened(open_page("#mode=puzzle&level=3&seed=7", config={}))
    pencilled = part(player, "notes").locator(".pencilled")
    while not pencilled.count():
        player.keys("n")
    expect(part(player, "stepper")).to_contain_text("Supposing2/")
    before = player.saved("puzzle:level=3&seed=7")["notes"]
    player.press("Back")
    expect(said(player)).to_contain_text("Here is why")
    expect(pencilled).to_have_count(0)
    while player.button("Next").is_visible():
        player.keys("ArrowRight")
    expect(pencilled).to_have_count(0)
    assert player.saved("puzzle:level=3&seed=7")["notes"] == before


def test_a_direct_step_of_several_lines_begins_with_its_conclusion(open_page):
    player = opened(open_page("#mode=puzzle&level=1&seed=3", config={}))
    player.keys("n")
    expect(said(player)).to_contain_text("Guess 3 got no exact")
    player.keys("n", "n")
    expect(said(player)).to_have_text("Here is why peg 2 is red.")
    player.press("Next")
    expect(said(player)).to_contain_text("Guess 2 got three exact")


@pytest.mark.parametrize(
    ("fact", "words"),
    [
        ({"kind": "is_not", "peg": 1}, "peg 2 is not 3"),
        ({"kind": "at_least", "count": 1}, "3 is in the code"),
        ({"kind": "at_least", "count": 2}, "the code has 3 at least 2 times"),
        ({"kind": "at_most", "count": 0}, "3 is not in the code"),
        ({"kind": "at_most", "count": 1}, "the code has 3 at most once"),
    ],
)
def test_each_kind_of_conclusion_is_worded(modules, fact, words):
    first_line = """({ framesOf }, fact) => {
      const notes = { pegs: Array(2).fill([1, 2, 3]), counts: Array(3).fill([0, 2]) };
      const line = { ...notes, words: [], turns: [], depth: 0 };
      const step = { ...notes, found: [fact], lines: [line, line] };
      return framesOf({ pegs: 2, colours: 3, repeats: true }, [step], 0, "")[0].words.join("");
    }"""
    shown = modules.call("steps/frames.js", first_line, {"colour": 3, **fact})
    assert shown == f"Here is why {words}."


def test_a_double_tap_leaves_a_nudge_to_be_read_and_a_note_can_be_undone_or_reset(open_page):
    player = opened(open_page(LINK, config={}))
    expect(part(player, "screen").get_by_text("in the code, elsewhere")).to_be_in_viewport()
    player.press("Nudge")
    player.press("Close")
    player.button("Nudge").dblclick(delay=40)
    expect(player.button("Note it")).to_be_visible()
    player.press("Note it")
    expect(note(player, 1, 4)).to_have_attribute("aria-pressed", "false")
    player.press("Undo")
    expect(note(player, 1, 4)).to_have_attribute("aria-pressed", "true")
    for colour in "13456":
        note(player, 1, colour).click()
    expect(part(player, "slots")).to_have_text("2")
    player.press("Nudge")
    player.press("Reset that note")
    expect(part(player, "slots")).to_have_text("")


def test_undo_spares_a_later_answer_and_another_tabs_notes(open_page):
    player = opened(open_page(LINK, config={}))
    note(player, 1, 2).click()
    part(player, "colours").locator('[data-pick="5"]').click()
    player.press("Undo")
    expect(note(player, 1, 2)).to_have_attribute("aria-pressed", "true")
    expect(part(player, "slots")).to_have_text("5")

    note(player, 1, 2).click()
    note(opened(player.second_tab(LINK)), 1, 3).click()
    expect(note(player, 1, 3)).to_have_attribute("aria-pressed", "false")
    expect(player.button("Undo")).to_be_disabled()


def test_the_keyboard_keeps_notes_and_a_settled_peg_enters_the_answer(open_page):
    player = opened(open_page(LINK, config={}))
    player.keys("m", "ArrowRight", "Space", *"2346")
    expect(player.announcements.last).to_have_text("Peg 2 is not 6 Purple. Only 5 Blue is left.")
    player.keys("m", *"144")
    expect(part(player, "slots")).to_have_text("1544")
    player.expect_row("....")
    player.keys("Enter")
    expect(player.announcements.last).to_contain_text("Solved! The code was 1 Red, 5 Blue")
    expect(part(player, "ending")).to_be_focused()


def test_a_puzzle_has_its_own_record_and_sends_nothing_of_the_players(open_page):
    player = opened(open_page(LINK, config={"analytics": True}, script=NOTE_POSTS))
    player.type("1344\n\n")
    expect(part(player, "remark")).to_contain_text(
        "Guess 1 got 0 exact, 3 misplaced. With this row as the code, it would have got 0 exact, 2"
    )
    expect(part(player, "turns").locator(".broken .pegs")).to_have_text("4115")
    player.keys("ArrowLeft", "ArrowLeft", "5", "Enter")
    assert player.facts("#puzzle-facts") == {"Level": "1", "Nudges": "0", "Wrong answers": "1"}
    player.press("Walk through")
    expect(part(player, "stepper")).to_contain_text("Step 1 of")
    player.keys("Enter")
    expect(part(player, "turns").locator(".lit .pegs")).to_have_text(["3133", "1344"])
    player.press("Close")
    assert player.shared() == [
        "Code Breaker: Puzzle #7, Level 1",
        "Solved, with 1 wrong answer",
        player.url + LINK,
    ]
    assert [sorted(json.loads(body)) for body in player.page.evaluate("posts")] == [
        ["date", "level", "seed", "setup"],
        ["setup", "turns"],
    ]
    player.press("Back to the game")
    assert player.statistics("Played", "Win streak") == ("0", "0")

    record = player.export_record()
    other = open_page(config={})
    other.import_record(record, "1 puzzle came in")
    open_menu(other)
    facts = other.facts("#puzzles-record")
    assert (facts["Solved"], facts["Unaided"], facts["Days in a row"]) == ("1", "0", "0")


def test_todays_puzzles_build_a_streak_and_back_leads_to_the_game(open_page):
    player = open_page(SEED_7, config={})
    player.guess("1122")
    loaded = "performance.getEntriesByType('resource').map(({ name }) => name).join()"
    assert not re.search("/puzzle/|/steps/|own-board", player.page.evaluate(loaded))
    open_menu(player)
    player.dialog.get_by_role("button", name="Level 1").click()
    opened(player)
    today = player.call("state/daily.js", "({ today }) => today()")
    assert player.page.url.endswith(f"#mode=puzzle&level=1&date={today}")
    saved = player.saved(f"puzzle:level=1&date={today}")
    code = player.call("puzzle/moves.js", "({ codeOf }, saved) => codeOf(saved).join('')", saved)
    player.type(code + "\n")
    player.press("Next puzzle")
    expect(part(player, "level")).to_have_text("Level 2")
    expect(player.open("Puzzles")).to_contain_text("Solved unaided")
    assert player.facts("#puzzles-record")["Days in a row"] == "1"
    player.close()
    player.page.go_back()
    player.page.go_back()
    expect(player.name).to_be_visible()
    player.guess("6214")
    expect(player.result).to_have_text("Cracked in 2 guesses!")


def test_once_opened_a_puzzle_plays_offline(open_page, static_host, server_url):
    static_host.config = {"api": server_url}
    player = opened(open_page(LINK, url=static_host.url, service_workers="allow"))
    player.keys("n")
    player.press("Note it")
    wait_until_stored(player)
    static_host.is_down = True
    player.page.context.set_offline(True)
    forget_cached_files(player)
    opened(player.reload()).keys("n")
    expect(said(player)).to_contain_text("has guess 2")
    player.keys("Escape")
    player.type("1544\n")
    expect(part(player, "ending")).to_have_text("Solved!")
    player.press("Next puzzle")
    expect(part(player, "waiting")).to_have_text("The server did not answer.")
    player.page.context.set_offline(False)
    player.press("Try again")
    opened(player)


def test_damage_to_a_puzzle_is_told_and_costs_only_its_field(open_page):
    player = opened(open_page(LINK, config={}))
    damaged = {"row": [1, 0, 0, 0], "notes": {"pegs": 3}, "turns": 5}
    player.overwrite({f"puzzle:{ID}": damaged, f"steps:{ID}&language=en": [1]})
    player.follow(SEED_7).follow(LINK)
    expect(part(player, "slots")).to_have_text("1")
    expect(player.notices).to_contain_text("could not be read")
    player.keys("n")
    expect(said(player)).to_contain_text("Guess 1 got no exact")
    assert len(json.loads(player.storage()[f"{V2}steps:{ID}&language=en"])) > 1


def test_puzzles_alone_ask_for_lasting_storage_and_their_streak_outlasts_a_day_gone_back(open_page):
    script = "Object(navigator.storage).persist = async () => (window.asked = true);"
    player = opened(open_page(LINK, config={}, script=script))
    player.type("1544\n")
    assert player.page.evaluate("window.asked")
    days = player.call("state/daily.js", "(m) => [-1, 0, 1].map((n) => m.addDays(m.today(), n))")
    solved = {"status": "won", "on_its_day": True}
    player.overwrite({f"puzzle:level=1&date={day}": solved for day in days})
    player.open("Puzzles")
    assert player.facts("#puzzles-record")["Days in a row"] == "3"


def test_a_bad_link_says_what_is_wrong(open_page):
    player = open_page("#mode=puzzle&level=4", config={})
    expect(player.notices).to_contain_text("Its level must be 1, 2 or 3, not “4”.")
    expect(player.name).to_be_visible()
    player.follow("#mode=puzzle&colours=2&repeats=false&seed=1")
    expect(player.button("Try again")).to_be_visible()
    expect(part(player, "waiting")).to_contain_text("colours")
    player.follow("#MODE=Puzzle&amp;seed=007&amp;x=1")
    expect(player.notices).to_contain_text("no use for “x”")
    assert opened(player).page.url.endswith(LINK)


def test_with_no_api_nothing_offers_what_needs_one(open_page):
    player = open_page(LINK)
    expect(player.notices).to_contain_text("That link names no game.")
    player.follow(SEED_7).guess("1122")
    expect(player.page.locator("#know")).to_be_hidden()
    ways = player.open("More").get_by_role("button")
    expect(ways.filter(has_text="adversary")).to_have_count(1)
    expect(ways.filter(has_text=re.compile("Puzzles|Solve my board"))).to_have_count(0)
