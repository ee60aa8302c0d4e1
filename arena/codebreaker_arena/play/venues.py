"""Where each entry plays: on this machine, or on a cluster, which is then sent its folder."""

import contextlib
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds.unplayable import Unplayable
from codebreaker_arena.config.terms import Event
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.play.contents import pack
from codebreaker_arena.play.preparing import Entry, Inspection, inspect
from codebreaker_engine import Setup
from codebreaker_engine.tasks import Runner, open_runner


class Venues(NamedTuple):
    """`sent` holds each folder that the cluster has been given."""

    here: Runner
    cluster: Runner | None
    sent: dict[Entrant, bytes]

    def runner_for(self, entrant: Entrant) -> Runner:
        return self.cluster if self.cluster and entrant.goes_to_cluster else self.here

    def inspect(self, entry: Entry, setups: Sequence[Setup]) -> Future[Inspection]:
        """Build it and look it over, in the place where it is to play."""
        runner = self.runner_for(entry.entrant)
        try:
            return runner.submit(inspect, entry, self.packed(entry, runner), setups)
        except EntryError as error:
            broken = Unplayable.in_place_of(entry.entrant, error.detail)
            return self.inspect(entry._replace(entrant=broken), setups)

    def packed(self, entry: Entry, runner: Runner) -> bytes | None:
        """The entry's folder as an argument for a task, if that runner needs it."""
        entrant, sandbox, hidden = entry
        if runner is self.here or not entrant.runs_a_program:
            return None
        if sandbox is None:
            raise ArenaError(
                "On a cluster, programs always run in the sandbox, and this event has none. Leave "
                "out --cluster, or hold an event with the sandbox."
            )
        if entrant not in self.sent:
            self.sent[entrant] = pack(entrant, sandbox, hidden)
        return self.sent[entrant]


@contextlib.contextmanager
def open_venues(cluster: str | None, jobs: int) -> Iterator[Venues]:
    with (
        contextlib.nullcontext() if cluster is None else open_runner(cluster, jobs) as remote,
        open_runner(None, jobs) as here,
    ):
        yield Venues(here, remote, {})


def entries_of(event: Event, out: Path) -> dict[str, Entry]:
    """Each entrant by name, kept from the organiser's files and from its rivals' folders."""
    private = [path.resolve() for path in (out, event.terms.entries, *event.secrets) if path]
    folders = {entrant.name: entrant.folder.resolve() for entrant in event.entrants}
    owned = {folders[entrant.name] for entrant in event.entrants if entrant.own_folder}
    rivals = sorted(folder for folder in owned if not any(map(folder.is_relative_to, private)))

    def entry_of(entrant: Entrant) -> Entry:
        own = folders[entrant.name]
        return Entry(
            entrant, event.sandbox, tuple(path for path in private + rivals if path != own)
        )

    return {entrant.name: entry_of(entrant) for entrant in event.entrants}
