"""The draw, and keeping its key from the bots."""

import hashlib
import hmac
import itertools
import json
import re
import statistics
import sys
from collections import Counter

import pytest

from codebreaker_arena.config.key import draw_code
from codebreaker_engine import CLASSIC, STANDARD, Setup
from tests.arena.support import (
    KEY,
    SMALL,
    SMALL_FLAGS,
    actor,
    arena,
    bots,
    bots_in,
    games_in,
    hold,
    http_actors,
    lines_of,
    results_in,
)
from tests.support import VECTORS


@pytest.mark.parametrize("setup", [STANDARD, CLASSIC])
def test_the_draw_is_the_documented_one(setup):
    rows = itertools.product(range(1, 7), repeat=4)
    codes = [row for row in rows if setup.repeats or len(set(row)) == 4]
    for game in range(50):
        digest = hmac.new(bytes.fromhex(KEY), f"{game}:Zoë".encode(), hashlib.sha256).hexdigest()
        assert draw_code(setup, KEY, "Zoë", game) == codes[int(digest, 16) % len(codes)]


@pytest.mark.parametrize("vector", VECTORS["arena_draws"])
def test_the_draw_gives_the_vectors(vector):
    code = draw_code(Setup(**vector["setup"]), vector["key"], vector["name"], vector["game"])
    assert list(code) == vector["code"]


def test_every_peg_of_the_largest_board_gets_every_colour():
    codes = [draw_code(Setup(100, 26), KEY, "Zoë", game) for game in range(400)]
    assert {len(set(peg)) for peg in zip(*codes, strict=True)} == {26}


def test_copies_of_a_bot_tie_on_the_same_codes(tmp_path):
    copies = dict.fromkeys("abcdef", "builtin:first_fit")
    hold(tmp_path, specs=copies, pegs=3, colours=4, games=20, same_codes=True, key=KEY)
    assert {bot["rank"] for bot in bots_in(tmp_path).values()} == {1}
    drawn = [draw_code(Setup(3, 4), KEY, "", game) for game in range(20)]
    assert [
        tuple(map(int, re.findall("[0-9]+", game["code"]))) for game in games_in(tmp_path)
    ] == drawn * 6


def test_a_published_key_repeats_the_draw(tmp_path):
    event = {"specs": dict.fromkeys(["one", "two"], "builtin:first_fit"), "games": 200}
    event |= {"pegs": 3, "colours": 3}
    hold(tmp_path / "first", **event)
    hold(tmp_path / "other", **event)
    results = results_in(tmp_path / "first")
    assert results["mode"] == "sampled"
    assert re.fullmatch("[0-9a-f]{32}", results["key"])
    assert results["key"] != results_in(tmp_path / "other")["key"]

    hold(tmp_path / "again", **event, key=results["key"].upper(), jobs=2)
    assert results_in(tmp_path / "again") == results

    def codes(log):
        records = map(json.loads, lines_of(tmp_path / "first/answers" / log)[1:])
        return list({record["game"]: tuple(record["guess"]) for record in records}.values())

    assert codes("01-one.jsonl") == [draw_code(SMALL, results["key"], "one", n) for n in range(200)]
    assert codes("01-one.jsonl") != codes("02-two.jsonl")

    one = bots_in(tmp_path / "first")["one"]
    costs = [int(cost) for cost in Counter(one["histogram"]).elements()]
    assert (one["games"], one["total"]) == (len(costs), sum(costs))
    assert one["standard_error"] == pytest.approx(statistics.stdev(costs) / 200**0.5)


def test_no_bot_is_handed_the_key(tmp_path):
    notes, out = tmp_path / "notes", tmp_path / "out"
    with http_actors() as server, (tmp_path / "inherited").open("w") as inherited:
        run = arena(
            "run",
            *bots(spy=actor("spy", notes), remote=f"{server.url}/sound"),
            *SMALL_FLAGS,
            *["--games", 3, f"--key={KEY.upper()}", "--out", out],
            env={"SUDO_COMMAND": f"codebreaker --key {KEY.upper()}", "HARMLESS": "kept"},
            pass_fds=[inherited.fileno()],
        )
    seen, *questions = map(json.loads, lines_of(notes))
    assert seen["environment"]["HARMLESS"] == "kept"
    assert seen["files"] == []
    assert all(set(question) == {"setup", "turns"} for question in questions)
    assert KEY not in json.dumps([seen["arguments"], seen["environment"], questions]).lower()
    assert KEY not in "".join(f"{headers}{body}" for _, headers, body in server.requests).lower()
    assert KEY not in run.stderr
    assert KEY in run.stdout
    if sys.platform == "linux":
        assert "--key=" + "x" * 32 in seen["ancestors"][1]

    holders = {path.name for path in out.rglob("*.*") if KEY in path.read_text()}
    assert holders == {"key.txt", "results.json", "report.html"}
    assert (out / "key.txt").stat().st_mode & 0o077 == 0
