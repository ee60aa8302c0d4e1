"""Notes: what a person writes down about the code, held as a set of facts.

A set of facts is the bits of one integer. Its lower half has a bit for each fact that a code may
have, "peg 2 is colour 3" or "there are at least two of colour 3", and its upper half has their
opposites in the same order. Notes only ever gain facts.
"""

import functools
from collections.abc import Iterator
from typing import Literal, NamedTuple

Facts = int
Kind = Literal["is", "is_not", "at_least", "at_most"]


class Fact(NamedTuple):
    """`is` and `is_not` have a peg, counted from 0. `at_least` and `at_most` have a count."""

    kind: Kind
    colour: int
    peg: int | None = None
    count: int | None = None  # type: ignore[assignment]

    @property
    def opposite(self) -> "Fact":
        if self.count is None:
            return self._replace(kind="is" if self.kind == "is_not" else "is_not")
        if self.kind == "at_least":
            return self._replace(kind="at_most", count=self.count - 1)
        return self._replace(kind="at_least", count=self.count + 1)


def each(facts: Facts) -> Iterator[Facts]:
    """The facts one by one, each as a set of its own."""
    while facts:
        yield (lowest := facts & -facts)
        facts ^= lowest


class Sheet:
    """Where each fact of one board has its bit, and the crossing out that needs no explaining."""

    def __init__(self, pegs: int, colours: int, repeats: bool) -> None:
        self.repeats = repeats
        self.pegs = pegs
        self.colours = range(1, colours + 1)
        self.half = 2 * pegs * colours
        self.positive: Facts = (1 << self.half) - 1
        self.of_peg = [sum(self.at(peg, colour) for colour in self.colours) for peg in range(pegs)]
        self.of_pegs: Facts = sum(self.of_peg)
        self.of_counts: Facts = self.positive ^ self.of_pegs
        self._present = sum(self.at_least(1, colour) for colour in self.colours)
        # The notes before any clue: all that the setup allows.
        self.blank: Facts = 0 if repeats else self.opposites(self.of_counts ^ self._present)
        if not repeats and colours == pegs:
            self.blank |= self._present
        self._by_bit = [self._fact_at(bit) for bit in range(2 * self.half)]
        self._of_one_colour = (1 << 2 * pegs) - 1

    def at(self, peg: int, colour: int) -> Facts:
        return 1 << 2 * self.pegs * (colour - 1) + peg

    def at_least(self, count: int, colour: int) -> Facts:
        return 1 << 2 * self.pegs * (colour - 1) + self.pegs + count - 1

    def of_colour(self, colour: int) -> Facts:
        return self._of_one_colour << 2 * self.pegs * (colour - 1)

    def opposites(self, facts: Facts) -> Facts:
        return facts >> self.half | (facts & self.positive) << self.half

    def undecided(self, notes: Facts) -> Facts:
        """The positive facts that the notes neither hold nor deny."""
        return self.positive & ~(notes | notes >> self.half)

    def read(self, facts: Facts) -> Fact:
        """The last of the facts."""
        return self._by_bit[facts.bit_length() - 1]

    def _fact_at(self, bit: int) -> Fact:
        denied, bit = divmod(bit, self.half)
        index, place = divmod(bit, 2 * self.pegs)
        if place < self.pegs:
            return Fact("is_not" if denied else "is", index + 1, peg=place)
        count = place - self.pegs + 1 - denied
        return Fact("at_most" if denied else "at_least", index + 1, count=count)

    def read_all(self, facts: Facts) -> tuple[Fact, ...]:
        return tuple(map(self.read, each(facts)))

    def strongest(self, facts: Facts) -> Facts:
        """Without the counts that go without saying, as "at least one" does beside two."""
        least, most = facts & self.of_counts, facts & self.of_counts << self.half
        return facts & ~(least >> 1 & least) & ~(most << 1 & most)

    def worth(self, facts: Facts) -> int:
        """The colours that they cross off pegs. A colour known to be in the code counts as two."""
        crosses = facts >> self.half & self.of_pegs
        return crosses.bit_count() + 2 * (facts & self.of_counts).bit_count()

    def colours_by_peg(self, notes: Facts) -> tuple[tuple[int, ...], ...]:
        denied, width = notes >> self.half, 2 * self.pegs
        return tuple(
            tuple(
                [colour for colour in self.colours if not denied >> width * (colour - 1) + peg & 1]
            )
            for peg in range(self.pegs)
        )

    def counts(self, notes: Facts) -> tuple[tuple[int, int], ...]:
        sure, possible = notes & self.of_counts, ~(notes >> self.half) & self.of_counts
        by_colour = map(self.of_colour, self.colours)
        return tuple(
            [((sure & its).bit_count(), (possible & its).bit_count()) for its in by_colour]
        )

    def after(self, notes: Facts, facts: Facts) -> Facts:
        """The notes with more facts, and with the bookkeeping that these bring.

        A peg has one colour. A colour's count lies between the pegs that have it and those that
        could, and the counts leave room for each other. Without repeats, a placed colour is on no
        other peg. Only undecided facts are decided, so a clash stays for a sum to point out.
        """
        yes, no = (notes | facts) & self.positive, (notes | facts) >> self.half
        width, block = 2 * self.pegs, self._of_one_colour
        changed = facts & self.positive | facts >> self.half
        while changed:
            while changed:
                shift = (changed.bit_length() - 1) // width * width
                changed &= ~(block << shift)
                more = _tidied(self.pegs, self.repeats, yes >> shift & block, no >> shift & block)
                yes |= more[0] << shift
                no |= more[1] << shift
            decided = yes | no
            for choices in self.of_peg:
                if yes & choices:
                    no |= choices & ~yes
                elif (left := choices & ~no).bit_count() == 1:
                    yes |= left
            # To strike out a whole colour for want of room is worth a step, so that is left.
            room = self.pegs - (yes & self.of_counts).bit_count()
            no |= above(self.of_counts & ~(yes | no), room) & ~self._present
            changed = (yes | no) ^ decided
        return yes | no << self.half


@functools.lru_cache(maxsize=16_384)
def _tidied(pegs: int, repeats: bool, yes: Facts, no: Facts) -> tuple[Facts, Facts]:
    """The facts of one colour that are held and denied, once its pegs and its count agree."""
    places = (1 << pegs) - 1
    placed = (yes & places).bit_count()
    least = max(placed, (yes >> pegs).bit_length())
    lowest_denied = (no >> pegs & -(no >> pegs)).bit_length() or pegs + 1
    most = min(pegs - (no & places).bit_count(), lowest_denied - 1)
    yes |= ((1 << least) - 1) << pegs & ~no
    no |= places >> most << most + pegs & ~yes
    if placed == most and not (placed and repeats):
        no |= places & ~yes
    return yes, no


def above(counts: Facts, room: int) -> Facts:
    """Those of the facts about counts that have `room` more of the set just below them."""
    for _ in range(room):
        counts &= counts << 1
    return counts


sheet_for = functools.cache(Sheet)
