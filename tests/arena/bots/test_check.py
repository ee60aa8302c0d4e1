"""`codebreaker arena check`."""

import shlex
import shutil
import sys

import pytest

from codebreaker_arena.check import trial
from tests.arena.support import SMALL_FLAGS, actor, arena, http_actors, submit
from tests.support import ROOT


@pytest.fixture(autouse=True)
def whole_rounds(monkeypatch):
    """A check gives its verdict after a few seconds, and a busy machine would play fewer games."""
    monkeypatch.setattr(trial, "_ENOUGH_SECONDS", 100)


def check(spec, *options, status=1, **more):
    """No bot is late, unless the options set a shorter time."""
    return arena(
        "check", spec, *SMALL_FLAGS, "--move-time", 100, *options, status=status, **more
    ).stdout


def test_a_missing_flush_is_named_without_waiting_out_the_start_time():
    # If the check waited for the deadline, the actor would exit first and show as a crash.
    unbuffered = {"PYTHONUNBUFFERED": "1"}
    verdict = check(actor("no_flush"), "--start-time", 1000, for_bots=unbuffered)
    assert verdict.startswith("Not ready: timeout. It replies only once its input ends")
    assert "flush=True" in verdict


def test_a_bot_that_does_not_even_flush_on_exit_is_found_as_soon():
    # A command line is also accepted without quotes around it.
    options = ["--start-time", 1000, "--move-time", 0.5]
    verdict = arena("check", *options, "sed", "d", status=1).stdout
    assert verdict.startswith("Not ready: timeout.")
    assert "within 1000" not in verdict


def test_a_slow_start_is_not_taken_for_a_missing_flush():
    verdict = check(actor("slow_start"), status=0, for_bots={"MOVE_TIME": "1.5"})
    assert verdict.startswith("Ready: ")


@pytest.mark.parametrize(
    ("act", "evidence"),
    [
        ("crash", ["crash. It exited with status 1.", "  It all went wrong \\x1b[31mhere"]),
        ("illegal", ["illegal_guess. There is no colour 0", 'Reply:    {"guess": [0, 9]}']),
        ("garbage", ["bad_reply. This is not JSON", '"exact": 0, "misplaced": 0}]}']),
        ("twice", ['bad_reply. It printed `{"guess": ', "` when no question was waiting."]),
    ],
)
def test_the_first_fault_comes_with_its_evidence(act, evidence):
    verdict = check(actor(act))
    assert verdict.startswith("Not ready: ")
    assert [line for line in evidence if line not in verdict] == []


def test_a_bot_that_cannot_start_shows_its_error():
    verdict = check(shlex.join([sys.executable, "-c", "import a_missing_module"]))
    assert verdict.count("\n  ModuleNotFoundError: No module named 'a_missing_module'") == 1


def test_a_silent_bot_is_a_timeout():
    verdict = check(actor("deaf"), "--start-time", 0, "--move-time", 0.3)
    assert "timeout. No whole reply within 0.3 s. It had not read the question." in verdict


def test_a_bot_that_outstays_its_input_is_told():
    assert "does not exit" in check(actor("stay"), "--move-time", 2, status=0)


def test_an_http_bot_can_be_checked():
    with http_actors() as server:
        assert "follows no redirect; this one is to /moved_here" in check(f"{server.url}/redirect")


# An ordinary solver, which narrows one list of candidates by each clue that it is sent.
KEEPS_STATE = f"""
import json, runpy, sys
starter = runpy.run_path({str(ROOT / "examples/bot.py")!r})
codes = starter["candidates"](3, 3, True, ())
for line in sys.stdin:
    for turn in json.loads(line)["turns"][-1:]:
        clue = turn["exact"], turn["misplaced"]
        codes = [code for code in codes if starter["score"](code, turn["guess"]) == clue]
    print(json.dumps({{"guess": eval(sys.argv[1])}}), flush=True)
"""


