"""What the API is sent: games, positions and the rest.

The items of `among`, `guesses`, `turns` and `games` are validated one by one as they are used. So
the first fault is the one reported, and nothing is read past the guess limit.
"""

import datetime
import re
import secrets
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

import codebreaker_engine as engine
from codebreaker_engine import (
    Budget,
    CodeBreakerError,
    InvalidGuessError,
    InvalidRequestError,
    Position,
    Row,
    Turn,
    prices,
)
from codebreaker_engine.games.game import play
from codebreaker_engine.puzzles.drawing import LEVELS
from codebreaker_engine.rules.legality import check_code
from codebreaker_engine.rules.lists import MAX_LISTED_ROWS
from codebreaker_engine.rules.position import checked_turns
from codebreaker_engine.rules.seeds import (
    DEFAULT_SERIES,
    MAX_SEED,
    MAX_SERIES_LENGTH,
    code_for_date,
    code_for_seed,
)
from codebreaker_wire import replies
from codebreaker_wire.fields import JsonObject, show, whole_if_it_is
from codebreaker_wire.forms import Form, FormWithSetup, RowField, TypedRow, read, read_later
from codebreaker_wire.lists import check_listed, read_list
from codebreaker_wire.puzzles import Puzzle, puzzle_to_json
from codebreaker_wire.rows import MAX_PEGS, parse_row

MAX_BATCH_GAMES = 2000
_BATCH_SIZE = Field(max_length=MAX_BATCH_GAMES)
_MAKER_FIELDS = ("seed", "date", "code", "maker")
_ONLY_WITH_TURNS = ("level", "status", "remaining", "guesses_left")
_NEVER_WITH_TURNS = ("maker", "guesses", "give_up")
_TYPED_SEED = r"^\s*0{0,54}[0-9]{1,10}\s*$"


def _read_seed(value: object) -> object:
    return int(value.strip()) if isinstance(value, str) and re.match(_TYPED_SEED, value) else value


