"""Noticing that the software which bots can use has been installed, removed or mended."""

import contextlib
import glob
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.bubblewrap import readable_besides_system, search_path

# A system's languages keep their libraries in folders such as /usr/lib/python3/dist-packages.
_LIBRARIES = ("/usr/lib/*/*/", "/usr/local/lib/*/*/")


def times_of_change(sandbox: SandboxTerms | None, hidden: Collection[Path]) -> Iterator[int]:
    """For each program on the path, each folder of libraries, and all under `sandbox_reads`."""
    path = search_path(sandbox) if sandbox else os.environ.get("PATH", "")
    patterns = [*(f"{glob.escape(folder)}/*" for folder in path.split(os.pathsep)), *_LIBRARIES]
    names = [name for pattern in patterns for name in glob.iglob(pattern)]  # noqa: PTH207
    for top in readable_besides_system(sandbox) if sandbox else ():
        for folder, inner, files in os.walk(top):
            inner[:] = [name for name in inner if Path(folder, name).resolve() not in hidden]
            names += [folder, *(f"{folder}/{name}" for name in files)]
    for name in sorted(set(names) - set(map(str, hidden))):
        with contextlib.suppress(OSError):
            yield os.stat(name).st_ctime_ns  # noqa: PTH116 (pathlib would double the time)
