"""Notes: what a person writes down about the code, held as a set of facts.

A set of facts is the bits of one integer. Its lower half has a bit for each fact that a code may
have, "peg 2 is colour 3" or "there are at least two of colour 3", and its upper half has their
opposites in the same order. Notes only ever gain facts.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

Facts = int
Kind = Literal["is", "is_not", "at_least", "at_most"]
# A chore is one inference that is too obvious to explain, such as "peg 1 is 3, so it is not 4". It
# is a pair: the facts that it needs, and the facts that it adds.
Chore = tuple[Facts, Facts]


class Fact(NamedTuple):
    """`is` and `is_not` have a peg, counted from 0. `at_least` and `at_most` have a count."""

    kind: Kind
    colour: int
    peg: int | None = None
    count: int | None = None  # type: ignore[assignment]


def each(facts: Facts) -> Iterator[Facts]:
    """The facts one by one, each as a set of its own."""
    while facts:
        yield (lowest := facts & -facts)
        facts ^= lowest


class Sheet:
    """Maps each fact about one board to its bit, and draws the conclusions that are obvious."""

    def __init__(self, pegs: int, colours: int, repeats: bool) -> None:
        self.repeats = repeats
        self.pegs = pegs
        self.colours = range(1, colours + 1)
        self.half = 2 * pegs * colours
        self.positive: Facts = (1 << self.half) - 1
        self.of_peg = [sum(self.at(peg, colour) for colour in self.colours) for peg in range(pegs)]
        self.of_pegs: Facts = sum(self.of_peg)
        self.of_counts: Facts = self.positive ^ self.of_pegs
        self.present = sum(self.at_least(1, colour) for colour in self.colours)
        self.crosses, self.absent = self.opposites(self.of_pegs), self.opposites(self.present)
        # The notes before any clue hold only what follows from the setup.
        self.blank: Facts = 0 if repeats else self.opposites(self.of_counts ^ self.present)
        if not repeats and colours == pegs:
            self.blank |= self.present
        self._by_bit = [self._fact_at(bit) for bit in range(2 * self.half)]
        self._by_fact = {fact: 1 << bit for bit, fact in enumerate(self._by_bit)}
        self._of_one_colour = (1 << 2 * pegs) - 1
        self._bookkeeping = list(map(self._bookkeeping_of, self._by_bit))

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
        """The fact that the highest set bit stands for."""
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

    def write_all(self, facts: Iterable[Fact]) -> Facts:
        return sum([self._by_fact[fact] for fact in facts])

    def left_by(self, notes: Facts, crosses: Facts) -> Facts:
        """The fact "this peg is that colour", if the crosses leave one peg one colour. Else 0."""
        choices, crossed = self.of_peg[self.read(crosses).peg or 0], crosses >> self.half
        left = choices & ~(notes >> self.half | crossed)
        return left if crosses == (crossed & choices) << self.half and left.bit_count() == 1 else 0

    def strongest(self, facts: Facts) -> Facts:
        """Drop each count that another implies, as "at least two" implies "at least one"."""
        least, most = facts & self.of_counts, facts & self.of_counts << self.half
        return facts & ~(least >> 1 & least) & ~(most << 1 & most)

    def worth(self, facts: Facts) -> int:
        """How much the facts tell: 1 for a colour crossed off a peg, 2 for each "at least"."""
        return (facts & self.crosses).bit_count() + 2 * (facts & self.of_counts).bit_count()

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

    def after(self, notes: Facts, facts: Facts) -> tuple[Facts, list[Chore]]:
        """Add facts and their obvious consequences to the notes. Also returns the chores done.

        Three rules are applied. A peg has one colour. A colour's count is at least the pegs known
        to have it, and at most the pegs that still could. Without repeats, a placed colour is on no
        other peg. A consequence that contradicts the notes is left out, so that a sum finds the
        clash and can explain it.
        """
        half, chores = self.half, []
        # All facts of one wave are handled before any of their consequences. Otherwise, when two
        # colours are ruled out together, the second could seem to be the only one left for a peg.
        wave, following, notes = facts & ~notes, 0, notes | facts
        while wave:
            bit = wave.bit_length() - 1
            wave ^= (fact := 1 << bit)
            implied, alike, by_count, peg = self._bookkeeping[bit]
            found = [(fact, implied)]
            if alike:
                found.append((same := notes & alike, by_count[same.bit_count()]))
                if (left := peg & ~notes).bit_count() == 1:
                    found.append((peg ^ left, left >> half))
            for needs, so in found:
                if (so := so & ~notes) and (so := so & ~(notes >> half | notes << half)):
                    notes, following = notes | so, following | so
                    chores.append((needs, so))
            if not wave:
                wave, following = following, 0
        return notes, chores

    def _bookkeeping_of(self, fact: Fact) -> tuple[Facts, Facts, list[Facts], Facts]:
        """The four things that `after` needs to know about a fact.

        The first is what the fact implies by itself. The others are empty unless it is about a peg:
        the same fact for each peg, the counts that follow when n of those hold, and for a cross,
        all the crosses of its peg.
        """
        its = self.of_colour(fact.colour)
        places, counts = its & self.of_pegs, its & self.of_counts
        # Entry n says that there are at least n of the colour.
        least = [counts & (counts & -counts) * ((1 << n) - 1) for n in range(self.pegs + 1)]
        most = [self.opposites(counts ^ facts) for facts in least]
        if fact.peg is None:
            count = fact.count or 0
            if fact.kind == "at_least":
                return least[count], 0, [], 0
            return most[count] | (0 if count else self.opposites(places)), 0, [], 0
        choices = self.of_peg[fact.peg]
        if fact.kind == "is_not":
            return 0, self.opposites(places), most[::-1], self.opposites(choices)
        rivals = (choices | (0 if self.repeats else places)) ^ self.at(fact.peg, fact.colour)
        return self.opposites(rivals), places, least, 0


def above(counts: Facts, room: int) -> Facts:
    """Keep each "at least n" whose `room` lower counts of that colour are in the set too."""
    for _ in range(room):
        counts &= counts << 1
    return counts


sheet_for = functools.cache(Sheet)
