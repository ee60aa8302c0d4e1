"""Finds the facts that some turns force by looking at every code, which gives no reasons."""

import itertools
from collections.abc import Sequence

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.bitsets import all_codes, row_sets_for
from codebreaker_engine.puzzles.notes import Facts, each, sheet_for
from codebreaker_engine.rules.setup import Setup


class Codes:
    """Converts between sets of facts and sets of codes, and charges the budget for it."""

    def __init__(self, setup: Setup, budget: Budget) -> None:
        self.sheet = sheet = sheet_for(setup.pegs, setup.colours, setup.repeats)
        self.sets = sets = row_sets_for(setup)
        self.every = all_codes(setup)
        self.are_listed = bool(setup.among)
        self._budget = budget
        self.price = prices.set_operation_steps(setup)
        self._having: dict[Facts, int] = {}
        for colour, peg in itertools.product(sheet.colours, range(setup.pegs)):
            self._having[sheet.at(peg, colour)] = sets.at[peg][colour - 1]
            self._having[sheet.at_least(peg + 1, colour)] = sets.more_than[colour - 1][peg]

    def shared_by(self, codes: int, notes: Facts) -> Facts:
        """The facts that all these codes have and that the notes do not hold yet."""
        undecided = self.sheet.undecided(notes)
        self._budget.spend(prices.LOOKING_AT_CODES + self.price * undecided.bit_count())
        yes = no = 0
        for fact, having in self._having.items():
            if undecided & fact:
                if not (some := codes & having):
                    no |= fact
                elif some == codes:
                    yes |= fact
        return yes | no << self.sheet.half

    def having(self, codes: int, facts: Facts) -> int:
        """Those of the codes that have all the facts."""
        self._budget.spend(2 * self.price * facts.bit_count())
        for fact in each(facts & self.sheet.positive):
            codes &= self._having[fact]
        for fact in each(facts >> self.sheet.half):
            codes ^= codes & self._having[fact]
        return codes

    def in_all(self, codes: int, sets: Sequence[int]) -> int:
        self._budget.spend(self.price * len(sets))
        for others in sets:
            codes &= others
        return codes
