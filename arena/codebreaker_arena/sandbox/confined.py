"""A program in a sandbox, as its keeper sees it."""

import contextlib
import os
import signal
import socket
import struct
import subprocess
from pathlib import Path

from codebreaker_arena.sandbox.gauges import Gauges
from codebreaker_arena.sandbox.launch import ENTRY_FOLDER, Confinement
from codebreaker_arena.sandbox.system_calls import write_filter

# This script is the sandbox's first process, which nothing inside can kill. It waits for the keeper
# before the program runs, so that the gauges are ready, and afterwards for their last reading.
_FIRST_PROCESS = """
cp -pRP {entry}/. . || exit
echo >&{channel}; read _ <&{channel} || exit
(exec "$@") {channel}>&-
echo $? >&{channel}; read _ <&{channel}
"""
# Runtimes such as .NET look up their user and their host, which are the same on every machine.
_IDENTITY = ("--uid", "1000", "--gid", "1000", "--hostname", "sandbox")
_IDENTITY_FILES = {
    "/etc/passwd": b"bot:x:1000:1000::/tmp:/bin/sh\n",
    "/etc/group": b"bot:x:1000:\n",
    "/etc/hosts": b"127.0.0.1 localhost sandbox\n",
}
# These replace the organiser's ulimits. The stack size is Linux's default, so anyone may set it.
_ULIMITS = (f"--stack={8 * 2**20}", "--nofile=1024", "--core=0")
_CREDENTIALS = struct.Struct("iII")
_SHELL_SIGNAL_BASE = 128


class Confined:
    """Making one sets the sandbox up, and `begin` starts the program in it."""

    def __init__(self, command: list[str], confinement: Confinement) -> None:
        # Root's sandbox is another user, who could not open /dev/stdin or /dev/stderr otherwise.
        for stream in range(3):
            os.fchmod(stream, 0o666)
        self.channel, far_end = socket.socketpair()
        self.channel.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        script = _FIRST_PROCESS.format(entry=ENTRY_FOLDER, channel=far_end.fileno())
        # The kernel's cap is above the quota, so that the keeper can see the quota passed. It is
        # set inside the sandbox, where it counts this sandbox's processes alone.
        limits = [*_ULIMITS, f"--nproc={2 * confinement.quota.processes}"]
        # These files are in memory, so that a full disk cannot stop a sandbox from starting.
        passed = [far_end.detach(), os.memfd_create("filter")]
        write_filter(passed[-1])
        options = [*confinement.bubblewrap, *_IDENTITY, "--seccomp", str(passed[-1])]
        for path, text in _IDENTITY_FILES.items():
            passed.append(os.memfd_create(path))
            os.pwrite(passed[-1], text, 0)
            options += ["--ro-bind-data", str(passed[-1]), path]
        options += ["--remount-ro", "/"]
        self.bubblewrap = subprocess.Popen(
            [*options, "prlimit", *limits, "/bin/sh", "-c", script, "sh", *command],
            env=confinement.environment,
            pass_fds=passed,
            process_group=0,
        )
        for descriptor in passed:
            os.close(descriptor)
        ready, senders, *_ = self.channel.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
        if not ready:
            raise SystemExit(self.bubblewrap.wait())  # bubblewrap has said why on stderr.
        self._first: int = _CREDENTIALS.unpack(senders[0][2])[0]
        self.gauges = Gauges(self._first, confinement.quota)

    def begin(self) -> None:
        # If the machine does run out of memory, the kernel ends these before anything else.
        with contextlib.suppress(OSError):
            Path(f"/proc/{self._first}/oom_score_adj").write_text("1000")
        self.channel.sendall(b"\n")

    def status(self) -> int:
        """The program's exit status, or minus its signal. Ask once `channel` can be read."""
        try:
            status = int(self.channel.recv(16))
        except (OSError, ValueError):
            return -signal.SIGKILL
        is_signal = status - _SHELL_SIGNAL_BASE in signal.valid_signals()
        return _SHELL_SIGNAL_BASE - status if is_signal else abs(status)

    def kill(self) -> None:
        """The kernel ends every process of a namespace along with its first."""
        # Once bubblewrap has exited, so has the first process, whose id may have been reused.
        if self.bubblewrap.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._first, signal.SIGKILL)