@pytest.mark.parametrize("options", [[], ["--games", 20]], ids=["all", "sampled"])
@pytest.mark.parametrize(
    ("guess", "start"),
    [("codes[0]", "Not ready: crash."), ("(codes or ['111'])[0]", "Not ready: asked as the event")],
)
def test_a_bot_that_keeps_state_is_pointed_to_lines(guess, start, options):
    verdict = check(shlex.join([sys.executable, "-c", KEEPS_STATE, guess]), *options)
    assert verdict.startswith(start)
    assert "put lines: before its command" in verdict


def test_a_long_round_is_judged_by_its_first_games(monkeypatch):
    monkeypatch.setattr(trial, "_ENOUGH_SECONDS", 0)
    assert check(actor("sound"), "--games", 1000, status=0).startswith("Ready: 1 game with")


def test_a_bot_that_is_only_weak_is_ready():
    verdict = check("""sed -u 's/.*/{"guess": "111"}/'""", status=0)
    assert verdict.startswith("Ready: 27 games with no fault. It cracked 1,")


def test_a_bare_row_is_pointed_to_lines():
    assert 'needs protocol = "lines"' in check("sed -u 's/.*/1 1 1/'")


def test_a_lines_bot_that_plays_at_random_is_checked_on_drawn_codes():
    program = """
import random, sys
for line in sys.stdin:
    if len(line.split()) == 3:
        print(*random.choices("RGB", k=3), flush=True)
"""
    spec = f"lines:{shlex.join([sys.executable, '-c', program])}"
    options = ["--symbols", "RGB", "--max-guesses", 1]
    assert "so it gets 27 drawn codes" in check(spec, *options, status=0)
    assert check(spec, *options, "--games", 5, status=0).startswith("Ready")


def test_a_folder_is_built_and_plays_each_round_of_the_event_in_the_sandbox(folder, tmp_path):
    shutil.copy(ROOT / "examples/lines_bot.c", folder)
    (folder / "bot.toml").write_text(
        'build = "test $PWD = /bot && cc -o bot lines_bot.c"\nrun = "./bot"\nprotocol = "lines"'
    )
    (tmp_path / "event.toml").write_text("""
        entries = "submissions"
        move_time = 60
        [[rounds]]
        name = "Small"
        setup = {pegs = 2, colours = 2}
        [[rounds]]
        name = "Secret"
        codes = "kept-by-the-organiser.txt"
        games = 1
        setup = {pegs = 8, colours = 10, max_guesses = 100}
    """)
    done = arena("check", folder, "--event", tmp_path / "event.toml")
    assert "Ready: 4 games with no fault. It cracked 4," in done.stdout
    assert "Ready: 1 game with no fault. It cracked 1," in done.stdout
    assert "the round Secret in the sandbox with 8 pegs" in done.stderr
    assert "a sample stands in" in done.stderr


@pytest.mark.parametrize(
    ("description", "evidence"),
    [
        ('build = "echo no luck; false"\nrun = "./bot"', "build's output:\n  no luck"),
        ('run = "builtin:best"', "not a URL or a built-in"),
        ('rnu = "./bot"', "bot.toml"),
        (
            """run = "sh -c 'read a; echo 1 1 1; read b; echo 1 1; read c'"\nprotocol = 'lines'""",
            "arena: 3 3 10\nbot:   1 1 1\narena: 0 0\nbot:   1 1\n",
        ),
    ],
)
def test_what_is_wrong_with_a_folder_is_shown(folder, description, evidence):
    (folder / "bot.toml").write_text(description)
    (folder / "codes.txt").write_text("2 2 2")
    verdict = check(folder, "--codes", folder / "codes.txt")
    assert verdict.startswith("Not ready: ")
    assert evidence in verdict


def test_an_entrant_need_not_have_the_organisers_toolchain(tmp_path):
    submit(tmp_path, "mine")
    (tmp_path / "event.toml").write_text('sandbox_reads = ["course-venv", "/usr"]\ngames = 1')
    done = arena("check", "mine", *SMALL_FLAGS, "--event", "event.toml", cwd=tmp_path)
    assert done.stdout.startswith("Ready: 1 game")
    assert done.stderr.count("so the sandbox goes without it") == 1


def test_a_mistyped_folder_is_not_just_taken_for_a_program():
    assert "its folder or its archive" in arena("check", "my-fodler", status=2).stderr
