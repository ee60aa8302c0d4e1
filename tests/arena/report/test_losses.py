"""Each bot's mean loss for a move."""

import itertools
import statistics

import pytest

from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.scorecard import PlayedGame, Scorecard
from codebreaker_arena.standings import losses
from codebreaker_engine import Position, Setup, hint, play, review
from tests.arena.report.cards import card, on_all_codes, sampled
from tests.arena.support import entrant_of

SMALL = Setup(3, 3)
CODES = list(itertools.product((1, 2, 3), repeat=3))


def played(strategy, codes, setup=SMALL):
    made = Scorecard(entrant_of(strategy), Round(setup=setup), codes)
    for number, code in enumerate(codes):
        game = play(setup, code)
        while game.status == "playing":
            guesses = [*(turn.guess for turn in game.turns), hint(game.position, strategy).guess]
            game = play(setup, code, guesses)
        made.add_game(number, PlayedGame(code, len(game.turns), game.turns), 0)
    return made


def reviewed(games):
    turns = (turn for game in games for turn in review(Position(SMALL, game.turns)))
    return statistics.mean(turn.loss for turn in turns)


def test_on_all_codes_the_mean_is_that_of_reviewing_every_game():
    first_fit = played("first_fit", CODES)
    found = on_all_codes(first_fit, played("best", CODES)).losses
    assert found["best"].mean == 0
    assert found["first_fit"] == (pytest.approx(reviewed(map(first_fit.game, range(27)))), 77, 27)
    assert found["first_fit"].mean > 0


def test_on_all_codes_the_mean_follows_from_the_total():
    cards = card("best", {4: 855, 5: 441}), card("broken", {11: 1296})
    optimum = on_all_codes(*cards).optimum
    assert [losses.games_to_review(one, optimum) for one in cards] == [[], []]
    results = on_all_codes(card("starter", {5: 305, 6: 991}), card("broken", {11: 1296}))
    assert results.losses == {"starter": ((7471 - 5625) / 7471, 7471, 1296)}


def test_a_sample_is_reviewed_as_far_as_the_steps_go(monkeypatch):
    cards = [played(strategy, CODES[5:15]) for strategy in ("first_fit", "best")]
    found = sampled(*cards).losses
    assert found["first_fit"].mean == pytest.approx(reviewed(map(cards[0].game, range(10))))
    assert (found["best"].mean, found["best"].games) == (0, 10)

    monkeypatch.setattr(losses, "_STEPS_FOR_A_ROUND", 1)
    monkeypatch.setattr(losses, "_STEPS_FOR_A_BOT", 0)
    assert [loss.games for loss in sampled(*cards).losses.values()] == [1, 1]


def test_a_large_board_has_no_review():
    results = sampled(played("first_fit", [(1, 2, 3), (3, 3, 26)], Setup(3, 26, max_guesses=30)))
    assert results.losses == {}
