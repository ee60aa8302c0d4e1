import contextlib
import json
import resource
import subprocess

import pytest

from codebreaker_cli.solving.journal import Journal
from codebreaker_engine import STANDARD, InvalidRequestError, Setup, with_list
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


def test_a_strategy_file_holds_its_scoring_and_its_list(codebreaker, tmp_path):
    (tmp_path / "all.txt").write_text("".join(f"{n}\n" for n in range(10, 100)))
    (tmp_path / "two.txt").write_text("10\n07\n")
    digits = ["--symbols", "0123456789"]
    rules = ["--pegs", 2, "--scoring", "exact_only", "--among", "all.txt", "--guess-among"]
    solved = codebreaker("solve", *digits, *rules, "--strategy", "first_fit", "--out", "tree.json")
    file = json.loads((tmp_path / "tree.json").read_text())
    assert (file["setup"]["scoring"], len(file["among"]), file["guess_among"]) == (
        "exact_only",
        90,
        True,
    )
    graded = codebreaker("grade", "tree.json", *digits).stdout
    assert " of 90 codes" in graded
    assert graded in solved.stderr
    refused = codebreaker("grade", "tree.json", "--among", "two.txt", *digits)
    assert "is not on the list" in refused.stderr


def test_a_journal_serves_one_scoring_and_one_list(tmp_path):
    listed = with_list(STANDARD, [(1, 1, 2, 2), (1, 2, 3, 4)])
    setups = [
        STANDARD,
        Setup(scoring="generous"),
        Setup(scoring="exact_only"),
        listed,
        with_list(listed, listed.among, guess_among=True),
        with_list(STANDARD, [(1, 1, 2, 2), (1, 2, 3, 5)]),
    ]
    for number, setup in enumerate(setups):
        path = tmp_path / f"{number}.journal"
        with contextlib.closing(Journal(path, setup, None)) as journal:
            journal["plan 1"] = [1]
        with contextlib.closing(Journal(path, setup, None)) as journal:
            assert journal == {"plan 1": [1]}
        for other in setups[:number]:
            with pytest.raises(InvalidRequestError, match="other options"):
                Journal(path, other, None)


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
        (["solve", "--out", "x", "--pegs", 9], "at most 8 pegs"),
        (["solve", "--out", "x", "--cluster", "127.0.0.1:1"], "add --prove or --width"),
        (["solve", "--out", "x", "--prove", "--cluster", "127.0.0.1:1", "--jobs", 2], "--jobs"),
        (["solve", "--out", "x", "--prove", "--cluster", "127.0.0.1:x"], "Cannot reach"),
        (["solve", "--out", "x", "--guess-among"], "add --among FILE"),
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


@pytest.mark.parametrize(
    ("arguments", "claim"),
    [
        (["--hard"], "In hard mode, with no guess limit, its total of 5660 is proven optimal."),
        (["--max-guesses", 5], "With a guess limit of 5, its total of 5626 is proven optimal."),
        (
            ["--max-guesses", 3],
            "no strategy cracks more codes than its 132 with a guess limit of 3",
        ),
    ],
)
def test_a_proof_says_what_it_proved_and_its_file_keeps_the_rules(codebreaker, arguments, claim):
    solved = codebreaker("solve", "--prove", *arguments, "--out", "tree.json").stderr
    assert claim in solved
    assert codebreaker("grade", "tree.json").stdout in solved


def test_grading_refuses_a_large_board(codebreaker):
    file = {"setup": {"pegs": 9}, "tree": {"guess": [1] * 9}}
    assert "at most 8 pegs" in codebreaker("grade", "-", typed=json.dumps(file)).stderr


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path):
    (tmp_path / "tree.json").write_text("old")
    result = subprocess.run(
        [*CODEBREAKER, "solve", "--colours", "8", "--out", "tree.json"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    assert "Cannot write tree.json" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
