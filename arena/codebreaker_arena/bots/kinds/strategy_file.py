"""A strategy written out as a tree, which the arena itself reads."""

import os
import time
from pathlib import Path

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.protocol import Answer, legal_guess, written
from codebreaker_arena.errors import EntryError
from codebreaker_arena.forms import expand_home
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.folders import MAX_FOLDER_MB, check_folder
from codebreaker_engine import Position, Setup, Tree
from codebreaker_engine.errors import echo
from codebreaker_wire.compressed import unpacked
from codebreaker_wire.strategy_file import read_strategy
from codebreaker_wire.symbols import Symbols

# At worst, parsing a strategy file takes about this many times its size in memory.
_MEMORY_PER_FILE_BYTE = 16


class StrategyFile(Entrant):
    schemes = ("file:",)
    label = "strategy file"
    has_deadline = False

    def _watched_bytes(self) -> bytes | None:
        return None if self.submitted or self.build else self._read(MAX_FOLDER_MB)

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        most_mb, why = MAX_FOLDER_MB, ""
        if sandbox and self.submitted:
            most_mb = min(most_mb, sandbox.memory_mb // _MEMORY_PER_FILE_BYTE)
            why = f" Reading it could take more than its {sandbox.memory_mb} MB of memory."
        data = self._read(most_mb)
        if len(data) > most_mb * 2**20 or len(unpacked(data)) > most_mb * 2**20:
            raise EntryError(f"The strategy file holds over {most_mb} MB of text.{why}")

        def read_tree() -> Tree:
            return read_strategy(unpacked(data), default_setup=setup)[1]

        read_tree()
        # The bytes are kept and the tree is not: thirty large trees would not fit in memory.
        return lambda _: FileBot(read_tree())

    def _read(self, most_mb: int) -> bytes:
        shown, path = echo(self.after_scheme, 200), self.folder / expand_home(self.after_scheme)
        if self.submitted and "\0" not in self.spec:
            check_folder(self.folder)  # realpath overlooks a link at the end of a very long path
            if not Path(os.path.realpath(path)).is_relative_to(self.folder.resolve()):
                raise EntryError(f"{shown} is outside its folder, which a bot.toml may not be.")
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a very long name)
            place = "its folder" if self.own_folder else self.folder
            raise EntryError(f"There is no strategy file {shown} in {place}.")
        try:
            with path.open("rb") as file:
                return file.read(most_mb * 2**20 + 1)
        except OSError as error:
            raise EntryError(f"Cannot read {path}: {error.strerror}.") from None


class FileBot(Bot):
    """A missing branch leaves its codes uncracked, as in grading, and is no fault."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        asked = time.monotonic()
        guess = self._tree.guess_after(position.turns)
        checked = guess and legal_guess(position, guess, written(guess).encode(), None)
        if isinstance(checked, Fault):
            return checked
        return Answer(guess, time.monotonic() - asked)
