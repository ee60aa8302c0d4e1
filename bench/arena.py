"""The arena's own cost for a move, and how it scales with games and with entries.

Run it with: python -m bench.arena [moves] [entries] [class] [games] [updates]
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).parents[1] / "examples"
STARTER = shlex.join([sys.executable, str(EXAMPLES / "bot.py")])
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
MOVES = 30_000
MOST_MILLISECONDS = 0.5
MOST_MEGABYTES = 300


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float
    moves: int


def run_event(*options: object) -> Run:
    """Time the whole command, from its start to its report. Memory is its largest process's."""
    with tempfile.TemporaryDirectory() as out:
        arena = [sys.executable, "-m", "codebreaker_cli", "arena", "run", "--out", out]
        arena += map(str, options)
        began = time.perf_counter()
        process = subprocess.Popen(arena, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"The arena failed: {shlex.join(arena)}")
        standings = json.loads(Path(out, "results.json").read_bytes())["bots"]
        if any(any(bot["faults"].values()) for bot in standings):
            sys.exit("A bot had a fault, so the figures would mean nothing.")
        moves = sum(map(count_attempts, Path(out, "answers").iterdir()))
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(seconds, peak_bytes / 1e6, moves)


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
    """Each entry is a sandboxed starter with codes of its own, so no two share a review."""
    for number in range(count):
        entry = entries / f"student {number}"
        entry.mkdir(parents=True)
        shutil.copy(EXAMPLES / "lines_bot.py", entry)
        (entry / "bot.toml").write_text('run = "python3 lines_bot.py"\nprotocol = "lines"')


def run_entries(count: int) -> Run:
    with tempfile.TemporaryDirectory() as entries:
        hand_in(Path(entries), count)
        return run_event("--entries", entries, "--games", 5)


def updates() -> bool:
    """Whole commands. The change is timed from the moment it is made, so it waits for quiet."""

    def update() -> float:
        began = time.perf_counter()
        command = [sys.executable, "-m", "codebreaker_cli", "arena", "update", "event.toml"]
        subprocess.run(command, cwd=league, capture_output=True, check=True)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as league:
        Path(league, "event.toml").write_text('out = "results"\nentries = "in"\ngames = 5')
        hand_in(Path(league, "in"), 300)
        first, idle = update(), update()
        Path(league, "in/student 7/notes.txt").write_text("A second try.")
        changed = update()
    print(f"     the first update of 300 entries: {first:.1f} s")
    met = [
        report(f"{case}: {took:.1f} s, or {took / first:.1%}", f"{most:.0%}", took < most * first)
        for case, took, most in (("nothing new", idle, 0.05), ("one change", changed, 0.1))
    ]
    return all(met)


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
    met = [BENCHMARKS[name]() for name in sys.argv[1:] or BENCHMARKS]
    sys.exit(not all(met))
