"""The table of openings, and the benchmark that measures `best` on sampled games."""

import json
from dataclasses import replace

import numpy as np
import pytest

from bench.strength import Games
from codebreaker_engine import Position, Setup, grade, hint, rate, solve
from codebreaker_engine.solver.books.openings import TABLE_FILE, opening_for, usual_form
from scripts.choose_openings import boards, choose_opening
from tests.engine import reference


@pytest.mark.parametrize(
    "setup",
    [Setup(3, 12), Setup(4, 7), Setup(7, 3), Setup(8, 2)],
    ids=reference.name_of,
)
def test_the_command_gives_what_the_table_has(setup):
    assert choose_opening(setup) == opening_for(setup)


def test_every_larger_board_has_a_legal_opening():
    listed = [setup for setup in boards() if opening_for(setup)]
    assert len(listed) == len(json.loads(TABLE_FILE.read_bytes()))
    assert [setup for setup in boards() if setup.size > 2000 and setup not in listed] == []
    for setup in listed:
        opening = opening_for(setup)
        assert (len(opening), usual_form(opening)) == (setup.pegs, opening)
        assert max(opening) <= setup.colours
        assert hint(Position(replace(setup, max_guesses=20)), "best").guess == opening


def test_the_table_gives_way_to_other_rules_and_to_a_tight_limit():
    assert hint(Position(Setup(5, 9, False, False)), "best").guess == (1, 2, 3, 4, 5)
    assert hint(Position(Setup(7, 3, max_guesses=2)), "best").optimal


def test_openings_of_one_pattern_are_rated_alike():
    opening = Position(Setup(7, 4))
    assert rate(opening, "4141422") == rate(opening, "1112233")


def test_the_luck_that_the_benchmark_takes_away_sums_to_nothing():
    setup = Setup(3, 5)
    games = Games(setup, np.arange(setup.size))
    assert games.lengths.sum() == grade(setup, solve(setup)).total
    assert games.luck.sum() == pytest.approx(0, abs=1e-9)
    assert (games.lengths - games.luck).std() < games.lengths.std() / 2
