"""The organiser's options, from a file or from flags, and the event that they describe."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, create_model

from codebreaker_arena.config.formula import points_table
from codebreaker_arena.config.key import read_key
from codebreaker_arena.config.terms import EntryDefaults, OneOrMore, Round, RoundTerms
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.forms import Form, Name, TypedPath
from codebreaker_arena.limits import FOR_A_MODEL, Limits, SandboxTerms
from codebreaker_arena.text import printable
from codebreaker_engine import CodeBreakerError, Row, Setup
from codebreaker_engine.errors import echo
from codebreaker_engine.rules.legality import check_code
from codebreaker_engine.rules.setup import SOLVABLE_BOARDS
from codebreaker_wire.code_lists import read_codes
from codebreaker_wire.symbols import Symbols

SETUP_OPTIONS = {each.name: (each.type, each.default) for each in dataclasses.fields(Setup)}
_LIMIT_OPTIONS = {each.name: (each.type, each.default) for each in dataclasses.fields(Limits)}
# The arena fills these in by itself, so no file can set them.
OUR_OPTIONS = ("listed", "is_league", "secrets")

if TYPE_CHECKING:
    _Rules = Form
else:
    _Rules = create_model("Rules", __base__=Form, **SETUP_OPTIONS, **_LIMIT_OPTIONS)


def _check_offset(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        example = f"{moment:%Y-%m-%dT%H:%M:%S}+02:00"
        raise ValueError(f"deadline needs a time and its offset from UTC, like {example}")
    return moment


class RoundOptions(RoundTerms, _Rules):
    """The options that a round may set for itself, including those of its setup and its limits."""

    codes: TypedPath | None = None
    code_symbols: str | None = None
    # This holds the rows of the file `codes`, once it has been read.
    listed: tuple[Row, ...] | None = Field(None, repr=False)

    @property
    def setup(self) -> Setup:
        return Setup(**self.picked(SETUP_OPTIONS))

    @property
    def for_a_round(self) -> dict[str, Any]:
        return {name: v for name, v in self.given.items() if name in RoundOptions.model_fields}

    def picked(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def under(self, winning: Mapping[str, Any]) -> Self:
        """Override these options. New `codes` cancel the old `games`, so all are played."""
        kept = {key: v for key, v in self.given.items() if key != "games" or "codes" not in winning}
        return type(self)().changed(**kept | dict(winning))


class Options(RoundOptions):
    """Every option of a file or a flag. Fields with `exclude` are not stored with the event."""

    rounds: tuple[RoundOptions, ...] = ()
    title: Name | None = None
    anonymous: bool = True
    entries: TypedPath | None = None
    entry: EntryDefaults = Field(default_factory=EntryDefaults)
    deadline: Annotated[datetime, AfterValidator(_check_offset)] | None = None
    tries_per_day: Annotated[int, Field(ge=1)] | None = None
    memory_mb: int = Field(SandboxTerms().memory_mb, ge=16)
    # Toolchains do not move with an event's folder, so these are stored as absolute paths.
    sandbox_reads: OneOrMore[Annotated[TypedPath, PlainSerializer(str)]] = ()
    is_league: bool = False
    # No bot may read these files, nor the lists of codes and the folder of entries.
    secrets: tuple[TypedPath, ...] = ()

    roster: TypedPath | None = Field(None, exclude=True)
    join_word: Name | None = Field(None, repr=False, exclude=True)
    max_joiners: int = Field(500, ge=0, exclude=True)
    out: TypedPath | None = Field(None, exclude=True)
    key: Annotated[str, BeforeValidator(read_key)] | None = Field(None, repr=False, exclude=True)
    sandbox: bool = Field(True, exclude=True)
    jobs: int = Field(1, ge=1, exclude=True)
    cluster: str | None = Field(None, exclude=True)
    review: bool = Field(True, exclude=True)
    moves: bool = Field(False, exclude=True)

    def with_flags(self, flags: Mapping[str, Any]) -> Self:
        """The command line wins over the file, in every round."""
        typed = Options.read(flags)
        rounds = tuple(own.under(typed.for_a_round) for own in self.rounds)
        return self.under({"rounds": rounds, **typed.given})

    def by_round(self) -> list[RoundOptions]:
        top = RoundOptions().changed(**self.for_a_round)
        numbered = enumerate(self.rounds, 1)
        return [top.under({"name": f"Round {n}", **own.given}) for n, own in numbered] or [top]

    def with_rounds(self, rounds: Iterable[RoundOptions]) -> Self:
        """Replace the rounds with complete ones, and drop the defaults for rounds at the top."""
        top = {name: v for name, v in self.given.items() if name not in RoundOptions.model_fields}
        whole = tuple(own.changed(name=own.name) for own in rounds)
        return type(self)().changed(**top | {"rounds": whole})

    def over(self, stored: Self) -> Self:
        """Lay these options over those of a resumed event. What they leave out stays as it was."""
        before = {own.name: own for own in stored.rounds}
        changes = {own.name: own.given for own in self.by_round()}
        if not self.rounds:
            changes = dict.fromkeys(before, self.for_a_round)
        return stored.changed(**self.given).with_rounds(
            before.get(name, RoundOptions()).changed(
                **given, **{"listed": None} if "codes" in given else {}
            )
            for name, given in changes.items()
        )


class Event(NamedTuple):
    """Its `options` have every round spelled out and every list read, so they can be stored."""

    options: Options
    rounds: tuple[Round, ...]
    key: str

    @property
    def has_rounds(self) -> bool:
        return self.rounds[0].name is not None

    @property
    def is_drawn(self) -> bool:
        return any(one.games and not one.codes for one in self.rounds)

    @property
    def sandbox(self) -> SandboxTerms | None:
        """This is None if the sandbox is off, and bots run with the organiser's rights."""
        options = self.options
        return SandboxTerms(options.memory_mb, options.sandbox_reads) if options.sandbox else None

    @property
    def secrets(self) -> list[Path]:
        options = self.options
        paths = [*options.secrets, options.entries, options.roster]
        paths += [own.codes for own in options.rounds]
        return [path.resolve() for path in paths if path]


