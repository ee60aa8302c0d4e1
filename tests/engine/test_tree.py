import gc
import sys

import pytest

from codebreaker_engine import (
    STANDARD,
    Budget,
    Clue,
    InvalidStrategyError,
    Setup,
    TooHardError,
    Tree,
    grade,
    score,
    solve,
)
from tests.engine import reference


def cost_of_playing(setup, tree, code):
    for turn in range(1, setup.max_guesses + 1):
        if tree.guess == code:
            return turn
        if not (tree := tree.next.get(score(code, tree.guess))):
            break
    return setup.max_guesses + 1


@pytest.mark.parametrize("max_guesses", [1, 4, 5, 10])
@pytest.mark.parametrize("missing", [None, Clue(0, 1)])
def test_a_grade_equals_playing_each_code(max_guesses, missing):
    setup = Setup(max_guesses=max_guesses)
    whole = solve(STANDARD, "knuth")
    tree = Tree(whole.guess, {clue: rest for clue, rest in whole.next.items() if clue != missing})
    costs = {code: cost_of_playing(setup, tree, code) for code in reference.codes_of(setup)}
    uncracked = [code for code, cost in costs.items() if cost > max_guesses]

    result = grade(setup, tree)
    assert (result.games, result.solved) == (1296, 1296 - len(uncracked))
    assert (result.total, result.worst) == (sum(costs.values()), max(costs.values()))
    assert result.unsolved_example == min(uncracked, default=None)


def test_an_illegal_guess_is_reported_with_its_place():
    tree = Tree((1, 1, 2, 2), {Clue(0, 1): Tree((1, 2, 3, 9))})
    with pytest.raises(InvalidStrategyError, match="no colour 9") as caught:
        grade(STANDARD, tree)
    assert caught.value.path == ("tree", "next", "0,1", "guess")


def test_grading_is_charged_to_the_budget():
    with pytest.raises(TooHardError):
        grade(STANDARD, solve(STANDARD, "first_fit"), budget=Budget(1_000_000))


def test_a_graded_tree_is_freed_without_a_garbage_collection():
    tree = solve(STANDARD, "first_fit")
    references = sys.getrefcount(tree)
    gc.disable()
    try:
        grade(STANDARD, tree)
        assert sys.getrefcount(tree) == references
    finally:
        gc.enable()
