"""The event's own copies of what was handed in, each named by a digest of its files."""

import contextlib
import hashlib
import shutil
import stat
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from codebreaker_arena.config.descriptions import DESCRIPTION
from codebreaker_arena.errors import EntryError
from codebreaker_arena.sandbox.folders import LITTER, MAX_FOLDER_MB, contents, copy_folder, sync
from codebreaker_arena.store.record import digest_of


class Snapshots:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def take(
        self, make: Callable[[Path], None], known_as: Mapping[str, str] = {}
    ) -> tuple[Path, dict[str, str]]:
        """Store the folder that `make` writes, named by its digests, which `known_as` overrides."""
        draft = self.folder / ".draft"
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        shutil.rmtree(draft, ignore_errors=True)
        try:
            make(draft)
            files = digests(draft) | dict(known_as)
            if not (snapshot := self.folder / digest_of(files)).exists():
                # The record will refer to these files for good, so they must survive a power cut.
                sync(*(draft / path for path, at in contents(draft) if stat.S_ISREG(at.st_mode)))
                draft.rename(snapshot)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return snapshot, files

    def of_folder(self, folder: Path, hidden: Iterable[Path]) -> Path:
        """Snapshot one of the organiser's own folders, copying it only if it has changed."""
        known = self.folder / digest_of(digests(folder, hidden))
        return known if known.exists() else self.take(lambda to: copy_folder(folder, to, hidden))[0]


def digests(folder: Path, hidden: Iterable[Path] = ()) -> dict[str, str]:
    """A digest of each file by its path, as far as the folder can be read."""
    found = {}
    with contextlib.suppress(OSError, EntryError):
        for path, status in contents(folder, hidden):
            if stat.S_ISLNK(status.st_mode):
                found[path.as_posix()] = f"link to {(folder / path).readlink()}"
            elif stat.S_ISREG(status.st_mode):
                found[path.as_posix()] = digest_of_file(folder / path)
    return {name: digest for name, digest in found.items() if not LITTER.search(name)}


def digest_of_file(path: Path) -> str:
    """All files that are unreadable, or too large for an entry, have the digest "unread"."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        if path.stat().st_size <= MAX_FOLDER_MB * 2**20:
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    return "unread"


def digest_of_work(files: Mapping[str, str]) -> str | None:
    work = {name: digest for name, digest in files.items() if name.lower() != DESCRIPTION}
    return digest_of(work) if work else None
