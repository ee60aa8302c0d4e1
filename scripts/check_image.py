"""Build the Dockerfile, and play against the image as an unknown user who can write nowhere.

    .venv/bin/python -m scripts.check_image [--engine docker|buildah] [--base IMAGE]

It uses Docker if an engine answers, and else buildah, as root. buildah builds on a stand-in for
the base image, made once by debootstrap, unless --base names one to pull.
"""

import argparse
import contextlib
import socket
import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx

from scripts.containers import ENGINES, Container, Engine, find_engine
from scripts.ports import reserve_port

START_SECONDS = 180
CPU_LEVELS = ("x86-64-v3", "x86-64-v2")
ANOTHER_CPU = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
NOTHING_IS_WRITABLE = 'test -z "$(find / -xdev -type d -writable 2>/dev/null)"'
KERNELS_ARE_CACHED = """
import sys
from codebreaker_engine.solver.exact import search
from codebreaker_engine.solver import warm_up
warm_up()
sys.exit(not search.settle.stats.cache_hits)
"""


def check(claim: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def is_healthy(client: httpx.Client) -> bool:
    with contextlib.suppress(httpx.TransportError):
        return client.get("/healthz").is_success
    return False


@contextlib.contextmanager
def serving(
    engine: Engine, port_variable: str, **variables: str
) -> Iterator[tuple[Container, httpx.Client]]:
    port = reserve_port()
    url = f"http://127.0.0.1:{port}"
    with (
        engine.start(port, {port_variable: str(port), **variables}) as container,
        httpx.Client(base_url=url, trust_env=False, timeout=START_SECONDS) as client,
    ):
        deadline = time.monotonic() + START_SECONDS
        while not is_healthy(client):
            if container.process.poll() is not None or time.monotonic() > deadline:
                sys.exit("FAILED: the server did not start")
            time.sleep(0.1)
        health_check = engine.config()["Healthcheck"]["Test"][1:]
        check(f"the health check follows {port_variable}", container.execute(health_check) == 0)
        yield container, client


def play(client: httpx.Client, strategy: str) -> dict[str, Any]:
    """A whole game by a strategy's hints."""
    guesses: list[list[int]] = []
    game: dict[str, Any] = {"status": "playing"}
    while game["status"] == "playing":
        body = {"seed": 7, "guesses": guesses}
        hint = client.post("/v1/hint", params={"strategy": strategy}, json=body)
        guesses.append(hint.raise_for_status().json()["guess"])
        game = client.post("/v1/play", json=body).raise_for_status().json()
    return game


def check_stop(container: Container, client: httpx.Client) -> None:
    body = b'{"seed": 7}'
    head = b"POST /v1/play HTTP/1.1\r\nHost: check\r\nExpect: 100-continue\r\n"
    with socket.create_connection((client.base_url.host, client.base_url.port), 30) as connection:
        connection.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body))
        connection.recv(4096)
        container.terminate()
        while is_healthy(client):
            time.sleep(0.1)
        connection.sendall(body)
        with connection.makefile("rb") as reply:
            check("SIGTERM finishes a request in flight", b'"status":"playing"' in reply.read())
    check("the server then exits with status 0", container.process.wait(60) == 0)


def check_image(engine: Engine) -> None:
    config = engine.config()
    user = config["User"].partition(":")[0]
    check("the image's own user is a number, and not root", user.isdigit() and int(user))

    with serving(engine, "CODEBREAKER_PORT") as (container, client):
        check("no folder is writable", container.execute(["sh", "-c", NOTHING_IS_WRITABLE]) == 0)
        for path in ("/", "/js/main.js", "/docs", "/docs/assets/swagger-ui-bundle.js"):
            check(f"{path} is served", client.get(path).is_success)
        game = play(client, "best")
        check(
            "the best moves crack seed 7", (game["status"], game["code"]) == ("won", [6, 2, 1, 4])
        )
        check("it is ready", client.get("/readyz").is_success)
        for level in CPU_LEVELS:
            command = ["env", f"CPU_LEVELS={level}", *config["Entrypoint"], "python", "-c"]
            loaded = container.execute([*command, KERNELS_ARE_CACHED]) == 0
            check(f"the solver is loaded, not compiled, as on {level}", loaded)
        version = config["Labels"]["org.opencontainers.image.version"]
        same = f'test "$(codebreaker --version)" = "codebreaker {version}"'
        check("its label has the command's version", container.execute(["sh", "-c", same]) == 0)
        check_stop(container, client)

    with serving(engine, "PORT", **ANOTHER_CPU) as (container, client):
        check("on another CPU, games work", play(client, "first_fit")["status"] == "won")
        check("on another CPU, the best moves are the same", play(client, "best") == game)
        check_stop(container, client)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the image and check it.")
    parser.add_argument("--engine", choices=ENGINES)
    parser.add_argument("--base", help="another base image than the Dockerfile's")
    options = parser.parse_args()
    engine = ENGINES[options.engine]() if options.engine else find_engine()
    engine.build(options.base)
    check_image(engine)


if __name__ == "__main__":
    main()
