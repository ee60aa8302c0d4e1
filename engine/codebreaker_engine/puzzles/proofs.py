"""Chains of moves, and proofs that a supposition is wrong because its chain ends in a clash."""

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.puzzles.clues import sums_of_board, sums_of_pair
from codebreaker_engine.puzzles.notes import Chore, Facts, Sheet, each
from codebreaker_engine.puzzles.sums import Move, Sum, Turns

# A cost is about a number of words. Opening and closing a proof takes the first, and saying that a
# peg has one colour left takes the second.
_COST_OF_SUPPOSING = 19
_COST_OF_SETTLING = 5
_MAX_CASES = 4
# Only this many turns are compared in pairs. A longer game has enough clues without that.
_TURNS_COMPARED = 20
# A listing names each of its codes only if there are at most this many.
FEW_CODES = 12
# A proof that costs this much is taken only if there is no shorter one.
LONG_PROOF = 110
# When one round finds several clashes, only this many of the cheapest are made into proofs.
_CLASHES_TRACED = 2


class Proof(NamedTuple):
    """Shows a fact, `so`, by supposing its opposite. The last link is a clash."""

    cost: int
    needs: Facts
    so: Facts
    links: tuple["Link", ...]

    @property
    def turns(self) -> Turns:
        found = (link.reason.turns for link in self.links if link.reason)
        return tuple(sorted(set(itertools.chain(*found))))


class Listing(NamedTuple):
    """The last resort: every code that fits the notes and the turns has the facts."""

    cost: int
    needs: Facts
    so: Facts
    turns: Turns
    codes: Candidates
    is_of_a_list: bool


Reason = Move | Proof | Listing


class Link(NamedTuple):
    """One step of a chain: its reason, or None for a supposition, and the facts used later."""

    reason: Reason | None
    used: Facts
    # These facts follow by bookkeeping and are used later, so they must be told too: a peg has one
    # colour left, or a colour has no peg left.
    settled: Facts = 0


class Chain:
    """Notes that grow, with a record of where each fact came from."""

    def __init__(self, prover: "Prover", notes: Facts) -> None:
        self._prover = prover
        self.notes = notes
        self._record: list[tuple[Reason | None, Facts, Facts, list[Chore]]] = []

    def add(self, reason: Reason | None, facts: Facts) -> None:
        new = facts & ~self.notes
        self.notes, chores = self._prover.tidied(self.notes, new)
        self._record.append((reason, facts, new, chores))

    def links_to(self, wanted: Facts) -> tuple[list[Link], Facts]:
        """The links that lead to the wanted facts, and the facts that they need from the start.

        It works back from the end, so it drops every link that no later link uses.
        """
        sheet, links = self._prover.sheet, []
        for reason, facts, new, chores in reversed(self._record):
            settled = 0
            for needs, so in reversed(chores):
                if wanted & so:
                    if needs & sheet.crosses:
                        settled |= wanted & so & (sheet.of_pegs | sheet.absent)
                    wanted = wanted & ~so | needs
            if wanted & new:
                links.append(Link(reason, used := wanted & facts, settled))
                wanted &= ~self._prover.after(sheet.blank, used)
                wanted |= reason.needs if reason else 0
        return links[::-1], wanted


