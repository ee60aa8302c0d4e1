"""One server under the worst that clients may send. It needs Linux, and a missed target fails.

    .venv/bin/python -m bench.load [--seconds 30] [--compile]    heavy and stalling clients
    .venv/bin/python -m bench.load --soak 10                     minutes of mixed requests

Memory is the resident size, shared libraries included, with every cache of the server filled.
"""

import argparse
import contextlib
import itertools
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from bench.api import Server, serving
from bench.load_clients import Client, send_part, send_without_pause, ticks, time_plays
from bench.load_requests import (
    Request,
    board_walk,
    cache_fillers,
    heavy_requests,
    long_requests,
    mixed_request,
    other_board_requests,
    puzzle_requests,
)

HEAVY_CLIENTS = 32
HEAVIEST_OF_EACH_KIND = 2
RUDE_CLIENTS = 200
SOAK_REQUESTS_PER_SECOND = 15
# `too_hard` is the answer to a request that spends its whole budget.
ANSWERS = {"answered", "too_hard"}
# Hosts are told to allow 512 MB.
MAX_MEMORY_MB = 450

missed: list[str] = []


def report(what: str, value: float, unit: str, under: float) -> None:
    print(f"{what}: {value:.4g} {unit} (target: under {under:g})", flush=True)
    if value >= under:
        missed.append(what)


def report_outcomes(outcomes: Counter[tuple[str, str]], allowed: set[str]) -> None:
    for kind in sorted({kind for kind, _ in outcomes}):
        counts = (f"{n} {outcome}" for (of, outcome), n in sorted(outcomes.items()) if of == kind)
        print(f"  {kind}: {', '.join(counts)}")
    failed = sum(count for (_, outcome), count in outcomes.items() if outcome not in allowed)
    report("failures", failed, "requests", under=1)
    served = {kind for kind, outcome in outcomes if outcome in ANSWERS}
    report("shut out", len({kind for kind, _ in outcomes} - served), "kinds", under=1)


