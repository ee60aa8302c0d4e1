"""The plan's second stage: where the colours are, once their counts are known.

The row is a **block**, whose halves are its odd and its even pegs. For each colour in a block, a
question asks how many lie in the first half. When all are asked, each half is a block, and so on
down to single pegs. A guess gives each half one colour, so its exact matches are a sum of answers:
one guess bears on dozens of questions at once, as in puzzles about weighing coins.
"""

import itertools
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.budget import Budget
from codebreaker_engine.solver.sampling import prices
from codebreaker_engine.solver.sampling.history import Bytes, History, Numbers
from codebreaker_engine.solver.sampling.tables import COLUMNS, Table, constant, values
from codebreaker_engine.solver.sampling.weighing import LOG_FACTORIALS, best_choices, likely_rows


@dataclass(eq=False)
class _Block:
    """The pegs `first`, `first + stride`, and so on."""

    first: int
    stride: int
    size: int
    unasked: list[int]
    # This form (see `tables`) counts the pegs of the first half whose colour is still unasked.
    room: Bytes
    asked: list[int] = field(default_factory=list)
    open_answers: int = 0

    @property
    def second(self) -> int:
        """The first peg of the second half."""
        return self.first + self.stride


class Halving:
    """Tracks each colour's count in each **cell**: a block, or its halves once that is asked."""

    def __init__(self, counts: list[int], budget: Budget) -> None:
        self._pegs, self._colours = sum(counts), len(counts)
        self._budget = budget
        self._table = Table(budget)
        self._free_columns = list(range(1, COLUMNS))
        # Both arrays are indexed by peg and colour. `_strides` has the stride of the cell that the
        # peg is in, and `_forms` has the form of each cell's count at the cell's first peg.
        self._strides = np.ones((self._pegs, self._colours), np.int64)
        self._forms = np.zeros((self._pegs, self._colours, COLUMNS), np.uint8)
        self._forms[0, :, 0] = counts
        self._blocks: list[_Block] = []
        self._add_block(0, 1)
        self.open_questions()

    def open_questions(self) -> None:
        self._close_settled()
        while self._free_columns or self._close_settled():
            # Larger blocks go first. Blocks of one size take turns, because a guess tries only two
            # colours in each.
            splittable = (block for block in self._blocks if block.size > 1)
            block = min(splittable, key=lambda each: (each.stride, each.open_answers), default=None)
            if block is None or not self._ask(block):
                break

    def learn(self, history: History, turn: int) -> bool | None:
        guess, pegs = history.guesses[turn], np.arange(self._pegs)
        strides = self._strides[pegs, guess]
        firsts = pegs % strides
        forms = self._forms[firsts, guess]
        following = np.where(pegs + strides < self._pegs, pegs + strides, firsts)
        # The table cannot score a guess in which a colour fills only part of its cell.
        if forms[guess != guess[following]].any():
            return None
        (exact,) = self._table.values(forms[pegs == firsts].sum(0, np.uint8))
        return self._table.keep(exact == history.exact[turn])

    def codes(self, limit: int) -> Bytes | None:
        """The code for each row of the table, or None if questions remain or rows are too many."""
        if len(self._blocks) < self._pegs or len(self._table) > limit:
            return None
        forms = (self._forms * np.arange(self._colours)[:, None]).sum(1).astype(np.uint8)
        return self._table.values(*forms).T.copy()

    def any_code(self) -> Bytes:
        """One code that fits the turns that were used. This discards the table's other rows."""
        while (codes := self.codes(limit=len(self._table))) is None:
            self._table.keep(np.arange(len(self._table)) == 0)
            self.open_questions()
        code: Bytes = codes[0]
        return code

    def guess(self, seed: int) -> Bytes:
        """A guess with two colours in each block, whose exact matches are hardest to predict."""
        sample = likely_rows(self._table.rows, self._log_chances, seed)
        varying = self._varying()
        pairs = [self._pairs(block, varying) for block in self._blocks]
        options = [
            values(sample, np.array([self._exact_form(block, *pair) for pair in its_pairs]))
            for block, its_pairs in zip(self._blocks, pairs, strict=True)
        ]
        guess = np.empty(self._pegs, np.uint8)
        choices = best_choices(options, seed)
        for block, its_pairs, choice in zip(self._blocks, pairs, choices, strict=True):
            for first, colour in zip((block.first, block.second), its_pairs[choice], strict=True):
                guess[first :: 2 * block.stride] = colour
        return guess

    def _add_block(self, first: int, stride: int) -> None:
        size, forms = len(range(first, self._pegs, stride)), self._forms[first]
        self._strides[first::stride] = stride
        present = forms.any(axis=1).nonzero()[0].tolist()
        self._blocks.append(_Block(first, stride, size, present, room=constant((size + 1) // 2)))

    def _ask(self, block: _Block) -> bool:
        """Open the block's next question, unless the table is too full for it."""
        if len(block.unasked) > 1:
            count = self._forms[block.first, block.unasked[0]]
            wanted, room, rest = self._table.values(count, block.room, self._unasked_form(block))
            least, most = room - np.minimum(room, rest - wanted), np.minimum(room, wanted)
            if not self._table.branch(self._free_columns[-1], least, most):
                return False
            self._answer(block, np.eye(1, COLUMNS, self._free_columns.pop(), np.uint8)[0])
        if len(block.unasked) == 1:  # the last colour takes what room is left
            self._answer(block, block.room)
        if not block.unasked:
            self._blocks.remove(block)
            self._add_block(block.first, 2 * block.stride)
            self._add_block(block.second, 2 * block.stride)
        return True

    def _answer(self, block: _Block, in_first_half: Bytes) -> None:
        colour = block.unasked.pop(0)
        self._forms[block.second, colour] = self._forms[block.first, colour] - in_first_half
        self._forms[block.first, colour] = in_first_half
        self._strides[block.first :: block.stride, colour] = 2 * block.stride
        block.room = block.room - in_first_half
        block.asked.append(colour)
        block.open_answers += 1

    def _close_settled(self) -> bool:
        """Free the columns on which all rows agree, and return whether there were any."""
        self._budget.spend(prices.CLOSING_QUESTIONS)
        answers = self._table.rows[0]
        agreed = self._table.count(answers) == len(self._table)
        agreed[[0, *self._free_columns]] = False
        settled = agreed.nonzero()[0]
        for forms in (self._forms, *(block.room for block in self._blocks if block.asked)):
            forms[..., 0] += forms[..., settled] @ answers[settled]
            forms[..., settled] = 0
        self._free_columns += settled.tolist()
        varying, constants = self._varying().tolist(), self._forms[:, :, 0].tolist()
        for block in self._blocks:
            varies = varying[block.first]
            block.unasked = [c for c in block.unasked if varies[c] or constants[block.first][c]]
            block.open_answers = sum(varies[colour] for colour in block.asked)
        return len(settled) > 0

    def _varying(self) -> NDArray[np.bool_]:
        """By first peg and colour, whether a cell's count depends on an open question."""
        return np.asarray(self._forms[:, :, 1:].any(axis=2))

    def _unasked_form(self, block: _Block) -> Bytes:
        form: Bytes = self._forms[block.first, block.unasked].sum(0, np.uint8)
        return form

    def _exact_form(self, block: _Block, first_colour: int, second_colour: int) -> Bytes:
        """The exact matches that a block gets for these colours in its halves."""
        form: Bytes = self._forms[block.first, first_colour]
        # If the colour is not asked yet, the first cell already covers both halves.
        if second_colour in block.asked:
            form = form + self._forms[block.second, second_colour]
        return form

    def _pairs(self, block: _Block, varying: NDArray[np.bool_]) -> list[tuple[int, int]]:
        """The pairs of colours worth trying in a block's halves, whose clue the table can tell."""
        varies = varying[block.first] | varying[block.second if block.asked else block.first]
        # Colours whose count is already known tell nothing, so only the most plentiful is tried. In
        # a block of one known peg, that is the peg's own colour.
        plentiful = np.argsort(~self._forms[block.first, :, 0], kind="stable")
        idle = plentiful[~varies[plentiful]].tolist()
        by_half = [colour for colour in block.asked if varies[colour]]
        by_half += [colour for colour in idle if colour not in block.unasked and by_half][:1]
        whole = idle[:1] + [colour for colour in block.unasked if varies[colour]]
        return [*((colour, colour) for colour in whole), *itertools.product(by_half, repeat=2)]

    def _log_chances(self, rows: Bytes) -> Numbers:
        """The log of each row's chance, which is in proportion to the codes that it allows.

        A cell of n pegs with colour counts a and b has n!/(a! b!) orders. A block that is partly
        asked also has a choice of which unasked pegs lie in the first half.
        """
        logs: Numbers = -LOG_FACTORIALS[values(rows, self._forms[self._varying()])].sum(axis=0)
        for block in self._blocks:
            if block.asked:
                room, rest = values(rows, np.array([block.room, self._unasked_form(block)]))
                logs += LOG_FACTORIALS[rest] - LOG_FACTORIALS[room] - LOG_FACTORIALS[rest - room]
        return logs
