"""A bot's files: digests that show an edit, and an archive that can travel to a cluster."""

import contextlib
import hashlib
import pickle
import stat
from collections.abc import Iterable
from pathlib import Path

from codebreaker_arena.bots.command_lines import read_command
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.errors import EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.folders import LITTER, contents, read_folder, read_item, write_folder

_DIGEST_DIGITS = 24


def digests(folder: Path, hidden: Iterable[Path]) -> dict[str, str]:
    """A digest of each file by its path, as far as the folder can be read."""
    found = {}
    with contextlib.suppress(OSError, EntryError):
        for path, status in contents(folder, hidden):
            if not stat.S_ISDIR(status.st_mode) and not LITTER.search(path.as_posix()):
                found[path.as_posix()] = _digest(folder / path)
    return found


def pack(entrant: Entrant, sandbox: SandboxTerms, hidden: Iterable[Path]) -> bytes:
    """What the sandbox would show it: its own folder, or else the files that its command names."""
    folder = entrant.folder.absolute()
    if entrant.own_folder:
        return pickle.dumps(list(read_folder(folder, hidden)))
    named = [path for path in read_command(entrant, sandbox).files if path.is_relative_to(folder)]
    return pickle.dumps(
        [read_item(folder, path.relative_to(folder), path.stat()) for path in set(named)]
    )


def unpack(packed: bytes, folder: Path) -> None:
    write_folder(pickle.loads(packed), folder)


def _digest(path: Path) -> str:
    if path.is_symlink():
        return f"link to {path.readlink()}"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_DIGITS]
