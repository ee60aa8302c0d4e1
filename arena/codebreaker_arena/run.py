"""`arena run` from end to end: begin or resume an event, play it, and publish the results."""

import contextlib
import dataclasses
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.event.entries import read_entries
from codebreaker_arena.event.key import hide_from_bots
from codebreaker_arena.event.options import (
    Options,
    changed_terms,
    check_entrants,
    distinct_paths,
    make_event,
)
from codebreaker_arena.event.terms import Event
from codebreaker_arena.lineup import (
    STEPS,
    Sighting,
    Step,
    check_joiners,
    list_problems,
    register_play,
    sight,
)
from codebreaker_arena.play.preparing import Inspection, load_solver
from codebreaker_arena.play.schedule import Schedule
from codebreaker_arena.play.venues import Venues, entries_of, open_venues
from codebreaker_arena.report import RoundResults, event_files, round_files
from codebreaker_arena.report.points import rule_of
from codebreaker_arena.scoreboard import Scoreboard
from codebreaker_arena.storage.folder import EventFolder, Files
from codebreaker_arena.storage.terms_file import Register
from codebreaker_arena.text import counted, file_stem, printable
from codebreaker_engine.errors import echo
from codebreaker_engine.tasks import ClusterError


class Outcome(NamedTuple):
    event: Event
    rounds: list[RoundResults]


def run_event(
    folder: EventFolder,
    entrants: Sequence[Entrant],
    options: Options,
    *,
    resume: bool,
    again: Collection[str] = (),
) -> Outcome:
    again = [unicodedata.normalize("NFC", name.strip()) for name in again]
    try:
        with contextlib.ExitStack() as stack:
            run = _Run(folder, options, stack)
            event, register = run.resume(entrants, again) if resume else run.begin(entrants)
            return run.play(event, register)
    except OSError as error:
        cause = (f"{error.filename}: " if error.filename else "") + f"{error.strerror or error}."
    except ClusterError as error:
        cause = error.detail
    advice = " Put that right, and carry on with --resume." if folder.has_begun else ""
    raise ArenaError(printable(cause + advice))


