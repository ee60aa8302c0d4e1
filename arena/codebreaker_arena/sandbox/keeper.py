"""The program that stands between the arena and one command bot or build, and outlives both.

Its arguments are the descriptor of a socket, the lifeline, and a `Launch` as JSON.

It starts the bot on its own standard streams. When the bot exits, or the arena's end of the
lifeline closes (as it does even when the arena is killed), it ends all that the bot started.
It says three things on the lifeline, a line each: `starting`, the `Ending` as JSON, and `swept`.
A sandbox's working folder comes with the first, as a descriptor.
"""

import contextlib
import ctypes
import json
import os
import selectors
import signal
import socket
import subprocess
import sys
import time
from typing import TYPE_CHECKING

from codebreaker_arena.sandbox.confined import Confined
from codebreaker_arena.sandbox.ending import Ending
from codebreaker_arena.sandbox.launch import Confinement, Quota

if TYPE_CHECKING:
    import psutil

_PR_SET_CHILD_SUBREAPER = 36
# Wrappers such as sudo and docker can pass SIGTERM on to what they run, but not SIGKILL.
_TERM_SECONDS = 0.5
# A process of another user cannot be killed at all.
_SWEEP_SECONDS = 5
_GAUGE_SECONDS = 0.02
_STOP_SIGNALS = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}


def main(lifeline: socket.socket, launch: str) -> None:
    if sys.platform == "linux":
        # Orphans now pass to us and not to init, whatever group or session they have joined.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    command, folder, confinement = json.loads(launch)
    if confinement:
        bubblewrap, environment, quota = confinement
        # This must come before anything else is opened, as sh can name only descriptors below 10.
        bot = Confined(command, Confinement(bubblewrap, environment, Quota(*quota)))
        _keep_confined(lifeline, bot)
    else:
        _keep(lifeline, command, folder)
    _say(lifeline, "swept")


def _keep(lifeline: socket.socket, command: list[str], folder: str) -> None:
    signals = _signals_as_bytes()
    _say(lifeline, "starting")
    try:
        bot = subprocess.Popen(command, cwd=folder, process_group=0)
    except OSError as error:
        _say(lifeline, Ending(error=error.errno))
        return
    try:
        _let_go_of_streams()
        _say(lifeline, Ending(_watch(bot.pid, lifeline, signals)))
    finally:
        _sweep(bot)


def _keep_confined(lifeline: socket.socket, bot: Confined) -> None:
    try:
        socket.send_fds(lifeline, [b"starting\n"], [bot.gauges.working_folder])
        bot.begin()
        _let_go_of_streams()
        _say(lifeline, _watch_confined(bot, lifeline))
    finally:
        bot.kill()
        bot.bubblewrap.wait()


def _watch_confined(bot: Confined, lifeline: socket.socket) -> Ending:
    with selectors.DefaultSelector() as selector:
        selector.register(lifeline, selectors.EVENT_READ)
        selector.register(bot.channel, selectors.EVENT_READ)
        while True:
            ready = [key.fileobj for key, _ in selector.select(_GAUGE_SECONDS)]
            if limit := bot.gauges.passed_limit():
                return Ending(limit=limit)
            if ready:
                return Ending(bot.status() if bot.channel in ready else None)


def _say(lifeline: socket.socket, news: str | Ending) -> None:
    with contextlib.suppress(OSError):
        lifeline.sendall(f"{json.dumps(news)}\n".encode())


def _signals_as_bytes() -> int:
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, *_STOP_SIGNALS):
        signal.signal(number, lambda *_: None)
    return reader


def _let_go_of_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)


def _watch(bot: int, lifeline: socket.socket, signals: int) -> int | None:
    """The bot's exit status, or None if we are told to stop first."""
    with selectors.DefaultSelector() as selector:
        selector.register(lifeline, selectors.EVENT_READ)
        selector.register(signals, selectors.EVENT_READ)
        while True:
            ready = [key.fd for key, _ in selector.select()]
            if signals not in ready or _STOP_SIGNALS.intersection(os.read(signals, 4096)):
                return None
            if (status := _reap().get(bot)) is not None:
                return status
            if lifeline.fileno() in ready:
                return None


def _reap() -> dict[int, int]:
    ended = {}
    with contextlib.suppress(ChildProcessError):
        while (child := os.waitpid(-1, os.WNOHANG))[0]:
            ended[child[0]] = os.waitstatus_to_exitcode(child[1])
    return ended


def _has_children() -> bool:
    """Reap the children that have ended, and say whether any is left."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _descendants() -> "list[psutil.Process]":
    # This is imported late, since it would slow every bot's start by half and is seldom needed.
    import psutil

    return psutil.Process().children(recursive=True)


def _sweep(bot: subprocess.Popen[bytes]) -> None:
    is_subreaper = sys.platform == "linux"
    if is_subreaper and not _has_children():
        return
    # Without a subreaper, list them before killing, since a dead parent's children cannot be found.
    descendants = [] if is_subreaper else _descendants()
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        os.killpg(bot.pid, signal.SIGTERM)
        bot.wait(_TERM_SECONDS)
    with contextlib.suppress(OSError):
        os.killpg(bot.pid, signal.SIGKILL)
    deadline = time.monotonic() + _SWEEP_SECONDS
    while time.monotonic() < deadline:
        for process in descendants:
            with contextlib.suppress(OSError):
                if process.is_running():
                    os.kill(process.pid, signal.SIGKILL)
        if not _has_children():
            return
        time.sleep(0.002)
        descendants = _descendants()


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
