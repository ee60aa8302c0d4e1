"""Each bot's mean loss: how many guesses a move costs on average, compared with best play."""

import dataclasses
import functools
import importlib.metadata
import itertools
import json
import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings.optima import Optimum
from codebreaker_engine import Budget, Position, Row, Setup, Turn

# The budget is in steps and not seconds, so that every machine reviews the same games. These take
# about 2 s for a round, and 0.1 s more for each bot.
_STEPS_FOR_A_ROUND = 2_000_000_000
_STEPS_FOR_A_BOT = 100_000_000
_STEPS_FOR_A_MOVE = 300_000_000
_SAMPLE_GAMES = 30
_REVIEWED_TURNS = 30
_WEAK_MOVES_SHOWN = 3
_LEAST_LOSS_SHOWN = 0.01


class Rating(NamedTuple):
    """A move's loss, the best guess in its place, and the steps that it took to find those."""

    loss: float
    best: Sequence[int]
    is_proven: bool
    steps: int


class Loss(NamedTuple):
    """A mean loss, with the numbers of moves and of games that it was taken over."""

    mean: float
    moves: int
    games: int


class WeakMove(NamedTuple):
    """`game` and `turn` count from 0."""

    loss: float
    game: int
    turn: int
    better: Row


class Reviews:
    """The moves rated so far. They are kept in a file, so that an update rates only new ones."""

    def __init__(self, setup: Setup, folder: Path = Path(os.devnull)) -> None:
        self._setup = setup
        self._rated: dict[str, Rating] = {}
        self.path = folder / f"{'-'.join(map(str, dataclasses.astuple(setup))).lower()}.json"

    def rate(self, turns: tuple[Turn, ...]) -> Rating:
        """Rate the guess of the last turn. Its clue does not matter, so the key leaves it out."""
        key = " ".join(f"{'.'.join(map(str, guess))}={a},{b}" for guess, a, b in turns)
        key = key.rpartition("=")[0]
        if key not in self._rated:
            self._rated[key] = self._kept.get(key) or self._rate_afresh(turns)
        return self._rated[key]

    def as_json(self) -> Iterator[str]:
        yield json.dumps({_release(): self._rated or self._kept})

    @functools.cached_property
    def _kept(self) -> dict[str, Rating]:
        try:
            kept = dict(json.loads(self.path.read_bytes())[_release()])
            return {key: Rating(*rating) for key, rating in kept.items()}
        except (OSError, ValueError, LookupError, TypeError):
            return {}

    def _rate_afresh(self, turns: tuple[Turn, ...]) -> Rating:
        from codebreaker_engine.solver.hints.ratings import loss_and_best  # slow to load

        budget = Budget(_STEPS_FOR_A_MOVE)
        found = loss_and_best(Position(self._setup, turns[:-1]), turns[-1].guess, budget)
        return Rating(*found, _STEPS_FOR_A_MOVE - budget.left)


@functools.cache
def _release() -> str:
    return importlib.metadata.version("code-breaker")


def review_round(
    cards: Sequence[Scorecard], optimum: Optimum | None, reviews: Reviews
) -> dict[str, list[WeakMove]]:
    """Each bot's rated moves: one more game of every bot in each pass, until the steps run out."""
    games = {card.name: games_to_review(card, optimum) for card in cards}
    cards = [card for card in cards if games[card.name]]
    allowance = Budget(_STEPS_FOR_A_ROUND + _STEPS_FOR_A_BOT * len(cards))
    moves: dict[str, list[WeakMove]] = {card.name: [] for card in cards}
    paid_for = set()
    for numbers in itertools.zip_longest(*(games[card.name] for card in cards)):
        for card, number in zip(cards, numbers, strict=True):
            turns = () if number is None else card.game(number).turns[:_REVIEWED_TURNS]
            for turn in range(len(turns)):
                loss, best, _, steps = reviews.rate(turns[: turn + 1])
                # A stored rating is charged like a new one, so the cache changes no result.
                if (move := (*turns[:turn], turns[turn].guess)) not in paid_for:
                    paid_for.add(move)
                    allowance.spend_up_to(steps)
                moves[card.name].append(WeakMove(loss, number, turn, tuple(best)))
        if not allowance.left:
            break
    return moves


def mean_loss(card: Scorecard, optimum: Optimum | None, moves: Sequence[WeakMove]) -> Loss | None:
    """Large boards have no review, and a bot that never moved has no loss."""
    if optimum and _follows_from_total(card):
        total = card.grade.total
        return Loss((total - optimum.total) / total, total, card.games)
    games = len({move.game for move in moves})
    return Loss(sum(move.loss for move in moves) / len(moves), len(moves), games) if moves else None


def weakest(card: Scorecard, moves: Sequence[WeakMove]) -> list[WeakMove]:
    """The same guess after the same clues is shown once, however many games met it."""
    distinct: dict[object, WeakMove] = {}
    for move in sorted(moves, key=lambda move: (-move.loss, move.game)):
        if move.loss < _LEAST_LOSS_SHOWN or len(distinct) == _WEAK_MOVES_SHOWN:
            break
        *before, (guess, _, _) = card.game(move.game).turns[: move.turn + 1]
        distinct.setdefault((*before, guess), move)
    return list(distinct.values())


def games_to_review(card: Scorecard, optimum: Optimum | None) -> list[int]:
    """Where the total gives the mean loss, only the worst games are rated, for feedback."""
    if not card.setup.is_solvable:
        return []
    if optimum and _follows_from_total(card):
        return card.worst_numbers[:_WEAK_MOVES_SHOWN] if card.grade.total > optimum.total else []
    # Steps of the golden ratio spread the sample evenly, however early the budget runs out.
    golden = (math.sqrt(5) - 1) / 2
    spread = (int(step * golden % 1 * card.games) for step in range(1, _SAMPLE_GAMES + 1))
    numbers = range(card.games) if card.games <= _SAMPLE_GAMES else dict.fromkeys(spread)
    return [number for number in numbers if card.guesses_in(number)]


def _follows_from_total(card: Scorecard) -> bool:
    """Over all codes, the losses of all moves add up to the guesses taken beyond the optimum."""
    return card.round.games is None and card.grade.solved == card.games
