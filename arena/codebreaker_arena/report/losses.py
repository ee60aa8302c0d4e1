"""Each bot's mean loss: the guesses that a move of its throws away, against best play."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_arena.event.terms import Round
from codebreaker_arena.play.scorecard import PlayedGame, Scorecard
from codebreaker_arena.report.optima import Optimum
from codebreaker_engine import Budget, Position, Row, Setup, Turn

# Steps and not seconds, so that every machine reviews the same games. These take about 2 s for a
# round, and 0.1 s more for each bot.
_STEPS_FOR_A_ROUND = 2_000_000_000
_STEPS_FOR_A_BOT = 100_000_000
_STEPS_FOR_A_MOVE = 300_000_000
_SAMPLE_GAMES = 30
_REVIEWED_TURNS = 30


class Loss(NamedTuple):
    """The mean over so many `moves` of so many `games`."""

    mean: float
    moves: int
    games: int


def mean_losses(
    round_: Round, cards: Sequence[Scorecard], optimum: Optimum | None
) -> dict[str, Loss]:
    """By name. Large boards have no review, and a bot that never moved has no loss."""
    losses = _reviewed(round_.setup, cards_to_review(round_, cards, optimum))
    for card in cards:
        if optimum and _follows_from_total(round_, card):
            total = card.grade.total
            losses[card.name] = Loss((total - optimum.total) / total, total, card.games)
    return losses


def cards_to_review(
    round_: Round, cards: Sequence[Scorecard], optimum: Optimum | None
) -> list[Scorecard]:
    return [
        card
        for card in cards
        if not round_.setup.is_large
        and any(game.turns for game in sample_games(card))
        and not (optimum and _follows_from_total(round_, card))
    ]


def sample_games(card: Scorecard) -> Iterator[PlayedGame]:
    """Steps of the golden ratio leave no large gap between the games, wherever one stops."""
    golden = (math.sqrt(5) - 1) / 2
    spread = (int(step * golden % 1 * card.games) for step in range(1, _SAMPLE_GAMES + 1))
    return map(
        card.game, range(card.games) if card.games <= _SAMPLE_GAMES else dict.fromkeys(spread)
    )


def _follows_from_total(round_: Round, card: Scorecard) -> bool:
    """Over all codes, the losses of all moves add up to the guesses taken beyond the optimum."""
    return round_.games is None and card.grade.solved == card.games


def _reviewed(setup: Setup, cards: Sequence[Scorecard]) -> dict[str, Loss]:
    """One more game of every bot in each pass, until the steps or the games run out."""
    allowance = Budget(_STEPS_FOR_A_ROUND + _STEPS_FOR_A_BOT * len(cards))

    @functools.cache
    def loss_of(guess: Row, before: tuple[Turn, ...]) -> float:
        from codebreaker_engine.solver.hints.ratings import estimated_loss  # slow to load

        budget = Budget(_STEPS_FOR_A_MOVE)
        loss = estimated_loss(Position(setup, before), guess, budget)
        allowance.spend_up_to(_STEPS_FOR_A_MOVE - budget.left)
        return loss

    found: dict[str, list[list[float]]] = {card.name: [] for card in cards}
    samples = (filter(lambda game: game.turns, sample_games(card)) for card in cards)
    for games in itertools.zip_longest(*samples):
        for card, game in zip(cards, games, strict=True):
            if game:
                moves = enumerate(game.turns[:_REVIEWED_TURNS])
                found[card.name].append([loss_of(turn.guess, game.turns[:n]) for n, turn in moves])
        if not allowance.left:
            break
    return {name: _mean_of(games) for name, games in found.items()}


def _mean_of(games: list[list[float]]) -> Loss:
    moves = list(itertools.chain(*games))
    return Loss(sum(moves) / len(moves), len(moves), len(games))
