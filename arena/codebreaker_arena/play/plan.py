"""The plan: which bouts the event wants, given its options and what has been handed in.

It is never stored. A bout is named by a digest of all that can affect it, so a new try, an edited
round and the final each simply want bouts that do not exist yet.
"""

import dataclasses
import functools
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.descriptions import described
from codebreaker_arena.config.key import derived_key, key_of_round
from codebreaker_arena.config.options import Event, check_distinct
from codebreaker_arena.config.terms import Round
from codebreaker_arena.store.bouts import Bouts
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import HandIn, Record, by_entrant, digest_of
from codebreaker_arena.text import printable

# These fields of a bot change no result.
ADJUSTABLE = {"name", "folder", "common", "nickname", "parallel", "key_variable"}
_PRACTICE_GAMES = 20
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Bout(NamedTuple):
    """One program on one round, whose key or list gives the very codes that it meets."""

    name: str
    entrant: Entrant
    round: Round

    @property
    def label(self) -> str:
        round_ = self.round
        is_final = round_.stage not in (None, "term")
        stage = " (practice)" if round_.is_practice else " (final)" if is_final else ""
        return printable(self.entrant.name + f" in {round_.name}" * bool(round_.name) + stage)


class Seat(NamedTuple):
    """An entrant's place in the plan. It was the `number`th to come.

    `hand_in` plays a bout for each round of the `term` and of the `final`, and some for `practice`.
    `refused` is a bout of its `newest` hand-in, if that has made no legal guess. If it is out of
    tries, a hand-in that is not yet in the record `waits_until` its next.
    """

    number: int
    newest: HandIn
    hand_in: HandIn
    tries: list[datetime]
    term: list[Bout]
    final: list[Bout]
    practice: list[Bout | None]
    refused: Bout | None
    waits_until: datetime | None = None

    @property
    def name(self) -> str:
        return self.hand_in.name

    @property
    def entrant(self) -> Entrant:
        return self.term[0].entrant

    @property
    def counted(self) -> list[Bout]:
        return self.final or self.term

    @property
    def bouts(self) -> list[Bout]:
        return [*self.term, *self.final, *filter(None, self.practice)]


class Plan(NamedTuple):
    """`final` has no rounds while the term is open. `late` hand-ins came after the final."""

    event: Event
    record: Record
    term: list[Round]
    final: list[Round]
    seats: list[Seat]
    withdrawn: list[HandIn]
    late: list[HandIn]
    missing: list[Bout]

    @property
    def is_provisional(self) -> bool:
        return self.event.options.is_league and not self.final


def tries_in(history: Sequence[HandIn], bouts: Bouts) -> list[datetime]:
    """When it made each try: a hand-in that differs from the last, and has made a legal guess."""
    tries: list[datetime] = []
    last = None
    for hand_in in history:
        if hand_in.tries:
            tries, last = [*[_LONG_AGO] * (hand_in.tries - 1), hand_in.at], hand_in
        elif bouts.has_guessed(hand_in.program):
            # A new `needs` can find other files in the same upload, which is the organiser's doing.
            is_same_upload = last and (last.upload, last.key) == (hand_in.upload, hand_in.key)
            if not (is_same_upload or (last and last.program == hand_in.program)):
                tries.append(hand_in.at)
            last = hand_in
    return tries


def next_try(tries: Sequence[datetime], per_day: int | None) -> datetime | None:
    """From when another try is allowed, if the limit could bind."""
    return tries[-per_day] + timedelta(days=1) if per_day and len(tries) >= per_day else None


def organisers_bot(hand_in: HandIn, folder: EventFolder) -> Entrant:
    fields = hand_in.fields | {"folder": folder.locate(hand_in.fields["folder"])}
    return read_entrant(hand_in.name, **fields)


