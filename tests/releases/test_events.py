"""A release's events still open and keep their own rules, and its commands still hold them."""

import csv
import json
import shutil

import pytest

from tests.releases.catalogue import NEWCOMER, RELEASE_1, RELEASES
from tests.releases.surfaces import holds

EVENTS = [(release, name) for release in RELEASES for name in release.events]
REOPENED = [(release, name) for release, name in EVENTS if release.events[name].again]
STATES = [
    *((*event, state) for event in EVENTS for state in ("finished", "halfway")),
    *((*event, state) for event in REOPENED for state in ("joined", "again")),
]
each_event = pytest.mark.parametrize(("release", "name"), EVENTS, ids=str)


@pytest.fixture
def arena(codebreaker):
    """A review loads the solver, which is slow, and has no part in what is stored."""
    return lambda out, *words: codebreaker("arena", "run", "--out", out.name, "--no-review", *words)


def contents(folder, pattern):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob(pattern)}


def results_in(folder):
    return json.loads((folder / "results.json").read_text())


def questions_in(log):
    """The clues in them show that the codes were the same."""
    attempts = []
    for attempt in map(json.loads, log.read_text().splitlines()[1:]):
        if attempt.get("turn") == 0:  # A lines bot that was cut off begins its game again.
            attempts = [each for each in attempts if each["game"] != attempt["game"]]
        attempts.append(attempt)
    names = ("game", "turns", "turn", "last_clue", "guess", "fault", "extra")
    return [[each.get(name) for name in names] for each in attempts]


def rows_in(sheet):
    """Without the columns that hold times, wording or a review."""
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    varying = {"seconds", "played_at", "notes", "loss"}
    return [{name: row[name] for name in row.keys() - varying} for row in rows]


def assert_same_play(out, recorded):
    logs = contents(recorded, "answers/*.jsonl")
    assert logs.keys() == contents(out, "answers/*.jsonl").keys()
    for log in logs:
        assert questions_in(out / log) == questions_in(recorded / log), log
    report = (out / "report.html").read_text()
    assert all(bot["name"] in report for bot in results_in(recorded)["bots"])


def assert_same_event(out, recorded):
    """Its points too are by the rule of the release that began it."""
    assert_same_play(out, recorded)
    assert contents(out, "results*.json") == contents(recorded, "results*.json")
    for sheet in contents(recorded, "*.csv"):
        assert holds(rows_in(out / sheet), rows_in(recorded / sheet)), sheet


@pytest.mark.parametrize(("release", "name", "state"), STATES, ids=str)
def test_a_stored_event_resumes_to_the_same_results(stored, arena, name, state):
    out = shutil.copytree(stored / f"{name}-{state}", stored / "out")
    logged = contents(out, "answers/*.jsonl")
    assert (out / "results.json").exists() == (state != "halfway")
    arena(out, "--resume")
    assert_same_event(out, stored / f"{name}-{state.replace('halfway', 'finished')}")
    assert all((out / log).read_bytes().startswith(before) for log, before in logged.items())


@each_event
def test_the_command_that_began_an_event_resumes_it_and_it_recounts(release, stored, arena, name):
    out = stored / f"{name}-halfway"
    for _ in range(2):
        arena(out, *release.events[name].arguments, "--resume")
        assert_same_event(out, stored / f"{name}-finished")


@each_event
def test_a_bot_joins_a_finished_event_and_changes_no_score(release, stored, arena, name):
    out = stored / f"{name}-finished"
    before = results_in(out)
    arena(out, "--resume", *NEWCOMER)
    after = results_in(out)
    for was, now in zip(before.get("rounds", [before]), after.get("rounds", [after]), strict=True):
        histograms = {bot["name"]: bot["histogram"] for bot in now["bots"]}
        assert histograms.pop("Late")
        assert histograms == {bot["name"]: bot["histogram"] for bot in was["bots"]}
    if (release, name) in REOPENED:
        assert_same_event(out, stored / f"{name}-joined")


@each_event
def test_an_event_runs_as_it_did_and_a_key_draws_the_same_codes(release, stored, arena, name):
    out, recorded = stored / "new", stored / f"{name}-finished"
    arena(out, *release.events[name].arguments)
    assert_same_play(out, recorded)
    expected = results_in(recorded)
    if "rounds" in expected:  # A new event is ranked over its rounds by today's rule.
        del expected["bots"]
    assert holds(results_in(out), expected)


@pytest.mark.parametrize("release", [RELEASE_1], ids=str)
def test_a_stored_event_can_be_reviewed(stored, codebreaker):
    out = stored / "all-finished"
    codebreaker("arena", "run", "--out", out.name, "--resume")
    with (out / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert float(next(csv.DictReader(file))["loss"]) >= 0
