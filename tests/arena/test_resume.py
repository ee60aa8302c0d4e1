"""Stopping an event in each way, and carrying on with it."""

import json
import os
import resource
import shutil
import signal
import time

import pytest

from codebreaker_arena.config.options import Options
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.run import run_event
from codebreaker_arena.store.folder import EventFolder
from codebreaker_engine import Tree
from codebreaker_wire.strategy_file import write_strategy
from tests.arena.support import (
    KEY,
    MOVE_TIME,
    NO_FAULTS,
    SMALL,
    SMALL_FLAGS,
    actor,
    arena,
    bots,
    bots_in,
    entrant_of,
    hold,
    http_actors,
    lines_of,
    running,
    survivors,
    unfinish,
    wait_until,
)

PATIENT = ["--move-time", 100]


@pytest.mark.parametrize("mode", [[], ["--games", 25, "--key", KEY]], ids=["all", "sampled"])
def test_a_killed_event_resumes_to_the_same_results(tmp_path, mode):
    def event(name):
        entrants = bots(before="builtin:first_fit", gated=actor("gated", tmp_path / name))
        setup = ["--pegs", 3, "--colours", 4, "--max-faults", 5]
        return [*entrants, *setup, *mode, *PATIENT, "--out", tmp_path / f"{name}-out"]

    arena("run", *event("unbroken"))
    out, asked = tmp_path / "broken-out", tmp_path / "broken"
    (tmp_path / "broken.shut").touch()
    with running(*event("broken")):
        wait_until(lambda: len(lines_of(asked)) >= 20)
        second = arena("run", "--out", out, "--resume", status=2)
        assert "Another arena is running" in second.stderr
    assert not (out / "results.json").exists()
    faults_before = (out / "answers/02-gated.jsonl").read_text().count('"fault"')

    (tmp_path / "broken.shut").unlink()
    arena("run", *event("broken"), "--resume")
    assert (out / "results.json").read_text() == (
        tmp_path / "unbroken-out/results.json"
    ).read_text()
    assert 0 < faults_before < bots_in(out)["gated"]["faults"]["crash"]
    # Only the question in hand was asked again, and the opening that each new process starts on.
    questions = lines_of(asked)
    del questions[19]
    assert without_openings(questions) == without_openings(lines_of(tmp_path / "unbroken"))


def without_openings(questions):
    return [question for question in questions if json.loads(question)["turns"]]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_stopping_the_arena_leaves_no_process_and_blames_no_bot(tmp_path, ending):
    notes, out = tmp_path / "pids", tmp_path / "out"

    def as_in_a_terminal():
        os.setsid()
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    with http_actors() as server:
        entrants = bots(forks=actor("fork_and_hang", notes), waits=f"{server.url}/gated")
        event = [*entrants, *PATIENT, "--jobs", 2, "--out", out]
        with running(*event, preexec_fn=as_in_a_terminal) as process:
            wait_until(lambda: len(lines_of(out / "answers/01-forks.jsonl")) == 2)
            wait_until(lambda: server.requests)
            assert len(survivors(notes)) == 4
            os.killpg(process.pid, ending)
            _, stderr = process.communicate(timeout=60)
    if ending == signal.SIGKILL:
        wait_until(lambda: not survivors(notes))
    else:
        assert survivors(notes) == []
        assert process.returncode == 128 + ending
        assert stderr.endswith(
            f"codebreaker arena run --out {out} --resume --jobs 2 --no-review --no-sandbox\n"
        )
    assert not [log for log in out.glob("answers/*") if '"fault"' in log.read_text()]


def test_suspending_the_arena_makes_no_bot_late(tmp_path):
    with http_actors() as server:
        event = [*bots(waits=f"{server.url}/gated"), *SMALL_FLAGS, "--move-time", MOVE_TIME]
        with running(*event, "--game-time", MOVE_TIME, "--out", tmp_path) as process:
            wait_until(lambda: server.requests)
            process.send_signal(signal.SIGSTOP)
            time.sleep(MOVE_TIME + 0.2)
            process.send_signal(signal.SIGCONT)
            time.sleep(0.1)
            server.gate.set()
            process.communicate(timeout=60)
    assert bots_in(tmp_path)["waits"]["faults"] == NO_FAULTS


def test_a_full_disk_stops_the_event_and_blames_no_bot(tmp_path):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    event = ["run", *bots(sound=actor("sound")), *SMALL_FLAGS, *PATIENT, "--out", tmp_path]
    # Under this limit, Python would leave its compiled modules cut short for every later test.
    no_bytecode = {"PYTHONDONTWRITEBYTECODE": "1"}
    stopped = arena(*event, status=2, preexec_fn=small_files_only, env=no_bytecode)
    assert "carry on with --resume" in stopped.stderr
    hold(tmp_path, resume=True, sandbox=False)
    sound = bots_in(tmp_path)["sound"]
    assert (sound["total"], sound["faults"]) == (89, NO_FAULTS)


