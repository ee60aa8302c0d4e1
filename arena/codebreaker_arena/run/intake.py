"""Taking in what is new, among the organiser's bots and in the folder of entries."""

import itertools
import random
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.descriptions import read_description
from codebreaker_arena.config.key import new_key
from codebreaker_arena.config.options import Event
from codebreaker_arena.entries.listing import Listed, last_change, list_entries
from codebreaker_arena.entries.unpacking import take_entry
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.play.plan import ADJUSTABLE, next_try, tries_in
from codebreaker_arena.store.bouts import Bouts
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import Final, HandIn, Record, by_entrant, digest_of, marked
from codebreaker_arena.store.snapshots import digest_of_file, digest_of_work, digests
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

_QUIET_SECONDS = 2
_Fields = dict[str, Any]


def _now() -> datetime:
    return datetime.now(UTC)


def bot_as_handed_in(
    bot: Entrant, folder: EventFolder, files: Mapping[str, str], fingerprint: str | None
) -> _Fields:
    """One of the organiser's bots plays from where it is, so it has digests and no snapshot."""
    fields = bot.model_dump(exclude={"name"}, exclude_defaults=True)
    fields["folder"] = folder.relative(bot.folder)
    digest = digest_of(
        {name: fields[name] for name in fields.keys() - ADJUSTABLE}, files, fingerprint
    )
    return {
        "who": f"bot:{bot.name}",
        "name": bot.name,
        "draws_as": bot.name,
        "is_entry": False,
        "files": digest,
        "work": digest_of_work(files),
        "fields": fields,
        "upload": digest_of(fields, digest),
    }


