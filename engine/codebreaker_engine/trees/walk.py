"""The one walk over all codes, which solving, grading and the arena share."""

from collections.abc import Callable

from codebreaker_engine.counting import packed
from codebreaker_engine.rules.scoring import Clue, Row, Turn
from codebreaker_engine.rules.setup import Setup, require_solvable
from codebreaker_engine.trees.tree import Grade, Tree

Player = Callable[[tuple[Turn, ...], int], Row | None]
Settled = Callable[[Row, int, int], None]

# The root has no clue, so it is filed under this placeholder.
_START = Clue(0, 0)


def walk(setup: Setup, choose: Player, settled: Settled | None = None) -> tuple[Tree | None, Grade]:
    """Play a strategy against every code at once, and return its tree and its grade.

    `choose(turns, remaining)` is asked once about each position that some code reaches, depth
    first and in the order of the clues. It returns a legal guess, or None to leave those codes
    uncracked. `settled(lowest code, number of codes, cost)` hears each cost once it is known.
    """
    require_solvable(setup, "Playing every code")
    pegs, max_guesses, packing = setup.pegs, setup.max_guesses, packed.packing_for(setup)
    codes_by_cost = [0] * (max_guesses + 2)
    lowest_uncracked: list[Row] = []
    top: dict[Clue, Tree] = {}
    # This uses a stack, since a game may be thousands of guesses long, too deep for recursion. An
    # entry has a position's turns and codes, then the mapping and the key under which its subtree
    # is to be stored.
    waiting: list[tuple[tuple[Turn, ...], packed.PackedCodes, dict[Clue, Tree], Clue]]
    waiting = [((), packed.scored_codes(setup), top, _START)]
    while waiting:
        turns, codes, branches, clue = waiting.pop()
        if clue.exact == pegs:
            lowest, cost = turns[-1].guess, len(turns)
        elif len(turns) == max_guesses or (guess := choose(turns, len(codes))) is None:
            lowest, cost = packing.lowest_code(codes), max_guesses + 1
            lowest_uncracked.append(lowest)
        elif len(codes) == 1 and packing.lowest_code(codes) == guess:  # most of a tree is leaves
            branches[clue] = Tree(guess)
            lowest, cost = guess, len(turns) + 1
        else:
            below: dict[Clue, Tree] = {}
            branches[clue] = Tree(guess, below)
            for clue, part in reversed(packing.split(codes, guess)):
                turn = Turn(guess, clue.exact, clue.misplaced)
                waiting.append(((*turns, turn), part, below, clue))
            continue
        codes_by_cost[cost] += len(codes)
        if settled:
            settled(lowest, len(codes), cost)

    histogram = {cost: codes for cost, codes in enumerate(codes_by_cost) if codes}
    return top.get(_START), Grade(setup, histogram, min(lowest_uncracked, default=None))