@pytest.fixture
def finished(tmp_path):
    """A sampled event, with a bot whose every attempt is a fault."""
    (tmp_path / "tree.json").write_bytes(write_strategy(SMALL, Tree((1, 2, 3))))
    specs = {"fit": "builtin:first_fit", "tree": "file:tree.json", "wild": "false"}
    entrants = [entrant_of(name, spec, tmp_path) for name, spec in specs.items()]
    folder = EventFolder(tmp_path / "out")
    run_event(
        folder,
        entrants,
        Options(pegs=3, colours=3, games=12, review=False, max_faults=2, sandbox=False),
        resume=False,
    )
    return folder


def resume(folder, entrants=(), **options):
    return run_event(folder, entrants, Options(review=False, sandbox=False, **options), resume=True)


@pytest.mark.parametrize("log", ["01-fit.jsonl", "03-wild.jsonl"])
def test_a_log_may_be_torn_anywhere(finished, log):
    results, whole = finished.results.read_bytes(), (finished.path / "answers" / log).read_bytes()
    for length in (0, 5, whole.index(b"\n"), *range(40, len(whole), 331), len(whole) - 1):
        unfinish(finished.path)
        (finished.path / "answers" / log).write_bytes(whole[:length] + b"\0" * (length % 3))
        resume(finished)
        assert finished.results.read_bytes() == results
        records = [json.loads(line) for line in lines_of(finished.path / "answers" / log)]
        assert len(records) == whole.count(b"\n")


@pytest.mark.parametrize(
    ("number", "damage", "complaint"),
    [
        (1, {"version": 2}, "is not the heading"),
        (3, {"game": 5}, "is about another position"),
        (3, {"guess": [9, 9, 9]}, "is neither"),
        (3, {"guess": 7}, "is neither"),
        (3, {"fault": "rudeness"}, "is neither"),
        (3, None, "is not a JSON object"),
    ],
)
def test_a_damaged_log_is_named_and_left_alone(finished, number, damage, complaint):
    log = finished.path / "answers" / "01-fit.jsonl"
    lines = lines_of(log)
    lines[number - 1] = json.dumps(json.loads(lines[number - 1]) | damage) if damage else "{"
    log.write_text("\n".join([*lines, ""]))
    unfinish(finished.path)
    with pytest.raises(ArenaError, match=f"Line {number} of .*answers.jsonl {complaint}"):
        resume(finished)
    assert lines_of(log) == lines


def test_a_changed_bot_keeps_its_results_and_cannot_add_to_them(finished, tmp_path, capsys):
    results = finished.results.read_bytes()
    resume(finished, [entrant_of("tree", "builtin:first_fit", tmp_path)])
    assert "'tree' has changed since it joined" in capsys.readouterr().err
    assert finished.results.read_bytes() == results
    unfinish(finished.path)
    (tmp_path / "tree.json").write_bytes(write_strategy(SMALL, Tree((1, 1, 3))))
    with pytest.raises(ArenaError, match=r"'tree' has changed since it joined. Put it back"):
        resume(finished)


def test_an_event_can_be_moved_along_with_its_bots(finished, tmp_path_factory):
    results = finished.results.read_bytes()
    unfinish(finished.path)
    moved = shutil.move(finished.path.parent, tmp_path_factory.mktemp("elsewhere") / "class")
    resume(EventFolder(moved / "out"))
    assert (moved / "out/results.json").read_bytes() == results


def test_nothing_is_overwritten_without_resume(finished, tmp_path):
    def begin(path):
        entrants = [entrant_of("fit", "builtin:first_fit", tmp_path)]
        run_event(EventFolder(path), entrants, Options(), resume=False)

    with pytest.raises(ArenaError, match="already holds results"):
        begin(finished.path)
    unfinish(finished.path)
    with pytest.raises(ArenaError, match="Add --resume"):
        begin(finished.path)
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(ArenaError, match=r"already holds report\.html"):
        begin(tmp_path)
    with pytest.raises(ArenaError, match=r"report\.html: File exists"):
        begin(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text() == "mine"
    with pytest.raises(ArenaError, match="no event to resume"):
        resume(EventFolder(tmp_path))


def test_a_finished_event_is_counted_again_from_its_logs_alone(finished, tmp_path):
    results = finished.results.read_text()
    (tmp_path / "tree.json").unlink()
    finished.report.unlink()
    resume(finished)
    assert finished.report.exists()

    finished.results.write_text(forged := results.replace('"crash": 0', '"crash": 1'))
    with pytest.raises(ArenaError, match="not what its answer logs give"):
        resume(finished)
    (finished.path / "answers" / "01-fit.jsonl").resolve().unlink()
    with pytest.raises(ArenaError, match="answer log of fit, has changed"):
        resume(finished)
    assert finished.results.read_text() == forged
