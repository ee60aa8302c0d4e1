"""What one search has learnt about sets of candidates. Threads share it without a lock.

A set is known by two independent 64-bit digests: one picks its slot, and the other is checked.
The check is stored XORed with the entry, so a slot that two threads wrote at once reads as empty.
A memo serves one table of guesses, so hard mode never shares one with ordinary play.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT
from codebreaker_engine.solver.kernels.compiling import helper
from codebreaker_engine.solver.kernels.hashing import mix

Memo = NDArray[np.int64]
Digest = tuple[int, int]

UNSETTLED = 0


class Known(NamedTuple):
    """What is known of a set's cost."""

    # The cost is at least this. It is 0 when nothing is known.
    floor: int
    # If the floor is the exact cost, this is the most guesses that the best tree takes for a code.
    # Otherwise it is `UNSETTLED`.
    worst: int
    # No guess splits the set, or any subset, into more parts than this, not counting the win.
    branching: int


def new_memo(slots: int) -> Memo:
    return np.zeros((1 << (slots - 1).bit_length(), 2), np.int64)


@helper
def digest_of(codes: PackedRows, width: int) -> Digest:
    """A set's key in the memo. It includes the width, since each width finds different costs."""
    slot = check = mix(width)
    for index in range(len(codes)):
        mixed = mix(codes[index, 0])
        slot += mixed
        check += mix(mixed)
    return slot, check


@helper
def with_guesses_left(digest: Digest, guesses_left: int) -> Digest:
    """A set has an entry for each number of guesses left, and one for no guess limit."""
    if guesses_left > NO_GUESS_LIMIT // 2:
        return digest
    mixed = mix(-guesses_left)
    return digest[0] + mixed, digest[1] + mix(mixed)


@helper
def recall(memo: Memo, digest: Digest) -> Known:
    slot = digest[0] & len(memo) - 1
    entry = memo[slot, 0]
    if memo[slot, 1] ^ entry != digest[1]:
        entry = 0
    return Known(entry >> 14, entry >> 7 & 127, entry & 127)


@helper
def remember(memo: Memo, digest: Digest, known: Known) -> None:
    slot = digest[0] & len(memo) - 1
    entry = known.floor << 14 | known.worst << 7 | known.branching
    memo[slot, 0] = entry
    memo[slot, 1] = entry ^ digest[1]
