"""public/: the standings for anyone. Its files are made from `Row`s, which hold nothing private."""

import datetime
import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from codebreaker_arena.report import pages, sheets, words
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.text import printable

VERSION = 1
_COLUMNS = ("name", "rank", "points", "games", "solved", "tries", "played_at")


class Row(NamedTuple):
    """`by_round` has its points in each round, and `margin` is that of its `average` cost."""

    name: str
    rank: int
    points: float
    games: int
    solved: int
    tries: int
    played_at: datetime.datetime | None
    share: str
    by_round: list[float]
    average: float
    margin: float | None
    is_close: bool
    is_in_doubt: bool


def rows_of(outcome: Outcome) -> dict[str, Row]:
    """By real name, best first. Ties go by the name shown, so as to give no real one away."""
    shown, rows = _shown_names(outcome), {}
    for row in sorted(outcome.overall.standings, key=lambda row: (row.rank, shown[row.name])):
        registration = outcome.register[row.name]
        rows[row.name] = Row(
            shown[row.name],
            row.rank,
            float(row.points),
            sum(each.card.games for each in row.rounds),
            sum(each.grade.solved for each in row.rounds),
            registration.tries,
            registration.played_at,
            words.percent(row.share),
            [float(each.points) for each in row.rounds],
            row.rounds[0].grade.average,
            row.rounds[0].margin,
            row.is_close,
            outcome.overall.is_in_doubt(row.name),
        )
    return rows


def _shown_names(outcome: Outcome) -> dict[str, str]:
    """A nickname that could pass for another entry's gets the alias beside it."""
    entrants = outcome.event.entrants
    if not outcome.event.terms.anonymous:
        return {entrant.name: entrant.name for entrant in entrants}
    aliases = {name: f"Entry {one.alias}" for name, one in outcome.register.items()}
    wanted = {one.name: printable(one.nickname) for one in entrants if one.nickname}
    uses = Counter(name.casefold() for name in (*aliases.values(), *wanted.values()))
    return aliases | {
        name: nickname if uses[nickname.casefold()] == 1 else f"{nickname} ({aliases[name]})"
        for name, nickname in wanted.items()
    }


def page(outcome: Outcome, rows: dict[str, Row]) -> Iterator[str]:
    said, leaders = words.headline(outcome.overall)
    yield from pages.render(
        "public",
        title=outcome.event.terms.title,
        headline=words.Headline(said, [row.name for name, row in rows.items() if name in leaders]),
        rows=list(rows.values()),
        rounds=[(one.name, words.describe_round(one)) for one in outcome.event.rounds],
        rules=words.describe_points(outcome.overall),
    )


def sheet(rows: dict[str, Row]) -> Iterator[str]:
    cells = (_fields(row._replace(name=sheets.as_text(row.name))).values() for row in rows.values())
    yield from sheets.lines([_COLUMNS, *cells])


def as_json(rows: dict[str, Row]) -> Iterator[str]:
    yield (
        json.dumps({"version": VERSION, "bots": list(map(_fields, rows.values()))}, indent=2) + "\n"
    )


def _fields(row: Row) -> dict[str, sheets.Cell]:
    played_at = f"{row.played_at:%Y-%m-%dT%H:%M:%SZ}" if row.played_at else None
    return {name: getattr(row, name) for name in _COLUMNS} | {"played_at": played_at}
