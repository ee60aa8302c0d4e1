"""One life of a command bot: starting it under a keeper, and ending all that it started."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

from codebreaker_arena.errors import ArenaError

_KEEPER = Path(__file__).with_name("keeper.py")
_KEEPER_START_SECONDS = 60
_KEEPER_END_SECONDS = 10


class BotProcess:
    """`stdin`, `stdout` and `stderr` are our ends of the bot's pipes, and never block.

    We hold the bot's end of its input too, as `bots_stdin`, to see what it has yet to read.
    """

    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str]
    ) -> None:
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:

            def pipe(reader: contextlib.ExitStack, writer: contextlib.ExitStack) -> tuple[int, int]:
                ends = os.pipe()
                reader.callback(os.close, ends[0])
                writer.callback(os.close, ends[1])
                return ends

            self._input = ours.enter_context(contextlib.ExitStack())
            self.bots_stdin, self.stdin = pipe(ours, self._input)
            self.stdout, bots_stdout = pipe(ours, theirs)
            self.stderr, bots_stderr = pipe(ours, theirs)
            for end in (self.stdin, self.stdout, self.stderr):
                os.set_blocking(end, False)
            self._lifeline, far_end = socket.socketpair()
            ours.enter_context(self._lifeline)
            theirs.enter_context(far_end)
            self._keeper = subprocess.Popen(
                [sys.executable, "-P", _KEEPER, str(far_end.fileno()), folder, *command],
                stdin=self.bots_stdin,
                stdout=bots_stdout,
                stderr=bots_stderr,
                pass_fds=[far_end.fileno()],
                env=environment,
                # Out of the terminal's reach, so that Ctrl-C is never taken for a crash.
                start_new_session=True,
            )
            self._open = ours.pop_all()
        self._heard = b""
        # The keeper's own start is not on the bot's clock, and its failure is not the bot's fault.
        if not self._listen(_KEEPER_START_SECONDS, lines=1):
            self.kill()
            self.release()
            raise ArenaError("This machine could not start a process. Is it short of memory?")

    def end_input(self) -> None:
        self._input.close()

    def ending(self, patience: float) -> str | None:
        """How the bot ended, or None if it is still running after so many seconds."""
        lines = self._listen(patience, lines=2)
        return lines[1] if len(lines) > 1 else None

    def kill(self) -> None:
        """End the bot and all that it started. What they wrote can still be read."""
        if self._keeper.returncode is not None:
            return
        with contextlib.suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_WR)
            os.kill(self._keeper.pid, signal.SIGCONT)
        if len(self._listen(_KEEPER_END_SECONDS, lines=3)) < 3:
            self._kill_session()
        self._keeper.wait()

    def release(self) -> None:
        self._open.close()

    def _listen(self, patience: float, lines: int) -> list[str]:
        self._lifeline.settimeout(patience)
        with contextlib.suppress(OSError):
            while self._heard.count(b"\n") < lines and (more := self._lifeline.recv(4096)):
                self._heard += more
        return self._heard.decode().splitlines()

    def _session_members(self) -> list[psutil.Process]:
        """Until we reap the keeper its number is not reused, so all of these descend from it."""
        members = []
        for process in psutil.process_iter():
            with contextlib.suppress(OSError):
                if process.pid != self._keeper.pid == os.getsid(process.pid):
                    members.append(process)
        return members

    def _kill_session(self) -> None:
        """Do the work of a keeper that the bot has killed or frozen."""
        for member in self._session_members():
            with contextlib.suppress(psutil.Error, OSError):
                children = member.children(recursive=True)
                os.killpg(os.getpgid(member.pid), signal.SIGKILL)
                for child in children:
                    child.kill()
        self._keeper.kill()
