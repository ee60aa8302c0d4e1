"""How quickly puzzles are drawn and explained: python -m bench.puzzles [PART...]"""

import argparse
import contextlib
import datetime
import statistics
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    Budget,
    Setup,
    Step,
    TooHardError,
    code_for_seed,
    explain,
    play,
    puzzle,
)
from codebreaker_engine.budget import REQUEST_STEPS
from codebreaker_engine.puzzles.drawing import LEVELS

Result = TypeVar("Result")

# The number beside each board scales `--puzzles` for it.
BOARDS = {"4x6": (STANDARD, 1.0), "5x8": (Setup(5, 8), 0.5)}
OTHER_BOARDS = {
    "classic": (CLASSIC, 0.1),
    "4x6 generous": (Setup(scoring="generous"), 0.1),
    "4x6 exact_only": (Setup(scoring="exact_only"), 0.1),
    "6x10": (Setup(6, 10), 0.1),
}
DAYS = 3653


class Timings:
    """Calls that each get one request's budget, timed in CPU time."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.most_steps = 0
        self.too_hard = 0

    def call(self, work: Callable[..., Result]) -> Result | None:
        budget, started, result = Budget(), time.process_time(), None
        with contextlib.suppress(TooHardError):
            result = work(budget=budget)
        self.seconds.append(time.process_time() - started)
        self.most_steps = max(self.most_steps, REQUEST_STEPS - budget.left)
        self.too_hard += result is None
        return result

    def __str__(self) -> str:
        ms = sorted(1000 * each for each in self.seconds)
        return (
            f"median {statistics.median(ms):.1f} ms, p99 {ms[len(ms) * 99 // 100]:.0f} ms, "
            f"worst {ms[-1]:.0f} ms, {self.too_hard} of {len(ms)} too hard"
        )


def kind_of(step: Step) -> str:
    if step.lines[0].message.startswith("codes."):
        return "by listing codes"
    return ("direct", "by supposing", "by cases")[max(line.depth for line in step.lines)]


def time_boards(boards: dict[str, tuple[Setup, float]], puzzles: int) -> None:
    for name, (setup, share) in boards.items():
        for level in LEVELS:
            drawing, explaining = Timings(), Timings()
            seeds = range(max(1, round(puzzles * share)))
            drawn = [drawing.call(partial(puzzle, setup, level=level, seed=seed)) for seed in seeds]
            explained = [explaining.call(partial(explain, each)) for each in drawn if each]
            print(f"{name}, level {level}\n  puzzle:  {drawing}")
            if found := [steps for steps in explained if steps]:
                kinds = Counter(kind_of(step) for steps in found for step in steps)
                shares = (f"{n / kinds.total():.1%} {kind}" for kind, n in kinds.most_common())
                print(f"  explain: {explaining}")
                print(f"  {statistics.median(map(len, found)):.0f} steps: {', '.join(shares)}")


def time_games(puzzles: int) -> None:
    """Time explanations of random guesses on the largest board that has them."""
    for scoring in ("standard", "exact_only"):
        setup = Setup(6, 10, max_guesses=30, scoring=scoring)
        for turns in (3, 6, 10, 30):
            timings = Timings()
            for game in range(max(1, puzzles // 20)):
                code, *guesses = (code_for_seed(setup, 100 * game + n) for n in range(turns + 1))
                timings.call(partial(explain, play(setup, code, guesses).position))
            print(f"6x10 {scoring}, {turns} turns: {timings}")


def check_days(first: datetime.date) -> None:
    """Fails unless every day of ten years has a standard puzzle of each level within a request."""
    for level in LEVELS:
        timings = Timings()
        days = (first + datetime.timedelta(day) for day in range(DAYS))
        drawn = {timings.call(partial(puzzle, level=level, date=day)) for day in days}
        used = timings.most_steps / REQUEST_STEPS
        print(f"level {level}: {len(drawn)} different, at most {used:.1%} of a budget; {timings}")
        if timings.too_hard:
            raise SystemExit("Some day has no puzzle.")


def count_words(first: datetime.date) -> None:
    """Count the words in the English explanations of a year's daily puzzles."""
    for level in LEVELS:
        timings = Timings()
        days = (puzzle(level=level, date=first + datetime.timedelta(day)) for day in range(365))
        year = [timings.call(partial(explain, each)) or () for each in days]
        words = [[len(step.detail.split()) for step in steps] for steps in year]
        longest = sorted(map(max, words))
        line = max(len(x.detail.split()) for steps in year for step in steps for x in step.lines)
        print(
            f"level {level}: {statistics.median(map(sum, words))} words at the median, longest "
            f"step {longest[len(longest) * 99 // 100]} at p99 and {longest[-1]} at worst, "
            f"longest line {line}; {timings}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="boards (the default), others, games, words or days"
    )
    parser.add_argument("--puzzles", type=int, default=200, help="of each level on 4x6")
    parser.add_argument("--year", type=int, default=2027, help="whose words are counted")
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "boards": partial(time_boards, BOARDS, options.puzzles),
        "others": partial(time_boards, OTHER_BOARDS, options.puzzles),
        "games": partial(time_games, options.puzzles),
        "words": partial(count_words, datetime.date(options.year, 1, 1)),
        "days": partial(check_days, datetime.date.today()),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for name in options.parts or ["boards"]:
        parts[name]()


if __name__ == "__main__":
    main()
