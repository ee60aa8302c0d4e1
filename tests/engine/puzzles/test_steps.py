import random
import re

import pytest

from codebreaker_engine import (
    CLASSIC,
    Budget,
    ContradictionError,
    Position,
    Setup,
    TooHardError,
    candidates,
    code_for_seed,
    explain,
    play,
    puzzle,
    with_list,
)
from tests.engine.puzzles.plain_notes import blank, fitting, narrowed_by_any, notes_of, within
from tests.engine.reference import codes_of, guesses_of, rows

LOCK = Position(
    Setup(3, 10, repeats=False),
    (
        ((6, 8, 2), 1, 0),
        ((6, 1, 4), 0, 1),
        ((2, 10, 6), 0, 2),
        ((7, 3, 8), 0, 0),
        ((7, 8, 10), 0, 1),
    ),
)


def random_position(chance):
    """A game of a few random guesses, which may be won, under any rules."""
    pegs, colours = chance.choice([(2, 3), (3, 3), (3, 5), (4, 4), (4, 5), (5, 3), (6, 2)])
    repeats = colours < pegs or chance.random() < 0.7
    scoring = chance.choice(["standard", "standard", "generous", "exact_only"])
    setup = Setup(pegs, colours, repeats, scoring=scoring)
    if chance.random() < 0.2:
        setup = with_list(setup, chance.choices(codes_of(setup), k=chance.choice([5, 40, 200])))
    code = chance.choice(codes_of(setup))
    guesses = chance.choices(guesses_of(setup), k=chance.randrange(6))
    return play(setup, code, guesses[: [*guesses, code].index(code) + 1]).position


def holds(fact, code):
    if fact.peg is not None:
        return (code[fact.peg] == fact.colour) == (fact.kind == "is")
    count = code.count(fact.colour)
    return count >= fact.count if fact.kind == "at_least" else count <= fact.count


def having(facts, codes):
    return [code for code in codes if all(holds(fact, code) for fact in facts)]


def check_reason(position, turns, reason, codes):
    """Each link follows from the links before it and its own turn, and each end is a clash."""
    if reason.suppose:
        codes = [code for code in codes if any(holds(fact, code) for fact in reason.suppose)]
    limiting = []
    for link in reason.links:
        used = turns if link.about == "codes" else limiting + [link.turn] * (link.turn is not None)
        assert set(used) <= set(turns)
        if link.finding in ("full", "too_many", "at_most") and link.about != "misplaced":
            assert having(link.counted, codes) == codes
        if link.finding in ("full", "at_most", "one_of"):
            assert len(link.counted) <= link.number
        left, limiting = fitting(position, used, codes), []
        if link.finding in ("at_least", "at_most"):
            limit, limiting = link.number - len(link.counted), used
            for count in (sum(holds(fact, code) for fact in link.so) for code in left):
                assert count >= limit if link.finding == "at_least" else count <= limit
        elif link.finding == "one_of":
            assert [case.suppose for case in reason.cases] == [(fact,) for fact in link.so]
            assert all(any(holds(fact, code) for fact in link.so) for code in left)
        elif link.so:
            assert having(link.so, left) == left
            codes = having(link.so, codes)
        else:
            assert not left
    if reason.cases and not (reason.links and reason.links[-1].finding == "one_of"):
        [one], [other] = (case.suppose for case in reason.cases)
        assert all(holds(one, code) or holds(other, code) for code in codes)
    elif reason.suppose and not reason.cases:
        assert reason.links[-1].finding in ("too_many", "too_few")
    for case in reason.cases:
        check_reason(position, turns, case, codes)


def check_words(step):
    for turn in step.turns:
        assert re.search(rf"[Gg]uess(es[\d, and]*)? {turn + 1}\b", step.detail)
    named = "".join(word if isinstance(word, str) else "orange" for word in step.words)
    assert re.fullmatch(r"[A-Z].*\.", named, re.DOTALL)
    assert not re.search(r"(\. |\n *(- )?)[a-z]|\ban? orange|[^\n ]  |[<>]| [,.]|\(\)", named), (
        named
    )


