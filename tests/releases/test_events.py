"""A release's events still open with the same play, and its commands still hold them."""

import json
import re
import shutil

import pytest

from tests.arena.league.leagues import cut_off
from tests.arena.support import results_in, rows_in
from tests.command import run_command
from tests.releases.catalogue import NEWCOMER, RELEASE_1, RELEASE_2, RELEASE_3, RELEASES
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
    paths = (path.relative_to(folder) for path in folder.rglob(pattern))
    return {path: (folder / path).read_bytes() for path in paths if "earlier" not in path.parts}


def questions_in(log):
    """The clues in them show that the codes were the same."""
    attempts = []
    for attempt in map(json.loads, log.read_text().splitlines()[1:]):
        if attempt.get("turn") == 0:  # A lines bot that was cut off begins its game again.
            attempts = [each for each in attempts if each["game"] != attempt["game"]]
        attempts.append(attempt)
    names = ("game", "turns", "turn", "last_clue", "guess", "fault", "extra")
    return [[each.get(name) for name in names] for each in attempts]


def lasting_rows(sheet):
    """Without the columns that hold times, wording or a review."""
    varying = {"seconds", "played_at", "notes", "loss"}
    return [{name: row[name] for name in row.keys() - varying} for row in rows_in(sheet)]


def answer_logs(folder):
    """Without those of bots that could not be started, which now have no log."""
    logs = contents(folder, "answers/*.jsonl")
    return {
        log: data for log, data in logs.items() if not re.search("-(missing|cy).jsonl", log.name)
    }


def assert_same_play(out, recorded):
    assert answer_logs(recorded).keys() == answer_logs(out).keys()
    for log in answer_logs(recorded):
        assert questions_in(out / log) == questions_in(recorded / log), log
    report = (out / "report.html").read_text()
    assert all(bot["name"] in report for bot in results_in(recorded)["bots"])


def assert_same_event(out, recorded, release):
    """Points were by another rule before release 3, and public names were others before today."""
    assert_same_play(out, recorded)
    expected = results_in(recorded)
    if "rounds" in expected and release.number < 3:
        del expected["bots"]
    assert holds(results_in(out), expected)
    for sheet in contents(recorded, "*.csv"):
        if sheet.parts[0] != "public" and (release.number >= 3 or sheet.name == "games.csv"):
            assert holds(lasting_rows(out / sheet), lasting_rows(recorded / sheet)), sheet


@pytest.mark.parametrize(("release", "name", "state"), STATES, ids=str)
def test_a_stored_event_resumes_to_the_same_results(release, stored, arena, name, state):
    out = shutil.copytree(stored / f"{name}-{state}", stored / "out")
    logged = answer_logs(out)
    assert (out / "results.json").exists() == (state != "halfway")
    arena(out, "--resume")
    assert_same_event(out, stored / f"{name}-{state.replace('halfway', 'finished')}", release)
    assert all((out / log).read_bytes().startswith(before) for log, before in logged.items())


@each_event
def test_the_command_that_began_an_event_resumes_it_and_it_recounts(release, stored, arena, name):
    out = stored / f"{name}-halfway"
    for _ in range(2):
        arena(out, *release.events[name].arguments, "--resume")
        assert_same_event(out, stored / f"{name}-finished", release)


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
        assert_same_event(out, stored / f"{name}-joined", release)


@each_event
def test_an_event_runs_as_it_did_and_a_key_draws_the_same_codes(release, stored, arena, name):
    out, recorded = stored / "new", stored / f"{name}-finished"
    arena(out, *release.events[name].arguments)
    assert_same_event(out, recorded, release)


@pytest.mark.parametrize("release", [RELEASE_1], ids=str)
def test_a_stored_event_can_be_reviewed(stored, codebreaker):
    out = stored / "all-finished"
    codebreaker("arena", "run", "--out", out.name, "--resume")
    assert float(rows_in(out / "standings.csv")[0]["loss"]) >= 0


@pytest.mark.parametrize("release", [RELEASE_2], ids=str)
def test_an_event_from_before_release_3_is_ranked_by_todays_rule(stored, arena):
    out = stored / "rounds-finished"
    old = (out / "results.json").read_bytes()
    assert "ranked by today's rule" in arena(out, "--resume").stderr
    assert "ranked by today" in (out / "report.html").read_text()
    assert (out / "earlier/before-upgrade/results.json").read_bytes() == old
    points = [
        {bot["name"]: bot["points"] for bot in one["bots"]}
        for one in (json.loads(old), results_in(out))
    ]
    assert points[0]["cy"] > points[1]["cy"] == 0, "a bot that never ran earns nothing"


@pytest.mark.parametrize(
    ("release", "name"), [(RELEASE_1, "sampled-finished"), (RELEASE_2, "rounds-halfway")], ids=str
)
def test_an_upgrade_can_be_killed_again_and_again(release, stored, arena, name):
    out, step = shutil.copytree(stored / name, stored / "out"), 0
    while json.loads((out / "event.json").read_text())["version"] == 1:
        assert not cut_off("kill", step, out, resume=True)
        step += 3
    arena(out, "--resume")
    assert step > 30
    assert_same_event(out, stored / name.replace("halfway", "finished"), release)


@pytest.mark.parametrize("release", [RELEASE_3], ids=str)
def test_a_models_event_opens_without_its_provider(stored, codebreaker):
    out = stored / "model/results"
    before = results_in(out)
    codebreaker("arena", "run", "model/event.toml", "--resume")
    assert holds(results_in(out), before)


@pytest.mark.parametrize("release", [RELEASE_3], ids=str)
def test_a_stored_log_that_was_edited_is_noticed(stored):
    log = stored / "single-finished/answers/03-baseline.jsonl"
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:-1]))
    done = run_command("arena", "run", "--out", "single-finished", "--resume", cwd=stored)
    assert (done.returncode, "has changed since it was finished" in done.stderr) == (2, True)


@pytest.mark.parametrize("release", [RELEASE_2], ids=str)
def test_two_entries_that_are_now_one_entrants_both_stay_in_the_results(stored, arena):
    out = stored / "rounds-finished"
    record, before = json.loads((out / "event.json").read_text()), results_in(out)["rounds"]
    next(bot for bot in record["bots"] if bot["name"] == "cy")["source"] = "ANN"
    (out / "event.json").write_text(json.dumps(record))
    (stored / "entries/cy").rename(stored / "entries/ANN")
    arena(out, "--resume")
    assert holds(results_in(out)["rounds"], before)
