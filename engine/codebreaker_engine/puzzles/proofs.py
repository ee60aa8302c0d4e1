"""Short proofs that a supposition is wrong: moves that end in a clash, or in cases that all do."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.puzzles.notes import Facts, Sheet, each
from codebreaker_engine.puzzles.sums import Move, Sum, sums_of_board

Turns = tuple[int, ...]

_MAX_CASES = 4
# Pairs of sums of two turns that can share terms.
_COMPARABLE = {
    ("exact", "exact"),
    ("matches", "matches"),
    ("matches", "leftover"),
    ("leftover", "matches"),
}


class Proof(NamedTuple):
    """The last move is a clash, or else names the cases. Two opposite cases need no naming."""

    suppose: Facts
    moves: tuple[Move, ...]
    cases: tuple["Proof", ...] = ()

    @property
    def length(self) -> int:
        """About the number of sentences that it takes."""
        return sum(move.length for move in self.moves) + sum(1 + case.length for case in self.cases)


class Prover:
    """Reasons from one position's turns. It remembers its work, and pays only for what is new."""

    def __init__(self, sheet: Sheet, by_turn: Sequence[list[Sum]], budget: Budget) -> None:
        self._sheet = sheet
        self._board = sums_of_board(sheet)
        self._by_turn = by_turn
        self._budget = budget
        self._tidy: dict[Facts, Facts] = {}
        self._moves: dict[tuple[Facts, Turns], list[Move]] = {}
        self._no_chain_within: dict[tuple[Facts, Turns], int] = {}

    def after(self, notes: Facts, facts: Facts) -> Facts:
        if (notes := notes | facts) not in self._tidy:
            self._budget.spend(prices.TIDYING)
            self._tidy[notes] = self._sheet.tidied(notes)
        return self._tidy[notes]

    def own_moves(self, notes: Facts, turns: Turns) -> list[Move]:
        """The moves that need just these turns: the board's for none, and comparisons for two."""
        if (moves := self._moves.get((notes, turns))) is None:
            self._budget.spend(prices.FINDING_MOVES)
            yes, no = notes & self._sheet.positive, notes >> self._sheet.half
            if len(turns) == 2:
                pairs = _comparable(*(tuple(self._by_turn[turn]) for turn in turns))
                moves = [move for one, other in pairs for move in one.moves_beside(other, yes, no)]
            else:
                sums = self._by_turn[turns[0]] if turns else self._board
                moves = [move for one in sums for move in one.moves(yes, no)]
            self._moves[notes, turns] = moves
        return moves

    def moves(self, notes: Facts, turns: Turns, length: int = 2) -> list[Move]:
        """Every move, the plainest first. For a length of 1, it leaves out comparisons."""
        groups = [*itertools.combinations(turns, 1), ()]
        if length > 1:
            groups += itertools.combinations(turns, 2)
        return [move for group in groups for move in self.own_moves(notes, group)]

    def chain(self, notes: Facts, turns: Turns, length: int) -> tuple[Move, ...] | None:
        """Moves of at most that length in all that end in a clash."""
        if self._no_chain_within.get((notes, turns), 0) >= length:
            return None
        moves = self.moves(notes, turns, length)
        for move in moves:
            if not move.so and move.length <= length:
                return (move,)
        for move in moves:
            rest = length - move.length
            if rest > 0 and (chain := self.chain(self.after(notes, move.so), turns, rest)):
                return (move, *chain)
        self._no_chain_within[notes, turns] = length
        return None

    def by_cases(self, notes: Facts, suppose: Facts, turns: Turns, depth: int) -> Proof | None:
        """Make every move, and then go into cases, at most so deep. Most of it will be needless."""
        notes = self.after(notes, suppose)
        made: list[Move] = []
        while moves := self.moves(notes, turns):
            for move in moves:
                if not move.so:
                    return Proof(suppose, (*made, move))
            made += moves
            notes = self.after(notes, functools.reduce(int.__or__, (move.so for move in moves)))
        if not depth:
            return None
        tried = []
        for last, choices in self._ways_to_split(notes, turns):
            cases = [self.by_cases(notes, choice, turns, 0) for choice in choices]
            length = sum(case.length for case in cases if case)
            tried.append((cases.count(None), len(cases), length, last, choices))
            if tried[-1][:2] == (0, 2):
                break
        *_, last, choices = min(tried, key=lambda split: split[:3])
        proofs = []
        for choice in choices:
            if not (proof := self.by_cases(notes, choice, turns, depth - 1)):
                return None
            proofs.append(proof)
        return Proof(suppose, (*made, *last), tuple(proofs))

    def _ways_to_split(
        self, notes: Facts, turns: Turns
    ) -> Iterator[tuple[tuple[Move, ...], list[Facts]]]:
        yes, no = notes & self._sheet.positive, notes >> self._sheet.half
        for one in itertools.chain(*(self._by_turn[turn] for turn in turns), self._board[:-1]):
            if 0 < (choices := one.choices(yes, no)).bit_count() <= _MAX_CASES:
                yield (Move(one, "one_of", choices),), list(each(choices))
        for fact in each(self._sheet.undecided(notes)):
            yield (), [fact, self._sheet.opposites(fact)]

    def shortened(self, notes: Facts, proof: Proof, turns: Turns) -> Proof:
        """The proof without the moves, and then without the facts, that it does not need."""
        start = self.after(notes, proof.suppose)
        for index in reversed(range(len(proof.moves))):
            moves = (*proof.moves[:index], *proof.moves[index + 1 :])
            proof = self._checked(notes, proof._replace(moves=moves)) or proof
        proof = self._checked(notes, proof) or proof
        for index in reversed(range(len(proof.moves) - 1 + bool(proof.cases))):
            for fact in each(proof.moves[index].so if index < len(proof.moves) else 0):
                move = proof.moves[index]
                if move.finding != "one_of" and (fewer := move.so & ~fact):
                    moves = (
                        *proof.moves[:index],
                        move._replace(so=fewer),
                        *proof.moves[index + 1 :],
                    )
                    shorter = self._checked(notes, proof._replace(moves=moves))
                    if shorter and len(shorter.moves) == len(moves):
                        proof = shorter
        for move in proof.moves:
            start = start if move.finding == "one_of" else self.after(start, move.so)
        return proof._replace(
            cases=tuple(self.shortened(start, case, turns) for case in proof.cases)
        )

    def _checked(self, notes: Facts, proof: Proof) -> Proof | None:
        """The proof, without the moves that cannot be made from these notes, if it still holds."""
        sheet, made = self._sheet, []
        notes = self.after(notes, proof.suppose)
        supposed = sum(case.suppose for case in proof.cases)
        is_complete = bool(supposed & sheet.opposites(supposed))
        for move in proof.moves:
            self._budget.spend(prices.CHECKING_MOVE)
            yes, no = notes & sheet.positive, notes >> sheet.half
            if move.finding == "one_of":
                is_complete = move.sum.choices(yes, no) == supposed
                made.append(move)
                continue
            one, other = move.sum, move.beside
            for now in one.moves_beside(other, yes, no) if other else one.moves(yes, no):
                if not now.so:
                    return Proof(proof.suppose, (*made, now))
                if so := now.so & move.so:
                    made.append(now._replace(so=so))
                    notes = self.after(notes, so)
                    break
        cases = []
        for case in proof.cases:
            if not is_complete or not (checked := self._checked(notes, case)):
                return None
            cases.append(checked)
        return Proof(proof.suppose, tuple(made), tuple(cases)) if cases else None


@functools.lru_cache(maxsize=64)
def _comparable(first: tuple[Sum, ...], second: tuple[Sum, ...]) -> list[tuple[Sum, Sum]]:
    pairs = [*itertools.product(first, second), *itertools.product(second, first)]
    return [
        (one, other)
        for one, other in pairs
        if (one.about, other.about) in _COMPARABLE and not (one.again or other.again)
    ]
