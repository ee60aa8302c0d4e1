import functools
import hashlib
import json
from dataclasses import replace

import pytest

from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    STRATEGIES,
    InvalidStrategyError,
    Position,
    Setup,
    TooHardError,
    grade,
    hint,
    solve,
)
from codebreaker_engine.solver.whole_trees import answers, long_search, planning
from codebreaker_engine.solver.whole_trees.method import Method
from codebreaker_engine.solver.whole_trees.planning import write_out
from codebreaker_engine.tasks import open_runner
from codebreaker_engine.trees.walk import walk
from tests.engine import reference

PROOF, WIDE = Method(prove=True), Method(width=16)
BINDING = replace(STANDARD, max_guesses=4)


def search(setup, method, known=None, jobs=1):
    with open_runner(None, jobs) as runner:
        runner.worth_sending = 1e-9  # so that small boards are shared out too, a guess at a time
        return write_out(runner, setup, method, {} if known is None else known)


def followed_hints(setup, strategy):
    return walk(setup, lambda turns, _: hint(Position(setup, turns), strategy).guess)[0]


@pytest.mark.parametrize(
    ("setup", "solved", "total"),
    [
        (replace(STANDARD, hard=True), 1296, 5660),
        (replace(CLASSIC, hard=True), 360, 1453),
        (replace(STANDARD, max_guesses=5), 1296, 5626),
        *((replace(STANDARD, max_guesses=n), c, None) for n, c in [(2, 14), (3, 132), (4, 768)]),
        *((replace(CLASSIC, max_guesses=n), c, None) for n, c in [(2, 11), (3, 81), (4, 294)]),
    ],
)
def test_proofs_give_the_figures_of_an_independent_search(setup, solved, total):
    result = grade(setup, search(setup, PROOF, jobs=2)[0])
    assert result.solved == solved
    assert total in (None, result.total)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(
    "board",
    [Setup(2, 2, False), Setup(2, 6), Setup(3, 3), Setup(3, 4, False), Setup(3, 4, False, False)],
    ids=reference.name_of,
)
def test_long_searches_equal_brute_force_under_every_limit(board, hard):
    board = replace(board, hard=hard)
    brute_force, codes = reference.BruteForce(board), tuple(reference.codes_of(board))
    for limit in range(1, 7):
        setup = replace(board, max_guesses=limit)
        for method in (PROOF, WIDE):  # a wide search is exact on so few codes
            result = grade(setup, search(setup, method)[0])
            assert (result.games - result.solved, result.total) == brute_force.least_cost(
                codes, limit
            )


def test_a_limit_that_does_not_bind_changes_no_tree():
    just_enough = replace(STANDARD, max_guesses=6)
    assert search(just_enough, PROOF, jobs=2)[0] == solve(just_enough) == solve(STANDARD)


@pytest.mark.parametrize("hard", [False, True])
def test_under_a_limit_the_tree_follows_the_hints_and_does_as_well_as_a_proof(hard):
    setup = replace(CLASSIC, max_guesses=4, hard=hard)
    assert solve(setup) == followed_hints(setup, "best")
    assert grade(setup, solve(setup)).histogram[5] == search(setup, PROOF)[1].histogram[5]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_in_hard_mode_a_tree_follows_the_hints(strategy):
    setup = Setup(4, 5, hard=True)
    assert solve(setup, strategy) == followed_hints(setup, strategy)


def test_a_book_that_is_too_deep_gives_way_to_the_limit():
    roomy, tight = Setup(4, 8, repeats=False), Setup(4, 8, repeats=False, max_guesses=4)
    assert solve(tight) == followed_hints(tight, "best")
    assert grade(tight, solve(tight)).solved > grade(tight, solve(roomy)).solved


def test_a_fixed_rule_is_written_out_past_the_limit():
    assert solve(BINDING, "knuth") == solve(STANDARD, "knuth")


@pytest.mark.parametrize("method", [PROOF, WIDE])
@pytest.mark.parametrize("setup", [STANDARD, BINDING])
def test_threads_do_not_change_the_tree(setup, method):
    assert search(setup, method, jobs=4) == search(setup, method)


def test_a_wider_search_comes_closer_to_the_optimum():
    narrow, wide = (search(Setup(4, 7), Method(width=width))[1].total for width in (1, 64))
    assert 11228 <= wide < narrow


