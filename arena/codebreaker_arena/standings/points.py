"""The rules that turn games into points, and points into places. Fractions keep ties exact."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from codebreaker_arena.config.formula import GameEnding, points_table
from codebreaker_arena.config.terms import Event, Round
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings import luck

_WHOLE = Fraction(1)
# The lowest comes first.
Place = tuple[int | Fraction, ...]


class Score(NamedTuple):
    """One bot's round. `pace` is the total that sets the standard, over the bot's own."""

    round: Round
    card: Scorecard
    points: Fraction
    pace: Fraction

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

    def scores(self, round_: Round, cards: Sequence[Scorecard]) -> list[Score]:
        leader = min((-card.grade.solved, card.grade.total) for card in cards)[1]
        paced = [Score(round_, one, Fraction(), Fraction(leader, one.grade.total)) for one in cards]
        return [each._replace(points=100 * each.share * min(each.pace, _WHOLE)) for each in paced]

    def place_in_round(self, score: Score) -> Place:
        return -score.card.grade.solved, score.card.grade.total

    def is_close_in_round(self, above: Score, below: Score) -> bool:
        return luck.is_too_close(above.round, above.card, below.card)

    def points(self, scores: Sequence[Score]) -> Fraction:
        return statistics.mean(score.points for score in scores)

    def place(self, scores: Sequence[Score]) -> Place:
        """Two bots with totals below the leader's can have equal points. Their pace parts them."""
        return -mean_share(scores), -self.points(scores), -sum(score.pace for score in scores)

    def is_close(self, above: Sequence[Score], below: Sequence[Score]) -> bool:
        """Whether luck could explain the lead, both in the share cracked and in points."""
        pairs = list(zip(above, below, strict=True))
        margins = [100 * luck.margin_of_shares(a.round, a.card, b.card) for a, b in pairs]
        leads = [100 * (a.share - b.share) for a, b in pairs]
        # Where the shares differ, their luck is in the points too.
        in_points = [margin if lead else 0 for margin, lead in zip(margins, leads, strict=True)]
        return luck.could_explain(leads, margins) and self._is_close_in_points(pairs, in_points)

    def _is_close_in_points(self, pairs: list[tuple[Score, Score]], more: list[float]) -> bool:
        # With averages a and b, points p and q differ by p * (b - a) / b, so a round's margin in
        # guesses scales by p / b.
        margins = [
            math.hypot(luck.margin_of_gap(a.round, a.card, b.card) * scale if scale else 0, extra)
            for (a, b), extra in zip(pairs, more, strict=True)
            for scale in [a.points / b.card.grade.average]
        ]
        return luck.could_explain([a.points - b.points for a, b in pairs], margins)


class Release2Rule(PointsRule):
    """It can name the wrong winner, and stays so that the recount of an old event agrees."""

    overall_wording = "The mean points decide the ranks."

    def wording(self, rounds: Sequence[Round]) -> str:
        return (
            "This event keeps the rule of release 2: a round's points are 100 times its lowest "
            "total over the bot's total."
        )

    def scores(self, round_: Round, cards: Sequence[Scorecard]) -> list[Score]:
        lowest = min(card.grade.total for card in cards)
        paces = ((card, Fraction(lowest, card.grade.total)) for card in cards)
        return [Score(round_, card, 100 * pace, pace) for card, pace in paces]

    def place(self, scores: Sequence[Score]) -> Place:
        return (-self.points(scores),)

    def is_close(self, above: Sequence[Score], below: Sequence[Score]) -> bool:
        return self._is_close_in_points(list(zip(above, below, strict=True)), [0] * len(above))


class FormulaRule(PointsRule):
    """The organiser's `game_points`, summed over games and over rounds."""

    round_wording = overall_wording = "Points alone decide the ranks."

    def wording(self, rounds: Sequence[Round]) -> str:
        each = [f"`{one.game_points}` in {one.name}" for one in rounds]
        if len({one.game_points for one in rounds}) == 1:
            each = [f"`{rounds[0].game_points}`"]
        return f"A bot's points are the sum over all its games of {', and '.join(each)}."

    def scores(self, round_: Round, cards: Sequence[Scorecard]) -> list[Score]:
        table = _table_of(round_)
        sums = (sum(table[end] * n for end, n in Counter(one.endings()).items()) for one in cards)
        return [
            Score(round_, card, Fraction(total), _WHOLE)
            for card, total in zip(cards, sums, strict=True)
        ]

    def place_in_round(self, score: Score) -> Place:
        return (-score.points,)

    def is_close_in_round(self, above: Score, below: Score) -> bool:
        margin = self._margin(above, below)
        return margin > 0 and not below.card.problem and above.points - below.points <= margin

    def points(self, scores: Sequence[Score]) -> Fraction:
        return sum((score.points for score in scores), Fraction())

    def place(self, scores: Sequence[Score]) -> Place:
        return (-self.points(scores),)

    def is_close(self, above: Sequence[Score], below: Sequence[Score]) -> bool:
        leads = [a.points - b.points for a, b in zip(above, below, strict=True)]
        return luck.could_explain(leads, list(map(self._margin, above, below)))

    def _margin(self, above: Score, below: Score) -> float:
        table = {end: float(points) for end, points in _table_of(above.round).items()}
        games = [[table[end] for end in score.card.endings()] for score in (above, below)]
        # The least that luck can do to a usual game is to give it the nearest other points.
        usual = statistics.median_low(games[0])
        step = min((abs(other - usual) for other in table.values() if other != usual), default=0)
        return luck.margin_of_sums(above.round, (above.card, below.card), games, step)


def _table_of(round_: Round) -> dict[GameEnding, Fraction]:
    return points_table(round_.game_points or "", round_.setup)


def rule_of(event: Event) -> PointsRule:
    if event.rounds[0].game_points:
        return FormulaRule()
    return Release2Rule() if event.has_old_points else PointsRule()


def mean_share(scores: Sequence[Score]) -> Fraction:
    return statistics.mean(score.share for score in scores)
