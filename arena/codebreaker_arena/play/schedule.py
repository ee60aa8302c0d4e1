"""Putting every entrant through every round, as many bouts at a time as there is room for."""

import contextlib
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

from codebreaker_arena.config.codes import codes_of
from codebreaker_arena.config.key import key_of_round
from codebreaker_arena.config.terms import Event, Round
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.play.bout import Bout, play_bout
from codebreaker_arena.play.preparing import Entry
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.play.venues import Venues, entries_of
from codebreaker_arena.store.bot_files import BotFiles, Dispatch, set_aside
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.terms_file import Register, Registration
from codebreaker_arena.text import file_stem
from codebreaker_engine.errors import echo
from codebreaker_engine.tasks import Runner, WorkerLostError

_WATCH_SECONDS = 0.1
_MOST_LOST_WORKERS = 5
_CAVEATS = {
    "late": "It joined after the results were published, so it could have known its codes.",
    "again": "It played again after meeting its codes, so it could have known them.",
    "cut": "Part of its answer log was cut and played again, so it could have known those codes.",
}


@dataclass(eq=False, slots=True)
class Fixture:
    """A bout's place in the schedule, and how far it has come. `card` is there once it is over."""

    round_index: int
    round_: Round
    entry: Entry
    registration: Registration
    stem: str
    runner: Runner
    games: int = 0
    faults: int = 0
    lost_workers: int = 0
    card: Scorecard | None = None

    @property
    def name(self) -> str:
        return self.entry.entrant.name

    @property
    def lane(self) -> object:
        """Bouts in one lane take turns, as they share a server, or a folder that they can write."""
        return self.entry.entrant.lasting_state(self.entry.sandbox) or self

    @property
    def own_key(self) -> str | None:
        key = self.registration.own_key
        return key_of_round(key, self.round_.name) if key and not self.round_.shares_codes else None


# It is told which bouts are being played, and which have ended since it was last told.
Watcher = Callable[[Collection[Fixture], Collection[Fixture]], None]


# Each bout's card, by the index of its round and the name of its bot.
Cards = dict[tuple[int, str], Scorecard]


class Schedule:
    """The cards that were `counted` a moment ago stand, unless their bots are to play afresh."""

    def __init__(
        self, event: Event, register: Register, folder: EventFolder, venues: Venues, counted: Cards
    ) -> None:
        self._event = event
        self._folder = folder
        self._venues = venues
        self._playing: dict[Future[Scorecard], tuple[Fixture, Bout, BotFiles]] = {}
        self._cards = {key: card for key, card in counted.items() if register[key[1]].published}
        self.waiting: list[Fixture] = []
        entries = entries_of(event, folder.path)
        for index, round_ in enumerate(event.rounds):
            for number, entrant in enumerate(event.entrants, 1):
                registration, stem = register[entrant.name], file_stem(number, entrant.name)
                if registration.withdrawn:
                    set_aside(folder.of_round(event, index), stem, registration.plays)
                elif (index, entrant.name) not in self._cards:
                    is_asked = not (registration.published or registration.problems[index])
                    runner = venues.runner_for(entrant) if is_asked else venues.here
                    entry = entries[entrant.name]
                    self.waiting.append(Fixture(index, round_, entry, registration, stem, runner))

    def play(self, watch: Watcher = lambda *_: None) -> Cards:
        """`watch` is called from this thread, now and then."""
        try:
            while self.waiting or self._playing:
                self._start_some(self.waiting)
                ended = []
                for future in wait(self._playing, _WATCH_SECONDS, FIRST_COMPLETED).done:
                    fixture = self._finish(future)
                    if fixture.card:
                        self._cards[fixture.round_index, fixture.name] = fixture.card
                        ended.append(fixture)
                    else:
                        self.waiting.insert(0, fixture)
                watch([fixture for fixture, _, _ in self._playing.values()], ended)
        finally:
            for _, _, files in self._playing.values():
                with contextlib.suppress(OSError):  # it would hide what stopped the event
                    files.close()
        return self._cards

    def _start_some(self, waiting: list[Fixture]) -> None:
        playing = [fixture for fixture, _, _ in self._playing.values()]
        busy, lanes = Counter(each.runner for each in playing), {each.lane for each in playing}
        for fixture in list(waiting):
            if busy[fixture.runner] < fixture.runner.slots and fixture.lane not in lanes:
                waiting.remove(fixture)
                self._start(fixture)
                busy[fixture.runner] += 1
                lanes.add(fixture.lane)

    def _start(self, fixture: Fixture) -> None:
        round_, registration = fixture.round_, fixture.registration
        is_remote = fixture.runner is not self._venues.here
        packed = self._venues.packed(fixture.entry, fixture.runner)
        folder = self._folder.of_round(self._event, fixture.round_index)
        files = BotFiles(folder, fixture.stem, registration.plays)
        bout = Bout(
            entry=fixture.entry,
            round=round_.changed(key=None, codes=None),
            codes=codes_of(round_, fixture.entry.entrant.source or fixture.name, fixture.own_key),
            file_stem=fixture.stem,
            logged=list(files.logged()) if is_remote else files.logged(),
            answers_path=str(files.answers_path),
            log_bytes=files.log_bytes,
            problem=registration.problems[fixture.round_index],
            recount=registration.published,
            is_remote=is_remote,
        )

        def hear(dispatch: Dispatch) -> None:
            files.write(dispatch)
            fixture.games, fixture.faults = dispatch.games, dispatch.faults

        self._playing[fixture.runner.stream(hear, play_bout, bout, packed)] = fixture, bout, files

    def _finish(self, future: Future[Scorecard]) -> Fixture:
        """A bout whose worker was lost gets no card. It goes on elsewhere from what was logged."""
        fixture, bout, files = self._playing.pop(future)
        files.close()
        try:
            card = future.result()
        except WorkerLostError:
            fixture.lost_workers += 1
            if fixture.lost_workers < _MOST_LOST_WORKERS:
                return fixture
            raise ArenaError(
                f"{_MOST_LOST_WORKERS} workers were lost while {echo(fixture.name)} played. None "
                "of that counts against it. See the workers' logs, and carry on with --resume."
            ) from None
        card.codes, card.own_key = bout.codes, fixture.own_key
        card.plays_at_random = files.state.plays_at_random
        exposure = fixture.registration.exposure
        if bout.round.games and not bout.problem:
            # Under `update`, the feedback on a secret round has told nobody its codes.
            is_unseen = fixture.registration.by_update and fixture.round_.is_secret
            if exposure and not (card.own_key or is_unseen):
                card.caveats.append(_CAVEATS[exposure])
            if files.state.was_cut and bout.bot_remembers:
                card.caveats.append(_CAVEATS["cut"])
        fixture.card = card
        return fixture
