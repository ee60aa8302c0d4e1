"""Entries that come as archives, from any system and from anyone."""

import errno
import io
import re
import shutil
import stat
import tarfile
import zipfile

import pytest

from codebreaker_arena.config import entries
from codebreaker_arena.config.copies import Copies
from codebreaker_arena.config.descriptions import read_entry
from codebreaker_arena.config.terms import EntryDefaults
from codebreaker_arena.sandbox import folders

BOT = {"bot.toml": 'run = "python3 é/bot.py"', "é/bot.py": "pass"}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(files, mode="w", pax=None, **links):
    """`links` has for each name its type and its target."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=mode) as archive:
        for name, (kind, target) in links.items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            archive.addfile(member)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.pax_headers = len(text.encode()), pax or {}
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def link_in_zip(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def with_flags(data, flags):
    """The zip with these flags in the header of each file, and in its directory."""
    return re.sub(
        rb"(PK\x01\x02.{4}|PK\x03\x04.{2}).{2}", lambda at: at[1] + flags, data, flags=re.S
    )


def entered(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return read_entry(tmp_path / name, copies=Copies(tmp_path / "out/copies"))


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
    entrant = entered(tmp_path, name, data)
    assert (entrant.name, entrant.problem, entrant.spec) == ("Ann", None, "python3 é/bot.py")
    assert (entrant.folder / "é/bot.py").read_text() == "pass"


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
        ("a.zip", zipped({}), "no bot.toml"),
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
    assert cause in entered(tmp_path, name, data).problem
    assert not [*tmp_path.rglob("escaped"), *tmp_path.glob("out/copies/*/*")]
    assert entered(tmp_path, "next.zip", zipped(BOT)).problem is None


@pytest.mark.parametrize(
    ("name", "data", "end"),
    [("a.zip", zipped(BOT), -1), ("a.tar", tarred(BOT), 3072), ("a.tgz", tarred(BOT, "w:gz"), -40)],
    ids=["zip", "tar", "tgz"],
)
def test_half_an_archive_never_plays(tmp_path, name, data, end):
    for length in range(0, len(data[:end]) + 1, 256 if name == "a.tar" else 17):
        assert "is not a whole" in entered(tmp_path, name, data[:length]).problem


def test_a_full_disk_is_not_blamed_on_the_archive(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", full)
    with pytest.raises(OSError, match="No space"):
        entered(tmp_path, "a.zip", zipped(BOT))


def test_moodles_folders_give_names_that_last(tmp_path):
    def hand_in(folder):
        (tmp_path / "in" / folder).mkdir(parents=True)
        (tmp_path / "in" / folder / "my bot.zip").write_bytes(zipped({"player.py": folder}))
        (tmp_path / "in" / folder / "report.pdf").touch()
        (tmp_path / "in" / folder / "README.txt").touch()

    def read(known):
        found = entries.read_entries(tmp_path / "in", copies, EntryDefaults(run="cat"), known)
        return *found, {one.name: (one.folder / "player.py").read_text() for one in found.entrants}

    copies = Copies(tmp_path / "copies")
    first, second = "Ann Lee_20_assignsubmission_file_", "Ann Lee_13_assignsubmission_file"
    hand_in(first)
    hand_in("Ann Lee_20_assignsubmission_onlinetext_")
    known, [left_out], names = read([])
    assert names == {"Ann Lee": first}
    assert known[0].source == first
    assert "typed into Moodle" in left_out
    hand_in(second)
    assert read(known)[2] == {"Ann Lee": first, "Ann Lee (2)": second}


def test_a_folder_that_is_still_being_filled_does_not_play(tmp_path, monkeypatch):
    for name in ("done", "filling"):
        (tmp_path / name).mkdir()
    changes = iter([1e12, 1e12, 1e12, 2e12])
    monkeypatch.setattr(entries, "_last_change", lambda _: next(changes))
    monkeypatch.setattr(entries, "_QUIET_SECONDS", 0)
    terms = Copies(tmp_path / ".copies"), EntryDefaults(run="cat")
    found = entries.read_entries(tmp_path, *terms, is_unattended=True).entrants
    assert [one.problem for one in found] == [None, "It was still being uploaded."]
