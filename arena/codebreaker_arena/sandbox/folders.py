"""Reading a bot's own folder, which is a stranger's: any link, pipe or size may be in it."""

import codecs
import contextlib
import errno
import mmap
import os
import re
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.errors import ArenaError, EntryError, TooLargeError
from codebreaker_arena.text import printable

MAX_FOLDER_MB = 256
MAX_FILES = 20_000
# No entry can cause these errors, so they are never blamed on one.
OUR_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EFBIG, errno.EMFILE)
# Archivers, file managers and tools leave these in a folder, and they are no part of anyone's work.
LITTER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|\.git|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)(/|$)"
)
# A disk with less room counts as full, since a compiler that runs out deletes what it wrote.
_LEAST_ROOM_BYTES = 16 * 2**20
# This is far below the system's limit, so that a copy fits under any other folder.
_MAX_PATH_BYTES = 1000
# This script waits for the end of its input, which comes even when the arena is killed.
_REMOVE_AFTERWARDS = 'read _; chmod -R u+rwX "$1"; rm -rf "$1"'


class Item(NamedTuple):
    """A file with its bytes, a link with its target, or a folder. It can be sent to a cluster."""

    path: Path
    status: os.stat_result
    data: bytes


class Tally:
    """It adds up the items of a folder or an archive, and raises once they pass a limit."""

    def __init__(self) -> None:
        self._files = self._pages = 0

    def add(self, path: Path, size: int) -> None:
        self._files += 1
        self._pages += -(-size // mmap.PAGESIZE)  # a sandbox stores whole pages
        if self._files > MAX_FILES or self._pages * mmap.PAGESIZE > MAX_FOLDER_MB * 2**20:
            raise TooLargeError(f"Its folder holds over {MAX_FOLDER_MB} MB or {MAX_FILES:,} files.")
        if len(bytes(path)) > _MAX_PATH_BYTES:
            raise TooLargeError(f"Its folder holds a path of over {_MAX_PATH_BYTES:,} bytes.")


def is_hidden(name: str) -> bool:
    return name.startswith(".") or bool(LITTER.search(name))


def contents(folder: Path, hidden: Iterable[Path] = ()) -> Iterator[tuple[Path, os.stat_result]]:
    """The folders, plain files and links, by their paths from `folder`. No link is followed."""
    root = f"{os.path.realpath(folder)}/"
    real = map(os.path.realpath, hidden)
    skipped = {Path(path.removeprefix(root)) for path in real if path.startswith(root)}
    waiting, tally = [Path()], Tally()
    while waiting:
        parent = waiting.pop()
        for name in sorted(os.listdir(folder / parent)):  # noqa: PTH208 (only the names are wanted)
            path = parent / name
            status = (folder / path).lstat()
            is_plain = stat.S_IFMT(status.st_mode) in (stat.S_IFDIR, stat.S_IFREG, stat.S_IFLNK)
            if path in skipped or not is_plain:
                continue
            tally.add(path, status.st_size)
            yield path, status
            if stat.S_ISDIR(status.st_mode):
                waiting.append(path)


def check_folder(folder: Path, hidden: Iterable[Path] = ()) -> list[tuple[Path, os.stat_result]]:
    """All of its `contents`, or `EntryError` if it is unreadable or past a limit."""
    with reading(folder):
        return list(contents(folder, hidden))


def read_folder(folder: Path, hidden: Iterable[Path] = ()) -> Iterator[Item]:
    return (read_item(folder, *found) for found in check_folder(folder, hidden))


def read_item(folder: Path, path: Path, status: os.stat_result) -> Item:
    with reading(folder):
        if stat.S_ISLNK(status.st_mode):
            return Item(path, status, bytes((folder / path).readlink()))
        is_file = stat.S_ISREG(status.st_mode)
        return Item(path, status, (folder / path).read_bytes() if is_file else b"")


def write_folder(items: Iterable[Item], into: Path) -> None:
    """Write the items to a new folder, where every file is readable and executable by all.

    Root's sandboxes run as another user, and a zip or a Windows disk loses the executable bits.
    """
    into.mkdir(parents=True)
    into.chmod(0o755)
    for path, status, data in items:
        copy = into / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        if stat.S_ISLNK(status.st_mode):
            copy.symlink_to(os.fsdecode(data))
            continue
        if stat.S_ISDIR(status.st_mode):
            copy.mkdir()
        else:
            with copy.open("xb") as file:
                file.write(_runnable(path, data))
            # make compares the times of files, so they are kept.
            os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        copy.chmod(0o755)


def copy_folder(folder: Path, into: Path, hidden: Iterable[Path] = ()) -> None:
    write_folder(read_folder(folder, hidden), into)


def sync(*paths: Path) -> None:
    """Wait until these files or folders are on the disk."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private place for copies, which is removed however this process ends."""
    folder = Path(tempfile.mkdtemp(prefix="arena-")).resolve()
    with subprocess.Popen(
        ["sh", "-c", _REMOVE_AFTERWARDS, "sh", folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ):
        yield folder


def require_room(folder: Path) -> None:
    """Raise if the scratch disk is full, so that an entry is not blamed for failing on it."""
    if shutil.disk_usage(folder).free < _LEAST_ROOM_BYTES:
        place = tempfile.gettempdir()
        raise ArenaError(
            printable(f"The disk that holds {place} is full. Make room, or set TMPDIR.")
        )


def _runnable(path: Path, data: bytes) -> bytes:
    """A script loses Windows' line endings and byte order mark, which would stop it running."""
    text = data.removeprefix(codecs.BOM_UTF8)
    is_script = (text.startswith(b"#!") or path.suffix == ".sh") and b"\0" not in text
    return text.replace(b"\r\n", b"\n") if is_script else data


@contextlib.contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in OUR_DISK:
            raise
        name = os.path.relpath(error.filename or folder, folder.parent)
        raise EntryError(printable(f"Cannot read {name}: {error.strerror}.")) from None
