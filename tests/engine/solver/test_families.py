import random

import pytest

from codebreaker_engine import Setup
from codebreaker_engine.counting.packed import pack_codes, packing_for, scored_codes
from codebreaker_engine.solver.exact.costs import NO_LIMIT
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, least_cost
from codebreaker_engine.solver.kernels.table import full_table, search_table

SETUPS = {
    "5x8": Setup(5, 8),
    "5x6, generous": Setup(5, 6, scoring="generous"),
    "4x10, no colour twice": Setup(4, 10, repeats=False, guess_repeats=False),
    "6x4": Setup(6, 4),
    "8x3, generous": Setup(8, 3, scoring="generous"),
    "4x11": Setup(4, 11),
}


@pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
def test_passing_over_families_changes_no_outcome_and_no_floor(setup):
    rng, every_code = random.Random(3), pack_codes(setup)
    tables = search_table(setup), full_table(setup)
    assert [len(table.families.heads) > 0 for table in tables] == [True, False]
    for _ in range(20):
        # Like real candidates, these agree on a clue, and some colours may be in none of them.
        guess = packing_for(setup).unpack(rng.choice(every_code)[0])
        _, part = rng.choice(packing_for(setup).split(scored_codes(setup), guess))
        places = sorted(rng.sample([code[0] for code in part], min(len(part), rng.randint(4, 40))))
        codes = every_code[every_code[:, 0].searchsorted(places)]
        # A limit of 1 stops at the first floor, and two guesses left make that floor the cost.
        for limit, left in (1, 9), (NO_LIMIT, 2), (3 * len(codes), 9):
            quick, plain = (
                least_cost(Search.start(table, new_memo(2**12)), codes, limit, EXACT, left)
                for table in tables
            )
            assert quick == plain
