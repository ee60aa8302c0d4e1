"""The solver beside two C++ solvers, on one core and in one run: python -m bench.peers --help

Each figure is the best of several rounds, taken in turn. A peer that is not given is left out.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from codebreaker_engine import Grade, Setup
from codebreaker_engine.solver.whole_trees.method import Method
from codebreaker_engine.solver.whole_trees.planning import write_out
from codebreaker_engine.tasks import open_runner

# A timer does the work once, and returns the seconds that are to be compared.
Timer = Callable[[], float]


class Race(NamedTuple):
    setup: Setup
    strategy: str
    total: int
    mmstrat_strategy: str
    times_command: bool = False

    @property
    def name(self) -> str:
        work = "proof" if self.strategy == "best" else self.strategy
        return f"{work} {self.setup.pegs}x{self.setup.colours}"


RACES = [
    Race(Setup(5, 8), "knuth", 183966, "minmax", times_command=True),
    Race(Setup(5, 8), "most_parts", 181834, "parts"),
    Race(Setup(4, 6), "best", 5625, "optimal"),
    Race(Setup(4, 7), "best", 11228, "optimal", times_command=True),
]


def timed_run(*command: object, folder: Path | None = None) -> tuple[float, str]:
    start = time.perf_counter()
    result = subprocess.run(
        list(map(str, command)), cwd=folder, capture_output=True, text=True, check=True
    )
    return time.perf_counter() - start, result.stdout


def search(setup: Setup, strategy: str) -> Grade:
    with open_runner(None, 1) as runner:
        return write_out(runner, setup, Method(strategy, prove=strategy == "best"), {})[1]


def our_search(race: Race) -> float:
    """Time a search from an empty memo to the whole tree in memory, with the kernels loaded."""
    start = time.perf_counter()
    grade = search(race.setup, race.strategy)
    seconds = time.perf_counter() - start
    if grade.total != race.total:
        sys.exit(f"{race.name} totals {grade.total}, not {race.total}.")
    return seconds


def solve_command(*arguments: object) -> tuple[float, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "tree.json"
        command = [sys.executable, "-m", "codebreaker_cli", "solve", "--out", out, *arguments]
        return timed_run(*command)[0], out.read_bytes()


def our_command(race: Race) -> float:
    size = ["--pegs", race.setup.pegs, "--colours", race.setup.colours]
    proof = ["--prove"] if race.strategy == "best" else []
    return solve_command("--strategy", race.strategy, "--jobs", 1, *size, *proof)[0]


def mmstrat(program: Path, race: Race) -> float:
    rules = f"p{race.setup.pegs}c{race.setup.colours}r"
    return timed_run(program, "-r", rules, "-s", race.mmstrat_strategy, "-S", "-q")[0]


def mikemag(program: Path) -> float:
    """The search time that this peer reports. It must run in the folder of its data files."""
    output = timed_run(program, folder=program.parent)[1]
    return float(re.findall(r"Elapsed time ([0-9.]+)s", output)[-1])


def best_times(timers: dict[str, Timer], rounds: int) -> dict[str, float]:
    times = [{name: timer() for name, timer in timers.items()} for _ in range(rounds)]
    return {name: min(one_round[name] for one_round in times) for name in timers}


def run_race(race: Race, options: argparse.Namespace) -> None:
    timers: dict[str, Timer] = {"search": partial(our_search, race)}
    if race.times_command:
        timers["command"] = partial(our_command, race)
    if options.mmstrat:
        timers["mmstrat"] = partial(mmstrat, options.mmstrat, race)
    if program := getattr(options, f"mikemag_{race.strategy}", None):
        timers["mikemag"] = partial(mikemag, program)

    search(Setup(3, 4), race.strategy)
    times = best_times(timers, options.rounds)
    line = ", ".join(f"{name} {seconds:.3f} s" for name, seconds in times.items())
    if peers := [times[name] for name in ("mmstrat", "mikemag") if name in times]:
        line += f"; search {min(peers) / times['search']:.1f}x the fastest peer"
    if race.times_command and options.mmstrat:
        line += f"; command {times['mmstrat'] / times['command']:.1f}x mmstrat"
    print(f"{race.name}: {line}", flush=True)


def compare_cores() -> None:
    for search in ("--prove --pegs 5 --no-repeats", "--width 32 --pegs 5 --colours 7"):
        one, tree = solve_command(*search.split(), "--jobs", 1)
        two, other_tree = solve_command(*search.split(), "--jobs", 2)
        if tree != other_tree:
            sys.exit(f"solve {search}: the trees differ.")
        print(f"solve {search}: {one:.1f} s, on two cores {two:.1f} s, {one / two:.2f}x, same tree")


def main() -> None:
    def program(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mmstrat", type=program, help="from widmaN/mastermind-strategy")
    for strategy in ("knuth", "most-parts"):
        built_for = f"mikemag/Mastermind's CPU build, set to play {strategy} on 5x8"
        parser.add_argument(f"--mikemag-{strategy}", type=program, help=built_for)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cores", action="store_true", help="compare one core with two instead")
    options = parser.parse_args()
    if options.cores:
        # This compiles the solver, so that the timings do not include that.
        solve_command("--width", 2)
        compare_cores()
        return
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for race in RACES:
        run_race(race, options)


if __name__ == "__main__":
    main()
