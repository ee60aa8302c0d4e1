"""The entry is found within a hand-in, however that was packed."""

import tarfile

import pytest

from codebreaker_arena.entries.listing import list_entries
from codebreaker_arena.entries.unpacking import take_entry
from codebreaker_arena.errors import EntryError, TooLargeError
from codebreaker_arena.sandbox import folders
from tests.arena.entries.packing import lay_out, tarred, zipped

PLAYER = {"player.py": "mine"}
MOODLE = "Ann Lee_20_assignsubmission_file_"


def taken(tmp_path, files, needs=("player.py",)):
    lay_out(tmp_path / "in", files)
    [listed] = list_entries(tmp_path / "in", needs).entries
    take_entry(listed, entry := tmp_path / "entry", needs)
    found = (path for path in entry.rglob("*") if path.is_file() and not path.is_symlink())
    return {str(path.relative_to(entry)): path.read_text("latin-1") for path in found}


@pytest.mark.parametrize(
    "files",
    [
        {"Ann/code/player.py": "mine", "Ann/README.md": "x"},
        {"Ann.zip": zipped({"proj/src/player.py": "mine", "proj/old/1/player.py": "x"})},
        {"Ann.zip": zipped({"Player.PY": "mine", "__pycache__/player.pyc": "x"})},
        {"Ann/player.py.txt": "mine"},
        {"Ann/a/b/player.py": "mine", "Ann/.venv/player.py": "x"},
        {"Ann.zip": zipped({"in/bot.tgz": tarred(PLAYER, "w:gz"), "shot.png": "x"})},
        {"Ann/bot.zip": zipped(PLAYER), "Ann/shot.png": "x", "Ann/a.7z": b"7z\xbc\xaf"},
        {"Ann/a/b/player.py": "mine", "Ann/old.zip": zipped({"player.py": "x"})},
        {"Ann.py": "mine"},
        {f"{MOODLE}/ann.py": "mine"},
        {f"{MOODLE}my bot.zip": zipped(PLAYER), f"{MOODLE}report.pdf": "x"},
        {"leeann_12_987_player.py": "x", "leeann_12_1001_player-1.py": "mine"},
        {"leeann_12_987_bot.py": "x", "leeann_12_1001_bot.tar-1.gz": tarred(PLAYER, "w:gz")},
    ],
    ids=lambda files: " ".join(files),
)
def test_the_entry_is_the_shallowest_folder_with_what_is_needed(tmp_path, files):
    assert taken(tmp_path, files) == PLAYER
    assert sorted(path.name for path in tmp_path.iterdir()) == ["entry", "in"]


def test_a_flat_download_is_put_together_again(tmp_path):
    files = {"leeann_12_987_player.py": "mine", "leeann_12_988_helper-2.py": "help"}
    assert taken(tmp_path, files) == PLAYER | {"helper.py": "help"}


def test_every_need_gets_its_spelling_and_no_file_is_lost(tmp_path):
    files = {"a/SRC/Main.c": "c", "a/SRC/x.h": "h", "a/MAKEFILE": "1", "a/Makefile": "2"}
    entry = taken(
        tmp_path, {"Ann.zip": zipped(files | {"Makefile": "x"})}, ["src/main.c", "Makefile"]
    )
    assert entry == {"src/main.c": "c", "src/x.h": "h", "MAKEFILE": "1", "Makefile": "2"}


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"Ann/a/b/Bot.toml.txt": "run", "Ann/shot.png": "x"}, {"bot.toml": "run"}),
        ({"Ann/a/b.zip": zipped({"c/player.py": "mine"}), "Ann/a/README.md": "x"}, PLAYER),
        ({"Ann/player.py": "mine", "Ann/data.zip": "cut"}, PLAYER | {"data.zip": "cut"}),
    ],
)
def test_with_no_needs_it_is_where_bot_toml_is_or_else_within_its_wrapping(tmp_path, files, entry):
    assert taken(tmp_path, files, needs=()) == entry


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"Ann/a/player.py": "1", "Ann/b/player.py": "2"}, "both 'a/player.py' and 'b/player.py'"),
        ({"Ann/a.zip": zipped(PLAYER), "Ann/b.zip": zipped(PLAYER)}, "'a.zip/player.py' and 'b"),
        ({"Ann.zip": zipped({"helper.py": "x"})}, "No folder in it has 'player.py'"),
        ({"Ann/helper.py": "x"}, "No folder in it has 'player.py'"),
        ({f"{MOODLE}report.pdf": "x"}, "No folder in it has 'player.py'"),
        ({f"{MOODLE}/bot.zip": zipped(PLAYER)[:-9]}, "'bot.zip' is not a whole zip"),
        ({"leeann_12_987_a.zip": zipped(PLAYER), "leeann_12_999_b.zip": zipped({})}, "empty"),
        ({"Ann.py": ""}, "empty"),
    ],
)
def test_a_refusal_says_why_and_leaves_nothing(tmp_path, files, cause):
    with pytest.raises(EntryError, match=cause) as refusal:
        taken(tmp_path, files)
    assert refusal.type is EntryError
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_inner_archives_share_one_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FOLDER_MB", 1)
    inner = zipped({"zeros": "0" * 600_000})
    with pytest.raises(TooLargeError):
        taken(tmp_path, {"Ann.zip": zipped({"a.zip": inner, "b.zip": inner})})


def test_no_link_is_followed_or_written_through(tmp_path):
    lay_out(tmp_path / "rival", {"player.py": "theirs", "bot.zip": zipped(PLAYER)})
    links = {"src": (tarfile.SYMTYPE, str(tmp_path / "rival"))}
    links["bot.zip"] = tarfile.SYMTYPE, str(tmp_path / "rival/bot.zip")
    with pytest.raises(EntryError, match="No folder"):
        taken(tmp_path, {"Ann.tar": tarred({"a": "x"}, **links)})
    taken(tmp_path, {"Ann.tar": tarred({"SRC/new.py": "x"}, **links)}, ["src/new.py"])
    assert not (tmp_path / "rival/new.py").exists()
