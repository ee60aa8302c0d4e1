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

from codebreaker_arena.bots.folders import Item, check_folder, read_folder, write_folder
from codebreaker_arena.event.archives import unpack_archive


class Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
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
        for copy in set(self.folder.glob("*")) - kept:
            shutil.rmtree(copy)

    def _made(self, digest: str, make: Callable[[Path], None]) -> Path:
        copy, draft = self.folder / digest[:24], self.folder / "draft"
        if not copy.exists():
            with contextlib.suppress(FileNotFoundError):
                shutil.rmtree(draft)
            self.folder.mkdir(parents=True, exist_ok=True)
            make(draft)
            draft.mkdir(exist_ok=True)  # an empty archive makes nothing
            draft.rename(copy)
        self._used.add(copy)
        return copy


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def _overlaid(folder: Path, common: Path | None, hidden: Collection[Path]) -> Iterator[Item]:
    above = dict(check_folder(common, hidden)) if common else {}
    files = {path for path, status in above.items() if not stat.S_ISDIR(status.st_mode)}
    yield from read_folder(common, hidden) if common else ()
    for item in read_folder(folder, hidden):
        if item.path not in above and files.isdisjoint(item.path.parents):
            yield item
