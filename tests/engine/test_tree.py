import copy
import gc
import pickle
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
    hint,
    score,
    solve,
)
from codebreaker_engine.trees.walk import walk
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


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda tree: pickle.loads(pickle.dumps(tree))]
)
def test_a_tree_can_be_copied_and_pickled(duplicate):
    tree = solve(STANDARD, "first_fit")
    assert duplicate(tree) == tree
    assert duplicate(Tree((1, 1, 2, 2))) == Tree((1, 1, 2, 2))


def test_hard_mode_refuses_a_tree_that_leaves_the_candidates():
    tree = Tree((1, 1, 2, 2), {Clue(0, 0): Tree((1, 3, 4, 5))})
    assert grade(STANDARD, tree).solved == 1
    with pytest.raises(InvalidStrategyError, match="hard mode") as caught:
        grade(Setup(hard=True), tree)
    assert caught.value.path == ("tree", "next", "0,0", "guess")


def test_a_walk_goes_as_deep_as_the_longest_game():
    setup = Setup(2, 2, max_guesses=3000)
    _, result = walk(setup, lambda turns, _: (1, 2) if len(turns) == 2999 else (1, 1))
    assert result.histogram == {1: 1, 3000: 1, 3001: 2}


def test_a_large_board_is_not_graded():
    with pytest.raises(TooHardError, match="at most 8 pegs"):
        grade(Setup(9, 2), Tree((1,) * 9))


def test_a_function_is_graded_as_its_tree_is():
    asked = []

    def first_fit(position):
        asked.append(position)
        return hint(position).guess if position.turns else "1122"

    assert grade(STANDARD, first_fit) == grade(STANDARD, solve(STANDARD, "first_fit"))
    assert len(set(asked)) == len(asked)


@pytest.mark.parametrize("guess", [None, "11", (1, 1, 2, 7)])
def test_a_function_must_give_a_legal_guess(guess):
    with pytest.raises(InvalidStrategyError) as caught:
        grade(STANDARD, lambda position: guess if position.turns else "1122")
    assert caught.value.path == ("tree", "next", "0,0", "guess")
