"""A table of entrants, as a course system or a spreadsheet saves it."""

import csv
import io
from pathlib import Path

from codebreaker_arena.entries.listing import by_name
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo
from codebreaker_wire.files import read_text

# A table maps each entrant's name to the cells of its row, by their headings.
Table = dict[str, dict[str, str]]

# A name is in the first of these columns, or pairs of columns, that the table has.
_NAME_COLUMNS = (
    *(["name"], ["fullname"], ["student"], ["studentname"], ["team"]),
    *(["firstname", "lastname"], ["firstname", "surname"], ["givenname", "familyname"]),
)
_MOST_TITLE_ROWS = 20
# Canvas's gradebook lists these rows as if they were students.
_NO_STUDENTS = ("Points Possible", "Student, Test")


def key_of(name: str) -> str:
    """Normalise a name. Apostrophes are dropped, since `sheets.as_text` may have added some."""
    return by_name(name.replace("'", "")).who


def read_table(path: Path) -> Table:
    table: dict[str, tuple[str, dict[str, str]]] = {}
    try:
        for name, others in _rows(read_text(path)):
            if key_of(name) in table:
                raise ArenaError(f"it has {echo(name)} twice. Make the two names differ.")
            if name and name not in _NO_STUDENTS:
                table[key_of(name)] = by_name(name).name, others
    except (ArenaError, csv.Error) as error:
        raise ArenaError(printable(f"{path}: {error}")) from None
    return dict(table.values())


def _rows(text: str) -> list[tuple[str, dict[str, str]]]:
    """Whatever stands above the headings is skipped. A lone column needs no heading."""
    readings = [_cells(text, delimiter) for delimiter in ",;\t"]
    for at, rows in (
        (at, rows) for at in range(_MOST_TITLE_ROWS) for rows in readings if rows[at:]
    ):
        plain = ["".join(filter(str.isalpha, heading.lower())) for heading in rows[at]]
        for wanted in (one for one in _NAME_COLUMNS if set(one) <= set(plain)):
            parts = [rows[at][plain.index(part)] for part in wanted]
            cells = (dict(zip(rows[at], row, strict=False)) for row in rows[at + 1 :])
            return [(" ".join(filter(None, map(row.get, parts))), row) for row in cells]
    rows = [list(filter(None, row)) for row in readings[0]]
    if any(len(row) > 1 or set(";\t") & set("".join(row)) for row in rows):
        raise ArenaError('it has several columns, so head the one with the names "name".')
    return [(row[0], {}) for row in rows if row]


def _cells(text: str, delimiter: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(text), delimiter=delimiter)
    return [[cell.strip().removeprefix("'") for cell in line] for line in lines]
