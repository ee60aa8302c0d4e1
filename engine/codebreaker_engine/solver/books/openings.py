"""The first guess on each board that has no book, and is too large for a hint to prove one.

The opening is worth more than any later guess, and takes far more than a request to choose well.
`python -m scripts.choose_openings` makes the table.
"""

import functools
import json
from pathlib import Path

from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup

TABLE_FILE = Path(__file__).with_name("openings.json")


def opening_for(setup: Setup) -> Row | None:
    """The table's guess. It is for standard rules, with guesses to spare."""
    if setup.hard or not (setup.repeats and setup.is_ordinary):
        return None
    digits = _table().get(f"{setup.pegs}x{setup.colours}")
    return tuple(map(int, digits)) if digits else None


def usual_form(opening: Row) -> Row:
    """The same pattern with its commonest colours first: 11123 for 45565.

    Where every colour and peg is like any other, the two are as good as each other.
    """
    counts = sorted(map(opening.count, set(opening)), reverse=True)
    return tuple(colour for colour, count in enumerate(counts, 1) for _ in range(count))


@functools.cache
def _table() -> dict[str, str]:
    table: dict[str, str] = json.loads(TABLE_FILE.read_bytes())
    return table
