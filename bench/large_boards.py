"""How well and how quickly large boards are played: python -m bench.large_boards [PART...]"""

import argparse
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.parts import run_parts
from codebreaker_engine import (
    Budget,
    Position,
    Row,
    Setup,
    TooHardError,
    Turn,
    code_for_seed,
    hint,
    play,
    score,
    with_list,
)
from codebreaker_engine.rules.setup import LARGE_LIMITS

MAX_GUESSES = LARGE_LIMITS["max_guesses"][-1]
GAMES = {"8x10": 500, "12x14": 200, "20x20": 50, "50x20": 20, "100x20": 8}
HARD_BOARDS = ["50x2", "32x3", "20x20"]
KEY = "0" * 32


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def strength(arguments: argparse.Namespace) -> None:
    """Hold an event on each board. The CPU time includes the arena's start-up and scoring."""
    print("| board | games | average | standard error | most | ms of CPU for a move |")
    for board in arguments.boards or GAMES:
        pegs, colours = board.split("x")
        games = arguments.games or GAMES.get(board, 20)
        with tempfile.TemporaryDirectory() as folder:
            options = {
                "--out": folder,
                "--bot": f"bot={arguments.bot}",
                "--pegs": pegs,
                "--colours": colours,
                "--max-guesses": MAX_GUESSES,
                "--games": games,
                "--key": KEY,
                "--move-time": 60,
            }
            command = [sys.executable, "-m", "codebreaker_cli", "arena", "run", "--same-codes"]
            command += [f"{name}={value}" for name, value in options.items()]
            start = children_cpu_seconds()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds = children_cpu_seconds() - start
            (bot,) = json.loads(Path(folder, "results.json").read_bytes())["bots"]
        if bot["solved"] != games:
            sys.exit(f"Only {bot['solved']} of {games} codes were cracked on {board}.")
        average, error = bot["average"], bot["standard_error"] or 0
        per_move = 1000 * seconds / (games * average)
        figures = f"{average:.3f} | {error:.3f} | {bot['worst']} | {per_move:.0f}"
        print(f"| {board} | {games} | {figures} |", flush=True)


def play_out(setup: Setup, seed: int, move_times: list[float]) -> int | None:
    """Count the guesses that `best` takes, or return None if a hint is refused.

    Each move's CPU seconds are appended to `move_times`.
    """
    code, position = code_for_seed(setup, seed), Position(setup)
    while not position.turns or position.turns[-1].guess != code:
        start = time.process_time()
        try:
            guess = hint(position, "best", budget=Budget()).guess
        except TooHardError:
            return None
        finally:
            move_times.append(time.process_time() - start)
        position = position.after(guess, *score(code, guess, setup.scoring))
    return len(position.turns)


def report_games(name: str, setup: Setup, games: int) -> None:
    """Play the codes of the first seeds, with a request's budget for each move."""
    times: list[float] = []
    lengths = []
    for seed in range(games):
        if length := play_out(setup, seed, times):
            lengths.append(length)
        else:
            print(f"{name}: seed {seed} was refused", flush=True)
    average = f"{statistics.mean(lengths):.3f}" if lengths else "no"
    print(
        f"{name}: {len(lengths)} of {games} finished, {average} guesses on average and "
        f"{max(lengths, default=0)} at most; a move takes {1000 * statistics.mean(times):.0f} ms, "
        f"and {1000 * max(times):.0f} at most",
        flush=True,
    )


def setup_of(board: str) -> Setup:
    pegs, colours = map(int, board.split("x"))
    return Setup(pegs, colours, max_guesses=MAX_GUESSES)


def hard(arguments: argparse.Namespace) -> None:
    for board in arguments.boards or HARD_BOARDS:
        report_games(f"{board}, hard", replace(setup_of(board), hard=True), arguments.games or 100)


def scorings(arguments: argparse.Namespace) -> None:
    for board in arguments.boards or ["8x10", "16x10"]:
        for scoring in ("generous", "exact_only"):
            setup = replace(setup_of(board), scoring=scoring)
            report_games(f"{board}, {scoring}", setup, arguments.games or 10)


def number_puzzle(seed: int) -> Position:
    """16 digits and 22 random guesses, on a board with guesses to spare.

    Each guess has 0, 1, 2 or 3 digits in place, with equal chance. That is more threes than random
    guesses would get, so fewer rows fit.
    """
    setup, rng = Setup(16, 10, max_guesses=30, scoring="exact_only"), random.Random(seed)
    code, position = code_for_seed(setup, seed), Position(setup)
    for exact in rng.choices(range(4), k=22):
        guess = code
        while score(code, guess).exact != exact:
            guess = tuple(rng.choices(range(1, 11), k=16))
        position = position.after(guess, exact, 0)
    return position


