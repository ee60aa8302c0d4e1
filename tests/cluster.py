"""A real Dask scheduler and its worker processes, on loopback."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time

import psutil

from tests.support import ROOT, free_port

DASK = [sys.executable, "-m", "dask"]
_LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    """Each process has an empty working folder, and can import `tests`."""

    def __init__(self, stack):
        self._stack = stack
        self.port = port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self._start(["scheduler", "--port", str(port)], {})
        self.workers = []

    def add_worker(self, threads=1, env=None):
        """With no nanny, the process is the worker itself, and stays dead when it is killed."""
        options = ["--no-nanny", "--nthreads", str(threads), "--memory-limit", "0"]
        self.workers.append(self._start(["worker", self.address, *options], env or {}))
        return self.workers[-1]

    def wait_for_workers(self, count):
        from distributed import Client

        with Client(self.address, timeout=120, set_as_default=False) as client:
            deadline = time.monotonic() + 240
            while len(client.nthreads()) != count:
                assert time.monotonic() < deadline, f"the cluster never had {count} workers"
                time.sleep(0.05)

    def _start(self, arguments, env):
        folder = self._stack.enter_context(tempfile.TemporaryDirectory())
        process = psutil.Popen(
            [*DASK, *arguments, *_LOOPBACK_ONLY],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(ROOT), "TMPDIR": folder, **env},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._stack.callback(_kill, process)
        return process


@contextlib.contextmanager
def running_cluster(workers=2, threads=1):
    with contextlib.ExitStack() as stack:
        cluster = Cluster(stack)
        for _ in range(workers):
            cluster.add_worker(threads)
        cluster.wait_for_workers(workers)
        yield cluster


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
    with contextlib.suppress(psutil.NoSuchProcess):
        process.kill()
    process.wait()
