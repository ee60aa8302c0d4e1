"""Clues as compiled code sees them. Each is one key: `exact * (pegs + 1) + misplaced`."""

import numpy as np

from codebreaker_engine.counting.packed import packing_for
from codebreaker_engine.rules.setup import SOLVABLE_PEGS, Setup
from codebreaker_engine.solver.kernels.compiling import formula, helper
from codebreaker_engine.solver.kernels.lanes import count_bits

STANDARD, GENEROUS, EXACT_ONLY = range(3)
_NUMBERS = {"standard": STANDARD, "generous": GENEROUS, "exact_only": EXACT_ONLY}

# A row as its (places, colours).
PackedRow = tuple[int, int]
# A rule is the number of pegs, the scoring's number, and the packing's `width` and `firsts`. It is
# a plain tuple because a named one would slow each call from Python.
ClueRule = tuple[int, int, int, int]

# A set of clues is a 64-bit word with a bit for each key. With 8 pegs the keys go up to 72, so a
# key's bit is min(key, KEY_FOLD - key). That puts 63, 64 and 72 on 59, 58 and 50, which no clue
# uses.
KEY_FOLD = 122


def rule_of(setup: Setup) -> ClueRule:
    packing = packing_for(setup)
    return setup.pegs, _NUMBERS[setup.scoring], packing.width, packing.firsts


@helper
def clue_key(rule: ClueRule, code: PackedRow, guess: PackedRow) -> int:
    pegs, scoring, width, firsts = rule
    exact: int = count_bits(code[0] & guess[0])
    if scoring == EXACT_ONLY:
        return exact * (pegs + 1)
    held = (code[1] & (1 << width) - 1) * firsts if scoring == GENEROUS else code[1]
    matches: int = count_bits(held & guess[1])
    return exact * pegs + matches


@helper
def winning_key(pegs: int) -> int:
    return pegs * (pegs + 1)


@formula
def count_clues(rule: ClueRule) -> int:
    """How many clues can occur, which bounds the number of parts that a guess can make."""
    pegs, scoring, _, _ = rule
    if scoring == EXACT_ONLY:
        return pegs + 1
    return (pegs + 1) * (pegs + 2) // 2 - (scoring == STANDARD)


def _clue_keys(pegs: int, scoring: int) -> list[int]:
    """The keys of the clues that can occur, the win's first.

    With all pegs exact but one, that one can be misplaced only under generous scoring.
    """
    return [
        exact * (pegs + 1) + misplaced
        for exact in range(pegs, -1, -1)
        for misplaced in range(1 if scoring == EXACT_ONLY else pegs - exact + 1)
        if scoring == GENEROUS or (exact, misplaced) != (pegs - 1, 1)
    ]


# The most clues of any rule, rounded up to whole groups of four.
MAX_CLUES = -(-len(_clue_keys(SOLVABLE_PEGS, GENEROUS)) // 4) * 4
# `CLUE_KEYS[scoring, pegs]` has the keys of the clues that can occur, padded to `MAX_CLUES`.
CLUE_KEYS = np.array(
    [
        [np.resize(_clue_keys(pegs, scoring), MAX_CLUES) for pegs in range(SOLVABLE_PEGS + 1)]
        for scoring in _NUMBERS.values()
    ],
    np.uint8,
)
