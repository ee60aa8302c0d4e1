from types import SimpleNamespace

import pytest

from codebreaker_engine.solver.hints.verdicts import luck, verdict


@pytest.mark.parametrize(
    ("loss", "estimate", "risk", "guesses_left", "expected"),
    [
        (0.0, 0.0, 0.0, 9, "best"),
        (None, 0.0, None, 9, "strong"),
        (0.099, 0.099, 0.0, 9, "strong"),
        (0.1, 0.1, 0.0, 9, "fair"),
        (0.0, 0.0, 0.049, 3000, "fair"),
        (None, 0.4, None, 9, "costly"),
        (0.0, 0.0, 0.05, 9, "costly"),
        # Two guesses crack 14 of the 100 codes at most, and 5% of that chance is 0.007.
        (0.0, 0.0, 0.006, 2, "fair"),
        (0.0, 0.0, 0.008, 2, "costly"),
    ],
)
def test_the_thresholds_of_a_verdict(loss, estimate, risk, guesses_left, expected):
    figures = SimpleNamespace(fits=True, loss=loss, risk=risk, expected_remaining=20.0)
    assert verdict(figures, estimate, pegs=4, before=100, guesses_left=guesses_left) == expected


def test_a_guess_that_can_neither_win_nor_tell_anything_is_costly_and_has_no_luck():
    figures = SimpleNamespace(fits=False, loss=None, risk=None, expected_remaining=100.0)
    assert verdict(figures, 0.01, pegs=4, before=100, guesses_left=2) == "costly"
    assert luck(before=100, expected_remaining=100.0, remaining=100, won=False) is None


@pytest.mark.parametrize(
    ("before", "usual", "remaining", "won", "expected"),
    [
        (100, 20.0, 12, False, "lucky"),
        (100, 20.0, 13, False, "usual"),
        (100, 20.0, 24, False, "usual"),
        (100, 20.0, 25, False, "unlucky"),
        (2, 1.0, 1, True, "lucky"),
        (1, 1.0, 1, True, None),
    ],
)
def test_the_thresholds_of_luck(before, usual, remaining, won, expected):
    assert luck(before=before, expected_remaining=usual, remaining=remaining, won=won) == expected
