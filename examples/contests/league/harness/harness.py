"""Speaks the arena's lines protocol for an entrant's player.py.

That file has a generator, `play(pegs, letters)`. It yields each guess, such as "AABB", and is
sent the clue as `(exact, misplaced)`.
"""

import contextlib
import runpy
import sys

arena = sys.stdout
# Whatever the player prints goes to its feedback, and cannot be taken for a guess.
with contextlib.redirect_stdout(sys.stderr):
    play = runpy.run_path("player.py")["play"]
    for game in sys.stdin:
        pegs, colours, limit = map(int, game.split())
        player, clue = play(pegs, "ABCDEFGHIJ"[:colours]), None
        for _ in range(limit):
            print(player.send(clue), file=arena, flush=True)
            clue = tuple(map(int, input().split()))
            if clue[0] == pegs:
                break
