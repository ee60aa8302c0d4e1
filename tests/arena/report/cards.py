"""Scorecards made without playing, for tests of what is said about them."""

import copy
from collections import Counter

from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.scorecard import PlayedGame, Scorecard
from codebreaker_arena.standings.ranks import Standings
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_engine import STANDARD, Turn
from tests.arena.support import entrant_of

KEY = "00" * 16


def card(name, costs, setup=STANDARD, with_guesses=False, **fields):
    """`costs` lists each game's cost, or maps a cost to its number of games."""
    costs = list(Counter(costs).elements()) if isinstance(costs, dict) else costs
    code = (1,) * setup.pegs
    turns = (Turn(code, 0, 0),) * with_guesses
    made = Scorecard(entrant_of(name), Round(setup=setup), [code] * len(costs), name, **fields)
    for number, cost in enumerate(costs):
        made.add_game(number, PlayedGame(code, cost, turns * cost * (cost <= setup.max_guesses)), 0)
    return made


def sampled(*cards, **terms):
    terms = {"key": None if "codes" in terms else KEY, **terms}
    return _results(Round(setup=cards[0].setup, games=cards[0].games, **terms), cards)


def on_all_codes(*cards, **terms):
    return _results(Round(setup=cards[0].setup, **terms), cards)


def overall(rounds):
    return Standings([results.cards for results in rounds])


def _results(round_, cards):
    cards = list(map(copy.deepcopy, cards))
    for one in cards:
        own = round_.drawn_instead().changed(key=KEY) if one.plays_at_random else round_
        one.round = own if own.shares_codes else own.changed(drawn_for=one.name)
    return RoundResults(round_, cards)
