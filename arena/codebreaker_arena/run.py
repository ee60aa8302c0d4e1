"""`arena run` and `arena update` from end to end: admit the entrants, play them, and publish."""

import contextlib
import unicodedata
from collections.abc import Collection, Sequence

from codebreaker_arena.admission import Admission, list_problems
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.changes import carried_on, shows_the_same
from codebreaker_arena.config.key import hide_from_bots
from codebreaker_arena.config.options import Options, make_event
from codebreaker_arena.config.terms import Event
from codebreaker_arena.errors import ArenaError, ProviderError
from codebreaker_arena.play.preparing import load_solver
from codebreaker_arena.play.schedule import Cards, Schedule
from codebreaker_arena.play.venues import Venues, open_venues
from codebreaker_arena.report import Outcome, files_of
from codebreaker_arena.scoreboard import Scoreboard
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.terms_file import Register
from codebreaker_arena.text import printable
from codebreaker_engine.tasks import ClusterError


def run_event(
    folder: EventFolder,
    bots: Sequence[Entrant],
    options: Options,
    *,
    resume: bool = False,
    again: Collection[str] = (),
    update: bool = False,
) -> Outcome | None:
    """Only an `update` that finds nothing new has no outcome."""
    again = [unicodedata.normalize("NFC", name.strip()) for name in again]
    if resume and not folder.has_begun:
        raise ArenaError(f"{folder} holds no event to resume. To begin one, leave out --resume.")
    try:
        with contextlib.ExitStack() as stack:
            stack.enter_context(folder.locked())
            run = _Run(folder, options, stack)
            return run.hold(bots, again, resume or (update and folder.has_begun), update)
    except OSError as error:
        cause = (f"{error.filename}: " if error.filename else "") + f"{error.strerror or error}."
    except (ClusterError, ProviderError) as error:
        cause = error.detail
    advice = f" Put that right, and {'update again' if update else 'carry on with --resume'}."
    raise ArenaError(printable(cause + advice * folder.has_begun))


class _Run:
    """One run of the command. What it opens stays open until `stack` is closed."""

    def __init__(self, folder: EventFolder, options: Options, stack: contextlib.ExitStack) -> None:
        self._folder = folder
        self._options = options
        self._stack = stack
        self._scoreboard = Scoreboard()

    def hold(
        self, bots: Sequence[Entrant], again: Collection[str], resume: bool, update: bool
    ) -> Outcome | None:
        folder, options, say = self._folder, self._options, self._scoreboard.say
        if resume:
            stored, register = folder.read_event()
            event = carried_on(stored, options, is_whole=update)
        else:
            folder.check_unused()
            stored = event = make_event(options, say)
            register = Register()
        if event.key:
            hide_from_bots(event.key)
        admission = Admission(event, dict(register), folder, say, update)
        joining = admission.choose(bots, again)
        is_same = admission.register == register and shows_the_same(event, stored)
        is_same &= admission.event.entrants == event.entrants
        # An event that an earlier release finished has yet to get its public page.
        is_written = (folder.public / "index.html").exists() and (
            folder.has_moves or not options.moves
        )
        if update and is_same and not joining and folder.is_finished and is_written:
            return None

        venues = self._stack.enter_context(open_venues(options.cluster, options.jobs))
        admission.admit(joining, venues)
        is_same &= admission.register == register
        counted: Cards = {}
        if joining or not is_same:
            if folder.is_finished:
                # Check the old results first, so that an edited log cannot get into the new ones.
                counted = Schedule(stored, register, folder, venues, {}).play()
                folder.check_results(files_of(Outcome(stored, register, counted, folder)))
                folder.reopen(stored, register)
                # Whether a round is secret bears on the caveats that its cards carry.
                counted = counted if event.rounds == stored.rounds else {}
            build_logs = {name: found.build_log for name, found in admission.inspections.items()}
            folder.write_event(admission.event, admission.register, build_logs)
        return self._play(admission.event, admission.register, venues, counted)

    def _play(self, event: Event, register: Register, venues: Venues, counted: Cards) -> Outcome:
        folder, scoreboard = self._folder, self._scoreboard
        to_play = {
            name: one for name, one in register.items() if not (one.published or one.withdrawn)
        }
        if problems := list_problems(event, {name: one.problems for name, one in to_play.items()}):
            scoreboard.say("These cannot play, so each question counts as a crash:", *problems)
            scoreboard.say("One that is mended can play with `update`, or with --again NAME.")
        needs_solver = any(one.needs_solver for one in event.entrants if one.name in to_play)
        if needs_solver and not venues.cluster:
            scoreboard.say("Loading the solver. The first time, it has to be compiled.")
            venues.here.submit(load_solver).result()
        schedule = Schedule(event, register, folder, venues, counted)
        with scoreboard.showing(event, schedule.waiting, self._options.jobs):
            cards = schedule.play(scoreboard.watch)
        outcome = Outcome(event, register, cards, folder, review=self._options.review)
        if folder.is_finished:
            folder.check_results(files_of(outcome))
        # Once it is there, it is kept up to date like the other results.
        with_moves = self._options.moves or folder.has_moves
        if with_moves and any(round_.setup.is_large for round_ in event.rounds):
            scoreboard.say("A large board has no reviews, so moves.csv leaves its games out.")
        if with_moves or any(results.needs_solver for results in outcome.rounds):
            scoreboard.say("Reviewing the games. The first time, the solver has to be compiled.")
        folder.publish(event, files_of(outcome, with_moves=with_moves))
        return outcome
