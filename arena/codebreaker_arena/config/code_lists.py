"""A list of codes: one row a line, from an editor or a spreadsheet."""

import re
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.config.saved_text import read_text
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.text import printable
from codebreaker_engine import CodeBreakerError, Row, Setup
from codebreaker_engine.rules.legality import check_code
from codebreaker_wire.rows import parse_row
from codebreaker_wire.symbols import Symbols

_CELL = re.compile(r"""[^\s,;|"'()\[\]]+""")
# A spreadsheet's #N/A or #DIV/0! is not a comment, and its 1.0 is a 1.
_NOISE = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*|(?<=\d)\.0+\b")
_WORD = re.compile(r"[^\W\d]{3}")


class ListedCodes(NamedTuple):
    """`notes` tell the list's owner of each heading that was skipped."""

    codes: tuple[Row, ...]
    notes: list[str]


def read_codes(path: Path, setup: Setup, symbols: Symbols | None = None) -> ListedCodes:
    try:
        codes, headings = _parse(read_text(path), setup, symbols)
    except ArenaError as error:
        raise ArenaError(printable(f"{path}: {error.detail}")) from None
    return ListedCodes(codes, [printable(f"{path}: {note}") for note in headings])


def _parse(text: str, setup: Setup, symbols: Symbols | None) -> ListedCodes:
    def read(cells: list[str]) -> Row:
        row = " ".join(cells)
        return check_code(setup, symbols.read(row) if symbols else parse_row(row, setup=setup))

    def is_a_code(cells: list[str]) -> bool:
        try:
            return bool(read(cells))
        except CodeBreakerError:
            return False

    def is_heading(cells: list[str]) -> bool:
        """Such as "Round 2" or "peg1, peg2", but not "1122 warmup" or a damaged row like "1l22"."""
        runs = (cells[at : at + length] for at in range(len(cells)) for length in (1, setup.pegs))
        words = sum(bool(_WORD.match(cell)) for cell in cells)
        has_words = words >= max(1, sum(cell[0].isdigit() for cell in cells))
        may_be_a_row = symbols and len("".join(cells)) == setup.pegs
        return has_words and not may_be_a_row and not any(map(is_a_code, runs))

    codes: list[Row] = []
    notes = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = _CELL.findall(_NOISE.sub("", line))
        if cells and not codes and is_heading(cells):
            notes.append(f"line {number} is skipped as a heading: {line.strip()[:80]}")
        elif cells:
            try:
                codes.append(read(cells))
            except CodeBreakerError as error:
                detail = symbols.detail_of(error) if symbols else error.detail
                raise ArenaError(f"line {number} is not a code. {detail}") from None
    if not codes:
        form = f"the symbols {symbols.text}" if symbols else "numbers, like 1 1 2 2"
        raise ArenaError(f"it has no codes. Write one on each line in {form}.")
    return ListedCodes(tuple(codes), notes)
