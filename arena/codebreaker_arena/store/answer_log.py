"""A bot's answer log: every attempt, written as it ends and replayed on resuming."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from codebreaker_arena.bots.completions import Completion, Tokens
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.faults import FAULT_KINDS, Fault, Reason
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.text import printable
from codebreaker_engine import CodeBreakerError, Position
from codebreaker_engine.rules.legality import check_guess
from codebreaker_engine.rules.setup import LIMITS
from codebreaker_wire.position import position_to_json

VERSION = 1
LOGGED_DECIMALS = 6
MAX_EXTRA_CHARACTERS = 8000
# A log of this length takes no more extra fields, so that no bot can fill the disk with them.
MAX_BYTES_WITH_EXTRAS = 32 * 2**20

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_as_text = json.JSONEncoder(ensure_ascii=False).encode


class AnswerLog:
    """Earlier answers decide which question comes next, so the log is replayed from top to bottom.

    Only attempts made ahead under `parallel` are out of order. They are held until they are wanted.
    `logged` are the whole lines so far, and `write` takes each new one. `path` is for messages.
    """

    def __init__(
        self,
        entrant: Entrant,
        logged: Iterable[bytes] = (),
        write: Callable[[bytes], None] = lambda _: None,
        path: str = "",
    ) -> None:
        self._lines = iter(logged)
        self._write = write
        self._path = path
        self._whole_games = entrant.plays_whole_games
        self._line_number = self._bytes = 0
        self._held: defaultdict[str, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
        if (found := self._read()) is None:
            self._append({"version": VERSION, "name": entrant.name})
        elif found.get("version") != VERSION:
            raise self._damaged(f"is not the heading of a log in version {VERSION}")
        self._next = found and self._read()

    @property
    def is_used_up(self) -> bool:
        return self._next is None

    def goes_on_with(self, game: int | None, position: Position) -> bool:
        """Whether the next logged attempt is at this question."""
        record = self._next
        return record is not None and self._place(game, position).items() <= record.items()

    def replay(self, game: int | None, position: Position) -> Answer | Fault | None:
        """The logged attempt at this question, or None once the log has run out."""
        if self._held or self._is_at_line_ahead:
            wanted = _question_of(self._place(game, position, is_ahead=True))
            while wanted not in self._held and self._is_at_line_ahead:
                self._hold_line()
            if wanted in self._held:
                line_number, record = self._held[wanted].pop(0)
                if not self._held[wanted]:
                    del self._held[wanted]
                return self._attempt_in(record, position, line_number)
        if self._next is None:
            return None
        if not self.goes_on_with(game, position):
            raise self._damaged("is about another position than the one that comes next")
        attempt = self._attempt_in(self._next, position, self._line_number)
        self._next = self._read()
        return attempt

    def append(self, game: int | None, position: Position, attempt: Answer | Fault) -> None:
        record = self._place(game, position, is_ahead=attempt.is_ahead)
        if isinstance(attempt, Fault):
            record.update(fault=attempt.kind, cause=attempt.cause, reply=attempt.reply)
            if attempt.reason:
                record.update(reason=attempt.reason.name.lower())
            if attempt.seconds:
                record.update(seconds=attempt.seconds)
        else:
            record.update(guess=attempt.guess, seconds=attempt.seconds, starting=attempt.starting)
            if attempt.extra and self._bytes < MAX_BYTES_WITH_EXTRAS:
                record.update(extra=_cut(attempt.extra))
        if attempt.is_ahead:
            record.update(ahead=True)
        if said := attempt.completion:
            tokens = said.tokens and said.tokens._asdict()
            record.update(text=said.text, reasoning=said.reasoning, tokens=tokens)
        self._append(record)

    def check_used_up(self) -> None:
        while self._is_at_line_ahead:
            self._next = self._read()
        if self._next is not None:
            raise self._damaged("comes after the bot's last question")

    @property
    def _is_at_line_ahead(self) -> bool:
        return self._next is not None and "ahead" in self._next

    def _hold_line(self) -> None:
        assert self._next
        self._held[_question_of(self._next)].append((self._line_number, self._next))
        self._next = self._read()

    def _attempt_in(self, record: dict[str, Any], position: Position, line: int) -> Answer | Fault:
        try:
            return _read_attempt(record, position)._replace(
                completion=_read_completion(record), is_ahead="ahead" in record
            )
        except (CodeBreakerError, KeyError, TypeError, ValueError):
            raise self._damaged("is neither an answer nor a fault", line) from None

    def _place(
        self, game: int | None, position: Position, *, is_ahead: bool = False
    ) -> dict[str, Any]:
        """Return the fields that identify a question in the log.

        A long game logs only its last clue, or the log would grow quadratically. A line that is out
        of order and has no game number still needs all its turns.
        """
        setup, turns = position.setup, position.turns
        is_long = setup.is_large or setup.max_guesses not in LIMITS["max_guesses"]
        if (self._whole_games or is_long) and not (is_ahead and game is None):
            clue = [turns[-1].exact, turns[-1].misplaced] if turns else None
            return {"game": game, "turn": len(turns), "last_clue": clue}
        return {"game": game, "turns": position_to_json(position)["turns"]}

    def _read(self) -> dict[str, Any] | None:
        line = next(self._lines, None)
        if line is None:
            return None
        self._line_number += 1
        self._bytes += len(line)
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise self._damaged("is not a JSON object")
        return record

    def _append(self, record: dict[str, Any]) -> None:
        line = f"{_encode(record)}\n".encode()
        self._bytes += len(line)
        self._write(line)

    def _damaged(self, how: str, line: int = 0) -> ArenaError:
        return ArenaError(
            printable(
                f"Line {line or self._line_number} of {self._path} {how}. Restore the file, or "
                "give that bot a new try with --again. If you delete that line and all after it, "
                "those questions are asked again, and the report flags a bot that could remember "
                "them."
            )
        )


def _question_of(record: Mapping[str, Any]) -> str:
    return _encode([record.get(name) for name in ("game", "turns", "turn", "last_clue")])


def _read_completion(record: dict[str, Any]) -> Completion | None:
    if "text" not in record:
        return None
    counts = record["tokens"]
    tokens = counts and Tokens(int(counts["input"]), int(counts["output"]))
    return Completion(str(record["text"]), str(record["reasoning"]), tokens)


def _cut(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Keep a reply's extra fields up to a total size, and truncate the one that passes it."""
    kept, room = {}, MAX_EXTRA_CHARACTERS
    for name, value in fields.items():
        text = value if isinstance(value, str) else _as_text(value)
        room -= len(name) + 1
        if room < 0:
            break
        kept[name] = value if len(text) <= room else f"{text[:room]}..."
        room -= len(text)
    return kept


def _read_attempt(record: dict[str, Any], position: Position) -> Answer | Fault:
    if "fault" in record:
        kind = FAULT_KINDS[FAULT_KINDS.index(record["fault"])]
        cause, reply = printable(str(record["cause"])), printable(str(record["reply"]))
        reason = Reason.__members__.get(str(record.get("reason")).upper())
        return Fault(kind, cause, reply, float(record.get("seconds", 0)), reason)
    guess = record["guess"]
    if guess is not None:
        guess = check_guess(position.setup, position.turns, guess)
    return Answer(guess, float(record["seconds"]), bool(record["starting"]))
