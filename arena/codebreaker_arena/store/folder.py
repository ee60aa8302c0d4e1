"""The folder of an event: its record, its snapshots and its bouts, and the pages made from them."""

import contextlib
import fcntl
import itertools
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from codebreaker_arena.config.key import read_key
from codebreaker_arena.errors import ArenaError, FolderBusyError
from codebreaker_arena.store.record import Record
from codebreaker_arena.store.snapshots import Snapshots
from codebreaker_arena.text import file_stem, printable
from codebreaker_engine import CodeBreakerError
from codebreaker_wire.files import write_atomically

RESULTS = "results.json"
MOVES = "moves.csv"
_WRITTEN = (
    *("report.html", "standings.csv", "games.csv", MOVES, RESULTS, "key.txt", "bouts", "hand-ins"),
    *("answers", "logs", "rounds", "earlier", "public", "feedback", "reviews"),
)
# A file of more pieces is not compared with the old one, so that it need not be held in memory.
_PIECES_COMPARED = 20_000

Files = dict[Path, Iterable[str]]


class EventFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.record = path / "event.json"
        self.key = path / "key.txt"
        self.snapshots = Snapshots(path / "hand-ins")
        self.bouts = path / "bouts"
        self.results = path / RESULTS
        self.report = path / "report.html"
        self.public = path / "public"
        self.feedback = path / "feedback"
        self.earlier = path / "earlier"
        # The organiser's report shows this text, if it is there.
        self.note = self.earlier / "note.txt"
        # This file holds a digest of all that the pages were last made from.
        self.stamp = path / ".stamp"
        self._lock = path / ".lock"

    def __str__(self) -> str:
        return printable(str(self.path))

    @property
    def has_begun(self) -> bool:
        return os.path.exists(self.record)  # noqa: PTH110 (Path.exists can raise)

    @property
    def is_busy(self) -> bool:
        """Whether an arena is at work here."""
        with contextlib.suppress(FileNotFoundError), self._lock.open("rb") as lock:
            return not _try_to_lock(lock)
        return False

    @property
    def editions(self) -> list[Path]:
        """The copies of results.json that were kept when it was replaced, in no order."""
        return list(self.earlier.glob("results.*.json"))

    @property
    def has_had_results(self) -> bool:
        return self.results.exists() or bool(self.editions)

    def edition(self, number: int) -> Path:
        return self.earlier / f"results.{number}.json"

    def of_round(self, index: int, name: str | None) -> Path:
        return self.path / "rounds" / file_stem(index + 1, name, "round") if name else self.path

    def relative(self, path: Path) -> str:
        """Paths are stored relative to this folder, so that an event can move with its bots."""
        return os.path.relpath(path.resolve(), self.path.resolve())

    def locate(self, relative: str) -> Path:
        return (self.path.resolve() / relative).resolve()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """The system lifts the lock however we end, and no bot inherits it."""
        is_new = not self.path.exists()
        # Refuse a folder with others' results. A lock file shows that a killed arena left them.
        for name in () if self.has_begun or self._lock.exists() else _WRITTEN:
            if (self.path / name).exists():
                raise ArenaError(f"{self} already holds {name}. Choose another --out.")
        self.path.mkdir(parents=True, exist_ok=True)
        with self._lock.open("ab") as lock:
            if not _try_to_lock(lock):
                raise FolderBusyError(f"Another arena is running in {self} right now.")
            try:
                yield
            finally:
                if not (self.has_begun or self.bouts.exists()):  # A refusal leaves nothing behind.
                    shutil.rmtree(self.snapshots.folder, ignore_errors=True)
                    self.key.unlink(missing_ok=True)
                    self._lock.unlink()
                    with contextlib.suppress(OSError):
                        if is_new:
                            self.path.rmdir()

    def read(self) -> tuple[Record, str]:
        """The record and the key."""
        try:
            record = Record.read(json.loads(self.record.read_bytes()), self.path.resolve())
            return record, read_key(self.key.read_text())
        except FileNotFoundError:
            cause = f"Its {self.key.name} is gone."
        except (CodeBreakerError, ValueError, LookupError) as error:
            cause = f"Its {self.record.name} or its {self.key.name} is damaged: {error}"
        raise ArenaError(printable(f"The event in {self} cannot be opened. {cause}"))

    def save(self, record: Record, key: str) -> None:
        self.write(self.key, [f"{key}\n"])
        fields = record.model_dump(mode="json", exclude_unset=True, context=self.relative)
        self.write(self.record, [json.dumps(fields), "\n"])
        self.feedback.mkdir(0o700, exist_ok=True)

    def link(self, links: Mapping[Path, Path]) -> None:
        """Give each log that exists a name by which people can find it."""
        for link, log in links.items():
            target = Path(os.path.relpath(log, link.parent))
            if log.exists() and not (link.is_symlink() and link.readlink() == target):
                link.parent.mkdir(parents=True, exist_ok=True)
                link.unlink(missing_ok=True)
                link.symlink_to(target)

    def sweep(self, files: Collection[Path], links: Mapping[Path, Path]) -> None:
        """Remove the feedback, folders and links of entrants and rounds that are now gone."""
        folders = {path.parent for path in files}
        for path in [*self.feedback.glob("*/"), *self.path.glob("rounds/*/")]:
            if path not in folders:
                shutil.rmtree(path, ignore_errors=True)
        for start, name in itertools.product(("", "rounds/*/"), ("answers", "logs")):
            for path in self.path.glob(f"{start}{name}/*"):
                if path.is_symlink() and not (path in links and links[path].exists()):
                    path.unlink()

    def write(self, path: Path, chunks: Iterable[str]) -> None:
        """A reader finds the old file or the new one, and a short, unchanged one is left alone.

        The draft lies outside public/ and feedback/, which may be copied at any moment.
        """
        pieces = iter(chunks)
        start = "".join(itertools.islice(pieces, _PIECES_COMPARED)).encode()
        rest = list(itertools.islice(pieces, 1))
        if not rest and path.exists() and path.read_bytes() == start:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        data = itertools.chain([start], map(str.encode, itertools.chain(rest, pieces)))
        # The organiser's files give the key away, so other users of the machine cannot read them.
        private = not any(map(path.is_relative_to, (self.public, self.feedback)))
        write_atomically(path, data, private=private, draft=self.path / ".draft")


def _try_to_lock(file: BinaryIO) -> bool:
    with contextlib.suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
