"""How quickly `best` answers, and how well a review estimates: python -m bench.solver [PART...]"""

import argparse
import itertools
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bench.parts import run_parts
from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    Budget,
    Position,
    Row,
    Setup,
    candidates,
    hint,
    rate,
    review,
    score,
)
from codebreaker_engine.counting.packed import pack_candidates, packing_for
from codebreaker_engine.rules.seeds import code_at
from codebreaker_engine.solver.exact.costs import NO_LIMIT
from codebreaker_engine.solver.exact.knockout import ranked_guesses
from codebreaker_engine.solver.exact.memo import new_memo
from codebreaker_engine.solver.exact.search import EXACT, Search, cost_of_guess, least_cost
from codebreaker_engine.solver.hints.ratings import Rater
from codebreaker_engine.solver.kernels.table import search_table

Result = TypeVar("Result")

# More guesses than any strategy needs from any position.
FAR = 20
SMALL = {
    "4x6": STANDARD,
    "4x6 hard": replace(STANDARD, hard=True),
    "classic": CLASSIC,
    "classic hard": replace(CLASSIC, hard=True),
}
# The number beside each board scales `--games` for it.
LARGER = {"5x8": (Setup(5, 8), 0.3), "6x10": (Setup(6, 10), 0.05)}
# The number beside each board is the most candidates that a proof handles in a few seconds.
PROVABLE = {"4x8": (Setup(4, 8), 1000), "5x8": (Setup(5, 8), 400)}


def careless_guess(position: Position, rng: random.Random) -> Row:
    """Any legal row. Outside hard mode, a third of them have one or two colours."""
    if position.setup.hard:
        return rng.choice(candidates(position))
    palette = list(range(1, position.setup.colours + 1))
    if rng.random() < 1 / 3:
        palette = rng.choices(palette, k=2)
    return tuple(rng.choices(palette, k=position.setup.pegs))


def careless_game(setup: Setup, rng: random.Random) -> Iterator[Position]:
    """The positions of a game of careless guesses.

    It ends once two codes are left, so that trivial positions do not flatter the figures.
    """
    code = code_at(setup, rng.randrange(setup.size))
    position = Position(setup)
    while len(position.turns) < setup.max_guesses - 1:
        guess = careless_guess(position, rng)
        position = position.after(guess, *score(code, guess))
        if guess == code or len(candidates(position)) <= 2:
            return
        yield position


def careless_games(setup: Setup, games: float) -> list[list[Position]]:
    rng = random.Random(1)
    return [list(careless_game(setup, rng)) for _ in range(max(2, round(games)))]


def with_left(position: Position, guesses_left: int) -> Position:
    limit = len(position.turns) + guesses_left
    return Position(replace(position.setup, max_guesses=limit), position.turns)


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """CPU milliseconds, and the result."""
    start = time.thread_time()
    result = work()
    return (time.thread_time() - start) * 1000, result


def summary(hints: Sequence[tuple[float, bool]]) -> str:
    times = [milliseconds for milliseconds, _ in hints]
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return (
        f"{sum(proven for _, proven in hints)} of {len(hints)} proven, "
        f"median {statistics.median(times):.2f}, p99 {p99:.1f}, worst {max(times):.1f}"
    )


def limits(arguments: argparse.Namespace) -> None:
    """Time hints for each position with plenty of guesses left, and then with 1 to 6."""
    print("CPU ms of a hint. The limit binds if it changes the cost of best play, or may.")
    for name, setup in SMALL.items():
        free: list[tuple[float, bool]] = []
        bound: list[tuple[float, bool]] = []
        for position in [
            Position(setup),
            *itertools.chain(*careless_games(setup, arguments.games)),
        ]:
            far = hint(with_left(position, FAR), "best")
            for left in (FAR, *range(1, 7)):
                asked = with_left(position, left)
                milliseconds, advice = timed(partial(hint, asked, "best", budget=Budget()))
                is_same = (advice.expected_guesses, advice.win_chance) == (far.expected_guesses, 1)
                (free if is_same or left == FAR else bound).append((milliseconds, advice.optimal))
        print(
            f"{name}, not binding: {summary(free)}\n{name}, binding: {summary(bound)}", flush=True
        )


