"""Scorecards made without playing, for tests of what is said about them."""

from collections import Counter

from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.scorecard import PlayedGame, Scorecard
from codebreaker_arena.standings.points import PointsRule
from codebreaker_arena.standings.ranks import RoundResults
from codebreaker_engine import STANDARD, Turn
from tests.arena.support import entrant_of

RULE = PointsRule()
KEY = "00" * 16


def card(name, costs, setup=STANDARD, with_guesses=False, **fields):
    """`costs` lists each game's cost, or maps a cost to its number of games."""
    costs = list(Counter(costs).elements()) if isinstance(costs, dict) else costs
    code = (1,) * setup.pegs
    turns = (Turn(code, 0, 0),) * with_guesses
    made = Scorecard(entrant_of(name), setup, name, [code] * len(costs), **fields)
    for number, cost in enumerate(costs):
        made.add_game(number, PlayedGame(code, cost, turns * cost * (cost <= setup.max_guesses)), 0)
    return made


def sampled(*cards, rule=RULE, **terms):
    terms = {"key": None if "codes" in terms else KEY, **terms}
    return RoundResults(Round(setup=cards[0].setup, games=cards[0].games, **terms), cards, rule)


def on_all_codes(*cards, rule=RULE, **terms):
    return RoundResults(Round(setup=cards[0].setup, **terms), cards, rule)
