"""event.json: the organiser's latest options, and all that has been handed in.

Hand-ins and finals are only ever added. Who plays, and with what, is worked out from them.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import AwareDatetime, Field

from codebreaker_arena.config.options import Event, Options
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.forms import Form
from codebreaker_engine import Row
from codebreaker_engine.errors import echo


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:24]


class HandIn(Form):
    """What one entrant handed in at one moment. The organiser hands in the bots of `[bots]`."""

    # The entrant's lasting identity, its name, and its number in anonymous standings.
    who: str
    name: str
    alias: int = 0
    # Its number in the course system, and the name by which codes of its own are drawn.
    number: str | None = None
    draws_as: str
    is_entry: bool
    at: AwareDatetime
    # A digest of what arrived, and the files that were looked for in it.
    upload: str
    needs: tuple[str, ...] = ()
    # A digest of the bot that was found there, which names an entry's snapshot.
    files: str = ""
    # A digest of those files but for bot.toml, by which copies are noticed.
    work: str | None = None
    # How it is run, as its bot.toml or the organiser says, or else the `problem` in reading it.
    fields: dict[str, Any] = Field({})
    # With a key it plays afresh even on the same files, and outside a league on fresh codes.
    key: str | None = Field(None, repr=False)
    # The tries that it had made with this one, if its earlier hand-ins are not in the record.
    tries: int | None = None

    @property
    def program(self) -> str:
        """Entries with the same files are one program, so they tie even if it plays at random."""
        return digest_of(self.files, self.key, None if self.is_entry else self.who)


class Final(Form):
    """It took the first so many `hand_ins`, from the `entrants` who were there."""

    at: AwareDatetime
    deadline: AwareDatetime | None = None
    hand_ins: int
    entrants: tuple[str, ...]


class Record(Form):
    version: Literal[2]
    options: Options
    # The organiser's bots that are in the event, each as its hand-ins' `who`.
    bots: tuple[str, ...] = ()
    hand_ins: tuple[HandIn, ...] = ()
    finals: tuple[Final, ...] = ()
    reopenings: int = 0
    # Whether each code of a secret list is the final's. It stays so when lines are added above it.
    halves: dict[str, bool] = Field({}, repr=False)
    # The name of the harness's snapshot.
    common: str | None = None

    @property
    def final(self) -> Final | None:
        """The final that has closed the term, unless a later deadline has opened it again."""
        if len(self.finals) <= self.reopenings:
            return None
        final, deadline = self.finals[-1], self.options.deadline
        return None if deadline and deadline > (final.deadline or final.at) else final

    def under(self, event: Event) -> Self:
        """With the event's options. A code new to a secret list gets its half by its line."""
        halves = dict(self.halves)
        for round_ in event.rounds if event.options.is_league else ():
            codes = marked(round_.codes or ()) if round_.is_secret else ()
            sides = {halves.setdefault(mark, bool(at % 2)) for at, (mark, _) in enumerate(codes)}
            if len(sides) == 1:
                raise ArenaError(
                    f"A secret list is split, and that of {echo(round_.name or 'this league')} has "
                    f"no code for the {'term' if sides.pop() else 'final'}. Add two at its end."
                )
        record = self.changed(options=event.options, halves=halves)
        return record if record.final else record.changed(reopenings=len(record.finals))

    def with_final(self, at: datetime, entrants: Iterable[str]) -> Self:
        taken = len(self.hand_ins)
        final = Final(
            at=at, deadline=self.options.deadline, hand_ins=taken, entrants=sorted(entrants)
        )
        return self.changed(finals=(*self.finals, final))


def marked(codes: Iterable[Row]) -> Iterator[tuple[str, Row]]:
    """Each code of a list with its key in `halves`, which tells apart its repeats in that list."""
    repeats: Counter[Row] = Counter()
    for code in codes:
        repeats[code] += 1
        yield f"{bytes(code).hex()} {repeats[code]}", code


def by_entrant(hand_ins: Iterable[HandIn]) -> dict[str, list[HandIn]]:
    """Each entrant's hand-ins, oldest first. The entrants are in the order in which they came."""
    histories = defaultdict(list)
    for hand_in in hand_ins:
        histories[hand_in.who].append(hand_in)
    return dict(histories)
