"""The file from which a long search goes on after it was stopped.

Its first line says which search it belongs to. Each further line is one finished task, as
`[question, answer]`. Lines are only ever added, so a kill can tear the last one and no other.
"""

import json
import threading
from pathlib import Path
from types import TracebackType
from typing import Any

from codebreaker_cli.files import cannot
from codebreaker_engine import InvalidRequestError

VERSION = 1


class FileJournal(dict[str, list[int]]):
    """A dictionary that adds each new entry to a file."""

    @classmethod
    def beside(cls, out: Path, search: dict[str, object]) -> "FileJournal":
        path = out.with_name(f"{out.name}.journal")
        try:
            return cls(path, {"version": VERSION, **search})
        except OSError as fault:
            raise cannot("use", path, fault) from None

    def __init__(self, path: Path, header: dict[str, object]) -> None:
        self.path = path
        self._lock = threading.Lock()
        saved = path.read_bytes() if path.exists() else b""
        *lines, torn = saved.split(b"\n")
        if lines and _parse(lines[0]) != header:
            raise InvalidRequestError(
                f"{path} belongs to a search with other options. Give those options to go on "
                "with it, choose another --out, or delete it."
            )
        # A damaged line is only a task to do again.
        super().__init__(entry for line in lines[1:] if _is_entry(entry := _parse(line)))
        self._file = path.open("ab", buffering=0)
        self._file.truncate(len(saved) - len(torn))
        if not lines:
            self._add(header)

    def __setitem__(self, question: str, answer: list[int]) -> None:
        self._add([question, answer])
        super().__setitem__(question, answer)

    def __enter__(self) -> "FileJournal":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._file.close()

    def discard(self) -> None:
        self._file.close()
        self.path.unlink(missing_ok=True)

    def _add(self, value: object) -> None:
        line = json.dumps(value, separators=(",", ":")).encode() + b"\n"
        try:
            with self._lock:
                self._file.write(line)
        except OSError as fault:
            raise cannot("write", self.path, fault) from None


def _parse(line: bytes) -> Any:  # noqa: ANN401
    try:
        return json.loads(line)
    except ValueError:
        return None


def _is_entry(value: object) -> bool:
    match value:
        case [str(), list(numbers)]:
            return all(type(number) is int for number in numbers)
    return False
