import pytest
from playwright.sync_api import expect

from tests.client.moves import misses
from tests.client.player import CLASSIC, COUNTER, LARGE, PHONE, SEED_7
from tests.client.states import game_states, screen_states
from tests.support import ROOT

AXE = ROOT / "scripts" / "node" / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async (contrast) => {
  const rules = { "target-size": { enabled: true }, "color-contrast": { enabled: contrast } };
  const { violations } = await axe.run({ rules, preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.failureSummary, n.html]));
}"""
OVERFLOWING = """() => [...document.querySelectorAll(
  "html, dialog[open], #rows, #below > *, .games, .actions, .sheet, .sheet-rows, .segments, " +
  ".button, .row, .choice > *, .verdict b, .notes th, .notes .count > *"
)].filter((node) => node.scrollWidth > node.clientWidth && !node.matches(".unseen, select"))
  .map((node) => node.outerHTML.slice(0, 200))"""
# Forced colours put a plate of the page's colour behind text, which hides text of that colour.
HIDDEN_BY_PLATE = """() => [...document.querySelectorAll("body *")].filter((node) => {
  const { color, forcedColorAdjust } = getComputedStyle(node);
  const plate = getComputedStyle(document.documentElement).backgroundColor;
  const isForced = matchMedia("(forced-colors: active)").matches && forcedColorAdjust === "auto";
  return isForced && node.textContent && color === plate;
}).map((node) => node.outerHTML)"""
CRAMPED = """() => {
  const parts = ".top > *, .games button, .caption > *, .lid .peg, #give-up, #turns .peg, " +
    "#turns .markers, .remaining, #turns .row-number, #status, #counter, .dock button, dt, dd";
  const nodes = [...document.querySelectorAll(parts)].filter((node) => node.offsetParent);
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return nodes.filter((_, at) => boxes[at].right > innerWidth ||
    boxes.some((box, other) => other !== at && overlap(box, boxes[at]))
  ).map((node) => node.outerHTML);
}"""
THEMES = {
    "light phone, German": {"locale": "de-AT", "viewport": {"width": 320, "height": 568}},
    "dark desktop": {"color_scheme": "dark", "viewport": {"width": 1000, "height": 700}},
    "forced colours": {"forced_colors": "active", "locale": "ja", "viewport": PHONE},
}


def faults_in(player, states, contrast=True):
    player.page.evaluate(AXE.read_text())
    faults = {
        state: player.page.evaluate(VIOLATIONS, contrast)
        + player.page.evaluate(OVERFLOWING)
        + player.page.evaluate(HIDDEN_BY_PLATE)
        for state in states(player)
    }
    return {state: found for state, found in faults.items() if found}


@pytest.mark.parametrize("states", [game_states, screen_states])
@pytest.mark.parametrize("theme", THEMES)
def test_no_state_has_a_violation_or_is_cut_off(open_page, theme, states):
    player = open_page(config={"analytics": True}, **THEMES[theme])
    # Under forced colours axe compares the colours that were written, not those on the screen.
    assert faults_in(player, states, contrast=theme != "forced colours") == {}


def test_the_controls_stay_in_sight_on_the_lowest_screens(open_page):
    player = open_page("#hard=true&date=2020-01-01", viewport={"width": 320, "height": 460})
    player.guess("1122")
    player.type("1122\n")
    expect(player.status).to_contain_text("Hard mode")
    for part in (player.notices, player.peg(1), player.button("Guess")):
        expect(part).to_be_in_viewport(ratio=0.99)
    player.page.set_viewport_size({"width": 568, "height": 320})
    player.follow(SEED_7).guess(*misses(10))
    player.open("Share")
    expect(player.button("Copy")).to_be_in_viewport(ratio=0.99)


def test_every_pegs_number_has_enough_contrast(open_page):
    """A peg's highlight is a gradient, and axe does not judge text on those."""

    def luminance(colour):
        channels = [int(part) / 255 for part in colour[4:-1].split(",")]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    colours_of = (
        "(pegs) => pegs.map((p) => getComputedStyle(p)).map((s) => [s.color, s.backgroundColor])"
    )
    player = open_page(LARGE)
    pegs = player.page.locator("#colours .peg")
    pairs = pegs.evaluate_all(colours_of)
    player.follow(CLASSIC)
    pairs += pegs.evaluate_all(colours_of)
    for link, colours in [(LARGE, "12345678"), (CLASSIC, "123456")]:
        player.follow(link).guess(colours[1:6] if link == LARGE else colours[2:])
        player.type(f"m{colours}m")
        for scheme in ("light", "dark"):
            player.page.emulate_media(color_scheme=scheme)
            pairs += player.page.locator(".peg.out").evaluate_all(colours_of)
    assert len(pairs) == 14 + 2 * (14 + 9)
    for pair in pairs:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568), (640, 360), (480, 320)])
def test_on_a_phone_the_largest_game_needs_no_scrolling(open_page, width, height):
    player = open_page(LARGE, config={}, viewport={"width": width, "height": height})
    player.choose(COUNTER)
    player.guess("12345")
    rows = misses(10, pegs=5)
    for more in ([], rows[:5], rows[5:]):
        player.guess(*more)
        latest = player.turns.locator(".markers").all()[-3:]
        controls = [player.peg(1), player.peg(5), player.colour(8), player.button("Guess")]
        for part in latest + controls:
            expect(part).to_be_in_viewport(ratio=0.99)
    expect(player.turns).to_have_count(11)
    assert player.page.evaluate("document.documentElement.scrollHeight") == height
    assert player.page.evaluate(OVERFLOWING) == []


def test_at_twice_the_text_size_no_text_overlaps_or_is_cut_off(open_page):
    player = open_page(LARGE, config={})
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(player.status).to_have_css("font-size", "28px")
    player.choose(COUNTER)
    player.guess("11223", "11224")
    assert player.page.evaluate(CRAMPED) + player.page.evaluate(OVERFLOWING) == []
    player.guess("56348")
    player.page.locator("#rows").evaluate("(rows) => rows.scrollTo(0, 0)")
    assert player.page.evaluate(CRAMPED) + player.page.evaluate(OVERFLOWING) == []
    for name in ("Setup", "More", "Statistics", "How to play"):
        player.open(name)
        assert player.page.evaluate(OVERFLOWING) == []
        player.close()


def test_a_clue_in_the_status_line_does_not_resize_the_board(open_page):
    player = open_page(LARGE, viewport={"width": 360, "height": 640})
    player.choose(COUNTER)
    before = player.page.locator("#board").bounding_box()
    player.guess("12345")
    assert player.page.locator("#board").bounding_box() == before


def test_the_same_clue_twice_is_announced_twice(open_page):
    player = open_page(SEED_7)
    for number, row in enumerate(["3333", "5555"], 1):
        player.guess(row)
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
          - 'button "Guess 1: start from it"'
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
