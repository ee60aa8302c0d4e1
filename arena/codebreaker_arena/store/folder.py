"""The folder of an event: its terms, its logs and, once it is over, its results."""

import contextlib
import fcntl
import itertools
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from codebreaker_arena.config.copies import Copies
from codebreaker_arena.config.terms import Event
from codebreaker_arena.errors import ArenaError, FolderBusyError
from codebreaker_arena.store.terms_file import Register, read_terms, write_terms
from codebreaker_arena.text import file_stem, printable
from codebreaker_engine import CodeBreakerError
from codebreaker_wire.files import write_atomically

RESULTS = "results.json"
MOVES = "moves.csv"
# All that an event writes, but for the two files that show its state.
_WRITTEN = (
    *("report.html", "standings.csv", "games.csv", MOVES),
    *("answers", "logs", "marks", "rounds", "earlier", "public", "feedback", "reviews.json"),
)

# Windows forbids these characters and names. A name like "07-ann" is kept for our own use.
_SAFE_NAME = re.compile(
    r'(?!\.|\d\d+-|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[^<>:"/\\|?*]+(?<![. ])', re.IGNORECASE
)

# A longer file is written out as it is made, and never held in memory.
_PIECES_COMPARED = 20_000

Files = dict[Path, Iterable[str]]


class EventFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.results = path / RESULTS
        self.report = path / "report.html"
        self.public = path / "public"
        self.copies = Copies(path / ".copies")
        self._terms = path / "event.json"
        self._key = path / "key.txt"
        self._earlier = path / "earlier"
        self._was_opened_before = self._has_written_key = False

    def __str__(self) -> str:
        return printable(str(self.path))

    @property
    def has_begun(self) -> bool:
        return os.path.exists(self._terms)  # noqa: PTH110 (Path.exists can raise)

    @property
    def is_finished(self) -> bool:
        return self.results.exists()

    @property
    def has_moves(self) -> bool:
        return (self.path / MOVES).exists()

    @property
    def was_published(self) -> bool:
        return self.is_finished or any(self._earlier.glob("results.*.json"))

    def of_round(self, event: Event, index: int) -> Path:
        name = event.rounds[index].name
        return self.path / "rounds" / file_stem(index + 1, name, "round") if name else self.path

    def feedback_folders(self, event: Event) -> dict[str, Path]:
        """By the entrant's name where every system takes that, and else as its logs are named."""
        folders, taken = {}, set()
        for number, name in enumerate((entrant.name for entrant in event.entrants), 1):
            is_safe = _SAFE_NAME.fullmatch(name) and name.isprintable() and len(name.encode()) < 250
            own = name if is_safe and name.casefold() not in taken else file_stem(number, name)
            taken.add(own.casefold())
            folders[name] = self.path / "feedback" / own
        return folders

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """The system lifts the lock however we end, and no bot inherits it."""
        is_new, lock_file = not self.path.exists(), self.path / ".lock"
        self._was_opened_before = lock_file.exists()
        self.path.mkdir(parents=True, exist_ok=True)
        with lock_file.open("ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise FolderBusyError(f"Another arena is running in {self} right now.") from None
            try:
                yield
            finally:
                if not self.has_begun:  # an event that is refused leaves nothing behind
                    shutil.rmtree(self.copies.folder, ignore_errors=True)
                    if self._has_written_key:
                        self._key.unlink()
                    lock_file.unlink()
                    with contextlib.suppress(OSError):
                        if is_new:
                            self.path.rmdir()

    def check_unused(self) -> None:
        if self.is_finished:
            raise ArenaError(
                f"{self} already holds results. Choose another --out, or add --resume to let new "
                "bots join that event."
            )
        if self.has_begun:
            raise ArenaError(
                f"{self} holds an unfinished event. Add --resume to carry on with it, or choose "
                "another --out."
            )
        # A kill as the event was being stored may have left its key alone, and that has no use.
        for name in (*_WRITTEN, *["key.txt"] * (not self._was_opened_before)):
            if (self.path / name).exists():
                raise ArenaError(f"{self} already holds {name}. Choose another --out.")

    def write_event(self, event: Event, register: Register, build_logs: Mapping[str, str]) -> None:
        if event.key:
            self._write(self._key, [f"{event.key}\n"], private=True)
            self._has_written_key = True
        # This is private too, as it has the organiser's codes, and a URL may hold a password.
        self._write(self._terms, [write_terms(event, register, self.path.resolve())], private=True)
        for number, entrant in enumerate(event.entrants, 1):
            log = self._build_log(file_stem(number, entrant.name))
            if build_logs.get(entrant.name):
                self._write(log, [build_logs[entrant.name]])
            elif entrant.name in build_logs:
                log.unlink(missing_ok=True)

    def read_event(self) -> tuple[Event, Register]:
        try:
            event, register = read_terms(
                self._terms.read_bytes(), self.path.resolve(), self._key.read_text
            )
        except FileNotFoundError:
            cause = f"Its {self._key.name} is gone."
        except CodeBreakerError as error:
            cause = error.detail
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = f"Its {self._terms.name} is damaged."
        else:
            if self.is_finished:
                register = {name: one.changed(published=True) for name, one in register.items()}
            return event, register
        raise ArenaError(f"The event in {self} cannot be resumed. {cause}")

    def read_build_log(self, stem: str) -> str:
        log = self._build_log(stem)
        return log.read_text("utf-8") if log.exists() else ""

    def reopen(self, event: Event, register: Register) -> None:
        """Set the results aside, so that more can be played. The terms then say whose they were."""
        self.write_event(event, register, {})
        self._earlier.mkdir(exist_ok=True)
        edition = 1 + len(list(self._earlier.glob("results.*.json")))
        self.results.rename(self._earlier / f"results.{edition}.json")

    def check_results(self, files: Files) -> None:
        for path, chunks in files.items():
            is_checked = path.name == RESULTS and path.exists()
            if is_checked and path.read_bytes() != "".join(chunks).encode():
                raise ArenaError(
                    f"The {RESULTS} in {printable(str(path.parent))} is not what its answer logs "
                    "give, so one of them has been changed. Nothing was overwritten."
                )

    def publish(self, event: Event, files: Files) -> None:
        """Write the files in their order, and take away the feedback of those who have gone."""
        for own in self.feedback_folders(event).values():
            if own / "index.html" not in files:
                shutil.rmtree(own, ignore_errors=True)
        for path, chunks in files.items():
            self._write(path, chunks)
        self.copies.keep_only(entrant.folder for entrant in event.entrants)

    def _build_log(self, stem: str) -> Path:
        return self.path / "logs" / f"{stem}.build.log"

    def _write(self, path: Path, chunks: Iterable[str], *, private: bool = False) -> None:
        """A reader finds the old file or the new one, and a short, unchanged one is left alone.

        The draft lies outside public/ and feedback/, which may be copied at any moment.
        """
        pieces = iter(chunks)
        start = "".join(itertools.islice(pieces, _PIECES_COMPARED)).encode()
        rest = list(itertools.islice(pieces, 1))
        if not rest and path.exists() and path.read_bytes() == start:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        encoded = itertools.chain([start], map(str.encode, itertools.chain(rest, pieces)))
        write_atomically(path, encoded, private=private, draft=self.path / ".draft")
