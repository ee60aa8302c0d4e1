"""Running tasks on Dask's `distributed`, which does all the scheduling and retrying."""

# mypy: allow-untyped-calls, allow-any-generics

import contextlib
import itertools
import logging
import pickle
import re
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError
from typing import Any

import distributed
from distributed.client import ClosedClientError

from codebreaker_engine.errors import echo
from codebreaker_engine.tasks.cluster_side import (
    CleanUpPlugin,
    MachinePlugin,
    another_release,
    count_threads,
    run_streaming,
    run_task,
)
from codebreaker_engine.tasks.release import release
from codebreaker_engine.tasks.runner import Arguments, ClusterError, Machine, Message, Runner, Value

# This is how long to wait for the scheduler, and then for a first worker. Either may still be
# starting.
CONNECT_SECONDS = 10.0
# If every worker is lost during the work, this is how long to wait for one to join.
REJOIN_SECONDS = 120.0
# If the scheduler takes longer than this to answer, the connection counts as lost.
SILENCE_SECONDS = 60.0
_WATCH_SECONDS = 1.0


@contextlib.contextmanager
def run_on_cluster(address: str) -> Iterator[Runner]:
    # Each fault is reported once, as a ClusterError, and not in Dask's tracebacks too.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    # Each task carries its own data, which Dask warns about. If the data were stored on a worker,
    # as Dask advises, tasks would queue for that worker while others are idle.
    warnings.filterwarnings("ignore", "Sending large graph")
    with _connect(address) as client:
        try:
            _check_cluster(client, address)
            client.register_plugin(CleanUpPlugin(client.id))
            client.register_plugin(MachinePlugin(), name=client.id)
            cluster = _Cluster(client, address)
        except OSError:
            raise ClusterError(
                f"Part of the cluster at {address} went away as the work began. Try again."
            ) from None
        with contextlib.closing(cluster):
            yield cluster


def _connect(address: str) -> distributed.Client:
    connected: Future[distributed.Client] = Future()

    def connect() -> None:
        try:
            connected.set_result(
                distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
            )
        except Exception as fault:
            connected.set_exception(fault)

    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        # Dask's timeout does not cover its handshake, so it would wait for ever on a port that
        # accepts and says nothing, such as its own dashboard's.
        threading.Thread(target=connect, daemon=True).start()
        return connected.result(2 * CONNECT_SECONDS)
    except Exception as fault:  # Dask raises a different exception for each kind of wrong address.
        cause = re.sub(r"^in <.*>: ", "", str(fault.__cause__ or fault)).rstrip(".")
        raise ClusterError(
            f"Cannot reach a Dask scheduler at {echo(address, 100)}: "
            f"{cause or 'no scheduler answers there'}. "
            "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
        ) from None


def _check_cluster(client: distributed.Client, address: str) -> None:
    try:
        found = client.run_on_scheduler(release)
    except Exception as fault:  # The scheduler may not have this package at all.
        found = fault
    if found != release():
        raise another_release(f"The scheduler at {address}", found, release())
    try:
        client.wait_for_workers(1, CONNECT_SECONDS)
    except TimeoutError:
        raise ClusterError(
            f"The cluster at {address} has no workers. Start one with: dask worker {address}"
        ) from None
    for worker, found in client.run(release, on_error="return").items():
        # An OSError only means that the worker has just left.
        if found != release() and not isinstance(found, OSError):
            raise another_release(f"The worker at {worker}", found, release())


class _Cluster:
    worth_sending = 0.025

    def __init__(self, client: distributed.Client, address: str) -> None:
        self.here = Machine()
        self._client = client
        self._address = address
        self._order = itertools.count()
        # Dask forgets a task once nobody holds its future.
        self._unfinished: dict[Future[Any], distributed.Future] = {}
        self._topic = f"{client.id}-streams"
        self._listeners: dict[str, tuple[Callable[[Any], None], Future[Any]]] = {}
        self._closed = threading.Event()
        self._fault: Exception | None = None
        self.slots = max(1, self._count_threads())
        client.subscribe_topic(self._topic, self._hear)
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(
        self, work: Callable[[Machine, *Arguments], Value], *arguments: *Arguments
    ) -> Future[Value]:
        return self._start(Future(), work, *arguments)

    def stream(
        self,
        hear: Callable[[Message], None],
        work: Callable[[Machine, Callable[[Message], None], *Arguments], Value],
        *arguments: *Arguments,
    ) -> Future[Value]:
        name = f"{self._topic}-{next(self._order)}"
        future: Future[Value] = Future()
        self._listeners[name] = hear, future
        future.add_done_callback(lambda _: self._listeners.pop(name))
        return self._start(future, run_streaming, self._topic, name, work, *arguments)

    def close(self) -> None:
        self._closed.set()
        self._give_up(CancelledError())
        self.here.close()

    def _start(self, future: Future[Value], *call: object) -> Future[Value]:
        sent = self._client.id, release(), *map(pickle.dumps, call)
        try:
            task = self._client.submit(run_task, *sent, pure=False, priority=-next(self._order))
        except ClosedClientError:
            raise self._lost_scheduler() from None
        future.set_running_or_notify_cancel()
        self._unfinished[future] = task
        # All of Dask's callbacks in a process share one thread, and fetching a result can wait for
        # ever if its client is closing. So the fetch has a thread of its own.
        collecting = threading.Thread(target=self._collect, args=(future, task), daemon=True)
        task.add_done_callback(lambda _: collecting.start())
        if self._fault:
            self._give_up(self._fault)
        return future

    def _hear(self, event: tuple[float, object]) -> None:
        """Pass a streamed message to its listener.

        Dask sends events over the same connections as the news that a task has ended, so all of a
        task's messages arrive before its result.
        """
        match event:
            case [_, [str(name), bytes(message)]] if listener := self._listeners.get(name):
                hear, future = listener
                try:
                    hear(pickle.loads(message))
                except Exception as fault:
                    future.set_exception(fault)

    def _collect(self, future: Future[Value], task: distributed.Future) -> None:
        # `_give_up` may have failed the future already.
        with contextlib.suppress(InvalidStateError):
            try:
                future.set_result(task.result())
            except distributed.KilledWorker:
                future.set_exception(
                    ClusterError(
                        f"Worker after worker of {self._address} died on one task. Their logs "
                        "say why. They may need more memory."
                    )
                )
            except Exception as fault:
                future.set_exception(fault if task.status == "error" else self._lost_scheduler())
        self._unfinished.pop(future, None)

    def _watch(self) -> None:
        """Give up when the scheduler or all the workers are lost, as Dask would wait for ever."""
        last_seen = time.monotonic()
        while not self._closed.wait(_WATCH_SECONDS):
            try:
                threads = self._count_threads()
            except Exception:
                return self._give_up(self._lost_scheduler())
            if threads:
                self.slots, last_seen = threads, time.monotonic()
            elif time.monotonic() - last_seen > REJOIN_SECONDS:
                return self._give_up(
                    ClusterError(f"The cluster at {self._address} has lost all its workers.")
                )
        return None

    def _give_up(self, fault: Exception) -> None:
        self._fault = fault
        for future in list(self._unfinished):
            with contextlib.suppress(InvalidStateError):
                future.set_exception(fault)

    def _count_threads(self) -> int:
        threads: int = self._client.run_on_scheduler(
            count_threads, self._client.id, callback_timeout=SILENCE_SECONDS
        )
        return threads

    def _lost_scheduler(self) -> ClusterError:
        return ClusterError(f"The connection to the scheduler at {self._address} was lost.")
