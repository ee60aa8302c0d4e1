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


def installed_software(sandbox: SandboxTerms | None, hidden: Collection[Path]) -> Iterator[object]:
    """Each program on the path, each folder of libraries, and each file under `sandbox_reads`."""
    path = search_path(sandbox) if sandbox else os.environ.get("PATH", "")
    patterns = [*(f"{glob.escape(folder)}/*" for folder in path.split(os.pathsep)), *_LIBRARIES]
    names = [name for pattern in patterns for name in glob.iglob(pattern)]  # noqa: PTH207
    for top in readable_besides_system(sandbox) if sandbox else ():
        for folder, inner, files in os.walk(top):
            inner[:] = [name for name in inner if Path(folder, name).resolve() not in hidden]
            names += [f"{folder}/{name}" for name in files]
    for name in sorted(set(names) - set(map(str, hidden))):
        with contextlib.suppress(OSError):
            status = os.stat(name)  # noqa: PTH116 (pathlib would double the time)
            yield name, status.st_mode, status.st_size, status.st_mtime_ns
