"""The rules of a round, and what the event's file says of every entry."""

from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, InstanceOf

from codebreaker_arena.bots.entrant import BotProtocol, Entrant
from codebreaker_arena.forms import Form, Name, TypedPath
from codebreaker_arena.limits import FOR_A_MODEL, Limits
from codebreaker_arena.sandbox.folders import is_hidden
from codebreaker_engine import Row, Setup

_Item = TypeVar("_Item")
OneOrMore = Annotated[
    tuple[_Item, ...], BeforeValidator(lambda items: [items] if type(items) is str else items)
]


class RoundTerms(Form):
    """`games` is None if all codes are played. `name` is None if the event lists no rounds."""

    name: Name | None = None
    games: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    same_codes: bool = False
    secret: bool | None = None
    game_points: Annotated[str, AfterValidator(lambda text: " ".join(text.split()))] | None = None


class Round(RoundTerms):
    """A round as it is played. `codes` is the organiser's list, or else `key` draws the codes.

    `drawn_for` is the name of the bot that they are drawn for, or empty if all bots share them.
    In a league, `stage` is "term" or "final N". `is_stand_in` is true if drawn codes replace all
    codes, as they do for a bot that plays at random.
    """

    setup: InstanceOf[Setup]
    limits: Limits = Limits()
    model_limits: Limits = Limits(**FOR_A_MODEL)
    codes: tuple[Row, ...] | None = Field(None, repr=False)
    key: str | None = Field(None, repr=False)
    drawn_for: str = ""
    stage: str | None = None
    is_stand_in: bool = False
    is_practice: bool = False

    def limits_for(self, entrant: Entrant) -> Limits:
        return self.model_limits if entrant.is_model else self.limits

    def drawn_instead(self) -> Self:
        return self.changed(games=self.setup.size, is_stand_in=True)

    @property
    def mode(self) -> str:
        return "all" if self.games is None else "sampled"

    @property
    def games_each(self) -> int:
        return self.games or self.setup.size

    @property
    def shares_codes(self) -> bool:
        """Whether game n has the same code for every bot that has no key of its own."""
        return bool(self.games is None or self.same_codes or self.codes or self.stage)

    @property
    def is_secret(self) -> bool:
        """Whether feedback hides its games. By default it does if bots share a sample or list."""
        if self.stage and self.key:
            return True
        return bool(self.games) and self.shares_codes if self.secret is None else self.secret


def _check_need(name: str) -> str:
    if any(not part or is_hidden(part) for part in name.split("/")):
        raise ValueError('needs names files within an entry, like ["player.py"]')
    return name


class EntryDefaults(Form):
    """The [entry] table: defaults for each bot.toml, and `common` files to lay over each entry."""

    run: str | None = None
    build: str | None = None
    protocol: BotProtocol | None = None
    symbols: str | None = None
    common: TypedPath | None = None
    needs: OneOrMore[Annotated[str, AfterValidator(_check_need)]] = ()

    @property
    def fields(self) -> dict[str, Any]:
        return self.model_dump(exclude={"common", "needs"}, exclude_none=True)
