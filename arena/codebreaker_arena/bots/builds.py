"""Programs that are asked nothing: the build of an entry, and the trial of the sandbox."""

import os
import shutil
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from codebreaker_arena.bots.command_lines import anchored, check_passable
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.one_off import run_to_end
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.bubblewrap import bot_quota, check_terms, confine, unavailable
from codebreaker_arena.sandbox.folders import MAX_FOLDER_MB, copy_folder
from codebreaker_arena.sandbox.launch import Launch, Quota

BUILD_SECONDS = 300
# A compiler needs room even where the bots are kept small.
LEAST_BUILD_MEMORY_MB = 1024
_PROBE_SECONDS = 60


def require_sandbox(terms: SandboxTerms) -> None:
    """Try the sandbox out, and raise `ArenaError` with the remedy if it cannot be had."""
    check_terms(terms)
    launch = Launch(["sh", "-c", "true & wait"], "/", confine(terms, bot_quota(terms), {}))
    try:
        with run_to_end(launch, os.environ, _PROBE_SECONDS, lambda _: None, threading.Event()):
            pass
    except ArenaError as error:
        raise unavailable(error.detail) from None


def build(
    entrant: Entrant,
    sandbox: SandboxTerms | None,
    into: Path,
    on_output: Callable[[bytes], None],
    stop: threading.Event,
    hidden: Iterable[Path] = (),
    environment: Mapping[str, str] = os.environ,
) -> Entrant:
    """Copy the entrant's folder to `into`, run its build there if it has one, and point it there.

    `EntryError` is the entrant's problem, and any other error the machine's.
    """
    hidden = tuple(hidden)
    copy_folder(entrant.folder, into, hidden)
    if entrant.build:
        check_passable(entrant.build, entrant)
        # A shell reads it, since a build is often `javac *.java` or two steps joined by &&.
        launch = Launch(["sh", "-c", f"exec >&2\n{entrant.build}"], str(into))
        if sandbox:
            quota = Quota(max(sandbox.memory_mb, LEAST_BUILD_MEMORY_MB), MAX_FOLDER_MB)
            confinement = confine(sandbox, quota, {}, folder=into, hidden=hidden)
            launch = launch._replace(confinement=confinement)
        try:
            with run_to_end(launch, environment, BUILD_SECONDS, on_output, stop) as built:
                if built:
                    shutil.rmtree(into)
                    copy_folder(built, into)
        except EntryError as error:
            raise EntryError(f"Its build failed. {error.detail}") from None
    return entrant.changed(spec=anchored(entrant), folder=into, own_folder=True, build=None)
