"""What the API and the command answer. These forms are plain dicts, which are quick to make."""

import datetime
from collections.abc import Iterable
from typing import cast

from typing_extensions import TypeAliasType

import codebreaker_engine as engine
from codebreaker_engine.games.game import Status
from codebreaker_engine.solver.hints.strategies import StrategyName
from codebreaker_engine.solver.hints.verdicts import Luck, Verdict
from codebreaker_wire.fields import Described, JsonObject
from codebreaker_wire.setup import WholeSetup, setup_to_json

Row = TypeAliasType("Row", list[int])


def attributes(form: type[Described], source: object) -> JsonObject:
    """A form whose fields are the attributes of those names, with rows as lists."""
    values = {name: getattr(source, name) for name in form.__annotations__}
    return {name: list(value) if type(value) is tuple else value for name, value in values.items()}


class Clue(Described):
    exact: int
    """Pegs of the right colour in the right place."""
    misplaced: int
    """Pegs whose colour is elsewhere in the code."""


class _Guessed(Described):
    guess: Row


class Turn(_Guessed, Clue):
    """A guess with its clue."""

    remaining: int | None
    """The number of candidates after this turn."""


class Game(Described):
    """A game as its player may see it."""

    setup: WholeSetup
    seed: int | None
    """Send it back with each guess. Null if the code comes from elsewhere."""
    date: datetime.date | None
    series: str | None
    """Send it back with the seed or the date. Null if the code comes from elsewhere."""
    status: Status
    turns: list[Turn]
    remaining: int | None
    """The number of candidates: the codes that fit every clue. Null past 1,000,000 rows."""
    guesses_left: int
    code: Row | None
    """Null until the game is over."""


def game_to_json(
    game: engine.Game, seed: int | None, date: datetime.date | None, series: str | None
) -> Game:
    return {
        "setup": setup_to_json(game.setup),
        "seed": seed,
        "date": date,
        "series": series,
        "status": game.status,
        "turns": [
            {"guess": list(guess), "exact": exact, "misplaced": misplaced, "remaining": remaining}
            for (guess, exact, misplaced), remaining in zip(
                game.turns, game.remaining_after, strict=True
            )
        ],
        "remaining": game.remaining,
        "guesses_left": game.guesses_left,
        "code": None if game.status == "playing" else list(game.code),
    }


class Hint(Described):
    guess: Row
    strategy: StrategyName
    fits: bool
    """Whether the guess is a candidate, and so could win at once."""
    remaining: int | None
    """The number of candidates before this guess. Null past 1,000,000 rows."""
    optimal: bool
    """Whether it is proven that no guess is better."""
    expected_guesses: float | None
    """The average number of guesses from here, this one included. Null unless proven."""
    win_chance: float | None
    """The chance of cracking the code within the limit, by best play. Null unless proven."""


def hint_to_json(hint: engine.Hint) -> Hint:
    return cast(Hint, attributes(Hint, hint))


class Conflict(Described):
    """A turn that rules a row out, and the clue that it would have got if the row were the code."""

    turn: int
    """Counted from 0."""
    exact: int
    misplaced: int


def conflicts_to_json(conflicts: Iterable[tuple[int, int, int]]) -> list[Conflict]:
    return [
        {"turn": turn, "exact": exact, "misplaced": misplaced}
        for turn, exact, misplaced in conflicts
    ]


class Check(Described):
    fits: bool
    """Whether the row could be the code."""
    detail: str
    """For people: the first reason why not."""
    conflicts: list[Conflict]


def check_to_json(check: engine.Check) -> Check:
    conflicts = conflicts_to_json(check.conflicts)
    return {"fits": check.fits, "detail": check.detail, "conflicts": conflicts}


class Candidates(Described):
    remaining: int
    """The number of all the candidates, whatever the offset and the limit."""
    codes: list[Row]
    """In lexicographic order."""


class ReviewedTurn(_Guessed, Clue):
    remaining: int
    """The number of candidates after this turn."""
    fits: bool
    """Whether the guess was a candidate when it was made."""
    best_guess: Row
    optimal: bool
    """Whether `best_guess` is proven best."""
    loss: float | None
    """The guesses that this one threw away on average, against best play. Null unless proven."""
    expected_remaining: float
    """The candidates that this guess leaves on average. A lower `remaining` was luck."""
    risk: float | None
    """The chance of winning that this guess threw away. Null unless proven."""
    estimated_loss: float
    """`loss` where that is proven, and else an estimate of it."""
    verdict: Verdict
    """How good the guess was, whatever its clue."""
    luck: Luck | None
    """How kind the clue was. Null if the guess could get only one."""


class Review(Described):
    turns: list[ReviewedTurn]


def review_to_json(turns: Iterable[engine.ReviewedTurn]) -> Review:
    return {"turns": [cast(ReviewedTurn, attributes(ReviewedTurn, turn)) for turn in turns]}


class Grade(Described):
    """How a tree did against every code. An uncracked code costs `max_guesses + 1`."""

    setup: WholeSetup
    games: int
    solved: int
    total: int
    """The costs of all the codes, summed."""
    average: float
    worst: int
    histogram: dict[str, int]
    """For each cost, the number of codes that had it."""
    unsolved_example: Row | None
