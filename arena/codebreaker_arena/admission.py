"""Carrying out the lineup's steps: who joins is built, looked over and registered."""

import dataclasses
import datetime
import random
from collections.abc import Callable, Collection, Sequence

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds.unplayable import Unplayable
from codebreaker_arena.config.copies import digest_of
from codebreaker_arena.config.descriptions import read_entry
from codebreaker_arena.config.entries import read_entries
from codebreaker_arena.config.key import new_key
from codebreaker_arena.config.options import check_entrants
from codebreaker_arena.config.terms import Event
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.lineup import ADJUSTABLE, STEPS, Found, Sighting, Step, compare, sight
from codebreaker_arena.play.contents import digests
from codebreaker_arena.play.preparing import Entry, Inspection
from codebreaker_arena.play.venues import Venues, entries_of
from codebreaker_arena.store.bot_files import has_attempts
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.terms_file import Refusal, Register, Registration
from codebreaker_arena.text import counted, file_stem, printable
from codebreaker_engine.errors import echo


@dataclasses.dataclass
class Admission:
    """`event` and `register` begin as they were stored, and `admit` brings them up to date."""

    event: Event
    register: Register
    folder: EventFolder
    say: Callable[..., None]
    is_update: bool
    inspections: dict[str, Inspection] = dataclasses.field(default_factory=dict)

    def choose(self, bots: Sequence[Entrant], again: Collection[str]) -> list[Sighting]:
        """Those who are to join the event, or to play it afresh."""
        before = {entrant.name: entrant for entrant in self.event.entrants}
        described = self._sight_all(bots, before)
        for name in again:
            if name not in before:
                raise ArenaError(f"--again takes a bot that is in the event, unlike {echo(name)}.")
        joining, refusals = [], []
        for name in before | described:
            seen = described.get(name) or self._sight_stored(before[name], name in again)
            if name in described and name in before:
                is_unheard = before[name].is_model and not self._has_replied(name)
                seen = compare(seen, before[name], self.register[name], may_be_mended=is_unheard)
            steps = STEPS[seen.found]
            change = f"The {seen.change} of {echo(name)} has changed since it joined."
            match (
                steps.update if self.is_update else steps.again if name in again else steps.resume
            ):
                case Step.PLAY | Step.PLAY_AT_NO_COST:
                    joining.append(seen)
                case Step.KEEP if seen.found is Found.SAME and name in described:
                    self._amend(name, refused=None)
                    if not self.register[name].published:
                        fields = {key: value for key, value in seen.entrant if key in ADJUSTABLE}
                        self.event = self._event_with([before[name].changed(**fields)])
                case Step.KEEP_AND_TELL:
                    self.say(f"{change} Its results stand, unless you use --again.")
                case Step.WITHDRAW if not self.register[name].withdrawn:
                    self.say(f"{printable(name)} has gone, and leaves the standings.")
                    self._amend(name, withdrawn=True, refused=None)
                case Step.REFUSE:
                    refusals.append(change)
        if refusals:
            advice = "Put it back as it was, or give that bot a new try with --again NAME."
            raise ArenaError("\n".join([*refusals, advice]))
        return joining

    def admit(self, joining: Sequence[Sighting], venues: Venues) -> None:
        self._join(joining, venues)
        if not self.is_update:
            return
        # One whose latest hand-in is broken must still meet the new defaults, with its last try.
        refusals = {one.entrant.name: self.register[one.entrant.name].refused for one in joining}
        logs = dict(self.inspections)
        self._join([last for seen in joining if (last := self._last_try(seen))], venues)
        for name, refused in refusals.items():
            self._amend(name, refused=refused)
        self.inspections |= logs
        self._inspect_unfinished(venues)

    def _last_try(self, seen: Sighting) -> Sighting | None:
        name, stored = seen.entrant.name, self.register[seen.entrant.name]
        if not stored.refused or stored.defaults == seen.defaults or all(stored.problems):
            return None
        before = next(one for one in self.event.entrants if one.name == name)
        entrant = read_entry(before.folder, name, defaults=self.event.terms.entry)
        entrant = entrant.changed(source=before.source)
        return Sighting(entrant, stored.files, seen.defaults, Found.OTHER_DEFAULTS)

    def _inspect_unfinished(self, venues: Venues) -> None:
        """After a stop they are built again, and one that now fails must not hold up the rest."""
        unfinished = [
            entrant
            for entrant in self.event.entrants
            if entrant.submitted and entrant.name not in self.inspections
            if not (self.register[entrant.name].published or self.register[entrant.name].withdrawn)
        ]
        for name, found in self._inspect(unfinished, venues).items():
            if any(found.problems):
                self._amend(name, problems=found.problems)

    def _inspect(self, entrants: Collection[Entrant], venues: Venues) -> dict[str, Inspection]:
        if builds := sum(bool(entrant.build) for entrant in entrants):
            self.say(f"Building {counted(builds, 'bot')}.")
        entries, setups = self._entries(entrants), [one.setup for one in self.event.rounds]
        futures = {one.name: venues.inspect(entries[one.name], setups) for one in entrants}
        found = {name: future.result() for name, future in futures.items()}
        self.inspections |= found
        return found

    def _join(self, joining: Sequence[Sighting], venues: Venues) -> None:
        entrants = self._to_play_from(joining)
        self._check_broken(entrants, self._inspect(entrants.values(), venues))
        # The aliases are shuffled, since the order of joining is that of the names.
        known = len(self.register)
        aliases = list(range(known + 1, known + 1 + len(entrants.keys() - self.register)))
        random.SystemRandom().shuffle(aliases)
        for seen in joining:
            name = seen.entrant.name
            earlier, (problems, _, advice) = self.register.get(name), self.inspections[name]
            if advice:
                self.say(printable(f"{name}: {advice}"))
            if self.is_update and earlier and not earlier.withdrawn and all(problems):
                self.say(printable(f"{name} cannot play, so its last result stands. {problems[0]}"))
                self._amend(name, refused=Refusal(version=seen.version, problem=str(problems[0])))
                del entrants[name]
                continue
            if known:
                self.say(f"{printable(name)} {'plays again' if earlier else 'joins'}.")
            fresh = earlier or Registration(go=0, tries=0, alias=aliases.pop())
            self.register[name] = self._next_play(seen, problems, fresh)
        self.event = self._event_with(entrants.values())

    def _sight_all(
        self, bots: Sequence[Entrant], before: dict[str, Entrant]
    ) -> dict[str, Sighting]:
        """All who are described by now: the event's bots, and the folder of entries."""
        terms, entered, defaults = self.event.terms, list[Entrant](), None
        if terms.entries and (terms.entries.is_dir() or self.is_update or not before):
            copies, known = self.folder.copies, before.values()
            entered, left_out = read_entries(
                terms.entries,
                copies,
                terms.entry,
                known,
                taken=[one.name for one in bots],
                is_unattended=self.is_update,
            )
            self.say(*left_out)
        if entered and terms.entry:
            if (common := terms.entry.common) and not common.is_dir():
                raise ArenaError(printable(f"There is no folder {common} for [entry]'s common."))
            fields = terms.entry.model_dump(exclude={"common"})
            defaults = digest_of(fields, common and digests(common, ()))
        if bots or entered or self.is_update or not before:
            check_entrants(dataclasses.replace(self.event, entrants=(*bots, *entered)))
        entries = self._entries([*bots, *entered])
        groups = ((bots, None), (entered, defaults))
        return {
            one.name: sight(one, digest, entries[one.name].hidden)
            for group, digest in groups
            for one in group
        }

    def _sight_stored(self, entrant: Entrant, is_again: bool) -> Sighting:
        """One that no file, flag or entry describes this time."""
        stored = self.register[entrant.name]
        if is_again and entrant.submitted and entrant.folder.exists():
            # Its bot.toml may have changed, and only the event's file knows what overrides that.
            name = echo(entrant.name)
            raise ArenaError(f"To play {name} again, give the event's file that entered it.")
        if self.is_update or entrant.folder.is_relative_to(self.folder.copies.folder):
            return Sighting(entrant, stored.files, stored.defaults, Found.GONE)
        hidden = self._entries([entrant])[entrant.name].hidden
        return compare(sight(entrant, stored.defaults, hidden), entrant, stored)

    def _to_play_from(self, joining: Sequence[Sighting]) -> dict[str, Entrant]:
        """An entry plays from a copy under `update`, and wherever `common` is laid over it."""
        entrants = {seen.entrant.name: seen.entrant for seen in joining}
        entries = self._entries(entrants.values())
        for seen in joining:
            entrant, defaults = seen.entrant, self.event.terms.entry
            common = defaults.common if defaults and seen.defaults else None
            if entrant.submitted and not entrant.problem and (self.is_update or common):
                hidden = entries[entrant.name].hidden
                try:
                    copy = self.folder.copies.of_folder(
                        entrant.folder, common, hidden, seen.version
                    )
                    entrants[entrant.name] = entrant.changed(folder=copy)
                except EntryError as error:
                    entrants[entrant.name] = Unplayable.in_place_of(entrant, error.detail)
        return entrants

    def _check_broken(self, joiners: dict[str, Entrant], found: dict[str, Inspection]) -> None:
        """A broken entry harms nobody else, so refuse only what the organiser should mend first.

        That is a mistyped built-in or URL. Under `run` it is also an event with no sound bot, a
        mistyped latecomer, and a broken bot that would replace its published results.
        """

        def is_refused(entrant: Entrant) -> bool:
            is_mistyped = entrant.is_organisers and not entrant.submitted
            if self.is_update or not self.register or entrant.is_model:
                return is_mistyped
            earlier = self.register.get(entrant.name)
            return earlier.published if earlier else not entrant.submitted

        problems = {name: one.problems for name, one in found.items()}
        broken = [entrant for name, entrant in joiners.items() if all(problems[name])]
        has_nobody = not (self.register or self.is_update) and len(broken) == len(joiners)
        if has_nobody or any(map(is_refused, broken)):
            heading = "No bot was asked anything, because these cannot play:"
            raise ArenaError("\n".join([heading, *list_problems(self.event, problems)]))

    def _next_play(
        self, seen: Sighting, problems: list[str | None], earlier: Registration
    ) -> Registration:
        has_met_codes = earlier.plays and (earlier.exposure == "again" or not all(earlier.problems))
        exposure = "again" if has_met_codes else "late" if self.folder.was_published else None
        # A built-in bot cannot have learnt the codes, so it needs no fresh ones.
        is_exposed = exposure and seen.entrant.can_be_told_codes
        steps = STEPS[seen.found]
        is_free = (steps.update if self.is_update else steps.again) is Step.PLAY_AT_NO_COST
        now = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
        return Registration(
            problems=problems,
            sha256=seen.entrant.fingerprint(),
            files=seen.files,
            defaults=seen.defaults,
            go=earlier.plays + 1,
            tries=earlier.tries if all(problems) else max(1, earlier.tries + (not is_free)),
            played_at=earlier.played_at if all(problems) else now,
            alias=earlier.alias,
            by_update=self.is_update,
        ).changed(**{"exposure": exposure, "own_key": new_key()} if is_exposed else {})

    def _has_replied(self, name: str) -> bool:
        event = self.event
        stem = file_stem(1 + [entrant.name for entrant in event.entrants].index(name), name)
        rounds = (self.folder.of_round(event, index) for index in range(len(event.rounds)))
        return any(has_attempts(folder, stem) for folder in rounds)

    def _amend(self, name: str, **fields: object) -> None:
        self.register[name] = self.register[name].changed(**fields)

    def _entries(self, entrants: Collection[Entrant]) -> dict[str, Entry]:
        return entries_of(self._event_with(entrants), self.folder.path) if entrants else {}

    def _event_with(self, entrants: Collection[Entrant]) -> Event:
        by_name = {entrant.name: entrant for entrant in (*self.event.entrants, *entrants)}
        return dataclasses.replace(self.event, entrants=tuple(by_name.values()))


def list_problems(event: Event, problems_by_name: dict[str, list[str | None]]) -> list[str]:
    lines = []
    for name, problems in problems_by_name.items():
        if len(set(problems)) == 1:
            lines += [f"  {name}: {problems[0]}"] if problems[0] else []
        else:
            by_round = zip(event.rounds, problems, strict=True)
            lines += [f"  {name}, in {round_.name}: {why}" for round_, why in by_round if why]
    return list(map(printable, lines))
