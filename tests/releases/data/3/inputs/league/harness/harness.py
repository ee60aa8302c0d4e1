"""Plays the candidate that the entrant's `choose` picks."""

import itertools
import runpy
import sys


def score(code, guess):
    exact = sum(map(str.__eq__, code, guess))
    return [exact, sum(min(code.count(one), guess.count(one)) for one in set(guess)) - exact]


choose = runpy.run_path("player.py")["choose"]
for game in sys.stdin:
    pegs, colours, limit = map(int, game.split())
    left = ["".join(code) for code in itertools.product("ABCD"[:colours], repeat=pegs)]
    for _ in range(limit):
        guess = choose(left)
        print(guess, flush=True)
        clue = list(map(int, input().split()))
        if clue[0] == pegs:
            break
        left = [code for code in left if score(code, guess) == clue]
