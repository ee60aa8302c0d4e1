"""Running a program once to its end: an entry's build, or a test of the sandbox."""

import contextlib
import itertools
import os
import re
import shutil
import stat
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from codebreaker_arena.bots.command_lines import anchored, check_passable, read_command
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.pipes import Pipes
from codebreaker_arena.errors import ArenaError, EntryError, EventStoppedError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.bubblewrap import bot_quota, check_terms, confine, unavailable
from codebreaker_arena.sandbox.folders import (
    MAX_FOLDER_MB,
    Item,
    copy_folder,
    read_folder,
    read_item,
    write_folder,
)
from codebreaker_arena.sandbox.launch import Launch, Quota
from codebreaker_arena.sandbox.process import BotProcess
from codebreaker_arena.text import printable_lines

BUILD_SECONDS = 300
# A compiler needs room even where the bots are kept small.
LEAST_BUILD_MEMORY_MB = 1024
_PROBE_SECONDS = 60
_KEPT_BYTES = 2**16
_QUOTED_CHARACTERS = 500
_COMPILER_ERROR = re.compile(r"\berror(\[\w+\])?:|undefined reference")


def require_sandbox(terms: SandboxTerms) -> None:
    """Try the sandbox out, and raise `ArenaError` with the remedy if it cannot be had."""
    check_terms(terms)
    launch = Launch(["sh", "-c", "true & wait"], "/", confine(terms, bot_quota(terms), {}))
    try:
        with _run_to_end(launch, _PROBE_SECONDS, lambda _: None, threading.Event()):
            pass
    except ArenaError as error:
        raise unavailable(error.detail) from None


def files_of(
    entrant: Entrant, sandbox: SandboxTerms | None, hidden: Collection[Path]
) -> Iterator[Item]:
    """Return its own folder with `common` laid over it, or else the files its command names."""
    folder = entrant.folder.absolute()
    if not entrant.own_folder:
        named = {
            path for path in read_command(entrant, sandbox).files if path.is_relative_to(folder)
        }
        return (read_item(folder, path.relative_to(folder), path.stat()) for path in named)
    above = {item.path: item for item in read_folder(entrant.common)} if entrant.common else {}
    files = {path for path, item in above.items() if not stat.S_ISDIR(item.status.st_mode)}
    own = read_folder(folder, hidden)
    below = (one for one in own if one.path not in above and files.isdisjoint(one.path.parents))
    return itertools.chain(above.values(), below)


def build(
    entrant: Entrant,
    sandbox: SandboxTerms | None,
    into: Path,
    on_output: Callable[[bytes], None],
    stop: threading.Event,
    hidden: Iterable[Path] = (),
) -> Entrant:
    """Copy the entrant's files to `into`, build them, and return an entrant that runs from there.

    An `EntryError` is the entrant's fault, and any other error is the machine's.
    """
    hidden = tuple(hidden)
    write_folder(files_of(entrant, sandbox, hidden), into)
    if entrant.build:
        check_passable(entrant.build, entrant)
        # A shell reads it, since a build is often `javac *.java` or two steps joined by &&.
        launch = Launch(["sh", "-c", f"exec >&2\n{entrant.build}"], str(into))
        if sandbox:
            quota = Quota(max(sandbox.memory_mb, LEAST_BUILD_MEMORY_MB), MAX_FOLDER_MB)
            confinement = confine(sandbox, quota, {}, folder=into, hidden=hidden)
            launch = launch._replace(confinement=confinement)
        try:
            with _run_to_end(launch, BUILD_SECONDS, on_output, stop) as built:
                if built:
                    shutil.rmtree(into)
                    copy_folder(built, into)
        except EntryError as error:
            raise EntryError(f"Its build failed. {error.detail}") from None
    return entrant.changed(spec=anchored(entrant), folder=into, common=None, build=None)


@contextlib.contextmanager
def _run_to_end(
    launch: Launch,
    seconds: float,
    on_stderr: Callable[[bytes], None],
    stop: threading.Event,
) -> Iterator[Path | None]:
    """Yield the working folder that a sandbox has left, or raise `EntryError` on any failure."""
    start = bytearray()

    def hear(data: bytes) -> None:
        start.extend(data[: _KEPT_BYTES - len(start)])
        on_stderr(data)

    process = BotProcess(launch, os.environ)
    with contextlib.closing(Pipes(process, hear, stop)) as pipes:
        ending = process.ending(0) if pipes.await_exit(seconds) else None
        # Nothing may still be writing to the folder when it is read.
        process.kill()
        if stop.is_set():
            raise EventStoppedError
        if not ending or ending.status != 0:
            last_words = pipes.last_words()
            # A compiler's first error is more useful than its last, which often follows from it.
            errors = filter(_COMPILER_ERROR.search, printable_lines(bytes(start)))
            line = next(errors, last_words)
            said = f" It said: {line[:_QUOTED_CHARACTERS]}" if line else ""
            raise EntryError(f"{ending or f'It took over {seconds:g} s.'}{said}")
        yield process.sandbox_folder
