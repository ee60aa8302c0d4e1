"""The decorators that make kernels, and the cache that keeps them between processes.

numba's own cache does not serve here. It notices a change only in a kernel's own file, not in the
helpers that it calls; it cannot read from a read-only folder; and it fails on import where no
folder is writable.
"""

import contextlib
import functools
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from codebreaker_engine.solver.kernels.notice import CompilingNotice

Function = TypeVar("Function", bound=Callable[..., Any])

_SOLVER_FOLDER = Path(__file__).parent.parent

event.register("numba:compile", CompilingNotice())


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    compiled = _compile(function, nogil=True)
    if _cache_folder():
        compiled._cache = _KernelCache(function)
    return cast(Function, compiled)


def formula(function: Function) -> Function:
    """Plain arithmetic, which stays a Python function and can be called by compiled code too."""
    return cast(Function, register_jitable(error_model="numpy")(function))


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls. Python has no way into it."""
    return cast(Function, _compile(function, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """A helper that is pasted into its callers, and so may call one of them back.

    With one caller it also compiles sooner, since each function optimises all that it calls anew.
    """
    return cast(Function, _compile(function, no_cpython_wrapper=True, inline="always"))


def _compile(function: Callable[..., Any], **options: object) -> Any:  # noqa: ANN401
    compiled = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True, **options)
    # numba would compile a function once more for each constant that it is called with.
    for_types = compiled.get_call_template
    compiled.get_call_template = lambda types, named: for_types(
        tuple(map(numba.types.unliteral, types)), named
    )
    return compiled


@functools.cache
def _source_digest(package: Path) -> str:
    """A digest of all the sources that a kernel in this sub-package may be compiled from."""
    sources = [_SOLVER_FOLDER.parent / name for name in ("counting/packed.py", "rules/setup.py")]
    for folder in (_SOLVER_FOLDER / "kernels", package):
        sources += sorted(folder.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


@functools.cache
def _cache_folder() -> Path | None:
    """The folder that the user named, or else the first usual one that is writable."""
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(named) / "codebreaker"
    users = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    for folder in (_SOLVER_FOLDER / "__pycache__", Path(users) / "codebreaker"):
        # "~" stays as it is for a user with no home, and must not become a folder's name.
        if folder.is_absolute():
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, source: str) -> None:
        self._digest = _source_digest(Path(source).parent)

    def get_cache_path(self) -> str:
        return str(_cache_folder())

    def get_source_stamp(self) -> str:
        return self._digest

    def get_disambiguator(self) -> str:
        # This is part of the files' names, so two releases can share a folder.
        return self._digest[:12]

    @classmethod
    def from_function(cls, _: object, source: str) -> "_Locator":
        return cls(source)


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache that is only ever a saving: if it cannot be read or written, the kernel compiles."""

    class _impl_class(caching.CompileResultCacheImpl):  # type: ignore[misc]  # noqa: N801
        _locator_classes = (_Locator,)

    def load_overload(self, signature: object, context: object) -> object:
        # numba would first import its whole compiler, which takes a third of a second. Compiled
        # code needs only the runtime.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(signature, compiled)
