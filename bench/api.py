"""The API's speed, as ratios within one run. It needs wrk.

    .venv/bin/python -m bench.api [--rounds 5] [--seconds 2]

Every game has its own random seed and guesses. Each round measures all the contestants in turn,
so that noise on the machine falls on them alike, and a figure is the median over the rounds.
"""

import argparse
import contextlib
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from codebreaker_engine import STANDARD, Setup, code_for_seed
from scripts.ports import reserve_port

SCRIPT = Path(__file__).with_name("api_bodies.lua")
CONNECTIONS = 16
BATCH_GAMES = 500
BATCH_CONNECTIONS = 1  # a batch keeps the server busy by itself
# More than a server can play in a second, so that no game is sent to it twice in a round.
GAMES_PER_SECOND = 20_000
LARGE_GAMES = 50
LARGE_SETUPS = (Setup(6, 10, max_guesses=10), Setup(100, 20, max_guesses=200))
SETUPS = {"4x6": STANDARD, "5x8": Setup(pegs=5, colours=8)}


class Server(NamedTuple):
    url: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


class Speed(NamedTuple):
    games_per_second: float
    cpu_microseconds_per_game: float


@contextlib.contextmanager
def serving(*command: str) -> Iterator[Server]:
    port = reserve_port()
    process = subprocess.Popen(
        [sys.executable, "-m", *command, "--port", str(port)], stderr=subprocess.DEVNULL
    )
    try:
        server = Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid))
        while not is_healthy(server) or server.process.cpu_percent(0.5) > 10:  # still warming up
            if process.poll() is not None:
                sys.exit(f"{' '.join(command)} stopped with status {process.returncode}.")
        yield server
    finally:
        process.kill()
        process.wait()


def is_healthy(server: Server) -> bool:
    try:
        return httpx.get(f"{server.url}/healthz", trust_env=False).is_success
    except httpx.TransportError:
        time.sleep(0.1)
        return False


def fresh_game(chance: random.Random, setup: Setup, guesses: int) -> dict[str, Any]:
    colours = range(1, setup.colours + 1)
    while True:
        seed = chance.getrandbits(32)
        rows = [chance.choices(colours, k=setup.pegs) for _ in range(guesses)]
        if list(code_for_seed(setup, seed)) not in rows[:-1]:  # a guess after a win is refused
            board = {"pegs": setup.pegs, "colours": setup.colours}
            if setup.max_guesses != STANDARD.max_guesses:
                board["max_guesses"] = setup.max_guesses
            return {"setup": board, "seed": seed, "guesses": rows}


def measure(server: Server, route: str, bodies: list[Any], seconds: int) -> Speed:
    games_each, connections = (1, CONNECTIONS)
    if route == "batch":
        games_each, connections = (BATCH_GAMES, BATCH_CONNECTIONS)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "bodies.jsonl")
        file.write_text("".join(json.dumps(body) + "\n" for body in bodies))
        cpu_before = server.cpu_seconds()
        load = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", str(SCRIPT)]
        output = subprocess.check_output([*load, f"{server.url}/v1/{route}", "--", str(file)])
    answered, microseconds, failed = map(int, output.splitlines()[-1].split())
    if failed or not answered:
        sys.exit(f"/v1/{route}: {answered} requests were answered and {failed} failed.")
    games = answered * games_each
    return Speed(games / microseconds * 1e6, (server.cpu_seconds() - cpu_before) / games * 1e6)


def one_round(api: Server, empty: Server, chance: random.Random, seconds: int) -> dict[str, Speed]:
    speeds = {}
    for name, setup in SETUPS.items():
        games = [fresh_game(chance, setup, 5) for _ in range(GAMES_PER_SECOND * seconds)]
        speeds[f"empty {name}"] = measure(empty, "play", games, seconds)
        speeds[f"play {name}"] = measure(api, "play", games, seconds)
    batches = [
        {"games": [fresh_game(chance, STANDARD, 5) for _ in range(BATCH_GAMES)]}
        for _ in range(2 * GAMES_PER_SECOND * seconds // BATCH_GAMES)
    ]
    sample = httpx.post(f"{api.url}/v1/batch", json=batches[-1], trust_env=False).json()
    if any("error" in game for game in sample["games"]):
        sys.exit("A batch held a problem, so its speed would mean nothing.")
    speeds["batch 4x6"] = measure(api, "batch", batches, seconds)
    return speeds


def time_large_games(api: Server, chance: random.Random, setup: Setup) -> None:
    """Games that use every guess. The first also builds the board's tables, if it has any."""
    times = []
    with httpx.Client(base_url=api.url, trust_env=False) as client:
        for _ in range(LARGE_GAMES):
            game = json.dumps(fresh_game(chance, setup, setup.max_guesses))
            started = time.perf_counter()
            client.post("/v1/play", content=game).raise_for_status()
            times.append((time.perf_counter() - started) * 1e3)
    print(
        f"{setup.pegs}x{setup.colours}, {setup.max_guesses} guesses: first {times[0]:.1f} ms, "
        f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms (target 50)"
    )


def report(rounds: list[dict[str, Speed]]) -> None:
    for name in rounds[0]:
        rate, cpu = map(statistics.median, zip(*(speeds[name] for speeds in rounds), strict=True))
        print(f"{name:10} {rate:8.0f} games/s {cpu:7.1f} us of server CPU per game")
    print()
    for ours, other, target in (
        ("play 4x6", "empty 4x6", 0.62),
        ("play 5x8", "empty 5x8", 0.55),
        ("batch 4x6", "play 4x6", 3.0),
    ):
        ratios = [each[ours].games_per_second / each[other].games_per_second for each in rounds]
        print(
            f"{ours} / {other}: {statistics.median(ratios):.2f} "
            f"(rounds from {min(ratios):.2f} to {max(ratios):.2f}; target {target})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure /v1/play and /v1/batch.")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=2, help="of each measurement")
    options = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk: `apt-get install wrk` or `brew install wrk`.")
    chance = random.Random(1)
    with serving("codebreaker_cli", "serve") as api, serving("bench.api_baseline") as empty:
        rounds = [one_round(api, empty, chance, options.seconds) for _ in range(options.rounds)]
        report(rounds)
        for setup in LARGE_SETUPS:
            time_large_games(api, chance, setup)


if __name__ == "__main__":
    main()
