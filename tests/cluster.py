"""A real Dask scheduler and its worker processes, on loopback."""

import contextlib
import itertools
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time

from scripts.ports import reserve_port
from tests.support import ROOT

DASK = [sys.executable, "-m", "dask"]
_LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Dask watches itself many times a second, which would slow every test while the cluster is idle.
_QUIET = {
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "60s",
    "DASK_DISTRIBUTED__ADMIN__TICK__LIMIT": "1h",
    "DASK_DISTRIBUTED__ADMIN__TICK__CYCLE": "60s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "60s",
    "DASK_DISTRIBUTED__WORKER__MEMORY__MONITOR_INTERVAL": "60s",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
}


class Cluster(contextlib.ExitStack):
    """Each process has an empty working folder, and can import `tests`.

    A test may kill any of them, since `restore` starts again whatever is missing. Their logs
    show in the report of a test that fails.
    """

    def __init__(self):
        super().__init__()
        self.scheduler = None
        self.workers = []
        self._names = itertools.count()

    def restore(self, workers):
        """Have a scheduler, and just so many workers of the usual kind."""
        if self.scheduler is None or self.scheduler.poll() is not None:
            self.close()
            self.port = reserve_port()
            self.address = f"tcp://127.0.0.1:{self.port}"
            self.scheduler = self._start(["scheduler", "--port", str(self.port)], {})
        kept = [each for each in self.workers if each.poll() is None and not each.has_own_env]
        for worker in self.workers:
            if worker not in kept[:workers]:
                _kill(worker)
        for _ in range(len(kept), workers):
            self.add_worker()
        self.wait_for_workers()

    def add_worker(self, env=None):
        """With no nanny, the process is the worker itself, and stays dead when it is killed."""
        name = f"worker-{next(self._names)}"
        options = ["--name", name, "--no-nanny", "--nthreads", "1", "--memory-limit", "0"]
        worker = self._start(["worker", self.address, *options], env or {})
        worker.name, worker.has_own_env = name, bool(env)
        self.workers.append(worker)
        return worker

    def kill_worker(self, pid):
        [worker] = [each for each in self.workers if each.pid == pid]
        _kill(worker)

    def wait_for_workers(self):
        """Wait until the scheduler knows of the living workers, and of no others."""
        from distributed import Client

        deadline = time.monotonic() + 240
        with Client(self.address, timeout=120, set_as_default=False) as client:
            while True:
                self.workers = [each for each in self.workers if each.poll() is None]
                known = client.scheduler_info(n_workers=-1)["workers"].values()
                if {each["name"] for each in known} == {each.name for each in self.workers}:
                    return
                assert time.monotonic() < deadline, "the workers never joined or never left"
                time.sleep(0.05)

    def _start(self, arguments, env):
        folder = self.enter_context(tempfile.TemporaryDirectory())
        process = subprocess.Popen(
            [*DASK, *arguments, *_LOOPBACK_ONLY],
            cwd=folder,
            env={**os.environ, **_QUIET, "PYTHONPATH": str(ROOT), "TMPDIR": folder, **env},
            stdout=subprocess.DEVNULL,
        )
        self.callback(_kill, process)
        return process


class Link(contextlib.ExitStack):
    """A way to a cluster's scheduler whose connections can be cut, or left open and silent."""

    def __init__(self, cluster):
        super().__init__()
        self.is_silent = False
        self._ends = []
        listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.address = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        self.callback(self._shut, listener)
        self.callback(self.drop)
        threading.Thread(target=self._accept, args=(listener, cluster.port), daemon=True).start()

    def drop(self):
        ends, self._ends = self._ends, []
        for end in ends:
            self._shut(end)

    def _accept(self, listener, port):
        with contextlib.suppress(OSError):
            while True:
                near = self.enter_context(listener.accept()[0])
                far = self.enter_context(socket.create_connection(("127.0.0.1", port)))
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(2**16):
                if not self.is_silent:
                    target.sendall(data)
        self._shut(target)

    def _shut(self, end):
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


def _kill(process):
    process.kill()
    process.wait()
