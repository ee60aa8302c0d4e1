"""The `best` strategy where no book decides: a proven guess, or the best found."""

import contextlib
from collections.abc import Iterator, Sequence

from codebreaker_engine.budget import REQUEST_STEPS, Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.counting.packed import PackedRows, pack, pack_candidates, unpack
from codebreaker_engine.errors import TooHardError
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.exact.bounds import settle_by_candidate
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT, ideal_cost
from codebreaker_engine.solver.exact.knockout import ranked_guesses, winner
from codebreaker_engine.solver.exact.memo import UNSETTLED, new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.hints.choice import Choice
from codebreaker_engine.solver.hints.greedy_hints import greedy_guess
from codebreaker_engine.solver.hints.tables import may_be_proven, sample, table_for
from codebreaker_engine.solver.kernels import prices
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues, rule_of
from codebreaker_engine.solver.kernels.parts import parts_of
from codebreaker_engine.solver.kernels.table import (
    MAX_CACHED_GUESSES,
    GuessTable,
    count_guesses,
    guesses_for,
)

# What one position's search may take, so that a hint feels immediate and a review has several.
SEARCH_STEPS = REQUEST_STEPS // 6
_MIN_SAMPLE = 128
_MAX_ENTRANTS = 200
_ROUND_WIDTHS = (2, 8, 32)
_ROUGH_WIDTH = 1
# Past this many pairs of a candidate and a guess, even a rough search would not end in time.
_MAX_PAIRS_TO_WEIGH = 40_000_000


def best_choice(
    setup: Setup, fitting: Candidates, guesses_left: int, budget: Budget, favourite: Row | None
) -> Choice | None:
    """The best guess that the budget can find, or None if it does not cover even a ranking."""
    count = len(fitting)
    if budget.left < least_steps(setup, count):
        return Choice(favourite) if favourite else None
    budget.spend(prices.packing_steps(setup, count))
    return search_for_best(setup, pack_candidates(setup, fitting), budget, guesses_left, favourite)


def least_steps(setup: Setup, candidates: int) -> int:
    """What it takes to find a sensible guess."""
    guesses = _most_guesses(setup, candidates)
    return prices.packing_steps(setup, candidates) + prices.rough_ranking_steps(guesses)


def search_for_best(
    setup: Setup,
    codes: PackedRows,
    budget: Budget,
    guesses_left: int,
    favourite: Row | None = None,
) -> Choice:
    """The choice with no book to follow. Short of a proof, a `favourite` is the guess to beat."""
    rule = rule_of(setup)
    cost, worst, index = settle_by_candidate(rule, codes, count_clues(rule) - 1, guesses_left)
    if worst != UNSETTLED:
        enough = worst if guesses_left > 1 else NO_GUESS_LIMIT
        return Choice(unpack(codes.item(index, 0)), cost, enough)
    if guesses_left == 2:
        with contextlib.suppress(TooHardError):
            return _last_but_one(setup, codes, budget)

    table, is_complete = table_for(setup, codes, budget)
    with _searching(table, codes, budget) as search:
        if is_complete and may_be_proven(table, codes):
            kept = search.steps_left.item() // 3  # for the narrower searches, if this one fails
            search.steps_left[0] -= kept
            cost, places, enough = least_cost(search, codes, NO_LIMIT, EXACT, guesses_left)
            search.steps_left[0] += kept
            if places:
                return Choice(unpack(places), cost, enough)
        return Choice(unpack(_best_found(search, codes, guesses_left, favourite)[0]))


def proven_cost_of(
    setup: Setup, fitting: Candidates, guess: Row, guesses_left: int, budget: Budget
) -> int | None:
    """The cost of this guess with best play after it, if the budget can prove that."""
    costs = _costs_of(setup, fitting, [guess], EXACT, guesses_left, budget)
    return costs[0] if costs else None


def rough_costs_of(
    setup: Setup, fitting: Candidates, guesses: Sequence[Row], guesses_left: int, budget: Budget
) -> list[int] | None:
    """The costs of these guesses with good play after them, if the budget covers that."""
    if len(fitting) * _most_guesses(setup, len(fitting)) > _MAX_PAIRS_TO_WEIGH:
        return None
    return _costs_of(setup, fitting, guesses, _ROUGH_WIDTH, guesses_left, budget)


def _costs_of(
    setup: Setup,
    fitting: Candidates,
    guesses: Sequence[Row],
    width: int,
    guesses_left: int,
    budget: Budget,
) -> list[int] | None:
    if not budget.try_spend(prices.packing_steps(setup, len(fitting))):
        return None
    codes = pack_candidates(setup, fitting)
    table, is_complete = table_for(setup, codes, budget)
    if width == EXACT and not is_complete:
        return None
    with _searching(table, codes, budget) as search:
        costs = [
            cost_of_guess(search, codes, pack(guess), NO_LIMIT, width, guesses_left)
            for guess in guesses
        ]
    return None if NO_LIMIT in costs else costs


def _last_but_one(setup: Setup, codes: PackedRows, budget: Budget) -> Choice:
    """The last guess cracks one code of each part, so the most parts are best, then a candidate."""
    allowed = min(2 * SEARCH_STEPS, budget.left)
    share = Budget(allowed)
    guess = greedy_guess(setup, codes, "most_parts", share)
    budget.spend(allowed - share.left)
    parts = parts_of(rule_of(setup), codes, pack(guess))
    return Choice(guess, len(codes) + sum(ideal_cost(len(part), 1, 1) for part in parts))


@contextlib.contextmanager
def _searching(table: GuessTable, codes: PackedRows, budget: Budget) -> Iterator[Search]:
    """A search that may take one position's steps, and pays the budget for those that it took."""
    allowed = min(SEARCH_STEPS, budget.left)
    search = Search.start(table, new_memo(min(2**16, 8 * len(codes) ** 2)), allowed)
    yield search
    budget.spend_up_to(allowed - search.steps_left.item())


def _most_guesses(setup: Setup, candidates: int) -> int:
    """About how many guesses a search weighs for a set."""
    return min(candidates if setup.hard else count_guesses(setup), MAX_CACHED_GUESSES)


def _best_found(
    search: Search, codes: PackedRows, guesses_left: int, favourite: Row | None
) -> PackedRow:
    # Ranking must leave most of the steps for the rounds, so a large set is ranked by a sample.
    # In hard mode the sample is also the guesses.
    legal = guesses_for(search.table, codes[:MAX_CACHED_GUESSES])
    affordable = prices.codes_ranked_in(search.steps_left.item(), len(legal))
    ranked_by = sample(codes, max(_MIN_SAMPLE, affordable))
    guesses = ranked_guesses(search, ranked_by, _MAX_ENTRANTS)
    if favourite:
        guesses = list(dict.fromkeys([pack(favourite), *guesses]))

    def judge(entrants: Sequence[PackedRow], width: int) -> list[int]:
        rounds_left = len(_ROUND_WIDTHS) - _ROUND_WIDTHS.index(width)
        # A round that could not weigh two guesses would be wasted, so those may take it all.
        reserve = search.steps_left.item() * (rounds_left - 1) // rounds_left
        costs: list[int] = []
        for guess in entrants:
            if len(costs) >= 2 and search.steps_left.item() < reserve:
                break
            cost = cost_of_guess(search, codes, guess, NO_LIMIT, width, guesses_left)
            if cost >= NO_LIMIT:
                break
            costs.append(cost)
        return costs

    return winner(guesses, _ROUND_WIDTHS, judge) if len(ranked_by) == len(codes) else guesses[0]
