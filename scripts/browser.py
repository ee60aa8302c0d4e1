"""Chromium and a running server, for the scripts, benchmarks and tests that drive the page."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator

import httpx
from playwright.sync_api import Browser, sync_playwright

from scripts.ports import reserve_port


@contextlib.contextmanager
def chromium(*arguments: str) -> Iterator[Browser]:
    """The Chromium on the PATH, or else Playwright's own."""
    # The shell is the same engine with no window, and opens a page for a third less CPU.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--no-proxy-server", *arguments]
        )
        yield browser
        browser.close()


@contextlib.contextmanager
def served_page() -> Iterator[str]:
    """Run `codebreaker serve` on a free port, and yield the page's address."""
    port = reserve_port()
    url = f"http://127.0.0.1:{port}/"
    command = [sys.executable, "-m", "codebreaker_cli", "serve", "--port", str(port)]
    with subprocess.Popen(
        command, env={**os.environ, "CODEBREAKER_LOG_LEVEL": "warning"}
    ) as server:
        try:
            while not _answers(url):
                if server.poll() is not None:
                    sys.exit(f"The server stopped with status {server.returncode}.")
                time.sleep(0.1)
            yield url
        finally:
            server.kill()


def _answers(url: str) -> bool:
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success
    return False
