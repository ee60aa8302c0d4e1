"""The two sides of a task: the `Runner` that it is given to, and the `Machine` that it runs on."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Protocol, TypeVar, TypeVarTuple

from codebreaker_engine.errors import CodeBreakerError

Arguments = TypeVarTuple("Arguments")
Message = TypeVar("Message")
Value = TypeVar("Value")


class ClusterError(CodeBreakerError):
    """The cluster cannot do the work. It is never the fault of a task."""


class WorkerLostError(ClusterError):
    """The worker of a streaming task was lost. The caller may start again from what it heard."""


class Machine:
    """The state that one runner's tasks share in one process, here or on a cluster's worker."""

    def __init__(self) -> None:
        # This is set when no more results are wanted. A long task must check it, and then end soon.
        self.stop = threading.Event()
        self._on_stop: list[Callable[[], object]] = []
        self._kept: dict[Hashable, Any] = {}
        self._making: defaultdict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self._to_close = ExitStack()
        self._running = 0
        self._changed = threading.Condition()

    def keep(self, key: Hashable, make: Callable[[], AbstractContextManager[Value]]) -> Value:
        """Share something costly, such as a build, between tasks.

        The context that `make` returns is entered once for each key, and left when the machine
        closes.
        """
        with self._changed:
            making = self._making[key]
        with making:
            if key not in self._kept:
                self._kept[key] = self._to_close.enter_context(make())
            kept: Value = self._kept[key]
        return kept

    def on_stop(self, interrupt: Callable[[], object]) -> None:
        """Call `interrupt` when the machine stops, for compiled code that cannot check `stop`."""
        self._on_stop.append(interrupt)
        if self.stop.is_set():
            interrupt()

    def run(self, work: Callable[..., Value], *arguments: object) -> Value:
        """Run a task on this thread.

        If the machine stops meanwhile, the result may be incomplete, so this raises
        `WorkStoppedError` instead.
        """
        with self._changed:
            self._check_not_stopped()
            self._running += 1
        try:
            return work(self, *arguments)
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()
            self._check_not_stopped()

    def close(self) -> None:
        """Stop the tasks, wait for them, and close what they kept. Only a runner calls this."""
        self.stop.set()
        for interrupt in self._on_stop:
            interrupt()
        with self._to_close, self._changed:
            self._changed.wait_for(lambda: not self._running)

    def _check_not_stopped(self) -> None:
        if self.stop.is_set():
            raise WorkStoppedError


class WorkStoppedError(Exception):
    """Takes the place of the result of a task whose machine was stopped."""


class Runner(Protocol):
    """Takes tasks and runs them, on threads or on a cluster. Any thread may call it."""

    # `here` is this process's machine. Work that takes fewer seconds than `worth_sending` is done
    # sooner there than as a task.
    here: Machine
    worth_sending: float

    @property
    def slots(self) -> int:
        """How many tasks run at once. On a cluster, it changes as workers come and go."""

    def submit(
        self, work: Callable[[Machine, *Arguments], Value], *arguments: *Arguments
    ) -> Future[Value]:
        """Run `work(machine, *arguments)`. Tasks start in about the order of the calls.

        A task whose worker is lost is run again, on another.
        """

    def stream(
        self,
        hear: Callable[[Message], None],
        work: Callable[[Machine, Callable[[Message], None], *Arguments], Value],
        *arguments: *Arguments,
    ) -> Future[Value]:
        """Run `work(machine, say, *arguments)`, where `say(message)` calls `hear(message)` here.

        Messages come in order, and before the result. `hear` runs on some other thread, must not
        wait for a task, and fails this one by raising. The work is never begun twice: the future
        raises `WorkerLostError` instead.
        """
