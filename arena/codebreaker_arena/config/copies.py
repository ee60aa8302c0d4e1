"""The event's own copies of what was handed in, each named by a digest of its content.

A bot that plays from a copy can finish its try, whatever its entrant uploads in the meantime.
"""

import contextlib
import hashlib
import json
import shutil
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path

from codebreaker_arena.entries.archives import unpack_archive
from codebreaker_arena.sandbox.folders import Item, check_folder, read_folder, write_folder


class Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._draft = self.folder / "draft"
        self._used: set[Path] = set()

    def of_archive(self, archive: Path) -> Path:
        with archive.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return self._made(digest, partial(unpack_archive, archive))

    def of_folder(
        self, folder: Path, common: Path | None, hidden: Collection[Path], version: str
    ) -> Path:
        """With the files of `common` laid over its own. `version` is a digest of them all."""
        return self._made(version, partial(write_folder, _overlaid(folder, common, hidden)))

    def keep_only(self, needed: Iterable[Path]) -> None:
        """Those that this run has asked for stay too, so that no archive is unpacked twice."""
        kept = self._used.union(*([path, *path.parents] for path in needed))
        for copy in set(self.folder.glob("*")) - kept - {self._draft}:
            # It loses its name first, so that a kill leaves no half of it under that name.
            copy.rename(self._no_draft())
        self._no_draft()

    def _made(self, digest: str, make: Callable[[Path], None]) -> Path:
        copy = self.folder / digest[:24]
        if not copy.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            make(self._no_draft())
            self._draft.rename(copy)
        self._used.add(copy)
        return copy

    def _no_draft(self) -> Path:
        with contextlib.suppress(FileNotFoundError):
            shutil.rmtree(self._draft)
        return self._draft


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()


def _overlaid(folder: Path, common: Path | None, hidden: Collection[Path]) -> Iterator[Item]:
    above = dict(check_folder(common, hidden)) if common else {}
    files = {path for path, status in above.items() if not stat.S_ISDIR(status.st_mode)}
    yield from read_folder(common, hidden) if common else ()
    for item in read_folder(folder, hidden):
        if item.path not in above and files.isdisjoint(item.path.parents):
            yield item
