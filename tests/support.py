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
NODE_BIN = ROOT / "scripts" / "node" / "node_modules" / ".bin"


def run(*command, cwd, typed=""):
    """Run a program that must succeed, and return what it printed."""
    done = subprocess.run(command, cwd=cwd, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def write_schema_types(url, folder):
    """Make schema.d.ts from a server's schema, as the author of a front end would."""
    with local_client(url, timeout=180) as client:
        (folder / "openapi.json").write_bytes(client.get("/openapi.json").content)
    run(NODE_BIN / "openapi-typescript", "openapi.json", "-o", "schema.d.ts", cwd=folder)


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
