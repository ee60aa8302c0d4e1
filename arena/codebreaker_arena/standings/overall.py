"""The standings over all rounds."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from codebreaker_arena.bots.completions import Tokens, total_tokens
from codebreaker_arena.standings.points import mean_share
from codebreaker_arena.standings.ranks import RoundResults, Standing, ranked


class OverallStanding(NamedTuple):
    """`share` is the mean, over the rounds, of the share of its codes that it cracked."""

    rank: int
    name: str
    points: Fraction
    share: Fraction
    rounds: list[Standing]
    is_close: bool

    @property
    def tokens(self) -> Tokens | None:
        return total_tokens(each.card.tokens for each in self.rounds)


class OverallResults:
    def __init__(self, rounds: Sequence[RoundResults]) -> None:
        self.rounds = rounds
        self.rule = rule = rounds[0].rule
        played = {name: [each.by_name[name] for each in rounds] for name in rounds[0].by_name}
        self._scores = scores = {name: [row.score for row in played[name]] for name in played}
        self.standings = [
            OverallStanding(
                rank, name, rule.points(scores[name]), mean_share(scores[name]), played[name], close
            )
            for rank, name, close in ranked(
                sorted(played), lambda name: rule.place(scores[name]), self._is_close
            )
        ]

    def is_in_doubt(self, name: str) -> bool:
        return any(each.is_in_doubt(name) for each in self.rounds)

    @property
    def leaders(self) -> list[OverallStanding]:
        """Those in first place, and those next after them whom luck may have kept out of it."""

        def may_be_best(row: OverallStanding) -> bool:
            return row.share > 0 and (row.rank == 1 or self._is_close(first, row.name))

        first = self.standings[0].name
        return list(itertools.takewhile(may_be_best, self.standings))

    def _is_close(self, above: str, below: str) -> bool:
        if len(self.rounds) == 1:
            return self.rule.is_close_in_round(self._scores[above][0], self._scores[below][0])
        return self.rule.is_close(self._scores[above], self._scores[below])
