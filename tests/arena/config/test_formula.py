"""A formula for points is worked out at once, or refused at once."""

import pytest

from codebreaker_arena.config.formula import points_table
from codebreaker_arena.errors import ArenaError
from codebreaker_engine import STANDARD, Setup


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("4000000**4000000", "cannot be worked out"),
        ('"%999999999d" % 1', "not a formula"),
        ("+".join(["guesses"] * 900), "too long"),
        ("-" * 100_000 + "1", "too long"),
    ],
    ids=["power", "text", "terms", "signs"],
)
def test_a_costly_formula_is_refused(formula, cause):
    with pytest.raises(ArenaError, match=cause):
        points_table(formula, STANDARD)


@pytest.mark.parametrize(
    ("formula", "points"),
    [("(colours**pegs)**0.5", 10_000), (" 2**-guesses\n", 0.125), ("+".join("1" * 200), 200)],
    ids=["root", "spaces", "terms"],
)
def test_a_large_formula_is_worked_out(formula, points):
    assert points_table(formula, Setup(pegs=8, colours=10))[True, 3, False] == points
