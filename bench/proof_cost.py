"""What proofs too long to run would cost: python -m bench.proof_cost --help

A proof is a row of steps. A step asks whether one part of one opening can be cracked under a
limit, and has a task for each guess. Narrow searches predict the steps. A probe times a random
task, or if that is too long a random task within it, and divides by the chance of that choice
(Knuth, "Estimating the efficiency of backtrack programs", 1975). 5x6, whose real cost is known,
shows how far off that is. First, a short proof is run to show the sizes of real tasks.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar, cast

from codebreaker_engine import Setup
from codebreaker_engine.counting.packed import PackedRows, pack_codes
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT
from codebreaker_engine.solver.exact.knockout import ranked_guesses
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.exact.sharing import cost_by_parts
from codebreaker_engine.solver.kernels.clues import PackedRow
from codebreaker_engine.solver.kernels.table import search_table
from codebreaker_engine.solver.whole_trees import work
from codebreaker_engine.solver.whole_trees.method import Method
from codebreaker_engine.solver.whole_trees.planning import write_out
from codebreaker_engine.tasks import Machine, Runner

Item = TypeVar("Item")

_GUIDE_WIDTH = 4
# About half a second. Longer work is sampled, not run.
_STEPS_TO_RUN = 500_000_000


class Step(NamedTuple):
    codes: PackedRows
    limit: int
    # This is the cost of the codes as a quick, narrow search estimates it.
    guide: int

    @property
    def weight(self) -> float:
        """Large sets with a limit near their cost take longest, so they are probed most."""
        slack = 100 * (self.guide - self.limit) / self.guide
        return float(len(self.codes) ** 3 / (1 + slack**2))


class Cost(NamedTuple):
    """CPU seconds in all, and in each step's longest task, which more workers cannot shorten."""

    total: float
    longest_tasks: float


class Prober:
    def __init__(self, setup: Setup) -> None:
        self._table = search_table(setup)
        self._guide = Search.start(self._table, new_memo(2**22))
        self._random = random.Random(1)
        codes = pack_codes(setup)
        self.steps: list[Step] = []
        limit = NO_LIMIT
        for opening in ranked_guesses(self._guide, codes, len(codes)):
            cost, steps = self._steps_after(codes, opening, limit)
            limit = min(limit, cost)
            self.steps += steps

    def probe_total(self) -> float:
        return self._time_steps(self.steps)

    def probe_longest_tasks(self) -> float:
        """Estimate the sum of each step's longest task, taken to be its top-ranked guess."""
        step, chance = self._draw(self.steps, [step.weight for step in self.steps])
        guesses = ranked_guesses(self._guide, step.codes, 1, step.limit)
        return sum(self._time_task(step, guess) for guess in guesses) / chance

    def _time_steps(self, steps: list[Step]) -> float:
        step, chance = self._draw(steps, [step.weight for step in steps])
        seconds = self._time(
            lambda search: least_cost(search, step.codes, step.limit, EXACT, NO_GUESS_LIMIT)
        )
        if seconds is not None:
            return seconds / chance
        guesses = ranked_guesses(self._guide, step.codes, len(self._table.guesses), step.limit)
        if not guesses:
            return 0
        guess, its_chance = self._draw(guesses, [1 / (20 + rank) for rank in range(len(guesses))])
        return self._time_task(step, guess) / its_chance / chance

    def _time_task(self, step: Step, guess: PackedRow) -> float:
        codes, limit, _ = step
        seconds = self._time(
            lambda search: cost_of_guess(search, codes, guess, limit, EXACT, NO_GUESS_LIMIT)
        )
        if seconds is not None:
            return seconds
        steps = self._steps_after(codes, guess, limit)[1]
        return self._time_steps(steps) if steps else 0

    def _time(self, run: Callable[[Search], object]) -> float | None:
        search = Search.start(self._table, new_memo(2**18), _STEPS_TO_RUN)
        start = time.process_time()
        run(search)
        return time.process_time() - start if search.steps_left[0] >= 0 else None

    def _steps_after(
        self, codes: PackedRows, guess: PackedRow, limit: int
    ) -> tuple[int, list[Step]]:
        steps = []

        def predict(part: PackedRows, part_limit: int) -> int:
            guide = least_cost(self._guide, part, NO_LIMIT, _GUIDE_WIDTH, NO_GUESS_LIMIT).cost
            steps.append(Step(part, min(guide, part_limit), guide))
            return steps[-1].limit

        return cost_by_parts(self._table.rule, codes, guess, limit, NO_GUESS_LIMIT, predict), steps

    def _draw(self, items: Sequence[Item], weights: list[float]) -> tuple[Item, float]:
        [at] = self._random.choices(range(len(items)), weights)
        return items[at], weights[at] / sum(weights)


def estimate(setup: Setup, seconds: float) -> None:
    end = time.process_time() + seconds
    prober = Prober(setup)
    totals: list[float] = []
    longest = []
    while time.process_time() < end or not totals:
        totals += [prober.probe_total(), prober.probe_total()]
        longest.append(prober.probe_longest_tasks())
    resample = random.Random(1).choices
    means = [statistics.mean(resample(totals, k=len(totals))) for _ in range(200)]
    low, *_, high = statistics.quantiles(means, n=20)
    cost = Cost(statistics.mean(totals), statistics.mean(longest))
    print(
        f"{setup.pegs}x{setup.colours}, {len(prober.steps)} steps, {len(totals) + len(longest)} "
        f"probes: {cost.total:.3g} s (90% of resamples: {low:.3g} to {high:.3g}), longest tasks "
        f"{cost.longest_tasks:.3g} s",
        flush=True,
    )


class Stopwatch:
    """A runner that takes one guess at a time on the calling thread, and times it."""

    slots, worth_sending = 1, 1e-9

    def __init__(self) -> None:
        self.here = Machine()
        self.steps: list[list[float]] = []
        self._branch: work.Branch | None = None

    def submit(self, task: Callable[..., Any], branch: work.Branch, *rest: object) -> Future[Any]:
        future: Future[Any] = Future()
        start = time.process_time()
        future.set_result(self.here.run(task, branch, *rest))
        if task is work.weigh:
            if branch is not self._branch:
                self._branch = branch
                self.steps.append([])
            self.steps[-1].append(time.process_time() - start)
        return future


def measure(setup: Setup) -> None:
    watch = Stopwatch()
    grade = write_out(cast(Runner, watch), setup, Method(prove=True), {})[1]
    tasks = [seconds for step in watch.steps for seconds in step]
    cost = Cost(sum(tasks), sum(map(max, watch.steps)))
    print(
        f"{setup.pegs}x{setup.colours} proven at {grade.total}: {cost.total:.0f} s, "
        f"{len(watch.steps)} steps, {len(tasks)} guesses weighed (median "
        f"{1000 * statistics.median(tasks):.2f} ms, longest {max(tasks):.2f} s), longest tasks "
        f"{cost.longest_tasks:.1f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="of CPU time, for the probes")
    minutes = parser.parse_args().minutes
    measure(Setup(3, 4))  # This compiles the solver, so that later timings do not include that.
    measure(Setup(5, 6, repeats=False))
    for colours, share in ((6, 0.2), (7, 0.35), (8, 0.45)):
        estimate(Setup(5, colours), 60 * minutes * share)


if __name__ == "__main__":
    main()
