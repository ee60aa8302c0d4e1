"""The base class of all entrants, with the defaults that suit most kinds."""

import contextlib
import hashlib
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.errors import EntryError
from codebreaker_arena.forms import Form, Name, Text
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Setup
from codebreaker_wire.symbols import Symbols

Maker = Callable[[Conditions], Bot]
BotProtocol = Annotated[
    Literal["json", "lines"],
    BeforeValidator(lambda name: name.strip().lower() if isinstance(name, str) else name),
]


class Entrant(Form):
    """A name, and how its bot is run. The subclasses are in `kinds`.

    Its command runs in `folder`, and the paths in its spec start from there.
    `own_folder` is true if that folder holds this bot alone, and none of the event's files.
    `submitted` is true if the spec is from a bot.toml, which may name nothing outside the folder.
    The files of `common` are laid over its own, and `problem` says why it cannot play.
    """

    name: Name
    spec: Text = Field("", validation_alias=AliasChoices("run", "spec"))
    folder: Path
    own_folder: bool = False
    submitted: bool = False
    build: Text | None = None
    protocol: BotProtocol = "json"
    symbols: Text | None = None
    nickname: Name | None = None
    common: Path | None = None
    problem: str | None = None

    # A spec of this kind begins with one of these.
    schemes: ClassVar[tuple[str, ...]] = ()
    # The report calls this kind by this name.
    label: ClassVar[str] = ""
    # If only the organiser may enter this kind, a mistake in one stops the event.
    is_organisers: ClassVar[bool] = False
    # This is true if someone who knows the codes could build them into the bot.
    can_be_told_codes: ClassVar[bool] = True
    # A bot that the arena itself plays is not held to the time limits.
    has_deadline: ClassVar[bool] = True
    # In a round on all codes, such a bot is asked a few questions twice, to see if it is random.
    may_play_at_random: ClassVar[bool] = False
    # A language model has a longer deadline, a shorter check, and figures of its own in the report.
    is_model: ClassVar[bool] = False

    def __hash__(self) -> int:
        return hash((self.name, self.spec, self.folder))

    @classmethod
    def claims(cls, fields: Mapping[str, Any]) -> bool:
        """Whether these fields, which are not yet checked, describe an entrant of this kind."""
        spec = fields.get("run", fields.get("spec"))
        return isinstance(spec, str) and spec.strip().lower().startswith(cls.schemes)

    @property
    def after_scheme(self) -> str:
        return self.spec.partition(":")[2].strip()

    @property
    def plays_whole_games(self) -> bool:
        """Whether it keeps state, and so can be asked only one move after another."""
        return False

    @property
    def questions_at_once(self) -> int:
        return 1

    @property
    def runs_a_program(self) -> bool:
        return bool(self.build)

    @property
    def goes_to_cluster(self) -> bool:
        """Programs and built-in bots go to a cluster. All other kinds play on this machine."""
        return self.runs_a_program

    @property
    def needs_solver(self) -> bool:
        return False

    @property
    def advice(self) -> str | None:
        """A warning for the organiser about a likely mistake that does not stop the bot playing."""
        return None

    def lasting_state(self, sandbox: SandboxTerms | None) -> Hashable:
        """Identify the server or files in which the bot could keep state between rounds, if any.

        Such a bot may remember codes from before a restart. Bouts that share that state take turns.
        """
        return None

    def fingerprint(self) -> str | None:
        """Return a digest of the script, tree or prompt that it uses, so that edits are noticed."""
        with contextlib.suppress(OSError, EntryError):
            if (data := self._watched_bytes()) is not None:
                return hashlib.sha256(data).hexdigest()
        return None

    def _watched_bytes(self) -> bytes | None:
        """Read the file that `fingerprint` covers, if this kind has one."""
        return None

    def maker(self, setup: Setup, sandbox: SandboxTerms | None = None) -> Maker:
        """Return a function that makes the bot, or raise if the built entrant cannot play."""
        if self.problem:
            raise EntryError(self.problem)
        if self.submitted and self.is_organisers:
            raise EntryError(
                "A bot.toml may run a command or a strategy file, not a URL or a built-in."
            )
        if self.protocol == "lines" and not self.plays_whole_games:
            raise EntryError("Only a command can speak the lines protocol.")
        try:
            return self._maker(setup, self.symbols_on(setup), sandbox)
        except RecursionError:  # os.path.realpath calls itself for each link
            raise EntryError("It names a path that leads through too many links.") from None

    def symbols_on(self, setup: Setup) -> Symbols | None:
        return Symbols(self.symbols, setup.colours) if self.symbols else None

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        raise NotImplementedError
