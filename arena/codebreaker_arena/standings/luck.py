"""How far luck could have moved a score, or the gap between two."""

import math
import operator
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from codebreaker_arena.play.scorecard import Scorecard

# This is Student's t for a two-sided 95% interval, by degrees of freedom, which are rounded down.
_T_95 = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 8: 2.31, 9: 2.26}
_T_95 |= {11: 2.20, 14: 2.14, 19: 2.09, 29: 2.05, 49: 2.01, 99: 1.98, 499: 1.96}
# A few equal games do not show that there is no spread. So a sample is taken to vary at least as
# if one game had been a guess longer and one a guess shorter. Three equal games then give 2.5, and
# a hundred give 0.028, which agrees with the statisticians' rule of three, 3/n.
_LEAST_SQUARES = 2
# By luck alone, an average is this many standard errors too low about 3 times in 100,000.
_UNBELIEVABLE_ERRORS = 4
# Under a tight guess limit, best play gives up some average to crack more codes, so a bot may
# honestly beat that average by a little.
_UNBELIEVABLE_GUESSES = 0.25


def margin_of_mean(counts: Mapping[int, int] | Mapping[float, int], step: float = 1) -> float:
    """Half the 95% interval for the mean of a sample, given how often each value came up."""
    size = sum(counts.values())
    if size < 2:
        return math.inf
    t = _T_95[max(freedom for freedom in _T_95 if freedom < size)]
    return t * math.sqrt(max(_squares(counts), _LEAST_SQUARES * step**2) / (size - 1) / size)


def margin_of_score(card: Scorecard) -> float:
    """How far the bot's average might be from its true one. On all codes, the score is exact."""
    return margin_of_mean(card.costs) if card.round.games else 0


def margin_of_gap(above: Scorecard, below: Scorecard) -> float:
    """The margin of the difference in two averages."""
    return margin_of_difference((above, below), (above.game_costs, below.game_costs))


def margin_of_difference(
    cards: Sequence[Scorecard], values: Sequence[Sequence[float]], step: float = 1
) -> float:
    """Give the margin of the gap between two bots' means. On shared codes, games are paired."""
    draws = {(card.round.games, card.round.key, card.round.drawn_for) for card in cards}
    if len(draws) == 1 and cards[0].round.games:
        return margin_of_mean(Counter(map(operator.sub, *values)), step)
    sampled = (own for own, card in zip(values, cards, strict=True) if card.round.games)
    return math.hypot(*(margin_of_mean(Counter(own), step) for own in sampled))


def is_too_close(above: Scorecard, below: Scorecard) -> bool:
    """Whether luck could explain the lead, both in guesses and in codes solved."""
    margin = margin_of_gap(above, below)
    if margin == 0 or below.problem or below.grade.average - above.grade.average > margin:
        return False
    lead = (above.grade.solved - below.grade.solved) / above.games
    return lead <= margin_of_shares(above, below)


def margin_of_shares(*cards: Scorecard) -> float:
    """The margin of the difference in the shares of their codes that two bots cracked."""
    solved = ((card.grade.solved, card.games) for card in cards if card.round.games)
    return math.hypot(*(margin_of_mean({1: won, 0: games - won}) for won, games in solved))


def could_explain(leads: Sequence[Fraction], margins: Sequence[float]) -> bool:
    """Whether luck could give a lead over several rounds. Their margins add as squares."""
    margin = math.hypot(*margins) / len(leads)
    if margin == math.inf:
        # One game shows no spread within its round, but the rounds show it among themselves.
        margin = margin_of_mean(Counter(map(float, leads)))
    return sum(leads) / len(leads) <= margin


def is_unbelievable(card: Scorecard, floor: float) -> bool:
    """Whether codes drawn at random were cracked far sooner than anyone can expect to."""
    # Best play varies by less than a guess from game to game, so 1 errs on the bot's side.
    error = max(math.sqrt(_squares(card.costs) / card.games), 1) / math.sqrt(card.games)
    return floor - card.grade.average > max(_UNBELIEVABLE_ERRORS * error, _UNBELIEVABLE_GUESSES)


def _squares(counts: Mapping[int, int] | Mapping[float, int]) -> float:
    """The sum of the squared distances from the mean."""
    mean = sum(value * count for value, count in counts.items()) / sum(counts.values())
    return sum((value - mean) ** 2 * count for value, count in counts.items())
