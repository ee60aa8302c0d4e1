"""Events with rounds, played by bots that keep state, whole or stopped in the middle of a game."""

import hmac

import pytest

from codebreaker_arena.config.key import draw_code
from tests.arena.support import (
    KEY,
    NO_FAULTS,
    SMALL,
    SMALL_FLAGS,
    actor,
    arena,
    attempts_in,
    bots,
    bots_in,
    games_in,
    hold,
    lines_actor,
    results_in,
    running,
    submit,
    wait_until,
)

EVENT = f"""
entries = "entries"
sandbox_reads = ["gate"]
key = "{KEY}"
move_time = 100
setup = {{pegs = 3, colours = 3}}

[[rounds]]
name = "Drawn"
games = 6

[[rounds]]
name = "Mine"
codes = "mine.txt"
setup = {{pegs = 9, colours = 2, max_guesses = 100}}

[[rounds]]
name = "All, hard"
setup = {{hard = true}}

[bots]
Knuth = "builtin:knuth"
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "gate").mkdir()
    submit(tmp_path / "entries", "crash", "crash")
    submit(tmp_path / "entries", "gated", "gated", tmp_path / "gate/shut")
    (tmp_path / "mine.txt").write_text("121212121\n222222222\n111111112\n")
    (tmp_path / "event.toml").write_text(EVENT)
    return tmp_path / "event.toml"


def test_an_event_with_rounds_gives_the_same_standings_when_killed_and_resumed(file, capsys):
    whole, broken, shut = (file.parent / name for name in ("whole", "broken", "gate/shut"))
    drawn, mine, hard = hold(whole, file, jobs=2)
    assert "  Knuth, in Mine: " in capsys.readouterr().err
    assert [card.grade.solved for card in mine.values()] == [3, 3, 0]
    assert (hard["gated"].grade.total, hard["gated"].fault_count) == (89, 0)
    assert (hard["crash"].grade.solved, hard["crash"].faults) == (20, {"crash": 7})
    assert "stderr | round Mine\n" in (whole / "rounds/02-mine/logs/03-gated.log").read_text()

    key = hmac.digest(bytes.fromhex(KEY), b"round:Drawn", "sha256")[:16].hex()
    assert results_in(whole / "rounds/01-drawn")["key"] == key
    assert list(drawn["gated"].codes) == [draw_code(SMALL, key, "gated", n) for n in range(6)]
    listed = [game["code"] for game in games_in(whole) if game["round"] == "Mine"]
    assert listed == ["1 2 1 2 1 2 1 2 1", "2 2 2 2 2 2 2 2 2", "1 1 1 1 1 1 1 1 2"] * 3

    shut.touch()
    log = broken / "rounds/01-drawn/answers/03-gated.jsonl"
    with running(file, "--out", broken):
        wait_until(lambda: any(attempt["game"] == 2 for attempt in attempts_in(log)))
    assert not list(broken.rglob("results.json"))
    shut.unlink()
    file.with_name("mine.txt").write_text("1212121\n")
    for _ in ("resumed", "recounted"):
        hold(broken, resume=True)
        assert (broken / "results.json").read_text() == (whole / "results.json").read_text()
    assert [attempt["turn"] for attempt in attempts_in(log) if attempt["game"] == 2][:2] == [0, 0]


def test_a_broken_off_game_that_is_played_another_way_is_flagged(tmp_path):
    shut, out = tmp_path / "shut", tmp_path / "out"
    shut.touch()
    (tmp_path / "codes.txt").write_text("333\n" * 4)
    entrants = bots(same=lines_actor("gated", shut), other=lines_actor("reformed", shut))
    event = [*entrants, *SMALL_FLAGS, "--codes", tmp_path / "codes.txt", "--move-time", 100]
    with running(*event, "--jobs", 2, "--out", out):
        for name in ("01-same", "02-other"):
            wait_until(lambda: len(attempts_in(out / f"answers/{name}.jsonl")) == 7)  # noqa: B023
    shut.unlink()
    [cards] = hold(out, resume=True, sandbox=False)
    assert cards["same"].caveats == []
    assert "stopped during game 3" in cards["other"].caveats[0]


def test_hard_mode_refuses_a_guess_that_cannot_be_the_code(tmp_path):
    specs = {"stubborn": lines_actor("stubborn"), "sound": actor("sound"), "best": "builtin:best"}
    [cards] = hold(tmp_path, specs=specs, pegs=2, colours=2, hard=True, move_time=100)
    assert results_in(tmp_path)["setup"]["hard"] is True
    faults = {name: bot["faults"] for name, bot in bots_in(tmp_path).items()}
    assert faults == {
        "best": NO_FAULTS,
        "sound": NO_FAULTS,
        "stubborn": NO_FAULTS | {"illegal_guess": 3},
    }
    assert "In hard mode" in min(cards["stubborn"].first_faults).fault.cause


def test_a_round_follows_its_scoring(tmp_path):
    specs = {"best": "builtin:best"}
    hold(tmp_path, specs=specs, pegs=3, colours=4, scoring="exact_only", review=True)
    assert results_in(tmp_path)["setup"]["scoring"] == "exact_only"
    assert bots_in(tmp_path)["best"]["total"] == 280
    assert "over all 64 codes is 280" in (tmp_path / "report.html").read_text()


def test_a_bot_that_is_out_is_said_to_be(tmp_path):
    flags = ["--games", 100, "--max-faults", 7, "--retries", 0, "--out", tmp_path]
    said = arena("run", *bots(gone="./gone", quits="false"), *flags).stdout
    for text in (
        said,
        *((tmp_path / name).read_text() for name in ("report.html", "standings.csv")),
    ):
        assert "It was out after game 7 of 100." in text


RANDOM = """
import itertools, random, sys
for game in sys.stdin:
    for guess in random.sample(list(itertools.product((1, 2), repeat=3)), 8):
        print(*guess, flush=True)
        if input().startswith("3"):
            break
