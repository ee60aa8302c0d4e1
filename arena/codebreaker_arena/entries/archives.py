"""Unpacking a stranger's zip or tar, within the limits of a folder."""

import bz2
import gzip
import io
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
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path, PureWindowsPath
from typing import IO, Any, NamedTuple

from codebreaker_arena.errors import EntryError, TooLargeError
from codebreaker_arena.sandbox.folders import LITTER, MAX_FOLDER_MB, OUR_DISK, Tally
from codebreaker_engine.errors import echo

# This also matches kinds that cannot be unpacked, so that their entrants are told so.
ARCHIVE_SUFFIX = re.compile(r"\.(zip|t[gbx]z2?|tar(\.(gz|bz2|xz|zst))?|7z|rar)$", re.IGNORECASE)

_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, ValueError, NotImplementedError, RecursionError, OSError),
)
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800
_MAX_HEADER_BYTES, _USUAL_HEADER_BYTES = 2**16, 2**12
# A compressed tar is known by its first bytes, whatever it is called.
_OPENERS: dict[bytes, Callable[..., Any]]
_OPENERS = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open, b"\xfd7z": lzma.open}


class _Member(NamedTuple):
    """A file has `data`, a link has a `target`, and anything else becomes a folder."""

    name: str
    size: int = 0
    data: IO[bytes] | None = None
    target: str | None = None


def unpack_archive(archive: Path, into: Path, tally: Tally | None = None) -> None:
    """On any error, `into` is removed. An `EntryError` is the entrant's fault, and no other is."""
    shown = echo(archive.name, 200)
    with ExitStack() as on_failure:
        into.mkdir()
        on_failure.callback(shutil.rmtree, into)
        try:
            _write(_members(archive), into, tally or Tally())
        except EntryError as error:
            raise type(error)(f"{shown} cannot be unpacked. {error.detail}") from None
        except _DAMAGE as error:
            if getattr(error, "errno", None) in OUR_DISK:
                raise
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].strip(":")
            raise EntryError(
                f"{shown} is not a whole zip, tar, tar.gz, tar.bz2 or tar.xz ({cause[:200]}). If "
                "it has finished uploading, pack it again as a zip."
            ) from None
        on_failure.pop_all()


def _members(archive: Path) -> Iterator[_Member]:
    if archive.stat().st_size > MAX_FOLDER_MB * 2**20:
        raise TooLargeError(f"It is over {MAX_FOLDER_MB} MB.")
    with archive.open("rb") as file:
        start = file.read(4)
    if start in (b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd"):  # 7-Zip, RAR and Zstandard
        raise EntryError("We do not read this format. Pack it again as a zip.")
    if start[:3] not in _OPENERS and archive.suffix.lower() == ".zip":
        return _in_zip(archive)
    return _in_tar(_OPENERS.get(start[:3], open)(archive, "rb"))


def _write(members: Iterator[_Member], into: Path, tally: Tally) -> None:
    links, folders = {}, {Path()}
    for name, size, data, target in members:
        # Windows separates folders with backslashes, and macOS writes an accent as two characters.
        typed = PureWindowsPath(unicodedata.normalize("NFC", name).lstrip("/\\"))
        if typed.anchor or ".." in typed.parts:
            raise EntryError(f"The path {echo(name, 200)} leads outside it.")
        tally.add(path := Path(*typed.parts), size)
        if LITTER.search(path.as_posix()):
            continue
        # An archive need not list its folders, but they count towards the limits too.
        for folder in reversed(() if path.parent in folders else path.parents):
            if folder not in folders:
                tally.add(folder, 0)
                folders.add(folder)
                (into / folder).mkdir()
        if target is not None:
            links[into / path] = target
        elif data:
            with (into / path).open("wb") as file:
                shutil.copyfileobj(data, file)
        else:
            folders.add(path)
            (into / path).mkdir(exist_ok=True)
    # Links are made last, so that nothing is written through one. Only a sandbox follows them.
    for path, target in links.items():
        path.symlink_to(target)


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


class _Rationed(io.BufferedIOBase):
    """A tar's bytes, which tarfile may read only forwards, and only as far as `room` allows.

    Otherwise tarfile would load a header of any size, and accept an archive that is cut short.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.room, self.last_read = file, _MAX_HEADER_BYTES, b""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= self.room:
            raise ValueError("a header has an impossible size")
        self.room -= size
        self.last_read = self._file.read(size)
        if len(self.last_read) < size:
            raise EOFError("it is cut short")
        return self.last_read

    def seek(self, offset: int, whence: int = 0) -> int:
        self.read(offset - self.tell())
        return offset

    def tell(self) -> int:
        return self._file.tell()


def _in_tar(file: IO[bytes]) -> Iterator[_Member]:
    with file, tarfile.TarFile(fileobj=(stream := _Rationed(file))) as archive:
        for member in archive:
            if member.size < 0:
                raise ValueError("a file has an impossible size")
            if member.isfile() and (data := archive.extractfile(member)):
                stream.room += member.size
                yield _Member(member.name, member.size, data)
                data.read()  # A skipped file must be read now, before `room` shrinks.
            elif member.islnk():
                target = posixpath.relpath(member.linkname, posixpath.dirname(member.name) or ".")
                yield _Member(member.name, target=target)
            else:
                yield _Member(member.name, target=member.linkname if member.issym() else None)
            stream.room = min(stream.room + _USUAL_HEADER_BYTES, _MAX_HEADER_BYTES)
            archive.pax_headers = {}  # tarfile would copy these into every later member
        if any(stream.last_read):
            raise ValueError("a header is damaged")
