"""Standings: ranks, points, and how sure they are. One type serves a round and a whole event."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from codebreaker_arena.bots.completions import Tokens, total_tokens
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings import luck
from codebreaker_arena.standings.points import Score, mean_share, rule_of
from codebreaker_engine import Grade


class Standing(NamedTuple):
    """It has a score for each round. `is_close` says that luck could explain the gap above it."""

    rank: int
    scores: Sequence[Score]
    points: Fraction
    is_close: bool

    @property
    def card(self) -> Scorecard:
        """The first round's card. `grade` and `margin` also describe only that round."""
        return self.scores[0].card

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def grade(self) -> Grade:
        return self.card.grade

    @property
    def games(self) -> int:
        return sum(score.card.games for score in self.scores)

    @property
    def solved(self) -> int:
        return sum(score.grade.solved for score in self.scores)

    @property
    def share(self) -> Fraction:
        return mean_share(self.scores)

    @property
    def tokens(self) -> Tokens | None:
        return total_tokens(score.card.tokens for score in self.scores)

    @property
    def margin(self) -> float | None:
        """The 95% margin of the average, or None if it is exact, unbounded or of no solved game."""
        margin = luck.margin_of_score(self.card)
        return margin if self.grade.solved and 0 < margin < math.inf else None

    @property
    def is_in_doubt(self) -> bool:
        return any(score.card.caveats for score in self.scores)


class Standings:
    """`cards` has a list for each round. Equal scores share a rank: 1, 1, 3."""

    def __init__(self, cards: Sequence[Sequence[Scorecard]]) -> None:
        self.rule = rule = rule_of(cards[0][0].round)
        by_bot = zip(*map(rule.scores, cards), strict=True)
        placed = sorted(by_bot, key=lambda scores: (rule.place(scores), scores[0].card.name))
        self.standings: list[Standing] = []
        for _, group in itertools.groupby(placed, rule.place):
            tied, rank = list(group), len(self.standings) + 1
            is_close = rank > 1 and rule.is_close(self.standings[-1].scores, tied[0])
            self.standings += [Standing(rank, own, rule.points(own), is_close) for own in tied]
        self.by_name = {standing.name: standing for standing in self.standings}

    @property
    def leaders(self) -> list[Standing]:
        """Those in first place, and those next after them whom luck may have kept out of it."""

        def may_be_best(row: Standing) -> bool:
            return row.share > 0 and (row.rank == 1 or self.rule.is_close(first, row.scores))

        first = self.standings[0].scores
        return list(itertools.takewhile(may_be_best, self.standings))
