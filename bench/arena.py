"""The arena's own cost for a move, and how it scales with games and with entries.

Run it with: python -m bench.arena [moves] [entries] [class] [games] [updates]

`large-league` is `updates` with 3,000 entries. It takes long, so it runs only when it is named.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).parents[1] / "examples"
STARTER = shlex.join(["python3", str(EXAMPLES / "bot.py")])
# Neither thinks at all, and their one guess keeps a game going to the guess limit.
PARROTS = {
    "json": 'import sys\nfor _ in sys.stdin: print(\'{"guess": "%s"}\', flush=True)',
    "lines": (
        "import sys\n"
        "for game in sys.stdin:\n"
        "    for _ in range(int(game.split()[2])):\n"
        "        print('%s', flush=True)\n"
        "        input()\n"
    ),
}
LEAGUE = """
out = "results"
entries = "in"
rounds = [{games = 5}, {codes = "codes.txt"}]
"""
MOVES = 30_000
MOST_MILLISECONDS = 0.5
MOST_MEGABYTES = 300


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float
    moves: int


class Cost(NamedTuple):
    """Of a whole command. Memory is its largest process's."""

    seconds: float
    peak_megabytes: float
    cpu_seconds: float

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.peak_megabytes:.0f} MB"
        )


def cost_of(*arguments: object, cwd: Path | None = None) -> Cost:
    arena = [sys.executable, "-m", "codebreaker_cli", "arena", *map(str, arguments)]
    began = time.perf_counter()
    process = subprocess.Popen(arena, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"The arena failed: {shlex.join(arena)}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - began, peak_bytes / 1e6, usage.ru_utime + usage.ru_stime)


def run_event(*options: object) -> Run:
    with tempfile.TemporaryDirectory() as out:
        cost = cost_of("run", "--out", out, *options)
        standings = json.loads(Path(out, "results.json").read_bytes())["bots"]
        if any(any(bot["faults"].values()) for bot in standings):
            sys.exit("A bot had a fault, so the figures would mean nothing.")
        return Run(*cost[:2], sum(map(count_attempts, Path(out, "answers").iterdir())))


def count_attempts(log: Path) -> int:
    with log.open("rb") as lines:
        return sum(1 for _ in lines) - 1


def report(figure: str, target: str, is_met: bool) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'} {figure} (target: {target})", flush=True)
    return is_met


def milliseconds_a_move(protocol: str, pegs: int, colours: int, guesses: int) -> float:
    """Of a sandboxed bot, with the start of the arena and the bot's own part included."""
    row = " ".join(str(peg % colours + 1) for peg in range(pegs))
    with tempfile.TemporaryDirectory() as entries:
        entry = Path(entries, "parrot")
        entry.mkdir()
        (entry / "bot.py").write_text(PARROTS[protocol] % row)
        (entry / "bot.toml").write_text(f'run = "python3 bot.py"\nprotocol = "{protocol}"')
        board = ["--pegs", pegs, "--colours", colours, "--max-guesses", guesses]
        run = run_event("--entries", entries, *board, "--games", MOVES // guesses, "--no-review")
    return 1000 * run.seconds / run.moves


def cost_of_a_move() -> bool:
    met = []
    for protocol, pegs, colours, lengths in (
        ("json", 4, 6, [10]),
        ("lines", 12, 14, [30, 3000]),
        ("lines", 100, 20, [30, 3000]),
    ):
        costs = [milliseconds_a_move(protocol, pegs, colours, guesses) for guesses in lengths]
        by_length = (f"{ms:.3f} ms in games of {n}" for ms, n in zip(costs, lengths, strict=True))
        figure = f"a {protocol} move on {pegs}x{colours} in the sandbox: {', '.join(by_length)}"
        is_met = max(costs) <= MOST_MILLISECONDS and costs[-1] <= 1.2 * costs[0]
        met.append(report(figure, f"{MOST_MILLISECONDS} ms, not growing", is_met))
    return all(met)


def hand_in(entries: Path, count: int) -> None:
    """Each entry is a sandboxed starter. No two have the same files, so each must be played."""
    for number in range(count):
        entry = entries / f"student {number}"
        entry.mkdir(parents=True)
        shutil.copy(EXAMPLES / "lines_bot.py", entry)
        (entry / "bot.toml").write_text('run = "python3 lines_bot.py"\nprotocol = "lines"')
        (entry / "notes.txt").write_text(f"By student {number}.")


def run_entries(count: int) -> Run:
    with tempfile.TemporaryDirectory() as entries:
        hand_in(Path(entries), count)
        return run_event("--entries", entries, "--games", 5)


def updates(entries: int = 300) -> bool:
    """A change is timed from the moment it is made, so its time includes the wait for quiet."""
    with tempfile.TemporaryDirectory() as scratch:
        league = Path(scratch)

        def update(event: str = LEAGUE) -> tuple[Cost, int]:
            (league / "event.toml").write_text(event)
            before = set(league.glob("results/bouts/*/*"))
            cost = cost_of("update", "event.toml", cwd=league)
            return cost, len(set(league.glob("results/bouts/*/*")) - before)

        hand_in(league / "in", entries)
        (league / "codes.txt").write_text("1234\n6655\n3131\n2645\n")
        (first, bouts), (idle, _) = update(), update()
        disk = sum(path.lstat().st_blocks for path in league.glob("results/**/*")) * 512 / 1e6
        (league / "in/student 7/notes.txt").write_text("A second try.")
        changed, _ = update()
        edited, bouts_again = update(LEAGUE.replace('"codes.txt"', '"codes.txt", retries = 2'))
    print(f"     the first update of {entries} entries, in {bouts} bouts: {first}")
    print(f"     its folder takes {disk:.0f} MB of disk")
    met = []
    for case, cost, most in (("nothing new", idle, 0.02), ("one change", changed, 0.1)):
        share = cost.seconds / first.seconds
        figure = f"{case}: {cost}, or {share:.1%} of the first's time"
        met.append(report(figure, f"{most:.0%}", share < most))
    figure = f"one round edited: {bouts_again} bouts in {edited}"
    return all([*met, report(figure, f"{entries} bouts", bouts_again == entries)])


def scaling(things: str, few: int, small: Run, large: Run) -> bool:
    ratio = large.seconds / small.seconds
    figure = (
        f"{few} {things} in {small.seconds:.1f} s and {small.peak_megabytes:.0f} MB, "
        f"{10 * few} in {large.seconds:.1f} s and {large.peak_megabytes:.0f} MB: {ratio:.1f}x"
    )
    is_met = ratio <= 11 and large.peak_megabytes < MOST_MEGABYTES
    return report(figure, f"about 10x, {MOST_MEGABYTES} MB", is_met)


def scaling_with_entries() -> bool:
    return scaling("entries", 30, run_entries(30), run_entries(300))


def scaling_with_games() -> bool:
    small, large = (run_event("--bot", f"starter={STARTER}", "--games", n) for n in (2000, 20_000))
    return scaling("sampled games", 2000, small, large)


def whole_class() -> bool:
    run = run_event(*(f"--bot=bot {number}={STARTER}" for number in range(30)))
    figure = f"{run.seconds:.1f} s for 30 starter bots on all 1296 codes, one job"
    return report(figure, "60 s", run.seconds <= 60)


BENCHMARKS = {
    "moves": cost_of_a_move,
    "entries": scaling_with_entries,
    "class": whole_class,
    "games": scaling_with_games,
    "updates": updates,
}

if __name__ == "__main__":
    run_event("--bot", "warm=builtin:best", "--games", 1)  # compiles the solver, if need be
    named = BENCHMARKS | {"large-league": partial(updates, 3000)}
    met = [named[name]() for name in sys.argv[1:] or BENCHMARKS]
    sys.exit(not all(met))
