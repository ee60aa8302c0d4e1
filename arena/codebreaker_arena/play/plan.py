"""The plan: which bouts the event needs, given its options and what has been handed in.

It is never stored. A bout is named by a digest of all that can affect it, so a new try, an edited
round or the final gives new names, and those bouts are then found to be missing.
"""

import dataclasses
import functools
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.descriptions import described
from codebreaker_arena.config.key import derived_key, key_of_round
from codebreaker_arena.config.options import Event, check_distinct
from codebreaker_arena.config.terms import Round
from codebreaker_arena.store.bouts import Bouts
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import HandIn, Record, by_entrant, digest_of, marked
from codebreaker_arena.text import printable

# These fields of a bot cannot affect its play, so changing them does not replay its bouts.
ADJUSTABLE = {"name", "folder", "common", "nickname", "parallel", "key_variable"}
_PRACTICE_GAMES = 20
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Bout(NamedTuple):
    """One program playing one round. The round's key or list gives exactly the codes it meets."""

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
    """An entrant's place in the plan. `number` counts the entrants in order of arrival.

    `hand_in` is the one that plays. `term`, `final` and `practice` have its bout for each round.
    If the `newest` hand-in has made no legal guess, `refused` is its first bout.
    `waits_until` is set if a further hand-in must wait because the day's tries are used up.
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
    def last_built(self) -> Bout:
        """The bout that has the build log of the newest hand-in, even if that was refused."""
        return self.refused or self.term[0]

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


def tries_in(history: Sequence[HandIn], bouts: Bouts, *, is_league: bool) -> list[datetime]:
    """Return the time of each try: a hand-in that differs from the last and made a legal guess.

    In a league, a replay that the organiser causes, by --again or by a new `needs`, is no try.
    """
    tries: list[datetime] = []
    last = None
    for hand_in in history:
        if hand_in.tries:
            tries, last = [*[_LONG_AGO] * (hand_in.tries - 1), hand_in.at], hand_in
        elif bouts.has_guessed(hand_in.program):
            is_new = not last or (last.upload != hand_in.upload and last.files != hand_in.files)
            if is_new or (last and last.key != hand_in.key and not is_league):
                tries.append(hand_in.at)
            last = hand_in
    return tries


def next_try(tries: Sequence[datetime], per_day: int | None) -> datetime | None:
    """Return when the next try is allowed, which may be past, or None if tries are left."""
    return tries[-per_day] + timedelta(days=1) if per_day and len(tries) >= per_day else None


def organisers_bot(hand_in: HandIn, folder: EventFolder) -> Entrant:
    fields = hand_in.fields | {"folder": folder.locate(hand_in.fields["folder"])}
    return read_entrant(hand_in.name, **fields)


class Planner:
    def __init__(self, event: Event, record: Record, folder: EventFolder, bouts: Bouts) -> None:
        self._event, self._record, self._folder, self._bouts = event, record, folder, bouts
        self._is_league = event.options.is_league
        self._digest_of_list = functools.cache(digest_of)
        # Rounds may be renamed or moved, so identical rounds are told apart only by their order.
        kinds = [(one.setup, one.games, one.codes) for one in event.rounds]
        self._places = [kinds[:index].count(kind) for index, kind in enumerate(kinds)]
        home = folder.path.absolute().parent
        self._reads = [
            path.relative_to(home) if path.is_relative_to(home) else path.name
            for path in event.options.sandbox_reads
        ]
        self.term = self._rounds("term")
        self._final = self._rounds(f"final {len(record.finals)}") if record.final else []

    def plan(self, present: Collection[str], waiting: Mapping[str, datetime]) -> Plan:
        """`present` lists today's entrants. After the final, those who were in it play instead."""
        record, final = self._record, self._record.final
        in_time = by_entrant(record.hand_ins[: final.hand_ins] if final else record.hand_ins)
        playing = set(final.entrants if final else present)
        seats, withdrawn, late = [], list[HandIn](), list[HandIn]()
        for number, (who, history) in enumerate(by_entrant(record.hand_ins).items(), 1):
            if who not in playing:
                (late if who in present else withdrawn).append(history[-1])
                continue
            # An upload that beat the final still counts if a new `needs` has it unpacked again.
            taken = in_time[who]
            taken += [one for one in history[len(taken) :] if one.upload == taken[-1].upload]
            seat = self._seat(number, taken)
            seats.append(seat._replace(newest=history[-1], waits_until=waiting.get(who)))
            if history[-1].files != taken[-1].files:
                late.append(history[-1])
        check_distinct("bots", [seat.name for seat in seats])
        wanted: dict[str, Bout] = {}
        for bout in (bout for seat in seats for bout in seat.bouts):
            wanted.setdefault(bout.name, bout)
        missing = [bout for bout in wanted.values() if not self._bouts.summary(bout.name)]
        return Plan(self._event, record, self.term, self._final, seats, withdrawn, late, missing)

    def bouts_of(self, hand_in: HandIn, rounds: Sequence[Round]) -> list[Bout]:
        """A program that has played at random on all codes gets as many drawn codes instead."""
        entrant, bouts = self._entrant_of(hand_in), []
        for index, round_ in enumerate(rounds):
            bout = self._bout(hand_in, entrant, index, self._for(hand_in, entrant, round_))
            if (ended := self._bouts.summary(bout.name)) and ended.plays_at_random:
                drawn = self._staged(round_.drawn_instead(), index, round_.stage)
                bout = self._bout(hand_in, entrant, index, self._for(hand_in, entrant, drawn))
            bouts.append(bout)
        return bouts

    def _entrant_of(self, hand_in: HandIn) -> Entrant:
        if not hand_in.is_entry:
            return organisers_bot(hand_in, self._folder)
        fields = self._event.options.entry.fields | hand_in.fields
        entrant = described(hand_in.name, self._folder.snapshots.folder / hand_in.files, fields)
        common = self._record.common
        return entrant.changed(common=common and self._folder.snapshots.folder / common)

    def _seat(self, number: int, history: Sequence[HandIn]) -> Seat:
        newest = history[-1]
        is_sound = self._bouts.has_guessed(newest.program)
        refused = [] if is_sound else self.bouts_of(newest, self.term)
        hand_in = newest
        if refused and self._are_finished(refused):
            hand_in = next(filter(self._can_stand_in, reversed(history[:-1])), newest)
        term, final = self.bouts_of(hand_in, self.term), self.bouts_of(hand_in, self._final)
        practice = [self._practice(hand_in, index, bout) for index, bout in enumerate(term)]
        tries = tries_in(history, self._bouts, is_league=self._is_league)
        return Seat(
            number, newest, hand_in, tries, term, final, practice, next(iter(refused), None)
        )

    def _can_stand_in(self, older: HandIn) -> bool:
        """Whether an older hand-in can take the place of a newer one that made no guess."""
        if not older.is_entry:
            is_whole = self._are_finished(
                self.bouts_of(older, self.term) + self.bouts_of(older, self._final)
            )
            return is_whole and self._bouts.has_guessed(older.program)
        # In a league, a hand-in whose update was killed before it played still gets its chance.
        is_untried = self._is_league and not any(self._bouts.summaries_of(older.program))
        return is_untried or self._bouts.has_guessed(older.program)

    def _are_finished(self, bouts: Sequence[Bout]) -> bool:
        return all(self._bouts.summary(bout.name) for bout in bouts)

    def _rounds(self, stage: str) -> list[Round]:
        staged = enumerate(self._event.rounds)
        return [self._staged(one, at, stage if self._is_league else None) for at, one in staged]

    def _staged(self, round_: Round, index: int, stage: str | None) -> Round:
        """Give the round this stage's key, or this stage's half of a secret list."""
        round_ = round_.changed(stage=stage)
        if round_.codes and stage and round_.is_secret:
            halves, is_final = self._record.halves, stage != "term"
            half = tuple(code for mark, code in marked(round_.codes) if halves[mark] == is_final)
            return round_.changed(codes=half, games=len(half))
        if round_.codes or not round_.games:
            return round_
        if not stage:
            return round_.changed(key=key_of_round(self._event.key, round_.name))
        rules = ",".join(map(str, dataclasses.astuple(round_.setup))).lower()
        label = f"{stage}:{rules}:{round_.games}:{self._places[index]}"
        return round_.changed(key=derived_key(self._event.key, label))

    def _for(self, hand_in: HandIn, entrant: Entrant, round_: Round) -> Round:
        """Give the round the key and the name by which this hand-in's codes are drawn."""
        if not round_.key or round_.same_codes:
            return round_
        if not self._is_league:
            own = hand_in.key if entrant.can_be_told_codes else None
            key = key_of_round(own, round_.name) if own else round_.key
            return round_.changed(key=key, drawn_for=hand_in.draws_as)
        remembers = entrant.can_be_told_codes and entrant.lasting_state(self._event.sandbox)
        if hand_in.is_entry or not remembers:
            return round_
        label = digest_of(hand_in.program, dataclasses.asdict(round_.limits))
        return round_.changed(key=derived_key(round_.key, label))

    def _practice(self, hand_in: HandIn, index: int, counted: Bout) -> Bout | None:
        """Plan a few games on other codes, which feedback can show without leaking the round's."""
        round_ = counted.round
        if not (self._is_league and hand_in.is_entry and round_.key):
            return None
        key = derived_key(round_.key, f"practice:{hand_in.program}")
        games = min(_PRACTICE_GAMES, round_.games_each)
        shown = round_.changed(key=key, games=games, stage=None, secret=False, is_practice=True)
        return self._bout(hand_in, counted.entrant, index, shown)

    def _bout(self, hand_in: HandIn, entrant: Entrant, index: int, round_: Round) -> Bout:
        """No absolute path goes into a bout's name, so the event's folder can be moved."""
        options, limits = self._event.options, round_.limits_for(entrant)
        digest = digest_of(
            entrant.model_dump(exclude=ADJUSTABLE, exclude_defaults=True),
            entrant.common and entrant.common.name,
            entrant.runs_a_program and [options.memory_mb, self._reads],
            dataclasses.astuple(limits)
            if entrant.has_deadline
            else [limits.retries, limits.max_faults],
            dataclasses.astuple(round_.setup),
            [round_.games, round_.key, round_.drawn_for, self._digest_of_list(round_.codes)],
            self._places[index],
        )
        return Bout(f"{hand_in.program}/{digest}", entrant, round_)
