import datetime
import random
import re

import pytest

from codebreaker_engine import (
    CLASSIC,
    Budget,
    ContradictionError,
    InvalidRequestError,
    Notes,
    Position,
    Setup,
    TooHardError,
    candidates,
    code_for_seed,
    explain,
    play,
    puzzle,
    score,
    with_list,
)
from tests.engine.puzzles.plain_notes import blank, fitting, notes_of, within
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


def is_within(after, before):
    pegs = all(set(new) <= set(old) for new, old in zip(after[0], before[0], strict=True))
    spans = zip(after[1], before[1], strict=True)
    return pegs and all(new[0] >= old[0] and new[1] <= old[1] for new, old in spans)


def stated_by(name, values):
    """Whether a code agrees with a sentence of facts, read from its name and values alone."""
    kind = name.split(".")[1]
    colours = values.get("colours") or (values.get("colour"),)
    pegs = values["pegs"].values["pegs"] if "pegs" in values else (values.get("peg"),)
    times = values["times"].values.get("count", 2) if "times" in values else None
    places = [
        (peg, place["colour"])
        for _, place in values.get("places", ())
        for peg in (place["pegs"].values["pegs"] if "pegs" in place else [place["peg"]])
    ]
    return {
        "is": lambda code: all(code[peg - 1] in colours for peg in pegs),
        "is_not": lambda code: all(code[peg - 1] not in colours for peg in pegs),
        "leaves": lambda code: code[values["peg"] - 1] == values["colour"] not in colours,
        "places": lambda code: all(code[peg - 1] == colour for peg, colour in places),
        "settled": lambda code: all(code[peg - 1] == colour for peg, colour in places),
        "cross_out": lambda code: all(code[peg - 1] != colour for peg, colour in places),
        "present": lambda code: all(code.count(each) >= colours.count(each) for each in colours),
        "absent": lambda code: not set(code) & set(colours),
        "none_for": lambda code: not set(code) & set(colours),
        "at_least": lambda code: all(code.count(each) >= times for each in colours),
        "at_most": lambda code: all(code.count(each) <= times for each in colours),
    }.get(kind)


def check_amounts(position, line, codes):
    """What a line says that a guess got, or would get from any code that the notes allow."""
    values = line.values

    def amount(name, exact, misplaced):
        """The number that this value states, and that part of the clue."""
        kind = values[name].name.rpartition(".")[2].rpartition("_")[2]
        parts = {"exact": exact, "misplaced": misplaced, "markers": exact + misplaced}
        return values[name].values.get("count", 0), parts[kind]

    if "guess" not in values:
        return
    guess, *clue = position.turns[values["guess"] - 1]
    if "got" in values:
        stated, real = amount("got", *clue)
        assert stated == real
    if line.message.startswith("misplaced."):
        assert ("got" in values) == bool(clue[1])
        assert len(values.get("things", range(clue[1]))) == clue[1]
    if line.message.startswith("clue.no_"):
        assert not (clue[0] if line.message == "clue.no_exact" else sum(clue))
    if "more" in values:
        stated, real = amount("more", *clue)
        assert stated == real - amount("more", *position.turns[values["other"] - 1][1:])[1]
    if "would" in values:
        for code in fitting(position, set(line.turns) - {values["guess"] - 1}, codes):
            stated, real = amount("would", *score(code, guess, position.setup.scoring))
            assert real >= stated if line.message == "clue.too_many" else real <= stated


def check_lines(position, step, notes, codes):
    """Each line follows from its own turns and the notes before it, as supposed at its depth."""
    stack, promised, previous = [(notes, codes)], [], None
    for line in step.lines:
        after, frame = (line.pegs, line.counts), line.message.split(".")[0]
        assert set(line.turns) <= set(step.turns)
        if line.depth == len(stack):  # a supposition adds just what it says
            assert frame in ("suppose", "instead", "case")
            assert previous.message.startswith("show.")
            supposed, shown = stated_by(line.message, line.values), promised[-1]
            assert all(supposed(code) != shown(code) for code in stack[-1][1])
            left = list(filter(supposed, stack[-1][1]))
            stack.append(stack[-1])
        elif line.depth == len(stack) - 2:  # it has ended in a clash, so what was promised holds
            assert not fitting(position, previous.turns, stack.pop()[1])
            shown, concluded = promised.pop(), stated_by(line.message, line.values)
            assert all(shown(code) == concluded(code) for code in stack[-1][1])
            left = list(filter(shown, stack[-1][1]))
            assert fitting(position, line.turns, stack[-1][1]) == fitting(
                position, line.turns, left
            )
        else:
            assert line.depth == len(stack) - 1
            left = fitting(position, line.turns, stack[-1][1])
            so = line.values.get("so", (line.message, line.values))
            if so[0].startswith(("so.", "also.", "peg.")) and (says := stated_by(*so)):
                assert all(map(says, left))
        check_amounts(position, line, stack[-1][1])
        if frame == "show":
            promised.append(stated_by(line.message, line.values))
            assert after == stack[-1][0]
        assert line.depth <= 2
        assert all(line.counts[colour - 1][1] for colours in line.pegs for colour in colours)
        assert is_within(after, stack[-1][0])
        assert within(after, left) == left
        stack[-1], previous = (after, within(after, stack[-1][1])), line
    assert [kept for kept, _ in stack] == [(step.pegs, step.counts)]


def check_words(step):
    for turn in step.turns:
        assert re.search(rf"[Gg]uess(es[\d, and]*)? {turn + 1}\b", step.detail)
    for line in step.lines:
        assert len(line.detail.split()) <= 30
        named = "".join(word if isinstance(word, str) else "orange" for word in line.words)
        assert re.fullmatch(r"[A-Z].*\.", named)
        assert not re.search(r"\.\s?[a-z]|\ban? orange|  |[{}_]| [,.]|colour", named), named
    assert step.detail == "".join(map(str, step.words))


