"""Choosing each step of an explanation: the fewest turns first, and then the plainest reason."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.bitsets import all_codes
from codebreaker_engine.counting.candidates import Candidates, candidates
from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.puzzles.notes import Fact, Facts, each
from codebreaker_engine.puzzles.proofs import Proof, Prover, Turns
from codebreaker_engine.puzzles.reasons import Link, Reason, reason_of
from codebreaker_engine.puzzles.sums import Move, sums_of_turn
from codebreaker_engine.puzzles.wording import Wording, Words
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.setup import require_small

# Every proof up to this length is looked for, and longer ones only for the likeliest facts.
_SHORT_PROOF = 4
_FACTS_TRIED_BY_CASES = 6
_MAX_DEPTH_OF_CASES = 2
_MAX_CODES_SHOWN = 8
# Where trying every group of three turns or more would cost more steps than this, one is taken.
_STEPS_FOR_ALL_GROUPS = 30_000_000


class Step(NamedTuple):
    """What some turns add to the notes, and why. `pegs` and `counts` are the notes after it."""

    turns: tuple[int, ...]
    pegs: tuple[tuple[int, ...], ...]
    counts: tuple[tuple[int, int], ...]
    found: tuple[Fact, ...]
    reason: Reason
    words: Words

    @property
    def detail(self) -> str:
        return "".join(map(str, self.words))


def explain(position: Position, *, budget: Budget | None = None) -> tuple[Step, ...]:
    """Small steps from blank notes to all that the clues show.

    >>> explain(Position().after((1, 1, 2, 2), exact=0, misplaced=0))[0].detail
    'Guess 1 got nothing, so 1 and 2 are not in the code.'
    """
    require_small(position.setup, "An explanation")
    budget = budget or Budget.unlimited()
    candidates(position, budget=budget)
    return tuple(_Explaining(position, budget).steps())


class _Explaining:
    def __init__(self, position: Position, budget: Budget) -> None:
        self._setup = setup = position.setup
        self._codes = Codes(setup, budget)
        self._sheet = sheet = self._codes.sheet
        turns = checked_turns(position)
        by_turn = [sums_of_turn(sheet, setup.scorer, *numbered) for numbered in enumerate(turns)]
        self._prover = Prover(sheet, by_turn, budget)
        self._turns = tuple(range(len(turns)))
        self._notes = sheet.blank
        # The codes that fit the notes, and those that fit each turn.
        self._left = all_codes(setup)
        budget.spend(prices.narrowing_steps(setup, len(turns)))
        self._fitting = [self._codes.sets.narrow(self._left, *turn) for turn in turns]
        self._goal = self._codes.shared_by(self._fitting_turns(self._turns), self._notes)

    def steps(self) -> Iterator[Step]:
        sheet = self._sheet
        while self._goal & ~self._notes:
            turns, found, reason = self._plain_step() or self._harder_step()
            notes = self._prover.after(self._notes, found)
            self._left = self._codes.having(self._left, found)
            facts = sheet.read_all(sheet.strongest(found))
            settled = sheet.read_all(notes & ~(self._notes | found) & sheet.of_pegs)
            self._notes = notes
            words = Wording(self._setup).words(turns, reason, settled)
            yield Step(
                turns,
                sheet.colours_by_peg(notes),
                sheet.counts(notes),
                facts + settled,
                reason,
                words,
            )

    def _plain_step(self) -> tuple[Turns, Facts, Reason] | None:
        """One move, from the notes alone or with one turn."""
        groups = [(), *itertools.combinations(self._turns, 1)]
        moves = [move for group in groups for move in self._prover.own_moves(self._notes, group)]
        for move in sorted(moves, key=self._plainness):
            # If the notes alone force it, in some roundabout way, its turn would be needless.
            if move.sum.turn is None or self._codes.having(self._left, move.so) != self._left:
                return self._step_of(move)
        return None

    def _plainness(self, move: Move) -> tuple[bool, bool, int, int]:
        """People start with a clue of none, and then with whatever crosses out the most."""
        crossed_out = self._crossed_out(move.so)
        is_none = not move.sum.number and move.sum.about in ("exact", "matches")
        is_roundabout = not crossed_out or move.is_about_leftovers
        return not (is_none and crossed_out), is_roundabout, -crossed_out, -move.so.bit_count()

    def _crossed_out(self, facts: Facts) -> int:
        gained = self._prover.after(self._notes, facts) & ~self._notes
        # To know that a colour is in the code is worth about as much as two crosses.
        present = (gained & self._sheet.of_counts).bit_count()
        return (gained >> self._sheet.half & self._sheet.of_pegs).bit_count() + 2 * present

    def _step_of(self, move: Move) -> tuple[Turns, Facts, Reason]:
        turns = sorted(one.turn for one in (move.sum, move.beside) if one and one.turn is not None)
        return tuple(turns), move.so, reason_of(self._sheet, self._notes, Proof(0, (move,)))

    def _harder_step(self) -> tuple[Turns, Facts, Reason]:
        notes, prover = self._notes, self._prover
        forced = self._forced_by_fewest_turns()
        compared = [move for turns in forced for move in prover.moves(notes, turns) if move.beside]
        if compared:
            return self._step_of(min(compared, key=self._plainness))
        if self._setup.among and () in forced:
            return self._step_by_listing((), forced[()])

        worth = {fact: self._crossed_out(fact) for facts in forced.values() for fact in each(facts)}
        claims = [(turns, fact) for turns, facts in forced.items() for fact in each(facts)]
        # Of equals, those about pegs come first, and a supposition is rather "is" than "is not".
        crosses = self._sheet.of_pegs << self._sheet.half
        claims.sort(key=lambda claim: (-worth[claim[1]], not claim[1] & crosses))
        for turns, proof in self._proofs(claims):
            proof = prover.shortened(notes, proof, turns)
            return turns, self._sheet.opposites(proof.suppose), reason_of(self._sheet, notes, proof)
        return self._step_by_listing(claims[0][0], forced[claims[0][0]])

    def _proofs(self, claims: list[tuple[Turns, Facts]]) -> Iterator[tuple[Turns, Proof]]:
        """Proofs that a fact's opposite is wrong, the shortest first."""
        notes, prover, opposite = self._notes, self._prover, self._sheet.opposites
        for length in range(1, _SHORT_PROOF + 1):
            for turns, fact in claims:
                if chain := prover.chain(prover.after(notes, opposite(fact)), turns, length):
                    yield turns, Proof(opposite(fact), chain)
        for depth in range(1 if self._setup.among else _MAX_DEPTH_OF_CASES + 1):
            proofs = [
                (turns, prover.shortened(notes, proof, turns))
                for turns, fact in (claims[:_FACTS_TRIED_BY_CASES] if depth else claims)
                if (proof := prover.by_cases(notes, opposite(fact), turns, depth))
            ]
            yield from sorted(proofs, key=lambda found: found[1].length)

    def _step_by_listing(self, turns: Turns, facts: Facts) -> tuple[Turns, Facts, Reason]:
        codes = Candidates(self._codes.sets, self._fitting_turns(turns))
        shown = tuple(codes) if len(codes) <= _MAX_CODES_SHOWN else ()
        so = self._sheet.read_all(self._sheet.strongest(facts))
        link = Link("codes", "needed", None, len(codes), (), so, codes=shown)
        return turns, facts, Reason(None, (link,))

    def _forced_by_fewest_turns(self) -> dict[Turns, Facts]:
        """Groups of turns that narrow the notes, none with a turn to spare, and what they force."""
        price = prices.set_operation_steps(self._setup) * (self._goal & ~self._notes).bit_count()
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
        # A fact that the candidates disagree on cannot be forced, so it counts as decided.
        hopeless = self._sheet.undecided(self._goal)
        return self._codes.shared_by(self._fitting_turns(turns), self._notes | hopeless)

    def _fitting_turns(self, turns: Turns) -> int:
        return self._codes.in_all(self._left, [self._fitting[turn] for turn in turns])
