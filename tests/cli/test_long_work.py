"""Long searches that are stopped, damaged and moved to a cluster."""

import contextlib
import json
import signal
import subprocess
import time

import psutil
import pytest

from codebreaker_cli.solving import journal as journals
from codebreaker_cli.solving.journal import Journal
from codebreaker_engine import STANDARD, InvalidRequestError, Setup, solve
from codebreaker_wire.strategy_file import read_strategy
from tests.support import CODEBREAKER

SOLVE = ["solve", "--out", "tree.json"]


@contextlib.contextmanager
def running(folder, *arguments):
    with subprocess.Popen(
        [*CODEBREAKER, *SOLVE, *arguments],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs ignore SIGINT, and their children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_lines(folder, process, count):
    journal = folder / "tree.json.journal"
    while not journal.exists() or journal.read_bytes().count(b"\n") < count:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    return journal


def wait_until_searching(process):
    """Wait for half a second of its own work, however long a busy machine takes over that."""
    search = psutil.Process(process.pid)
    begun = search.cpu_times().user
    while search.cpu_times().user < begun + 0.5:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)


def test_a_killed_proof_goes_on_and_does_a_damaged_line_again(codebreaker, tmp_path):
    proof = ["--prove", "--colours", "7"]
    with running(tmp_path, *proof) as process:
        journal = wait_for_lines(tmp_path, process, 300)
    assert not (tmp_path / "tree.json").exists()
    header, first, rest = journal.read_text().split("\n", 2)
    journal.write_text("\n".join([header, first.replace(",[", ",[1"), rest]))

    assert "other options" in codebreaker(*SOLVE, *proof, "--hard").stderr
    resumed = codebreaker(*SOLVE, *proof).stderr
    assert "Going on from tree.json.journal" in resumed
    assert "done again: 1." in resumed
    assert "11228 is proven optimal" in resumed
    assert not journal.exists()


@pytest.mark.parametrize("search", [["--prove"], ["--width", "8"]])
def test_ctrl_c_stops_a_search_of_the_largest_board(tmp_path, search):
    with running(tmp_path, *search, "--pegs", "6", "--colours", "10") as process:
        wait_for_lines(tmp_path, process, 1)
        wait_until_searching(process)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert said.endswith("Stopped. Run the same command to go on.\n")
    assert ("far beyond reach" in said) == (search == ["--prove"])


def test_a_cluster_gives_the_tree_of_one_machine_whatever_is_killed(codebreaker, cluster, tmp_path):
    wide = ["--width", "8", "--colours", "7", "--hard"]
    codebreaker("solve", "--out", "here.json", *wide)
    codebreaker(*SOLVE, *wide, "--cluster", cluster.address)
    assert (tmp_path / "tree.json").read_text() == (tmp_path / "here.json").read_text()

    proof = ["--prove", "--colours", "8", "--no-repeats", "--cluster", cluster.address]
    with running(tmp_path, *proof) as process:
        wait_for_lines(tmp_path, process, 10)
        assert process.poll() is None
    with running(tmp_path, *proof) as process:
        lines = wait_for_lines(tmp_path, process, 0).read_bytes().count(b"\n")
        wait_for_lines(tmp_path, process, lines + 3)
        cluster.kill_worker(cluster.workers[0].pid)
        assert process.poll() is None
        assert "Going on from" in process.communicate()[1]
    setup, tree = read_strategy((tmp_path / "tree.json").read_bytes())
    assert tree == solve(setup)  # the book, which one machine proved


def reopened(path, setup=STANDARD, width=None, **added):
    with contextlib.closing(Journal(path, setup, width)) as journal:
        for question, answer in added.items():
            journal[question] = answer
        return journal


def test_a_change_to_any_byte_of_a_journal_loses_lines_but_alters_none(tmp_path):
    path = tmp_path / "journal"
    whole = reopened(path, a=[10, 20], b=[3], c=[4])
    saved = path.read_bytes()
    for at in range(len(saved)):
        path.write_bytes(saved[:at] + bytes([saved[at] ^ 1]) + saved[at + 1 :])
        assert (
            set()
            < {(q, tuple(a)) for q, a in reopened(path).items()}
            <= {(q, tuple(a)) for q, a in whole.items()}
        )


def test_lines_of_another_solver_are_kept_but_not_used(tmp_path, monkeypatch):
    path = tmp_path / "journal"
    reopened(path, a=[1])
    with monkeypatch.context() as patch:
        patch.setattr(journals, "RESULTS_VERSION", 0)
        assert reopened(path, b=[2]) == {"b": [2]}
    assert reopened(path) == {"a": [1]}


def test_a_checksum_is_the_one_that_release_2_writes(tmp_path):
    reopened(tmp_path / "journal", a=[1])
    assert (tmp_path / "journal").read_text().endswith('["a",[1],"537c2519ed2d2ef9"]\n')


def test_a_line_with_no_checksum_counts_only_in_a_version_1_journal(tmp_path):
    path, header = tmp_path / "journal", {"rules": [4, 6, True, True], "width": 8}
    lines = '\n["cost a",[1,2]]\n\0\0\n[1]\n["cost b",[3'
    path.write_text(json.dumps({"version": 2, **header}) + lines)
    assert reopened(path, width=8) == {}

    path.write_text(json.dumps({"version": 1, **header}) + lines)
    reopened(path, width=8, c=[5])
    assert reopened(path, width=8) == {"cost a": [1, 2], "c": [5]}
    for other in ({"width": 9}, {"width": 8, "setup": Setup(hard=True)}):
        with pytest.raises(InvalidRequestError, match="other options"):
            reopened(path, **other)
