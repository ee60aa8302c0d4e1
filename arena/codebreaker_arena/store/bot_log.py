"""A bot's log, for its author: its stderr, and each fault's position, reply and cause."""

import threading
from collections.abc import Callable

from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.protocol import question
from codebreaker_arena.text import printable_lines
from codebreaker_engine import Position

MAX_STDERR_BYTES = 2**20
_TAIL_BYTES = 2000
_SHOWN_TURNS = 30
_STDERR = "stderr | "
_FULL = "That is the limit for stderr. Only its last words are kept from now on."


def stderr_in(log: str) -> str:
    """What the bot itself printed, without the arena's own lines."""
    lines = log.splitlines(keepends=True)
    return "".join(line.removeprefix(_STDERR) for line in lines if line.startswith(_STDERR))


class BotLog:
    """Once the log is full, stderr is kept only from just before a fault and before the end."""

    def __init__(
        self,
        write: Callable[[bytes], None] = lambda _: None,
        written: int = 0,
        flush: Callable[[], None] = lambda: None,
    ) -> None:
        self._flush = flush
        self._send = write
        self._room = MAX_STDERR_BYTES - written
        self._unwritten = b""
        # Under `parallel`, several threads write here.
        self._lock = threading.Lock()

    def stderr(self, data: bytes) -> None:
        with self._lock:
            self._unwritten += data
            # It is written in small pieces, since escaping can make one several times as long.
            while self._room > 0 and (end := self._piece_length()):
                self._write_stderr(self._unwritten[:end])
                self._unwritten = self._unwritten[end:]
                if self._room <= 0:
                    self.note(_FULL)
            self._unwritten = self._unwritten[-_TAIL_BYTES:]

    def fault(self, number: int, game: int | None, position: Position, fault: Fault) -> None:
        self.catch_up()
        in_game = "" if game is None else f" in game {game + 1}"
        if len(position.turns) > _SHOWN_TURNS:
            in_game += (
                f" after {len(position.turns)} turns, of which the last {_SHOWN_TURNS} follow"
            )
            position = Position(position.setup, position.turns[-_SHOWN_TURNS:])
        self.note(
            f"Fault {number}{in_game}: {fault.kind}\n"
            f"  position: {question(position).decode()}\n"
            f"  reply:    {fault.reply or '(none)'}\n"
            f"  cause:    {fault.cause}"
        )

    def note(self, text: str) -> None:
        self._write(f"{text}\n")
        self._flush()

    def catch_up(self) -> None:
        """Write the stderr that was held back: an unfinished line, or the last words."""
        with self._lock:
            if self._unwritten:
                self._write_stderr(self._unwritten)
                self._unwritten = b""

    def _piece_length(self) -> int:
        whole_lines = self._unwritten.rfind(b"\n", 0, _TAIL_BYTES) + 1
        return whole_lines or (_TAIL_BYTES if len(self._unwritten) >= _TAIL_BYTES else 0)

    def _write_stderr(self, data: bytes) -> None:
        # The prefix keeps a bot from forging the arena's own lines.
        self._write("".join(f"{_STDERR}{line}\n" for line in printable_lines(data)))

    def _write(self, text: str) -> None:
        data = text.encode()
        self._room -= len(data)
        self._send(data)