class _Run:
    """One run of the command. What it opens stays open until `stack` is closed."""

    _venues: Venues

    def __init__(self, folder: EventFolder, options: Options, stack: contextlib.ExitStack) -> None:
        self._folder = folder
        self._options = options
        self._stack = stack
        self._scoreboard = Scoreboard()
        self._inspections: dict[str, Inspection] = {}

    def begin(self, entrants: Sequence[Entrant]) -> tuple[Event, Register]:
        folder = self._folder
        entrants = [*entrants, *self._read_entries(self._options.entries)]
        event = make_event(entrants, self._options, self._scoreboard.say)
        folder.check_unused()
        event, register = self._admit(event, self._choose(event, entrants, {}, ()), {})
        # The folder is made only now, so that an event that is refused leaves nothing behind.
        self._stack.enter_context(folder.locked())
        folder.check_unused()
        self._store(event, register)
        return event, register

    def resume(self, entrants: Sequence[Entrant], again: Collection[str]) -> tuple[Event, Register]:
        folder, options = self._folder, self._options
        if not folder.has_begun:
            raise ArenaError(
                f"{folder} holds no event to resume. To begin one, leave out --resume."
            )
        self._stack.enter_context(folder.locked())
        stored, register = folder.read_event()
        changes = changed_terms(stored, options)
        if options.entries and not (
            stored.sandbox or stored.terms.entries or options.sandbox is False
        ):
            changes.append("it has no sandbox, so entries can join it only with --no-sandbox")
        if changes:
            raise ArenaError(
                f"This is not the event that was begun: {'; '.join(changes)}. To carry on with "
                "that one, give only --out and --resume. To hold a new one, choose another --out."
            )
        entries = options.entries or stored.terms.entries
        if entries and (options.entries or entries.is_dir()):
            entrants = [*entrants, *self._read_entries(entries)]
        if entrants:
            check_entrants(dataclasses.replace(stored, entrants=tuple(entrants)))
        secrets = distinct_paths(*stored.secrets, options.file, stored.terms.entries)
        event = dataclasses.replace(
            stored, terms=stored.terms.changed(entries=entries), secrets=secrets
        )
        joining = self._choose(event, entrants, register, again)
        event, joiners = self._admit(event, joining, register)
        if joiners and folder.is_finished:
            # Check the old results first, so that an edited log cannot get into the new ones.
            folder.check_results(self._files(self._outcome(stored, register)))
            folder.reopen(stored, register)
        if joiners:
            self._store(event, register | joiners)
        for name in joiners:
            self._scoreboard.say(
                f"{printable(name)} {'plays afresh' if name in register else 'joins'}."
            )
        return event, register | joiners

    def play(self, event: Event, register: Register) -> Outcome:
        scoreboard, folder = self._scoreboard, self._folder
        if problems := list_problems(event, register):
            scoreboard.say("These cannot play, so each question counts as a crash:", *problems)
            scoreboard.say("One that is mended later can play with --resume --again NAME.")
        for name, found in self._inspections.items():
            if found.advice:
                scoreboard.say(printable(f"{name}: {found.advice}"))
        to_play = (one for one in event.entrants if not register[one.name].published)
        if not self._venues.cluster and any(entrant.needs_solver for entrant in to_play):
            scoreboard.say("Loading the solver. The first time, it has to be compiled.")
            self._venues.here.submit(load_solver).result()
        with scoreboard.showing(event, self._options.jobs):
            outcome = self._outcome(event, register)
        if folder.is_finished:
            folder.check_results(self._files(outcome))
        if any(results.needs_solver for results in outcome.rounds):
            scoreboard.say("Reviewing the games.")
        folder.publish(self._files(outcome))
        return outcome

    def _read_entries(self, entries: Path | None) -> list[Entrant]:
        entrants, left_out = read_entries(entries, self._folder.path) if entries else ([], [])
        self._scoreboard.say(*left_out)
        return entrants

    def _choose(
        self, event: Event, given: Sequence[Entrant], register: Register, again: Collection[str]
    ) -> list[Sighting]:
        """Those who are to join the event, or to play it afresh."""
        before = {one.name: one for one in event.entrants if one.name in register}
        described = {entrant.name: entrant for entrant in given}
        for name in again:
            if name not in before:
                raise ArenaError(
                    f"--again takes the name of a bot in the event, unlike {echo(name)}."
                )
            # Its bot.toml may have changed, and only the event's file knows what overrides that.
            if name not in described and before[name].submitted and before[name].folder.exists():
                raise ArenaError(
                    f"To play {echo(name)} again, give the event's file that entered it."
                )
        everyone = dataclasses.replace(event, entrants=tuple((before | described).values()))
        joining, refusals = [], []
        for name, (now, _, hidden) in entries_of(everyone, self._folder.path).items():
            seen = sight(now, before.get(name), register.get(name), hidden)
            change = f"The {seen.change} of {echo(name)} has changed since it joined."
            match STEPS[seen.found].again if name in again else STEPS[seen.found].resume:
                case Step.PLAY:
                    joining.append(seen)
                case Step.KEEP_AND_TELL:
                    self._scoreboard.say(f"{change} Its results stand, unless you use --again.")
                case Step.REFUSE:
                    refusals.append(change)
        if refusals:
            advice = "Put it back as it was, or play that bot afresh with --again NAME."
            raise ArenaError("\n".join([*refusals, advice]))
        return joining

    def _admit(
        self, event: Event, joining: Sequence[Sighting], register: Register
    ) -> tuple[Event, Register]:
        """Build them and look them over. Return the event with them in it, and their places."""
        if event.key:
            hide_from_bots(event.key)
        options = self._options
        self._venues = self._stack.enter_context(open_venues(options.cluster, options.jobs))
        entrants = {one.name: one for one in (*event.entrants, *(seen.entrant for seen in joining))}
        event = dataclasses.replace(event, entrants=tuple(entrants.values()))
        entries = entries_of(event, self._folder.path)
        if builds := sum(bool(seen.entrant.build) for seen in joining):
            self._scoreboard.say(f"Building {counted(builds, 'bot')}.")
        setups = [round_.setup for round_ in event.rounds]
        names = [seen.entrant.name for seen in joining]
        futures = {name: self._venues.inspect(entries[name], setups) for name in names}
        self._inspections = {name: future.result() for name, future in futures.items()}
        is_late = bool(register) and self._folder.was_published
        joiners = {
            name: register_play(seen, found.problems, register.get(name), is_late=is_late)
            for seen, (name, found) in zip(joining, self._inspections.items(), strict=True)
        }
        check_joiners(event, joiners, register)
        return event, joiners

    def _store(self, event: Event, register: Register) -> None:
        self._folder.write_event(event, register)
        for number, entrant in enumerate(event.entrants, 1):
            if (found := self._inspections.get(entrant.name)) and found.build_log:
                self._folder.write_build_log(file_stem(number, entrant.name), found.build_log)

    def _outcome(self, event: Event, register: Register) -> Outcome:
        cards = Schedule(event, register, self._folder, self._venues).play(self._scoreboard.watch)
        rounds = zip(event.rounds, cards, strict=True)
        rule, review = rule_of(event), self._options.review
        return Outcome(event, [RoundResults(*each, rule, review=review) for each in rounds])

    def _files(self, outcome: Outcome) -> dict[Path, Files]:
        event, rounds = outcome
        files: dict[Path, Files] = {
            self._folder.of_round(event, index): round_files(event, results)
            for index, results in enumerate(rounds)
        }
        if event.has_rounds:
            files[self._folder.path] = event_files(event, rounds)
        return files
