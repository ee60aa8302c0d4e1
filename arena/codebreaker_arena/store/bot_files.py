"""The files of one bot's round, which only the organiser's machine writes."""

import contextlib
import json
import os
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

# A kill loses nothing that was written. This bounds what a power cut loses.
_SYNC_SECONDS = 5
_FILES = {"answers": ".jsonl", "logs": ".log", "marks": ".json"}
# The state, in marks/, is rewritten in place with each answer, so it always has the same length.
_STATE_BYTES = 100


class Dispatch(NamedTuple):
    """News from a bot's round: more for its two logs, and how far it has come."""

    answers: bytes = b""
    log: bytes = b""
    games: int = 0
    faults: int = 0
    plays_at_random: bool = False


@dataclass
class LogState:
    """What the answer log cannot tell of itself. `lines` is how many it was last known to have."""

    lines: int = 0
    was_cut: bool = False
    plays_at_random: bool = False


class BotFiles:
    """Any thread may call `write`. What comes after `close` is dropped, and asked again later."""

    def __init__(self, folder: Path, stem: str, play: int) -> None:
        paths = _paths(folder, stem)
        if play > 1:
            set_aside(folder, stem, play - 1)
        for path in paths.values():
            path.parent.mkdir(parents=True, exist_ok=True)
        self.answers_path = paths["answers"]
        with contextlib.ExitStack() as opened:
            self._answers, self._log = (
                opened.enter_context(paths[kind].open("a+b")) for kind in ("answers", "logs")
            )
            self._state_file = os.open(paths["marks"], os.O_RDWR | os.O_CREAT, 0o666)
            opened.callback(os.close, self._state_file)
            self.state = self._read_state()
            self._lines = self._drop_torn_line()
            if self._lines > self.state.lines:
                self._save_state()
            self._opened = opened.pop_all()
        self._lock = threading.Lock()
        self._synced = time.monotonic()

    @property
    def log_bytes(self) -> int:
        return self._log.tell()

    def logged(self) -> Iterator[bytes]:
        with self.answers_path.open("rb") as file:
            yield from file

    def write(self, dispatch: Dispatch) -> None:
        with self._lock:
            if self._answers.closed:
                return
            for file, data in ((self._answers, dispatch.answers), (self._log, dispatch.log)):
                if data:
                    file.write(data)
                    file.flush()
            if dispatch.answers or dispatch.plays_at_random:
                self.state.was_cut |= self._lines < self.state.lines
                self.state.plays_at_random |= dispatch.plays_at_random
                self._lines += dispatch.answers.count(b"\n")
                self._save_state()
            if time.monotonic() > self._synced + _SYNC_SECONDS:
                os.fsync(self._answers.fileno())
                self._synced = time.monotonic()

    def close(self) -> None:
        with self._lock, self._opened:
            if not self._answers.closed:
                os.fsync(self._answers.fileno())

    def _drop_torn_line(self) -> int:
        """A crash may have left half a line, whose attempt is made again. Count the others."""
        lines = length = 0
        for line in self.logged():
            if line.endswith(b"\n"):
                lines, length = lines + 1, length + len(line)
            else:
                self._answers.truncate(length)
        return lines

    def _read_state(self) -> LogState:
        try:
            return LogState(**json.loads(os.read(self._state_file, _STATE_BYTES)))
        except (ValueError, TypeError):  # a new file
            return LogState()

    def _save_state(self) -> None:
        self.state.lines = self._lines
        os.pwrite(self._state_file, to_json(vars(self.state)).ljust(_STATE_BYTES), 0)


def _paths(folder: Path, stem: str) -> dict[str, Path]:
    return {kind: folder / kind / f"{stem}{suffix}" for kind, suffix in _FILES.items()}


def has_attempts(folder: Path, stem: str) -> bool:
    """Whether its answer log has more than the heading."""
    with contextlib.suppress(FileNotFoundError), _paths(folder, stem)["answers"].open("rb") as log:
        return bool(log.readline() and log.readline())
    return False


def set_aside(folder: Path, stem: str, play: int) -> None:
    """Keep the files of an earlier play as evidence. They get their name once all have moved."""
    archive = folder / "earlier" / f"{stem}.{play}"
    if archive.exists():
        return
    draft = archive.with_name(f".{archive.name}.part")
    draft.mkdir(parents=True, exist_ok=True)
    for kind, path in _paths(folder, stem).items():
        with contextlib.suppress(FileNotFoundError):
            path.rename(draft / f"{kind}{path.suffix}")
    draft.rename(archive)
