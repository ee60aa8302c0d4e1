"""Tells whoever is waiting that the solver is being compiled.

The notice is a warning in the log. Python writes that to stderr unless the program has set up
logging, so every command, the server and the library show it with no code of their own.
"""

import logging
import math
import time

from numba.core import event

NOTICE = "Compiling the solver for its first use here. This can take a minute."
# Kernels that are compiled this soon after one another are one wait, and get one notice.
SAME_WAIT_SECONDS = 5

log = logging.getLogger("codebreaker.solver")


class CompilingNotice(event.Listener):  # type: ignore[misc]
    """Listens for `numba:compile`, which numba does not send for a kernel that is in the cache."""

    def __init__(self) -> None:
        # A count, because a kernel's helpers are compiled in the middle of it.
        self._unfinished = 0
        self._last_ended = -math.inf

    def on_start(self, compiling: event.Event) -> None:
        if _is_ours(compiling):
            if not self._unfinished and time.monotonic() - self._last_ended > SAME_WAIT_SECONDS:
                log.warning(NOTICE)
            self._unfinished += 1

    def on_end(self, compiling: event.Event) -> None:
        if _is_ours(compiling):
            self._unfinished -= 1
            self._last_ended = time.monotonic()


def _is_ours(compiling: event.Event) -> bool:
    """A program that uses the library may compile functions of its own."""
    return str(compiling.data["dispatcher"].py_func.__module__).startswith("codebreaker_engine.")
