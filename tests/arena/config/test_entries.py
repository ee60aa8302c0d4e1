"""A folder of entries, as a class really hands it in."""

import os
import shutil

import pytest

from codebreaker_arena.config.copies import Copies
from codebreaker_arena.config.descriptions import read_entry
from codebreaker_arena.config.entries import read_entries
from codebreaker_arena.errors import ArenaError
from tests.arena.support import NO_FAULTS, bots_in, hold, submit

BOT = 'run = "python3 bot.py"\nprotocol = "lines"\nsymbols = "0123"\n'


def entry(folder, saved, name="bot.toml"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(saved.encode() if isinstance(saved, str) else saved)
    return read_entry(folder)


@pytest.mark.parametrize(
    ("saved", "name"),
    [
        (BOT.encode("utf-8-sig"), "bot.toml.txt"),
        (BOT.replace("\n", "\r\n").encode("utf-16"), "Bot.toml"),
        (BOT.replace("run = ", "Run\xa0=\xa0").replace("lines", "LINES"), "bot.toml"),
        (BOT + 'name = "Ann"\nfolder = ".."\n[author]\nid = 7', "bot.toml"),
        (BOT + 'build = ""', "unzipped/bot.toml"),
    ],
    ids=range(5),
)
def test_a_description_means_the_same_however_it_is_saved(tmp_path, saved, name):
    found = entry(tmp_path, saved, name)
    assert (found.name, found.folder) == (tmp_path.name, (tmp_path / name).parent)
    assert (found.spec, found.protocol, found.symbols) == ("python3 bot.py", "lines", "0123")
    assert (found.build, found.runs_a_program) == (None, True)


def test_an_archive_is_named_until_it_is_unpacked(tmp_path):
    (tmp_path / "project.zip").touch()
    assert "'project.zip' has not been unpacked" in read_entry(tmp_path).problem
    (tmp_path / "notes").mkdir()
    assert entry(tmp_path, BOT, "project/bot.toml").folder == tmp_path / "project"
    assert "must be at the top" in entry(tmp_path, BOT, "older/bot.toml").problem


def test_a_strategy_file_needs_no_prefix(tmp_path):
    assert entry(tmp_path, 'run = "trees/mine.json.gz"').spec == "file:trees/mine.json.gz"


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("", "how to run the bot"),
        ("run = python3 bot.py", "line 1, column 7). Put text in quotes"),
        ('run = ["python3", "bot.py"]', "run should be a valid string"),
        (BOT + "build = []", "build should be a valid string"),
        ("run" + ".a" * 1500 + " = 1", "nested too deeply"),
        (BOT + 'biuld = "make"', "'biuld' has no meaning here. Did you mean build?"),
        (BOT.replace("lines", "text"), "protocol should be 'json' or 'lines'"),
        ("run = " + "[" * 5000, "nested too deeply"),
        ("#" * 9000, "at most 8 KiB"),
        (b"run = '\xe9'", "line 1 is not UTF-8"),
    ],
    ids=range(10),
)
def test_a_faulty_description_is_the_entrys_own_problem(tmp_path, saved, problem):
    assert problem in entry(tmp_path, saved).problem


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("../private.toml")])
def test_only_an_ordinary_file_is_read(tmp_path, make):
    (tmp_path / "private.toml").write_text(BOT)
    (tmp_path / "team").mkdir()
    make(tmp_path / "team/bot.toml")
    assert "ordinary file" in read_entry(tmp_path / "team").problem


def test_each_folder_gets_a_name_of_its_own_and_litter_gets_none(tmp_path):
    for name in ("Zoe\u0308", "Zoë ", "x" * 200, "two\nlines", ".NET team", "__MACOSX", "out"):
        (tmp_path / name).mkdir()
    for name in ("notes.txt", "Zoë.zip", "packed.tar.xz"):
        (tmp_path / name).touch()
    (tmp_path / "loop").symlink_to("loop")
    entrants, left_out = read_entries(tmp_path, Copies(tmp_path / "out/.copies"))
    names = [entrant.name for entrant in entrants]
    assert names == ["Zoë", "two\\nlines", "x" * 100, "packed", "Zoë (2)"]
    assert "is not a whole zip, tar" in entrants[-2].problem
    assert [line.partition(" is not entered: ")[::2] for line in left_out] == [
        (".NET team", "its name marks it as hidden, or as no one's work."),
        ("__MACOSX", "its name marks it as hidden, or as no one's work."),
        ("out", "it holds the event's own files."),
        ("Zoë.zip", "'Zoë' is entered already."),
        ("loop", "it is a link that leads nowhere."),
        ("notes.txt", "an entry is a folder or an archive."),
    ]


def test_a_description_that_lies_too_deep_is_named(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "README").touch()
    assert (
        "top of its folder, unlike 'a/b/bot.toml'" in entry(tmp_path, BOT, "a/b/bot.toml").problem
    )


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
    assert "  empty: Its folder has no bot.toml" in before_play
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
