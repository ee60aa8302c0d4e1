"""Playing the bouts that are missing, as many at a time as there is room for."""

import contextlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path

from codebreaker_arena.config.codes import codes_of
from codebreaker_arena.play.bout import Task, play_bout
from codebreaker_arena.play.plan import Bout
from codebreaker_arena.play.preparing import Inspection
from codebreaker_arena.play.recount import forfeit, summary_of
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.play.venues import Venues
from codebreaker_arena.store.bouts import ANSWERS, BoutFiles, Bouts, Dispatch
from codebreaker_engine.tasks import ClusterError, Runner, WorkerLostError

_WATCH_SECONDS = 0.1
_MOST_LOST_WORKERS = 5


@dataclass(eq=False, slots=True)
class Fixture:
    """How far a bout has come. `card` is there once it is over."""

    bout: Bout
    found: Inspection
    games: int = 0
    faults: int = 0
    lost_workers: int = 0
    card: Scorecard | None = None


# A watcher is told which bouts are being played, and which have ended since its last call.
Watcher = Callable[[Collection[Fixture], Collection[Fixture]], None]


class Schedule:
    """`on_start` is called with each bout's folder, once the bout's log files exist."""

    def __init__(self, venues: Venues, bouts: Bouts, on_start: Callable[[Path], None]) -> None:
        self._venues = venues
        self._bouts = bouts
        self._on_start = on_start
        self._waiting: dict[Runner, deque[Fixture]] = defaultdict(deque)
        self._playing: dict[Future[Scorecard], tuple[Fixture, BoutFiles]] = {}

    def play(self, fixtures: Iterable[Fixture], watch: Watcher) -> None:
        """`watch` is called from this thread, now and then."""
        for fixture in fixtures:
            if problem := fixture.found.problems.get(fixture.bout.round.setup):
                self._bouts.clear(fixture.bout.name, fixture.found.build_log)
                self._finish(fixture, forfeit(fixture.bout, problem))
                watch([], [fixture])
            else:
                self._queue_of(fixture).append(fixture)
        try:
            while self._playing or any(self._waiting.values()):
                self._start_some()
                done = wait(self._playing, _WATCH_SECONDS, FIRST_COMPLETED).done
                ended = [fixture for fixture in map(self._end, done) if fixture.card]
                watch([fixture for fixture, _ in self._playing.values()], ended)
        finally:
            for _, files in self._playing.values():
                with contextlib.suppress(OSError):  # It would hide what stopped the event.
                    files.close()

    def _queue_of(self, fixture: Fixture) -> deque[Fixture]:
        return self._waiting[self._venues.runner_for(fixture.bout.entrant)]

    def _lane(self, fixture: Fixture) -> object:
        """Bouts in one lane take turns, as they share a server, or a folder that they can write."""
        entrant, sandbox, _ = self._venues.entry_of(fixture.bout.entrant)
        return entrant.lasting_state(sandbox) or fixture

    def _start_some(self) -> None:
        playing = [fixture for fixture, _ in self._playing.values()]
        busy = Counter(self._venues.runner_for(one.bout.entrant) for one in playing)
        lanes = set(map(self._lane, playing))
        for runner, queue in self._waiting.items():
            for _ in range(runner.slots - busy[runner]):
                if fixture := next((one for one in queue if self._lane(one) not in lanes), None):
                    queue.remove(fixture)
                    lanes.add(self._lane(fixture))
                    self._start(fixture, runner)

    def _start(self, fixture: Fixture, runner: Runner) -> None:
        name, entrant, round_ = fixture.bout
        is_remote, packed = runner is not self._venues.here, self._venues.packed(entrant)
        files = BoutFiles(self._bouts.clear(name, fixture.found.build_log))
        task = Task(
            entry=self._venues.entry_of(entrant),
            round=round_.changed(key=None, codes=None),
            codes=codes_of(round_),
            logged=list(self._bouts.logged(name)) if is_remote else self._bouts.logged(name),
            answers_path=str(self._bouts.folder / name / ANSWERS),
            log_bytes=files.log_bytes,
            is_remote=is_remote,
        )

        def hear(dispatch: Dispatch) -> None:
            files.write(dispatch)
            fixture.games, fixture.faults = dispatch.games, dispatch.faults

        self._on_start(self._bouts.folder / name)
        self._playing[runner.stream(hear, play_bout, task, packed)] = fixture, files

    def _end(self, future: Future[Scorecard]) -> Fixture:
        """A bout whose worker was lost gets no card. It goes on elsewhere from what was logged."""
        fixture, files = self._playing.pop(future)
        files.close()
        try:
            self._finish(fixture, future.result(), was_cut=files.was_cut)
        except WorkerLostError:
            fixture.lost_workers += 1
            if fixture.lost_workers == _MOST_LOST_WORKERS:
                raise ClusterError(
                    f"{_MOST_LOST_WORKERS} workers were lost while {fixture.bout.label} played. "
                    "None of that counts against it. See the workers' logs."
                ) from None
            self._queue_of(fixture).appendleft(fixture)
        return fixture

    def _finish(self, fixture: Fixture, card: Scorecard, *, was_cut: bool = False) -> None:
        name, entrant, _ = fixture.bout
        sandbox = self._venues.entry_of(entrant).sandbox
        summary = summary_of(card, sandbox, was_cut=was_cut)
        machine = self._bouts.machine() if entrant.runs_a_program else None
        self._bouts.finish(name, summary._replace(machine=machine))
        fixture.card = card
