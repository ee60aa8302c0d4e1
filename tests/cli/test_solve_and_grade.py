import json
import signal
import subprocess
import time

import pytest

from codebreaker_cli.journal import FileJournal
from codebreaker_engine import InvalidRequestError
from tests.support import CODEBREAKER


@pytest.mark.parametrize(
    ("arguments", "file", "total"),
    [
        (["--strategy", "knuth"], "knuth.json", 5801),
        (["--no-repeats"], "classic.json.gz", 1435),
        (["--strategy", "best", "--prove", "--colors", 7], "proven.json", 11228),
    ],
)
def test_what_is_solved_can_be_graded(codebreaker, tmp_path, arguments, file, total):
    assert f"Total {total} " in codebreaker("solve", *arguments, "--out", file).stderr
    assert [path.name for path in tmp_path.iterdir()] == [file]
    assert json.loads(codebreaker("grade", file, "--json").stdout)["total"] == total


def test_a_pipe_and_a_guess_limit_that_leaves_codes_uncracked(codebreaker):
    solved = codebreaker("solve", "--strategy", "first_fit", "--max-guesses", 7, "--out", "-")
    graded = codebreaker("grade", "-", typed=solved.stdout).stdout
    assert "never" in graded
    assert graded in solved.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "--out", "missing/tree.json"], "Cannot write missing/tree.json"),
        (["solve", "--out", "/dev/missing/x", "--pegs", 6, "--colours", 10], "Cannot write"),
        (["solve", "--out", "."], "is a folder"),
        (["solve", "--out", "x", "--strategy", "minimax"], "no strategy 'minimax'"),
        (["solve", "--out", "x", "--strategy", "knuth", "--prove"], "Only best"),
        (["solve", "--out", "x", "--width", 3, "--prove"], "no width"),
        (["solve", "--out", "x", "--pegs", 9], "2 to 6"),
        (["grade", "missing.json"], "Cannot read missing.json"),
    ],
)
def test_bad_arguments_name_their_cause_and_leave_nothing(codebreaker, tmp_path, arguments, words):
    result = codebreaker(*arguments)
    assert result.returncode == 2
    assert words in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_broken_file_names_the_place_in_the_tree(codebreaker):
    tree = {"guess": [1, 1, 2, 2], "next": {"0,1": {"guess": [1, 2, 3, 9]}}}
    result = codebreaker("grade", "-", typed=json.dumps({"tree": tree}))
    assert result.returncode == 2
    assert "0,1" in result.stderr
    assert "no colour 9" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_proof_goes_on(codebreaker, tmp_path, stop):
    arguments = ["solve", "--prove", "--colours", "7", "--out", "tree.json"]
    journal = tmp_path / "tree.json.journal"
    # A shell's background jobs ignore SIGINT, and their children would too.
    hear_ctrl_c = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*CODEBREAKER, *arguments], cwd=tmp_path, **hear_ctrl_c) as process:
        while not journal.exists() or journal.stat().st_size < 1000:
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(stop)
    assert not (tmp_path / "tree.json").exists()

    assert "other options" in codebreaker(*arguments, "--pegs", 3).stderr
    resumed = codebreaker(*arguments).stderr
    assert "Going on from" in resumed
    assert "Total 11228 " in resumed
    assert not journal.exists()


def test_a_version_1_journal_opens_and_sheds_damage(tmp_path):
    out, search = tmp_path / "tree.json", {"rules": [4, 6, True, True], "width": None}
    (tmp_path / "tree.json.journal").write_text(
        '{"version":1,"rules":[4,6,true,true],"width":null}\n["a",[1,2]]\n\0\0\n[1]\n["b",[3'
    )
    with FileJournal.beside(out, search) as journal:
        assert journal == {"a": [1, 2]}
        journal["c"] = [5]
    with FileJournal.beside(out, search) as journal:
        assert journal == {"a": [1, 2], "c": [5]}
    with pytest.raises(InvalidRequestError, match="other options"):
        FileJournal.beside(out, {**search, "width": 8})
