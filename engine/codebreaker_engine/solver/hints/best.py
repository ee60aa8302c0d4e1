"""The `best` strategy where no book decides: a proven guess, or the best found."""

import contextlib
from collections.abc import Iterator, Sequence

from codebreaker_engine.budget import REQUEST_STEPS, Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.counting.packed import PackedRows, pack_candidates, packing_for
from codebreaker_engine.errors import TooHardError
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.exact.bounds import settle_by_candidate
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT, ideal_cost
from codebreaker_engine.solver.exact.knockout import winner
from codebreaker_engine.solver.exact.memo import UNSETTLED, new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.hints.choice import Choice
from codebreaker_engine.solver.hints.greedy_hints import greedy_guess
from codebreaker_engine.solver.hints.guesses import Guesses
from codebreaker_engine.solver.kernels import prices
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues, rule_of
from codebreaker_engine.solver.kernels.parts import parts_of
from codebreaker_engine.solver.kernels.table import MAX_CACHED_GUESSES, GuessTable, count_guesses

# One position's search may take this many steps, so that a hint feels immediate and a review can
# afford several searches.
SEARCH_STEPS = REQUEST_STEPS // 6
_MAX_ENTRANTS = 500
# Each round of the knockout has a number of guesses that later turns choose from, and a search
# width. A thousand guesses predict nearly as well as all of them, for far less work.
_ROUNDS = ((1024, 1), (8192, 2), (32768, 8), (32768, 32))
_ROUGH_GUESSES, _ROUGH_WIDTH = 32768, 1
# Among this many guesses there is usually one that tells a few codes apart. No guess can beat that,
# so it is a proof without trying them all.
_QUICK_PROOF_GUESSES = 8192
# Past this many pairs of a candidate and a guess, no proof ends in time, so none is begun.
_MAX_PAIRS_TO_PROVE = 5_000_000
_MAX_PAIRS_WITH_FAMILIES = 20_000_000
# Past this many pairs, even a rough search would not end in time.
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
    """The fewest steps in which a sensible guess can be found."""
    guesses = _most_guesses(setup, candidates)
    return prices.packing_steps(setup, candidates) + prices.rough_ranking_steps(guesses)


