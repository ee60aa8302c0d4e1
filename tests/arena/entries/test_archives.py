"""Entries that come as archives, from any system and from anyone."""

import errno
import re
import shutil
import tarfile
import zipfile

import pytest

from codebreaker_arena.entries.listing import list_one
from codebreaker_arena.entries.unpacking import take_entry
from codebreaker_arena.errors import EntryError, TooLargeError
from codebreaker_arena.sandbox import folders
from tests.arena.entries.packing import link_in_zip, tarred, zipped

BOT = {"bot.toml": 'run = "python3 é/bot.py"', "é/bot.py": "pass"}


def with_flags(data, flags):
    """The zip with these flags in the header of each file, and in its directory."""
    return re.sub(
        rb"(PK\x01\x02.{4}|PK\x03\x04.{2}).{2}", lambda at: at[1] + flags, data, flags=re.S
    )


def entered(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "out").mkdir(exist_ok=True)
    take_entry(list_one(tmp_path / name), tmp_path / "out/entry", ["bot.toml"])
    return tmp_path / "out/entry"


FROM_MACOS = {f"mine/{name}".replace("é", "e\u0301"): text for name, text in BOT.items()}
FROM_MACOS |= {"__MACOSX/mine/._bot.toml": "x", "mine/.DS_Store": "x"}
FROM_WINDOWS = {"mine\\": "", "mine\\bot.toml": BOT["bot.toml"], "mine\\Q\\bot.py": "pass"}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Ann.zip", zipped(BOT)),
        ("Ann.ZIP", with_flags(zipped(FROM_MACOS), b"\0\0")),
        ("Ann.zip", zipped(FROM_WINDOWS, zipfile.ZIP_STORED).replace(b"\\Q\\", b"\\\x82\\")),
        ("Ann.tar", tarred({f"./a/b/{name}": text for name, text in BOT.items()})),
        ("Ann.tgz", tarred(BOT, "w:gz", near=(tarfile.SYMTYPE, "é"), pipe=(tarfile.FIFOTYPE, ""))),
        ("Ann.tar.xz", tarred(BOT, "w:xz", twin=(tarfile.LNKTYPE, "bot.toml"))),
        ("Ann.tbz2", tarred(BOT, "w:bz2", python3=(tarfile.SYMTYPE, "/usr/bin/python3"))),
        ("Ann.zip", zipped({"/": "", **BOT})),
        ("Ann.zip", tarred({".git/pack": "x" * 2**17, **BOT}, "w:gz")),
    ],
    ids=["zip", "macOS", "Windows", "tar", "tgz", "xz", "a link out", "a bare slash", "litter"],
)
def test_an_archive_gives_the_same_entry_however_it_was_packed(tmp_path, name, data):
    entry = entered(tmp_path, name, data)
    assert {name: (entry / name).read_text() for name in BOT} == BOT


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", zipped({"../../../escaped": "x"}), "leads outside"),
        ("a.zip", zipped({"..\\..\\..\\escaped": "x"}), "leads outside"),
        ("a.zip", zipped({"C:/escaped": "x"}), "leads outside"),
        ("a.zip", zipped({link_in_zip("up"): "../..", "up/escaped": "x"}), "File exists"),
        ("a.tar", tarred({"up/escaped": "x"}, up=(tarfile.SYMTYPE, "../../..")), "File exists"),
        ("a.tar", tarred({}, **{".": (tarfile.SYMTYPE, "../..")}), "File exists"),
        ("a.tar", tarred({".": "x"}), "Is a directory"),
        ("a.tar", tarred(BOT, pax={"GNU.sparse.realsize": "-1000000000"}), "impossible size"),
        ("a.zip", with_flags(zipped(BOT), b"\1\0"), "password"),
        ("a.zip", zipped({"big": "0" * 2**21}), "over 1 MB"),
        ("a.tgz", tarred({"big": "0" * 2**21}, "w:gz"), "over 1 MB"),
        ("a.tgz", tarred({"n" * 2**17: ""}, "w:gz"), "impossible size"),
        ("a.zip", zipped({f"{number}/": "" for number in range(21)}), "20 files"),
        ("a.zip", zipped(BOT, zipfile.ZIP_BZIP2), "Deflate"),
        ("a.zip", zipped({"n" * 300: "x"}), "name too long"),
        ("a.zip", zipped({}), "It is empty"),
        ("a.zip", zipped({f"{number}/{'a/' * 10}b": "" for number in range(2)}), "20 files"),
        ("a.tar", tarred(BOT, pax={"comment": "x" * 50_000}), "impossible size"),
        ("a.tar", tarred({"a": "", "zz": ""}).replace(b"zz", b"yy"), "damaged"),
        ("a.rar", b"Rar!" * 200, "do not read this format"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "do not read this format"),
        ("a.tar.zst", b"\x28\xb5\x2f\xfd", "do not read this format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_its_entrants_problem_alone(tmp_path, monkeypatch, name, data, cause):
    monkeypatch.setattr(folders, "MAX_FOLDER_MB", 1)
    monkeypatch.setattr(folders, "MAX_FILES", 20)
    with pytest.raises(EntryError, match=cause) as refusal:
        entered(tmp_path, name, data)
    assert (refusal.type is TooLargeError) == (cause in ("over 1 MB", "20 files"))
    assert sorted(tmp_path.rglob("*")) == [tmp_path / name, tmp_path / "out"]


@pytest.mark.parametrize(
    ("name", "data", "end"),
    [("a.zip", zipped(BOT), -1), ("a.tar", tarred(BOT), 3072), ("a.tgz", tarred(BOT, "w:gz"), -40)],
    ids=["zip", "tar", "tgz"],
)
def test_half_an_archive_never_plays(tmp_path, name, data, end):
    for length in range(0, len(data[:end]) + 1, 256 if name == "a.tar" else 17):
        with pytest.raises(EntryError, match="is not a whole"):
            entered(tmp_path, name, data[:length])


def test_a_full_disk_is_not_blamed_on_the_archive(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", full)
    with pytest.raises(OSError, match="No space"):
        entered(tmp_path, "a.zip", zipped(BOT))
