"""Making an entry ready on the machine where it is to play: copied, built and looked over."""

import contextlib
import pickle
import tempfile
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from codebreaker_arena.bots.builds import build, files_of, require_sandbox
from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.errors import ArenaError, EntryError, NoSandboxError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.folders import require_room, scratch_folder, write_folder
from codebreaker_arena.text import printable, printable_lines
from codebreaker_engine import CodeBreakerError, Setup
from codebreaker_engine.tasks import Machine

_KEPT_BUILD_BYTES = 64 * 1024
_Made = TypeVar("_Made")


class Entry(NamedTuple):
    """An entrant, and the terms that it runs under. `hidden` are paths that it may not see."""

    entrant: Entrant
    sandbox: SandboxTerms | None
    hidden: tuple[Path, ...]


class Inspection(NamedTuple):
    """`problems` says, for each setup that the entry cannot play, why not."""

    problems: dict[Setup, str]
    build_log: str = ""


def inspect(
    machine: Machine, entry: Entry, packed: bytes | None, setups: Sequence[Setup]
) -> Inspection:
    """Build and check an entry as a runner's task. `packed` carries its files to a worker."""
    makers = {setup: maker_or_problem(machine, entry, packed, setup) for setup in setups}
    _, output = _built(machine, entry, packed)
    log = "".join(f"{line}\n" for line in printable_lines(output)) if output else ""
    return Inspection({setup: why for setup, why in makers.items() if isinstance(why, str)}, log)


def maker_or_problem(
    machine: Machine, entry: Entry, packed: bytes | None, setup: Setup
) -> Maker | str:
    """The result is kept for the whole run, so that editing a file in mid-event changes nothing."""
    entrant, _ = _built(machine, entry, packed)

    def read() -> Maker | str:
        try:
            return entrant.maker(setup, entry.sandbox)
        except CodeBreakerError as error:
            return printable(error.detail)

    return _once(machine, (entry, setup), read)


def pack(entry: Entry) -> bytes:
    return pickle.dumps(list(files_of(*entry)))


def hidden_on(machine: Machine, entry: Entry) -> tuple[Path, ...]:
    return (*entry.hidden, _workshop(machine))


def load_solver(machine: Machine) -> None:
    """Compiling takes a whole core, so it is best done before any bot's clock runs."""
    from codebreaker_engine.solver import warm_up

    _once(machine, "solver", warm_up)


def _built(machine: Machine, entry: Entry, packed: bytes | None) -> tuple[Entrant, bytes]:
    """The entrant as it is to be run, and the end of what its build printed."""
    entrant, sandbox, _ = entry
    if entrant.problem or not (entrant.runs_a_program or entrant.common):
        return entrant, b""
    if sandbox and entrant.runs_a_program:
        try:
            _once(machine, sandbox, partial(require_sandbox, sandbox))
        except NoSandboxError as error:
            trust = "If you trust every bot, --no-sandbox runs them as you."
            raise ArenaError(f"{error.detail}\n{trust}") from None
    return _once(machine, entry, partial(_build, machine, entry, packed))


def _build(machine: Machine, entry: Entry, packed: bytes | None) -> tuple[Entrant, bytes]:
    entrant, output = entry.entrant, bytearray()
    bench = Path(tempfile.mkdtemp(dir=_workshop(machine)))

    def hear(data: bytes) -> None:
        output.extend(data)
        del output[:-_KEPT_BUILD_BYTES]

    try:
        if packed is not None:
            entrant = entrant.changed(folder=bench / "sent", common=None)
            write_folder(pickle.loads(packed), entrant.folder)
        if entrant.own_folder:
            hidden = hidden_on(machine, entry)
            entrant = build(entrant, entry.sandbox, bench / "built", hear, machine.stop, hidden)
    except OSError:
        require_room(bench)
        raise
    except EntryError as error:
        require_room(bench)
        entrant = entrant.changed(problem=error.detail)
    return entrant, bytes(output)


def _once(machine: Machine, key: Hashable, make: Callable[[], _Made]) -> _Made:
    return machine.keep(key, lambda: contextlib.nullcontext(make()))


def _workshop(machine: Machine) -> Path:
    """Where this machine keeps all the copies that it has unpacked or built."""
    return machine.keep("workshop", scratch_folder)
