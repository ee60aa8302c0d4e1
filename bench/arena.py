"""The arena's own cost, a class-sized event, and how sampled events scale.

Run it with: python -m bench.arena
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

STARTER = [sys.executable, str(Path(__file__).parents[1] / "examples" / "bot.py")]
# It thinks for no time, and its one guess keeps every game going to the guess limit.
PARROT = [
    sys.executable,
    "-c",
    "import sys\nfor _ in sys.stdin: print('{\"guess\": [1, 1, 2, 3]}', flush=True)",
]
CLASS_SIZE = 30
SAMPLES = (2_000, 20_000)


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float
    questions: int


def run_event(command: list[str], bots: int, *options: str) -> Run:
    """Time the whole command, from its start to its report."""
    with tempfile.TemporaryDirectory() as out:
        arena = [sys.executable, "-m", "codebreaker_cli", "arena", "run", "--out", out, *options]
        arena += [f"--bot=bot {number}={shlex.join(command)}" for number in range(bots)]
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
        questions = sum(map(count_attempts, Path(out, "answers").iterdir()))
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(seconds, peak_bytes / 1e6, questions)


def count_attempts(log: Path) -> int:
    with log.open("rb") as lines:
        return sum(1 for _ in lines) - 1


def report(figure: str, target: str, is_met: bool) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'} {figure} (target: {target})", flush=True)
    return is_met


def cost_per_question() -> bool:
    run = run_event(PARROT, 1, "--games", "3000")
    milliseconds = 1000 * run.seconds / run.questions
    figure = f"{milliseconds:.3f} ms a question over {run.questions}, start-up and bot included"
    return report(figure, "0.5 ms", milliseconds <= 0.5)


def whole_class() -> bool:
    run = run_event(STARTER, CLASS_SIZE)
    figure = f"{run.seconds:.1f} s for {CLASS_SIZE} starter bots on all 1296 codes, one job"
    return report(figure, "60 s", run.seconds <= 60)


def sampled_scaling() -> bool:
    small, large = (run_event(STARTER, 1, "--games", str(games)) for games in SAMPLES)
    ratio = large.seconds / small.seconds
    figure = (
        f"{SAMPLES[0]} sampled games in {small.seconds:.1f} s and {small.peak_megabytes:.0f} MB, "
        f"{SAMPLES[1]} in {large.seconds:.1f} s and {large.peak_megabytes:.0f} MB: {ratio:.1f}x"
    )
    return report(figure, "about 10x, 300 MB", ratio <= 11 and large.peak_megabytes < 300)


if __name__ == "__main__":
    sys.exit(not all([cost_per_question(), whole_class(), sampled_scaling()]))
