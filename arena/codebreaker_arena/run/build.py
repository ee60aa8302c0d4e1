"""What every command does: take in what is new, plan, play what is missing, and write the pages."""

import importlib.metadata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.key import hide_from_bots, new_key
from codebreaker_arena.config.options import Options, make_event
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.play.plan import Plan, Planner
from codebreaker_arena.play.preparing import Inspection, load_solver
from codebreaker_arena.play.schedule import Fixture, Schedule
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.play.venues import Venues, open_venues
from codebreaker_arena.report import Outcome, files_of, links_of, results_json
from codebreaker_arena.run import refusals
from codebreaker_arena.run.intake import Intake
from codebreaker_arena.run.scoreboard import Scoreboard
from codebreaker_arena.sandbox.software import installed_software
from codebreaker_arena.store.bouts import Bouts
from codebreaker_arena.store.folder import MOVES, EventFolder
from codebreaker_arena.store.record import Record, digest_of
from codebreaker_arena.text import counted


class Build:
    """The constructor takes in new hand-ins, but the event's record is saved only by `play`."""

    def __init__(
        self,
        folder: EventFolder,
        bots: Sequence[Entrant],
        options: Options,
        again: Collection[str] = (),
        *,
        ends_term: bool = False,
    ) -> None:
        self._folder, self._scoreboard = folder, Scoreboard()
        fresh = Record(version=2, options=options), options.key or new_key()
        self._before, key = folder.read() if folder.has_begun else fresh
        if options.is_league and folder.has_had_results and not self._before.options.is_league:
            key = fresh[1]  # The earlier results published the old key.
        hide_from_bots(key)
        self._event = event = make_event(options, key, self._scoreboard.say)
        refusals.check_key(event, bots)
        own_folders = (bot.folder.resolve() for bot in bots if bot.own_folder)
        self._hidden = [folder.path.resolve(), *event.secrets, *own_folders]
        self._bouts = Bouts(folder.bouts, self._machine)
        self._intake = Intake(event, self._before, folder, self._bouts, self._scoreboard.say)
        self._record = self._intake.record(bots, again, ends_term)
        self._planner = Planner(event, self._record, folder, self._bouts)
        self._cards: dict[str, Scorecard] = {}

    def plan(self) -> Plan:
        return self._planner.plan(self._intake.present, self._intake.waiting)

    def play(self) -> Plan:
        """Play until no bout is missing. A result can add bouts, such as those of an older try."""
        plan = self.plan()
        refusals.check_lineup(plan, self._intake.edited, self._scoreboard.say)
        if plan.missing:
            self._bouts.machine()  # Cache the digest now, so a later repair counts as a change.
            with open_venues(self._event, self._hidden) as venues:
                while plan.missing:
                    self._play_missing(plan, venues)
                    plan = self.plan()
        self._folder.save(self._record, self._event.key)
        return plan

    def is_published(self, plan: Plan) -> bool:
        stamp, has_page = self._folder.stamp, (self._folder.public / "index.html").exists()
        return has_page and stamp.exists() and stamp.read_text() == self._stamp(plan)

    def publish(self, plan: Plan) -> Outcome:
        folder, options, say = self._folder, self._event.options, self._scoreboard.say
        refusals.check_machine(plan, self._bouts)
        outcome = Outcome(plan, folder, self._bouts, self._cards)
        self._keep_earlier_results(plan, outcome)
        # Once moves.csv exists, it is kept up to date like the other results.
        with_moves = options.moves or (folder.path / MOVES).exists()
        if with_moves and not all(round_.setup.is_solvable for round_ in self._event.rounds):
            say("A large board has no reviews, so moves.csv leaves its games out.")
        files, links = files_of(outcome, with_moves=with_moves), links_of(plan, folder)
        folder.stamp.unlink(missing_ok=True)
        folder.sweep(files, links)
        folder.link(links)
        for path, chunks in files.items():
            folder.write(path, chunks)
        folder.write(folder.stamp, [self._stamp(plan)])
        return outcome

    def _play_missing(self, plan: Plan, venues: Venues) -> None:
        scoreboard, folder = self._scoreboard, self._folder
        found = self._inspect(dict.fromkeys(bout.entrant for bout in plan.missing), venues)
        refusals.check_playable(plan, self._before, found, self._bouts, scoreboard.say)
        folder.save(self._record, self._event.key)
        if not venues.cluster and any(entrant.needs_solver for entrant in found):
            venues.here.submit(load_solver).result()
        links: dict[Path, dict[Path, Path]] = defaultdict(dict)
        for link, log in links_of(plan, folder).items():
            links[log.parent][link] = log
        schedule = Schedule(venues, self._bouts, lambda at: folder.link(links[at]))
        fixtures = [Fixture(bout, found[bout.entrant]) for bout in plan.missing]
        with scoreboard.showing(plan):
            schedule.play(fixtures, scoreboard.watch)
        self._cards |= {one.bout.name: one.card for one in fixtures if one.card}

    def _inspect(
        self, entrants: Collection[Entrant], venues: Venues
    ) -> Mapping[Entrant, Inspection]:
        if builds := sum(bool(entrant.build) for entrant in entrants):
            self._scoreboard.say(f"Building {counted(builds, 'bot')}.")
        futures = {entrant: venues.inspect(entrant) for entrant in entrants}
        return {entrant: future.result() for entrant, future in futures.items()}

    def _keep_earlier_results(self, plan: Plan, outcome: Outcome) -> None:
        """Keep a copy of results.json before replacing it, except during a league's first term."""
        folder = self._folder
        if not folder.results.exists() or (
            self._before.options.is_league and not plan.record.finals
        ):
            return
        old, new = folder.results.read_text(), "".join(results_json.of_event(outcome))
        if self.is_published(plan) and results_json.tallies(old) != results_json.tallies(new):
            raise ArenaError(
                f"The results.json in {folder} is not what its answer logs give. Nothing was "
                "overwritten. Delete it to have it written again."
            )
        editions = folder.editions
        if old != new and all(one.read_text() != old for one in editions):
            folder.write(folder.edition(len(editions) + 1), [old])

    def _machine(self) -> str | None:
        """Digest the installed software, so that a league retries failed bots when it changes."""
        event = self._event
        software = installed_software(event.sandbox, self._hidden)
        return digest_of(bool(event.sandbox), list(software)) if event.options.is_league else None

    def _stamp(self, plan: Plan) -> str:
        options = self._event.options
        seats = [
            [seat.number, seat.newest.program, seat.entrant.nickname, seat.tries, seat.waits_until]
            + [(bout.name, self._bouts.summary(bout.name)[:-1]) for bout in seat.bouts]  # type: ignore[index]
            + [seat.refused and seat.refused.name]
            for seat in plan.seats
        ]
        return digest_of(
            importlib.metadata.version("code-breaker"),
            options.model_dump(mode="json", exclude={"sandbox_reads"}, context=lambda _: ""),
            [options.review, options.moves, bool(plan.final), seats],
            [[one.who for one in plan.withdrawn], [(one.who, one.at) for one in plan.late]],
        )