def check_explanation(position, own=None):
    setup = position.setup
    notes, codes = blank(setup), codes_of(setup)
    last = notes_of(setup, fitting(position, range(len(position.turns)), codes))
    if own:
        notes, codes = own, within(own, codes)
    steps = explain(position, notes=own and Notes(*own))
    for step in steps:
        after, left = (step.pegs, step.counts), fitting(position, step.turns, codes)
        assert after != notes
        assert is_within(after, notes)
        assert within(after, left) == left == having(step.found, left)
        if not (own and step is steps[0]):  # its lines also put a player's counts right
            check_lines(position, step, notes, codes)
        check_words(step)
        notes, codes = after, within(after, codes)
    # A player's counts may lag behind their pegs, which takes no step to put right.
    assert notes == last if steps or not own else notes[0] == last[0]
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
def test_a_puzzles_steps_keep_the_rules(setup, level):
    for seed in range(6):
        check_explanation(puzzle(setup, level=level, seed=seed))


@pytest.mark.parametrize("seed", range(4))
def test_the_steps_go_on_from_any_true_notes(seed):
    chance = random.Random(seed)
    for _ in range(12):
        position = random_position(chance)
        widest, (pegs, counts) = (
            blank(position.setup),
            notes_of(position.setup, candidates(position)),
        )
        pegs = tuple(map(chance.choice, zip(pegs, widest[0], strict=True)))
        counts = tuple(map(chance.choice, zip(counts, widest[1], strict=True)))
        check_explanation(position, (pegs, counts))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_nudges_alone_solve_a_puzzle(level):
    position, notes = puzzle(level=level, seed=5), None
    assert explain(position, limit=2) == explain(position)[:2]
    while nudge := explain(position, notes=notes, limit=1):
        [notes] = nudge
    assert [tuple(colour for [colour] in notes.pegs)] == list(candidates(position))


@pytest.mark.parametrize(
    ("pegs", "counts", "path"),
    [
        ([[6], [1, 2], [1, 3], [6]], None, ("pegs", 2)),
        ([[6], [], [2], [6]], None, ("pegs", 1)),
        ([[6], [1], [2], [6]], [[0, 4]] * 5 + [[0, 1]], ("counts", 5)),
        ([[6], [1], [2], [6]], [[2, 4]] + [[0, 4]] * 5, ("counts", 0)),
        ([[6], [1], [2]], None, ("pegs",)),
        ([[6], [1], [2, 7], [6]], None, ("pegs", 2, 1)),
        ([[6], [1], [2], [6]], [[0, 4]], ("counts",)),
        ([[6], [1], [2], [6]], [[0]] * 6, ("counts", 0)),
        ([[6], [1], [2], [6]], [[0, 5]] * 6, ("counts", 0, 1)),
    ],
)
def test_wrong_notes_are_refused_at_the_wrong_place(pegs, counts, path):
    with pytest.raises(InvalidRequestError) as caught:
        explain(puzzle(seed=3), notes=Notes(pegs, counts))
    assert caught.value.path == ("notes", *path)


def test_a_peg_that_is_elsewhere_counts_as_misplaced_on_a_large_board():
    guesses = "444141", "443141", "243144", "142243", "122434"
    clues = (2, 1), (2, 2), (1, 3), (1, 3), (2, 2)
    turns = [(tuple(map(int, guess)), *clue) for guess, clue in zip(guesses, clues, strict=True)]
    check_explanation(Position(Setup(6, 4), tuple(turns)))


def test_the_lock_puzzle():
    steps = check_explanation(LOCK)
    assert steps[0].detail == "Guess 4 got no markers. So 3, 7 and 8 are not in the code."
    assert [word for word in steps[0].words if isinstance(word, int)] == [3, 7, 8]
    assert steps[-1].pegs == ((10,), (4,), (2,))


def test_symbols_name_the_colours_and_leave_the_words_alone():
    lock = Position(Setup(3, 10)).after((6, 4, 1), 0, 0)
    [step] = explain(lock, symbols="0123456789")
    assert step.detail == "Guess 1 got no markers. So 0, 3 and 5 are not in the code."
    assert step.words == explain(lock)[0].words


def test_a_second_peg_of_a_colour_is_called_the_other():
    position = Position().after((5, 2, 2, 5), 2, 2).after((1, 5, 6, 4), 1, 0)
    assert "its other 2" in "".join(step.detail for step in check_explanation(position))


def test_guesses_that_differ_little_are_compared():
    position = Position().after((1, 2, 3, 4), 1, 1).after((1, 2, 3, 5), 2, 1)
    assert check_explanation(position)[0].detail.startswith(
        "Guess 2 differs from guess 1 only at peg 4, and got one more exact. So peg 4 is 5."
    )


@pytest.mark.parametrize(("level", "day", "most"), [(1, 7, 70), (2, 10, 110)])
def test_dailies_that_had_very_long_steps(level, day, most):
    steps = check_explanation(puzzle(level=level, date=datetime.date(2027, 1, day)))
    assert max(len(step.detail.split()) for step in steps) <= most


def test_a_list_alone_can_narrow_the_notes():
    setup = with_list(Setup(3, 6), [row for row in rows(Setup(3, 6), True) if row[0] != 6])
    [step] = check_explanation(Position(setup))
    assert (step.turns, step.pegs[0]) == ((), (1, 2, 3, 4, 5))
    assert "180 codes" in step.detail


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
