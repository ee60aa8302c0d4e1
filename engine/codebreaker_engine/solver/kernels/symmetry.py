"""Symmetries of a set of candidates. Of guesses that they make alike, only the lowest is tried.

A symmetry rearranges the pegs and renames the colours, and leaves the set as it was. They are found
from the candidates themselves, so it does not matter how a position was reached. Missing one only
costs time. It must leave the legal guesses as they were too, which a list of guesses may not.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.counting.packed import PackedRows
from codebreaker_engine.rules.setup import WORD_BITS, Setup
from codebreaker_engine.solver.kernels.clues import ClueRule
from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.hashing import mix
from codebreaker_engine.solver.kernels.lanes import count_bits, lowest_bit

# Every arrangement of the pegs is tried if there are at most 720, and if arrangements times
# candidates is at most 4 million. Otherwise only swaps of two pegs are tried, which find most of
# the same equivalent guesses.
_MAX_ARRANGEMENTS = 720
_MAX_PEG_WORK = 4_000_000
# Symmetries are checked against a list of legal guesses only if the list is at most this many times
# as long as the set of candidates. Otherwise none is used.
_MAX_LIST_RATIO = 32

# Several **groups** of colours are packed in one word. Each field holds one group, with a bit for
# each of its colours. `renamings` is such a word: swapping two colours of one group keeps every
# guess legal. Where every row is a legal guess, `renamings` is this value instead, which also
# allows two colours to be merged.
_ANY_RENAMING = -1

# `symmetries[which, bit]` is the bit of `places` to which that symmetry moves that bit.
Symmetries = NDArray[np.int8]


class Alike(NamedTuple):
    """Colours that can be swapped with each other, the pegs staying as they are."""

    # Colours that no candidate has are interchangeable, so guesses need only the lowest of them.
    # These are the `places` bits of the others.
    needless: int
    # These are the groups of the remaining colours that can be swapped.
    twins: int


def renamings_of_board(setup: Setup) -> int:
    return _ANY_RENAMING if setup.guess_repeats else (1 << setup.colours) - 1


def renamings_of_list(rule: ClueRule, guesses: PackedRows, colours: int) -> int:
    return alike_colours(rule, guesses, (1 << colours) - 1).twins


@helper
def _with_group(groups: int, group: int, width: int) -> int:
    """Add a group, if it has two colours or more and the word has room."""
    has_room = groups >> WORD_BITS - width == 0
    return groups << width | group if group & group - 1 and has_room else groups


@helper
def _next_group(groups: int, width: int) -> tuple[int, int]:
    """Take one group off a word of groups, and return it and the rest."""
    return groups & (1 << width) - 1, groups >> width & (1 << WORD_BITS - width) - 1


@helper
def absent_colours(rule: ClueRule, codes: PackedRows, renamings: int) -> Alike:
    """The colours that no candidate has. This is the part of `alike_colours` that costs nothing."""
    _, _, width, firsts = rule
    absent = (1 << width) - 1
    for index in range(len(codes)):
        absent &= ~codes[index, 1]
    if renamings == _ANY_RENAMING:
        return Alike((absent & absent - 1) * firsts, 0)
    twins = 0
    while renamings:
        swappable, renamings = _next_group(renamings, width)
        twins = _with_group(twins, swappable & absent, width)
    return Alike(0, twins)


@kernel
def alike_colours(rule: ClueRule, codes: PackedRows, renamings: int) -> Alike:
    _, _, width, firsts = rule
    field = (1 << width) - 1
    needless, twins = absent_colours(rule, codes, renamings)
    # For each colour, a digest of the codes that hold it, blind to what the colours are called.
    digests = np.zeros(width, np.int64)
    for index in range(len(codes)):
        places, held = codes[index, 0], codes[index, 1] & field
        while held:
            digests[lowest_bit(held)] += mix(places >> lowest_bit(held) & firsts)
            held &= held - 1
    renamings = field if renamings == _ANY_RENAMING else renamings
    while renamings:
        ungrouped, renamings = _next_group(renamings, width)
        # The word may not have room for every group. The colours that were never played are the
        # largest group and usually the highest colours, so the search starts from the top.
        for colour in range(width - 1, 0, -1):
            if ungrouped >> colour & 1 and digests[colour]:
                group = 1 << colour
                for lower in range(colour):
                    is_like = ungrouped >> lower & 1 and digests[lower] == digests[colour]
                    if is_like and _can_swap(codes, firsts, lower, colour):
                        group |= 1 << lower
                twins = _with_group(twins, group, width)
                ungrouped ^= group
    return Alike(needless, twins)


@helper
def _can_swap(codes: PackedRows, firsts: int, lower: int, higher: int) -> bool:
    difference = 0
    for index in range(len(codes)):
        places = codes[index, 0]
        either = (places >> lower ^ places >> higher) & firsts
        difference += mix(places) - mix(places ^ either << lower ^ either << higher)
    return difference == 0


@helper
def _lowest_naming(rule: ClueRule, places: int, twins: int) -> int:
    """The row with each group's colours renamed, so that they first appear in order."""
    pegs, _, width, firsts = rule
    while twins:
        unmet, twins = _next_group(twins, width)
        names, renamed = unmet, places & ~(unmet * firsts)
        for field in range(pegs - 1, -1, -1):
            met = places >> field * width & unmet
            if met:
                renamed |= (places >> lowest_bit(met) & firsts) << lowest_bit(names)
                names &= names - 1
                unmet ^= met
        places = renamed
    return places


