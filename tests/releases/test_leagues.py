"""A league that release 3 began keeps its entrants, aliases, tries and logs, and carries on."""

import json
import shutil

import pytest

from codebreaker_arena.run import intake
from tests.arena.league.leagues import cut_off
from tests.releases.catalogue import RELEASE_3

# The baseline was Entry 2. Ann is Entry 5, Di is Entry 4, Eve is Entry 1, and Cy was Entry 3.
FINISHED = {"Baseline": 1, "Entry 1": 1, "Entry 4": 1, "Entry 5": 2, "Owl": 1}
CARRIED_ON = FINISHED | {"Owl": 2, "Entry 7": 1}


@pytest.fixture
def release(monkeypatch):
    monkeypatch.setattr(intake, "_QUIET_SECONDS", 0)
    return RELEASE_3


def bots_in(league):
    return json.loads((league / "results/public/standings.json").read_text())["bots"]


def tries_in(league):
    return {bot["name"]: bot["tries"] for bot in bots_in(league)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def update(codebreaker):
    def run(league, *flags):
        event = league / "event.toml"
        if "review" not in event.read_text():
            event.write_text(f"review = false\n{event.read_text()}")
        return codebreaker("arena", "update", event, *flags).stdout

    return run


@pytest.mark.parametrize(
    ("state", "tries"),
    [("finished", FINISHED), ("halfway", CARRIED_ON), ("carried-on", CARRIED_ON)],
)
def test_its_entries_play_once_more_at_no_cost(stored, update, state, tries):
    league = stored / f"league-{state}"
    before = contents(league / "results")
    assert "Ann in Open would play" in update(league, "--dry-run")
    assert contents(league / "results") == before

    update(league)
    assert tries_in(league) == tries
    assert {(bot["games"], bot["solved"]) for bot in bots_in(league)} == {(9, 9)}
    points = {bot["name"]: bot["points"] for bot in bots_in(league)}
    assert points["Entry 4"] == points["Entry 5"], "Ann and Di handed in the same bot"
    kept = set(contents(league / "results/earlier").values())
    assert {data for path, data in before.items() if path.suffix in (".jsonl", ".log")} <= kept
    assert "not a whole zip" in (league / "results/feedback/Di/index.html").read_text()
    assert '"1234"' not in (league / "results/public/standings.csv").read_text()
    assert "1234" in (league / "results/standings.csv").read_text()
    assert "Nothing is new" in update(league)


def test_one_who_had_gone_comes_back_at_no_cost_and_a_change_is_the_next_try(stored, update):
    league = stored / "league-finished"
    shutil.copytree(stored / "league-begun/submissions/Cy", league / "submissions/Cy")
    shutil.copy(stored / "players/highest.py", league / "submissions/Ann/player.py")
    update(league)
    assert tries_in(league) == FINISHED | {"Entry 3": 1, "Entry 5": 3}


def test_its_upgrade_can_be_killed_again_and_again(stored, update):
    league, step = stored / "league-halfway", 0
    while json.loads((league / "results/event.json").read_text())["version"] == 1:
        assert not cut_off("kill", step, league / "results", league / "event.toml", update=True)
        step += 3
    update(league)
    assert (tries_in(league), step > 30) == (CARRIED_ON, True)


def test_two_entries_that_are_now_one_entrants_add_up_their_tries(stored, update):
    league = stored / "league-begun"
    record = league / "results/event.json"
    record.write_text(record.read_text().replace('"source": "Cy"', '"source": "ANN"'))
    shutil.rmtree(league / "submissions/Cy")
    update(league)
    assert tries_in(league)["Entry 5"] == 2
