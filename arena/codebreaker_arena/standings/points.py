"""The rules that turn games into points, and points into places. Fractions keep ties exact."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from codebreaker_arena.config.formula import GameEnding, points_table
from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings import luck
from codebreaker_engine import Grade

_WHOLE = Fraction(1)
# A place is a key for sorting, and the lowest ranks first.
Place = tuple[int | Fraction, ...]


class Score(NamedTuple):
    """One bot's round. `pace` is the leader's total of guesses divided by this bot's."""

    card: Scorecard
    points: Fraction
    pace: Fraction

    @property
    def grade(self) -> Grade:
        return self.card.grade

    @property
    def share(self) -> Fraction:
        return Fraction(self.card.grade.solved, self.card.games)


class PointsRule:
    """Each bot is measured against the round's leader."""

    overall_wording = "The mean share cracked ranks first, and then the mean points."
    round_wording = "More codes solved ranks first, then the lower total of guesses."

    def wording(self, rounds: Sequence[Round]) -> str:
        return (
            "A round's points are 100, times the share of its codes that the bot cracked, times "
            "the leader's total over its own where that is less than 1."
        )

    def scores(self, cards: Sequence[Scorecard]) -> list[Score]:
        leader = min((-card.grade.solved, card.grade.total) for card in cards)[1]
        paced = [Score(card, Fraction(), Fraction(leader, card.grade.total)) for card in cards]
        return [each._replace(points=100 * each.share * min(each.pace, _WHOLE)) for each in paced]

    def points(self, scores: Sequence[Score]) -> Fraction:
        return statistics.mean(score.points for score in scores)

    def place(self, scores: Sequence[Score]) -> Place:
        """Points are capped at the leader's pace, so `pace` breaks ties between faster bots."""
        return -mean_share(scores), -self.points(scores), -sum(score.pace for score in scores)

    def is_close(self, above: Sequence[Score], below: Sequence[Score]) -> bool:
        """Whether luck could explain the lead, both in the share cracked and in points."""
        pairs = list(zip(above, below, strict=True))
        if len(pairs) == 1:
            return luck.is_too_close(above[0].card, below[0].card)
        leads = [100 * (a.share - b.share) for a, b in pairs]
        of_shares = [100 * luck.margin_of_shares(a.card, b.card) for a, b in pairs]
        # With averages a and b, points p and q differ by p * (b - a) / b, so a round's margin in
        # guesses scales by p / b. Where the shares differ, their luck is in the points too.
        of_points = [
            math.hypot(scale and luck.margin_of_gap(a.card, b.card) * scale, lead and margin)
            for (a, b), lead, margin in zip(pairs, leads, of_shares, strict=True)
            for scale in [a.points / b.card.grade.average]
        ]
        in_points = [a.points - b.points for a, b in pairs]
        return luck.could_explain(leads, of_shares) and luck.could_explain(in_points, of_points)


class FormulaRule(PointsRule):
    """The organiser's `game_points`, summed over games and over rounds."""

    round_wording = overall_wording = "Points alone decide the ranks."

    def wording(self, rounds: Sequence[Round]) -> str:
        each = [f"`{one.game_points}` in {one.name}" for one in rounds]
        if len({one.game_points for one in rounds}) == 1:
            each = [f"`{rounds[0].game_points}`"]
        return f"A bot's points are the sum over all its games of {', and '.join(each)}."

    def scores(self, cards: Sequence[Scorecard]) -> list[Score]:
        table = _table_of(cards[0].round)
        sums = (sum(table[end] * n for end, n in Counter(one.endings()).items()) for one in cards)
        return [Score(one, Fraction(total), _WHOLE) for one, total in zip(cards, sums, strict=True)]

    def points(self, scores: Sequence[Score]) -> Fraction:
        return sum((score.points for score in scores), Fraction())

    def place(self, scores: Sequence[Score]) -> Place:
        return (-self.points(scores),)

    def is_close(self, above: Sequence[Score], below: Sequence[Score]) -> bool:
        leads = [a.points - b.points for a, b in zip(above, below, strict=True)]
        is_unplayable = all(score.card.problem for score in below)
        return not is_unplayable and luck.could_explain(
            leads, list(map(self._margin, above, below))
        )

    def _margin(self, above: Score, below: Score) -> float:
        table = {end: float(points) for end, points in _table_of(above.card.round).items()}
        games = [[table[end] for end in score.card.endings()] for score in (above, below)]
        # The smallest change that luck can make is from the median points to the next possible.
        usual = statistics.median_low(games[0])
        step = min((abs(other - usual) for other in table.values() if other != usual), default=0)
        return above.card.games * luck.margin_of_difference((above.card, below.card), games, step)


def _table_of(round_: Round) -> dict[GameEnding, Fraction]:
    return points_table(round_.game_points or "", round_.setup)


def rule_of(round_: Round) -> PointsRule:
    return FormulaRule() if round_.game_points else PointsRule()


def mean_share(scores: Sequence[Score]) -> Fraction:
    return statistics.mean(score.share for score in scores)
