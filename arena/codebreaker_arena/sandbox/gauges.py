"""What a sandbox is using, measured from outside it.

An ordinary user has no control group to count memory with, and a limit on address space would stop
Node and Java, which reserve gigabytes that they never touch. So the keeper looks, many times a
second. That also tells it which limit was passed, which a failed call inside the bot would not.
"""

import contextlib
import os
import re
from pathlib import Path

from codebreaker_arena.sandbox.launch import WORKING_FOLDER, WRITABLE_FOLDERS, Quota

_MB = 2**20
# See proc_pid_status(5) and proc_pid_smaps(5). Files that the kernel can read again are left out.
_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+) kB", re.MULTILINE)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+) kB", re.MULTILINE)


class Gauges:
    """Make these before the program starts, so that it cannot swap the folders that they watch."""

    def __init__(self, first_process: int, quota: Quota) -> None:
        def hold(folder: str) -> int:
            return os.open(f"/proc/{first_process}/root{folder}", os.O_RDONLY)

        self._quota = quota
        self._proc = Path(f"/proc/self/fd/{hold('/proc')}")
        self._folders = {folder: hold(folder) for folder in WRITABLE_FOLDERS}
        self._bytes_at_start, self._files_at_start = self._stored()

    @property
    def working_folder(self) -> int:
        """A descriptor, through which the folder can be read even after the sandbox has ended."""
        return self._folders[WORKING_FOLDER]

    def passed_limit(self) -> str | None:
        quota = self._quota
        threads = self._threads_by_process()
        if sum(map(len, threads)) - 1 > quota.processes:  # the first is the sandbox's own
            return f"{quota.processes} processes and threads"
        # A process's first thread shows no memory once it has ended, so ask its last.
        processes = [own[-1] for own in threads]
        memory = quota.memory_mb * _MB
        if sum(map(_resident, processes)) > memory and sum(map(_share, processes)) > memory:
            return f"{quota.memory_mb} MB of memory"
        stored, files = self._stored()
        if stored - self._bytes_at_start > quota.disk_mb * _MB:
            return f"{quota.disk_mb} MB of disk"
        if files - self._files_at_start > quota.files:
            return f"{quota.files:,} files on disk"
        return None

    def _threads_by_process(self) -> list[list[Path]]:
        found = []
        for name in os.listdir(self._proc):  # noqa: PTH208 (most names are not worth a Path)
            if name.isdigit():
                with contextlib.suppress(OSError):  # it has just ended
                    found.append(list((self._proc / name / "task").iterdir()))
        return [threads for threads in found if threads]

    def _stored(self) -> tuple[int, int]:
        usages = [os.fstatvfs(folder) for folder in self._folders.values()]
        return (
            sum((usage.f_blocks - usage.f_bfree) * usage.f_frsize for usage in usages),
            sum(usage.f_files - usage.f_ffree for usage in usages),
        )


def _resident(process: Path) -> int:
    """This is quick to read, but counts a page once for each forked process that shares it."""
    return _sum_of(_RESIDENT, process / "status")


def _share(process: Path) -> int:
    return _sum_of(_PROPORTIONAL, process / "smaps_rollup") or _resident(process)


def _sum_of(sizes: re.Pattern[bytes], path: Path) -> int:
    try:
        return 1024 * sum(map(int, sizes.findall(path.read_bytes())))
    except OSError:
        return 0
