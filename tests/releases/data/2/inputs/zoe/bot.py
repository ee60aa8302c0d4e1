"""Guesses the lowest candidate, but an illegal row if its first guess had two exact pegs."""

import itertools
import json
import sys


def fits(code, guess, exact, misplaced):
    same = sum(a == b for a, b in zip(code, guess, strict=True))
    shared = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return (same, shared - same) == (exact, misplaced)


def answer(setup, turns):
    if len(turns) == 1 and turns[0]["exact"] == 2:
        return [9] * setup["pegs"]
    codes = itertools.product(range(1, setup["colours"] + 1), repeat=setup["pegs"])
    return next(code for code in codes if all(fits(code, **turn) for turn in turns))


for line in sys.stdin:
    print(json.dumps({"guess": answer(**json.loads(line)), "note": "lowest"}), flush=True)
