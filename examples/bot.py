"""A starter bot that needs only Python: it always guesses the lowest code that fits the clues.

Check it with: codebreaker arena check "python3 examples/bot.py"
"""

import functools
import itertools
import json
import sys
from typing import Any

Row = tuple[int, ...]
Turn = tuple[Row, int, int]


def score(code: Row, guess: Row) -> tuple[int, int]:
    """The clue for a guess: its exact and its misplaced pegs."""
    exact = sum(hidden == offered for hidden, offered in zip(code, guess, strict=True))
    matches = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return exact, matches - exact


# Most questions add one turn to an earlier question, so the cache saves most of the work.
@functools.lru_cache(maxsize=1000)
def candidates(pegs: int, colours: int, repeats: bool, turns: tuple[Turn, ...]) -> list[Row]:
    """The codes that fit every clue, in order."""
    if not turns:
        rows = itertools.product(range(1, colours + 1), repeat=pegs)
        return [row for row in rows if repeats or len(set(row)) == pegs]
    guess, exact, misplaced = turns[-1]
    before = candidates(pegs, colours, repeats, turns[:-1])
    return [code for code in before if score(code, guess) == (exact, misplaced)]


def choose(position: dict[str, Any]) -> Row:
    setup = position["setup"]
    turns = tuple((tuple(t["guess"]), t["exact"], t["misplaced"]) for t in position["turns"])
    codes = candidates(setup["pegs"], setup["colours"], setup["repeats"], turns)
    return codes[0]  # your strategy goes here


if __name__ == "__main__":
    for line in sys.stdin:
        # Without flush=True the reply waits in a buffer, and the arena never sees it.
        print(json.dumps({"guess": choose(json.loads(line))}), flush=True)