def make_event(options: Options, key: str, say: Callable[..., None] = lambda *_: None) -> Event:
    made = [_make_round(own, say) for own in options.by_round()]
    event = Event(options.with_rounds(own for own, _ in made), tuple(one for _, one in made), key)
    check_distinct("rounds", [round_.name or "" for round_ in event.rounds])
    _check_formulas(event.rounds)
    return event


def check_distinct(things: str, names: Iterable[str]) -> None:
    # Names are compared as they are printed, since two rows that read alike could be disputed.
    for name, count in Counter(map(printable, names)).most_common(1):
        if count > 1:
            raise ArenaError(f"{count} {things} are called {echo(name)}. Give each its own name.")


def _check_formulas(rounds: Sequence[Round]) -> None:
    for round_ in rounds:
        if round_.game_points:
            points_table(round_.game_points, round_.setup)
        elif any(other.game_points for other in rounds):
            raise ArenaError(
                f"The round {echo(round_.name)} needs game_points too, since the rounds' points "
                "are added up. One formula at the top of the file serves every round."
            )


def _make_round(own: RoundOptions, say: Callable[..., None]) -> tuple[RoundOptions, Round]:
    """Return the options with their list of codes read in, and the round that they describe."""
    terms = own.picked(RoundTerms.model_fields)
    limits = own.picked(_LIMIT_OPTIONS.keys() & own.given.keys())
    terms |= {"limits": limits, "model_limits": FOR_A_MODEL | limits}
    try:
        setup = own.setup
        if own.codes and not own.listed:
            symbols = Symbols(own.code_symbols, setup.colours) if own.code_symbols else None
            listed, notes = read_codes(own.codes, setup, symbols)
            say(*notes)
            own = own.changed(listed=listed)
        if own.listed:
            codes = [check_code(setup, code) for code in own.listed[: own.games]]
            terms |= {"codes": codes, "games": len(codes)}
        elif not own.games and not setup.is_solvable:
            raise ArenaError(
                f"All codes can be played on a board of {SOLVABLE_BOARDS}. Play a sample with "
                "--games, or your own list with --codes."
            )
        return own, Round.read({"setup": setup, **terms})
    except CodeBreakerError as error:
        place = "" if own.name is None else f"In the round {echo(own.name)}: "
        raise ArenaError(printable(place + error.detail)) from None
