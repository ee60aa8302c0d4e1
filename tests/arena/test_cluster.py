"""Events on a real scheduler and its workers give the standings that one machine gives."""

import pickle
import shutil

import pytest

from codebreaker_arena.config.codes import codes_of
from codebreaker_arena.config.terms import Round
from codebreaker_arena.errors import ArenaError
from tests.arena.support import (
    KEY,
    LINES_ACTOR,
    SMALL,
    attempts_in,
    hold,
    lines_of,
    running,
    submit,
    wait_until,
)

EVENT = f"""
entries = "entries"
sandbox_reads = ["gate"]
key = "{KEY}"
move_time = 100
max_faults = 2
setup = {{pegs = 3, colours = 3}}
rounds = [{{games = 6}}, {{}}]

[bots]
fit = "builtin:first_fit"
plain = "lines:python3 plain.py"
"""
# Each build leaves a stamp of its own, which the bot then prints.
STAMPED = """build = '''echo "print('stamp $(date +%s%N)', file=sys.stderr)" >> bot.py'''"""
GATED_LOG = "rounds/01-round-1/answers/05-gated.jsonl"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "gate").mkdir()
    submit(folder / "entries", "broken", more='build = "false"')
    submit(folder / "entries", "crash", "crash")
    submit(folder / "entries", "gated", "gated", folder / "gate/shut", more=STAMPED)
    shutil.copy(LINES_ACTOR, folder / "plain.py")
    (folder / "event.toml").write_text(EVENT)
    return folder / "event.toml"


@pytest.fixture(scope="module")
def results(file):
    hold(file.with_name("local"), file, jobs=2)
    return file.with_name("local").joinpath("results.json").read_text()


@pytest.fixture
def shut(file, results):
    path = file.parent / "gate/shut"
    path.touch()
    yield path
    path.unlink(missing_ok=True)


def wait_at_the_gate(out):
    """Wait until the bot is in mid-bout: it has logged some answers, and cannot finish."""
    wait_until(lambda: attempts_in(out / GATED_LOG))


def test_a_cluster_gives_the_same_standings_and_logs(cluster, file, results, tmp_path):
    hold(tmp_path, file, cluster=cluster.address)
    assert (tmp_path / "results.json").read_text() == results
    logs = [lines_of(log) for log in tmp_path.glob("rounds/*/logs/05-gated.log")]
    assert [log[-1].startswith("stderr | stamp") for log in logs] == [True, True]


def test_a_lost_worker_is_no_bots_fault(shared_cluster, file, results, shut, tmp_path):
    cluster = shared_cluster
    cluster.restore(workers=1)
    with running(file, "--cluster", cluster.address, "--out", tmp_path) as command:
        wait_at_the_gate(tmp_path)
        cluster.restore(workers=0)
        # With the entries gone from the disk, the new worker has only what it is sent.
        away = file.with_name("entries").rename(file.with_name("away"))
        try:
            shut.unlink()
            cluster.add_worker()
            _, stderr = command.communicate(timeout=600)
        finally:
            away.rename(file.with_name("entries"))
    assert command.returncode == 0, stderr
    assert (tmp_path / "results.json").read_text() == results
    logs = tmp_path.glob("rounds/*/logs/05-gated.log")
    assert len({lines_of(log)[-1] for log in logs}) == 1, "both rounds used one build"


def test_a_killed_command_resumes_on_the_cluster(cluster, file, results, shut, tmp_path):
    with running(file, "--cluster", cluster.address, "--out", tmp_path):
        wait_at_the_gate(tmp_path)
    shut.unlink()
    hold(tmp_path, resume=True, cluster=cluster.address)
    assert (tmp_path / "results.json").read_text() == results


def test_no_program_runs_on_a_cluster_without_the_sandbox(cluster, file, tmp_path):
    with pytest.raises(ArenaError, match="programs always run in the sandbox"):
        hold(tmp_path / "out", file, cluster=cluster.address, sandbox=False)
    assert not (tmp_path / "out").exists()


def test_the_codes_travel_without_the_key():
    codes = codes_of(Round(setup=SMALL, games=5, key=KEY))
    assert KEY.encode() not in pickle.dumps(codes)
    assert pickle.loads(pickle.dumps(codes)) == tuple(codes)