@dataclass
class Intake:
    """A league takes every change. Any other event takes only those that `again` names.

    `waiting` has the time at which each entrant that is out of tries gets its next, and `edited`
    has the last hand-in of each whose change was not taken.
    """

    event: Event
    before: Record
    folder: EventFolder
    bouts: Bouts
    again: Collection[str]
    say: Callable[..., None]
    hand_ins: list[HandIn] = field(default_factory=list)
    present: set[str] = field(default_factory=set)
    waiting: dict[str, datetime] = field(default_factory=dict)
    edited: list[HandIn] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._now = _now()
        self._histories = by_entrant(self.before.hand_ins)
        self._names = {one.name for one in self.before.hand_ins}
        self._hidden = [self.folder.path, *self.event.secrets]
        for name in set(self.again) - self._names:
            raise ArenaError(f"--again takes a bot that is in the event, unlike {echo(name)}.")

    def record(self, bots: Sequence[Entrant], *, ends_term: bool = False) -> Record:
        """The record with all that is new, and with the final if it is due."""
        options = self.event.options
        record = self.before.changed(options=options, bots=tuple(f"bot:{one.name}" for one in bots))
        if record.finals and not record.final:
            record = record.changed(reopenings=len(record.finals))
        if self.again and record.final:
            raise ArenaError("The final has been held. For --again, set a later deadline first.")
        is_due = ends_term or (options.deadline and options.deadline <= self._now)
        is_due = options.is_league and is_due and not record.final
        self._is_rationed = bool(options.tries_per_day) and not (is_due or record.final)
        for bot in bots:
            files = digests(bot.folder, self._hidden) if bot.own_folder else {}
            self._offer(bot_as_handed_in(bot, self.folder, files, bot.fingerprint()), dict)
        self._take_entries()
        hand_ins, halves = (*record.hand_ins, *self._with_aliases()), self._halves()
        record = record.changed(hand_ins=hand_ins, halves=halves, common=self._common())
        if is_due:
            taken = {"hand_ins": len(record.hand_ins), "entrants": tuple(sorted(self.present))}
            final = Final(at=self._now, deadline=options.deadline, **taken)
            record = record.changed(finals=(*record.finals, final))
        return record

    def _halves(self) -> dict[str, bool]:
        """A code that is new to a secret list goes to the term or the final by its place there."""
        halves = dict(self.before.halves)
        for round_ in self.event.rounds if self.event.options.is_league else ():
            codes = marked(round_.codes or ()) if round_.is_secret else ()
            sides = {halves.setdefault(mark, bool(at % 2)) for at, (mark, _) in enumerate(codes)}
            if len(sides) == 1:
                raise ArenaError(
                    f"A secret list is split, and that of {echo(round_.name or 'this league')} has "
                    f"no code for the {'term' if sides.pop() else 'final'}. Add two at its end."
                )
        return halves

    def _common(self) -> str | None:
        """An event that is no league needs its harness only until it has a snapshot of it."""
        common = self.event.options.entry.common
        if common and common.is_dir():
            return self.folder.snapshots.of_folder(common, self._hidden).name
        if common and (self.event.options.is_league or not self.before.hand_ins):
            raise ArenaError(printable(f"There is no folder {common} for [entry]'s common."))
        return self.before.common if common else None

    def _take_entries(self) -> None:
        options, needs = self.event.options, self.event.options.entry.needs
        known = {who for who, history in self._histories.items() if history[0].is_entry}
        entries, listed = options.entries, list[Listed]()
        if entries and (entries.is_dir() or options.is_league or not known):
            ours = [self.folder.path, *filter(None, [options.entry.common])]
            listed, left_out = list_entries(
                entries, needs, ours=ours, follows_links=not options.is_league
            )
            self.say(*left_out)
        if options.is_league and known and not listed:
            raise ArenaError("Every entry has gone at once, so nothing was changed.")
        arriving = _arriving([one.path for one in listed]) if options.is_league else ()
        for one in listed:
            if one.path in arriving:
                self.say(printable(f"{one.path.name} is still changing, and is left for later."))
                self.present |= known & {one.who}
                continue
            upload = digest_of_upload(one.parts, self._hidden)
            seen = {name: getattr(one, name) for name in ("who", "name", "number", "draws_as")}
            seen |= {"is_entry": True, "upload": upload, "needs": needs}
            self._offer(seen, partial(self._snapshot, one))
        # Outside a league, an entry stays in the event with the files that it last handed in.
        for who in () if options.is_league else known - self.present:
            self._offer(dict(self._histories[who][-1]) | {"tries": None}, dict)

    def _snapshot(self, listed: Listed) -> _Fields:
        needs = self.event.options.entry.needs
        try:
            snapshot, files = self.folder.snapshots.take(
                lambda target: take_entry(listed, target, needs, self._hidden)
            )
        except EntryError as error:
            return {
                "files": digest_of(error.detail),
                "fields": {"problem": printable(error.detail)},
            }
        fields = read_description(snapshot)
        return {"files": snapshot.name, "work": digest_of_work(files), "fields": fields}

    def _offer(self, seen: _Fields, read_the_rest: Callable[[], _Fields]) -> None:
        """Add a hand-in if this is a new one. It is opened only then, since that is slow."""
        who, is_league = seen["who"], self.event.options.is_league
        self.present.add(who)
        history = self._histories.get(who, [])
        last = history[-1] if history else None
        is_again = last and last.name in self.again
        if last and not is_again:
            if (last.upload, last.needs) == (seen["upload"], seen.get("needs", ())):
                return
            if (
                last.is_entry
                and last.upload not in ("", seen["upload"])
                and (due := self._next_try(history))
            ):
                self.waiting[who] = due
                return
        # Once the results are out, so is the key.
        needs_own_key = is_again or (not is_league and self.folder.has_had_results)
        seen |= read_the_rest() | {"at": self._now, "key": new_key() if needs_own_key else None}
        same = [one for one in history if one.files == seen["files"]]
        if same and not is_again and (is_league or same[-1] is last):
            seen["key"] = same[-1].key
        elif last and not (is_again or is_league) and self._has_had_its_turn(last):
            self.edited.append(last)
            return
        if last:
            seen |= {"name": last.name, "alias": last.alias, "draws_as": last.draws_as}
        else:
            seen |= {
                "name": self._unused(seen["name"]) if seen["is_entry"] else seen["name"],
                "alias": 0,
            }
        self._names.add(seen["name"])
        self.hand_ins.append(HandIn(**seen))

    def _has_had_its_turn(self, last: HandIn) -> bool:
        """The organiser may mend a bot of its own until that has been asked something."""
        return last.is_entry or self.bouts.was_asked(last.program)

    def _next_try(self, history: Sequence[HandIn]) -> datetime | None:
        if not (self._is_rationed and self.event.options.is_league):
            return None
        due = next_try(
            tries_in(history, self.bouts, is_league=True), self.event.options.tries_per_day
        )
        return due if due and due > self._now else None

    def _unused(self, name: str) -> str:
        others = (f"{name[: MAX_NAME_LENGTH - 10]} ({number})" for number in itertools.count(2))
        return next(each for each in itertools.chain([name], others) if each not in self._names)

    def _with_aliases(self) -> list[HandIn]:
        """The newcomers' aliases are shuffled, since they come in the order of their names."""
        first = 1 + max((one.alias for one in self.before.hand_ins), default=0)
        aliases = list(range(first, first + sum(not one.alias for one in self.hand_ins)))
        random.SystemRandom().shuffle(aliases)
        return [one if one.alias else one.changed(alias=aliases.pop()) for one in self.hand_ins]


def digest_of_upload(parts: Mapping[str, Path], hidden: Collection[Path]) -> str:
    found = (
        (name, digests(at, hidden) if at.is_dir() else digest_of_file(at))
        for name, at in parts.items()
    )
    return digest_of(dict(found))


def _arriving(paths: list[Path]) -> list[Path]:
    """The folders that change again while we wait for a moment's quiet.

    Half an archive cannot be unpacked, so it costs nothing, and archives need no such wait.
    """
    changes = {path: last_change(path) for path in paths if path.is_dir()}
    fresh = {path: at for path, at in changes.items() if at > time.time() - _QUIET_SECONDS}
    quiet_at = max(fresh.values(), default=0) + _QUIET_SECONDS
    time.sleep(min(max(0, quiet_at - time.time()), _QUIET_SECONDS))
    return [path for path in fresh if last_change(path) != fresh[path]]
