"""Telling whether two machines have the same code."""

import functools
import hashlib
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path


@functools.cache
def release() -> str:
    """The version and a digest of the sources, such as `1.0.0+3f9c01ab`.

    The digest tells apart checkouts that share a version.
    """
    digest = hashlib.sha256()
    for package in ("codebreaker_engine", "codebreaker_wire", "codebreaker_arena"):
        for source in sorted(Path(str(files(package))).rglob("*.py"), key=Path.as_posix):
            # Reading as text gives the same digest for Windows and Unix line ends.
            digest.update(source.read_text("utf-8").encode())
    return f"{version('code-breaker')}+{digest.hexdigest()[:8]}"
