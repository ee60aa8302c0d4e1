"""Build both images, and play against each in a container that is confined as the docs advise.

    .venv/bin/python -m scripts.check_image [game] [arena] [--engine docker|podman] [--base IMAGE]

It uses Docker if an engine answers, and else podman with runc, as root. podman builds on a stand-in
for the base image, made once by debootstrap, unless --base names another.
"""

import argparse
import socket
import time
from typing import Any

import httpx

from scripts.check_league import check_league
from scripts.containers import Container, Image, check, find_engine, is_healthy

# The user and group are arbitrary numbers, to show that the image does not rely on its own.
CONFINED = ["--user=43210:54321", "--read-only", "--cap-drop=ALL", "--memory=512m"]
CPU_LEVELS = ("x86-64-v3", "x86-64-v2")
ANOTHER_CPU = ["--env=NUMBA_CPU_NAME=generic", "--env=NUMBA_CPU_FEATURES="]
NOTHING_IS_WRITABLE = 'test -z "$(find / -xdev -type d -writable 2>/dev/null)"'
KERNELS_ARE_CACHED = """
import sys
from codebreaker_engine.solver.exact import search
from codebreaker_engine.solver import warm_up
warm_up()
sys.exit(not search.settle.stats.cache_hits)
"""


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
        container.signal("TERM")
        while is_healthy(client):
            time.sleep(0.1)
        connection.sendall(body)
        with connection.makefile("rb") as reply:
            check("SIGTERM finishes a request in flight", b'"status":"playing"' in reply.read())
    check("the server then exits with status 0", container.process.wait(60) == 0)


def check_game(image: Image) -> None:
    config = image.config()
    with image.serving(CONFINED) as (container, client):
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

    with image.serving([*CONFINED, *ANOTHER_CPU], "PORT") as (container, client):
        check("on another CPU, games work", play(client, "first_fit")["status"] == "won")
        check("on another CPU, the best moves are the same", play(client, "best") == game)
        check_stop(container, client)


def main() -> None:
    checks = {"game": check_game, "arena": check_league}
    parser = argparse.ArgumentParser(description="Build the images and check them.")
    parser.add_argument("targets", nargs="*", metavar="game|arena", default=list(checks))
    parser.add_argument("--engine", choices=("docker", "podman"))
    parser.add_argument("--base", help="another base image than the Dockerfile's")
    options = parser.parse_args()
    if not set(options.targets) <= set(checks):
        parser.error("the images are game and arena")
    for target in options.targets:
        image = Image(options.engine or find_engine(), target)
        image.build(options.base)
        user = image.config()["User"].partition(":")[0]
        check(
            f"the {target} image's own user is a number, and not root", user.isdigit() and int(user)
        )
        checks[target](image)


if __name__ == "__main__":
    main()
