"""Each number of a clue is a sum: so many of certain facts are true. A move is what one sum shows.

If guess 1 2 2 5 got one exact peg, then one of "peg 1 is 1", "peg 2 is 2", "peg 3 is 2" and "peg 4
is 5" is true. Once the notes hold one of them the sum is full, and the rest are false. Once they
deny three, the fourth is needed. The board has sums too, such as one colour for each peg.

Two guesses are compared by taking one sum from the other. If 1 2 3 4 got one more exact peg than
1 2 2 5, then of its pegs 3 and 4, one more is exact than of the other guess's.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from codebreaker_engine.puzzles.notes import Facts, Sheet, above

Turns = tuple[int, ...]
# `markers` are a clue's two numbers together. `room` counts the pegs of the code that earn no
# marker in the sum's turns, which with no turn are all of them.
About = Literal["exact", "markers", "misplaced", "room", "colour", "peg"]
Finding = Literal[
    "full",  # the terms that are known leave room for no other
    "limit",  # they leave no room for so many of one colour
    "needed",  # every term that is still possible must be true
    "short",  # the other colours are too few, so this one is needed
    "swap",  # all that one guess changed in another was for the better
    "elsewhere",  # a colour would be misplaced on any peg but the guess's
    "unpaired",  # it is on another peg all the same, so each one in the guess must be exact
    "too_many",
    "too_few",
]

# About how many words it takes to state a move, with a little more for what is hard to follow.
_COSTS = {"exact": 17, "markers": 18, "misplaced": 24, "room": 16, "colour": 13, "peg": 8}
_COST_OF_FINDING = {
    "limit": 6,
    "short": 5,
    "swap": 4,
    "elsewhere": 8,
    "unpaired": 8,
    "too_many": -3,
    "too_few": -3,
}
_COST_OF_ROOM_BESIDE_A_TURN = 18
_COST_OF_COMPARING = 20


class Move(NamedTuple):
    """The facts `so` that a sum shows, given the facts `needs`.

    A move with an empty `so` is a clash: it shows that no code has all of `needs`.
    """

    cost: int
    needs: Facts
    so: Facts
    sum: "Sum"
    finding: Finding

    @property
    def turns(self) -> Turns:
        return self.sum.turns


@dataclass(slots=True, eq=False)
class Sum:
    """The equation: true facts among `terms` = `number` + true facts among `others`."""

    sheet: Sheet
    about: About
    turns: Turns
    terms: Facts
    number: int
    others: Facts = 0
    # Under generous scoring, a colour counts once for each peg of the guess that has it. Entry n
    # has the terms that count more than n + 1 times.
    again: tuple[Facts, ...] = ()
    # If this is set, `number` is only an upper limit.
    is_ceiling: bool = False
    # A sum about two turns keeps here the sum of each turn that it was made from.
    made_of: tuple["Sum", ...] = ()

    @property
    def reads(self) -> Facts:
        """The facts that its moves depend on."""
        return (read := self.terms | self.others) | read << self.sheet.half

    @property
    def is_comparison(self) -> bool:
        return len(self.turns) == 2 and self.about != "room"

    def count(self, facts: Facts) -> int:
        count = (facts & self.terms).bit_count()
        for terms in self.again:
            count += (facts & terms).bit_count()
        return count

    def moves(self, yes: Facts, no: Facts) -> list[Move]:
        """The moves that add to the notes, or else the clash with them.

        `yes` has the positive facts that the notes hold, and `no` those that they deny.
        """
        terms, others, half = self.terms, self.others, self.sheet.half
        missing = self.number + (others & ~no).bit_count() - self.count(yes)
        spare = self.count(~no) - self.number - (others & yes).bit_count()
        if missing < 0:
            return [self._move("too_many", terms & yes | (others & no) << half, 0)]
        is_comparison = self.is_comparison
        if is_comparison and (others & yes).bit_count() >= self.made_of[1].number:
            # The other guess's clue is accounted for already, and its own sum shows that more
            # plainly.
            return []
        if self.is_ceiling:
            # No term of an upper limit is ever needed, so use a number above the count of terms.
            spare = half
        if spare < 0:
            return [self._move("too_few", (terms & no) << half | others & yes, 0)]
        if is_comparison and self.number == terms.bit_count():
            so = terms | others << half
            return [self._move("swap", 0, so)] if so & ~yes else []
        if not (undecided := terms & ~(yes | no)):
            return []
        if not spare:
            return [self._move("needed", (terms & no) << half | others & yes, terms & ~no)]
        if not missing:
            return [self._move("full", terms & yes | (others & no) << half, (terms & ~yes) << half)]
        if is_comparison or not (counts := undecided & self.sheet.of_counts):
            return []
        # One colour can make several terms true. So some count of it may overshoot the sum, or the
        # sum may be out of reach without it.
        if self.again:
            too_much, needed = (counts & sum(self.again[n - 1 : n]) for n in (missing, spare))
        else:
            too_much, needed = above(counts, missing), above(counts, spare) >> spare
        moves = []
        while needed:
            colour = self.sheet.of_colour(self.sheet.read(needed).colour)
            needs = (terms & no & ~colour) << half | others & yes
            moves.append(self._move("short", needs, needed & colour))
            needed &= ~colour
        if too_much:
            moves.append(self._move("limit", terms & yes | (others & no) << half, too_much << half))
        return moves

    def _move(self, finding: Finding, needs: Facts, so: Facts) -> Move:
        cost = _COSTS[self.about] + _COST_OF_FINDING.get(finding, 0)
        if self.about == "room":
            cost += _COST_OF_ROOM_BESIDE_A_TURN * len(self.turns)
        elif self.is_comparison and finding != "swap":
            cost += _COST_OF_COMPARING if needs & self.others or finding != "needed" else 8
        elif not self.number and self.about != "colour":
            # People look first at clues of zero, so those are cheaper.
            cost -= 8 if self.about == "markers" else 6
        return Move(cost, needs, so, self, finding)


@dataclass(slots=True, eq=False)
class Misplaced(Sum):
    """The sum for a clue's misplaced pegs: a colour's markers that cannot be exact are misplaced.

    Its `others` are all the facts about the guess's colours, since its moves depend on those.
    """

    # Each colour of the guess has a pair: all the facts about it, and the facts that would make one
    # of its pegs exact.
    by_colour: tuple[tuple[Facts, Facts], ...] = ()
    exact: int = 0

    def surplus(self, colour: Facts, places: Facts, yes: Facts, no: Facts) -> tuple[int, Facts]:
        """The fewest misplaced pegs that a colour must earn, and the facts that show it.

        That is its known markers less the most that can be exact, so it may be negative.
        """
        sheet = self.sheet
        by_pegs = (places & ~no).bit_count()
        if not (known := yes & colour & self.terms):
            return -by_pegs, (places & no) << sheet.half
        count, elsewhere = self.count(known) - by_pegs, colour & sheet.of_pegs & yes & ~places
        # Each peg of the code that is elsewhere pairs with a peg of the guess that is not exact.
        paired = min(elsewhere.bit_count(), places.bit_count() - by_pegs)
        if paired > max(0, count):
            count, known = paired, known | elsewhere
        # The code may have too few pegs of this colour left for all the guess's to be exact. If the
        # guess has only one, this is skipped, because a simpler move crosses that peg out.
        left = (colour & sheet.of_counts & ~no).bit_count() - elsewhere.bit_count()
        if places.bit_count() > 1 and (by_count := self.count(known) - left) > count:
            return by_count, known | elsewhere | (colour & sheet.of_counts & no) << sheet.half
        return count, known | (places & no) << sheet.half

    def moves(self, yes: Facts, no: Facts) -> list[Move]:
        if self.count(yes) < self.number:
            return []
        sheet, half, undecided = self.sheet, self.sheet.half, ~(yes | no)
        surpluses = [self.surplus(colour, places, yes, no) for colour, places in self.by_colour]
        missing = self.number - sum([count for count, _ in surpluses if count > 0])
        if missing > 0:
            return []
        sure = sum([needs for count, needs in surpluses if count > 0])
        if missing:
            return [self._move("too_many", sure, 0)]
        moves = []
        for (count, needs), (colour, places) in zip(surpluses, self.by_colour, strict=True):
            markers, room = self.count(yes & colour), (places & ~no).bit_count()
            elsewhere = colour & sheet.of_pegs & ~places
            if markers >= room and count == markers - room:
                # One exact peg fewer, or one marker more, would be one misplaced peg too many.
                if places & undecided:
                    moves.append(self._move("needed", sure | needs, places & ~no))
                elif colour & self.terms & undecided:
                    absent = colour & self.terms & ~yes
                    moves.append(self._move("full", sure | needs, absent << half))
            elif count <= 0 and elsewhere & yes:
                if places & undecided:
                    moves.append(self._move("unpaired", sure | elsewhere & yes, places))
            elif count <= 0 and elsewhere & undecided:
                # On another peg the colour would be misplaced, unless the code has it on all of
                # the guess's pegs too. Any of three things may rule that out.
                copies, too_many = places.bit_count(), colour & sheet.of_counts & no
                if copies > self.exact:
                    moves.append(self._move("elsewhere", sure, elsewhere << half))
                elif places & no or copies + too_many.bit_count() >= sheet.pegs:
                    why = places & no or too_many
                    moves.append(self._move("elsewhere", sure | why << half, elsewhere << half))
        return moves
