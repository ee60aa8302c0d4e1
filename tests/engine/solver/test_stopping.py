"""Kernels that can run for minutes look at the stop flag as they go through the guesses."""

import threading
import time

import numpy as np
import pytest

from codebreaker_engine import STANDARD, Setup
from codebreaker_engine.budget import UNLIMITED_STEPS
from codebreaker_engine.counting.packed import pack_codes
from codebreaker_engine.solver import warm_up
from codebreaker_engine.solver.exact.costs import NO_LIMIT
from codebreaker_engine.solver.exact.knockout import ranked_guesses
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, least_cost
from codebreaker_engine.solver.kernels import prices
from codebreaker_engine.solver.kernels.greedy import measure_for, pick
from codebreaker_engine.solver.kernels.symmetry import Alike
from codebreaker_engine.solver.kernels.table import full_table


def stop_once_under_way(search):
    """A kernel gives no sign of life, so this goes by the work done and not by the clock."""
    begun = time.process_time()
    while time.process_time() < begun + 0.1:
        time.sleep(0.005)
    search.stopped.fill(True)


@pytest.mark.parametrize(
    "work",
    [
        lambda search, codes: ranked_guesses(search, codes, 10),
        lambda search, codes: least_cost(search, codes, NO_LIMIT, EXACT, 10),
    ],
    ids=["ranking", "first floor"],
)
def test_a_sweep_stops_midway(work):
    warm_up()
    table = full_table(Setup(6, 9))
    codes = table.guesses[np.random.default_rng(1).random(len(table.guesses)) < 0.9]
    # Where all codes hold colour 1, no guess gets every clue, which would end a sweep early.
    codes = codes[codes[:, 1] & 1 == 1]
    search = Search.start(table, new_memo(16))
    threading.Thread(target=stop_once_under_way, args=[search], daemon=True).start()
    work(search, codes)
    whole_sweep = prices.counting_parts_steps(len(codes), len(table.prefixes))
    assert UNLIMITED_STEPS - search.steps_left.item() < whole_sweep / 2
    assert not search.memo.any()


def test_a_stopped_pick_rates_no_guess():
    search, codes = Search.start(full_table(STANDARD), new_memo(1)), pack_codes(STANDARD)
    arguments = (search.table, codes, Alike(0, 0), measure_for("knuth", 1296), search.stopped)
    assert pick(*arguments)[0] == 2 * 256
    search.stopped[0] = True
    assert pick(*arguments)[0] > 2 * 1296
