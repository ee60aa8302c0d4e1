"""A game: a maker, the guesses made against it, and where that leaves the player."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import narrow_by_turns
from codebreaker_engine.games.makers import maker_for, take_turn
from codebreaker_engine.rules.legality import is_won
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Row, RowLike, Turn
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.voices import Symbols, in_callers_voice

Status = Literal["playing", "won", "lost", "gave_up"]


class Game(NamedTuple):
    """The outcome of `play`. Against the adversary, `code` is the lowest candidate.

    `remaining_after[i]` counts the candidates after `turns[i]`. Counts are None on a board with
    too many rows to count.
    """

    setup: Setup
    code: Row
    turns: tuple[Turn, ...]
    remaining_after: tuple[int | None, ...]
    status: Status

    @property
    def remaining(self) -> int | None:
        """The number of candidates now."""
        if self.turns:
            return self.remaining_after[-1]
        return self.setup.size if self.setup.is_countable else None

    @property
    def guesses_left(self) -> int:
        """The guesses that the limit allows and that were not made."""
        return self.setup.max_guesses - len(self.turns)

    @property
    def position(self) -> Position:
        """What the player knows."""
        return Position(self.setup, self.turns)


@in_callers_voice
def play(
    setup: Setup,
    code: RowLike,
    guesses: Sequence[RowLike] = (),
    *,
    give_up: bool = False,
    language: str = "en",
    symbols: Symbols = None,
    budget: Budget | None = None,
) -> Game:
    """Replay the guesses against a code or the adversary. Giving up after the end changes nothing.

    >>> game = play(Setup(), (6, 2, 1, 4), [(1, 1, 2, 2)])
    >>> game.turns, game.remaining, game.status
    ((Turn(guess=(1, 1, 2, 2), exact=0, misplaced=2),), 96, 'playing')
    """
    budget = budget or Budget.unlimited()
    guesses = list(guesses)
    budget.spend(prices.checking_steps(setup, len(guesses)))
    maker = maker_for(setup, code, budget)
    turns: list[Turn] = []
    for index, guess in enumerate(guesses):
        turns.append(take_turn(setup, turns, maker, guess, ("guesses", index)))
    counts = narrow_by_turns(setup, turns, budget)[1] if setup.is_countable else [None] * len(turns)
    return Game(setup, maker.code, tuple(turns), tuple(counts), _status(setup, turns, give_up))


def playing_steps(setup: Setup, guesses: int, adversary: bool = False) -> int:
    """The most that `play` can take from a budget."""
    steps = prices.checking_steps(setup, guesses)
    if setup.is_countable:
        steps += prices.narrowing_steps(setup, guesses)
        if adversary:
            steps += playing_steps(setup, 0) + guesses * prices.adversary_steps(setup)
    return steps


def _status(setup: Setup, turns: Sequence[Turn], give_up: bool) -> Status:
    if is_won(setup, turns):
        return "won"
    if len(turns) == setup.max_guesses:
        return "lost"
    return "gave_up" if give_up else "playing"
