"""The first guess, where every row is a code. Only how often it has each colour matters then."""

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.climbing import COST_UNIT, MAX_CODES, split_costs
from codebreaker_engine.solver.sampling.draws import draws_below
from codebreaker_engine.solver.sampling.history import Bytes, History, colour_counts

# The best patterns are so close that one sample cannot tell them apart.
_SAMPLES = 32
# Entropy overrates a colour that a pattern has only once, by about a 40th of a bit. That was fitted
# to averages over all codes. It is in the units of `split_costs`, for one sample.
_LONE_COLOUR_COST = COST_UNIT * MAX_CODES // 40


def best_opening(history: History, budget: Budget) -> Bytes:
    """The pattern whose clue has the most entropy, of those that use their colours about evenly."""
    setup = history.setup
    rows = []
    for used in range(1, min(setup.pegs, setup.colours) + 1):
        even = np.sort(np.arange(setup.pegs, dtype=np.uint8) % used)
        # The second pattern gives one peg of the last colour to the first colour.
        rows += [even, np.concatenate([even[:1], even[:-1]])]
    patterns, costs = np.array(rows), np.zeros(len(rows), np.int64)
    lone_colours = (colour_counts(patterns, setup.colours) == 1).sum(axis=1)
    for seed in range(_SAMPLES):
        codes = draws_below(seed, setup.colours, MAX_CODES * setup.pegs).astype(np.uint8)
        costs += split_costs(history, codes.reshape(MAX_CODES, -1), patterns, are_all=False)
        costs += lone_colours * _LONE_COLOUR_COST
        if not budget.try_spend((len(rows) + 32) * prices.ranking_steps(setup, MAX_CODES)):
            break
    best: Bytes = patterns[costs.argmin()]
    return best
