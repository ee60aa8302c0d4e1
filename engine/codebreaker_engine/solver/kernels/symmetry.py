"""Symmetries of a set of candidates. Of guesses that they make alike, only the lowest is tried.

A symmetry rearranges the pegs and renames the colours, and leaves the set as it was. They are found
from the candidates themselves, so it does not matter how a position was reached. Missing one only
costs time. It must leave the legal guesses as they were too, which a list of guesses may not.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import COLOUR_1_BITS, FIELD, PackedRows
from codebreaker_engine.rules.setup import SMALL_COLOURS, SMALL_PEGS, Setup
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.hashing import mix
from codebreaker_engine.solver.kernels.lanes import lowest_bit

_ALL_BITS = SMALL_PEGS * SMALL_COLOURS
# Rearrangements of pegs are looked for while candidates times arrangements is at most this.
_MAX_PEG_WORK = 4_000_000
# They are held against a list of guesses while it is at most so many times as long as the set.
_MAX_LIST_RATIO = 32

# A number called `renamings` says which changes of colour keep every guess legal. It has four bits
# for each colour, and colours whose bits are equal may be swapped. Where every row is a legal
# guess it is this instead, and two colours may even be given one name.
_ANY_RENAMING = -1
_ANY_SWAP = 0


class Alike(NamedTuple):
    """Colours that can be swapped with each other, the pegs staying as they are."""

    # The `places` bits of the colours that no guess needs, because a lower one is as absent.
    needless: int
    # For each colour that has a lower twin, a byte: the twin, and in the high four bits the colour.
    twins: int


def renamings_of_board(setup: Setup) -> int:
    return _ANY_RENAMING if setup.guess_repeats else _ANY_SWAP


def renamings_of_list(guesses: PackedRows, colours: int) -> int:
    kinds = list(range(colours))
    twins = alike_colours(guesses, colours, _ANY_SWAP).twins
    for pair in sorted(twins.to_bytes(8, signed=True)):
        kinds[pair >> 4] = kinds[pair & 15]
    return sum(kind << 4 * colour for colour, kind in enumerate(kinds))


@helper
def _may_swap(renamings: int, lower: int, higher: int) -> bool:
    return (renamings >> 4 * lower ^ renamings >> 4 * higher) & 15 == 0


@helper
def absent_colours(codes: PackedRows, colours: int, renamings: int) -> Alike:
    """The colours that no candidate has. This is the part of `alike_colours` that costs nothing."""
    held = 0
    for index in range(len(codes)):
        held |= codes[index, 1]
    absent = ~held & (1 << colours) - 1
    if renamings == _ANY_RENAMING:
        return Alike((absent & absent - 1) * COLOUR_1_BITS, 0)
    twins = 0
    while absent & absent - 1:
        lower = lowest_bit(absent)
        absent &= absent - 1
        higher = absent
        while higher and not _may_swap(renamings, lower, lowest_bit(higher)):
            higher &= higher - 1
        if higher:
            twins = twins << 8 | lowest_bit(higher) << 4 | lower
    return Alike(0, twins)


@kernel
def alike_colours(codes: PackedRows, colours: int, renamings: int) -> Alike:
    needless, twins = absent_colours(codes, colours, renamings)
    # For each colour, a digest of the codes that hold it, blind to what the colours are called.
    digests = np.zeros(SMALL_COLOURS, np.int64)
    for index in range(len(codes)):
        places, held = codes[index, 0], codes[index, 1] & FIELD
        while held:
            digests[lowest_bit(held)] += mix(places >> lowest_bit(held) & COLOUR_1_BITS)
            held &= held - 1
    for colour in range(1, colours):
        for lower in range(colour - 1, -1, -1):
            is_like = digests[colour] != 0 and digests[colour] == digests[lower]
            is_like &= _may_swap(renamings, lower, colour)
            # An integer has room for eight pairs.
            if is_like and twins >> 56 == 0 and _can_swap(codes, lower, colour):
                twins = twins << 8 | colour << 4 | lower
                break
    return Alike(needless, twins)


@helper
def _can_swap(codes: PackedRows, lower: int, higher: int) -> bool:
    difference = 0
    for index in range(len(codes)):
        places = codes[index, 0]
        difference += mix(places) - mix(_swap(places, lower, higher))
    return difference == 0


@helper
def _swap(places: int, lower: int, higher: int) -> int:
    either = (places >> lower ^ places >> higher) & COLOUR_1_BITS
    return places ^ either << lower ^ either << higher


@helper
def is_lowest_naming(places: int, alike: Alike) -> bool:
    """Whether alike colours first appear in order. If some leading pegs fail, so does the row."""
    twins = alike.twins
    while twins:
        if places >> (twins & 15) & COLOUR_1_BITS < places >> (twins >> 4 & 15) & COLOUR_1_BITS:
            return False
        twins = twins >> 8 & (1 << 56) - 1
    return places & alike.needless == 0


@kernel
def lowest_namings(rows: PackedRows, alike: Alike) -> NDArray[np.bool_]:
    wanted = np.empty(len(rows), np.bool_)
    for index in range(len(rows)):
        wanted[index] = is_lowest_naming(rows[index, 0], alike)
    return wanted


@helper
def _lowest_naming(places: int, alike: Alike) -> int:
    while True:
        before, twins = places, alike.twins
        while twins:
            places = min(places, _swap(places, twins & 15, twins >> 4 & 15))
            twins = twins >> 8 & (1 << 56) - 1
        if places == before:
            return places


@helper
def _image(places: int, symmetries: NDArray[np.int8], which: int) -> int:
    image = 0
    while places:
        image |= 1 << symmetries[which, lowest_bit(places)]
        places &= places - 1
    return image


@helper
def is_lowest_image(places: int, alike: Alike, symmetries: NDArray[np.int8]) -> bool:
    """Whether no symmetry maps this guess to a lower one."""
    for which in range(len(symmetries)):
        if _lowest_naming(_image(places, symmetries, which), alike) < places:
            return False
    return is_lowest_naming(places, alike)


@helper
def peg_symmetries(codes: PackedRows, pegs: int, colours: int) -> NDArray[np.int8]:
    """The symmetries that move pegs, each as the bit of `places` that every bit goes to."""
    counts = np.zeros(_ALL_BITS, np.int64)
    unmoved = 0
    for index in range(len(codes)):
        places = codes[index, 0]
        unmoved += mix(places)
        while places:
            counts[lowest_bit(places)] += 1
            places &= places - 1

    # A peg can only move to one whose colours are as frequent.
    profiles = np.zeros(pegs, np.int64)
    arrangements = 1
    for peg in range(pegs):
        arrangements *= peg + 1
        for colour in range(colours):
            profiles[peg] += mix(counts[peg * SMALL_COLOURS + colour])
    if arrangements * len(codes) > _MAX_PEG_WORK:
        arrangements = 1

    found = np.empty((arrangements, _ALL_BITS), np.int8)
    total = 0
    moves = np.empty(pegs, np.int64)
    for number in range(1, arrangements):
        if _arrange(number, profiles, moves) and _rename(counts, moves, colours, found[total]):
            moved = 0
            for index in range(len(codes)):
                moved += mix(_image(codes[index, 0], found, total))
            total += moved == unmoved
    return found[:total]


@helper
def kept_by_list(
    symmetries: NDArray[np.int8], guesses: PackedRows, codes: int
) -> tuple[NDArray[np.int8], int]:
    """The symmetries of so many codes that hold for a list of guesses too, and the rows moved.

    For a small set, finding that out would take longer than it saves, so none is kept.
    """
    work = len(symmetries) * len(guesses)
    if len(guesses) > _MAX_LIST_RATIO * codes or work > _MAX_PEG_WORK:
        return symmetries[:0], 0
    total = 0
    for which in range(len(symmetries)):
        difference = 0
        for index in range(len(guesses)):
            places = guesses[index, 0]
            difference += mix(places) - mix(_image(places, symmetries, which))
        if difference == 0:
            for bit in range(_ALL_BITS):
                symmetries[total, bit] = symmetries[which, bit]
            total += 1
    return symmetries[:total], work


@helper
def _arrange(number: int, profiles: NDArray[np.int64], moves: NDArray[np.int64]) -> bool:
    """Write the arrangement with this number into `moves`, unless the profiles rule it out."""
    pegs = len(moves)
    free = (1 << pegs) - 1
    for peg in range(pegs):
        number, skipped = divmod(number, pegs - peg)
        choices = free
        for _ in range(skipped):
            choices &= choices - 1
        moves[peg] = lowest_bit(choices)
        free ^= 1 << moves[peg]
        if profiles[moves[peg]] != profiles[peg]:
            return False
    return True


@helper
def _rename(
    counts: NDArray[np.int64], moves: NDArray[np.int64], colours: int, symmetry: NDArray[np.int8]
) -> bool:
    """Give each colour the first free name that has its counts once the pegs have moved."""
    taken = 0
    for colour in range(colours):
        for name in range(colours):
            suits = taken >> name & 1 == 0
            for peg in range(len(moves)):
                bit, image = peg * SMALL_COLOURS + colour, moves[peg] * SMALL_COLOURS + name
                suits &= counts[bit] == counts[image]
                symmetry[bit] = image
            if suits:
                taken |= 1 << name
                break
        else:
            return False
    return True
