"""Makes the solver's table of openings: python -m scripts.choose_openings

Each pattern of colours is played out against every code. In the first round a quick search makes
the later guesses. The few patterns that come near the winner go to a final, in which `best` makes
the guesses that matter most.
"""

import itertools
import json

from codebreaker_engine import Budget, Row, Setup
from codebreaker_engine.counting.packed import PackedRows, pack_codes, packing_for
from codebreaker_engine.rules.setup import LARGE_LIMITS, SOLVABLE_PEGS
from codebreaker_engine.solver.books.opening_books import book_for
from codebreaker_engine.solver.books.openings import TABLE_FILE, usual_form
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, NO_LIMIT
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import Search, least_cost
from codebreaker_engine.solver.hints.best import search_for_best
from codebreaker_engine.solver.hints.guesses import Guesses
from codebreaker_engine.solver.kernels.clues import PackedRow, rule_of
from codebreaker_engine.solver.kernels.parts import parts_of

ENTRANTS, FINALISTS = 6, 3
# To reach the final, a pattern must be behind the winner by at most this share of the total, or by
# this many guesses if that is more.
NEAR_SHARE, NEAR_GUESSES = 0.006, 150
# These are how many guesses the quick search chooses from, in the first round and in the final.
FIRST_TABLE, FINAL_TABLE = 1024, 8192
# In the final, `best` chooses wherever more than this share of the codes is left.
LARGE_SHARE = 1 / 50


def boards() -> list[Setup]:
    sizes = itertools.product(range(2, SOLVABLE_PEGS + 1), LARGE_LIMITS["colours"])
    setups = itertools.starmap(Setup, sizes)
    return [setup for setup in setups if setup.is_solvable and not book_for(setup)]


def choose_opening(setup: Setup) -> Row | None:
    """The best opening found, or None if a hint proves one."""
    packing, codes = packing_for(setup), pack_codes(setup)
    if search_for_best(setup, codes, Budget(), NO_GUESS_LIMIT).proven_cost:
        return None
    # A shortlist can hold one pattern several times, with its colours in another order.
    ranked = Guesses(setup, codes, Budget()).shortlist(1000, Budget().left)
    patterns = dict.fromkeys(usual_form(packing.unpack(places)) for places, _ in ranked)
    entrants = [packing.pack(pattern) for pattern in patterns][:ENTRANTS]
    totals = {guess: _total(setup, codes, guess, FIRST_TABLE, setup.size) for guess in entrants}
    best = sorted(totals, key=totals.__getitem__)[:FINALISTS]
    near = totals[best[0]] + max(NEAR_SHARE * totals[best[0]], NEAR_GUESSES)
    best = [guess for guess in best if totals[guess] <= near]
    if len(best) > 1:
        large = setup.size * LARGE_SHARE
        best.sort(key=lambda guess: _total(setup, codes, guess, FINAL_TABLE, large))
    return packing.unpack(best[0][0])


def _total(setup: Setup, codes: PackedRows, guess: PackedRow, table: int, large: float) -> int:
    """Total guesses after this one. `best` plays parts above `large`, a quick search the rest."""
    total = len(codes)
    for part in parts_of(rule_of(setup), codes, guess):
        if len(part) > large:
            reply, proven_cost, _ = search_for_best(setup, part, Budget(), NO_GUESS_LIMIT)
            packed = packing_for(setup).pack(reply)
            total += proven_cost or _total(setup, part, packed, table, large)
        else:
            search = Search.start(Guesses(setup, part, Budget()).table_of(table), new_memo(2**16))
            total += least_cost(search, part, NO_LIMIT, 1, NO_GUESS_LIMIT).cost
    return total


def main() -> None:
    table = {}
    for setup in boards():
        if opening := choose_opening(setup):
            board = f"{setup.pegs}x{setup.colours}"
            table[board] = "".join(map(str, opening))
            print(board, table[board], flush=True)
    TABLE_FILE.write_text(json.dumps(table, indent=2) + "\n")


if __name__ == "__main__":
    main()