def check_explanation(position):
    setup = position.setup
    notes, codes = blank(setup), codes_of(setup)
    steps = explain(position)
    for step in steps:
        after, left = (step.pegs, step.counts), fitting(position, step.turns, codes)
        assert after != notes
        assert all(set(new) <= set(old) for new, old in zip(step.pegs, notes[0], strict=True))
        for (low, high), (least, most) in zip(step.counts, notes[1], strict=True):
            assert least <= low <= high <= most
        assert within(after, left) == left == having(step.found, left)

        if len(step.turns) > 1:
            assert not narrowed_by_any(position, min(len(step.turns) - 1, 2), notes, codes)
        for needless in step.turns:
            others = fitting(position, set(step.turns) - {needless}, codes)
            assert within(after, others) != others
        check_reason(position, step.turns, step.reason, codes)
        check_words(step)
        notes, codes = after, within(after, codes)
    assert notes == notes_of(setup, fitting(position, range(len(position.turns)), codes_of(setup)))
    return steps


@pytest.mark.parametrize("seed", range(10))
def test_any_position_keeps_the_rules_of_steps(seed):
    chance = random.Random(seed)
    for _ in range(12):
        check_explanation(random_position(chance))


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize(
    "setup",
    [
        Setup(),
        Setup(4, 5, scoring="generous"),
        Setup(4, 4, scoring="exact_only"),
        Setup(3, 10, False),
    ],
    ids=repr,
)
def test_a_puzzles_level_is_its_hardest_step(setup, level):
    for seed in range(2):
        steps = check_explanation(puzzle(setup, level=level, seed=seed))
        assert min(3, max(len(step.turns) for step in steps)) == level


def test_where_groups_are_too_many_to_try_no_turn_is_needless(monkeypatch):
    monkeypatch.setattr("codebreaker_engine.puzzles.choosing._STEPS_FOR_ALL_GROUPS", 0)
    steps = check_explanation(puzzle(Setup(4, 4, scoring="exact_only"), level=3, seed=1))
    assert max(len(step.turns) for step in steps) >= 3


def test_the_lock_puzzle():
    steps = check_explanation(LOCK)
    assert steps[0].detail == "Guess 4 got nothing, so 3, 7 and 8 are not in the code."
    assert [word for word in steps[0].words if isinstance(word, int)] == [3, 7, 8]
    assert steps[-1].pegs == ((10,), (4,), (2,))
    assert max(len(step.turns) for step in steps) == 1


def test_a_list_alone_can_narrow_the_notes():
    setup = with_list(Setup(3, 6), [row for row in rows(Setup(3, 6), True) if row[0] != 6])
    [step] = check_explanation(Position(setup))
    assert (step.turns, step.pegs[0]) == ((), (1, 2, 3, 4, 5))
    assert "180 codes on the list" in step.detail


def test_without_clues_there_is_no_step():
    assert (
        explain(Position())
        == explain(Position(CLASSIC))
        == explain(Position(Setup(4, 4, False)))
        == ()
    )


def test_clues_that_no_code_fits_are_a_contradiction():
    with pytest.raises(ContradictionError):
        explain(Position().after((1, 1, 1, 1), 0, 0).after((1, 1, 1, 2), 2, 0))


def test_thirty_turns_on_the_largest_board_fit_one_request():
    setup = Setup(6, 10, max_guesses=30)
    guesses = [code_for_seed(setup, seed) for seed in range(1, 31)]
    position = play(setup, code_for_seed(setup, 0), guesses).position
    steps = explain(position, budget=Budget())
    assert [tuple(colour for [colour] in steps[-1].pegs)] == list(candidates(position))


def test_repeated_turns_change_nothing():
    position = puzzle(level=3, seed=11)
    repeated = Position(Setup(max_guesses=300), position.turns * 50)
    assert explain(repeated, budget=Budget()) == explain(position)


def test_too_hard():
    with pytest.raises(TooHardError, match="at most 6 pegs"):
        explain(Position(Setup(7, 3)))
    with pytest.raises(TooHardError):
        explain(puzzle(level=3, seed=0), budget=Budget(1_000_000))
