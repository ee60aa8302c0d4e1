"""Tuning of the interpreter, so that heavy requests neither stall games nor hoard memory."""

import contextlib
import ctypes
import gc
import os
import platform
import sys
from collections.abc import Iterator

from codebreaker_engine.rules.conflicts import forget_rows

# The parameters of glibc's `mallopt`.
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune_interpreter() -> None:
    # While a slot runs Python code, the event loop waits this long each time it needs the GIL.
    sys.setswitchinterval(0.0001)
    if _GLIBC:
        # By default each thread keeps as much memory as it has ever needed, for itself.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 2**19)
    settle()


def give_way(niceness: int) -> None:
    """Put this thread behind the event loop, which wakes many times for each request.

    With fewer cores than busy threads, the loop would otherwise wait for a core each time.
    """
    if sys.platform == "linux":  # Elsewhere these apply to the whole process.
        with contextlib.suppress(OSError):
            os.nice(niceness)
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def settle() -> None:
    """Hide the objects made at start-up from the garbage collector, which stops every thread."""
    gc.collect()
    gc.freeze()
    give_back_memory()


def give_back_memory() -> None:
    """Return freed memory to the system, or the peaks of different kinds of work would add up.

    glibc keeps that memory for reuse, but Python's small objects and large arrays cannot use it.
    """
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """A large tree has no cycles, but scanning it for them would stop every thread for 200 ms."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        # Python frees memory in blocks of a megabyte, and one live object keeps a whole block. So
        # drop the rows cached meanwhile. Collecting also empties Python's lists of spare objects.
        forget_rows()
        gc.collect()
