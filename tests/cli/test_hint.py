import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codebreaker_cli.typed_turns import read_turn
from codebreaker_engine import STANDARD, CodeBreakerError, Setup

GUESS = (1, 1, 2, 2)


@pytest.mark.parametrize(
    ("text", "guess", "clue"),
    [
        *(
            (text, None, (1, 2))
            for text in ["1 2", "12", " 1,2 ", "1/2", "(1, 2)", "1b2w", "2W 1B"]
        ),
        ("1 exact, 2 misplaced", None, (1, 2)),
        *((text, None, (1, 2)) for text in ["1 black and 2 white.", "1 red 2 white", "bww"]),
        *((text, None, (1, 2)) for text in ["exact 1, misplaced 2", "white: 2 black: 1"]),
        *((text, None, (0, 0)) for text in ["0", "none"]),
        ("1122 bw", GUESS, (1, 1)),
        ("2 whites", None, (0, 2)),
        ("10", None, (1, 0)),
        *((text, GUESS, None) for text in ["1122", "1 1 2 2", "1, 1, 2, 2"]),
        *(
            (text, GUESS, (1, 0))
            for text in ["1122 1 0", "1122=1,0", "1122 10", "1 1 2 2 1 0", "1 1 2 2: 1 black"]
        ),
    ],
)
def test_typed_turns(text, guess, clue):
    assert read_turn(STANDARD, text) == (guess, clue)


@pytest.mark.parametrize(
    ("setup", "text", "turn"),
    [
        (Setup(2, 6), "1 1", (None, (1, 1))),
        (Setup(2, 6), "3 4 1 0", ((3, 4), (1, 0))),
        (Setup(3, 6), "123 1 0", ((1, 2, 3), (1, 0))),
        (Setup(4, 10), "10 1 2 10", ((10, 1, 2, 10), None)),
        (Setup(4, 10), "10 1 2 10 0 1", ((10, 1, 2, 10), (0, 1))),
    ],
)
def test_typed_turns_on_other_boards(setup, text, turn):
    assert read_turn(setup, text) == turn


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1", "Cannot read"),
        ("3 2", "more than"),
        ("1127 1 0", "colour 7"),
        ("red 1 0", "Cannot read"),
    ],
)
def test_unclear_turns_are_refused(text, words):
    with pytest.raises(CodeBreakerError, match=words):
        read_turn(STANDARD, text)


@given(st.text("0123456789 ,=:()bwx-²", max_size=20))
def test_any_text_is_read_or_refused(text):
    try:
        guess, clue = read_turn(STANDARD, text)
    except CodeBreakerError:
        return
    assert guess or clue


def test_one_hint(codebreaker):
    result = codebreaker("hint", "1122=0,0", "--strategy", "first_fit", "--json")
    assert json.loads(result.stdout)["guess"] == [3, 3, 3, 3]
    assert "not a whole turn" in codebreaker("hint", "1122").stderr


def test_a_game_with_slips_loses_no_turn(codebreaker):
    # The code is 6 2 1 4. The first clue is mistyped, which shows only at the second.
    lines = ["0 0", "what?", "2233 3 0", "1 1", "fix 1: 0 2", "undo", "1 0", "2 1", "6214", "4 0"]
    said = codebreaker("hint", "--strategy", "first_fit", typed="\n".join(lines)).stdout
    assert "Cannot read 'what?'" in said
    assert "Check the clue for guess 1 or 2." in said
    assert "Guess 3: 36 codes fit. Play 2 4 1 4." in said
    assert said.endswith("Cracked with guess 4.\n")
