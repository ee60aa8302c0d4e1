"""The tasks that a whole tree is cut into. Each takes plain data, and may run on any machine."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from codebreaker_engine.budget import UNLIMITED_STEPS, Budget
from codebreaker_engine.counting.packed import PackedRows, packing_for
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Turn
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT
from codebreaker_engine.solver.exact.knockout import ranked_guesses
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Outcome, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.hints.best import search_for_best
from codebreaker_engine.solver.hints.strategies import hint
from codebreaker_engine.solver.kernels.clues import PackedRow, rule_of
from codebreaker_engine.solver.kernels.greedy import measure_for, pick
from codebreaker_engine.solver.kernels.parts import parts_of
from codebreaker_engine.solver.kernels.symmetry import alike_colours
from codebreaker_engine.solver.kernels.table import guesses_for, search_table
from codebreaker_engine.solver.whole_trees.answers import name_of
from codebreaker_engine.tasks import Machine

# This is passed in place of a strategy's name, to mean `best` with no budget and no book.
EXACT_SEARCH = "exact"
# A slot takes 16 bytes, so this is 64 MB for each process.
_MAX_MEMO_SLOTS = 2**22

# A plan lists a strategy's guesses as `places`, in the order in which `walk` asks for them.
Plan = list[int]
# A picker chooses a guess for three or more candidates, given the guesses left.
_Picker = Callable[[PackedRows, int], PackedRow]


class Branch(NamedTuple):
    """A place in a tree: a position and its candidates."""

    setup: Setup
    turns: tuple[Turn, ...]
    codes: PackedRows
    # Whether the tree must keep to the setup's guess limit.
    is_limited: bool

    @property
    def depth(self) -> int:
        return len(self.turns)

    @property
    def guesses_left(self) -> int:
        return self.setup.max_guesses - self.depth if self.is_limited else NO_GUESS_LIMIT

    @property
    def is_plain(self) -> bool:
        """Whether every strategy just tries the lowest code, and then the other."""
        return len(self.codes) <= 2 or self.guesses_left == 1

    def below(self, guess: PackedRow, part: PackedRows) -> "Branch":
        packing = packing_for(self.setup)
        row = packing.unpack(guess[0])
        turn = Turn(row, *self.setup.scorer.count(packing.lowest_code(part), row))
        return self._replace(turns=(*self.turns, turn), codes=part)

    def question(self, kind: str) -> Callable[..., str]:
        """A function that makes this branch's keys for `Answers`, in the forms that it lists."""
        start = f"{kind} {name_of(self.codes)}"
        end = [str(self.guesses_left)] if self.is_limited else []
        return lambda *details: " ".join([start, *details, *end])


def rank(machine: Machine, branch: Branch, wanted: int | None, limit: int) -> list[PackedRow]:
    """The most promising guesses, or all, that might cost less than the limit."""
    search = _search_on(machine, branch.setup)
    wanted = wanted or len(guesses_for(search.table, branch.codes))
    return ranked_guesses(search, branch.codes, wanted, limit, branch.guesses_left)


def try_to_settle(machine: Machine, branch: Branch, limit: int, steps: int) -> Outcome | None:
    """The branch's least cost, unless that takes more steps."""
    search = _search_on(machine, branch.setup, steps)
    outcome = least_cost(search, branch.codes, limit, EXACT, branch.guesses_left)
    return outcome if search.steps_left[0] >= 0 else None


def weigh(
    machine: Machine,
    branch: Branch,
    guesses: Sequence[PackedRow],
    limit: int,
    width: int,
    seconds: float,
) -> tuple[list[list[int]], float]:
    """`[cost, limit]` for as many guesses as can be begun in the time, and the time taken.

    In an exact search, each guess must beat those before it.
    """
    search = _search_on(machine, branch.setup)
    start, found = time.perf_counter(), []
    for guess in guesses:
        cost = cost_of_guess(search, branch.codes, guess, limit, width, branch.guesses_left)
        found.append([cost, limit])
        if width == EXACT:
            limit = min(limit, cost)
        if time.perf_counter() - start > seconds:
            break
    return found, time.perf_counter() - start


def ask_for_hint(machine: Machine, branch: Branch, strategy: str) -> PackedRow:
    guess = hint(Position(branch.setup, branch.turns), strategy).guess
    return packing_for(branch.setup).pack(guess)


def choose(machine: Machine, branch: Branch, strategy: str) -> PackedRow:
    """The guess that `ask_for_hint` gives, found sooner. It is not for openings or books."""
    return _picker(machine, branch.setup, strategy)(branch.codes, branch.guesses_left)


def plan(machine: Machine, branch: Branch, strategy: str) -> Plan:
    picker, rule = _picker(machine, branch.setup, strategy), rule_of(branch.setup)
    guesses: Plan = []
    waiting = [(branch.codes, branch.guesses_left)]
    while waiting and not machine.stop.is_set():
        codes, left = waiting.pop()
        if len(codes) <= 2 or left == 1:
            guesses += codes[:left, 0].tolist()
        else:
            guess = picker(codes, left)
            guesses.append(guess[0])
            waiting += [(part, left - 1) for part in reversed(parts_of(rule, codes, guess))]
    return guesses


def _picker(machine: Machine, setup: Setup, strategy: str) -> _Picker:
    packing = packing_for(setup)
    if strategy == "first_fit":
        return lambda codes, _: (codes.item(0, 0), codes.item(0, 1))
    if strategy == "best":
        return lambda codes, left: packing.pack(search_for_best(setup, codes, Budget(), left).guess)
    search = _search_on(machine, setup)
    if strategy == EXACT_SEARCH:
        return lambda codes, left: packing.with_colours(
            least_cost(search, codes, NO_LIMIT, EXACT, left).places
        )
    measure = machine.keep(
        (strategy, setup), lambda: contextlib.nullcontext(measure_for(strategy, setup.size))
    )

    def greedy(codes: PackedRows, _: int) -> PackedRow:
        alike = alike_colours(search.table.rule, codes, search.table.renamings)
        return pick(search.table, codes, alike, measure, search.stopped)[1]

    return greedy


def _search_on(machine: Machine, setup: Setup, steps: int = UNLIMITED_STEPS) -> Search:
    """A machine's tasks share one table and one memo."""

    def start() -> contextlib.AbstractContextManager[Search]:
        memo = new_memo(min(_MAX_MEMO_SLOTS, setup.size**2 // 16 + 1))
        search = Search.start(search_table(setup), memo)
        machine.on_stop(lambda: search.stopped.fill(True))
        return contextlib.nullcontext(search)

    # Each task counts its steps in the middle of an array of its own. Two cores that write to one
    # 64-byte cache line slow each other down.
    return machine.keep(setup, start)._replace(steps_left=np.full(32, steps)[16:17])