def boards(arguments: argparse.Namespace) -> None:
    """Time hints and reviews on several boards, under the usual limit of ten guesses."""
    print("CPU ms of a hint. A Knuth hint for the same positions is the yardstick.")
    for name, (setup, share) in {"4x6": (STANDARD, 1), "classic": (CLASSIC, 1), **LARGER}.items():
        played = careless_games(setup, arguments.games * share)
        positions = [Position(setup), *itertools.chain(*played)]
        hints = [timed(partial(hint, position, "best", budget=Budget())) for position in positions]
        line = f"{name}: {summary([(taken, advice.optimal) for taken, advice in hints])}"
        if setup.pegs < 6:
            knuth = sum(timed(partial(hint, position, "knuth"))[0] for position in positions)
            line += f", {sum(taken for taken, _ in hints) / knuth:.0f}x Knuth"
        reviews = [timed(partial(review, game[-1]))[0] for game in played[:15] if game]
        print(f"{line}; worst of {len(reviews)} reviews {max(reviews):.0f}", flush=True)


def estimates(arguments: argparse.Namespace) -> None:
    """Compare estimated losses with proven ones, for a careless guess and a random candidate.

    The estimates must not benefit from the proof, so they measure against the guess that ranks
    first before any search.
    """
    print("Estimates within 0.1 of the proven loss.")
    for name, (setup, most_candidates) in PROVABLE.items():
        rng, packing = random.Random(2), packing_for(setup)
        errors = defaultdict(list)
        for position in itertools.chain(*careless_games(setup, arguments.games / 6)):
            fitting = candidates(position)
            if len(fitting) > most_candidates:
                continue
            codes = pack_candidates(setup, fitting)
            search = Search.start(search_table(setup), new_memo(2**18))
            least = least_cost(search, codes, NO_LIMIT, EXACT, FAR).cost
            rival = packing.unpack(ranked_guesses(search, codes, 1)[0][0])
            rater = Rater(position, fitting)
            for guess in careless_guess(position, rng), rng.choice(candidates(position)):
                cost = cost_of_guess(search, codes, packing.pack(guess), NO_LIMIT, EXACT, FAR)
                loss = (cost - least) / len(codes)
                by_sizes = rater.estimate(guess, rival, FAR, Budget(0))
                estimate = rater.estimate(guess, rival, FAR, Budget())
                errors["all"].append(abs(estimate - loss))
                errors["with no budget left"].append(abs(by_sizes - loss))
                if len(codes) > 100:
                    errors["over 100 candidates"].append(abs(estimate - loss))
        for kind, found in errors.items():
            close = sum(error <= 0.1 for error in found)
            print(
                f"{name}, {kind}: {close} of {len(found)}, {close / len(found):.1%}, "
                f"mean error {statistics.mean(found):.3f}",
                flush=True,
            )


def ratings(arguments: argparse.Namespace) -> None:
    """Time `rate` on every move of some games of random candidates, starting with empty caches."""
    rng, moves = random.Random(3), []
    for _ in range(arguments.games):
        position, code = Position(), code_at(STANDARD, rng.randrange(STANDARD.size))
        while not position.turns or position.turns[-1].guess != code:
            guess = rng.choice(candidates(position))
            moves.append((position, guess, position.after(guess, *score(code, guess))))
            position = moves[-1][2]
    rating, _ = timed(lambda: [rate(before, guess) for before, guess, _ in moves])
    reviewing, _ = timed(lambda: [review(after) for _, _, after in moves[:200]])
    print(
        f"Moves in a second of CPU: {1000 * len(moves) / rating:.0f} by rate, of {len(moves)}, "
        f"and {1000 * len(moves[:200]) / reviewing:.0f} by a review for each."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    run_parts(parser, ratings, limits, boards, estimates)


if __name__ == "__main__":
    main()
