"""The clients of the load benchmark, well behaved and not."""

import contextlib
import http.client
import json
import random
import socket
import time
from collections import Counter
from collections.abc import Iterator

import httpx

from bench.load_requests import Request, request, unfinished_game
from codebreaker_engine import STANDARD

PLAYS_PER_SECOND = 50


class Client:
    """One connection. It uses `http.client`, since httpx's overhead would show in the timings."""

    def __init__(self, url: str) -> None:
        self._connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=180)

    def send(self, sent: Request) -> str:
        """Send a request, and return `answered`, the problem's `error` or the exception's name."""
        try:
            self._connection.request("POST", sent.path, sent.body)
            reply = self._connection.getresponse()
            body = reply.read()
        except (OSError, http.client.HTTPException) as fault:
            self._connection.close()
            return type(fault).__name__
        return "answered" if reply.status == 200 else str(json.loads(body)["error"])


def ticks(per_second: float, seconds: float) -> Iterator[float]:
    """Wait for each of some evenly spaced moments, and yield it."""
    start = time.monotonic()
    for tick in range(int(per_second * seconds)):
        due = start + tick / per_second
        time.sleep(max(0, due - time.monotonic()))
        yield due


def time_plays(url: str, seconds: float) -> list[float]:
    """Play games at a steady rate, and return their latencies in milliseconds.

    Each is measured from when the request was due, not from when it was sent, so a stall counts
    against every request that it delays.
    """
    client, chance, times = Client(url), random.Random(2), []
    for due in ticks(PLAYS_PER_SECOND, seconds):
        outcome = client.send(request("play", STANDARD, unfinished_game(chance, STANDARD, 5)))
        if outcome != "answered":
            raise RuntimeError(f"A game got {outcome}.")
        times.append((time.monotonic() - due) * 1e3)
    return sorted(times)


def send_without_pause(url: str, sent: Request, seconds: float) -> Counter[tuple[str, str]]:
    client, end = Client(url), time.monotonic() + seconds
    outcomes: Counter[tuple[str, str]] = Counter()
    while time.monotonic() < end:
        outcomes[sent.kind, client.send(sent)] += 1
    return outcomes


def send_part(url: str, sent: Request, share: float) -> socket.socket:
    """Open a connection, send up to this share of a request, and leave it open."""
    address = httpx.URL(url)
    connection = socket.create_connection((address.host, address.port), timeout=0.05)
    head = f"POST {sent.path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(sent.body)}\r\n\r\n"
    whole = head.encode() + sent.body
    with contextlib.suppress(TimeoutError, ConnectionError):
        connection.sendall(whole[: int(len(whole) * share)])
    return connection