@helper
def is_lowest_naming(rule: ClueRule, places: int, alike: Alike) -> bool:
    """Whether alike colours first appear in order. If some leading pegs fail, so does the row."""
    return places & alike.needless == 0 and _lowest_naming(rule, places, alike.twins) == places


@helper
def _image(places: int, symmetries: Symmetries, which: int) -> int:
    image = 0
    while places:
        image |= 1 << symmetries[which, lowest_bit(places)]
        places &= places - 1
    return image


@helper
def is_lowest_image(rule: ClueRule, places: int, alike: Alike, symmetries: Symmetries) -> bool:
    """Whether no symmetry maps this guess to a lower one."""
    if not is_lowest_naming(rule, places, alike):
        return False
    for which in range(len(symmetries)):
        image = _lowest_naming(rule, _image(places, symmetries, which), alike.twins)
        if np.uint64(image) < np.uint64(places):
            return False
    return True


@kernel
def lowest_images(
    rule: ClueRule, rows: PackedRows, alike: Alike, symmetries: Symmetries
) -> NDArray[np.bool_]:
    wanted = np.empty(len(rows), np.bool_)
    for index in range(len(rows)):
        wanted[index] = is_lowest_image(rule, rows[index, 0], alike, symmetries)
    return wanted


@kernel
def peg_symmetries(rule: ClueRule, codes: PackedRows, colours: int) -> tuple[Symmetries, int]:
    """The symmetries that move pegs, and the number of arrangements that were tried."""
    pegs, _, width, _ = rule
    counts = np.zeros(WORD_BITS, np.int64)
    unmoved = 0
    for index in range(len(codes)):
        places = codes[index, 0]
        unmoved += mix(places)
        while places:
            counts[lowest_bit(places)] += 1
            places &= places - 1

    # A peg can only swap with one whose colours are as frequent. `partners` has a bit for each
    # such peg, from itself down.
    profiles, partners = np.zeros(pegs, np.int64), np.zeros(pegs, np.int64)
    arrangements = 1
    for peg in range(pegs):
        for colour in range(colours):
            profiles[peg] += mix(counts[peg * width + colour])
        for other in range(peg + 1):
            partners[peg] |= (profiles[other] == profiles[peg]) << peg - other
        arrangements *= count_bits(partners[peg])
    tries_all = arrangements <= _MAX_ARRANGEMENTS and arrangements * len(codes) <= _MAX_PEG_WORK

    found = np.empty((arrangements if tries_all else pegs * pegs, WORD_BITS), np.int8)
    moves = np.zeros(pegs, np.int64)
    total, tried, number = 0, 0, 1
    while number < arrangements:
        to_next_swap = _arrange(number, partners, moves)
        number += 1 if tries_all else to_next_swap
        tried += 1
        if _rename(counts, moves, colours, width, found[total]):
            moved = 0
            for index in range(len(codes)):
                moved += mix(_image(codes[index, 0], found, total))
            total += moved == unmoved
    return found[:total], tried


@helper
def kept_by_list(symmetries: Symmetries, guesses: PackedRows, codes: int) -> tuple[Symmetries, int]:
    """Keep the symmetries that also map a list of guesses to itself. Also returns the work done.

    If the set of `codes` candidates is small, checking would take longer than it saves, so none is
    kept.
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
            for bit in range(WORD_BITS):
                symmetries[total, bit] = symmetries[which, bit]
            total += 1
    return symmetries[:total], work


@helper
def _arrange(number: int, partners: NDArray[np.int64], moves: NDArray[np.int64]) -> int:
    """Write the arrangement with this number into `moves`, and return its top digit's place value.

    The number has a digit for each peg, which picks the partner that it swaps with, as in a
    shuffle. A digit of 0 picks the peg itself, so a number with one other digit is a single swap.
    """
    top = place = 1
    for peg in range(len(moves)):
        choices = partners[peg]
        digit = number // place % count_bits(choices)
        top = place if digit else top
        place *= count_bits(choices)
        for _ in range(digit):
            choices &= choices - 1
        other = peg - lowest_bit(choices)
        moves[peg] = moves[other]
        moves[other] = peg
    return top


@helper
def _rename(
    counts: NDArray[np.int64],
    moves: NDArray[np.int64],
    colours: int,
    width: int,
    symmetry: NDArray[np.int8],
) -> bool:
    """Give each colour the first free name that has its counts once the pegs have moved."""
    taken = 0
    for colour in range(colours):
        for name in range(colours):
            if taken >> name & 1:
                continue
            suits = True
            for peg in range(len(moves)):
                bit, image = peg * width + colour, moves[peg] * width + name
                suits &= counts[bit] == counts[image]
                symmetry[bit] = image
            if suits:
                taken |= 1 << name
                break
        else:
            return False
    return True
