"""The shipped files for Caddy and Traefik, in the real programs, which must be on the PATH.

The ordinary run of the tests does not collect this file. Name it to run it.
"""

import contextlib
import os
import subprocess
import time

import httpx
import pytest

from scripts.ports import reserve_port
from tests.api.helpers import wait_for
from tests.hosting.visit import play_and_open_the_docs
from tests.support import ROOT, running_server

PREFIX = "/code-breaker"
FILES = ["Caddyfile", "traefik.yaml"]


@contextlib.contextmanager
def behind_proxy(name, folder, **variables):
    """Only the two addresses differ from the shipped file."""
    port = reserve_port()
    file, address = folder / name, f"127.0.0.1:{port}"
    commands = {
        "Caddyfile": ["caddy", "run", "--config", file],
        "traefik.yaml": [
            "traefik",
            f"--entrypoints.web.address={address}",
            f"--providers.file.filename={file}",
            "--global.checknewversion=false",
        ],
    }
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    settings = {"CODEBREAKER_ROOT_PATH": PREFIX, "CODEBREAKER_METRICS": "true", **variables}
    with running_server(env=settings) as (replica, _):
        text = (ROOT / "deploy" / name).read_text()
        text = text.replace("127.0.0.1:8000", replica.removeprefix("http://"))
        on_loopback = f"\n{{\nadmin off\n}}\n:{port} {{\nbind 127.0.0.1"
        file.write_text(text.replace("\n:8080 {", on_loopback))
        with (
            subprocess.Popen(commands[name], env=environment) as proxy,
            httpx.Client(base_url=f"http://{address}{PREFIX}", trust_env=False) as client,
        ):

            def answers():
                assert proxy.poll() is None
                with contextlib.suppress(httpx.TransportError):
                    return client.get("/healthz", timeout=30).is_success

            try:
                wait_for(answers)
                yield client
            finally:
                proxy.terminate()


@pytest.fixture(scope="module", params=FILES)
def site(request, tmp_path_factory):
    with behind_proxy(request.param, tmp_path_factory.mktemp("proxy")) as client:
        yield client


@pytest.mark.parametrize("name", FILES)
def test_games_and_the_page_are_served_while_the_solver_is_compiled(name, tmp_path):
    with behind_proxy(name, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "empty")) as client:
        time.sleep(5)  # A proxy may trust a replica until its first health check.
        assert client.get("/").is_success
        assert client.post("/v1/play", json={"seed": 7, "guesses": ["1122"]}).is_success
        assert client.get("/readyz").json()["error"] == "busy"


def test_the_page_and_the_docs_work_in_a_browser(browser, site):
    play_and_open_the_docs(browser, site)


@pytest.mark.parametrize(
    "path", ["metrics", "../metrics", "%2e%2e/metrics", "code-breaker/metrics"]
)
def test_the_metrics_are_not_public(site, path):
    raw = f"{PREFIX}/{path}".encode()
    assert site.get("/", extensions={"target": raw}).status_code == 404


def test_large_bodies_and_cookies_get_the_servers_answers(site):
    tree = b'{"tree": {"guess": "1122"}}'
    assert site.post("/v1/grade", content=tree.ljust(8 * 2**20), timeout=60).is_success
    assert site.post("/v1/batch", content=b" " * 5 * 2**20).json()["error"] == "too_large"
    assert site.post("/v1/play", json={}, headers={"Cookie": "a=" + "b" * 9000}).is_success
