"""The folder of an event: its terms, its logs and, once it is over, its results."""

import contextlib
import fcntl
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.event.terms import Event
from codebreaker_arena.storage.terms_file import Register, read_terms, write_terms
from codebreaker_arena.text import file_stem, printable
from codebreaker_engine import CodeBreakerError

RESULTS = "results.json"
# All that an event writes, but for the two files that show its state.
_WRITTEN = (
    *("report.html", "standings.csv", "games.csv", "key.txt"),
    *("answers", "logs", "marks", "rounds", "earlier"),
)

Files = Mapping[str, Iterable[str]]


class EventFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.results = path / RESULTS
        self.report = path / "report.html"
        self._terms = path / "event.json"
        self._key = path / "key.txt"
        self._earlier = path / "earlier"

    def __str__(self) -> str:
        return printable(str(self.path))

    @property
    def has_begun(self) -> bool:
        return os.path.exists(self._terms)  # noqa: PTH110 (Path.exists can raise)

    @property
    def is_finished(self) -> bool:
        return self.results.exists()

    @property
    def was_published(self) -> bool:
        return self.is_finished or any(self._earlier.glob("results.*.json"))

    def of_round(self, event: Event, index: int) -> Path:
        name = event.rounds[index].name
        return self.path / "rounds" / file_stem(index + 1, name, "round") if name else self.path

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """The system lifts the lock however we end, and no bot inherits it."""
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / ".lock").open("ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ArenaError(f"Another arena is running in {self} right now.") from None
            yield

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
        for name in _WRITTEN:
            if (self.path / name).exists():
                raise ArenaError(f"{self} already holds {name}. Choose another --out.")

    def write_event(self, event: Event, register: Register) -> None:
        if event.key:
            _write_whole(self._key, [f"{event.key}\n"], private=True)
        # Private too, as it has the organiser's codes, and a URL may hold a password.
        _write_whole(self._terms, [write_terms(event, register, self.path.resolve())], private=True)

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

    def write_build_log(self, stem: str, text: str) -> None:
        (self.path / "logs").mkdir(exist_ok=True)
        _write_whole(self.path / "logs" / f"{stem}.build.log", [text])

    def reopen(self, event: Event, register: Register) -> None:
        """Set the results aside, so that more can be played. The terms then say whose they were."""
        self.write_event(event, register)
        self._earlier.mkdir(exist_ok=True)
        edition = 1 + len(list(self._earlier.glob("results.*.json")))
        self.results.rename(self._earlier / f"results.{edition}.json")

    def check_results(self, files: Mapping[Path, Files]) -> None:
        for folder, named in files.items():
            path = folder / RESULTS
            if path.exists() and path.read_bytes() != "".join(named[RESULTS]).encode():
                raise ArenaError(
                    f"The {RESULTS} in {printable(str(folder))} is not what its answer logs give, "
                    "so one of them has been changed. Nothing was overwritten."
                )

    def publish(self, files: Mapping[Path, Files]) -> None:
        """The event's own results must come last, since having them is what makes it finished."""
        for folder, named in files.items():
            for name, chunks in named.items():
                _write_whole(folder / name, chunks)


def _write_whole(path: Path, chunks: Iterable[str], *, private: bool = False) -> None:
    """Whenever we are killed, the file is either all there or not there."""
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
