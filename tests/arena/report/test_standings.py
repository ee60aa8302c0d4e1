"""Ranks, points, known optima, and the arithmetic of the report's charts."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from codebreaker_arena.report import charts
from codebreaker_arena.standings.optima import SOLUTIONS, floor_by_counting, known_optimum
from codebreaker_engine import CLASSIC, STANDARD, Setup, grade, solve
from tests.arena.report.cards import card, overall, sampled
from tests.arena.support import bots_in, hold


def test_more_solved_ranks_first_then_the_lower_total_and_ties_share():
    results = sampled(
        card("quick but misses one", {1: 9, 11: 1}),
        card("slow", {9: 10}),
        card("tied b", {4: 5, 6: 5}),
        card("tied a", {5: 10}),
        card("quick", {4: 10}),
    )
    assert [(row.rank, row.name, row.points) for row in results.standings] == [
        (1, "quick", 100),
        (2, "tied a", 80),
        (2, "tied b", 80),
        (4, "slow", Fraction(400, 9)),
        (5, "quick but misses one", 90),
    ]


def test_points_are_the_mean_over_rounds_and_rounding_splits_no_tie():
    totals = {"c": (3, 7, 9), "b": (7, 9, 3), "a": (9, 3, 7), "last": (9, 9, 9)}
    rounds = [sampled(*(card(name, [totals[name][n]]) for name in totals)) for n in range(3)]
    shared = 100 * (1 + Fraction(3, 7) + Fraction(3, 9)) / 3
    assert [(row.rank, row.name, row.points) for row in overall(rounds).standings] == [
        (1, "a", shared),
        (1, "b", shared),
        (1, "c", shared),
        (4, "last", Fraction(100, 3)),
    ]


# Each bot's costs in each round. A cost of 4 is an uncracked code.
EVENTS = st.lists(
    st.lists(st.lists(st.integers(1, 4), min_size=3, max_size=3), min_size=4, max_size=4),
    min_size=1,
    max_size=4,
)


def rounds_of(costs):
    setup = Setup(max_guesses=3)
    return [sampled(*(card(str(n), own, setup) for n, own in enumerate(each))) for each in costs]


@given(EVENTS)
@example([[[3, 3, 3], [1, 1, 4], [1, 2, 4], [4, 4, 4]]])
def test_an_event_of_one_round_has_that_rounds_order(costs):
    [alone] = rounds_of(costs[:1])
    assert [(row.rank, row.name, row.is_close) for row in overall([alone]).standings] == [
        (row.rank, row.name, row.is_close) for row in alone.standings
    ]


@given(EVENTS)
def test_a_bot_that_wins_every_round_wins_the_event(costs):
    rounds = rounds_of([sorted(each, key=lambda own: (own.count(4), sum(own))) for each in costs])
    first = [row.name for row in overall(rounds).standings if row.rank == 1]
    assert first == [name for name in "0123" if all(one.by_name[name].rank == 1 for one in rounds)]


def test_a_lower_total_does_not_make_up_for_uncracked_codes(tmp_path):
    (tmp_path / "event.toml").write_text("""
        setup.max_guesses = 5
        rounds = [{}, {}]
        bots = {knuth = "builtin:knuth", most_parts = "builtin:most_parts", never = "false"}
    """)
    hold(tmp_path / "out", tmp_path / "event.toml", max_faults=1)
    points = [(name, round(bot["points"], 2)) for name, bot in bots_in(tmp_path / "out").items()]
    assert points == [("knuth", 100), ("most_parts", 99.46), ("never", 0)]
    assert "It ran out of guesses in 7 games." in (tmp_path / "out/report.html").read_text()


def costs_up_to(limit):
    return st.lists(st.lists(st.integers(1, limit + 1), min_size=4, max_size=4), min_size=1)


@given(st.sampled_from([10, 3000]).flatmap(lambda n: st.tuples(st.just(n), costs_up_to(n))))
def test_charts_hold_every_code_and_every_interval(played):
    limit, costs = played
    setup = Setup(max_guesses=limit)
    standings = sampled(*(card(str(n), each, setup) for n, each in enumerate(costs))).standings
    bands = charts.cost_bands(standings)
    assert all(0 <= band.shade <= 7 for band in bands)
    for row in standings:
        columns = charts.histogram_columns(row.grade, charts.longest_win(standings))
        assert len(columns) <= 17
        for drawn in (bands, columns):
            assert sum(band.codes(row.grade) for band in drawn) == row.grade.games
    if chart := charts.interval_chart(standings, known_optimum(setup)):
        assert len(chart.ticks) <= 7
        for each in chart.intervals:
            assert 0 <= chart.percent(each.low) <= chart.percent(each.high) <= 100


@pytest.mark.parametrize(
    ("setup", "score"),
    [
        (STANDARD, (1296, 5625)),
        (CLASSIC, (360, 1435)),
        (Setup(4, 10, False, False), (5040, 26274)),
        (Setup(max_guesses=5), (1296, 5626)),
        (Setup(max_guesses=2), (14, 1 + 13 * 2 + 1282 * 3)),
        (Setup(hard=True), (1296, 5660)),
        (Setup(repeats=False, hard=True), (360, 1453)),
        (Setup(2, 2), (4, 8)),
        (Setup(5, 8), None),
        (Setup(3, 26), None),
    ],
)
def test_the_optimum_follows_the_setup(setup, score):
    optimum = known_optimum(setup)
    assert (optimum and optimum[:2]) == score


@pytest.mark.parametrize("rules", SOLUTIONS)
def test_each_listed_solution_is_what_the_solver_gives(rules):
    setup = Setup(*rules)
    result = grade(setup, solve(setup, prove=rules == (4, 7, True, True)))  # the rest have books
    assert (result.total, result.worst) == SOLUTIONS[rules][:2]
    assert floor_by_counting(setup) < result.average


def test_the_floor_by_counting():
    assert floor_by_counting(STANDARD) == (1 + 2 * 13 + 3 * 169 + 4 * 1113) / 1296
    assert floor_by_counting(replace(STANDARD, max_guesses=1)) == (1 + 2 * 1295) / 1296
    assert 35 < floor_by_counting(Setup(100, 20, max_guesses=3000)) < 37
