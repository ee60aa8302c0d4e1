"""Where each entry plays: on this machine, or on a cluster, which is then sent its files."""

import contextlib
import functools
from collections.abc import Collection, Iterator
from concurrent.futures import Future
from pathlib import Path

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.options import Event
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.play.preparing import Entry, Inspection, inspect, pack
from codebreaker_engine.tasks import Runner, open_runner


class Venues:
    """`hidden` has the organiser's files and the bots' own folders, which no rival may see."""

    def __init__(
        self, event: Event, hidden: Collection[Path], here: Runner, cluster: Runner | None
    ) -> None:
        self._event = event
        self._hidden = hidden
        self._pack = functools.cache(pack)
        self.here = here
        self.cluster = cluster

    def entry_of(self, entrant: Entrant) -> Entry:
        own = entrant.folder.resolve()
        return Entry(entrant, self._event.sandbox, tuple(one for one in self._hidden if one != own))

    def runner_for(self, entrant: Entrant) -> Runner:
        is_sent = entrant.goes_to_cluster and not entrant.problem
        return self.cluster if self.cluster and is_sent else self.here

    def inspect(self, entrant: Entrant) -> Future[Inspection]:
        """Build it and look it over, in the place where it is to play."""
        runner, setups = self.runner_for(entrant), [one.setup for one in self._event.rounds]
        try:
            return runner.submit(inspect, self.entry_of(entrant), self.packed(entrant), setups)
        except EntryError as error:
            return self.inspect(entrant.changed(problem=error.detail))

    def packed(self, entrant: Entrant) -> bytes | None:
        """The entrant's files as an argument for a task, if its runner needs them."""
        if self.runner_for(entrant) is self.here or not entrant.runs_a_program:
            return None
        if self._event.sandbox is None:
            raise ArenaError("On a cluster, programs always run in the sandbox.")
        return self._pack(self.entry_of(entrant))


@contextlib.contextmanager
def open_venues(event: Event, hidden: Collection[Path]) -> Iterator[Venues]:
    cluster, jobs = event.options.cluster, event.options.jobs
    with (
        contextlib.nullcontext() if cluster is None else open_runner(cluster, jobs) as remote,
        open_runner(None, jobs) as here,
    ):
        yield Venues(event, hidden, here, remote)
