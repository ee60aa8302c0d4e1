"""Choosing each deduction: by the fewest turns first, and then by the plainest reason."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.puzzles.notes import Facts, each
from codebreaker_engine.puzzles.proofs import Proof, Prover, Turns
from codebreaker_engine.puzzles.reasons import reason_of
from codebreaker_engine.puzzles.sums import Move

# Every proof up to this length is looked for. Longer ones are found by making all moves at once.
_SHORT_PROOF = 5
_FACTS_TRIED_BY_CASES = 6
_MAX_DEPTH_OF_CASES = 3
# Where trying every group of three turns or more would cost more steps than this, one is taken.
_STEPS_FOR_ALL_GROUPS = 30_000_000


class Deduction(NamedTuple):
    """Facts that turns force. The proof is one move, or refutes each fact's opposite alike.

    Without a proof, the only reason is that every code which fits has the facts.
    """

    turns: Turns
    facts: Facts
    proof: Proof | None


class Chooser:
    def __init__(self, codes: Codes, prover: Prover, fitting: Sequence[int]) -> None:
        """`fitting` has the codes that fit each turn."""
        self._codes = codes
        self._sheet = codes.sheet
        self._prover = prover
        self._fitting = fitting
        # A turn that says just what an earlier one said is never needed.
        firsts = {its: turn for turn, its in reversed(list(enumerate(fitting)))}
        self._turns = tuple(sorted(firsts.values()))
        self._notes = self._sheet.blank
        self._left = codes.every  # those that fit the notes
        self._goal = codes.shared_by(self._fitting_turns(self._turns), self._notes)

    def deductions(self) -> Iterator[Deduction]:
        while self._goal & ~self._notes:
            deduction = self._by_one_move() or self._by_any_means()
            self._notes = self._prover.after(self._notes, deduction.facts)
            self._left = self._codes.having(self._left, deduction.facts)
            yield deduction

    def _by_one_move(self) -> Deduction | None:
        """From the notes alone, or with one turn."""
        groups = [(), *itertools.combinations(self._turns, 1)]
        moves = [move for group in groups for move in self._prover.own_moves(self._notes, group)]
        for move in sorted(moves, key=self._plainness):
            # If the notes alone force it, in some roundabout way, its turn would be needless.
            if move.sum.turn is None or self._codes.having(self._left, move.so) != self._left:
                return _deduction_of(move)
        return None

    def _plainness(self, move: Move) -> tuple[bool, bool, int, int, int]:
        """People start with a clue of none, and then with whatever crosses out the most."""
        worth = self._worth(move.so)
        is_none = not move.sum.number and move.sum.about in ("exact", "matches")
        return not worth, not is_none, move.length, -worth, -move.so.bit_count()

    def _worth(self, facts: Facts) -> int:
        return self._sheet.worth(self._prover.after(self._notes, facts) & ~self._notes)

    def _by_any_means(self) -> Deduction:
        notes, prover, sheet = self._notes, self._prover, self._sheet
        forced = self._forced_by_fewest_turns()
        compared = [move for turns in forced if turns[1:] for move in prover.moves(notes, turns)]
        if plain := [move for move in compared if len(move.turns) == 2]:
            return _deduction_of(min(plain, key=self._plainness))
        if self._codes.are_listed and () in forced:
            return Deduction((), forced[()], None)

        claims = [(turns, fact) for turns, facts in forced.items() for fact in each(facts)]
        # Of equals, those about pegs come first, and a supposition is rather "is" than "is not".
        crosses = sheet.opposites(sheet.of_pegs)
        claims.sort(key=lambda claim: (-self._worth(claim[1]), not claim[1] & crosses))
        for turns, proof in self._proofs([(turns, sheet.opposites(f)) for turns, f in claims]):
            proof = prover.shortened(notes, proof)
            return Deduction(turns, self._proved_alike(proof, forced[turns]), proof)
        turns, _ = claims[0]
        return Deduction(turns, forced[turns], None)

    def _proved_alike(self, proof: Proof, forced: Facts) -> Facts:
        """What the proof shows. It may rule out other colours for its peg in the same words."""
        notes, sheet = self._notes, self._sheet
        facts = sheet.opposites(proof.suppose)
        if proof.suppose & sheet.of_pegs:
            peg = sheet.of_peg[sheet.read(proof.suppose).peg or 0]
            others = (
                proof._replace(suppose=f) for f in each(sheet.opposites(forced ^ facts) & peg)
            )
            for other in others:
                if self._prover.checked(notes, other) == other and (
                    reason_of(sheet, notes, other)[1:] == reason_of(sheet, notes, proof)[1:]
                ):
                    facts |= sheet.opposites(other.suppose)
        return facts

    def _proofs(self, wrong: list[tuple[Turns, Facts]]) -> Iterator[tuple[Turns, Proof]]:
        """Proofs against any of these suppositions, the shortest first."""
        notes, prover = self._notes, self._prover
        for length in range(1, _SHORT_PROOF + 1):
            for turns, suppose in wrong:
                if chain := prover.chain(prover.after(notes, suppose), turns, length):
                    yield turns, Proof(suppose, chain)
        # Moves know nothing of a list, so with one, cases would often be tried in vain.
        for depth in range(1 if self._codes.are_listed else _MAX_DEPTH_OF_CASES + 1):
            proofs = [
                (turns, prover.shortened(notes, proof))
                for turns, suppose in (wrong[:_FACTS_TRIED_BY_CASES] if depth else wrong)
                if (proof := prover.by_cases(notes, suppose, turns, depth))
            ]
            yield from sorted(proofs, key=lambda found: found[1].length)

    def _forced_by_fewest_turns(self) -> dict[Turns, Facts]:
        """Groups of turns that narrow the notes, none with a turn to spare, and what they force."""
        price = self._codes.price * (self._goal & ~self._notes).bit_count()
        for size in range(len(self._turns) + 1):
            if size > 2 and price * math.comb(len(self._turns), size) > _STEPS_FOR_ALL_GROUPS:
                break
            groups = itertools.combinations(self._turns, size)
            if forced := {turns: facts for turns in groups if (facts := self._forced_by(turns))}:
                return forced
        turns = self._turns
        for turn in reversed(self._turns):
            if self._forced_by(fewer := tuple(other for other in turns if other != turn)):
                turns = fewer
        return {turns: self._forced_by(turns)}

    def _forced_by(self, turns: Turns) -> Facts:
        # A fact that the candidates disagree on cannot be forced, so it is passed as if known.
        hopeless = self._sheet.undecided(self._goal)
        return self._codes.shared_by(self._fitting_turns(turns), self._notes | hopeless)

    def _fitting_turns(self, turns: Turns) -> int:
        return self._codes.in_all(self._left, [self._fitting[turn] for turn in turns])


def _deduction_of(move: Move) -> Deduction:
    return Deduction(move.turns, move.so, Proof(0, (move,)))
