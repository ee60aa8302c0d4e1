"""The arithmetic behind the report's charts."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from codebreaker_arena.standings.optima import Optimum
from codebreaker_arena.standings.ranks import Standing
from codebreaker_engine import Grade

# The style sheet has this many shades that are easy to tell apart.
_SHADES = 7
_MOST_TICKS = 7
_MOST_SINGLE_COLUMNS = 16
_WIDE_COLUMNS = 6


class Band(NamedTuple):
    """Costs that are drawn together. Shade 0 is for uncracked codes."""

    costs: range
    shade: int

    @property
    def label(self) -> str:
        if not self.shade:
            return "uncracked"
        return str(self.costs[0]) if len(self.costs) == 1 else f"{self.costs[0]}-{self.costs[-1]}"

    def codes(self, grade: Grade) -> int:
        return sum(codes for cost, codes in grade.histogram.items() if cost in self.costs)


class Interval(NamedTuple):
    name: str
    low: float
    average: float
    high: float


class IntervalChart(NamedTuple):
    intervals: list[Interval]
    ticks: list[float]

    def percent(self, average: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(100 * (average - low) / (high - low), 2)


def cost_bands(standings: Sequence[Standing]) -> list[Band]:
    """Common costs have a shade each, and rare neighbours share one."""
    wins = _wins(*(row.grade for row in standings))
    spans = [range(cost, cost + 1) for cost in sorted(wins)]
    sizes = [wins[span.start] for span in spans]
    while len(spans) > _SHADES:
        pairs = [one + other for one, other in itertools.pairwise(sizes)]
        rarest = pairs.index(min(pairs))
        sizes[rarest : rarest + 2] = [pairs[rarest]]
        spans[rarest : rarest + 2] = [range(spans[rarest].start, spans[rarest + 1].stop)]
    bands = [Band(span, shade) for shade, span in enumerate(spans, 1)]
    return [*bands, _uncracked(standings[0].grade)]


def longest_win(standings: Sequence[Standing]) -> int:
    return max(_wins(*(row.grade for row in standings)), default=1)


def histogram_columns(grade: Grade, longest: int) -> list[Band]:
    """Short games have the same columns for every bot, to compare. Long ones are put in ranges."""
    wins = _wins(grade)
    if longest <= _MOST_SINGLE_COLUMNS:
        first, last, width = 1, longest, 1
    else:
        first, last = min(wins, default=1), max(wins, default=0)
        width = max(1, math.ceil((last - first + 1) / _WIDE_COLUMNS))
    columns = [range(low, min(low + width, last + 1)) for low in range(first, last + 1, width)]
    return [*(Band(costs, 1) for costs in columns), _uncracked(grade)]


def interval_chart(standings: Sequence[Standing], optimum: Optimum | None) -> IntervalChart | None:
    """Leave out bots that missed over a tenth of their codes, which would stretch the scale."""
    intervals = [
        Interval(row.name, max(1, average - row.margin), average, average + row.margin)
        for row in standings
        if row.margin is not None and row.grade.solved >= 0.9 * row.grade.games
        for average in [row.grade.average]
    ]
    if not intervals:
        return None
    ends = [end for each in intervals for end in (each.low, each.high)]
    ends += [optimum.average] if optimum else []
    low, high = min(ends) - 0.01, max(ends) + 0.01
    steps = (digit * 10.0**power for power in itertools.count(-2) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_TICKS - 2)
    ticks = range(math.floor(low / step), math.ceil(high / step) + 1)
    return IntervalChart(intervals, [round(tick * step, 2) for tick in ticks])


def _wins(*grades: Grade) -> Counter[int]:
    wins: Counter[int] = Counter()
    for grade in grades:
        wins.update(grade.histogram)
    del wins[grades[0].setup.max_guesses + 1]
    return wins


def _uncracked(grade: Grade) -> Band:
    cost = grade.setup.max_guesses + 1
    return Band(range(cost, cost + 1), 0)
