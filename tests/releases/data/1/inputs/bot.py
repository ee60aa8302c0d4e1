"""Guesses the lowest candidate, but an illegal row after the clue 2,0 to its first guess."""

import itertools
import json
import sys


def fits(code, turn):
    guess = turn["guess"]
    exact = sum(a == b for a, b in zip(code, guess, strict=True))
    shared = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return (exact, shared - exact) == (turn["exact"], turn["misplaced"])


for line in sys.stdin:
    question = json.loads(line)
    turns = question["turns"]
    codes = itertools.product((1, 2, 3), repeat=3)
    guess = next(code for code in codes if all(fits(code, turn) for turn in turns))
    is_stuck = len(turns) == 1 and turns[0]["exact"] == 2
    print(json.dumps({"guess": [9, 9, 9] if is_stuck else guess}), flush=True)
