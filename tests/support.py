"""What tests in several folders need: the project's paths, the vectors and a real server."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx

from scripts.ports import reserve_port

ROOT = Path(__file__).resolve().parent.parent
VECTORS = json.loads((ROOT / "tests" / "vectors.json").read_text())
CODEBREAKER = [sys.executable, "-m", "codebreaker_cli"]


def local_client(url, **options):
    """A client for plain HTTP on this machine, which need not spend time loading certificates."""
    return httpx.Client(base_url=url, trust_env=False, verify=False, **options)


@contextlib.contextmanager
def running_server(*arguments, env=None, command=CODEBREAKER, **popen_options):
    """Run `codebreaker serve` on a free port, and yield its address and its process."""
    port = reserve_port()
    url = f"http://127.0.0.1:{port}"
    process = subprocess.Popen(
        [*command, "serve", "--port", str(port), *arguments],
        env={**os.environ, **(env or {})},
        **popen_options,
    )
    try:
        wait_until_healthy(url, process)
        yield url, process
    finally:
        process.kill()
        process.wait()


def wait_until_healthy(url, process):
    deadline = time.monotonic() + 120
    with local_client(url) as client:
        while time.monotonic() < deadline:
            assert process.poll() is None, f"the server stopped with status {process.returncode}"
            with contextlib.suppress(httpx.TransportError):
                if client.get("/healthz").is_success:
                    return
            time.sleep(0.05)
    raise AssertionError("the server never became healthy")
