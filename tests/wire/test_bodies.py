"""Setups, games and positions."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codebreaker_engine import (
    STANDARD,
    Budget,
    CodeBreakerError,
    InvalidSetupError,
    Position,
    Setup,
)
from codebreaker_wire import setup as setup_form
from codebreaker_wire.forms import read, read_setup
from codebreaker_wire.position import position_to_json
from codebreaker_wire.requests import GameRequest, PositionRequest, TurnRequest, read_position
from codebreaker_wire.setup import setup_to_json

SETUP_FIELDS = tuple(setup_form.Setup.__annotations__)
POSITION_FIELDS = tuple(PositionRequest.model_fields)
TURN_FIELDS = tuple(TurnRequest.model_fields)
TURN = {"guess": "1122", "exact": 1, "misplaced": 0}


def read_game(body):
    return read(GameRequest, body).answer()


def fault_of(reader, value):
    with pytest.raises(CodeBreakerError) as caught:
        reader(value)
    return caught.value.error, caught.value.path


@pytest.mark.parametrize(
    ("value", "setup"),
    [
        ({}, STANDARD),
        (dict.fromkeys(SETUP_FIELDS), STANDARD),
        ({"colors": 8}, Setup(colours=8)),
        ({"colors": 8, "colours": 8}, Setup(colours=8)),
        ({"pegs": 5.0}, Setup(pegs=5)),
        (setup_to_json(Setup(6, 10, False, False, 30)), Setup(6, 10, False, False, 30)),
    ],
)
def test_setups(value, setup):
    assert read_setup(value) == setup


@pytest.mark.parametrize(
    ("value", "field"),
    [
        ({"pegs": 101}, "pegs"),
        ({"pegs": "4"}, "pegs"),
        ({"pegs": [4]}, "pegs"),
        ({"peg": 4}, "peg"),
        ({"colors": 27}, "colors"),
        ({"colors": 3, "repeats": False}, "colors"),
        ({"colours": 6, "colors": 8}, "colors"),
        ({"colours": 3, "repeats": False}, "colours"),
        ({"guess_repeats": False}, "guess_repeats"),
        ({"repeats": "false"}, "repeats"),
    ],
)
def test_a_bad_setup_names_its_field_as_it_was_spelt(value, field):
    assert fault_of(read_setup, value) == ("invalid_setup", ("setup", field))


def test_true_does_not_pass_for_one():
    assert read_setup({"max_guesses": 1, "repeats": True}) == Setup(max_guesses=1)
    for mixed_up in ({"max_guesses": True, "repeats": True}, {"max_guesses": 1, "repeats": 1}):
        with pytest.raises(InvalidSetupError):
            read_setup(mixed_up)


@pytest.mark.parametrize("seed", ["7", "007", " 7 ", 7.0])
def test_typed_seeds(seed):
    assert read_game({"seed": seed}) == read_game({"seed": 7})


@pytest.mark.parametrize(
    ("body", "error", "path"),
    [
        ([], "invalid_request", ()),
        ({"sed": 7}, "invalid_request", ("sed",)),
        *(
            ({"seed": seed}, "invalid_request", ("seed",))
            for seed in (-1, 2**32, 10**4000, True, 1.5, "", "-7", "0x7", "1_0", "9" * 5000, [7])
        ),
        *(
            ({"date": date}, "invalid_request", ("date",))
            for date in ("14/03/2027", "2027-3-14", "20270314", "2027-02-29", "2027-03-14T00:00", 1)
        ),
        ({"seed": 7, "date": "2027-03-14"}, "invalid_request", ("date",)),
        ({"date": "2027-03-14", "setup": {"max_guesses": 12}}, "invalid_setup", ("setup",)),
        ({"guesses": ["1122"]}, "invalid_request", ("seed",)),
        ({"give_up": True}, "invalid_request", ("seed",)),
        ({"seed": 7, "give_up": 1}, "invalid_request", ("give_up",)),
        ({"seed": 7, "guesses": "1122"}, "invalid_request", ("guesses",)),
        ({"seed": 7, "guesses": [1, 1, 2, 2]}, "invalid_guess", ("guesses", 0)),
        ({"seed": 7, "guesses": ["1122", "1127", "red"]}, "invalid_guess", ("guesses", 1)),
        ({"seed": 7, "guesses": ["6214", "1122"]}, "game_over", ("guesses", 1)),
        ({"seed": 7, "guesses": ["1122"] * 1000}, "game_over", ("guesses", 10)),
    ],
)
def test_a_bad_game_names_its_first_fault(body, error, path):
    assert fault_of(read_game, body) == (error, path)


@pytest.mark.parametrize(
    ("body", "error", "path"),
    [
        ({"guesses": [], "turns": []}, "invalid_request", ("guesses",)),
        ({"guesses": ["1122"], "turns": [TURN]}, "invalid_request", ("guesses",)),
        ({"turns": TURN}, "invalid_request", ("turns",)),
        ({"turns": ["1122"]}, "invalid_request", ("turns", 0)),
        ({"turns": [{"guess": "1122", "exact": 1}]}, "invalid_request", ("turns", 0, "misplaced")),
        ({"turns": [{**TURN, "exact": True}]}, "invalid_request", ("turns", 0, "exact")),
        ({"turns": [{**TURN, "black": 1}]}, "invalid_request", ("turns", 0, "black")),
        ({"turns": [{**TURN, "guess": "112"}, {}]}, "invalid_guess", ("turns", 0, "guess")),
    ],
)
def test_a_bad_position_names_its_first_fault(body, error, path):
    assert fault_of(read_position, body) == (error, path)


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"sed": 7}, "A position has no field 'sed'. Did you mean seed?"),
        ({"seed": "x"}, "seed should be a valid integer, not the text 'x'."),
        ({"setup": {"pegs": 101}}, "pegs should be less than or equal to 100, not 101."),
        ({"guesses": "1122"}, "guesses should be a valid list, not the text '1122'."),
        ({"date": "2027-14-03"}, "There is no 2027-14-03: the order is year, month, day."),
        ({"turns": [{"guess": "1122"}]}, "The field exact is missing."),
    ],
)
def test_a_detail_names_the_cause(body, detail):
    with pytest.raises(CodeBreakerError) as caught:
        read_position(body)
    assert caught.value.detail == detail


def test_a_game_its_reply_and_its_position_are_one_position():
    game = {"setup": {"pegs": 5}, "seed": 7, "guesses": ["11223", "11112"]}
    position = Position(Setup(pegs=5)).after((1, 1, 2, 2, 3), 2, 1).after((1, 1, 1, 1, 2), 2, 1)
    reply = read_game(game)
    sent_back = {"setup": reply["setup"], "turns": reply["turns"]}
    for body in (game, sent_back, position_to_json(position)):
        assert read_position(body) == position


NEARLY_BODIES = st.recursive(
    st.sampled_from([None, True, "1122", "2027-03-14", 1.5, 1e300, 10**400, "", "\0"])
    | st.integers(-1, 11),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(POSITION_FIELDS + SETUP_FIELDS + TURN_FIELDS), inner)
    ),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(POSITION_FIELDS), NEARLY_BODIES, max_size=2))
def test_any_value_is_read_or_refused_on_purpose(body):
    with contextlib.suppress(CodeBreakerError):
        position = read_position(body)
        assert read_position(position_to_json(position)) == position


def test_a_list_that_is_sent_again_is_read_once_and_costs_the_same():
    def replay(budget=None, **changes):
        body = {"seed": 1, "among": [[1, 2, 3, 4], [4, 3, 2, 1]], **changes}
        return read(GameRequest, body).replay(budget).setup

    first, second = Budget(), Budget()
    assert replay(first) is replay(second)
    assert first.left == second.left
    assert replay(guess_among=True).guess_among
    assert replay(setup={"colours": 7}).colours == 7
    with_true = [[True, 2, 3, 4], [4, 3, 2, 1]]
    assert fault_of(lambda rows: replay(among=rows), with_true) == ("invalid_guess", ("among", 0))
