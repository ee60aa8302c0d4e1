"""The logs of bouts. Each bout has a folder, named by a digest of all that can affect its play."""

import contextlib
import functools
import json
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from codebreaker_wire.files import write_atomically

ANSWERS, LOG, BUILD_LOG, MARKS = "answers.jsonl", "bot.log", "build.log", "marks.json"
_SUMMARY = "summary.json"
# The answer log is synced this often, which bounds what a power cut loses. A kill loses nothing.
_SYNC_SECONDS = 5
# The marks are rewritten in place with each answer, so they always have the same length.
_MARKS_BYTES = 100


class Summary(NamedTuple):
    """How a bout ended. Having one is what makes a bout finished."""

    # A recount of its log must give this histogram and these faults.
    histogram: Mapping[str, int]
    faults: Mapping[str, int]
    # If it made no legal guess, these say why, and whether it could not even be started.
    failure: str | None = None
    is_unplayable: bool = False
    plays_at_random: bool = False
    caveats: Sequence[str] = ()
    sandboxed: bool = False
    # For a program in a league, this is a digest of the software that was installed.
    machine: str | None = None


class Bouts:
    """A bout's name is "PROGRAM/DIGEST". `machine` gives a digest of the installed software."""

    def __init__(self, folder: Path, machine: Callable[[], str | None] = lambda: None) -> None:
        self.folder = folder
        self.machine = functools.cache(machine)
        self._summaries: dict[str, Summary | None] = {}

    def summary(self, name: str) -> Summary | None:
        """Return None if the bout is unfinished, or if it failed and the software has changed."""
        found = self._stored(name)
        is_outdated = found and found.failure and found.machine not in (None, self.machine())
        return None if is_outdated else found

    def has_guessed(self, program: str) -> bool:
        """Whether it has made a legal guess in a finished bout, under any rules."""
        return any(not summary.failure for summary in self.summaries_of(program))

    def summaries_of(self, program: str) -> Iterator[Summary]:
        return filter(None, map(self._stored, self._names(program)))

    def has_attempts(self, name: str) -> bool:
        """Whether the bout's answer log has more than its heading."""
        lines = self.logged(name)
        return bool(next(lines, None) and next(lines, None))

    def was_asked(self, program: str) -> bool:
        return any(map(self.has_attempts, self._names(program)))

    def logged(self, name: str) -> Iterator[bytes]:
        with contextlib.suppress(FileNotFoundError), (self.folder / name / ANSWERS).open("rb") as f:
            yield from f

    def read_text(self, name: str, file: str) -> str:
        path = self.folder / name / file
        return path.read_text("utf-8", errors="replace") if path.exists() else ""

    def clear(self, name: str, build_log: str) -> Path:
        """The folder of a bout that is to be played, emptied of any outdated play."""
        folder = self.folder / name
        if outdated := self._stored(name):
            # An unplayable bot has added nothing to its log, so what is there is still good.
            for file in () if outdated.is_unplayable else (ANSWERS, LOG, MARKS):
                (folder / file).unlink(missing_ok=True)
            (folder / _SUMMARY).unlink()
            del self._summaries[name]
        self.folder.mkdir(0o700, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        if build_log or outdated:
            (folder / BUILD_LOG).write_text(build_log, "utf-8")
        return folder

    def finish(self, name: str, summary: Summary) -> None:
        write_atomically(self.folder / name / _SUMMARY, [json.dumps(summary._asdict()).encode()])
        self._summaries[name] = summary

    def _names(self, program: str) -> Iterator[str]:
        return (f"{program}/{path.name}" for path in (self.folder / program).glob("*"))

    def _stored(self, name: str) -> Summary | None:
        if name not in self._summaries:
            try:
                fields = json.loads((self.folder / name / _SUMMARY).read_bytes())
                self._summaries[name] = Summary(**fields)
            except (FileNotFoundError, ValueError, TypeError):  # The log can give it again.
                self._summaries[name] = None
        return self._summaries[name]


class Dispatch(NamedTuple):
    """News from a bout: more for its two logs, and how far it has come."""

    answers: bytes = b""
    log: bytes = b""
    games: int = 0
    faults: int = 0


class BoutFiles:
    """A bout's open logs. Any thread may `write`, and what comes after `close` is dropped.

    marks.json holds the answer log's last length in lines. `was_cut` is true if it ever shrank.
    """

    def __init__(self, folder: Path) -> None:
        with contextlib.ExitStack() as opened:
            self._answers = opened.enter_context((folder / ANSWERS).open("a+b"))
            self._log = opened.enter_context((folder / LOG).open("ab"))
            self._marks = os.open(folder / MARKS, os.O_RDWR | os.O_CREAT, 0o666)
            opened.callback(os.close, self._marks)
            self._lines = self._drop_torn_line()
            marks = {"lines": 0, "was_cut": False}
            with contextlib.suppress(ValueError, TypeError):  # The file is new.
                marks |= json.loads(os.read(self._marks, _MARKS_BYTES))
            self.was_cut = bool(marks["was_cut"]) or self._lines < marks["lines"]
            self._save_marks()
            self._opened = opened.pop_all()
        self.log_bytes = self._log.tell()
        self._lock = threading.Lock()
        self._synced = time.monotonic()

    def write(self, dispatch: Dispatch) -> None:
        with self._lock:
            if self._answers.closed:
                return
            for file, data in ((self._answers, dispatch.answers), (self._log, dispatch.log)):
                if data:
                    file.write(data)
                    file.flush()
            if dispatch.answers:
                self._lines += dispatch.answers.count(b"\n")
                self._save_marks()
            if time.monotonic() > self._synced + _SYNC_SECONDS:
                os.fsync(self._answers.fileno())
                self._synced = time.monotonic()

    def close(self) -> None:
        with self._lock, self._opened:
            if not self._answers.closed:
                os.fsync(self._answers.fileno())

    def _drop_torn_line(self) -> int:
        """Remove a half line that a crash may have left, and return the number of whole ones."""
        self._answers.seek(0)
        lengths = [len(line) for line in self._answers if line.endswith(b"\n")]
        self._answers.truncate(sum(lengths))
        return len(lengths)

    def _save_marks(self) -> None:
        marks = b'{"lines": %d, "was_cut": %d}' % (self._lines, self.was_cut)
        os.pwrite(self._marks, marks.ljust(_MARKS_BYTES), 0)