class Prover:
    """Finds moves and proofs for one position. It caches its work, and pays only for new work."""

    def __init__(self, sheet: Sheet, by_turn: Sequence[list[Sum]], budget: Budget) -> None:
        self.sheet = sheet
        self._by_turn = by_turn
        self._budget = budget
        self._singles = [*itertools.chain(*by_turn), *sums_of_board(sheet)]
        self._tidy: dict[tuple[Facts, Facts], tuple[Facts, list[Chore]]] = {}

    @functools.cached_property
    def _all(self) -> list[tuple[Sum, Facts, dict[Facts, list[Move]]]]:
        pairs = list(itertools.combinations(self._by_turn[:_TURNS_COMPARED], 2))
        self._budget.spend(prices.MAKING_SUMS * (len(self._by_turn) + len(pairs)))
        sums = [*self._singles, *(one for pair in pairs for one in sums_of_pair(*pair))]
        return [(one, one.reads, {}) for one in sums]

    def after(self, notes: Facts, facts: Facts) -> Facts:
        return self.tidied(notes, facts & ~notes)[0]

    def tidied(self, notes: Facts, facts: Facts) -> tuple[Facts, list[Chore]]:
        if (tidy := self._tidy.get((notes, facts))) is None:
            self._budget.spend(prices.TIDYING)
            tidy = self._tidy[notes, facts] = self.sheet.after(notes, facts)
        return tidy

    def moves(self, notes: Facts) -> list[Move]:
        """Every move and clash, the plainest first."""
        self._budget.spend(prices.READING_SUM * len(self._all))
        moves = []
        for one, reads, seen in self._all:
            # A sum depends on only a few facts of the notes, and those seldom change. So its moves
            # are cached by those facts.
            if (found := seen.get(view := notes & reads)) is None:
                found = seen[view] = one.moves(view, view >> self.sheet.half)
            if found:
                moves += found
        moves.sort(key=_cost)
        return moves

    def proofs(self, notes: Facts, wrong: Facts, patience: int = 1) -> list[Proof]:
        """Proofs that refute any of the facts in `wrong`, the shortest first.

        Each fact is supposed, and all the suppositions are followed one round at a time. The search
        goes on for `patience` rounds after a short proof is found, unless that is in the first
        round, where nothing shorter can follow.
        """
        searches = [self._rounds(self._supposing(notes, one), one) for one in each(wrong)]
        found: list[Proof] = []
        for rounds, outcomes in enumerate(itertools.zip_longest(*searches)):
            found += filter(None, outcomes)
            is_short = any(proof.cost < LONG_PROOF for proof in found)
            if is_short and (not rounds or (patience := patience - 1) < 0):
                break
        return sorted(found, key=_cost)

    def by_cases(self, notes: Facts, suppose: Facts) -> Proof | None:
        """Refute a supposition that moves alone cannot, by nesting a few proofs inside it."""
        chain = self._supposing(notes, suppose)
        for cases in itertools.count():
            if proof := next(filter(None, self._rounds(chain, suppose)), None):
                return proof
            undecided = self.sheet.undecided(chain.notes)
            either = undecided | self.sheet.opposites(undecided) if cases < _MAX_CASES else 0
            if not (found := self.proofs(chain.notes, either, patience=0)):
                break
            chain.add(found[0], found[0].so)
        return None

    def _supposing(self, notes: Facts, suppose: Facts) -> Chain:
        chain = Chain(self, notes)
        chain.add(None, suppose)
        return chain

    def _rounds(self, chain: Chain, suppose: Facts) -> Iterator[Proof | None]:
        """Make every available move, round by round. Yield None for each, or a proof at a clash."""
        while moves := self.moves(chain.notes):
            if clashes := [move for move in moves if not move.so]:
                yield min(
                    (self._proof(chain, suppose, clash) for clash in clashes[:_CLASHES_TRACED]),
                    key=_cost,
                )
                return
            yield None
            for move in moves:
                # A move that contradicts an earlier one of this round is the next round's clash.
                if move.so & ~chain.notes and not self.sheet.opposites(move.so) & chain.notes:
                    chain.add(move, move.so)

    def _proof(self, chain: Chain, suppose: Facts, clash: Move) -> Proof:
        links, needs = chain.links_to(clash.needs)
        links.append(Link(clash, 0))
        cost = _COST_OF_SUPPOSING
        for reason, used, settled in links:
            cost += 2 * self.sheet.strongest(used | settled).bit_count()
            cost += (reason.cost if reason else 0) + (_COST_OF_SETTLING if settled else 0)
        return Proof(cost, needs, self.sheet.opposites(suppose), tuple(links))


_cost = operator.attrgetter("cost")
