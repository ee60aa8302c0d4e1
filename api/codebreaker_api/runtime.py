"""Tuning of the interpreter, so that heavy requests neither stall games nor hoard memory."""

import contextlib
import ctypes
import gc
import platform
import sys
from collections.abc import Iterator

# The parameters of glibc's `mallopt`.
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


def tune_interpreter() -> None:
    # While a slot runs Python code, the event loop waits this long each time it needs the GIL.
    sys.setswitchinterval(0.0005)
    # A full collection stops every thread, so it should be rare and have little to look at.
    gc.set_threshold(10_000, 5, 100)
    if libc := _glibc():
        # By default each thread keeps as much memory as it has ever needed, for itself.
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 2 * 2**20)
        libc.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)
    gc.freeze()


def settle() -> None:
    """After the solver's warm-up: give back what the compiler used, and ignore what it keeps."""
    gc.collect()
    gc.freeze()
    if libc := _glibc():
        libc.malloc_trim(0)


@contextlib.contextmanager
def no_garbage_collection() -> Iterator[None]:
    """For work on a large tree, which has no cycles but would take the collector 200 ms to scan."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
