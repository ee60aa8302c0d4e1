"""Talking to a bot's process without ever blocking on it, or taking a stray line for a reply."""

import contextlib
import fcntl
import os
import re
import selectors
import sys
import termios
import threading
from collections.abc import Callable

from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import MAX_REPLY_BYTES
from codebreaker_arena.errors import EventStoppedError
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_arena.sandbox.process import BotProcess
from codebreaker_arena.text import printable_lines

_READ_BYTES = 2**16
_EXIT_SECONDS = 1.0
# These lines of stderr do not name the error: blanks, stack frames and runtimes' own notices.
_SAYS_NOTHING = re.compile(r"$|\s|\}$|Node\.js v|note: run with|Picked up JAVA_TOOL_OPTIONS")


class Pipes:
    def __init__(
        self, process: BotProcess, on_stderr: Callable[[bytes], None], stop: threading.Event
    ) -> None:
        self._process = process
        self._on_stderr = on_stderr
        self._stop = stop
        self._stderr = b""
        self._selector = selectors.DefaultSelector()
        self._selector.register(process.stdout, selectors.EVENT_READ)
        self._selector.register(process.stderr, selectors.EVENT_READ)
        self._unsent = b""
        self._output = b""
        self._output_ended = False
        self._has_replied = False
        self.is_between_games = False

    def exchange(self, question: bytes, countdown: Countdown) -> bytes | Fault:
        """Send a line, and return the line that answers it in time."""
        self._pump(0)
        if stray := self.stray_output():
            return stray
        self.send(question)
        self._await_line(countdown)

        reply, newline, rest = self._output.partition(b"\n")
        if len(reply.removesuffix(b"\r")) > MAX_REPLY_BYTES:
            return Reason.TOO_LONG.fault(reply)
        if not newline:
            return self._crash() if self._output_ended else self.timeout(countdown.allowed)
        if len(self._unsent) + self._unread() > len(question):
            return Reason.TOO_EARLY.fault(reply)
        self._output, self._has_replied = rest.lstrip(), True
        return reply.removesuffix(b"\r")

    def send(self, question: bytes) -> None:
        self._write(self._unsent + question + b"\n")

    def await_line(self, allowed: float) -> bytes:
        """Return the output so far, once it has a whole line, is too long or has ended."""
        return self._await_line(Countdown(allowed, self._stop))

    def _await_line(self, countdown: Countdown) -> bytes:
        for patience in countdown:
            is_too_long = len(self._output) > MAX_REPLY_BYTES + len(b"\r")
            if b"\n" in self._output or is_too_long or self._output_ended:
                break
            self._pump(patience)
        return self._output

    def stray_output(self) -> Fault | None:
        return Reason.STRAY.fault(self._output) if self._output else None

    def end_input(self) -> None:
        self._hold_back(b"")
        self._process.end_input()

    def await_exit(self, patience: float = _EXIT_SECONDS) -> bool:
        """End the bot's input, and say whether it then exits in time."""
        self.end_input()
        with contextlib.suppress(EventStoppedError):
            for slice_ in Countdown(patience, self._stop):
                self._output = b""
                # After its stdout closes, wait on the keeper, which reports the exit.
                self._pump(0 if self._output_ended else slice_)
                if self._process.ending(slice_ / 10 if self._output_ended else 0):
                    return True
        return False

    def last_words(self) -> str | None:
        """Return the last line of its stderr that could name an error."""
        self._hear(self._process.last_stderr())
        lines = reversed(printable_lines(self._stderr))
        return next((line for line in lines if not _SAYS_NOTHING.match(line)), None)

    def close(self) -> None:
        """Kill the bot, and pass on the last that it wrote to stderr."""
        try:
            self._process.kill()
            self._hear(self._process.last_stderr())
        finally:
            self._selector.close()
            self._process.release()

    def _pump(self, patience: float) -> None:
        for key, events in self._selector.select(patience):
            if events & selectors.EVENT_WRITE:
                self._write(self._unsent)
                continue
            try:
                data = os.read(key.fd, _READ_BYTES)
            except BlockingIOError:  # a bot can open its own pipe, and take back what it wrote
                continue
            if not data:
                self._selector.unregister(key.fd)
                self._output_ended |= key.fd == self._process.stdout
            elif key.fd == self._process.stderr:
                self._hear(data)
            else:
                # Blank lines are harmless: printing a line that already ends in one makes them.
                self._output = (self._output + data).lstrip()

    def _hear(self, stderr: bytes) -> None:
        self._stderr = (self._stderr + stderr)[-_READ_BYTES:]
        self._on_stderr(stderr)

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(BlockingIOError):
            data = data[os.write(self._process.stdin, data) :]
        self._hold_back(data)

    def _hold_back(self, data: bytes) -> None:
        """Keep what did not fit in the pipe, and watch for room to send it."""
        if data and not self._unsent:
            self._selector.register(self._process.stdin, selectors.EVENT_WRITE)
        elif self._unsent and not data:
            self._selector.unregister(self._process.stdin)
        self._unsent = data

    def _unread(self) -> int:
        count = fcntl.ioctl(self._process.bots_stdin, termios.FIONREAD, bytes(4))
        return int.from_bytes(count, sys.byteorder)

    def _crash(self) -> Fault:
        ending = self._process.ending(_EXIT_SECONDS)
        said = str(ending or "It closed its stdout.")
        if self._output:
            said += " Its reply had no newline at the end."
        if line := self.last_words():
            said += f" Its stderr ends: {line}"
        if ending and ending.limit:
            return Reason.PASSED_LIMIT.fault(self._output, ending=said)
        has_quit = self.is_between_games and ending and ending.status == 0
        return (Reason.QUIT if has_quit else Reason.ENDED).fault(self._output, ending=said)

    def timeout(self, allowed: float) -> Fault:
        reason = Reason.LATE if self._has_replied else Reason.SILENT
        if self._output or self._unread():
            reason = Reason.UNFINISHED_LINE if self._output else Reason.UNREAD
        return reason.fault(self._output, seconds=round(allowed, 3))
