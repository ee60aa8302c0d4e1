"""Unpacking a stranger's zip or tar, within the limits of a folder."""

import errno
import lzma
import os
import posixpath
import re
import shutil
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple, Self

from codebreaker_arena.errors import EntryError
from codebreaker_arena.sandbox.folders import MAX_FOLDER_MB, Tally
from codebreaker_engine.errors import echo

# This also matches kinds that cannot be unpacked, so that their entrants are told so.
ARCHIVE_SUFFIX = re.compile(r"\.(zip|t[gbx]z2?|tar(\.(gz|bz2|xz|zst))?|7z|rar)$", re.IGNORECASE)

_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, ValueError, NotImplementedError, RecursionError, OSError),
)
_OUR_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EFBIG, errno.EMFILE)
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800
_MAX_HEADER_BYTES = 2**16


class _Member(NamedTuple):
    """A file has `data`, a link has a `target`, and anything else becomes a folder."""

    name: str
    size: int = 0
    data: IO[bytes] | None = None
    target: str | None = None


def unpack_archive(archive: Path, into: Path) -> None:
    """`EntryError` is the entrant's problem, and `OSError` the machine's."""
    shown = echo(archive.name, 200)
    try:
        if archive.stat().st_size > MAX_FOLDER_MB * 2**20:
            raise EntryError(f"It is over {MAX_FOLDER_MB} MB.")
        is_zip = archive.suffix.lower() == ".zip"
        _write(_in_zip(archive) if is_zip else _in_tar(archive), into)
    except EntryError as error:
        raise EntryError(f"{shown} cannot be unpacked. {error.detail}") from None
    except _DAMAGE as error:
        if getattr(error, "errno", None) in _OUR_DISK:
            raise
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].strip(":")
        raise EntryError(
            f"{shown} is not a whole zip, tar, tar.gz, tar.bz2 or tar.xz ({cause[:200]}). If it "
            "has finished uploading, pack it again as a zip."
        ) from None


def _write(members: Iterator[_Member], into: Path) -> None:
    tally, links = Tally(), {}
    into.mkdir()
    for name, size, data, target in members:
        # Windows parts folders with a backslash, and macOS spells accents in two characters.
        typed = PureWindowsPath(unicodedata.normalize("NFC", name))
        if typed.anchor or ".." in typed.parts:
            raise EntryError(f"The path {echo(name, 200)} leads outside it.")
        if size < 0:
            raise ValueError("a file has an impossible size")
        tally.add(Path(*typed.parts), size)
        path = into.joinpath(*typed.parts)
        if "__MACOSX" in typed.parts or path.name.startswith("._"):
            continue
        (path.parent if data or target is not None else path).mkdir(parents=True, exist_ok=True)
        if target is not None:
            links[path] = target
        elif data:
            with path.open("wb") as file:
                shutil.copyfileobj(data, file)
    # Links are made last, so that nothing can be written through one.
    for path, target in links.items():
        path.symlink_to(target)
    for path in links:
        if not Path(os.path.realpath(path)).is_relative_to(into.resolve()):
            raise EntryError(f"The link {echo(str(path.relative_to(into)), 200)} leads outside it.")


def _in_zip(path: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if member.flag_bits & _ENCRYPTED:
                raise EntryError("It has a password. Pack it again without one.")
            # zipfile would unpack the other methods in one piece, of any size.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise EntryError("It is compressed in an unusual way. Pack it with Deflate.")
            name = member.filename
            if not member.flag_bits & _UTF8_NAMES:
                with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                    name = name.encode("cp437").decode()
            with archive.open(member) as data:
                if stat.S_ISLNK(member.external_attr >> 16):
                    yield _Member(name, target=os.fsdecode(data.read(_MAX_HEADER_BYTES)))
                else:
                    is_folder = name.endswith(("/", "\\"))
                    yield _Member(name) if is_folder else _Member(name, member.file_size, data)


class _TarHeader(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        """tarfile reads an extended header whole, and takes a missing end for the real one."""
        if len(buf) < tarfile.BLOCKSIZE:
            raise EOFError("it is cut short")
        header = super().frombuf(buf, encoding, errors)
        if header.size < 0 or (header.size > _MAX_HEADER_BYTES and not header.isfile()):
            raise ValueError("a header has an impossible size")
        return header


def _in_tar(path: Path) -> Iterator[_Member]:
    with tarfile.open(path, tarinfo=_TarHeader) as archive:
        for member in archive:
            if member.isfile():
                yield _Member(member.name, member.size, archive.extractfile(member))
            elif member.islnk():
                target = posixpath.relpath(member.linkname, posixpath.dirname(member.name) or ".")
                yield _Member(member.name, target=target)
            else:
                yield _Member(member.name, target=member.linkname if member.issym() else None)
