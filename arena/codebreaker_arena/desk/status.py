"""What is happening to an entrant's hand-in, from its files and from what `update` last wrote."""

import contextlib
import functools
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from codebreaker_arena.desk.league import League
from codebreaker_arena.desk.tables import key_of
from codebreaker_arena.entries.listing import Listed, by_name, last_change
from codebreaker_arena.play.plan import next_try
from codebreaker_arena.report.feedback import STATUS, Told
from codebreaker_arena.report.words import moment
from codebreaker_arena.run.intake import digest_of_upload

State = Literal["none", "waiting", "playing", "played", "refused"]
_DIGESTS_KEPT = 10_000


class Status(NamedTuple):
    """`next_try` is set while the day's tries are used up. `feedback` is the feedback's folder."""

    state: State
    detail: str
    tries: int
    rank: int | None
    points: float | None
    tries_left: int | None
    next_try: datetime | None
    feedback: Path | None


def status_of(league: League, name: str) -> Status:
    taken, feedback = league.known.get(key_of(name), (None, None))
    listed = league.listed.get(taken.who if taken else by_name(name).who)
    told = Told()
    with contextlib.suppress(FileNotFoundError):
        told = Told(**json.loads((feedback / STATUS).read_bytes())) if feedback else told
    per_day, now = league.terms.options.tries_per_day, datetime.now(UTC)
    today = [at for at in map(datetime.fromisoformat, told.tries) if at > now - timedelta(days=1)]
    due = next_try(today, per_day)

    state: State = "waiting"
    if not listed:
        state, detail = "none", "You have handed in nothing yet."
    elif not taken or taken.upload != _digest(listed):
        detail = "Your hand-in is here, and is waiting for its turn."
        if due and not league.is_closed:
            detail = f"Your hand-in is here, and is waiting until your next try, on {moment(due)}."
    elif taken.program != told.program:
        state, detail = "playing", "Your hand-in is in the games that are being played now."
    elif told.refusal:
        state, detail = "refused", told.refusal
    else:
        state, detail = "played", "Your latest hand-in has played."
    left = per_day and max(0, per_day - len(today))
    feedback = feedback if told.program else None
    return Status(state, detail, len(told.tries), told.rank, told.points, left, due, feedback)


def _digest(listed: Listed) -> str:
    parts = tuple(listed.parts.items())
    return _remembered_digest(parts, *(last_change(path) for _, path in parts))


@functools.lru_cache(_DIGESTS_KEPT)
def _remembered_digest(parts: tuple[tuple[str, Path], ...], *_changes: float) -> str:
    return digest_of_upload(dict(parts), ())
