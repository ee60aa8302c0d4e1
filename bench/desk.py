"""The desk under a class's last-minute rush, and how soon one entrant gets feedback.

Run it with: python -m bench.desk
"""

import contextlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from bench.arena import EXAMPLES, report
from bench.load_clients import ticks
from scripts.ports import reserve_port

ENTRANTS, RUSH_SECONDS, PAGES_PER_SECOND = 300, 60, 20
MOST_P99_MS, MOST_FEEDBACK_SECONDS, PATIENCE_SECONDS = 200, 5, 1800
WORD = "tangerine"
PLAYER = (EXAMPLES / "contests/league/submissions/lowest/player.py").read_text()


@contextlib.contextmanager
def running_desk() -> Iterator[httpx.Client]:
    """The example league, as it is shipped."""
    with tempfile.TemporaryDirectory() as scratch:
        league = Path(shutil.copytree(EXAMPLES / "contests/league", Path(scratch, "league")))
        event, port = league / "event.toml", reserve_port()
        event.write_text(f'join_word = "{WORD}"\n{event.read_text()}')
        arena = [sys.executable, "-m", "codebreaker_cli", "arena"]
        subprocess.run([*arena, "update", event], check=True, capture_output=True)
        retrying = httpx.HTTPTransport(retries=8)
        with (
            subprocess.Popen(
                [*arena, "serve", event, f"--port={port}"], stderr=subprocess.DEVNULL
            ) as desk,
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", transport=retrying, timeout=60
            ) as client,
        ):
            try:
                yield client
            finally:
                desk.terminate()


def join(client: httpx.Client, name: str) -> str:
    return client.post("/join", data={"word": WORD, "name": name}).headers["location"]


def hand_in(client: httpx.Client, link: str, remark: str) -> bool:
    """The remark makes it a bot of its own, which must be played."""
    return client.put(f"{link}entry/player.py", content=f"{PLAYER}# {remark}").status_code == 202


def has_played(client: httpx.Client, link: str, tries: int) -> bool:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while (status := client.get(f"{link}status.json").json())["state"] in ("waiting", "playing"):
        if time.monotonic() > give_up:
            break
        time.sleep(0.05)
    return bool(status["state"] == "played" and status["tries"] == tries)


def feedback_is_quick(client: httpx.Client, link: str, tries: int, entrants: int) -> bool:
    time.sleep(5)
    began = time.monotonic()
    is_there = hand_in(client, link, f"Try {tries}.") and has_played(client, link, tries)
    took = time.monotonic() - began
    figure = f"feedback on an idle desk with {entrants} other entrants: {took:.1f} s"
    return report(figure, f"{MOST_FEEDBACK_SECONDS} s", is_there and took < MOST_FEEDBACK_SECONDS)


def rush(client: httpx.Client, links: list[str]) -> bool:
    """Pages are asked for at even moments, and each is timed from its moment."""

    def page(path: str, due: float) -> float:
        client.get(path).raise_for_status()
        return 1000 * (time.monotonic() - due)

    every, uploads, pages = PAGES_PER_SECOND * RUSH_SECONDS // len(links), [], []
    began = time.monotonic()
    with ThreadPoolExecutor(32) as pool:
        for number, due in enumerate(ticks(PAGES_PER_SECOND, RUSH_SECONDS)):
            # Those who have handed in come back for their feedback.
            own = links[number // every // 2]
            pages.append(pool.submit(page, ("/", own, f"{own}status.json")[number % 3], due))
            if number % every == 0:
                uploads.append(pool.submit(hand_in, client, links[number // every], str(number)))
    taken = sum(upload.result() for upload in uploads)
    played = sum(has_played(client, link, 1) for link in links)
    times = [one.result() for one in pages]
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
    lost = (
        f"{taken} hand-ins in {RUSH_SECONDS} s, {played} played by {time.monotonic() - began:.0f} s"
    )
    speed = f"{len(times)} pages meanwhile: median {median:.0f} ms, p99 {p99:.0f} ms"
    met = report(lost, "none lost", taken == played == len(links))
    return report(speed, f"{MOST_P99_MS} ms", p99 < MOST_P99_MS) and met


if __name__ == "__main__":
    with running_desk() as desk:
        first = join(desk, "The first")
        met = [feedback_is_quick(desk, first, 1, 1)]
        met.append(rush(desk, [join(desk, f"Student {number}") for number in range(ENTRANTS)]))
        met.append(feedback_is_quick(desk, first, 2, ENTRANTS))
    sys.exit(not all(met))
