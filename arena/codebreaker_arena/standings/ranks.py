"""The standings of one round: ranks, points, and how sure they are."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings import losses, luck, optima
from codebreaker_arena.standings.losses import Loss, Reviews, WeakMove
from codebreaker_arena.standings.moves import Fit, fit_of
from codebreaker_arena.standings.points import Place, PointsRule, Score
from codebreaker_engine import Grade

Bot = TypeVar("Bot")


class Standing(NamedTuple):
    """`is_close` says that luck could explain the gap to the bot above."""

    rank: int
    score: Score
    is_close: bool

    @property
    def card(self) -> Scorecard:
        return self.score.card

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def grade(self) -> Grade:
        return self.card.grade

    @property
    def points(self) -> Fraction:
        return self.score.points

    @property
    def margin(self) -> float | None:
        """The 95% margin of a sample's average, if that says anything."""
        margin = luck.margin_of_score(self.score.round, self.card)
        return (
            margin if self.score.round.games and self.grade.solved and margin < math.inf else None
        )


def ranked(
    bots: Iterable[Bot], place: Callable[[Bot], Place], is_close: Callable[[Bot, Bot], bool]
) -> Iterator[tuple[int, Bot, bool]]:
    """Each with its rank, and whether it is close to the one above. Equals share both: 1, 1, 3."""
    rank, above = 1, None
    for _, group in itertools.groupby(sorted(bots, key=place), place):
        tied = list(group)
        close = above is not None and is_close(above, tied[0])
        yield from ((rank, bot, close) for bot in tied)
        rank, above = rank + len(tied), tied[-1]


class RoundResults:
    """What every table and file says of a round.

    What takes the solver is worked out on demand, and left out unless `review` is set.
    """

    def __init__(
        self,
        round_: Round,
        cards: Sequence[Scorecard],
        rule: PointsRule,
        *,
        review: bool = True,
        reviews: Reviews | None = None,
    ) -> None:
        self._review = review
        self.reviews = reviews or Reviews(round_.setup)
        self.round = round_
        self.cards = cards
        self.rule = rule
        scores = sorted(rule.scores(round_, cards), key=lambda score: score.card.name)
        rows = ranked(scores, rule.place_in_round, rule.is_close_in_round)
        self.standings = list(itertools.starmap(Standing, rows))
        self.by_name = {standing.name: standing for standing in self.standings}

    @property
    def needs_solver(self) -> bool:
        """Whether games are to be reviewed, which takes a few seconds."""
        listed = optima.listed_optimum(self.round.setup)
        return self._review and any(
            losses.games_to_review(self.round, one, listed) for one in self.cards
        )

    @functools.cached_property
    def optimum(self) -> optima.Optimum | None:
        """There is none for the organiser's own codes, whose pattern a bot may rightly exploit."""
        find = optima.known_optimum if self._review else optima.listed_optimum
        return None if self.round.codes else find(self.round.setup)

    @functools.cached_property
    def losses(self) -> dict[str, Loss]:
        found = (
            (
                card.name,
                losses.mean_loss(self.round, card, self.optimum, self._moves.get(card.name, ())),
            )
            for card in self.cards
        )
        return {name: loss for name, loss in found if loss} if self._review else {}

    @functools.cached_property
    def fits(self) -> dict[str, Fit]:
        """For the models alone, best first."""
        return {row.name: fit_of(row.card) for row in self.standings if row.card.entrant.is_model}

    def weak_moves(self, card: Scorecard) -> list[WeakMove]:
        return losses.weakest(card, self._moves.get(card.name, ()))

    @functools.cached_property
    def _moves(self) -> dict[str, list[WeakMove]]:
        cards = self.cards if self._review else ()
        return losses.review_round(self.round, cards, self.optimum, self.reviews)

    @functools.cached_property
    def floor(self) -> float:
        return self.optimum.average if self.optimum else optima.floor_by_counting(self.round.setup)

    def is_unbelievable(self, card: Scorecard) -> bool:
        return self.round.key is not None and luck.is_unbelievable(card, self.floor)

    def is_in_doubt(self, name: str) -> bool:
        card = self.by_name[name].card
        return bool(card.caveats) or self.is_unbelievable(card)

    @property
    def leaders(self) -> list[Standing]:
        """Those in first place, and those next after them whom luck may have kept out of it."""
        first = self.standings[0]

        def may_be_best(row: Standing) -> bool:
            return row.grade.solved > 0 and (
                row.rank == 1 or self.rule.is_close_in_round(first.score, row.score)
            )

        return list(itertools.takewhile(may_be_best, self.standings))
