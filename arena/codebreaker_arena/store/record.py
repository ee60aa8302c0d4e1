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

    # These are the entrant's stable id, its name, and its number in anonymous standings.
    who: str
    name: str
    alias: int = 0
    # `number` is from the course system. Codes of its own are drawn by the name `draws_as`.
    number: str | None = None
    draws_as: str
    is_entry: bool
    at: AwareDatetime
    # `upload` is a digest of what arrived, and `needs` lists the files that were looked for in it.
    upload: str
    needs: tuple[str, ...] = ()
    # This is a digest of the bot that was found in the upload, and names an entry's snapshot.
    files: str = ""
    # This digest leaves out bot.toml, so that entries which copy each other are noticed.
    work: str | None = None
    # These are the fields of its bot.toml or of [bots], or else the `problem` in reading them.
    fields: dict[str, Any] = Field({})
    # A new key makes the same files play again, and outside a league it also draws new codes.
    key: str | None = Field(None, repr=False)
    # After an upgrade, this counts the tries so far, since their hand-ins are not in the record.
    tries: int | None = None

    @property
    def program(self) -> str:
        """Entries with the same files are one program, so they tie even if it plays at random."""
        return digest_of(self.files, self.key, None if self.is_entry else self.who)


class Final(Form):
    """A final is played by the `entrants` present then, with the record's first `hand_ins`."""

    at: AwareDatetime
    deadline: AwareDatetime | None = None
    hand_ins: int
    entrants: tuple[str, ...]


class Record(Form):
    version: Literal[2]
    options: Options
    # This has the `who` of each of the organiser's bots that is still in the event.
    bots: tuple[str, ...] = ()
    hand_ins: tuple[HandIn, ...] = ()
    finals: tuple[Final, ...] = ()
    reopenings: int = 0
    # For each code of a secret list, this is true if it is kept for the final. It is stored so that
    # editing the list moves no code from the term to the final.
    halves: dict[str, bool] = Field({}, repr=False)
    # This names the snapshot of [entry]'s `common` folder.
    common: str | None = None

    @property
    def final(self) -> Final | None:
        """The final that has closed the term, unless a later deadline has opened it again."""
        if len(self.finals) <= self.reopenings:
            return None
        final, deadline = self.finals[-1], self.options.deadline
        return None if deadline and deadline > (final.deadline or final.at) else final

    def under(self, event: Event) -> Self:
        """Take the event's options, and deal new secret codes in turn to the term and the final."""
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
