"""The rules and the counts under each scoring, and with a list of codes."""

import itertools
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from codebreaker_engine import (
    ContradictionError,
    InvalidGuessError,
    InvalidRequestError,
    InvalidSetupError,
    Position,
    Setup,
    Turn,
    candidates,
    check,
    code_for_seed,
    hint,
    play,
    score,
    with_list,
)
from codebreaker_engine.counting import packed
from codebreaker_engine.rules.possible_clues import is_impossible
from codebreaker_engine.rules.scoring import SCORINGS
from codebreaker_engine.rules.seeds import hash_label
from tests.engine import reference

GENEROUS_GAME = (Turn((1, 1, 2, 3), 1, 2), Turn((1, 4, 1, 5), 2, 1), Turn((1, 3, 1, 4), 2, 1))


def random_list(rng, setup, rows):
    return with_list(setup, [reference.random_row(rng, setup, setup.repeats) for _ in range(rows)])


def boards(scoring):
    rng = random.Random(scoring)
    yield from (Setup(*board, scoring=scoring) for board in [(3, 4), (7, 2), (4, 5, False)])
    for board in [(4, 6), (6, 10, False), (5, 26), (45, 3)]:
        yield random_list(rng, Setup(*board, scoring=scoring), 150)


def test_an_unknown_scoring_is_refused():
    for refused in (lambda: Setup(scoring="kind"), lambda: score((1, 1), (1, 2), ["generous"])):
        with pytest.raises(InvalidSetupError, match="standard, generous, exact_only"):
            refused()


@pytest.mark.parametrize("scoring", SCORINGS)
def test_every_fast_form_agrees_with_the_plain_one(scoring):
    rng = random.Random(1)
    for setup in boards(scoring):
        codes = reference.codes_of(setup)
        guess = reference.random_row(rng, setup, True)
        parts = {
            score(part[0], guess, scoring): part for part in reference.parts(codes, guess, scoring)
        }
        for clue, part in parts.items():
            position = Position(setup).after(guess, *clue)
            fitting = candidates(position)
            assert tuple(fitting) == part
            for code in (part[0], rng.choice(codes)):
                assert check(position, code).fits == (code in fitting) == (code in part)
        assert play(setup, "adversary", [guess]).remaining == max(map(len, parts.values()))
        assert play(setup, codes[7], [guess]).turns[0][1:] == score(codes[7], guess, scoring)
        if setup.is_solvable:
            packing, every = packed.packing_for(setup), packed.scored_codes(setup)
            for form in (every, every.tolist()):
                split = packing.split(form, guess)
                assert {
                    c: tuple(packing.unpack(int(p)) for p, _ in rows) for c, rows in split
                } == parts


def test_hard_mode_follows_the_scoring_and_the_list():
    setup = Setup(hard=True, scoring="generous")
    assert play(setup, (1, 3, 5, 5), [(1, 1, 2, 3), (1, 3, 4, 4)]).remaining_after[-1] > 0
    with pytest.raises(InvalidGuessError, match="would have got 1 exact and 3 misplaced"):
        play(setup, (1, 3, 5, 5), [(1, 1, 2, 3), (1, 2, 3, 4)])
    with pytest.raises(InvalidGuessError, match="not on the list"):
        play(with_list(setup, [(1, 3, 5, 5)]), (1, 3, 5, 5), [(1, 1, 2, 3)])


