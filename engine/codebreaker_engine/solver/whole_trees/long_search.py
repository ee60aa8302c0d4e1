"""The top of a proof or of a wide search, which hands out guesses to be weighed as tasks.

No result depends on where tasks run or on the order in which they end, so any number of threads
or workers finds the same tree.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from codebreaker_engine.counting.packed import PackedRows, packing_for
from codebreaker_engine.errors import in_numbers
from codebreaker_engine.solver.exact.costs import NO_LIMIT, split_cost
from codebreaker_engine.solver.exact.knockout import winner
from codebreaker_engine.solver.exact.search import EXACT
from codebreaker_engine.solver.exact.sharing import cost_by_parts
from codebreaker_engine.solver.kernels.clues import PackedRow, rule_of
from codebreaker_engine.solver.whole_trees import work
from codebreaker_engine.solver.whole_trees.answers import Answers, name_of
from codebreaker_engine.solver.whole_trees.method import Reporter
from codebreaker_engine.solver.whole_trees.work import Branch
from codebreaker_engine.tasks import Runner

# A wide search is exact for positions with at most this many candidates.
WIDE_SEARCH_PROVES = 128
# Each round of a wide search divides the full width by one of these. Openings get narrower rounds,
# because they differ widely in cost and each takes a whole tree to weigh.
_ROUNDS = (16, 4, 1)
_OPENING_ROUNDS = (64, 16)
# A task lasts between these multiples of the runner's `worth_sending`. Tasks get shorter towards
# the end of a set, so that all slots finish together.
_SHORTEST_TASK, _LONGEST_TASK = 3, 20
_STEPS_PER_SECOND = 10**9


class LongSearch:
    def __init__(self, runner: Runner, answers: Answers, report: Reporter) -> None:
        self._runner = runner
        self._answers = answers
        self._report = report
        self._replies: dict[str, PackedRow] = {}

    def proven_guess(self, branch: Branch) -> PackedRow | None:
        """The best opening, or the best reply to one of its clues, which is found on the way."""
        if branch.depth == 0:
            return self._prove_opening(branch)
        return self._replies.get(name_of(branch.codes)) if branch.depth == 1 else None

    def wide_guess(self, branch: Branch, entrants: int) -> PackedRow | None:
        """The winner among so many guesses, or None for a set that can be solved exactly."""
        if len(branch.codes) <= WIDE_SEARCH_PROVES:
            return None

        def judge(guesses: Sequence[PackedRow], width: int) -> list[int]:
            costs = {}
            for rank, cost in self._weigh(branch, guesses, width, lambda _: NO_LIMIT):
                costs[rank] = cost
                if branch.depth == 0:
                    self._report(f"Openings, width {width}", len(costs), len(guesses))
            return [cost for _, cost in sorted(costs.items())]

        rounds = _ROUNDS if branch.depth else _OPENING_ROUNDS
        guesses = self._runner.here.run(work.rank, branch, entrants, NO_LIMIT)
        return winner(guesses, [max(1, entrants // narrower) for narrower in rounds], judge)

    def _prove_opening(self, root: Branch) -> PackedRow:
        """Prove the best opening.

        There are too few openings to share among the slots. So the openings and their parts are
        taken one at a time, and the guesses for each part are shared out.
        """
        openings = self._runner.here.run(work.rank, root, None, NO_LIMIT)
        limit, best = NO_LIMIT, openings[0]

        def least_cost_of(part: PackedRows, part_limit: int) -> int:
            return self._least_cost(
                root.below(opening, part), part_limit, f"{stage}, {len(part)} candidates"
            )

        for number, opening in enumerate(openings, 1):
            row = in_numbers(packing_for(root.setup).unpack(opening[0]))
            so_far = "" if limit == NO_LIMIT else f", {split_cost(limit)[1]} to beat"
            stage = f"Opening {number} of {len(openings)} ({row}{so_far})"
            cost = cost_by_parts(
                rule_of(root.setup), root.codes, opening, limit, root.guesses_left, least_cost_of
            )
            if cost < limit:
                limit, best = cost, opening
        return best

    def _least_cost(self, branch: Branch, limit: int, stage: str) -> int:
        """The least cost if it is under the limit, and else a floor that is not."""
        here, steps = self._runner.here, int(self._runner.worth_sending * _STEPS_PER_SECOND)
        if outcome := here.run(work.try_to_settle, branch, limit, steps):
            if outcome.places:
                reply = packing_for(branch.setup).with_colours(outcome.places)
                self._replies[name_of(branch.codes)] = reply
            return outcome.cost

        guesses = here.run(work.rank, branch, None, limit)
        lowest, leader = limit, -1

        def to_beat(rank: int) -> int:
            return lowest + 1 if rank < leader else lowest  # the earlier rank wins a tie

        for done, (rank, cost) in enumerate(self._weigh(branch, guesses, EXACT, to_beat), 1):
            if cost < to_beat(rank):
                lowest, leader = cost, rank
            self._report(stage, done, len(guesses))
        if leader >= 0:
            self._replies[name_of(branch.codes)] = guesses[leader]
        return lowest

    def _weigh(
        self,
        branch: Branch,
        guesses: Sequence[PackedRow],
        width: int,
        to_beat: Callable[[int], int],
    ) -> Iterator[tuple[int, int]]:
        """Yield each guess's rank and cost, in any order. A beaten guess costs `NO_LIMIT`.

        Guesses are sent in order of rank, and only when a slot is free, so that each is searched
        against the lowest cost found so far.
        """
        runner, worded = self._runner, branch.question("cost")
        questions = [worded(f"{places:x}", str(width)) for places, _ in guesses]
        seconds = runner.worth_sending * _LONGEST_TASK
        waiting = list(range(len(guesses)))  # a heap
        running: dict[Future[tuple[list[list[int]], float]], list[int]] = {}
        pace = 0.0  # The pace is how many guesses the last task weighed in `worth_sending` seconds.
        while waiting or running:
            while waiting and len(running) < runner.slots:
                fair_share = len(waiting) / (2 * runner.slots)
                size = 1 + int(min(max(fair_share, pace * _SHORTEST_TASK), pace * _LONGEST_TASK))
                ranks: list[int] = []
                while waiting and len(ranks) < size:
                    rank = heapq.heappop(waiting)
                    cost, limit = self._answers.get(questions[rank], (0, 0))
                    if cost < limit or cost >= to_beat(rank):
                        yield rank, cost if cost < limit else NO_LIMIT
                    else:
                        ranks.append(rank)
                if ranks:
                    batch = [guesses[rank] for rank in ranks]
                    task = branch, batch, to_beat(ranks[0]), width, seconds
                    running[runner.submit(work.weigh, *task)] = ranks

            for future in wait(running, return_when=FIRST_COMPLETED).done:
                ranks, (found, taken) = running.pop(future), future.result()
                pace = len(found) * runner.worth_sending / (taken or seconds)
                for rank, (cost, limit) in zip(ranks, found, strict=False):
                    self._answers[questions[rank]] = [cost, limit]
                    yield rank, cost if cost < limit else NO_LIMIT
                for rank in ranks[len(found) :]:
                    heapq.heappush(waiting, rank)
