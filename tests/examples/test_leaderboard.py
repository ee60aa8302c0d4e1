import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import httpx
import pytest

from scripts.ports import reserve_port
from tests.support import ROOT


@pytest.fixture
def site(server_url):
    port = str(reserve_port())
    command = [sys.executable, ROOT / "examples" / "leaderboard.py", server_url, port]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("running on" in line for line in process.stderr)
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60
            ) as client:
                yield client
        finally:
            process.kill()


def test_the_leaderboard_counts_every_guess_and_shows_no_code_early(site, server_url):
    def guess(player, row):
        return site.post(f"/players/{player}/guesses/{row}")

    game = {"status": "playing", "turns": [], "seed": None, "code": None}
    while game["status"] == "playing":
        assert (game["seed"], game["code"]) == (None, None)
        assert "no colour 7" in guess("solver", "1127").json()["detail"]  # and it costs nothing
        hint = httpx.post(
            f"{server_url}/v1/hint", json={"turns": game["turns"]}, trust_env=False, timeout=60
        )
        game = guess("solver", "".join(map(str, hint.json()["guess"]))).json()
    assert game["code"] == game["turns"][-1]["guess"]

    with ThreadPoolExecutor(5) as pool:
        at_once = [reply.json() for reply in pool.map(guess, ["hasty"] * 5, ["1111"] * 5)]
    rows = {row.pop("player"): row for row in site.get("/leaderboard").json()}
    assert rows["solver"] == {"games": 1, "average": len(game["turns"]), "score": ANY}
    if all(each["status"] == "playing" for each in at_once):  # the code is 1111 once in 1296
        assert sorted(len(each["turns"]) for each in at_once) == [1, 2, 3, 4, 5]
        assert list(rows.items())[1] == ("hasty", {"games": 1, "average": 11, "score": 11})


def test_new_names_with_a_few_lucky_games_do_not_beat_steady_play(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["leaderboard.py"])
    site = runpy.run_path(ROOT / "examples" / "leaderboard.py")
    lengths = {"lucky": [1], "thrice": [2, 2, 2], "steady": [4, 5, 4] * 5}
    for name, own in lengths.items():
        site["games"][name] = [site["Game"](guesses=["1122"] * n, status="won") for n in own]
    assert [row["player"] for row in site["leaderboard"]()] == ["steady", "thrice", "lucky"]