def puzzles(arguments: argparse.Namespace) -> None:
    fits, times = [], []
    for seed in range(arguments.games or 20):
        position, start = number_puzzle(seed), time.process_time()
        fits.append(hint(position, "best", budget=Budget()).fits)
        times.append(time.process_time() - start)
    slowest = f"the slowest took {max(times):.2f} s"
    print(f"number puzzles: {sum(fits)} of {len(fits)} got a row that fits; {slowest}")


def words(arguments: argparse.Namespace) -> None:
    """Play with a dictionary's five-letter words as the codes, guessing words and then any row."""
    found = re.findall(r"^[a-z]{5}$", arguments.words.read_text("utf-8"), re.MULTILINE)
    rows = [[ord(letter) - ord("a") + 1 for letter in word] for word in found]
    for guess_among in (True, False):
        setup = with_list(setup_of("5x26"), rows, guess_among=guess_among)
        name = f"{setup.size} words, guessing {'words' if guess_among else 'any row'}"
        report_games(name, setup, arguments.games or 200)


def random_rows(setup: Setup, count: int) -> list[Row]:
    rng = random.Random(0)
    return [tuple(rng.choices(range(1, setup.colours + 1), k=setup.pegs)) for _ in range(count)]


def scored(setup: Setup, guesses: Iterable[Row]) -> Position:
    code = code_for_seed(setup, 1)
    return Position(setup, tuple(Turn(guess, *score(code, guess)) for guess in guesses))


def ask(position: Position) -> None:
    """Ask for a hint as the API does. A refusal counts as an answer."""
    with suppress(TooHardError):
        hint(position, "best", budget=Budget())


def heaviest(_: argparse.Namespace) -> None:
    """The CPU for a long game, and for the hints that make the most work."""
    setup = Setup(100, 20, max_guesses=200)
    game = partial(play, setup, code_for_seed(setup, 1), random_rows(setup, 200))
    print(f"a 100x20 game of 200 guesses: {1000 * min(cpu_seconds(game) for _ in range(5)):.1f} ms")

    largest = Setup(100, 26, max_guesses=MAX_GUESSES)
    longest = scored(largest, random_rows(largest, MAX_GUESSES - 1))
    # Each wrong clue here could be right by itself, or its position would be refused at once.
    wrong = tuple(
        turn._replace(exact=n % 9, misplaced=10 + n % 70) for n, turn in enumerate(longest.turns)
    )
    plain = [(1 + turn % 26,) * 100 for turn in range(MAX_GUESSES - 1)]
    five_ones = Position(Setup(30, 26, hard=True)).after((1,) * 30, 5, 0)
    positions = {
        "100x26, 2999 random guesses": longest,
        "100x26, 2999 wrong clues": replace(longest, turns=wrong),
        "100x26, 2999 guesses of one colour": scored(largest, plain),
        "100x26, the same with a wrong last clue": scored(largest, plain[1:]).after(plain[0], 9, 0),
        "100x26, the last of 32 guesses": Position(
            replace(largest, max_guesses=32), longest.turns[:31]
        ),
        "100x26, the last of 200 guesses": Position(
            replace(largest, max_guesses=200), longest.turns[:199]
        ),
        "30x26, hard, no code fits": five_ones.after((1,) * 5 + (2,) * 25, 0, 0),
        "19x2, the most pegs that are counted": scored(Setup(19, 2), [(1,) * 19]),
    }
    for name, position in positions.items():
        print(f"{name}: {cpu_seconds(partial(ask, position)):.2f} s", flush=True)


def memory(_: argparse.Namespace) -> None:
    """Peak memory after a guess on every board, and hints on all countable ones and some more."""
    boards = [
        Setup(pegs, colours) for pegs in LARGE_LIMITS["pegs"] for colours in LARGE_LIMITS["colours"]
    ]
    for number, setup in enumerate(boards):
        game = play(setup, code_for_seed(setup, 1), random_rows(setup, 1))
        if game.status == "playing" and (setup.is_countable or number % 26 == 0):
            ask(game.position)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory after {len(boards)} boards: {peak:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="+", metavar="PEGSxCOLOURS")
    parser.add_argument("--games", type=int, help="on each board, in place of its usual number")
    parser.add_argument("--bot", default="builtin:best", help="a bot's spec, as the arena takes it")
    parser.add_argument(
        "--words",
        type=Path,
        default="/usr/share/dict/american-english",
        help="a word on each line; the default is from Debian's package wamerican",
    )
    # `memory` reports the peak of this process, so it comes before the other parts that play in it.
    run_parts(parser, strength, memory, heaviest, hard, scorings, puzzles, words)


if __name__ == "__main__":
    main()
