"""Taking in what is new, among the organiser's bots and in the folder of entries."""

import itertools
import random
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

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
from codebreaker_arena.store.record import HandIn, Record, by_entrant, digest_of
from codebreaker_arena.store.snapshots import digest_of_file, digest_of_work, digests
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

_QUIET_SECONDS = 2


def _now() -> datetime:
    return datetime.now(UTC)


def bot_as_handed_in(
    bot: Entrant, folder: EventFolder, files: Mapping[str, str], fingerprint: str | None
) -> HandIn:
    """One of the organiser's bots plays from where it is, so it has digests and no snapshot."""
    fields = bot.model_dump(exclude={"name"}, exclude_defaults=True)
    fields["folder"] = folder.relative(bot.folder)
    fixed = {name: fields[name] for name in fields.keys() - ADJUSTABLE}
    return HandIn(
        who=f"bot:{bot.name}",
        name=bot.name,
        draws_as=bot.name,
        is_entry=False,
        at=_now(),
        upload=digest_of(fields, files, fingerprint),
        files=digest_of(fixed, files, fingerprint),
        work=digest_of_work(files),
        fields=fields,
    )


class Intake:
    """A league takes every changed hand-in. Other events take only those that `again` names.

    `waiting` has the time of the next try for each entrant who is out of tries. `edited` has the
    last hand-in of each entrant whose change was not taken.
    """

    def __init__(
        self,
        event: Event,
        record: Record,
        folder: EventFolder,
        bouts: Bouts,
        say: Callable[..., None],
    ) -> None:
        self._options, self._before, self._now = event.options, record.under(event), _now()
        self._folder, self._bouts, self._say = folder, bouts, say
        self._hidden = [folder.path, *event.secrets]
        self._histories = by_entrant(record.hand_ins)
        self._names = {one.name for one in record.hand_ins}
        self._new: list[HandIn] = []
        self.present: set[str] = set()
        self.waiting: dict[str, datetime] = {}
        self.edited: list[HandIn] = []

    def record(self, bots: Sequence[Entrant], again: Collection[str], ends_term: bool) -> Record:
        """The record with all that is new, and with the final if it is due."""
        options, record = self._options, self._before
        for name in set(again) - self._names:
            raise ArenaError(f"--again takes a bot that is in the event, unlike {echo(name)}.")
        if again and record.final:
            raise ArenaError("The final has been held. For --again, set a later deadline first.")
        is_open = options.is_league and not record.final
        is_due = is_open and (ends_term or bool(options.deadline and options.deadline <= self._now))
        for seen, listed in itertools.chain(self._offers_of(bots), self._entries()):
            self.present.add(seen.who)
            history = self._histories.get(seen.who, [])
            if not history or history[-1].name in again:
                self._take(seen, listed, history, is_asked_for=bool(history))
            elif (history[-1].upload, history[-1].needs) == (seen.upload, seen.needs):
                continue
            elif is_open and not is_due and (due := self._next_try(seen, history)):
                self.waiting[seen.who] = due
            else:
                self._take(seen, listed, history, is_asked_for=False)
        ours = tuple(f"bot:{one.name}" for one in bots)
        hand_ins = (*record.hand_ins, *self._with_aliases())
        record = record.changed(bots=ours, hand_ins=hand_ins, common=self._common())
        return record.with_final(self._now, self.present) if is_due else record

    def _offers_of(self, bots: Sequence[Entrant]) -> Iterator[tuple[HandIn, None]]:
        for bot in bots:
            files = digests(bot.folder, self._hidden) if bot.own_folder else {}
            yield bot_as_handed_in(bot, self._folder, files, bot.fingerprint()), None

    def _entries(self) -> Iterator[tuple[HandIn, Listed | None]]:
        """Yield each entry's hand-in without unpacking it, since that is slow."""
        options, needs = self._options, self._options.entry.needs
        known = {who for who, history in self._histories.items() if history[0].is_entry}
        entries, listed = options.entries, list[Listed]()
        if entries and (entries.is_dir() or options.is_league or not known):
            ours = [self._folder.path, *filter(None, [options.entry.common])]
            follows = not options.is_league
            listed, left_out = list_entries(entries, needs, ours=ours, follows_links=follows)
            self._say(*left_out)
        if options.is_league and known and not listed:
            raise ArenaError("Every entry has gone at once, so nothing was changed.")
        arriving = _arriving([one.path for one in listed]) if options.is_league else ()
        for one in listed:
            if one.path in arriving:
                self._say(printable(f"{one.path.name} is still changing, and is left for later."))
                self.present |= known & {one.who}
                continue
            whose = {name: getattr(one, name) for name in ("who", "name", "number", "draws_as")}
            upload = digest_of_upload(one.parts, self._hidden)
            yield HandIn(**whose, is_entry=True, at=self._now, upload=upload, needs=needs), one
        # Outside a league, an entry stays in the event with the files that it last handed in.
        for who in () if options.is_league else known - self.present:
            yield self._histories[who][-1].changed(tries=None), None

    def _take(
        self, seen: HandIn, listed: Listed | None, history: Sequence[HandIn], *, is_asked_for: bool
    ) -> None:
        is_league, last = self._options.is_league, history[-1] if history else None
        seen = self._opened(seen, listed) if listed else seen
        # Published results include the key, so a bot that plays after them needs a key of its own.
        is_key_out = not is_league and self._folder.has_had_results
        key = new_key() if is_asked_for or is_key_out else None
        same = [one for one in (history if is_league else history[-1:]) if one.files == seen.files]
        if same and not is_asked_for:
            key = same[-1].key
        # The organiser may mend a bot of its own until that has been asked something.
        elif (
            last
            and not (is_asked_for or is_league)
            and (last.is_entry or self._bouts.was_asked(last.program))
        ):
            self.edited.append(last)
            return
        if last:
            seen = seen.changed(name=last.name, alias=last.alias, draws_as=last.draws_as)
        elif seen.is_entry:
            seen = seen.changed(name=self._unused(seen.name))
        self._names.add(seen.name)
        self._new.append(seen.changed(at=self._now, key=key))

    def _opened(self, seen: HandIn, listed: Listed) -> HandIn:
        try:
            snapshot, files = self._folder.snapshots.take(
                lambda target: take_entry(listed, target, seen.needs, self._hidden)
            )
        except EntryError as error:
            problem = printable(error.detail)
            return seen.changed(files=digest_of(problem), fields={"problem": problem})
        fields = read_description(snapshot)
        return seen.changed(files=snapshot.name, work=digest_of_work(files), fields=fields)

    def _next_try(self, seen: HandIn, history: Sequence[HandIn]) -> datetime | None:
        """If a changed upload must wait for the entrant's next try, return when that is."""
        if not seen.is_entry or history[-1].upload in ("", seen.upload):
            return None
        due = next_try(tries_in(history, self._bouts, is_league=True), self._options.tries_per_day)
        return due if due and due > self._now else None

    def _common(self) -> str | None:
        """Name the snapshot of [entry]'s `common`. Only a league needs that folder to stay."""
        common = self._options.entry.common
        if common and common.is_dir():
            return self._folder.snapshots.of_folder(common, self._hidden).name
        if common and (self._options.is_league or not self._histories):
            raise ArenaError(printable(f"There is no folder {common} for [entry]'s common."))
        return self._before.common if common else None

    def _unused(self, name: str) -> str:
        others = (f"{name[: MAX_NAME_LENGTH - 10]} ({number})" for number in itertools.count(2))
        return next(each for each in itertools.chain([name], others) if each not in self._names)

    def _with_aliases(self) -> list[HandIn]:
        """Number the newcomers at random, since alphabetical order would reveal who they are."""
        first = 1 + max((one.alias for one in self._before.hand_ins), default=0)
        aliases = list(range(first, first + sum(not one.alias for one in self._new)))
        random.SystemRandom().shuffle(aliases)
        return [one if one.alias else one.changed(alias=aliases.pop()) for one in self._new]


def digest_of_upload(parts: Mapping[str, Path], hidden: Collection[Path]) -> str:
    found = (
        (name, digests(at, hidden) if at.is_dir() else digest_of_file(at))
        for name, at in parts.items()
    )
    return digest_of(dict(found))


def _arriving(paths: list[Path]) -> list[Path]:
    """Wait a moment, and return the folders that are still being written to.

    Archives need no wait: a partial one fails to unpack, and that costs its entrant no try.
    """
    changes = {path: last_change(path) for path in paths if path.is_dir()}
    fresh = {path: at for path, at in changes.items() if at > time.time() - _QUIET_SECONDS}
    quiet_at = max(fresh.values(), default=0) + _QUIET_SECONDS
    time.sleep(min(max(0, quiet_at - time.time()), _QUIET_SECONDS))
    return [path for path in fresh if last_change(path) != fresh[path]]
