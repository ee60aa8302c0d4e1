"""Chooses the steps of an explanation, preferring those that are easiest to follow.

A step's reason is a move (see `sums`), or failing that a proof by contradiction (see `proofs`), or
as a last resort a listing of the codes that are left. Its cost is about the number of words that it
takes to tell.
"""

from collections.abc import Mapping

from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.puzzles.notes import Facts, each
from codebreaker_engine.puzzles.proofs import (
    FEW_CODES,
    LONG_PROOF,
    Chain,
    Link,
    Listing,
    Prover,
    Reason,
)
from codebreaker_engine.puzzles.sums import Turns

# A move or a proof may cost this much more than the cheapest one, if it shows more.
_SLACK_OF_MOVES = 8
_SLACK_OF_PROOFS = 15
_PROOFS_WEIGHED = 10
_FACTS_TRIED_BY_CASES = 6
# A proof by cases that is longer than this is harder to follow than a look through the codes.
_COST_OF_FEW_CODES = 180
_COST_OF_MANY_CODES = 300


class Chooser:
    def __init__(self, codes: Codes, prover: Prover, fitting: Mapping[int, int]) -> None:
        """`fitting` maps the index of each turn to the set of codes that fit it."""
        self._codes = codes
        self._sheet = sheet = codes.sheet
        self._prover = prover
        self._fitting = fitting
        # The explanation ends when the notes hold every fact that all the candidates share.
        self.goal = sheet.blank | self._listing(sheet.blank, tuple(fitting)).so

    def links(self, notes: Facts) -> list[Link]:
        """Reason from the notes to the goal, then drop the steps that it does not depend on."""
        chain = Chain(self._prover, notes)
        while self.goal & ~chain.notes:
            reason = self._best_move(chain.notes) or self._when_stuck(chain.notes)
            chain.add(reason, reason.so)
        return chain.links_to(self._heart_of_goal(notes))[0]

    def _heart_of_goal(self, notes: Facts) -> Facts:
        """The facts of the goal that need a reason. The others follow from them by bookkeeping."""
        sheet, heart = self._sheet, 0
        for kind in sheet.of_pegs, sheet.absent, sheet.crosses, self.goal:
            heart |= (facts := sheet.strongest(self.goal & kind & ~notes))
            notes = self._prover.after(notes, facts)
        return heart

    def _best_move(self, notes: Facts) -> Reason | None:
        moves = self._prover.moves(notes)
        return max(
            (move for move in moves if move.cost <= moves[0].cost + _SLACK_OF_MOVES),
            key=lambda move: self._gain(notes, self._prover.after(notes, move.so)) / move.cost,
            default=None,
        )

    def _when_stuck(self, notes: Facts) -> Reason:
        prover, sheet, unknown = self._prover, self._sheet, self.goal & ~notes
        # Moves cannot use the setup's list of codes, so facts that follow from the list are shown
        # by going through it.
        if self._codes.are_listed and (listing := self._listing(notes, ())).so:
            return listing
        if proofs := prover.proofs(notes, sheet.opposites(unknown))[:_PROOFS_WEIGHED]:
            most = max(proofs[0].cost, min(proofs[0].cost + _SLACK_OF_PROOFS, LONG_PROOF))
            return max(
                (proof for proof in proofs if proof.cost <= most),
                key=lambda proof: self._reach(notes, proof.so) / proof.cost**3,
            )
        turns = tuple(self._fitting)
        for turn in reversed(turns):
            if self._listing(notes, fewer := tuple(other for other in turns if other != turn)).so:
                turns = fewer
        best: Reason = self._listing(notes, turns)
        if not self._codes.are_listed:
            facts = sorted(each(unknown), key=lambda fact: -self._reach(notes, fact))
            for fact in facts[:_FACTS_TRIED_BY_CASES]:
                if (
                    proof := prover.by_cases(notes, sheet.opposites(fact))
                ) and proof.cost < best.cost:
                    best = proof
        return best

    def _gain(self, before: Facts, after: Facts) -> float:
        """How much the notes gained. It is never 0, since even a limit on a count helps."""
        return self._sheet.worth(after & ~before) + 0.1

    def _reach(self, notes: Facts, facts: Facts) -> float:
        """The gain from some facts and all the moves that follow from them."""
        after = notes
        while facts:
            after, facts = self._prover.after(after, facts), 0
            for move in self._prover.moves(after) if self.goal & ~after else ():
                facts |= move.so
        return self._gain(notes, after) + 1

    def _listing(self, notes: Facts, turns: Turns) -> Listing:
        codes = self._codes
        left = codes.in_all(codes.having(codes.every, notes), [self._fitting[t] for t in turns])
        so, listed = codes.shared_by(left, notes), Candidates(codes.sets, left)
        cost = _COST_OF_FEW_CODES if len(listed) <= FEW_CODES else _COST_OF_MANY_CODES
        return Listing(cost, notes, so, turns, listed, codes.are_listed)
