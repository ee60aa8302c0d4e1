"""Candidates as a sequence, and rows as text."""

import itertools
import random

import numpy as np
import pytest

from codebreaker_engine import (
    STANDARD,
    InvalidGuessError,
    InvalidRequestError,
    Position,
    Setup,
    Turn,
    candidates,
    check,
    hint,
    play,
    score,
    with_list,
)
from tests.engine import reference

POSITIONS = [
    Position(Setup(3, 3)),
    Position().after((1, 1, 2, 2), 2, 1),
    Position(with_list(Setup(5, 26), [(26, 1, 2, 3, 4), (9, 9, 9, 9, 9), (1, 2, 3, 4, 5)])),
]


@pytest.mark.parametrize("position", POSITIONS)
def test_candidates_act_as_the_list_of_them_does(position):
    fitting, listed = candidates(position), reference.fitting(position)
    count = len(listed)
    assert [fitting[index] for index in range(-count, count)] == listed * 2
    assert [fitting.index(row) for row in listed] == list(range(count))
    assert (list(reversed(fitting)), fitting[np.int64(1)]) == (listed[::-1], listed[1])
    ends = None, -99, -2, 0, 1, count, 99
    for cut in itertools.starmap(slice, itertools.product(ends, ends, (None, 3, -1, -2))):
        assert fitting[cut] == listed[cut]
    assert random.Random(1).sample(fitting, 2) == random.Random(1).sample(listed, 2)
    with pytest.raises(IndexError):
        fitting[count]
    with pytest.raises(ValueError, match="not among"):
        fitting.index(listed[0], 1)


@pytest.mark.parametrize("stranger", [7, None, "", "red", "1111", (1, 2), [[1]] * 4, (0, 1, 2, 2)])
def test_anything_else_is_not_among_them(stranger):
    fitting = candidates(POSITIONS[1])
    assert (stranger in fitting, fitting.count(stranger)) == (False, 0)
    with pytest.raises(ValueError, match="not among"):
        fitting.index(stranger)


def test_a_page_needs_whole_numbers():
    with pytest.raises(InvalidRequestError):
        candidates(Position()).page(None, 1)


@pytest.mark.parametrize("text", ["1122", "1 1 2 2", " 1,1, 2 ,2\n"])
def test_a_row_may_be_text(text):
    row = (1, 1, 2, 2)
    assert score(text, "1213") == score(row, (1, 2, 1, 3))
    assert play(STANDARD, text, ["3456", text]) == play(STANDARD, row, [(3, 4, 5, 6), row])
    assert Position().after(text, 1, 0) == Position().after(row, 1, 0)
    assert hint(Position(STANDARD, (Turn(text, 0, 0),)), "best").remaining == 256
    assert check(Position(), text).fits
    assert text in candidates(Position(with_list(STANDARD, [text])))


def test_colours_past_nine_need_spaces():
    assert play(Setup(4, 12), "12 1 10 2").code == (12, 1, 10, 2)
    for text in ("121102", "1012", "RGBY", "1 -1 2 2", ""):
        with pytest.raises(InvalidGuessError):
            play(Setup(4, 12), text)
