"""bot.toml as people save it, and a folder of entries under `arena run`."""

import os
import shutil

import pytest

from codebreaker_arena.config.descriptions import described, read_description
from codebreaker_arena.errors import ArenaError
from tests.arena.support import NO_FAULTS, bots_in, hold, submit

BOT = 'run = "python3 bot.py"\nprotocol = "lines"\nsymbols = "0123"\n'


def read_entry(folder):
    return described("Ann", folder, read_description(folder))


def entry(folder, saved):
    folder.mkdir(exist_ok=True)
    (folder / "bot.toml").write_bytes(saved.encode() if isinstance(saved, str) else saved)
    return read_entry(folder)


@pytest.mark.parametrize(
    "saved",
    [
        BOT.replace("\n", "\r\n").encode("utf-8-sig"),
        BOT.replace("run", "Run").replace("lines", "LINES"),
        BOT + 'name = "Bo"\nfolder = ".."\nproblem = "none"\n[author]\nid = 7',
        BOT + 'build = ""',
    ],
    ids=range(4),
)
def test_a_description_means_the_same_however_it_is_saved(tmp_path, saved):
    found = entry(tmp_path, saved)
    assert (found.name, found.folder, found.problem) == ("Ann", tmp_path, None)
    assert (found.spec, found.protocol, found.symbols) == ("python3 bot.py", "lines", "0123")
    assert (found.build, found.runs_a_program) == (None, True)


def test_a_strategy_file_needs_no_prefix(tmp_path):
    assert entry(tmp_path, 'run = "trees/mine.json.gz"').spec == "file:trees/mine.json.gz"


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("", "says how to run it"),
        ("run = python3 bot.py", "bot.toml: this is not TOML. Invalid value (at line 1, column 7)"),
        ('run = ["python3", "bot.py"]', "run must be text"),
        (BOT + "build = []", "build must be text"),
        ("run" + ".a" * 1500 + " = 1", "run must be text"),
        (BOT.replace("lines", "text"), "protocol should be 'json' or 'lines'"),
        ("run = " + "[" * 5000, "this is not TOML"),
        ("#" * 9000, "at most 8 KiB"),
        (b"run = '\xe9'", "is not UTF-8"),
    ],
    ids=range(9),
)
def test_a_faulty_description_is_the_entrys_own_problem(tmp_path, saved, problem):
    assert problem in entry(tmp_path, saved).problem


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("../private.toml")])
def test_only_an_ordinary_file_is_read(tmp_path, make):
    (tmp_path / "private.toml").write_text(BOT)
    (tmp_path / "team").mkdir()
    make(tmp_path / "team/bot.toml")
    assert "ordinary file" in read_entry(tmp_path / "team").problem


def test_a_build_that_fails_on_a_full_disk_is_not_the_entrys_fault(tmp_path, monkeypatch):
    submit(tmp_path / "entries", "sound", more='build = "false"')
    full = shutil.disk_usage(tmp_path)._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(ArenaError, match=r"is full\. Make room, or set TMPDIR"):
        hold(tmp_path / "out", entries=tmp_path / "entries", sandbox=False)


def test_broken_entries_are_listed_first_and_harm_nobody(tmp_path, capsys):
    entries, out = tmp_path / "entries", tmp_path / "out"
    (entries / "empty").mkdir(parents=True)
    entry(entries / "cheat", 'run = "builtin:best"')
    submit(entries, "failing", more='build = "echo no such header; false"')
    built = submit(entries, "built", more='build = "mv source.py bot.py"')
    (built / "bot.py").rename(built / "source.py")
    hold(out, entries=entries, pegs=3, colours=3)

    before_play = capsys.readouterr().err.partition("[1/4]")[0]
    assert "  empty: It is empty" in before_play
    assert "  cheat: A bot.toml may run a command" in before_play
    assert "  failing: Its build failed" in before_play
    assert (out / "logs/04-failing.build.log").read_text() == "no such header\n"
    bots = bots_in(out)
    assert (bots["built"]["total"], bots["built"]["faults"]) == (89, NO_FAULTS)
    assert [bot["solved"] for bot in bots.values()] == [27, 0, 0, 0]
    assert not (built / "bot.py").exists()


def test_an_entry_sees_none_of_the_events_files_even_in_a_readable_folder(tmp_path):
    tmp_path.chmod(0o755)
    private = ["event.toml", "codes.txt", "out/event.json", "entries/rival/bot.py", "own/bot.py"]
    paths = " ".join(str(tmp_path / name) for name in [*private, "public.txt"])
    submit(tmp_path, "own")
    submit(tmp_path / "entries", "rival")
    spy = submit(tmp_path / "entries", "spy")
    (spy / "look.sh").write_text(f"for f in {paths}; do test -s $f && echo saw $f >&2; done")
    (spy / "bot.toml").write_text('run = "sh look.sh"')
    (tmp_path / "public.txt").write_text("for all")
    (tmp_path / "codes.txt").write_text("12")
    (tmp_path / "event.toml").write_text("""
        entries = "entries"
        codes = "codes.txt"
        sandbox_reads = ["."]
        retries = 0
        setup = {pegs = 2, colours = 2}
        bots.own = {folder = "own"}
    """)
    hold(tmp_path / "out", tmp_path / "event.toml")
    lines = (tmp_path / "out/logs/03-spy.log").read_text().splitlines()
    assert [line for line in lines if line.startswith("stderr")] == [
        f"stderr | saw {tmp_path}/public.txt"
    ]
