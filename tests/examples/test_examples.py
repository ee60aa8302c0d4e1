"""Every file in examples/, run as its heading says."""

import subprocess
import sys

import pytest

from scripts.ports import reserve_port
from tests.arena.support import NO_FAULTS, arena, bots, bots_in
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
STARTERS = ["python3 examples/bot.py", "node examples/bot.mjs"]


def test_the_example_event(tmp_path):
    arena("run", "examples/event.toml", "--out", tmp_path, "--move-time", 60, cwd=ROOT)
    assert [(name, bot["rank"], bot["total"]) for name, bot in bots_in(tmp_path).items()] == [
        ("Knuth", 1, 5801),
        ("JavaScript starter", 2, 7471),
        ("Python starter", 2, 7471),
    ]


@pytest.mark.parametrize("spec", STARTERS)
def test_a_starter_passes_the_check(spec):
    verdict = arena("check", spec, cwd=ROOT).stdout
    assert verdict.startswith("Ready")
    assert "does not exit" not in verdict


def test_the_starters_follow_the_setup(tmp_path):
    entrants = bots(python=STARTERS[0], javascript=STARTERS[1], engine="builtin:first_fit")
    setup = ["--pegs", 3, "--colours", 7, "--no-repeats", "--no-guess-repeats"]
    arena("run", *entrants, *setup, "--out", tmp_path, cwd=ROOT)
    # Without repeats, first_fit is the lowest candidate from the opening on.
    assert [(bot["rank"], bot["solved"]) for bot in bots_in(tmp_path).values()] == [(1, 210)] * 3


def test_the_http_bot(tmp_path):
    port = str(reserve_port())
    command = [sys.executable, EXAMPLES / "http_bot.py", port]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("running on" in line for line in server.stderr)
            entrants = bots(remote=f"http://127.0.0.1:{port}/", local="builtin:most_parts")
            arena("run", *entrants, "--colours", "4", "--out", tmp_path)
        finally:
            server.kill()
    local, remote = bots_in(tmp_path).values()
    assert remote == local | {"name": "remote", "solved": 256, "faults": NO_FAULTS}


def test_playing_through_the_api(server_url):
    def play(*arguments):
        command = [sys.executable, EXAMPLES / "play_through_api.py", server_url, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "[6, 2, 1, 4]: 4 exact, 0 misplaced, 1 remaining\nSeed 7: won" in play("7").stdout
    assert ": won after guess" in play().stdout
    assert "seed should be a valid integer" in play("seven").stderr
