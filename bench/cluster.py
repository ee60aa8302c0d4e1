"""Two one-core workers against one, for a proof and for an event: python -m bench.cluster --help

The scheduler and the command share the workers' cores. Each time is that of a whole command, with
the solver already compiled, and the two results must be equal.
"""

# mypy: allow-untyped-calls

import argparse
import contextlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from distributed import Client, LocalCluster

BULLS_AND_COWS = "--colours 10 --no-repeats --no-guess-repeats"
ENTRIES = 20
EVENT = "--pegs 5 --colours 7 --games 180 --key " + "5" * 32
STARTER = Path(__file__).parents[1] / "examples" / "bot.py"

# A piece of work takes an empty folder and a cluster's address, and returns its result.
Work = Callable[[Path, str], object]


def codebreaker(folder: Path, address: str, arguments: str) -> None:
    command = [sys.executable, "-m", "codebreaker_cli", *arguments.split(), "--cluster", address]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)


def prove(setup: str, folder: Path, address: str) -> bytes:
    codebreaker(folder, address, f"solve --out tree.json --prove {setup}")
    return (folder / "tree.json").read_bytes()


def hold_event(folder: Path, address: str) -> list[tuple[str, int]]:
    for number in range(ENTRIES):
        entry = folder / "entries" / f"bot{number}"
        entry.mkdir(parents=True)
        shutil.copy(STARTER, entry)
        (entry / "bot.toml").write_text('run = "python3 bot.py"\n')
    codebreaker(folder, address, f"arena run --out out --entries entries {EVENT}")
    standings = json.loads((folder / "out" / "results.json").read_bytes())["bots"]
    if any(any(bot["faults"].values()) for bot in standings):
        sys.exit("A bot had a fault, so the figures would mean nothing.")
    return [(bot["name"], bot["total"]) for bot in standings]


@contextlib.contextmanager
def one_core_workers(count: int) -> Iterator[str]:
    with (
        LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            silence_logs=logging.ERROR,
        ) as cluster,
        Client(cluster) as client,
    ):
        for worker, core in zip(client.nthreads(), sorted(os.sched_getaffinity(0)), strict=False):
            client.run(os.sched_setaffinity, 0, {core}, workers=[worker])
        yield cluster.scheduler_address


def compare(name: str, work: Work) -> None:
    seconds, results = [], []
    for count in (1, 2):
        with one_core_workers(count) as address, tempfile.TemporaryDirectory() as folder:
            codebreaker(Path(folder), address, "solve --out warm.json --width 2")
            start = time.perf_counter()
            results.append(work(Path(folder), address))
            seconds.append(time.perf_counter() - start)
        print(f"{name} on {count}: {seconds[-1]:.1f} s", flush=True)
    if results[0] != results[1]:
        sys.exit(f"The {name}'s results differ.")
    print(f"{name}: {seconds[0] / seconds[1]:.2f} times as fast on two, with the same result")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["proof", "event"])
    parser.add_argument("--setup", default=BULLS_AND_COWS, help="the proof's options")
    options = parser.parse_args()
    kinds: dict[str, Work] = {"proof": partial(prove, options.setup), "event": hold_event}
    for name in [options.only] if options.only else kinds:
        compare(name, kinds[name])


if __name__ == "__main__":
    main()
