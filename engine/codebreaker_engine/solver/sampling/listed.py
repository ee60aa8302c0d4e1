"""A guess where the code is one of a list, such as a word, so that no candidate has to be found."""

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.rules.code_list import CodeList
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.climbing import MAX_CODES, best_split, ranked
from codebreaker_engine.solver.sampling.draws import draws_below
from codebreaker_engine.solver.sampling.history import Bytes, History

# Ranking the list may take this many steps, so that a hint feels immediate.
_RANKING_STEPS = 60_000_000
_FEWEST_CODES = 64


def listed_guess(history: History, among: CodeList, fitting: Candidates, budget: Budget) -> Bytes:
    """Rank the list's rows by as many candidates as is affordable, then judge the best by all."""
    setup = history.setup
    rows = np.frombuffer(among.data, np.uint8).reshape(-1, setup.pegs) - 1
    fits = np.unpackbits(np.frombuffer(fitting._as_bytes(), np.uint8), bitorder="little")
    # The candidates are shuffled, so that the first few are a fair sample of them.
    order = draws_below(history.seed, 2**62, len(fitting)).argsort(kind="stable")
    codes = rows[np.flatnonzero(fits)[order]]
    guesses = codes if history.needs_candidate or len(codes) <= 2 else rows

    steps, sampled = min(_RANKING_STEPS, budget.left // 2), MAX_CODES
    while sampled > _FEWEST_CODES and len(guesses) * prices.ranking_steps(setup, sampled) > steps:
        sampled //= 2
    sample = codes[:sampled]
    if budget.try_spend(len(guesses) * prices.ranking_steps(setup, len(sample))):
        guesses = ranked(history, sample, guesses, are_all=len(codes) <= sampled)
    else:
        guesses = codes
    are_all = len(codes) <= MAX_CODES
    return best_split(history, codes[:MAX_CODES], budget, are_all=are_all, among=guesses)
