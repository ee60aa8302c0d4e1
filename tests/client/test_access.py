import pytest
from playwright.sync_api import expect

from tests.client.player import CLASSIC, LARGE, PHONE, SEED_7
from tests.support import ROOT

AXE = ROOT / "scripts" / "node" / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async (contrast) => {
  const rules = { "target-size": { enabled: true }, "color-contrast": { enabled: contrast } };
  const { violations } = await axe.run({ rules, preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.failureSummary, n.html]));
}"""
OVERFLOWING = """() => [...document.querySelectorAll("html, dialog[open], #rows, .games, .actions")]
  .filter((node) => node.scrollWidth > node.clientWidth)
  .map((node) => node.cloneNode().outerHTML)"""
# Forced colours put a plate of the page's colour behind text, which hides text of that colour.
HIDDEN_BY_PLATE = """() => [...document.querySelectorAll("body *")].filter((node) => {
  const { color, forcedColorAdjust } = getComputedStyle(node);
  const plate = getComputedStyle(document.documentElement).backgroundColor;
  const isForced = matchMedia("(forced-colors: active)").matches && forcedColorAdjust === "auto";
  return isForced && node.textContent && color === plate;
}).map((node) => node.outerHTML)"""
THEMES = {
    "light phone": {"viewport": {"width": 320, "height": 568}},
    "dark desktop": {"color_scheme": "dark"},
    "forced colours": {"forced_colors": "active", "viewport": PHONE},
}


def every_state(player):
    yield "empty"
    player.choose("Show how many codes still fit")
    player.guess("1122", "1122")
    player.type("62")
    yield "mid-game"
    for name in ("Give up", "Best move", "How to play"):
        player.press(name)
        yield name
        player.keys("Escape")
    player.guess("14")
    yield "won"
    player.press("Review")
    player.press("Ask the solver")
    expect(player.dialog.get_by_role("listitem")).to_have_count(3, timeout=180_000)
    yield "review"
    player.keys("Escape")
    for name in ("Share", "Statistics"):
        player.press(name)
        yield name
        player.keys("Escape")
    player.page.goto(player.url + CLASSIC)
    expect(player.name).to_have_text("Classic #7")
    player.guess("1256")
    yield "classic"
    player.page.goto(player.url + LARGE)
    player.expect_row(".....")
    player.guess(*["45678"] * 12)
    yield "lost"
    player.page.goto(player.url + "#seed=x")
    expect(player.notices).to_be_visible()
    yield "notice"
    player.press("Setup")
    player.dialog.get_by_label("Code number").fill("x")
    player.keys("Enter")
    yield "setup"


@pytest.mark.parametrize("theme", THEMES)
def test_no_state_has_a_violation_or_scrolls_sideways(open_page, theme):
    player = open_page(SEED_7, **THEMES[theme])
    player.page.evaluate(AXE.read_text())
    # Under forced colours axe compares the colours that were written, not those on the screen.
    contrast = theme != "forced colours"
    faults = {
        state: player.page.evaluate(VIOLATIONS, contrast)
        + player.page.evaluate(OVERFLOWING)
        + player.page.evaluate(HIDDEN_BY_PLATE)
        for state in every_state(player)
    }
    assert {state: found for state, found in faults.items() if found} == {}


def test_every_pegs_number_has_enough_contrast(open_page):
    """A peg's highlight is a gradient, and axe does not judge text on those."""

    def luminance(colour):
        channels = [int(part) / 255 for part in colour[4:-1].split(",")]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    colours = (
        "(pegs) => pegs.map((p) => getComputedStyle(p)).map((s) => [s.color, s.backgroundColor])"
    )
    pegs = [open_page(link).page.locator("#colours .peg") for link in (LARGE, CLASSIC)]
    pairs = [pair for each in pegs for pair in each.evaluate_all(colours)]
    assert len(pairs) == 14
    for pair in pairs:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568), (640, 360)])
def test_on_a_phone_the_largest_game_needs_no_scrolling(open_page, width, height):
    player = open_page(LARGE, viewport={"width": width, "height": height}, is_mobile=True)
    player.choose("Show how many codes still fit")
    for made in range(1, 12):
        player.guess("12345")
        if made in (1, 6, 11):
            latest = player.turns.locator(".markers").all()[-3:]
            controls = [player.peg(1), player.peg(5), player.colour(8), player.button("Guess")]
            for part in latest + controls:
                expect(part).to_be_in_viewport(ratio=0.99)
    assert player.page.evaluate("document.documentElement.scrollHeight") == height
    assert player.page.evaluate(OVERFLOWING) == []


def test_a_clue_in_the_status_line_does_not_resize_the_board(open_page):
    player = open_page(LARGE, viewport={"width": 360, "height": 640})
    player.choose("Show how many codes still fit")
    before = player.page.locator("#board").bounding_box()
    player.guess("12345")
    assert player.page.locator("#board").bounding_box() == before


def test_the_same_clue_twice_is_announced_twice(open_with_each_scorer):
    player = open_with_each_scorer(SEED_7)
    for number in (1, 2):
        player.guess("3333")
        expect(player.page.get_by_role("log").locator("p").last).to_have_text(
            f"Guess {number}: 0 exact, 0 misplaced. {10 - number} guesses left."
        )


def test_a_screen_reader_gets_the_board_in_words(open_page):
    player = open_page(SEED_7)
    player.guess("3215")
    player.type("3")
    expect(player.page.locator("#rows")).to_match_aria_snapshot("""
      - list:
        - listitem:
          - text: Guess 1
          - img "3 Yellow"
          - img "2 Orange"
          - img "1 Red"
          - img "5 Blue"
          - img "2 exact, 0 misplaced"
      - group "Guess 2 of 10":
        - 'button "Peg 1: 3 Yellow"'
        - 'button "Peg 2: empty"'
    """)


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_a_win_moves_nothing_if_motion_is_reduced(open_page, motion, moves):
    note = """{
      const { animate } = Element.prototype;
      window.moved = false;
      Element.prototype.animate = function (...all) {
        moved = true;
        return animate.apply(this, all);
      };
    }"""
    player = open_page(SEED_7, reduced_motion=motion, script=note)
    player.guess("6214")
    assert player.page.evaluate("moved") == moves
    expect(player.page.locator("#floating .peg")).to_have_count(0)
