"""What compiled work costs, in the budget's steps of about a nanosecond.

A search that the budget cuts short plays the best guess that it has found, so a change to any of
these can change unproven hints.
"""

from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.kernels.compiling import formula
from codebreaker_engine.solver.kernels.lanes import LANES

# This is the cost of starting a search from Python.
CALL_STEPS = 15_000


def packing_steps(setup: Setup, candidates: int) -> int:
    """Listing the candidates and the legal guesses, and looking for alike colours."""
    steps = 50_000 + 150 * candidates
    if setup.among:
        steps += 100 * setup.size
    if setup.guess_among:  # A list's table of guesses is seldom cached.
        return steps + 2 * table_steps(setup.size)
    return steps + 70 * int(setup.colours**setup.pegs)


@formula
def table_steps(guesses: int) -> int:
    return 150 * guesses


def piece_steps(guesses: int) -> int:
    """Laying out guesses in several tables, each small enough to stay in the CPU's cache."""
    return 40 * guesses


@formula
def hard_table_steps(codes: int) -> int:
    """The table of a set's own candidates, which is small enough to stay in the CPU's cache."""
    return 1_000 + 20 * codes


def picking_steps(codes: int, guesses: int) -> int:
    """A greedy strategy's look at every guess."""
    return (guesses // LANES + 1) * (2_000 + 30 * codes)


@formula
def counting_parts_steps(codes: int, blocks: int) -> int:
    """Counting the parts that each guess makes, for so many blocks of guesses."""
    return 500 + blocks * (10 + 8 * codes)


@formula
def symmetry_steps(codes: int, arrangements: int) -> int:
    """Looking for alike colours, and trying so many arrangements of the pegs."""
    return 100 * codes + arrangements * (200 + 12 * codes)


@formula
def ranking_steps(codes: int, blocks: int, arrangements: int, kept: int) -> int:
    """Sizing the parts that each guess makes, and keeping the best guesses in order."""
    return 2_000 + symmetry_steps(codes, arrangements) + blocks * (150 + 20 * codes) + 100 * kept


@formula
def moving_pegs_steps(rows: int) -> int:
    """Applying a symmetry to so many rows of a list."""
    return 12 * rows


def codes_ranked_in(steps: int, guesses: int) -> int:
    """About how many codes a ranking of so many guesses can use, in so many steps."""
    return steps // (100 + 20 * guesses // LANES)


def guesses_ranked_in(steps: int, codes: int) -> int:
    """About how many guesses can be laid out in pieces and ranked, in so many steps."""
    return steps * LANES // (piece_steps(LANES) + 150 + 20 * codes)


def playing_out_steps(codes: int, guesses: int) -> int:
    """About the least that it takes to play a guess out against every code, with a width of 1."""
    return codes * guesses // 4


def rough_ranking_steps(guesses: int) -> int:
    """Making the guesses' table, and ranking them by a few hundred codes."""
    return table_steps(guesses) + 500 * guesses


@formula
def splitting_steps(codes: int) -> int:
    """Sorting codes into the parts of one guess."""
    return 400 + 12 * codes


@formula
def recalling_steps(codes: int) -> int:
    """Looking a set up in the memo."""
    return 200 + 10 * codes