def _read_date(value: object) -> datetime.date:
    if not isinstance(value, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", value.strip(), re.ASCII):
        raise ValueError(f'Write the date as YYYY-MM-DD, like "2027-03-14", not {show(value)}')
    try:
        return datetime.date.fromisoformat(value.strip())
    except ValueError:
        raise ValueError(f"There is no {value.strip()}: the order is year, month, day") from None


_SeedNumber = Annotated[int, Field(ge=0, le=MAX_SEED)]
_SeedText = Annotated[str, Field(pattern=_TYPED_SEED)]
Seed = Annotated[_SeedNumber, BeforeValidator(_read_seed, _SeedNumber | _SeedText)]
Date = Annotated[datetime.date, BeforeValidator(_read_date)]
Series = Annotated[
    Annotated[str, Field(min_length=1, max_length=MAX_SERIES_LENGTH)] | None,
    Field(
        description="Beside a seed or a date, a name that gives a group codes of its own. The "
        f"default is `{DEFAULT_SERIES}`. It is no secret."
    ),
]
PegCount = Annotated[int, Field(ge=0, le=MAX_PEGS)]
_Numbers = Annotated[
    list[Annotated[int, BeforeValidator(whole_if_it_is)]],
    Field(max_length=MAX_PEGS, fail_fast=True),
]
Ignored = Annotated[Any, Field(description="Ignored, so that a reply can be sent back.")]
Among = Annotated[
    Annotated[list[object], read_later(Annotated[list[TypedRow], Field(min_length=1)])] | None,
    Field(
        description=f"The only rows that can be the code: up to {MAX_LISTED_ROWS:,} different "
        "ones, in any order. No reply repeats them."
    ),
]
GuessAmong = Annotated[bool | None, Field(description="Whether a guess must be in `among` too.")]
Event = Literal["game_started", "game_won"]


class GameRequest(FormWithSetup):
    """A whole game so far. It has one of `seed`, `date`, `code` and `maker`.

    A game that has not begun may have none, and then a seed is drawn.
    """

    called: ClassVar[str] = "A game"

    among: Among = None
    guess_among: GuessAmong = None
    seed: Seed | None = None
    """Decides the code."""
    date: Date | None = None
    """In place of a seed, for that day's code. In the default series it needs the standard setup,
    hard or not."""
    series: Series = None
    code: RowField | None = None
    """In place of a seed, a code that you keep. The reply shows it only when the game is over."""
    maker: Literal["adversary"] | None = None
    """In place of a seed, no fixed code: each clue is the one that leaves the most candidates."""
    guesses: Annotated[list[object], read_later(list[TypedRow])] | None = None
    """Every guess made so far, in order."""
    give_up: bool | None = None
    """Ends the game after these guesses, and shows the code."""

    def answer(self, budget: Budget | None = None) -> replies.Game:
        game = self.replay(budget)
        series = None if self.seed is None and not self.date else self.series or DEFAULT_SERIES
        return replies.game_to_json(game, self.seed, self.date, series)

    def replay(self, budget: Budget | None = None) -> engine.Game:
        setup = self._whole_setup(budget)
        maker, guesses = self._maker(setup), self.guesses or []
        if guesses and isinstance(guesses[0], int) and guesses[0] <= setup.colours:
            advice = "guesses is a list of rows, so even one has its own brackets: [[1, 1, 2, 2]]."
            raise InvalidGuessError(advice, ("guesses", 0))
        rows: list[Row] = []
        try:
            for guess in guesses[: setup.max_guesses + 1]:
                rows.append(parse_row(guess, ("guesses", len(rows)), setup))
        except InvalidGuessError:
            # If an earlier guess is illegal, this raises that error instead.
            play(setup, maker, rows, budget=budget)
            raise
        return play(setup, maker, rows, give_up=bool(self.give_up), budget=budget)

    def _whole_setup(self, budget: Budget | None) -> engine.Setup:
        return read_list(
            self.setup, self.listed, self.among, self.guess_among, budget, remember=True
        )

    def _maker(self, setup: engine.Setup) -> Row | Literal["adversary"]:
        given = [name for name in _MAKER_FIELDS if getattr(self, name) is not None]
        if len(given) > 1:
            detail = f"Send one of {', '.join(_MAKER_FIELDS)}, not both {given[0]} and {given[1]}."
            raise InvalidRequestError(detail, (given[1],))
        if (maker := self.maker or self.code) is not None:
            if self.series:
                detail = f"A series goes with a seed or a date, and this game has a {given[0]}."
                raise InvalidRequestError(detail, ("series",))
            return maker
        series = self.series or DEFAULT_SERIES
        if self.date:
            return code_for_date(self.date, setup, series=series)
        if self.seed is None:
            if self.guesses or self.give_up:
                raise InvalidRequestError(
                    "The server remembers no game, so send the seed, date, code or maker that "
                    "this one began with.",
                    ("seed",),
                )
            self.seed = secrets.randbelow(MAX_SEED + 1)
        return code_for_seed(setup, self.seed, series=series)


class TurnRequest(Form):
    """A guess with its clue."""

    called: ClassVar[str] = "A turn"

    guess: RowField
    exact: PegCount
    misplaced: PegCount | None = None
    """It may be left out only under `exact_only` scoring."""
    remaining: Ignored = None
    fits: Ignored = None
    best_guess: Ignored = None
    optimal: Ignored = None
    loss: Ignored = None
    expected_remaining: Ignored = None
    risk: Ignored = None
    estimated_loss: Ignored = None
    verdict: Ignored = None
    luck: Ignored = None


class PositionRequest(GameRequest):
    """Either a game, or a setup and `turns` from any board. `{}` is the standard opening."""

    called: ClassVar[str] = "A position"

    turns: Annotated[list[object], read_later(list[TurnRequest])] | None = None
    """In place of `guesses`. The reply about a game or a puzzle can be sent as it is, since only
    its setup and its turns are used."""
    level: Ignored = None
    status: Ignored = None
    remaining: Ignored = None
    guesses_left: Ignored = None

    def position(self, budget: Budget | None = None) -> Position:
        """What the player knows. The code is left behind, so no answer can depend on it."""
        for name in _ONLY_WITH_TURNS if self.turns is None else _NEVER_WITH_TURNS:
            if name in self.model_fields_set:
                has = f"{name} but no turns" if self.turns is None else f"both turns and {name}"
                raise InvalidRequestError(f"Send either turns or a game. This has {has}.", (name,))
        if self.turns is None:
            return self.replay(budget).position
        setup = self._whole_setup(budget)
        turns: list[Turn] = []
        try:
            for index, value in enumerate(self.turns[: setup.max_guesses + 1]):
                turn = read(TurnRequest, value, ("turns", index), setup)
                if turn.misplaced is None and setup.scorer.counts_misplaced:
                    raise InvalidRequestError(
                        "The field misplaced is missing. If only exact pegs are counted, give the "
                        'setup "scoring": "exact_only".',
                        ("turns", index, "misplaced"),
                    )
                turns.append(Turn(turn.guess, turn.exact, turn.misplaced or 0))
        except CodeBreakerError:
            if budget:
                budget.spend(prices.checking_steps(setup, len(turns)))
            # If an earlier turn is illegal, this raises that error instead.
            checked_turns(Position(setup, tuple(turns)))
            raise
        return Position(setup, tuple(turns))


class CheckRequest(PositionRequest):
    """A position, and a row to hold against its clues."""

    called: ClassVar[str] = "This body"

    guess: RowField


class NotesRequest(Form):
    """A player's notes. A step or a line of a reply has the same two fields."""

    called: ClassVar[str] = "The notes"

    pegs: Annotated[list[_Numbers], Field(max_length=MAX_PEGS)]
    """The colours that each peg may still have."""
    counts: Annotated[list[_Numbers], Field(max_length=MAX_PEGS)] | None = None
    """Each colour's `[least, most]` in the code."""


class ExplainRequest(PositionRequest):
    """A position, and perhaps a player's notes to start from."""

    notes: NotesRequest | None = None
    """They must not rule out a code that fits the clues."""

    @field_validator("notes", mode="before")
    @classmethod
    def _read_notes(cls, notes: object) -> NotesRequest:
        return read(NotesRequest, notes, ("notes",))


class PuzzleRequest(FormWithSetup):
    """It has a `seed` or a `date`. With neither, a seed is drawn."""

    called: ClassVar[str] = "A puzzle"

    level: Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])] | None = None
    """1, the default, if steps of one turn solve it; 2 if it needs a step of two; else 3."""
    seed: Seed | None = None
    date: Date | None = None
    """In place of a seed, for that day's puzzle. Any setup will do."""
    series: Series = None

    def draw(self, budget: Budget | None = None) -> Position:
        check_listed(self.setup, self.listed)
        if self.seed is None and not self.date:
            self.seed = secrets.randbelow(MAX_SEED + 1)
        return engine.puzzle(self.setup, **self._source, budget=budget)

    def reply(self, position: Position) -> Puzzle:
        return puzzle_to_json(position, **self._source)

    def answer(self, budget: Budget) -> Puzzle:
        return self.reply(self.draw(budget))

    @property
    def _source(self) -> JsonObject:
        level, series = self.level or 1, self.series or DEFAULT_SERIES
        return {"level": level, "seed": self.seed, "date": self.date, "series": series}


class ScoreRequest(FormWithSetup):
    code: RowField
    guess: RowField

    @field_validator("code")
    @classmethod
    def _check_code(cls, code: Row, info: ValidationInfo) -> Row:
        check_listed(info.data["setup"], info.data["listed"])
        return check_code(info.data["setup"], code)


class BatchRequest(Form):
    called: ClassVar[str] = "A batch"

    games: Annotated[
        list[object], _BATCH_SIZE, read_later(Annotated[list[GameRequest], _BATCH_SIZE])
    ]


class EventRequest(Form):
    """One of the page's two analytics events, which carry nothing but their name."""

    called: ClassVar[str] = "An event"

    event: Event


def read_position(value: object) -> Position:
    return read(PositionRequest, value).position()
