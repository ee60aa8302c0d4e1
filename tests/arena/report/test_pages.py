"""The report in a real browser, and the terminal, with names that try to be more than text."""

import os
import pty
import re
import subprocess

import pytest

from codebreaker_engine import score
from tests.arena.support import (
    ENVIRONMENT,
    KEY,
    actor,
    arena,
    bots,
    bots_in,
    hold,
    http_actors,
    results_in,
)
from tests.support import CODEBREAKER, ROOT

MARKUP = "<img src/onerror>&amp;[red]:smile:"
ESCAPES = "\x1b]0;title\x07\u202e\n."
NAMES = [MARKUP, ESCAPES, "../../up", "case", "CASE", "密码", "W" * 100]


@pytest.fixture(scope="module", params=[[], ["--games", 30, "--key", KEY]], ids=["all", "sampled"])
def event(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("report") / "out"
    with http_actors() as server:
        entrants = bots(
            **dict.fromkeys(NAMES, "builtin:first_fit"),
            garbage=actor("garbage"),
            secretive=f"{server.url}/error/?token=hunter2",
        )
        run = arena("run", *entrants, *request.param, "--max-faults", 3, "--review", "--out", out)
    return out, run


@pytest.fixture(scope="module")
def browser(browser):
    with browser.new_context() as context:
        context.set_default_timeout(300_000)
        yield context


@pytest.fixture
def page(browser, event):
    page = browser.new_page()
    page.requested = []
    page.on("request", lambda request: page.requested.append(request.url))
    page.goto((event[0] / "report.html").as_uri())
    yield page
    page.close()


def test_names_stay_text_in_files_and_in_the_terminal(event):
    out, run = event
    assert set(bots_in(out)) == {*NAMES, "garbage", "secretive"}
    assert list(out.parent.iterdir()) == [out]
    logs = {log.name.lower() for log in (out / "logs").iterdir()}
    assert len(logs) == len(NAMES) + 2
    assert all(re.fullmatch(r"[0-9]{2}-[a-z0-9-]{1,40}\.log", log) for log in logs)
    for shown in (run.stdout, run.stderr):
        assert MARKUP in shown
        assert "\\x1b]0;title\\x07\\u202e\\n." in shown
        assert not re.search("[\x1b\x07\u202e]", shown)


def test_the_report_shows_the_results_as_text_and_loads_nothing(event, page):
    results = bots_in(event[0])
    rows = page.locator("tbody tr:not(.optimum)")
    assert rows.locator("td b").all_inner_texts() == [str(bot["total"]) for bot in results.values()]
    assert {MARKUP, "密码"} <= set(rows.locator("bdi").all_inner_texts())
    assert "4.340" in page.locator("tr.optimum").inner_text()
    assert page.locator("img, script, samp *").count() == 0
    assert "<b>thinking</b>\\x1b[2J" in page.locator("samp").all_text_contents()
    assert "hunter2" not in page.content()
    assert page.requested == [page.url]
    is_sampled = results["case"]["standard_error"] is not None
    assert page.locator(".interval").count() == (len(NAMES) if is_sampled else 0)
    losses = rows.locator("td:nth-child(7)").all_inner_texts()
    assert [0.1 < float(loss) < 0.4 for loss in losses[: len(NAMES)]] == [True] * len(NAMES)
    assert dict(zip(results, losses, strict=True))["secretive"] == "\N{EN DASH}"
    assert (KEY in page.content()) == is_sampled


def test_a_link_opens_a_bots_worst_game_with_true_clues(event, page):
    page.get_by_role("link", name="CASE", exact=True).click()
    board = page.locator("#bot-05-case .board").first
    assert board.is_visible()
    code, *guesses = (tuple(map(int, row)) for row in board.locator(".pegs").all_text_contents())
    assert (len(guesses), guesses[-1]) == (bots_in(event[0])["CASE"]["worst"], code)
    drawn = [
        (clue.locator(".exact").count(), clue.locator(".misplaced").count())
        for clue in board.locator(".clue").all()
    ]
    assert drawn == [score(code, guess) for guess in guesses]


def assert_accessible_and_fits(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.evaluate((ROOT / "scripts/node/node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []


def test_the_report_is_accessible_and_fits(event, page):
    page.locator("details", has_text="garbage").evaluate("details => details.open = true")
    is_sampled = results_in(event[0])["mode"] == "sampled"
    assert_accessible_and_fits(page, *(("light", 320) if is_sampled else ("dark", 1200)))


def test_the_public_page_and_the_feedback_are_accessible_and_load_nothing(event, page):
    out = event[0]
    page.get_by_role("link", name="the public standings").click()
    page.wait_for_url("**/public/index.html")
    assert MARKUP in page.locator("tbody bdi").all_inner_texts()
    assert not re.search(f"{KEY}|hunter2|thinking", page.content())
    assert_accessible_and_fits(page, "dark", 360)

    page.goto((out / "feedback/garbage/index.html").as_uri())
    assert page.locator("h2").first.inner_text() == "What to fix first"
    assert page.locator(".games details").count() == bots_in(out)["garbage"]["games"]
    assert "<b>thinking</b>\\x1b[2J" in page.locator(".to-fix code").all_inner_texts()
    page.locator(".faults a").first.press("Enter")
    assert "bad_reply at guess 2" in page.locator(":target").inner_text()
    assert page.locator("img, script, code *").count() == 0
    assert all(url.endswith(".html") for url in page.requested)
    if KEY in (out / "results.json").read_text():
        assert_accessible_and_fits(page, "light", 360)


def test_every_peg_of_a_wide_board_shows_on_a_phone_in_the_bots_symbols(browser, tmp_path):
    (tmp_path / "event.toml").write_text("""
        games = 1
        setup = {pegs = 12, colours = 3, max_guesses = 2}
        bots.letters = {run = "builtin:first_fit", symbols = "RGB"}
    """)
    hold(tmp_path / "out", tmp_path / "event.toml")
    page = browser.new_page()
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto((tmp_path / "out/report.html").as_uri())
    pegs = page.locator(".board .pegs b")
    assert re.fullmatch("[RGB]{24,36}", "".join(pegs.all_inner_texts()))
    edges = pegs.evaluate_all("all => all.map(peg => peg.getBoundingClientRect().right)")
    assert max(edges) < page.locator(".clue").first.bounding_box()["x"] + 1 < 360


def test_the_overall_page_leads_to_each_round_and_a_long_wide_game(browser, tmp_path):
    (tmp_path / "event.toml").write_text(f"""
        games = 2
        key = "{KEY}"
        move_time = 100
        rounds = [
            {{name = "{MARKUP}", setup = {{pegs = 7, colours = 2}}}},
            {{name = "Wide", setup = {{pegs = 40, colours = 26, max_guesses = 3000}}}},
        ]
        bots = {{starter = "lines:python3 {ROOT}/examples/lines_bot.py", gone = "./nothing"}}
    """)
    arena("run", tmp_path / "event.toml", "--out", tmp_path / "out")
    results = results_in(tmp_path / "out")
    page = browser.new_page()
    page.goto((tmp_path / "out/report.html").as_uri())
    points = page.locator(".overall td b").all_inner_texts()
    assert points == [f"{bot['points']:.2f}" for bot in results["bots"]]
    assert f"Round 1: {MARKUP}" in page.locator("h2").all_inner_texts()
    assert page.locator(".remarks").inner_text().count("It could not play") == 1
    assert_accessible_and_fits(page, "light", 320)

    page.get_by_role("link", name="starter", exact=True).last.click()
    page.wait_for_url("**/rounds/02-wide/report.html#bot-01-starter")
    board = page.locator("#bot-01-starter .board")
    worst = results["rounds"][1]["bots"][0]["worst"]
    numbers = ["code", *range(1, 11), *range(worst - 4, worst + 1)]
    assert board.locator(".number").all_inner_texts() == list(map(str, numbers))
    assert f"{worst - 15} more guesses" in board.inner_text()
    rows = board.locator(".pegs").all_inner_texts()
    code, *guesses = (tuple(map(int, row.split())) for row in rows)
    clues = [clue.get_attribute("aria-label") for clue in board.locator(".clue").all()]
    assert clues == ["{} exact, {} misplaced".format(*score(code, guess)) for guess in guesses]
    assert_accessible_and_fits(page, "dark", 320)
    page.get_by_role("link", name="All rounds").click()
    page.wait_for_url("**/out/report.html")


def test_the_report_says_why_a_bot_did_badly(tmp_path):
    (tmp_path / "dies.py").write_text("input()\n{}['clue']")
    (tmp_path / "tree.json").write_text('{"tree": {"guess": "1122"}}')
    (tmp_path / "dice.py").write_text(
        "import random, sys\n"
        "for _ in sys.stdin:\n"
        "    print('{\"guess\": %s}' % random.choices(range(1, 7), k=4), flush=True)"
    )
    entrants = bots(dies="python3 dies.py", tree="file:tree.json", dice="python3 dice.py")
    run = arena("run", *entrants, "--max-guesses", 2, "--out", "out", cwd=tmp_path)
    files = [(tmp_path / "out" / name).read_text() for name in ("report.html", "standings.csv")]
    for said in (run.stdout, *files):
        assert "KeyError" in said
        assert re.search(r"no branch after 1 1 2 2 \(\d,\d\)", said)
        assert "It plays at random" in said
        assert "1296 drawn codes" in said
        assert "give it a " in said


def test_best_reaches_the_known_optimum_under_a_tight_limit(tmp_path):
    options = ["--max-guesses", 5, "--review", "--out", tmp_path]
    run = arena("run", *bots(best="builtin:best"), *options)
    best = bots_in(tmp_path)["best"]
    assert (best["solved"], best["total"]) == (1296, 5626)
    assert "The known optimum over all 1296 codes is 5626" in run.stdout
    assert ">optimal<" in (tmp_path / "report.html").read_text()


def test_a_terminal_gets_progress_bars_even_in_ascii(tmp_path):
    screen, terminal = pty.openpty()
    command = [*CODEBREAKER, "arena", "run", *bots(密码="builtin:first_fit"), "--out", tmp_path]
    environment = ENVIRONMENT | {"TERM": "xterm", "PYTHONIOENCODING": "ascii"}
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while b"Report:" not in shown:
            shown += os.read(screen, 65536) or pytest.fail(repr(shown))
    os.close(screen)
    assert process.returncode == 0
    assert b"All bots" in shown
    assert b"\\u5bc6\\u7801" in shown
