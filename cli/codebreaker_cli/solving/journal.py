"""The file from which a long search goes on after it was stopped.

Its first line says which search it belongs to. Each further line is one finished task, as
`[question, answer, checksum]`. The checksum also covers the search and `RESULTS_VERSION`, so a line
that is damaged, or from a solver with other results, is only a task to do again. Lines are only
ever added, so a kill can tear the last one and no other. Version 1 had no checksums.
"""

import hashlib
import json
import threading
from pathlib import Path
from typing import Any

from codebreaker_engine import InvalidRequestError, Setup
from codebreaker_engine.solver.whole_trees.answers import RESULTS_VERSION, salvage
from codebreaker_wire.files import cannot

VERSION = 2
# Release 2's checksums name its results by a digest of its source, so those results keep that name.
_RESULTS_NAMES = {1: "cb29602e17c4ba0c79cfda8a9e44ac940b4ca38e982fa4565538c812242e98a6"}


class Journal(dict[str, list[int]]):
    """A dictionary that adds each new entry to a file. Without a width, it is a proof's."""

    def __init__(self, path: Path, setup: Setup, width: int | None) -> None:
        self.path = path
        self._rejected = self._unchecked = 0
        self._search = _describe_search(setup, width)
        self._salt = _as_line([self._search, _RESULTS_NAMES.get(RESULTS_VERSION, RESULTS_VERSION)])
        self._lock = threading.Lock()
        try:
            saved = self.path.read_bytes() if self.path.exists() else b""
            *lines, torn = saved.split(b"\n")
            if lines:
                self._read(*map(_parse, lines))
            self._file = self.path.open("ab", buffering=0)
            self._file.truncate(len(saved) - len(torn))
        except OSError as fault:
            raise cannot("use", self.path, fault) from None
        if not lines:
            self._add({"version": VERSION, **self._search})

    def __setitem__(self, question: str, answer: list[int]) -> None:
        self._add([question, answer, self._checksum(question, answer)])
        super().__setitem__(question, answer)

    def close(self) -> None:
        self._file.close()

    def describe(self) -> str:
        """What was found in the file, for people, or nothing for a new search."""
        news = ""
        if self._rejected:
            news += (
                " Lines that are damaged or from another solver, and will be done again: "
                f"{self._rejected}."
            )
        if self._unchecked:
            news += " It is of version 1, with no checksums, so some of its work is done again."
        return f"Going on from {self.path}.{news}" if self or news else ""

    def _read(self, header: object, *entries: Any) -> None:  # noqa: ANN401
        is_version_1 = header == {"version": 1, **self._search}
        checked: dict[str, list[int]] = {}
        unchecked: list[tuple[str, list[int]]] = []
        for entry in entries:
            match entry:
                case [question, answer, checksum] if checksum == self._checksum(question, answer):
                    checked[question] = answer
                case [str(question), [*answer]] if is_version_1 and _are_whole(answer):
                    unchecked.append((question, answer))
                case _:
                    self._rejected += 1
        # One good checksum shows that the journal is this search's, even if its header is damaged.
        if not (checked or is_version_1 or header == {"version": VERSION, **self._search}):
            raise InvalidRequestError(
                f"{self.path} belongs to a search with other options. Give those options to go on "
                "with it, choose another --out, or delete it."
            )
        self._unchecked = len(unchecked)
        self.update(salvage(unchecked, is_proof=self._search["width"] is None), **checked)

    def _checksum(self, question: object, answer: object) -> str:
        return hashlib.blake2b(self._salt + _as_line([question, answer]), digest_size=8).hexdigest()

    def _add(self, value: object) -> None:
        try:
            with self._lock:
                self._file.write(_as_line(value))
        except OSError as fault:
            raise cannot("write", self.path, fault) from None


def _describe_search(setup: Setup, width: int | None) -> dict[str, object]:
    """All that the answers depend on, but for the guess limit, which is in their questions."""
    rules = [setup.pegs, setup.colours, setup.repeats, setup.guess_repeats]
    # These are left out at their defaults, so that the checksums of older journals still match.
    later = {
        "hard": setup.hard,
        "scoring": setup.scoring != "standard" and setup.scoring,
        "among": setup.among and hashlib.sha256(setup.among.data).hexdigest(),
        "guess_among": setup.guess_among,
    }
    return {"rules": rules, "width": width} | {name: each for name, each in later.items() if each}


def _as_line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _parse(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _are_whole(numbers: list[object]) -> bool:
    return all(type(number) is int for number in numbers)
