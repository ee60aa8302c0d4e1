"""Plays whole games, and guesses the highest candidate. An argument gives its symbols."""

import itertools
import sys


def clue(code, guess):
    exact = sum(a == b for a, b in zip(code, guess, strict=True))
    shared = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return [exact, shared - exact]


symbols = sys.argv[1] if sys.argv[1:] else "123"
for line in sys.stdin:
    pegs, colours, limit = map(int, line.split())
    left = list(itertools.product(symbols[:colours], repeat=pegs))
    for _ in range(limit):
        guess = left[-1]
        print("".join(guess), flush=True)
        given = list(map(int, sys.stdin.readline().split()))
        if given[:1] == [pegs]:
            break
        left = [code for code in left if clue(code, guess) == given]