@pytest.mark.parametrize(
    ("setup", "turns", "others"),
    [
        (Setup(), GENEROUS_GAME, ("generous",)),
        (with_list(Setup(), [(1, 3, 5, 5), (2, 2, 2, 2)]), GENEROUS_GAME, ("generous",)),
        (with_list(Setup(), [(2, 2, 2, 2)]), GENEROUS_GAME, ()),
        (Setup(4, 4, False), [Turn((1, 2, 3, 4), 1, 0)], ("exact_only",)),
        (Setup(scoring="exact_only"), [Turn((1, 2, 3, 4), 1, 1)], ("standard", "generous")),
        (Setup(), [Turn((1, 1, 1, 1), 0, 0), Turn((1, 1, 1, 1), 1, 0)], ()),
    ],
)
def test_a_contradiction_names_the_scorings_that_fit(setup, turns, others):
    with pytest.raises(ContradictionError) as raised:
        candidates(Position(setup, tuple(turns)))
    assert raised.value.other_scorings == others
    assert tuple(name for name in SCORINGS if name in raised.value.detail) == others


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("board", [(6, 2), (5, 3), (4, 5), (4, 4, False), (4, 6, False)])
def test_a_clue_is_called_impossible_only_if_no_code_gives_it(scoring, board):
    setup = Setup(*board, scoring=scoring)
    codes, pegs = reference.codes_of(setup), setup.pegs
    clues = [(exact, rest) for exact in range(pegs + 1) for rest in range(pegs + 1 - exact)]
    found = Counter()
    for guess in itertools.combinations_with_replacement(range(1, setup.colours + 1), pegs):
        given = {setup.scorer.count(code, guess) for code in codes}
        found.update((clue in given, is_impossible(setup, Turn(guess, *clue))) for clue in clues)
    assert found[True, True] == 0
    assert found[False, True] > 0


def test_an_impossible_clue_is_refused_on_a_board_too_large_to_count():
    position = Position(Setup(7, 8)).after((1, 2, 3, 4, 5, 6, 7), 6, 1)
    with pytest.raises(ContradictionError, match="No code could give") as raised:
        hint(position)
    assert (raised.value.path, raised.value.suspects) == (("turns", 0), (0,))


def test_a_seed_draws_among_the_distinct_rows_in_order():
    rows = [(26, 1, 1, 1, 1), (1, 1, 1, 1, 2), (3, 1, 1, 1, 1)]
    setup = with_list(Setup(5, 26), rows + rows)
    assert setup == with_list(Setup(5, 26), sorted(rows)) == pickle.loads(pickle.dumps(setup))
    for seed in range(9):
        assert code_for_seed(setup, seed) == sorted(rows)[hash_label(str(seed)) % 3]


def test_a_list_limits_the_code_and_may_limit_the_guesses():
    free = with_list(Setup(2, 3), [(1, 2), (2, 1)])
    assert play(free, (1, 2), [(3, 3)]).remaining == 2
    assert check(Position(free), (3, 3)) == (False, "3 3 is not on the list of codes.", ())
    for setup, code, path in [
        (free, (3, 3), ("code",)),
        (with_list(free, free.among, guess_among=True), (1, 2), ("guesses", 0)),
    ]:
        with pytest.raises(InvalidGuessError, match="not on the list") as raised:
            play(setup, code, [(3, 3)])
        assert raised.value.path == path


@pytest.mark.parametrize(
    ("rows", "error", "words", "path"),
    [
        ([], InvalidRequestError, "empty", ("among",)),
        ([(1, 2, 3, 4), (1, 2, 3)], InvalidGuessError, "Row 2 .* 4 pegs", ("among", 1)),
        ([(1, 2, 3, 27)], InvalidGuessError, "Row 1 .* no colour 27", ("among", 0)),
        ([(1, 2, 3, 3)], InvalidGuessError, "Row 1 .* repeats", ("among", 0)),
        (itertools.permutations(range(1, 27), 4), InvalidRequestError, "20,000", ("among", 20000)),
    ],
)
def test_a_bad_list_is_refused_with_the_place_of_the_row(rows, error, words, path):
    with pytest.raises(error, match=words) as raised:
        with_list(Setup(4, 26, repeats=False), rows)
    assert raised.value.path == path


def test_a_changed_setup_keeps_its_list_and_checks_it_again():
    setup = with_list(Setup(), [(1, 1, 2, 6)], guess_among=True)
    assert replace(setup, hard=True) == with_list(Setup(hard=True), setup.among, guess_among=True)
    with pytest.raises(InvalidGuessError, match="no colour 6"):
        replace(setup, colours=5)