"""


def test_a_lines_bot_that_plays_at_random_gets_drawn_codes_and_a_margin(tmp_path):
    (tmp_path / "dice.py").write_text(RANDOM)
    specs, out = {"dice": "lines:python3 dice.py", "fit": "builtin:first_fit"}, tmp_path / "out"
    [cards] = hold(out, specs=specs, pegs=3, colours=2, move_time=100)
    dice, fit = (bots_in(out)[name] for name in specs)
    assert (dice["games"], dice["solved"], dice["faults"]) == (8, 8, NO_FAULTS)
    assert (dice["standard_error"] is None, fit["standard_error"] is None) == (False, True)
    assert list(cards["dice"].codes) == [
        draw_code(cards["dice"].setup, dice["key"], "dice", n) for n in range(8)
    ]
    assert "so it gets 8 drawn codes" in (out / "standings.csv").read_text()
    hold(out, resume=True)
    assert bots_in(out)["dice"] == dice
    verdict = arena("check", "lines:python3 dice.py", "--pegs", 3, "--colours", 2, cwd=tmp_path)
    assert "Ready: 8 games" in verdict.stdout


def test_people_read_games_counted_from_one(tmp_path):
    hold(tmp_path, specs={"quits": "lines:false"}, games=3, max_faults=1)
    assert "Fault 1 in game 1:" in (tmp_path / "logs/01-quits.log").read_text()
    assert "a fault in game 1 at the opening" in (tmp_path / "standings.csv").read_text()


def test_all_codes_are_played_and_reviewed_past_six_pegs(tmp_path):
    specs = {name: f"builtin:{name}" for name in ("best", "knuth")}
    hold(tmp_path, specs=specs, pegs=7, colours=2, review=True)
    best = bots_in(tmp_path)["best"]
    assert (best["games"], best["solved"]) == (128, 128)
    assert f"over all 128 codes is {best['total']}" in (tmp_path / "report.html").read_text()
