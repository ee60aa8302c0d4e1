"""Hard mode, the adversary and checking a row, each against the plain scorer."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    Budget,
    ContradictionError,
    GameOverError,
    InvalidGuessError,
    Position,
    Setup,
    TooHardError,
    Turn,
    candidates,
    check,
    code_for_seed,
    hint,
    play,
    score,
)
from tests.engine import reference

HARD = Setup(hard=True)
SETUPS = [Setup(3, 4), Setup(3, 5, False), Setup(3, 5, False, False), Setup(7, 2), Setup(2, 12)]


def test_hard_mode_names_the_clue_that_a_guess_breaks():
    with pytest.raises(InvalidGuessError, match="Guess 2 got 1 exact and 0 misplaced") as caught:
        play(HARD, (6, 2, 1, 4), [(1, 1, 2, 2), (2, 2, 3, 3), (2, 2, 4, 4)])
    assert caught.value.path == ("guesses", 2)


def test_hard_mode_holds_for_the_turns_of_a_position():
    position = Position(HARD).after((1, 1, 2, 2), 0, 0).after((1, 3, 4, 5), 0, 0)
    with pytest.raises(InvalidGuessError, match="hard mode") as caught:
        candidates(position)
    assert caught.value.path == ("turns", 1, "guess")


@pytest.mark.parametrize("setup", SETUPS, ids=reference.name_of)
def test_hard_mode_and_check_admit_the_candidates_and_nothing_else(setup):
    rng, hard = random.Random(1), replace(setup, hard=True)
    code, guess = rng.sample(reference.codes_of(setup), 2)
    position = play(hard, code, [guess]).position
    for row in reference.codes_of(Setup(setup.pegs, setup.colours)):
        fits = row in candidates(position)
        assert check(position, row).fits == fits
        if fits:
            assert len(play(hard, code, [guess, row]).turns) == 2
        else:
            with pytest.raises(InvalidGuessError):
                play(hard, code, [guess, row])


@pytest.mark.parametrize("setup", [STANDARD, Setup(100, 26), Setup(100, 2)], ids=reference.name_of)
def test_conflicts_give_the_clues_that_the_row_would_have_given(setup):
    rng = random.Random(2)
    code, row, *guesses = (reference.random_row(rng, setup, True) for _ in range(10))
    guesses.append((setup.colours,) * setup.pegs)
    position = play(setup, code, guesses[-9:]).position
    assert check(position, code).fits
    assert check(position, row).conflicts == tuple(
        (index, *score(row, guess))
        for index, guess in enumerate(guesses)
        if score(row, guess) != score(code, guess)
    )


def test_a_repeated_colour_is_its_own_reason():
    fits, detail, conflicts = check(Position(CLASSIC), (1, 1, 2, 2))
    assert (fits, conflicts) == (False, ())
    assert detail.startswith("This row repeats 1")


def test_a_finished_game_can_be_checked_but_a_broken_row_cannot():
    position = play(STANDARD, (6, 2, 1, 4), [(6, 2, 1, 4)]).position
    assert check(position, (6, 2, 1, 4)).fits
    with pytest.raises(InvalidGuessError, match="no colour 7"):
        check(position, (7, 2, 1, 4))


@pytest.mark.parametrize("setup", SETUPS, ids=reference.name_of)
def test_the_adversary_keeps_the_most_candidates(setup):
    rng, setup = random.Random(3), replace(setup, max_guesses=100)
    codes, guesses = reference.codes_of(setup), []
    game = play(setup, "adversary")
    while game.status == "playing":
        assert game.code == codes[0]
        wasteful = reference.random_row(rng, setup, setup.guess_repeats)
        guesses.append(rng.choice([wasteful, rng.choice(codes)]))
        sizes = Counter(score(code, guesses[-1]) for code in codes)
        clue = min(sizes, key=lambda clue: (-sizes[clue], clue))
        codes = [code for code in codes if score(code, guesses[-1]) == clue]
        game = play(setup, "adversary", guesses)
        assert (game.turns[-1][1:], game.remaining) == (clue, len(codes))
    assert (game.status, game.code) == ("won", guesses[-1])
    with pytest.raises(GameOverError):
        play(setup, "adversary", [*guesses, guesses[0]])


def test_the_adversary_is_charged_to_the_budget():
    play(STANDARD, (6, 2, 1, 4), [(1, 1, 2, 2)] * 10, budget=Budget(250_000))
    with pytest.raises(TooHardError):
        play(STANDARD, "adversary", [(1, 1, 2, 2)] * 10, budget=Budget(250_000))


def test_suspects_are_the_turns_whose_removal_leaves_a_code():
    rng, setup, seen = random.Random(4), Setup(3, 4), 0
    for _ in range(200):
        rows = [reference.random_row(rng, setup, True) for _ in range(rng.randint(2, 5))]
        turns = [Turn(row, rng.randint(0, 1), rng.randint(0, 2)) for row in rows]
        try:
            candidates(Position(setup, tuple(turns)))
        except ContradictionError as fault:
            others = [Position(setup, (*turns[:at], *turns[at + 1 :])) for at in range(len(turns))]
            expected = tuple(at for at, rest in enumerate(others) if reference.fitting(rest))
            seen += fault.suspects == expected != ()
            assert fault.suspects == expected  # noqa: PT017
    assert seen > 20


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.int64])
def test_numpy_integers_are_as_good_as_plain_ones(kind):
    setup = Setup(kind(5), kind(8), max_guesses=kind(12))
    assert repr(setup) == repr(Setup(5, 8, max_guesses=12))
    code = code_for_seed(setup, kind(7))
    assert code == (5, 6, 3, 4, 8)
    guesses = [(1, 1, 2, 2, 3), (8, 8, 7, 7, 6)]
    game = play(setup, np.array(code, kind), np.array(guesses, kind))
    assert repr(game) == repr(play(setup, code, guesses))

    position = Position(setup).after(np.array(guesses[0], kind), kind(0), kind(1))
    fitting = candidates(position)
    assert np.array(code, kind) in fitting
    assert np.array(guesses[0], kind) not in fitting
    assert fitting.page(kind(200), kind(2)) == list(fitting)[200:202]
    assert hint(position).guess == (2, 4, 4, 4, 4)
    assert check(position, np.array(code, kind)).fits
    with pytest.raises(InvalidGuessError, match="no colour 9:"):
        play(setup, code, np.full((1, 5), 9, kind))