@dataclasses.dataclass
class Planner:
    """`common` is the snapshot of the files that are laid over each entry's."""

    event: Event
    folder: EventFolder
    bouts: Bouts
    common: Path | None = None

    def __post_init__(self) -> None:
        self._is_league = self.event.options.is_league
        self._digest_of_list = functools.cache(digest_of)
        # A round can be renamed or moved, so only its place among its equals tells it from them.
        kinds = [(one.setup, one.games, one.codes) for one in self.event.rounds]
        self._places = [kinds[:index].count(kind) for index, kind in enumerate(kinds)]
        self.term = self._rounds("term")

    def plan(
        self, record: Record, present: Collection[str], waiting: Mapping[str, datetime]
    ) -> Plan:
        final = record.final
        final_rounds = self._rounds(f"final {len(record.finals)}") if final else []
        taken = by_entrant(record.hand_ins[: final.hand_ins] if final else record.hand_ins)
        playing = set(present).intersection(final.entrants if final else present)
        seats, withdrawn, late = [], [], []
        for number, (who, history) in enumerate(by_entrant(record.hand_ins).items(), 1):
            if who in playing:
                seat = self._seat(number, taken[who], final_rounds)
                seats.append(seat._replace(newest=history[-1], waits_until=waiting.get(who)))
            if who not in present:
                withdrawn.append(history[-1])
            elif who not in playing or history[-1].files != taken[who][-1].files:
                late.append(history[-1])
        check_distinct("bots", [seat.name for seat in seats])
        wanted: dict[str, Bout] = {}
        for bout in (bout for seat in seats for bout in seat.bouts):
            wanted.setdefault(bout.name, bout)
        missing = [bout for bout in wanted.values() if not self.bouts.summary(bout.name)]
        return Plan(self.event, record, self.term, final_rounds, seats, withdrawn, late, missing)

    def bouts_of(self, hand_in: HandIn, rounds: Sequence[Round]) -> list[Bout]:
        """A program that has played at random on all codes gets as many drawn codes instead."""
        entrant, bouts = self.entrant_of(hand_in), []
        for index, round_ in enumerate(rounds):
            bout = self._bout(hand_in, entrant, index, self._for(hand_in, entrant, round_))
            if (ended := self.bouts.summary(bout.name)) and ended.plays_at_random:
                drawn = self._staged(round_.drawn_instead(), index, round_.stage)
                bout = self._bout(hand_in, entrant, index, self._for(hand_in, entrant, drawn))
            bouts.append(bout)
        return bouts

    def entrant_of(self, hand_in: HandIn) -> Entrant:
        if not hand_in.is_entry:
            return organisers_bot(hand_in, self.folder)
        fields = self.event.options.entry.fields | hand_in.fields
        entrant = described(hand_in.name, self.folder.snapshots.folder / hand_in.files, fields)
        return entrant.changed(common=self.common)

    def _seat(self, number: int, history: Sequence[HandIn], final: Sequence[Round]) -> Seat:
        newest = history[-1]
        hand_in = next(self._candidates(history), newest)
        term = self.bouts_of(hand_in, self.term)
        practice = [self._practice(hand_in, index, bout) for index, bout in enumerate(term)]
        is_sound = self.bouts.has_guessed(newest.program)
        refused = None if is_sound else self.bouts_of(newest, self.term)[0]
        tries = tries_in(history, self.bouts)
        return Seat(
            number, newest, hand_in, tries, term, self.bouts_of(hand_in, final), practice, refused
        )

    def _candidates(self, history: Sequence[HandIn]) -> Iterator[HandIn]:
        """The hand-ins that have made a legal guess, or may yet make one, newest first."""
        for hand_in in reversed(history):
            if self.bouts.has_guessed(hand_in.program):
                yield hand_in
            elif self._is_league or hand_in is history[-1]:
                bouts = self.bouts_of(hand_in, self.term)
                if not all(self.bouts.summary(bout.name) for bout in bouts):
                    yield hand_in

    def _rounds(self, stage: str) -> list[Round]:
        staged = enumerate(self.event.rounds)
        return [self._staged(one, at, stage if self._is_league else None) for at, one in staged]

    def _staged(self, round_: Round, index: int, stage: str | None) -> Round:
        """The round with its codes. In a league, those of the term and of each final differ."""
        round_ = round_.changed(stage=stage)
        if round_.codes and stage and round_.is_secret:
            half = round_.codes[0 if stage == "term" else 1 :: 2]
            return round_.changed(codes=half, games=len(half))
        if round_.codes or not round_.games:
            return round_
        if not stage:
            return round_.changed(key=key_of_round(self.event.key, round_.name))
        rules = ",".join(map(str, dataclasses.astuple(round_.setup))).lower()
        label = f"{stage}:{rules}:{round_.games}:{self._places[index]}"
        return round_.changed(key=derived_key(self.event.key, label))

    def _for(self, hand_in: HandIn, entrant: Entrant, round_: Round) -> Round:
        """The round with the codes that this hand-in meets."""
        if not round_.key or round_.same_codes:
            return round_
        if not self._is_league:
            own = hand_in.key if entrant.can_be_told_codes else None
            key = key_of_round(own, round_.name) if own else round_.key
            return round_.changed(key=key, drawn_for=hand_in.draws_as)
        remembers = entrant.can_be_told_codes and entrant.lasting_state(self.event.sandbox)
        if hand_in.is_entry or not remembers:
            return round_
        label = digest_of(hand_in.program, dataclasses.asdict(round_.limits))
        return round_.changed(key=derived_key(round_.key, label))

    def _practice(self, hand_in: HandIn, index: int, counted: Bout) -> Bout | None:
        """Games on fresh codes, which an entry's feedback can show whole."""
        round_ = counted.round
        if not (self._is_league and hand_in.is_entry and round_.key):
            return None
        key = derived_key(round_.key, f"practice:{hand_in.program}")
        games = min(_PRACTICE_GAMES, round_.games_each)
        shown = round_.changed(key=key, games=games, stage=None, secret=False, is_practice=True)
        return self._bout(hand_in, counted.entrant, index, shown)

    def _bout(self, hand_in: HandIn, entrant: Entrant, index: int, round_: Round) -> Bout:
        """No path goes into its name, so the event's folder can be moved."""
        options, limits = self.event.options, round_.limits_for(entrant)
        digest = digest_of(
            entrant.model_dump(exclude=ADJUSTABLE, exclude_defaults=True),
            entrant.common and entrant.common.name,
            entrant.runs_a_program and [options.memory_mb, [p.name for p in options.sandbox_reads]],
            dataclasses.astuple(limits)
            if entrant.has_deadline
            else [limits.retries, limits.max_faults],
            dataclasses.astuple(round_.setup),
            [round_.games, round_.key, round_.drawn_for, self._digest_of_list(round_.codes)],
            self._places[index],
        )
        return Bout(f"{hand_in.program}/{digest}", entrant, round_)