def search_for_best(
    setup: Setup,
    codes: PackedRows,
    budget: Budget,
    guesses_left: int,
    favourite: Row | None = None,
) -> Choice:
    """Search for the best guess. If none is proven, `favourite` is weighed before the others."""
    rule, packing = rule_of(setup), packing_for(setup)
    floor, worst, index = settle_by_candidate(rule, codes, count_clues(rule) - 1, guesses_left)
    if worst != UNSETTLED:
        enough = worst if guesses_left > 1 else NO_GUESS_LIMIT
        return Choice(packing.unpack(codes.item(index, 0)), floor, enough)
    if guesses_left == 2:
        with contextlib.suppress(TooHardError):
            return _last_but_one(setup, codes, budget)

    with budget.share(SEARCH_STEPS) as share:
        guesses = Guesses(setup, codes, share)
        for table, limit in _ways_to_a_proof(setup, guesses, len(codes), floor):
            # A third is kept for the knockout, in case this fails.
            with _searching(table, codes, share, share.left - share.left // 3) as search:
                cost, places, enough = least_cost(search, codes, limit, EXACT, guesses_left)
            if places:
                return Choice(packing.unpack(places), cost, enough)
        guess = _best_found(setup, guesses, codes, guesses_left, share, favourite)
    # No candidate tells all the codes apart, so nothing beats another guess that does.
    is_perfect = len(parts_of(rule, codes, packing.pack(guess))) == len(codes)
    return Choice(guess, 2 * len(codes), 2) if is_perfect else Choice(guess)


def _ways_to_a_proof(
    setup: Setup, guesses: Guesses, count: int, floor: int
) -> Iterator[tuple[GuessTable, int]]:
    """Tables of guesses to search, each with a limit. A cost under it is proven to be the least."""
    if not guesses.are_few and count < count_clues(rule_of(setup)):
        yield guesses.table_of(_QUICK_PROOF_GUESSES), floor + 1
    if guesses.fit_a_table:
        has_families = guesses.are_few and len(guesses.whole_table.families.heads)
        most = _MAX_PAIRS_WITH_FAMILIES if has_families else _MAX_PAIRS_TO_PROVE
        if count * len(guesses.needed) <= most:
            yield guesses.whole_table, NO_LIMIT


def _best_found(
    setup: Setup,
    guesses: Guesses,
    codes: PackedRows,
    guesses_left: int,
    budget: Budget,
    favourite: Row | None,
) -> Row:
    """The winner of a knockout among the most promising guesses."""
    packing = packing_for(setup)
    # On a board with few guesses, the second half of the steps would hardly improve the result, so
    # it is not spent.
    spared = max(0, budget.left - SEARCH_STEPS // 2) if guesses.are_few else 0
    entrants = guesses.shortlist(_MAX_ENTRANTS, (budget.left - spared) // 3)
    if favourite:
        entrants = list(dict.fromkeys([packing.pack(favourite), *entrants]))

    def judge(entrants: Sequence[PackedRow], round_: int) -> list[int]:
        size, width = _ROUNDS[round_]
        costs: list[int] = []
        # In hard mode a part's guesses are its own codes, however many those are.
        choices = len(codes) // 4 if setup.hard else min(size, len(guesses.needed))
        if 2 * prices.playing_out_steps(len(codes), choices) > budget.left - spared:
            return costs
        with _searching(guesses.table_of(size), codes, budget, budget.left - spared) as search:
            # Half of the steps are kept for later rounds. But a round is useless unless it weighs
            # two guesses, so the first two may use them all.
            reserve = search.steps_left.item() // 2
            for guess in entrants:
                if len(costs) >= 2 and search.steps_left.item() < reserve:
                    break
                search.steps_left[0] -= prices.CALL_STEPS
                cost = cost_of_guess(search, codes, guess, NO_LIMIT, width, guesses_left)
                if cost >= NO_LIMIT:
                    break
                costs.append(cost)
        return costs

    return packing.unpack(winner(entrants, range(len(_ROUNDS)), judge)[0])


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
    played: Sequence[Row],
    width: int,
    guesses_left: int,
    budget: Budget,
) -> list[int] | None:
    if not budget.try_spend(prices.packing_steps(setup, len(fitting))):
        return None
    codes, pack = pack_candidates(setup, fitting), packing_for(setup).pack
    guesses = Guesses(setup, codes, budget)
    if width == EXACT and not guesses.fit_a_table:
        return None
    table = guesses.whole_table if width == EXACT else guesses.table_of(_ROUGH_GUESSES)
    with _searching(table, codes, budget, SEARCH_STEPS) as search:
        costs = [
            cost_of_guess(search, codes, pack(guess), NO_LIMIT, width, guesses_left)
            for guess in played
        ]
    return None if NO_LIMIT in costs else costs


def _last_but_one(setup: Setup, codes: PackedRows, budget: Budget) -> Choice:
    """The best guess when two are left.

    The last guess cracks one code of each part, so the best guess now is the one that makes the
    most parts. A candidate wins a tie.
    """
    with budget.share(2 * SEARCH_STEPS) as share:
        guess = greedy_guess(setup, codes, "most_parts", share)
    parts = parts_of(rule_of(setup), codes, packing_for(setup).pack(guess))
    return Choice(guess, len(codes) + sum(ideal_cost(len(part), 1, 1) for part in parts))


@contextlib.contextmanager
def _searching(
    table: GuessTable, codes: PackedRows, budget: Budget, steps: int
) -> Iterator[Search]:
    """A search that may take so many steps, and pays the budget for those that it took."""
    allowed = min(steps, budget.left)
    search = Search.start(table, new_memo(min(2**16, 8 * len(codes) ** 2)), allowed)
    yield search
    budget.spend_up_to(allowed - search.steps_left.item())


def _most_guesses(setup: Setup, candidates: int) -> int:
    """About how many guesses a search weighs for a set."""
    return min(candidates if setup.hard else count_guesses(setup), MAX_CACHED_GUESSES)
