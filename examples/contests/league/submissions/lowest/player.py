"""An entry to start from. It always guesses the lowest code that fits the clues."""

import itertools
from collections.abc import Generator


def score(code: str, guess: str) -> tuple[int, int]:
    exact = sum(map(str.__eq__, code, guess))
    return exact, sum(min(code.count(one), guess.count(one)) for one in set(guess)) - exact


def play(pegs: int, letters: str) -> Generator[str, tuple[int, int], None]:
    fitting = ["".join(code) for code in itertools.product(letters, repeat=pegs)]
    while True:
        guess = fitting[0]
        clue = yield guess
        fitting = [code for code in fitting if score(code, guess) == clue]
