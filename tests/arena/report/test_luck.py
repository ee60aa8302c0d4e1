"""The results claim no more than the games show."""

import functools
import random

import pytest

from codebreaker_arena.report import words
from codebreaker_engine import Setup
from tests.arena.report.cards import card, on_all_codes, overall, sampled

NOISY = [3, 7, 4, 6, 5] * 4
# This takes one guess more in half of the games.
A_LITTLE_WORSE = [cost + game % 2 for game, cost in enumerate(NOISY)]


def headline(results):
    said, names = words.headline(results)
    return " ".join([said, *names])


def remarks(results):
    return " ".join(words.remarks(results.standings[0]))


def test_only_a_gap_within_the_luck_of_the_draw_is_too_close():
    cards = [card("a", {4: 50, 5: 50}), card("b", {4: 45, 5: 55}), card("c", {4: 10, 5: 90})]
    assert [row.is_close for row in sampled(*cards).standings] == [False, True, False]
    assert headline(sampled(*cards)) == "Too close to call: a b"
    assert headline(sampled(cards[0], cards[2])) == "Winner: a"
    assert not any(row.is_close for row in on_all_codes(*cards).standings)
    assert headline(on_all_codes(*cards)) == "Winner: a"


def test_shared_codes_are_compared_game_by_game():
    cards = card("a", NOISY), card("b", A_LITTLE_WORSE)
    assert headline(sampled(*cards)) == "Too close to call: a b"
    assert headline(sampled(*cards, same_codes=True)) == "Winner: a"
    assert headline(sampled(*cards, codes=((1, 1, 1, 1),) * 20)) == "Winner: a"


def test_one_game_names_no_winner():
    results = sampled(card("a", [3]), card("b", [9]))
    assert headline(results) == "Too close to call: a b"
    assert results.standings[0].margin is None
    assert not sampled(card("a", [3]), card("b", [11], problem="Gone.")).standings[1].is_close
    assert "One game each says nothing" in words.describe_luck(results.round)


def test_a_few_equal_games_are_not_certainty():
    results = sampled(card("a", [4, 4, 4]), card("b", [5, 5, 5]), same_codes=True)
    assert results.standings[0].margin == pytest.approx(2.48, abs=0.01)
    assert headline(results) == "Too close to call: a b"


def test_a_lead_of_one_solved_code_is_luck_and_a_lead_of_many_is_not():
    steady = card("steady", {9: 100})
    assert headline(sampled(steady, card("b", {5: 99, 11: 1}))) == "Too close to call: steady b"
    assert headline(sampled(steady, card("b", {5: 70, 11: 30}))) == "Winner: steady"


@pytest.mark.parametrize("games", [2, 5, 30])
@pytest.mark.parametrize("same_codes", [False, True])
def test_of_two_equally_good_bots_one_is_seldom_called_the_winner(games, same_codes):
    dice = random.Random(games)

    def play(name):
        return card(name, dice.choices([3, 4, 5, 6, 7], [1, 4, 6, 2, 1], k=games))

    events = (sampled(play("a"), play("b"), same_codes=same_codes) for _ in range(400))
    assert sum(len(results.leaders) == 1 for results in events) <= 0.07 * 400


def test_a_random_bot_on_all_codes_has_no_exact_score():
    cards = [card(f"r{n}", {4: 500 - n, 5: 796 + n}, plays_at_random=True) for n in range(3)]
    results = on_all_codes(*cards, card("broken", {11: 1296}))
    assert headline(results) == "Too close to call: r0 r1 r2"
    assert [row.is_close for row in results.standings] == [False, True, True, False]
    assert "plays at random, so it gets 1296 drawn codes" in remarks(results)
    assert results.standings[0].margin == pytest.approx(0.0265, abs=0.0001)


@pytest.mark.parametrize(
    ("setup", "costs", "is_believed"),
    [
        (Setup(), {2: 9, 3: 21}, False),
        (Setup(), {3: 3}, True),
        (Setup(), {4: 25, 5: 5}, True),
        (Setup(12, 14, max_guesses=100), {2: 10}, False),
        (Setup(12, 14, max_guesses=100), {10: 10}, True),
    ],
)
def test_an_average_far_below_what_is_possible_is_not_believed(setup, costs, is_believed):
    results = sampled(card("a", costs, setup))
    assert ("not believable" not in remarks(results)) == is_believed
    assert headline(results) == ("Winner: a" if is_believed else "First place is in doubt")


def test_the_organisers_codes_may_have_a_pattern_to_exploit():
    results = sampled(card("a", {2: 30}), codes=((1, 1, 1, 1),) * 30)
    assert (remarks(results), results.optimum, headline(results)) == ("", None, "Winner: a")


def test_a_winner_that_could_have_known_its_codes_is_in_doubt():
    caveat = "It could have known its codes."
    first = sampled(card("a", {4: 30}, caveats=[caveat]), card("b", {6: 30}), name="One")
    second = sampled(card("a", {4: 30}), card("b", {6: 30}), name="Two")
    both = overall([first, second])
    assert headline(first) == headline(both) == "First place is in doubt"
    assert words.remarks(both.by_name["a"]) == [f"In One: {caveat}"]


def test_rounds_that_are_each_too_close_can_add_up_to_a_winner():
    close = sampled(card("a", NOISY), card("b", A_LITTLE_WORSE))
    assert headline(overall([close] * 2)) == "Too close to call: a b"
    assert headline(overall([close] * 6)) == "Winner: a"


def test_rounds_of_one_game_are_judged_by_how_well_they_agree():
    def over_rounds(*costs):
        return overall([sampled(card("a", [a]), card("b", [b])) for a, b in costs])

    assert headline(over_rounds((4, 8), (5, 9), (4, 9), (5, 8))) == "Winner: a"
    assert headline(over_rounds((4, 8), (9, 5), (4, 9), (8, 5))) == "Too close to call: a b"


def test_a_formula_alone_decides_the_ranks_and_what_luck_could_explain():
    def by_formula(formula, *cards, **terms):
        return sampled(*cards, game_points=formula, **terms)

    played = functools.partial(card, with_guesses=True)
    steady, misses = played("steady", {9: 40}), played("misses", {5: 20, 11: 20})
    assert headline(by_formula("solved", steady, misses)) == "Winner: steady"
    assert headline(by_formula("1 - solved", steady, misses)) == "Winner: misses"
    close = by_formula("0.01 * solved", steady, played("b", {5: 39, 11: 1}))
    assert [float(row.points) for row in close.standings] == [0.4, 0.39]
    assert headline(close) == "Too close to call: steady b"
    assert [float(row.points) for row in overall([close] * 2).standings] == [0.8, 0.78]
    assert headline(overall([close] * 60)) == "Winner: steady"


def test_a_lead_in_the_share_cracked_counts_over_rounds_once_luck_cannot_explain_it():
    close = sampled(card("steady", {9: 100}), card("b", {5: 99, 11: 1}))
    assert headline(overall([close] * 2)) == "Too close to call: steady b"
    assert headline(overall([close] * 60)) == "Winner: steady"


def test_equal_scores_share_first_place_and_nothing_solved_wins_nothing():
    equal = [card(name, NOISY) for name in "abc"]
    assert headline(sampled(*equal, same_codes=True)) == "3 bots share first place"
    assert headline(sampled(card("a", [11] * 5))) == "No bot cracked a code"
