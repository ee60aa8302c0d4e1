"""The guesses that `best` needs, beside a peer's: python -m bench.strength [PART...]"""

import argparse
import math
import statistics
import time
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from bench.parts import run_parts
from codebreaker_engine import Budget, Position, Row, Setup, grade, hint, solve

# The lowest averages over all codes in the results of mikemag/Mastermind, at commit 204b2e9.
EXACT = {
    "4x10": 5.6225, "5x7": 5.1414, "6x6": 5.1972, "5x9": 5.8073, "7x3": 4.0210, "8x3": 4.3856,
    "7x4": 4.6738, "8x4": 5.1111, "7x5": 5.2128, "4x11": 5.9115, "4x15": 6.9750, "5x12": 6.6487,
}  # fmt: skip
SAMPLED = {
    "6x9": 6.2847, "6x10": 6.5971, "7x7": 6.0880, "6x12": 7.1669, "7x10": 7.1291, "8x8": 7.0270,
}  # fmt: skip
# These run only if `--boards` names them. The solver was not tuned on them.
OTHERS = {
    "2x15": 6.9156, "3x12": 5.9340, "3x15": 6.8495, "4x13": 6.4456, "6x4": 4.2588, "6x5": 4.7684,
    "7x2": 3.9375, "8x2": 4.3711, "5x15": 7.3969, "7x8": 6.4661, "8x5": 5.6938, "8x6": 6.1951,
}  # fmt: skip
PEER = EXACT | SAMPLED | OTHERS

# Codes are stored by column: row p of the array has the colour of peg p in every code.
Columns = NDArray[np.uint8]


def setup_of(board: str) -> Setup:
    """The setup for a name such as 4x10. Its guess limit is far off, as the peer has none."""
    pegs, colours = map(int, board.split("x"))
    return Setup(pegs, colours, max_guesses=30)


def exact(arguments: argparse.Namespace) -> None:
    """The tree that the hints follow, graded over every code."""
    print("| board | peer | best | lead | CPU seconds |")
    leads = []
    for board in arguments.boards or EXACT:
        setup, start = setup_of(board), time.process_time()
        average, peer = grade(setup, solve(setup)).average, PEER.get(board, math.nan)
        leads.append(1 - average / peer)
        figures = f"{average:.4f} | {leads[-1]:.2%} | {time.process_time() - start:.0f}"
        print(f"| {board} | {peer:.4f} | {figures} |", flush=True)
    print(f"The mean lead is {statistics.mean(leads):.2%}.")


def clues_of(codes: Columns, guess: Row) -> NDArray[np.uint8]:
    """Each code's clue, as 16 * exact + matches."""
    clues = np.zeros(codes.shape[1], np.uint8)
    for column, colour in zip(codes, guess, strict=True):
        clues += (column == colour) * np.uint8(16)
    for colour, played in Counter(guess).items():
        clues += np.minimum((codes == colour).sum(axis=0, dtype=np.uint8), played)
    return clues


def guesses_to_go(setup: Setup, sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """About how many guesses sets of these sizes need. A poor estimate adds noise, not bias."""
    parts = setup.pegs + 3
    later = np.log((sizes + parts) / (1 + parts)) / math.log(1.4 * parts)
    return np.asarray(2 - 1 / sizes + later)


class Games:
    """Plays some codes and measures each game's luck, which causes most of their variance.

    A clue's luck is `guesses_to_go` after it, less the mean of that over all the candidates. So it
    averages exactly 0, and taking it away leaves the expected length of a game as it was. Games go
    down the tree together, so each position is asked about once.
    """

    def __init__(self, setup: Setup, indices_of_codes: NDArray[np.int64]) -> None:
        count = len(indices_of_codes)
        self.setup, self.lengths, self.luck = setup, np.zeros(count), np.zeros(count)
        self.seconds: list[float] = []
        shape = (setup.colours,) * setup.pegs
        codes = np.indices(shape, np.uint8).reshape(setup.pegs, -1) + np.uint8(1)
        self._hidden = codes[:, indices_of_codes]
        self._play(Position(setup), codes, np.arange(count))

    def _play(self, position: Position, codes: Columns, games: NDArray[np.int64]) -> None:
        start = time.process_time()
        guess = hint(position, "best", budget=Budget()).guess
        self.seconds.append(time.process_time() - start)
        clues, given = clues_of(codes, guess), clues_of(self._hidden[:, games], guess)
        sizes, win = np.bincount(clues, minlength=256), 17 * self.setup.pegs
        to_go = guesses_to_go(self.setup, sizes.clip(1))
        to_go[win] = 0
        self.lengths[games] += 1
        self.luck[games] += to_go[given] - np.average(to_go, weights=sizes)
        for clue in set(given.tolist()) - {win}:
            exact, matches = divmod(clue, 16)
            after = position.after(guess, exact, matches - exact)
            self._play(after, codes[:, clues == clue], games[given == clue])


def mean_and_error(lengths: NDArray[np.float64]) -> tuple[float, float]:
    return lengths.mean(), lengths.std(ddof=1) / math.sqrt(len(lengths))


def sampled(arguments: argparse.Namespace) -> None:
    print("| board | games | peer | best | lead in errors | with luck left in | ms for a hint |")
    for board in arguments.boards or SAMPLED:
        setup, peer = setup_of(board), PEER.get(board, math.nan)
        # The exact solver's hints take ten times as long.
        count = arguments.games or (300 if setup.is_solvable else 1000)
        games = Games(setup, np.random.default_rng(1).integers(setup.size, size=count))
        mean, error = mean_and_error(games.lengths - games.luck)
        figures = (
            f"{board} | {count} | {peer:.4f} | {mean:.4f} ± {error:.4f}",
            f"{(peer - mean) / error:.1f}",
            "{:.3f} ± {:.3f}".format(*mean_and_error(games.lengths)),
            f"{1000 * np.mean(games.seconds):.0f}, at most {1000 * max(games.seconds):.0f}",
        )
        print("|", " | ".join(figures), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="+", metavar="PEGSxCOLOURS")
    parser.add_argument("--games", type=int, help="on each sampled board")
    run_parts(parser, exact, sampled)


if __name__ == "__main__":
    main()
