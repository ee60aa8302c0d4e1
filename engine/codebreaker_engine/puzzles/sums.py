"""Each number of a clue is a sum: so many of certain facts are true. A move is what one sum shows.

If guess 1 2 2 5 got one exact peg, then one of "peg 1 is 1", "peg 2 is 2", "peg 3 is 2" and "peg 4
is 5" is true. Once the notes hold one of them the sum is full, and the rest are false. Once they
deny three, the fourth is needed. The board has sums too, such as one colour for each peg.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from codebreaker_engine.puzzles.notes import Fact, Facts, Sheet, above

About = Literal[
    "exact", "misplaced", "matches", "leftover", "inexact", "peg", "colour", "total", "codes"
]
Finding = Literal["full", "needed", "too_many", "too_few", "one_of", "at_least", "at_most"]
# These count the pegs of the code that no peg of a guess can be paired with.
LEFTOVERS = ("leftover", "inexact")


class Move(NamedTuple):
    """What a sum shows. A clash shows that no code fits the notes, and so has no facts."""

    sum: "Sum"
    finding: Finding
    so: Facts = 0
    # Another sum, which limits the terms that the two share.
    beside: "Sum | None" = None

    @property
    def turns(self) -> tuple[int, ...]:
        sums = self.sum, self.beside
        return tuple(sorted(one.turn for one in sums if one and one.turn is not None))

    @property
    def length(self) -> int:
        """About the number of short sentences that it takes. Leftovers take an extra one."""
        length = 1 + (self.sum.about in LEFTOVERS)
        return length + 1 + (self.beside.about == "leftover") if self.beside else length


@dataclass(slots=True, eq=False)
class Sum:
    """Exactly `number` of the `terms` are true."""

    sheet: Sheet
    about: About
    turn: int | None
    terms: Facts
    number: int
    # Where the code's pegs are reused, a colour counts as often as the guess has it. Entry n has
    # the terms that count more than n + 1 times.
    again: tuple[Facts, ...] = ()
    # Beside the terms, the facts that its moves depend on.
    also_reads: Facts = 0
    _read: Facts = field(init=False)
    _seen: dict[Facts, list[Move]] = field(init=False)

    def __post_init__(self) -> None:
        read = self.terms | self.also_reads
        self._read, self._seen = read | self.sheet.opposites(read), {}

    def moves(self, notes: Facts) -> list[Move]:
        """Most moves change nothing that this sum reads, so its answers are kept."""
        if (moves := self._seen.get(read := notes & self._read)) is None:
            moves = self._seen[read] = self._moves(
                read & self.sheet.positive, read >> self.sheet.half
            )
        return moves

    def count(self, facts: Facts) -> int:
        count = (facts & self.terms).bit_count()
        for terms in self.again:
            count += (facts & terms).bit_count()
        return count

    def bounds(self, yes: Facts, no: Facts) -> tuple[int, int]:
        """The least and the most of the terms that are true."""
        return self.number, self.number

    def _moves(self, yes: Facts, no: Facts) -> list[Move]:
        """What follows from the positive facts that the notes hold, and those that they deny."""
        missing, spare = self.number - self.count(yes), self.count(~no) - self.number
        if missing < 0 or spare < 0:
            return [Move(self, "too_many" if missing < 0 else "too_few")]
        if not (undecided := self.terms & ~(yes | no)):
            return []
        if not spare:
            return [Move(self, "needed", undecided)]
        if not missing:
            return [Move(self, "full", undecided << self.sheet.half)]
        # A colour may be worth several terms: too many to add, or too many to do without.
        counts = undecided & self.sheet.of_counts
        if self.again:
            too_much, needed = (counts & sum(self.again[n - 1 : n]) for n in (missing, spare))
        else:
            too_much, needed = above(counts, missing), above(counts, spare) >> spare
        moves = [Move(self, "needed", needed)] if needed else []
        return [*moves, Move(self, "full", too_much << self.sheet.half)] if too_much else moves

    def moves_beside(self, other: "Sum", yes: Facts, no: Facts) -> list[Move]:
        """What follows once the other sum has limited the undecided terms that both have."""
        undecided = self.terms & ~(yes | no)
        if (shared := undecided & other.terms).bit_count() < 2:
            return []
        own, missing = undecided ^ shared, self.number - self.count(yes)
        least, most = other.bounds(yes, no)
        least, most = least - other.count(~no & ~shared), most - other.count(yes)
        if most < 1 or least >= shared.bit_count():  # the other sum decides them by itself
            return []
        if least > missing or most + own.bit_count() < missing:
            return [Move(self, "too_many" if least > missing else "too_few", beside=other)]
        if own and 0 < least == missing:
            return [Move(self, "full", own << self.sheet.half, other)]
        if own and most + own.bit_count() == missing and most < shared.bit_count():
            return [Move(self, "needed", own, other)]
        return []

    def choices(self, yes: Facts, no: Facts) -> Facts:
        """Undecided facts of which at least one must be true, if the sum has any."""
        undecided = self.terms & ~(yes | no)
        if self.count(yes) >= self.bounds(yes, no)[0]:
            return 0
        return undecided & ~(undecided << 1 & self.sheet.of_counts & self.sheet.of_counts << 1)


@dataclass(slots=True, eq=False)
class Misplaced(Sum):
    """Of each colour, the matches that cannot be exact are misplaced."""

    # For each colour of the guess: all the facts about it, and those that make an exact peg.
    by_colour: tuple[tuple[Facts, Facts], ...] = ()

    def _surplus(self, yes: Facts, no: Facts) -> list[int]:
        """For each colour, its known matches less the most exact pegs that it could give."""
        counts, pegs = self.sheet.of_counts & ~no, self.sheet.of_pegs & yes
        return [
            self.count(yes & colour)
            - min(
                (places & ~no).bit_count(),
                (colour & counts).bit_count() - (colour & pegs & ~places).bit_count(),
            )
            for colour, places in self.by_colour
        ]

    def sure(self, yes: Facts, no: Facts) -> tuple[Fact, ...]:
        """A fact for each peg of the guess that must be misplaced."""
        colours = (self.sheet.read(places).colour for _, places in self.by_colour)
        surplus = zip(colours, self._surplus(yes, no), strict=True)
        return tuple(Fact("at_least", c, count=1) for c, count in surplus for _ in range(count))

    def _moves(self, yes: Facts, no: Facts) -> list[Move]:
        if self.count(yes) < self.number:
            return []
        surplus = self._surplus(yes, no)
        if missing := self.number - sum([count for count in surplus if count > 0]):
            return [Move(self, "too_many")] if missing < 0 else []
        sheet, undecided = self.sheet, ~(yes | no)
        exact = absent = elsewhere = 0
        for count, (colour, places) in zip(surplus, self.by_colour, strict=True):
            matches, room = self.count(yes & colour), (places & ~no).bit_count()
            if matches >= room and count == matches - room:
                # One exact peg fewer, or one match more, would be one misplaced peg too many.
                exact |= places & undecided
                absent |= 0 if places & undecided else colour & self.terms & undecided
            elif count <= 0 and (colour & sheet.of_counts & ~no).bit_count() <= room:
                # Every peg of this colour in the code would match, so each must be exact.
                elsewhere |= colour & sheet.of_pegs & ~places & undecided
        moves = [Move(self, "full", so << sheet.half) for so in (absent, elsewhere) if so]
        return [Move(self, "needed", exact), *moves] if exact else moves

    def choices(self, yes: Facts, no: Facts) -> Facts:
        return 0


@dataclass(slots=True, eq=False)
class OfColour(Sum):
    """The pegs that have a colour are as many as its count, which the notes only bound."""

    @property
    def counts(self) -> Facts:
        return self.also_reads

    def bounds(self, yes: Facts, no: Facts) -> tuple[int, int]:
        return (self.counts & yes).bit_count(), (self.counts & ~no).bit_count()

    def _moves(self, yes: Facts, no: Facts) -> list[Move]:
        (least, most), places = self.bounds(yes, no), self.terms & ~no
        if places.bit_count() < least:
            return [Move(self, "too_few")]
        if (room := most - (places & yes).bit_count()) < 0:
            return [Move(self, "too_many")]
        if not (undecided := places & ~yes):
            return []
        if places.bit_count() == least:
            return [Move(self, "needed", undecided)]
        return [] if room else [Move(self, "full", undecided << self.sheet.half)]


class Ceiling(Sum):
    """At most `number` of the terms are true."""

    def bounds(self, yes: Facts, no: Facts) -> tuple[int, int]:
        return 0, self.number

    def _moves(self, yes: Facts, no: Facts) -> list[Move]:
        if (room := self.number - self.count(yes)) < 0:
            return [Move(self, "too_many")]
        too_much = above(self.terms & ~(yes | no), room)
        return [Move(self, "full", too_much << self.sheet.half)] if too_much else []
