"""A class's entries in four languages, with hogs and a spy among them, through the real command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from codebreaker_arena.sandbox.bubblewrap import as_nobody
from tests.arena.support import NO_FAULTS, bots_in, lines_of
from tests.command import run_command
from tests.support import CODEBREAKER, ROOT

ACTOR = Path(__file__).with_name("sandbox_actor.py")
JAVA = """
public class Bot {
    public static void main(String[] arguments) {
        var input = new java.util.Scanner(System.in);
        while (input.hasNextLine()) {
            input.nextLine();
            int last = 0;
            do System.out.println("1 1 " + ++last);
            while (!input.nextLine().equals("3 0"));
        }
    }
}
"""
HOGS = {
    "hog_memory": "200 MB of memory",
    "hog_processes": "128 processes and threads",
    "hog_disk /tmp": "64 MB of disk",
}


def hand_in(event, name, source, **fields):
    (folder := event / "entries" / name).mkdir(parents=True)
    if source:
        shutil.copy(source, folder)
    lines = [f"{field} = {json.dumps(value)}" for field, value in fields.items()]
    (folder / "bot.toml").write_text("\n".join(lines))
    return folder


def as_ordinary_user(event):
    """The start of a command line that gives up root, and can still reach the project."""
    if os.geteuid() != 0:
        return []
    event.chmod(0o777)
    reads = map(Path, (ROOT, sys.prefix, sys.base_prefix))
    bubblewrap, *rest = as_nobody(shutil.which("bwrap"), reads)
    at = rest.index("setpriv")
    writable = ["--chmod", "1777", "/tmp", "--dir", event.parent, "--bind", event, event]
    return [bubblewrap, *rest[:at], *writable, "--chdir", event, *rest[at:]]


# Root's sandbox is set up in another way, so a run by root tries both.
@pytest.mark.parametrize("gives_up_root", [True, False] if os.geteuid() == 0 else [False])
def test_every_language_plays_and_a_bad_entry_costs_only_itself(tmp_path, gives_up_root):
    event, examples = tmp_path / "event", ROOT / "examples"
    hand_in(event, "Python", examples / "lines_bot.py", run="lines:python3 lines_bot.py")
    hand_in(event, "C", examples / "lines_bot.c", run="lines:./a.out", build="cc *.c")
    hand_in(event, "Node", examples / "bot.mjs", run="node bot.mjs")
    java = hand_in(event, "Java", None, run="java Bot", build="javac *.java", protocol="lines")
    (java / "Bot.java").write_text(JAVA)
    for act in HOGS:
        hand_in(event, act.split()[0], ACTOR, run=f"python3 {ACTOR.name} {act}")
    wanted = ["notes.txt", "event.toml", "codes.txt", "out/event.json", "entries/C/lines_bot.c"]
    paths = " ".join(f"={event / name}" for name in wanted)
    hand_in(event, "Spy", ACTOR, run=f"python3 {ACTOR.name} read {paths}")
    (event / "notes.txt").write_text("For all to read.")
    (event / "codes.txt").write_text("1 1 1\n1 1 2\n1 1 3\n")
    # The board is large, so that the report loads no solver.
    (event / "event.toml").write_text("""
        out = "out"
        entries = "entries"
        sandbox_reads = ["."]
        memory_mb = 200
        codes = "codes.txt"
        move_time = 60
        max_faults = 1
        setup = {pegs = 3, colours = 11}
    """)

    user = as_ordinary_user(event) if gives_up_root else []
    command = [*user, *CODEBREAKER, "arena", "run", "event.toml"]
    done = subprocess.run(command, cwd=event, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert ((event / "out").stat().st_uid != os.geteuid()) is gives_up_root

    bots = bots_in(event / "out")
    for name in ("Python", "C", "Node", "Java"):
        assert (name, bots[name]["solved"], bots[name]["faults"]) == (name, 3, NO_FAULTS)
    for act, limit in HOGS.items():
        [log] = event.glob(f"out/logs/*-{act.split()[0].replace('_', '-')}.log")
        assert f"It passed the sandbox's limit of {limit}." in log.read_text()
    [answers] = event.glob("out/answers/*-spy.jsonl")
    assert [name for name in wanted if name in lines_of(answers)[1]] == ["notes.txt"]


@pytest.mark.parametrize("command", ["run", "update", "check"])
def test_every_program_and_build_is_in_the_sandbox_unless_that_is_given_up(tmp_path, command):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/bot.toml").write_text(f'build = "touch {tmp_path}/built"\nrun = "false"')
    (tmp_path / "event.toml").write_text(f"""
        review = false
        max_faults = 1
        bots = {{built = {{folder = "own"}}, bare = "touch {tmp_path}/ran"}}
    """)

    def marks(*flags):
        out = ["event.toml", "--out", f"out{len(flags)}"]
        for words in [["own"], [f"touch {tmp_path}/ran"]] if command == "check" else [out]:
            run_command("arena", command, *words, *flags, cwd=tmp_path)
        return [(tmp_path / mark).exists() for mark in ("built", "ran")]

    assert marks() == [False, False]
    assert marks("--no-sandbox") == [True, True]


def test_where_there_is_no_sandbox_the_message_names_the_flag_that_gives_it_up(tmp_path):
    words = ["arena", "run", "--bot", "mine=/bin/cat", "--out", tmp_path / "out"]
    done = run_command(*words, env={"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr.count("--no-sandbox")) == (2, 1)
