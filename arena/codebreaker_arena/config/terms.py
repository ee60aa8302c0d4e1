"""An event: who plays, and under what rules.

A field of `RoundTerms` or `EventTerms` is an option, and is stored and compared, with no more code.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, InstanceOf

from codebreaker_arena.bots.entrant import BotProtocol, Entrant
from codebreaker_arena.forms import Form, Name, TypedPath
from codebreaker_arena.limits import MODEL_MOVE_TIME, PLAYS_ON, Limits, SandboxTerms
from codebreaker_engine import Row, Setup

_OneOrMorePaths = Annotated[
    tuple[TypedPath, ...], BeforeValidator(lambda paths: [paths] if type(paths) is str else paths)
]


class RoundTerms(Form):
    """`games` is None when all codes are played. An event that lists no rounds has one, unnamed."""

    name: Name | None = None
    games: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    same_codes: bool = False
    secret: bool | None = None
    game_points: Annotated[str, AfterValidator(lambda text: " ".join(text.split()))] | None = None


class Round(RoundTerms):
    """`codes` is the organiser's own list, and without one `key` draws a sample."""

    setup: InstanceOf[Setup]
    limits: Limits = Limits()
    sets_move_time: bool = False
    sets_max_faults: bool = True
    key: str | None = Field(None, repr=False)
    codes: tuple[Row, ...] | None = Field(None, repr=False)

    def limits_for(self, entrant: Entrant) -> Limits:
        """The defaults suit a program. A limit that the organiser has set binds a model too."""
        if not entrant.is_model:
            return self.limits
        move_time = self.limits.move_time if self.sets_move_time else MODEL_MOVE_TIME
        max_faults = self.limits.max_faults if self.sets_max_faults else PLAYS_ON
        return replace(self.limits, move_time=move_time, max_faults=max_faults)

    @property
    def mode(self) -> str:
        return "all" if self.games is None else "sampled"

    @property
    def games_each(self) -> int:
        return self.games or self.setup.size

    @property
    def shares_codes(self) -> bool:
        """Whether game n has the same code for every bot."""
        return self.games is None or self.same_codes or self.codes is not None

    @property
    def is_secret(self) -> bool:
        """Whether its games stay out of the feedback. By default, those of shared codes do."""
        return bool(self.games) and self.shares_codes if self.secret is None else self.secret


class EntryDefaults(Form):
    """What a bot.toml need not say. The files of `common` are laid over each entry's."""

    run: str | None = None
    build: str | None = None
    protocol: BotProtocol | None = None
    symbols: str | None = None
    common: TypedPath | None = None


class EventTerms(Form):
    title: Name | None = None
    anonymous: bool = False
    entry: EntryDefaults | None = None
    entries: TypedPath | None = None
    sandbox: bool | None = None
    memory_mb: int = Field(SandboxTerms().memory_mb, ge=16)
    sandbox_reads: _OneOrMorePaths = ()


@dataclass(frozen=True, slots=True)
class Event:
    """All that decides the standings.

    Each round's key comes from `key`. `secrets` are the organiser's files that no bot may read.
    An event that release 1 or 2 began `has_old_points`.
    """

    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...]
    terms: EventTerms
    key: str | None = field(default=None, repr=False)
    secrets: tuple[Path, ...] = ()
    has_old_points: bool = False

    @property
    def has_rounds(self) -> bool:
        return self.rounds[0].name is not None

    @property
    def sandbox(self) -> SandboxTerms | None:
        """None where bots run as the organiser."""
        terms = self.terms
        return SandboxTerms(terms.memory_mb, terms.sandbox_reads) if terms.sandbox else None
