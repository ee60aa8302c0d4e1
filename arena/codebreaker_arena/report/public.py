"""public/: the standings for anyone. Its files are made from `Row`s, which hold nothing private."""

import datetime
import json
from collections.abc import Iterator
from typing import NamedTuple

from codebreaker_arena.entries.listing import by_name
from codebreaker_arena.report import pages, sheets, words
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.text import printable

VERSION = 1
_COLUMNS = ("name", "rank", "points", "games", "solved", "tries", "played_at")
_AFTER_THE_FINAL = ("term_rank", "term_points")


class Row(NamedTuple):
    """`by_round` has the points of each round, and `margin` is the 95% margin of `average`."""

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
    term_rank: int | None
    term_points: float | None


def rows_of(outcome: Outcome) -> dict[str, Row]:
    """Map real names to rows, best first. Ties sort by the name shown, so as to hide real ones."""
    shown, rows = _shown_names(outcome), {}
    for row in sorted(outcome.overall.standings, key=lambda row: (row.rank, shown[row.name])):
        tries, term = outcome.seats[row.name].tries, outcome.term and outcome.term.by_name[row.name]
        rows[row.name] = Row(
            shown[row.name],
            row.rank,
            float(row.points),
            row.games,
            row.solved,
            len(tries),
            tries[-1] if tries else None,
            words.percent(row.share),
            [float(each.points) for each in row.scores],
            row.grade.average,
            row.margin,
            row.is_close,
            row.is_in_doubt,
            term.rank if term else None,
            float(term.points) if term else None,
        )
    return rows


def _shown_names(outcome: Outcome) -> dict[str, str]:
    """A nickname belongs to whoever used it first, and cannot be another's name or an "Entry N"."""
    seats, hand_ins = outcome.seats, outcome.plan.record.hand_ins
    if not outcome.event.options.anonymous:
        return {name: name for name in seats}
    shown = {
        name: f"Entry {seat.hand_in.alias}" if seat.hand_in.is_entry else name
        for name, seat in seats.items()
    }
    owners = {by_name(f"Entry {number}").who: "" for number in range(1, 2 * len(hand_ins) + 100)}
    owners |= {by_name(one.name).who: one.name for one in hand_ins}
    for one in hand_ins:
        if one.is_entry and (nickname := one.fields.get("nickname")):
            owners.setdefault(by_name(str(nickname)).who, one.name)
    for name, seat in seats.items():
        nickname = seat.entrant.nickname
        if nickname and owners.get(by_name(nickname).who, name) == name:
            shown[name] = printable(nickname)
    return shown


def page(outcome: Outcome, rows: dict[str, Row]) -> Iterator[str]:
    said, leaders = words.headline(outcome.overall, is_provisional=outcome.plan.is_provisional)
    yield from pages.render(
        "public",
        title=outcome.event.options.title,
        headline=words.Headline(said, [row.name for name, row in rows.items() if name in leaders]),
        rows=list(rows.values()),
        rounds=[(one.round.name, words.describe_round(one.round)) for one in outcome.rounds],
        rules=words.describe_points(outcome),
        stage=words.describe_stage(outcome.plan),
    )


def sheet(outcome: Outcome, rows: dict[str, Row]) -> Iterator[str]:
    lines = [_fields(outcome, row) | {"name": sheets.as_text(row.name)} for row in rows.values()]
    yield from sheets.lines([lines[0], *(line.values() for line in lines)])


def as_json(outcome: Outcome, rows: dict[str, Row]) -> Iterator[str]:
    bots = [_fields(outcome, row) for row in rows.values()]
    fields = {"version": VERSION, "final": not outcome.plan.is_provisional, "bots": bots}
    yield json.dumps(fields, indent=2) + "\n"


def _fields(outcome: Outcome, row: Row) -> dict[str, sheets.Cell]:
    played_at = f"{row.played_at:%Y-%m-%dT%H:%M:%SZ}" if row.played_at else None
    columns = _COLUMNS + _AFTER_THE_FINAL * bool(outcome.term)
    return {name: getattr(row, name) for name in columns} | {"played_at": played_at}
