import pytest
from hypothesis import given
from hypothesis import strategies as st

from codebreaker_engine import InvalidGuessError, Setup
from codebreaker_wire.rows import parse_row


@pytest.mark.parametrize(
    "typed",
    [
        [1, 1, 2, 2],
        [1.0, 1, 2, 2],
        ["1", "1", "2", "2"],
        [" 1", 1, "2 ", 2],
        "1122",
        " 1122\r\n",
        "1 1 2 2",
        "1  1\t2\N{NO-BREAK SPACE}2",
        "1,1,2,2",
        "1, 1, 2, 2",
        "1 , 1 , 2 , 2",
    ],
)
def test_typed_forms(typed):
    row = parse_row(typed)
    assert row == (1, 1, 2, 2)
    assert {type(colour) for colour in row} == {int}


@given(st.lists(st.integers(1, 26), min_size=2, max_size=100), st.sampled_from([" ", ",", ", "]))
def test_any_row_can_be_typed_with_separators(row, separator):
    assert parse_row(separator.join(map(str, row))) == tuple(row)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ([0, 1, 2, 3], "count from 1"),
        ("0123", "count from 1"),
        ([-1, 1, 2, 3], "count from 1"),
        ("1023", "For colour 10 and above, put spaces"),
        ("red red blue blue", "palette"),
        (["red", 1, 2, 3], "palette"),
        ("RRGB", "palette"),
        ([True, 1, 2, 3], "not true"),
        ([1.5, 1, 2, 3], "not 1.5"),
        ([float("inf"), 1], "not inf"),
        ([None, 1, 2, 3], "not null"),
        ([[1, 1, 2, 2]], "not a list"),
        (1122, '"1122"'),
        ({"guess": "1122"}, "not an object"),
        ("", "empty"),
        ("1,,2,2", "not the text ''"),
        ("1.1.2.2", "A colour is a whole number"),
        ("11\N{SUPERSCRIPT TWO}2", "A colour is a whole number"),
        ("1" * 101, "100 pegs at most"),
        pytest.param([1] * 100_000, "100 pegs at most", id="long list"),
        pytest.param("1" * 100_000, "too long", id="long text"),
        pytest.param(["9" * 100_000, 1], "A colour is a whole number", id="long colour"),
    ],
)
def test_what_could_be_misread_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InvalidGuessError) as caught:
        parse_row(typed, ("guesses", 2))
    assert cause in caught.value.detail
    assert len(caught.value.detail) < 200
    assert caught.value.path == ("guesses", 2)


def test_past_nine_colours_bare_digits_must_be_one_for_each_peg():
    setup = Setup(colours=10)
    assert parse_row("1122", setup=setup) == (1, 1, 2, 2)
    for could_be_misread in ("11212", "1012", "112"):
        with pytest.raises(InvalidGuessError, match="put spaces or commas"):
            parse_row(could_be_misread, setup=setup)


def test_full_width_digits_and_commas_are_read():
    assert parse_row("１１２２") == parse_row("１、１，２　２") == (1, 1, 2, 2)  # noqa: RUF001
