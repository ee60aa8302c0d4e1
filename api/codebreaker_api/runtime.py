"""Tuning of the interpreter, so that heavy requests neither stall games nor hoard memory."""

import contextlib
import ctypes
import functools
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
    sys.setswitchinterval(0.0001)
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
    _return_free_memory()


@contextlib.contextmanager
def room_for_a_large_tree() -> Iterator[None]:
    """Pause the collector, since a tree has no cycles but would take it 200 ms to scan."""
    _return_free_memory()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        # This empties Python's lists of spare objects, which would pin the tree's memory.
        gc.collect()
        _return_free_memory()


def _return_free_memory() -> None:
    if libc := _glibc():
        libc.malloc_trim(0)


@functools.cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
