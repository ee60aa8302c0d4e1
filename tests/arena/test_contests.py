"""The example contests, each run in small."""

import runpy
import shutil
import statistics
import tomllib

import pytest

from tests.arena.support import KEY, arena, results_in, rows_in
from tests.support import ROOT

CONTESTS = ROOT / "examples" / "contests"
# A busy machine must not make a bot late.
PATIENT = ["--move-time", 100, "--game-time", 1000, "--start-time", 100]


@pytest.mark.parametrize(
    ("contest", "pegs", "order"),
    [
        ("course", [8, 8, 8, 10, 12], ["Baseline", "halving", "Python starter"]),
        ("marathon", [5, 10, 25, 50, 100], ["Halving", "Python starter"]),
        ("bulls-and-cows", list(range(2, 11)), ["Digits", "Python starter"]),
    ],
)
def test_a_contest_gives_a_gradebook_that_adds_up(tmp_path, contest, pegs, order):
    event = CONTESTS / contest / "event.toml"
    shown = arena("run", event, "--games", 2, "--key", KEY, *PATIENT, "--out", tmp_path).stdout
    results, games = results_in(tmp_path), rows_in(tmp_path / "games.csv")
    assert [each["setup"]["pegs"] for each in results["rounds"]] == pegs
    assert [bot["name"] for bot in results["bots"]] == order
    assert (
        f"--games 2 {'--same-codes ' * ('same_codes = true' in event.read_text())}--key {KEY}"
        in shown
    )

    points = {name: [] for name in order}
    for each in results["rounds"]:
        played = [game for game in games if game["round"] == each["name"]]
        assert len({(game["game"], game["code"]) for game in played}) == 2
        for bot in each["bots"]:
            own = [game for game in played if game["bot"] == bot["name"]]
            lost = sum(game["solved"] == "0" for game in own)
            assert not any(bot["faults"].values())
            assert not lost or bot["name"] == "Python starter"
            assert bot["total"] == sum(int(game["guesses"]) for game in own) + lost
            lowest = min(other["total"] for other in each["bots"])
            points[bot["name"]].append(100 * lowest / bot["total"])
    for bot, row in zip(results["bots"], rows_in(tmp_path / "standings.csv"), strict=True):
        assert bot["points"] == pytest.approx(statistics.mean(points[bot["name"]]))
        assert (row["name"], float(row["points"])) == (bot["name"], round(bot["points"], 6))


def test_fresh_codes_suit_the_courses_rounds(tmp_path):
    course = shutil.copytree(CONTESTS / "course", tmp_path / "course")
    runpy.run_path(str(course / "make_codes.py"), run_name="__main__")
    event = tomllib.loads((course / "event.toml").read_text())
    for each in (each for each in event["rounds"] if "codes" in each):
        setup, text = event["setup"] | each.get("setup", {}), (course / each["codes"]).read_text()
        assert text != (CONTESTS / "course" / each["codes"]).read_text()
        assert {len(line.split()) for line in text.splitlines()} == {setup["pegs"]}
        assert max(map(int, text.split())) <= setup["colours"]
