"""What every kind of entrant is asked, and the answers that most kinds give."""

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

    `folder` is where the paths in its spec start from, and where its command runs.
    With `own_folder`, that folder holds this bot alone, and not the event's other files.
    With `submitted`, the spec is from a bot.toml, so it may name nothing outside the folder.
    The files of `common` are laid over its own, and `problem` says why it is unplayable.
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
    # What the report calls this kind.
    label: ClassVar[str] = ""
    # Only the organiser may enter one, so a mistake in it is the organiser's to mend.
    is_organisers: ClassVar[bool] = False
    # Whether someone who knows the codes could build that knowledge into it.
    can_be_told_codes: ClassVar[bool] = True
    # The clock does not bind a bot whose work is the arena's own.
    has_deadline: ClassVar[bool] = True
    # On all codes, a bot that may play at random is asked a few questions twice.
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
        """Programs and built-in bots do. URLs and strategy files play on this machine."""
        return self.runs_a_program

    @property
    def needs_solver(self) -> bool:
        return False

    @property
    def advice(self) -> str | None:
        """What to know of something that may go wrong, though the bot plays."""
        return None

    def lasting_state(self, sandbox: SandboxTerms | None) -> Hashable:
        """Names whatever it has that outlives a round, such as a server, or else is None.

        Such a bot can remember a stopped event, and bouts that share that thing take turns.
        """
        return None

    def fingerprint(self) -> str | None:
        """A digest of a file that it plays from, outside any folder that was handed in."""
        return None

    def maker(self, setup: Setup, sandbox: SandboxTerms | None = None) -> Maker:
        """How to make its bot, once it is built. Raises for all that is wrong before it runs."""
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
