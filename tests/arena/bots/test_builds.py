"""Builds, and the copy of a folder that they work in."""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from codebreaker_arena.bots import builds
from codebreaker_arena.errors import EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Position
from tests.arena.support import SMALL, wait_until

SANDBOX = SandboxTerms()
OPENING = Position(SMALL)
either_way = pytest.mark.parametrize("sandbox", [None, SANDBOX], ids=["plain", "sandbox"])


@either_way
def test_a_build_writes_to_a_copy_and_the_bot_runs_there(bot, folder, sandbox):
    (folder / "private").mkdir(0o700)
    (folder / "private/part.sh").write_text("read game; cat book.txt")
    (folder / "private/part.sh").chmod(0o600)
    os.mkfifo(folder / "pipe")
    build = "echo building && cat private/*.sh > bot.sh && echo 3 2 1 > book.txt"
    made = bot("lines:sh bot.sh", sandbox=sandbox, folder=folder, build=build)
    assert made.ask(OPENING, 60).guess == (3, 2, 1)
    assert made.stderr == b"building\n"
    assert sorted(path.name for path in folder.iterdir()) == ["pipe", "private"]


@either_way
def test_a_failed_build_gives_the_compilers_first_error(bot, folder, sandbox):
    (folder / "bot.c").write_text("int main(void) { return oops; }")
    with pytest.raises(EntryError, match=r"build failed.*status 1.*bot\.c:1:\d+: error: .oops"):
        bot("./bot", sandbox=sandbox, folder=folder, build="cc -o bot bot.c")


@either_way
def test_a_build_that_hangs_is_ended(bot, folder, sandbox, monkeypatch):
    monkeypatch.setattr(builds, "BUILD_SECONDS", 0.2)
    with pytest.raises(EntryError, match=r"It took over 0\.2 s"):
        bot("./bot", sandbox=sandbox, folder=folder, build="sleep 60")


def test_a_build_that_makes_no_program_is_found_out(bot, folder):
    with pytest.raises(EntryError, match=r"no program '\./bot'. It must be"):
        bot("./bot", folder=folder, build="touch a.out")


@pytest.mark.parametrize(
    "line", ["true \0", "true " + "\N{GAME DIE}" * 15_000], ids=["NUL", "long"]
)
def test_a_line_that_no_program_could_be_given_is_the_entrants_problem(bot, folder, line):
    for spec, build in ((line, None), ("cat", line)):
        with pytest.raises(EntryError, match="A command line"):
            bot(spec, sandbox=SANDBOX, folder=folder, submitted=True, build=build)


def test_python_in_a_bot_toml_is_the_sandboxs_python(bot, folder):
    (folder / "bot.py").write_text("input(); print(1, 2, 3)")
    made = bot("lines:python bot.py", sandbox=SANDBOX, folder=folder, submitted=True)
    assert made.ask(OPENING, 60).guess == (1, 2, 3)


def test_a_build_is_held_to_the_sandboxs_limits(bot, folder):
    build = "for i in $(seq 200); do sleep 60 & done; wait"
    with pytest.raises(EntryError, match="limit of 128 processes"):
        bot("./bot", sandbox=SANDBOX, folder=folder, build=build)


def test_a_build_brings_in_no_file_from_outside(bot, folder, tmp_path):
    (key := tmp_path / "key.txt").write_text("1 2 3\n")
    build = f"cp {key} copied; ln -s {key} linked; mkfifo pipe; echo 1 1 1 > own"
    spec = "lines:sh -c 'read game; cat copied linked own | head -n 1'"
    assert bot(spec, folder=folder, build=build).ask(OPENING, 60).guess == (1, 2, 3)
    assert bot(spec, sandbox=SANDBOX, folder=folder, build=build).ask(OPENING, 60).guess == (
        1,
        1,
        1,
    )


def test_a_strategy_file_may_be_built_but_not_linked_to(bot, folder, tmp_path):
    (tmp_path / "rival.json").write_text('{"tree": {"guess": "123"}}')
    options = {"sandbox": SANDBOX, "folder": folder, "submitted": True}
    made = bot("file:t.json", build="""echo '{"tree": {"guess": "321"}}' > t.json""", **options)
    assert made.ask(OPENING, 60).guess == (3, 2, 1)
    with pytest.raises(EntryError, match="outside its folder"):
        bot("file:t.json", build=f"ln -s {tmp_path}/rival.json t.json", **options)


def test_a_folder_that_is_too_large_is_refused_before_it_is_copied(bot, folder, tmp_path):
    with (folder / "sparse").open("wb") as file:
        file.truncate(257 * 2**20)
    with pytest.raises(EntryError, match="over 256 MB"):
        bot("cat", folder=folder)
    assert list(tmp_path.iterdir()) == [folder]


def test_so_is_one_that_a_build_leaves(bot, folder):
    with pytest.raises(EntryError, match="over 256 MB"):
        bot("cat", sandbox=SANDBOX, folder=folder, build="truncate -s 257M sparse")


@either_way
def test_the_organiser_may_name_a_file_beside_the_folder(bot, folder, tmp_path, sandbox):
    (tmp_path / "event/mine").mkdir(parents=True)
    (tmp_path / "event/harness.sh").write_text("read game; echo 2 2 1")
    made = bot("lines:sh ../harness.sh", sandbox=sandbox, folder=tmp_path / "event/mine")
    assert made.ask(OPENING, 60).guess == (2, 2, 1)


def test_the_copies_are_removed_even_after_a_kill():
    program = """
from codebreaker_arena.sandbox.folders import scratch_folder
with scratch_folder() as folder:
    (folder / "closed/inner").mkdir(parents=True)
    (folder / "closed").chmod(0)
    print(folder, flush=True)
    input()
"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=PIPE, stdout=PIPE) as arena:
        folder = Path(arena.stdout.readline().decode().strip())
        assert (folder / "closed").is_dir()
        arena.kill()
    wait_until(lambda: not folder.exists())
