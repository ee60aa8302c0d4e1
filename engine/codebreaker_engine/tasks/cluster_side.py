"""The code that runs on a cluster's scheduler and workers."""

# mypy: allow-untyped-calls

import asyncio
import contextlib
import pickle
from collections.abc import Callable

from distributed import (
    Event,
    Reschedule,
    Scheduler,
    SchedulerPlugin,
    Worker,
    WorkerPlugin,
    get_worker,
)

from codebreaker_engine.tasks.release import release
from codebreaker_engine.tasks.runner import ClusterError, Machine, WorkerLostError, WorkStoppedError


class MachinePlugin(WorkerPlugin):
    """Gives each worker, and each that joins later, a `Machine` for one client's tasks."""

    def setup(self, worker: Worker) -> None:
        self.machine = Machine()

    async def teardown(self, worker: Worker) -> None:
        await asyncio.to_thread(self.machine.close)


class CleanUpPlugin(SchedulerPlugin):
    """Stops a client's machines when it leaves, even if it was killed.

    Dask alone would drop the client's waiting tasks, but let the running ones go on to their end.
    """

    def __init__(self, client: str) -> None:
        self.name = client

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self.name:
            scheduler.remove_plugin(self.name)
            self._stopping = asyncio.create_task(scheduler.unregister_worker_plugin(None, client))


def count_threads(client: str, dask_scheduler: Scheduler) -> int:
    """Count the threads of all the workers. Raises if the scheduler has seen this client leave.

    A client whose link drops connects again by itself, but by then its machines have been stopped.
    """
    if client not in dask_scheduler.plugins:
        raise ConnectionResetError
    return sum(worker.nthreads for worker in dask_scheduler.workers.values())


def run_task(client: str, wanted_release: str, work: bytes, *arguments: bytes) -> object:
    """Run one task on a worker.

    The work and its arguments arrive pickled, so that Dask does not search them for futures, and so
    that the worker's release is checked before any of them is loaded.
    """
    worker = get_worker()
    if release() != wanted_release:
        raise another_release(f"The worker at {worker.address}", release(), wanted_release)
    plugin = worker.plugins.get(client)
    if isinstance(plugin, MachinePlugin):
        with contextlib.suppress(WorkStoppedError):
            return plugin.machine.run(pickle.loads(work), *map(pickle.loads, arguments))
    raise Reschedule  # this worker is shutting down, or else the client has gone


def run_streaming(
    machine: Machine, topic: str, stream: str, work: Callable[..., object], *arguments: object
) -> object:
    # Dask runs a lost worker's task again, which would repeat its messages. This flag lives on the
    # scheduler, so a second run sees it and fails instead.
    begun = Event(stream)
    if begun.is_set():
        raise WorkerLostError("A worker was lost.")
    begun.set()
    worker = get_worker()

    def say(message: object) -> None:
        worker.log_event(topic, [stream, pickle.dumps(message)])

    return work(machine, say, *arguments)


def another_release(who: str, found: object, wanted: str) -> ClusterError:
    runs = f"release {found}" if isinstance(found, str) else "an older release, or none,"
    return ClusterError(
        f"{who} runs {runs} of Code Breaker, and this command is {wanted}. Install the same one, "
        "with the extra `cluster`, on every machine, and start the cluster again."
    )
