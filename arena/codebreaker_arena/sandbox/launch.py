"""How to start a program, as plain data that the arena hands to a keeper."""

from typing import NamedTuple

# These paths are inside a sandbox. Only the writable folders can be written to.
WORKING_FOLDER = "/bot"
WRITABLE_FOLDERS = (WORKING_FOLDER, "/tmp", "/dev/shm")
# What is here is copied to the working folder before the program starts.
ENTRY_FOLDER = "/entry"


class Quota(NamedTuple):
    """What the processes of one sandbox may use together. Threads count as processes."""

    memory_mb: int
    disk_mb: int
    files: int = 20_000
    processes: int = 128


class Confinement(NamedTuple):
    """`bubblewrap` is bwrap's command line, and `environment` replaces all of ours."""

    bubblewrap: list[str]
    environment: dict[str, str]
    quota: Quota


class Launch(NamedTuple):
    command: list[str]
    folder: str
    confinement: Confinement | None = None
