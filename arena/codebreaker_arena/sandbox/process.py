"""One life of a command bot: starting it under a keeper, and ending all that it started."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import psutil

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.sandbox.ending import Ending
from codebreaker_arena.sandbox.launch import Launch
from codebreaker_arena.text import printable_lines

_KEEPER = [sys.executable, "-P", f"-Xutf8={sys.flags.utf8_mode}", "-m", f"{__package__}.keeper"]
_KEEPER_START_SECONDS = 60
_KEEPER_END_SECONDS = 10
_PIPE_BYTES = 2**20


class BotProcess:
    """`stdin`, `stdout` and `stderr` are our ends of the bot's pipes, and never block.

    We hold the bot's end of its input too, as `bots_stdin`, to see what it has yet to read.
    `sandbox_folder` is the sandbox's working folder, which can be read until `release`.
    """

    def __init__(self, launch: Launch, environment: Mapping[str, str]) -> None:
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
                [*_KEEPER, str(far_end.fileno()), json.dumps(launch)],
                stdin=self.bots_stdin,
                stdout=bots_stdout,
                stderr=bots_stderr,
                pass_fds=[far_end.fileno()],
                env=environment,
                # In its own session the bot gets no Ctrl-C, which would look like a crash.
                start_new_session=True,
            )
            self._open = ours.pop_all()
        self._heard = b""
        self.sandbox_folder: Path | None = None
        # The keeper's own start is not on the bot's clock, and its failure is not the bot's fault.
        if not self._listen(_KEEPER_START_SECONDS, lines=1):
            self.kill()
            complaint = printable_lines(self.last_stderr())[-1] or "Is it short of memory?"
            self.release()
            raise ArenaError(f"This machine could not start a process. {complaint}")

    def end_input(self) -> None:
        self._input.close()

    def ending(self, patience: float) -> Ending | None:
        """How the bot ended, or None if it is still running after so many seconds."""
        lines = self._listen(patience, lines=2)
        return Ending(*json.loads(lines[1])) if len(lines) > 1 else None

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

    def last_stderr(self) -> bytes:
        """Read whatever is left in the stderr pipe, without waiting."""
        try:
            return os.read(self.stderr, _PIPE_BYTES)
        except BlockingIOError:
            return b""

    def release(self) -> None:
        self._open.close()

    def _listen(self, patience: float, lines: int) -> list[str]:
        self._lifeline.settimeout(patience)
        with contextlib.suppress(OSError):
            while self._heard.count(b"\n") < lines:
                more, descriptors, *_ = socket.recv_fds(self._lifeline, 4096, 1)
                for folder in descriptors:
                    self._open.callback(os.close, folder)
                    self.sandbox_folder = Path(f"/proc/self/fd/{folder}")
                if not more:
                    break
                self._heard += more
        return self._heard.decode().splitlines()

    def _session_members(self) -> list[psutil.Process]:
        """List the keeper's session. Its id cannot be reused, since we have not yet reaped it."""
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
