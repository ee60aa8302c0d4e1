"""Short proofs that a supposition is wrong: moves that end in a clash, or in cases that all do."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.puzzles.clues import sums_of_board
from codebreaker_engine.puzzles.notes import Facts, Sheet, each
from codebreaker_engine.puzzles.sums import Move, Sum

Turns = tuple[int, ...]

_MAX_CASES = 4
# The kinds of sum that a move may rest on, each with a kind that may limit it.
_COMPARABLE = {
    ("exact", "exact"),
    ("exact", "colour"),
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

    def with_move(self, index: int, *instead: Move) -> "Proof":
        """With another move in place of this one, or with none."""
        return self._replace(moves=(*self.moves[:index], *instead, *self.moves[index + 1 :]))


class Prover:
    """Reasons from one position's turns. It remembers its work, and pays only for what is new."""

    def __init__(self, sheet: Sheet, by_turn: Sequence[list[Sum]], budget: Budget) -> None:
        self._sheet = sheet
        self._board = sums_of_board(sheet)
        self._by_turn = by_turn
        self._budget = budget
        self._sums: dict[Turns, tuple[list[Sum], list[tuple[Sum, Sum]]]] = {}
        self._tidy: dict[Facts, Facts] = {}
        self._moves: dict[tuple[Facts, Turns], list[Move]] = {}
        self._no_chain_within: dict[tuple[Facts, Turns], int] = {}

    def after(self, notes: Facts, facts: Facts) -> Facts:
        if (tidy := self._tidy.get(notes | facts)) is None:
            self._budget.spend(prices.TIDYING)
            tidy = self._tidy[notes | facts] = self._sheet.after(notes, facts)
        return tidy

    def own_moves(self, notes: Facts, turns: Turns) -> list[Move]:
        """The moves that need just these turns: for none, those of the board."""
        if (moves := self._moves.get((notes, turns))) is None:
            self._budget.spend(prices.FINDING_MOVES)
            yes, no = notes & self._sheet.positive, notes >> self._sheet.half
            if turns not in self._sums:
                self._sums[turns] = self._find_sums(turns)
            sums, pairs = self._sums[turns]
            moves = [move for one in sums for move in one.moves(notes)]
            moves += [move for one, other in pairs for move in one.moves_beside(other, yes, no)]
            self._moves[notes, turns] = moves
        return moves

    def _find_sums(self, turns: Turns) -> tuple[list[Sum], list[tuple[Sum, Sum]]]:
        """The sums that these turns bring, and the pairs of sums that are worth comparing."""
        if not turns:
            return self._board, []
        first = self._by_turn[turns[0]]
        second = self._by_turn[turns[1]] if turns[1:] else self._board
        pairs = [
            (one, other)
            for one, other in (*itertools.product(first, second), *itertools.product(second, first))
            if (one.about, other.about) in _COMPARABLE
            and (one.terms & other.terms).bit_count() > 1
            and not (one.again or other.again)
        ]
        return [] if turns[1:] else first, pairs

    def moves(self, notes: Facts, turns: Turns, length: int = 2) -> list[Move]:
        """Every move. For a length of 1, it saves comparing two turns."""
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
            shortest = min(move.length for move in moves)
            for planned in sorted(moves, key=lambda move: bool(move.so)):  # a clash comes first
                is_plain = planned.length == shortest or not planned.so
                if is_plain and (move := self.remade(notes, planned)):
                    made.append(move)
                    if not move.so:
                        return Proof(suppose, tuple(made))
                    notes = self.after(notes, move.so)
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

    def shortened(self, notes: Facts, proof: Proof) -> Proof:
        """The proof without the moves, and then without the facts, that it does not need."""
        for index in reversed(range(len(proof.moves) - (not proof.cases))):
            proof = self.checked(notes, proof.with_move(index)) or proof
        for index, move in reversed(list(enumerate(proof.moves))):
            so = 0 if move.finding == "one_of" else move.so
            for fact in each(so):
                fewer = proof.with_move(index, move._replace(so=so ^ fact))
                shorter = self.checked(notes, fewer) if so != fact else None
                if shorter and len(shorter.moves) == len(proof.moves):
                    proof, so = shorter, so ^ fact
        made = [move.so for move in proof.moves if move.finding != "one_of"]
        notes = functools.reduce(self.after, made, self.after(notes, proof.suppose))
        return proof._replace(cases=tuple(self.shortened(notes, case) for case in proof.cases))

    def checked(self, notes: Facts, proof: Proof) -> Proof | None:
        """The proof, without the moves that cannot be made from these notes, if it still holds."""
        sheet, made = self._sheet, []
        notes = self.after(notes, proof.suppose)
        supposed = sum(case.suppose for case in proof.cases)
        is_complete = bool(supposed & sheet.opposites(supposed))
        for planned in proof.moves:
            if planned.finding == "one_of":
                choices = planned.sum.choices(notes & sheet.positive, notes >> sheet.half)
                is_complete = choices == supposed
                made.append(planned)
            elif move := self.remade(notes, planned):
                made.append(move)
                if not move.so:
                    return Proof(proof.suppose, tuple(made))
                notes = self.after(notes, move.so)
        cases = []
        for case in proof.cases:
            if not is_complete or not (checked := self.checked(notes, case)):
                return None
            cases.append(checked)
        return Proof(proof.suppose, tuple(made), tuple(cases)) if cases else None

    def remade(self, notes: Facts, move: Move) -> Move | None:
        """As much of the move as can be made from these notes, or its sum's clash with them."""
        self._budget.spend(prices.CHECKING_MOVE)
        yes, no = notes & self._sheet.positive, notes >> self._sheet.half
        one, other = move.sum, move.beside
        for now in one.moves_beside(other, yes, no) if other else one.moves(notes):
            if not now.so or now.so & move.so:
                return Move(one, now.finding, now.so & move.so, other)
        return None
