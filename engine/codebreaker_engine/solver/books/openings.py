"""The first guess on each board that has no book, and is too large for a hint to prove one.

The opening matters more than any later guess, and choosing it well takes far more work than a
request may do. `python -m scripts.choose_openings` makes the table.
"""

import functools
import json
from pathlib import Path

from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup

TABLE_FILE = Path(__file__).with_name("openings.json")


def opening_for(setup: Setup) -> Row | None:
    """The table's opening, if it has one. It assumes standard rules and guesses to spare."""
    if setup.hard or not (setup.repeats and setup.is_ordinary):
        return None
    digits = _table().get(f"{setup.pegs}x{setup.colours}")
    return tuple(map(int, digits)) if digits else None


def usual_form(opening: Row) -> Row:
    """The same pattern with its commonest colours first: 11123 for 45565.

    Before the first clue all colours and all pegs are interchangeable, so the two are equally good.
    """
    counts = sorted(map(opening.count, set(opening)), reverse=True)
    return tuple(colour for colour, count in enumerate(counts, 1) for _ in range(count))


@functools.cache
def _table() -> dict[str, str]:
    table: dict[str, str] = json.loads(TABLE_FILE.read_bytes())
    return table
