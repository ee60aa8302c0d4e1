"""A list of codes: one row a line, from an editor or a spreadsheet."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from codebreaker_engine import CodeBreakerError, InvalidRequestError, Row, Setup
from codebreaker_engine.errors import echo
from codebreaker_engine.rules.legality import check_code
from codebreaker_wire.files import read_text
from codebreaker_wire.rows import parse_row
from codebreaker_wire.symbols import Symbols

_SEPARATORS = ",;|\"'()[]"
# What each mark begins, which is then left out. A spreadsheet's #N/A or #DIV/0! is no comment,
# and its 1.0 is a 1.
_IGNORED = {"#": r"#(?!N/A|[A-Z/0]+[!?]).*", ".": r"(?<=\d)\.0+\b"}
_WORD = re.compile(r"[^\W\d]{3}")


class ListedCodes(NamedTuple):
    """`notes` tell the list's owner of each heading that was skipped."""

    codes: tuple[Row, ...]
    notes: list[str]


def read_codes(path: Path, setup: Setup, symbols: Symbols | None = None) -> ListedCodes:
    reader = _LineReader(setup, symbols)
    codes: list[Row] = []
    notes = []
    complaint = "write one on each line."
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not (cells := reader.cells(line)):
            continue
        try:
            codes.append(reader.code(cells))
        except CodeBreakerError as fault:
            complaint = f"line {number} is not a code. {reader.cause(cells, fault)}"
            if codes or not reader.is_heading(cells):
                raise InvalidRequestError(f"{path}: {complaint}") from None
            if _numbers_pegs_out_of_order(line, setup.pegs):
                raise InvalidRequestError(
                    f"{path}: line {number} numbers the pegs out of order. "
                    "Put the columns in order, from the first peg to the last."
                ) from None
            notes.append(f"{path}: line {number} is skipped as a heading: {echo(line.strip(), 80)}")
    if not codes:
        raise InvalidRequestError(f"{path}: it has no codes: {complaint}")
    return ListedCodes(tuple(codes), notes)


class _LineReader:
    """A character that is one of the symbols is always a peg, and never punctuation."""

    def __init__(self, setup: Setup, symbols: Symbols | None) -> None:
        self._setup, self._symbols = setup, symbols
        taken = symbols.text if symbols else ""
        separators = "".join(mark for mark in _SEPARATORS if mark not in taken)
        self._cell = re.compile(rf"[^\s{re.escape(separators)}]+")
        self._ignored = re.compile(
            "|".join(_IGNORED[mark] for mark in _IGNORED if mark not in taken)
        )

    def cells(self, line: str) -> list[str]:
        return self._cell.findall(self._ignored.sub("", line))

    def code(self, cells: list[str]) -> Row:
        text = " ".join(cells)
        row = self._symbols.read(text) if self._symbols else parse_row(text, setup=self._setup)
        return check_code(self._setup, row)

    def cause(self, cells: list[str], fault: CodeBreakerError) -> str:
        if self._holds_a_code(cells):
            return f"It has more than a code's {self._setup.pegs} pegs. Remove any further column."
        return self._symbols.detail_of(fault) if self._symbols else fault.detail

    def is_heading(self, cells: list[str]) -> bool:
        """Such as "Round 2" or "peg1, peg2", but not "1122 warmup" or a damaged row like "1l22"."""
        words = sum(bool(_WORD.match(cell)) for cell in cells)
        has_words = words >= max(1, sum(cell[0].isdigit() for cell in cells))
        return has_words and not self._is_nearly_a_row(cells) and not self._holds_a_code(cells)

    def _is_nearly_a_row(self, cells: list[str]) -> bool:
        """As long as a row and mostly in its symbols, as RGXB is and the heading "code" is not."""
        text, taken = "".join(cells).lower(), self._symbols.text.lower() if self._symbols else ""
        return len(text) == self._setup.pegs and 2 * sum(map(taken.__contains__, text)) >= len(text)

    def _holds_a_code(self, cells: list[str]) -> bool:
        """Whether one cell is a code, or as many cells in a row as there are pegs."""
        for at in range(len(cells)):
            for length in (1, self._setup.pegs):
                with contextlib.suppress(CodeBreakerError):
                    return bool(self.code(cells[at : at + length]))
        return False


def _numbers_pegs_out_of_order(heading: str, pegs: int) -> bool:
    numbers = [int(digits) for digits in re.findall(r"(?<!\d)\d{1,3}(?!\d)", heading)]
    in_order = sorted(numbers)
    return numbers != in_order and in_order in ([*range(pegs)], [*range(1, pegs + 1)])