def test_a_wide_search_keeps_to_the_limit_and_to_hard_mode():
    setup = Setup(max_guesses=5, hard=True)
    tree, result = search(setup, WIDE)
    assert grade(setup, tree) == result  # grading refuses a guess that is no candidate
    assert result.solved > grade(setup, search(replace(setup, max_guesses=10), WIDE)[0]).solved


class Written(dict):
    """Answers that list each writing, and stand for Ctrl-C after so many."""

    def __init__(self, known=(), stop_after=None):
        super().__init__(known)
        self.stop_after = stop_after
        self.lines = []

    def __setitem__(self, question, answer):
        if self.stop_after and len(self.lines) >= self.stop_after:
            raise KeyboardInterrupt
        self.lines.append((question, answer))
        super().__setitem__(question, answer)


@functools.cache
def unbroken(setup, method):
    written = Written()
    return search(setup, method, written)[0], written.lines


@pytest.mark.parametrize("method", [PROOF, WIDE])
@pytest.mark.parametrize("setup", [STANDARD, replace(STANDARD, max_guesses=5)])
def test_a_stopped_search_goes_on_to_the_same_tree(setup, method):
    expected, lines = unbroken(setup, method)
    stopped = Written(stop_after=len(lines) // 2)
    with pytest.raises(KeyboardInterrupt):
        search(setup, method, stopped, jobs=2)
    resumed = Written(stopped)
    assert search(setup, method, resumed)[0] == expected
    assert len(resumed.lines) < len(lines) * 0.75


def test_the_answers_change_only_with_their_version():
    """If this fails, keep the old answers, or else raise `RESULTS_VERSION` and add its digest."""
    digests = {1: "3460ff4f904ed456"}
    found = []
    for setup in (STANDARD, replace(STANDARD, max_guesses=5), BINDING, Setup(hard=True)):
        found += [sorted(unbroken(setup, WIDE)[1])]
    for setup in (STANDARD, replace(STANDARD, max_guesses=5)):
        # A proof's floors are left out: they stay true however a faster search finds them.
        found += [sorted(line for line in unbroken(setup, PROOF)[1] if line[0].startswith("plan"))]
    assert all(found)
    digest = hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]
    assert digest == digests[answers.RESULTS_VERSION]


def test_answers_under_one_guess_limit_do_not_mislead_another():
    known = {}
    for limit in (4, 5, 10, 3):
        setup = replace(CLASSIC, max_guesses=limit)
        assert search(setup, PROOF, known)[0] == solve(setup, prove=True)


def test_answers_with_no_checksum_save_work_but_no_wrong_number_misleads_a_proof(monkeypatch):
    monkeypatch.setattr(answers, "_MAX_THREADS", 2)
    expected, lines = unbroken(CLASSIC, PROOF)
    resumed = Written(answers.salvage(lines, is_proof=True))
    assert search(CLASSIC, PROOF, resumed)[0] == expected
    assert len(resumed.lines) < len(lines) / 2

    costs = [line for line in lines if line[0].startswith("cost")]
    misled = 0
    for at, (question, (cost, limit)) in enumerate(costs):
        if cost < limit:  # a guess that took the lead
            for damage in ([cost + 1, limit], [limit, limit], [cost - 9, limit], [cost, cost - 1]):
                damaged = [*costs[:at], (question, damage), *costs[at + 1 :]]
                assert search(CLASSIC, PROOF, answers.salvage(damaged, True))[0] == expected
                misled = misled or search(CLASSIC, PROOF, dict(damaged))[0] != expected
    assert misled


def test_a_wide_search_salvages_its_costs_and_no_plan(monkeypatch):
    monkeypatch.setattr(planning, "_FEW_PAIRS", 0)  # or so small a board would keep no plan
    monkeypatch.setattr(long_search, "WIDE_SEARCH_PROVES", 32)
    written = Written()
    expected = search(CLASSIC, WIDE, written)
    resumed = Written(answers.salvage(written.lines, is_proof=False))
    assert search(CLASSIC, WIDE, resumed) == expected
    assert {question.split()[0] for question, _ in resumed.lines} == {"plan"}


def test_only_best_is_searched_for_and_only_on_small_boards():
    with pytest.raises(InvalidStrategyError, match="Only best"):
        solve(STANDARD, "knuth", prove=True)
    with pytest.raises(TooHardError, match="at most 8 pegs"):
        solve(Setup(100, 26), "first_fit")