def memory_mb(server: Server, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


def report_peak(server: Server) -> None:
    report("peak memory so far", memory_mb(server, "VmHWM"), "MB", under=MAX_MEMORY_MB)


def report_plays(times: list[float]) -> None:
    print(f"/v1/play median: {statistics.median(times):.1f} ms, worst: {max(times):.1f} ms")
    report("/v1/play p99", statistics.quantiles(times, n=100)[-1], "ms", under=100)


def must_answer(client: Client, sent: Request) -> None:
    if (outcome := client.send(sent)) not in ANSWERS:
        sys.exit(f"The {sent.kind} on {sent.about} got {outcome}.")


def find_heaviest(server: Server, contenders: list[Request]) -> list[Request]:
    client = Client(server.url)
    costs: dict[str, list[tuple[float, Request]]] = {}
    for sent in contenders:
        before = server.cpu_seconds()
        must_answer(client, sent)
        costs.setdefault(sent.kind, []).append((server.cpu_seconds() - before, sent))
    heaviest = []
    for kind, measured in costs.items():
        measured.sort(reverse=True)
        seconds, sent = measured[0]
        report(f"heaviest {kind} ({sent.about})", seconds, "s of CPU", under=3)
        heaviest += [sent for _, sent in measured[:HEAVIEST_OF_EACH_KIND]]
    return heaviest


def heavy_clients(server: Server, heaviest: list[Request], seconds: float) -> None:
    kinds = ", ".join(dict.fromkeys(sent.kind for sent in heaviest))
    print(f"\n{HEAVY_CLIENTS} clients send the heaviest ({kinds}) for {seconds:.0f} s")
    with ThreadPoolExecutor(HEAVY_CLIENTS) as pool:
        clients = [
            pool.submit(send_without_pause, server.url, heaviest[index % len(heaviest)], seconds)
            for index in range(HEAVY_CLIENTS)
        ]
        times = time_plays(server.url, seconds)
    report_outcomes(sum((client.result() for client in clients), Counter()), {*ANSWERS, "busy"})
    report_plays(times)
    report_peak(server)


def holds_nothing(server: Server) -> bool:
    connections = [each for each in server.process.net_connections() if each.raddr]
    metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
    held = re.findall(r"^codebreaker_(?:slots_\w+|body_bytes) (.+)", metrics, re.MULTILINE)
    return not connections and set(held) == {"0.0"}


def rude_clients(server: Server, heaviest: list[Request], hang_up: bool) -> None:
    """Clients that stop in the middle of a request, or send it all but never read the reply."""
    print(f"\n{RUDE_CLIENTS} clients {'hang up' if hang_up else 'stall'}")
    chance = random.Random(3)
    with contextlib.ExitStack() as connections:
        for _ in range(RUDE_CLIENTS):
            share = chance.choice((0, 0.1, 0.99, 1))
            connections.enter_context(send_part(server.url, chance.choice(heaviest), share))
        if hang_up:
            connections.close()
        start = time.monotonic()
        times = time_plays(server.url, 3)
        while not holds_nothing(server) and time.monotonic() < start + 60:
            time.sleep(0.5)
        report("all is let go within", time.monotonic() - start, "s", under=30)
    report_plays(times)
    report_peak(server)


def worst_cases(server: Server, heaviest: list[Request], seconds: float) -> None:
    heavy_clients(server, heaviest, seconds)
    # In the mix a kind has only its share of the slots, so each is also sent alone.
    for _, of_one_kind in itertools.groupby(heaviest, lambda sent: sent.kind):
        heavy_clients(server, list(of_one_kind), seconds / 3)
    for hang_up in (False, True):
        rude_clients(server, heaviest, hang_up)


def soak(server: Server, chance: random.Random, minutes: int) -> None:
    client, medians = Client(server.url), []
    outcomes: Counter[tuple[str, str]] = Counter()
    for minute in range(1, minutes + 1):
        sizes = []
        for _ in ticks(SOAK_REQUESTS_PER_SECOND, 60):
            sent = mixed_request(chance)
            outcomes[sent.kind, client.send(sent)] += 1
            sizes.append(memory_mb(server))
        medians.append(statistics.median(sizes))
        print(f"minute {minute}: {medians[-1]:.0f} MB", flush=True)
    report_outcomes(outcomes, ANSWERS)
    half = minutes // 2
    growth = statistics.median(medians[half:]) - statistics.median(medians[:half])
    report("growth from the first half to the second", growth, "MB", under=10)
    report_peak(server)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure one server under load.")
    parser.add_argument("--seconds", type=float, default=30, help="of the heavy clients")
    parser.add_argument("--compile", action="store_true", help="start with no cached solver")
    parser.add_argument("--soak", type=int, choices=range(2, 1441), metavar="MINUTES")
    options = parser.parse_args()
    chance = random.Random(1)
    sources = (heavy_requests, long_requests, other_board_requests, puzzle_requests)
    contenders = [] if options.soak else [sent for source in sources for sent in source(chance)]
    os.environ["CODEBREAKER_METRICS"] = "true"
    with tempfile.TemporaryDirectory() as empty:
        if options.compile:
            os.environ["NUMBA_CACHE_DIR"] = empty
        with serving("codebreaker_cli", "serve") as server:
            print(f"memory at the start: {memory_mb(server):.0f} MB")
            for sent in cache_fillers(chance):
                must_answer(Client(server.url), sent)
            print(f"after a search on every setup: {memory_mb(server):.0f} MB", flush=True)
            client = Client(server.url)
            for sent in board_walk(chance):
                must_answer(client, sent)
            print(f"after a walk through every board size: {memory_mb(server):.0f} MB")
            report_peak(server)
            if options.soak:
                soak(server, chance, options.soak)
            else:
                worst_cases(server, find_heaviest(server, contenders), options.seconds)
    if missed:
        sys.exit(f"\nMissed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
