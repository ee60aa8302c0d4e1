"""The organiser's options, from a file or from flags, and the event that they describe."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self, cast

from pydantic import BeforeValidator, Field, create_model

from codebreaker_arena.config.formula import points_table
from codebreaker_arena.config.key import key_of_round, new_key, read_key
from codebreaker_arena.config.terms import Event, EventTerms, Round, RoundTerms
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.forms import Form, TypedPath
from codebreaker_arena.limits import Limits
from codebreaker_arena.text import printable
from codebreaker_engine import CodeBreakerError, Setup
from codebreaker_engine.errors import echo
from codebreaker_engine.rules.setup import SMALL_COLOURS, SMALL_PEGS
from codebreaker_wire.code_lists import ListedCodes, read_codes
from codebreaker_wire.symbols import Symbols

SETUP_OPTIONS = {each.name: (each.type, each.default) for each in dataclasses.fields(Setup)}
_LIMIT_OPTIONS = {each.name: (each.type, each.default) for each in dataclasses.fields(Limits)}

if TYPE_CHECKING:
    _Rules = Form
else:
    _Rules = create_model("Rules", __base__=Form, **SETUP_OPTIONS, **_LIMIT_OPTIONS)


class RoundOptions(RoundTerms, _Rules):
    """What a round may set for itself. That includes each field of its setup and its limits."""

    codes: TypedPath | None = None
    code_symbols: str | None = None

    @property
    def setup(self) -> Setup:
        return Setup(**self.picked(SETUP_OPTIONS))

    def listed_codes(self, setup: Setup) -> ListedCodes:
        symbols = Symbols(self.code_symbols, setup.colours) if self.code_symbols else None
        return read_codes(self.codes, setup, symbols) if self.codes else ListedCodes((), [])

    def picked(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def under(self, winning: Mapping[str, Any]) -> Self:
        """A list of codes is played whole, unless `games` is given beside it or over it."""
        kept = {key: v for key, v in self.given.items() if key != "games" or "codes" not in winning}
        return cast(Self, self.model_construct(**(kept | dict(winning))))


class Options(RoundOptions, EventTerms):
    """All that a file or a flag can say. Those declared here are not kept among the terms."""

    out: TypedPath | None = None
    key: Annotated[str, BeforeValidator(read_key)] | None = Field(None, repr=False)
    jobs: int = Field(1, ge=1)
    cluster: str | None = None
    review: bool = True
    moves: bool = False
    rounds: tuple[RoundOptions, ...] = ()
    file: TypedPath | None = None

    def with_flags(self, flags: Mapping[str, Any]) -> Self:
        """The command line wins over the file, in every round."""
        given = Options.read(flags).given
        for_rounds = {name: given[name] for name in given if name in RoundOptions.model_fields}
        rounds = tuple(own.under(for_rounds) for own in self.rounds)
        return self.under({"rounds": rounds, **given})

    def by_round(self) -> list[RoundOptions]:
        numbered = enumerate(self.rounds, 1)
        return [self.under({"name": f"Round {n}", **own.given}) for n, own in numbered] or [self]


def make_event(options: Options, say: Callable[..., None] = lambda *_: None) -> Event:
    """The event before anyone has joined it."""
    key, by_round = options.key or new_key(), options.by_round()
    rounds = tuple(_make_round(own, key, say) for own in by_round)
    _check_distinct("rounds", [round_.name or "" for round_ in rounds])
    check_formulas(rounds)
    is_drawn = any(round_.key for round_ in rounds)
    if options.key and not is_drawn:
        raise ArenaError("A key draws the codes of a sampled event, so it needs --games.")
    terms = EventTerms(**options.picked(EventTerms.model_fields))
    if terms.sandbox is None:
        terms = terms.changed(sandbox=bool(options.entries or options.cluster))
        if "memory_mb" in options.given and not terms.sandbox:
            raise ArenaError("memory_mb is a limit of the sandbox, so it needs --sandbox.")
    secrets = distinct_paths(options.file, *(own.codes for own in by_round))
    return Event((), rounds, terms, key if is_drawn else None, secrets)


def distinct_paths(*paths: Path | None) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(path.resolve() for path in paths if path))


def check_entrants(event: Event) -> None:
    if not event.entrants:
        entries = event.terms.entries
        raise ArenaError(
            printable(f"There are no bots in {entries}. Each needs a folder or an archive.")
            if entries
            else "There are no bots. Give --bot NAME=SPEC, --entries DIR, or a file with [bots]."
        )
    _check_distinct("bots", [entrant.name for entrant in event.entrants])
    for entrant in event.entrants:
        if event.key and not entrant.submitted and event.key in repr(entrant).lower():
            raise ArenaError("A bot's name or SPEC holds the key, which no bot may know.")


def check_formulas(rounds: Sequence[Round]) -> None:
    for round_ in rounds:
        if round_.game_points:
            points_table(round_.game_points, round_.setup)
        elif any(other.game_points for other in rounds):
            raise ArenaError(
                f"The round {echo(round_.name)} needs game_points too, since the rounds' points "
                "are added up. One formula at the top of the file serves every round."
            )


def _make_round(options: RoundOptions, key: str, say: Callable[..., None]) -> Round:
    terms = options.picked(RoundTerms.model_fields)
    terms |= {f"sets_{limit}": limit in options.given for limit in ("move_time", "max_faults")}
    try:
        setup = options.setup
        if options.codes:
            codes, notes = options.listed_codes(setup)
            say(*notes)
            terms |= {"codes": codes[: options.games], "games": len(codes[: options.games])}
        elif options.games:
            terms["key"] = key_of_round(key, options.name)
        elif setup.is_large:
            raise ArenaError(
                f"All codes can be played with at most {SMALL_PEGS} pegs and {SMALL_COLOURS} "
                f"colours, and this board has {setup.pegs} and {setup.colours}. Play a sample with "
                "--games, or your own list with --codes."
            )
        return Round.read({"setup": setup, "limits": options.picked(_LIMIT_OPTIONS), **terms})
    except CodeBreakerError as error:
        if options.name is None:
            raise
        raise ArenaError(f"In the round {echo(options.name)}: {error.detail}") from None


def _check_distinct(things: str, names: Iterable[str]) -> None:
    # Names are compared as they are printed, since two rows that read alike could be disputed.
    [(name, count)] = Counter(map(printable, names)).most_common(1)
    if count > 1:
        raise ArenaError(f"{count} {things} are called {echo(name)}. Give each a name of its own.")
