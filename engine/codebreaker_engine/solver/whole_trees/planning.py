"""Writing a strategy out in full.

The guesses near the top of the tree are picked here, level by level. Each branch below them is
planned by a task, and the plans are joined.
"""

import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from functools import partial

from codebreaker_engine.counting.packed import pack_codes, packing_for
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.books import opening_books
from codebreaker_engine.solver.exact.costs import LOST, ideal_cost
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues, rule_of
from codebreaker_engine.solver.kernels.parts import parts_of
from codebreaker_engine.solver.kernels.table import count_guesses
from codebreaker_engine.solver.whole_trees import work
from codebreaker_engine.solver.whole_trees.answers import Answers
from codebreaker_engine.solver.whole_trees.long_search import LongSearch
from codebreaker_engine.solver.whole_trees.method import UNLIMITED_GUESSES, Method, Reporter
from codebreaker_engine.solver.whole_trees.work import EXACT_SEARCH, Branch, Plan
from codebreaker_engine.tasks import Runner
from codebreaker_engine.trees.tree import Grade, Tree
from codebreaker_engine.trees.walk import Player, walk

# When following hints, a branch with more than this share of the codes is too large for one task.
_LARGEST_SHARE = 1 / 16
# A branch with at most this many pairs of a candidate and a guess is quicker to plan here than to
# send as a task.
_FEW_PAIRS = 50_000

# A leader picks a guess near the top of the tree, or returns None to leave the whole branch to a
# task.
_Leader = Callable[[Branch], PackedRow | None]


def write_out(
    runner: Runner,
    setup: Setup,
    method: Method,
    answers: Answers,
    report: Reporter = lambda *_: None,
) -> tuple[Tree, Grade]:
    """A strategy's tree and its grade, which has the guess limit that the tree was made for.

    Neither the runner nor earlier `answers` change the tree. Call this off the main thread, since
    Ctrl-C inside compiled code can crash the process.
    """
    strategy, is_long = method.strategy, method.is_long
    book = opening_books.book_for(setup)
    is_all_hints = book and not book.is_limited and book.worst <= setup.max_guesses
    if strategy == "best" and not is_long and book and is_all_hints:
        stored = opening_books.load(book)
        return _walk(setup, lambda turns, _: stored.guess_after(turns))

    every_code = pack_codes(setup)

    def grow(is_limited: bool) -> tuple[Tree, Grade]:
        search = LongSearch(runner, answers, report)
        lead: _Leader
        if method.prove:
            lead = search.proven_guess
        elif method.width is not None:
            lead = partial(search.wide_guess, entrants=method.width)
        else:
            lead = partial(_hinted_guess, runner, strategy)
        root = _Node(Branch(setup, (), every_code, is_limited))
        tips = _grow_top(root, lead, runner, report)
        _plan_tips(tips, EXACT_SEARCH if is_long else strategy, runner, answers, report)
        guesses = map(packing_for(setup).unpack, root.whole_plan())
        rules = setup if is_limited else replace(setup, max_guesses=UNLIMITED_GUESSES)
        return _walk(rules, lambda _turns, _remaining: next(guesses))

    # The best tree with no guess limit is quicker to find, and is the answer if it fits.
    branching = count_clues(rule_of(setup)) - 1
    if is_long and ideal_cost(setup.size, branching, setup.max_guesses) < LOST:
        tree, grade = grow(is_limited=False)
        if grade.worst <= setup.max_guesses:
            return tree, grade
    return grow(is_limited=strategy == "best")


@dataclass
class _Node:
    branch: Branch
    # A node with parts holds only its own guess here. A tip holds the plan of its whole branch.
    plan: Plan = field(default_factory=list)
    parts: list["_Node"] = field(default_factory=list)

    def whole_plan(self) -> Plan:
        return self.plan + [places for part in self.parts for places in part.whole_plan()]


def _hinted_guess(runner: Runner, strategy: str, branch: Branch) -> PackedRow | None:
    is_on_book = strategy == "best" and opening_books.look_up(Position(branch.setup, branch.turns))
    if branch.depth == 0 or is_on_book:
        return runner.submit(work.ask_for_hint, branch, strategy).result()
    if len(branch.codes) <= branch.setup.size * _LARGEST_SHARE:
        return None
    return runner.submit(work.choose, branch, strategy).result()


def _grow_top(root: _Node, lead: _Leader, runner: Runner, report: Reporter) -> list[_Node]:
    """Add the nodes that `lead` has a guess for, and return the tips below them."""
    level, tips = [root], []
    # These threads only wait for tasks. Several branches are led at once, because one alone has too
    # few tasks to keep every slot busy.
    with ThreadPoolExecutor(runner.slots + 1, "leader") as threads:
        while level:
            tips += [node for node in level if node.branch.is_plain]
            level = _largest_first([node for node in level if not node.branch.is_plain])
            done, total = 0, _count_codes(level)
            guesses = threads.map(lead, [node.branch for node in level])
            for node, guess in zip(level, guesses, strict=True):
                branch = node.branch
                if guess is None:
                    tips.append(node)
                else:
                    node.plan = [guess[0]]
                    parts = parts_of(rule_of(branch.setup), branch.codes, guess)
                    node.parts = [_Node(branch.below(guess, part)) for part in parts]
                done += len(branch.codes)
                report(f"Choosing guess {branch.depth + 1}", done, total)
            level = [part for node in level for part in node.parts]
    return tips


def _plan_tips(
    tips: list[_Node], strategy: str, runner: Runner, answers: Answers, report: Reporter
) -> None:
    running = {}
    for node in _largest_first(tips):
        branch = node.branch
        if branch.is_plain or len(branch.codes) * count_guesses(branch.setup) <= _FEW_PAIRS:
            node.plan = runner.here.run(work.plan, branch, strategy)
        elif (question := branch.question("plan")()) in answers:
            node.plan = answers[question]
        else:
            running[runner.submit(work.plan, branch, strategy)] = node, question
    done, total = 0, _count_codes([node for node, _ in running.values()])
    for future in as_completed(running):
        node, question = running[future]
        node.plan = answers[question] = future.result()
        done += len(node.branch.codes)
        report("Writing out the tree", done, total)


def _largest_first(nodes: list[_Node]) -> list[_Node]:
    return sorted(nodes, key=lambda node: -len(node.branch.codes))


def _count_codes(nodes: list[_Node]) -> int:
    return sum(len(node.branch.codes) for node in nodes)


def _walk(setup: Setup, choose: Player) -> tuple[Tree, Grade]:
    # The garbage collector is paused. A tree has no reference cycles, yet looking for them while it
    # grows takes longer than building it.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        whole, grade = walk(setup, choose)
    finally:
        if was_collecting:
            gc.enable()
    assert whole is not None
    return whole, grade
