"""Branch and bound for the least cost of a set of candidates. `costs` says what a cost is.

Each call has a limit, and works only as long as a cost under the limit is still possible. It
returns the least cost if that is under the limit, and otherwise a floor that is not. That limit is
on the cost; the guess limit comes in as `guesses_left`.

With a width, only that many guesses are tried for each set. The result is then the cost of a real
strategy, but perhaps not the least.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.budget import UNLIMITED_STEPS
from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.exact.bounds import (
    floor_by_parts,
    floor_by_size,
    settle_by_candidate,
)
from codebreaker_engine.solver.exact.costs import LOST, NO_GUESS_LIMIT, NO_LIMIT, ideal_cost
from codebreaker_engine.solver.exact.memo import (
    UNSETTLED,
    Known,
    Memo,
    digest_of,
    recall,
    remember,
    with_guesses_left,
)
from codebreaker_engine.solver.exact.ranking import BEFORE_ALL, INDEX_MASK, rank_guesses
from codebreaker_engine.solver.exact.sharing import raise_floors
from codebreaker_engine.solver.kernels.clues import PackedRow, count_clues
from codebreaker_engine.solver.kernels.compiling import helper, inlined, kernel
from codebreaker_engine.solver.kernels.layout import row_at
from codebreaker_engine.solver.kernels.parts import part_at, sort_by_clue
from codebreaker_engine.solver.kernels.prices import recalling_steps, splitting_steps
from codebreaker_engine.solver.kernels.table import (
    Flag,
    GuessTable,
    guesses_for,
    new_flag,
)

# A search with this width tries every guess.
EXACT = 0
# The first few guesses usually lower the limit so far that most others need not be ranked.
_FIRST_GUESSES = 32
# With this many guesses left or fewer, it is quicker to search under the guess limit at once than
# to try without it first.
_FEW_GUESSES = 3
_ANY_GUESS = (0, 0)


class Search(NamedTuple):
    """What the calls of one search share. Once it is cut short, every cost is `NO_LIMIT`."""

    table: GuessTable
    memo: Memo
    # This is an array of one element, so that compiled code can write to it.
    steps_left: NDArray[np.int64]
    stopped: Flag

    @classmethod
    def start(cls, table: GuessTable, memo: Memo, steps: int = UNLIMITED_STEPS) -> "Search":
        return cls(table, memo, np.array([steps], np.int64), new_flag())


class Outcome(NamedTuple):
    cost: int
    # This is the first-ranked guess that has this cost, or 0 if the cost is only a floor.
    places: int
    # The outcome holds whenever at least this many guesses are left. If that number is not known,
    # it is `NO_GUESS_LIMIT`.
    enough: int


def least_cost(
    search: Search, codes: PackedRows, limit: int, width: int, guesses_left: int
) -> Outcome:
    """The least cost of a set, and the guess that starts a strategy with that cost."""
    return _within_guesses(search, codes, _ANY_GUESS, limit, width, guesses_left)


def cost_of_guess(
    search: Search,
    codes: PackedRows,
    guess: PackedRow,
    limit: int,
    width: int,
    guesses_left: int,
) -> int:
    """The least cost of a strategy that starts with this guess."""
    return _within_guesses(search, codes, guess, limit, width, guesses_left).cost


def _within_guesses(
    search: Search, codes: PackedRows, first: PackedRow, limit: int, width: int, guesses_left: int
) -> Outcome:
    """Run `settle`, after trying easier searches that may give the same answer.

    It first searches with no guess limit. That tree is the answer if it fits, and otherwise leaves
    good floors in the memo. Next it looks for a tree that cracks every code, since that search can
    drop a guess at its first uncracked code. Only then does it allow uncracked codes.
    """

    def attempt(under: int, left: int) -> tuple[int, int, int]:
        return settle(search, codes, first, under, width, left)

    floor = ideal_cost(len(codes), count_clues(search.table.rule) - 1, guesses_left)
    if guesses_left > _FEW_GUESSES and floor < LOST:
        cost, places, worst = attempt(limit if limit < LOST else NO_LIMIT, NO_GUESS_LIMIT)
        if cost >= limit or worst <= guesses_left:
            return Outcome(cost, places, worst)
    cost, places, _ = attempt(min(limit, LOST), guesses_left)
    if LOST <= cost < limit:
        cost, places, _ = attempt(limit, guesses_left)
    return Outcome(cost, places, NO_GUESS_LIMIT)


@kernel
def settle(
    search: Search, codes: PackedRows, first: PackedRow, limit: int, width: int, guesses_left: int
) -> tuple[int, int, int]:
    """The search itself. It returns a cost, the `places` of a guess, and its tree's `worst`.

    If `first` is a guess, only trees that start with it are searched. That is an argument and not a
    second kernel, because a second kernel would compile the whole search again.
    """
    table, branching = search.table, count_clues(search.table.rule) - 1
    if first[0]:
        cost, worst = _cost_after(search, codes, first, branching, limit, width, guesses_left)
        return NO_LIMIT if _is_cut_short(search) else cost, first[0], worst
    cost, worst, index = settle_by_candidate(table.rule, codes, branching, guesses_left)
    if worst != UNSETTLED:
        return cost, codes[index, 0], worst
    known = _look_up(search, codes, width, guesses_left)
    if search.stopped[0]:
        return NO_LIMIT, 0, UNSETTLED
    if known.floor >= limit:
        return known.floor, 0, UNSETTLED
    if known.worst != UNSETTLED:
        limit = known.floor + 1

    guesses, branching, best = guesses_for(table, codes), known.branching, 0
    after, wanted = BEFORE_ALL, _FIRST_GUESSES if width == EXACT else width
    while True:
        # Which guesses a width admits must not depend on the limit.
        admitted = limit if width == EXACT else NO_LIMIT
        ranks, steps = rank_guesses(
            table, codes, (branching, admitted, guesses_left), after, wanted, search.stopped
        )
        search.steps_left[0] -= steps
        for rank in ranks:
            guess = row_at(guesses, rank & INDEX_MASK)
            cost, deepest = _cost_after(search, codes, guess, branching, limit, width, guesses_left)
            if _is_cut_short(search):
                return NO_LIMIT, 0, UNSETTLED
            if cost < limit:
                limit, best, worst = cost, guess[0], deepest
                if cost == known.floor:
                    break
        if width != EXACT or len(ranks) < wanted or limit == known.floor:
            break
        after, wanted = ranks[-1], len(guesses)

    if search.stopped[0]:  # A ranking that was stopped may have missed guesses.
        return NO_LIMIT, 0, UNSETTLED
    digest = with_guesses_left(digest_of(codes, width), guesses_left)
    remember(search.memo, digest, Known(limit, worst, branching))
    return limit, best, worst


@inlined
def _cost_after(
    search: Search,
    codes: PackedRows,
    guess: PackedRow,
    branching: int,
    limit: int,
    width: int,
    guesses_left: int,
) -> tuple[int, int]:
    rest, edges = sort_by_clue(search.table.rule, codes, guess)
    search.steps_left[0] -= splitting_steps(len(codes))
    floors = np.empty(len(edges) - 1, np.int64)
    terms = (search, width, guesses_left - 1)
    cost, worst, unsettled = _floors_of_parts(terms, rest, edges, floors, branching, limit)
    parts = (rest, edges, floors, unsettled)
    cost, worst_searched = raise_floors(settle, terms, parts, cost + len(codes), limit)
    return cost, 1 + max(worst, worst_searched)


@helper
def _floors_of_parts(
    terms: tuple[Search, int, int],
    rest: PackedRows,
    edges: NDArray[np.int64],
    floors: NDArray[np.int64],
    branching: int,
    limit: int,
) -> tuple[int, int, NDArray[np.int64]]:
    """Fill in the floors that need no recursion, stopping early if they reach the limit.

    Returns their sum, the highest `worst` of the parts that they settle, and the other parts,
    smallest first.
    """
    search, width, guesses_left = terms
    total = worst = 0
    by_size = np.empty(len(floors), np.int64)
    for part in range(len(floors)):
        size = edges[part + 1] - edges[part]
        floors[part] = floor_by_size(size, branching, guesses_left)
        total += floors[part]
        at = part
        while at and edges[by_size[at - 1] + 1] - edges[by_size[at - 1]] > size:
            by_size[at] = by_size[at - 1]
            at -= 1
        by_size[at] = part

    first_unsettled = len(by_size)
    for at in range(len(by_size) - 1, -1, -1):
        part = by_size[at]
        codes = part_at(rest, edges, part)
        if total + len(rest) >= limit:
            break
        # The remaining parts have one or two codes, so their floors are their exact costs.
        if len(codes) <= 2:
            worst = max(worst, len(codes))
            break
        floor, part_worst, _ = settle_by_candidate(
            search.table.rule, codes, branching, guesses_left
        )
        if part_worst == UNSETTLED:
            floor, part_worst, _ = _look_up(search, codes, width, guesses_left)
        total += floor - floors[part]
        floors[part] = floor
        worst = max(worst, part_worst)
        if part_worst == UNSETTLED:
            first_unsettled -= 1
            by_size[first_unsettled] = part
    return total, worst, by_size[first_unsettled:]


@helper
def _look_up(search: Search, codes: PackedRows, width: int, guesses_left: int) -> Known:
    """What the memo knows of a set, or else a first floor.

    A cost that was found with no guess limit is a floor under any limit, and is the exact cost if
    its tree fits within the limit.
    """
    digest = digest_of(codes, width)
    known = unlimited = recall(search.memo, digest)
    search.steps_left[0] -= recalling_steps(len(codes))
    if unlimited.worst != UNSETTLED and unlimited.worst <= guesses_left:
        return unlimited
    limited_digest = with_guesses_left(digest, guesses_left)
    if limited_digest != digest:
        known = recall(search.memo, limited_digest)
    if not known.floor:
        known, steps = floor_by_parts(search.table, codes, guesses_left, search.stopped)
        search.steps_left[0] -= steps
        if not search.stopped[0]:
            remember(search.memo, limited_digest, known)
    return Known(max(known.floor, unlimited.floor), known.worst, known.branching)


@helper
def _is_cut_short(search: Search) -> bool:
    return bool(search.steps_left[0] < 0 or search.stopped[0])
