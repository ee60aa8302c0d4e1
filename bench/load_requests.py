"""The requests of the load benchmark: the heaviest that are legal, and a mix over all setups."""

import collections
import itertools
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from codebreaker_api.limits.bodies import MAX_BODY_BYTES, MAX_STRATEGY_FILE_BYTES, MIB
from codebreaker_engine import STRATEGIES, Row, Setup, code_for_seed, with_list
from codebreaker_engine.counting import packed
from codebreaker_engine.rules.lists import MAX_LISTED_ROWS
from codebreaker_engine.rules.setup import LARGE_LIMITS, LIMITS
from codebreaker_wire.lists import list_to_json
from codebreaker_wire.requests import MAX_BATCH_GAMES
from codebreaker_wire.setup import setup_to_json

MAX_GUESSES = LIMITS["max_guesses"][-1]
ALL_SETUPS = [
    Setup(pegs, colours, repeats, guess_repeats, MAX_GUESSES)
    for pegs, colours in itertools.product(LIMITS["pegs"], LIMITS["colours"])
    for repeats, guess_repeats in ((True, True), (False, True), (False, False))
    if repeats or colours >= pegs
]
HARD_SETUPS = [Setup(*size, max_guesses=MAX_GUESSES) for size in ((5, 8), (6, 8), (6, 10))]
# These boards are beyond 6x10, and take the exact solver the most time or the largest tables.
WIDE_SETUPS = [
    Setup(*size, max_guesses=MAX_GUESSES) for size in ((3, 21), (4, 13), (4, 16), (7, 7), (8, 5))
]
LONGEST = LARGE_LIMITS["max_guesses"][-1]
ALL_BOARDS = [
    Setup(pegs, colours, max_guesses=LONGEST)
    for pegs, colours in itertools.product(LARGE_LIMITS["pegs"], LARGE_LIMITS["colours"])
]
# The boards with the most rows that are still counted, and then some that are not.
LARGE_SETUPS = [
    Setup(*size, max_guesses=LONGEST)
    for size in ((19, 2), (12, 3), (7, 7), (6, 10), (4, 26), (20, 20), (100, 2), (100, 26))
]
# Each list of codes is given as (pegs, colours, rows). They are the lists with the most rows, the
# longest rows, and the most sets of rows to build.
LISTS = [(6, 10, MAX_LISTED_ROWS), (5, 26, MAX_LISTED_ROWS), (100, 9, 9500), (100, 26, 3400)]

# The share of each kind in a soak.
MIX = {"play": 56, "hint": 20, "candidates": 10, "review": 4, "batch": 4}
MIX |= {"grade": 2, "puzzle": 2, "explain": 2}


class Request(NamedTuple):
    kind: str
    about: str
    path: str
    body: bytes


def request(kind: str, setup: Setup, body: object, query: str = "", note: str = "") -> Request:
    about = " ".join(filter(None, (f"{setup.pegs}x{setup.colours}", query, note)))
    written = json.dumps(body, separators=(",", ":")).encode()
    return Request(kind, about, f"/v1/{kind}?{query}".rstrip("?"), written)


def unfinished_game(chance: random.Random, setup: Setup, guesses: int) -> dict[str, Any]:
    seed = chance.getrandbits(32)
    code = list(code_for_seed(setup, seed))
    colours = range(1, setup.colours + 1)
    draw = chance.choices if setup.guess_repeats else chance.sample
    rows = (draw(colours, k=setup.pegs) for _ in itertools.count())
    wrong = itertools.islice((row for row in rows if row != code), guesses)
    return {"setup": setup_to_json(setup), "seed": seed, "guesses": list(wrong)}


def strategy_file(setup: Setup, size: int, separator: str | None = None) -> dict[str, Any]:
    """A strategy file of just under `size` bytes, in which some code reaches every node.

    With a separator, its rows are written as text.
    """

    def node_for(codes: packed.PackedCodes) -> dict[str, Any]:
        nonlocal size
        guess = packed.packing_for(setup).unpack(int(codes[len(codes) // 3][0]))
        node = {"guess": guess if separator is None else separator.join(map(str, guess))}
        size -= len(json.dumps(node, separators=(",", ":")) + '"0,0":,')
        unsplit.append((node, guess, codes))
        return node

    unsplit: collections.deque[tuple[dict[str, Any], Row, packed.PackedCodes]] = collections.deque()
    root = node_for(packed.scored_codes(setup))
    while unsplit and size > 2000:
        node, guess, codes = unsplit.popleft()
        if len(codes) > 1:
            size -= len('"next":{}')
            node["next"] = {
                f"{exact},{misplaced}": node_for(part)
                for (exact, misplaced), part in packed.packing_for(setup).split(codes, guess)
                if exact < setup.pegs
            }
    return {"setup": setup_to_json(setup), **list_to_json(setup), "tree": root}


def heavy_requests(chance: random.Random) -> Iterator[Request]:
    """Requests that may be the heaviest of their kind. The benchmark measures which really are."""
    for setup in (*HARD_SETUPS, *WIDE_SETUPS):
        for guesses, strategy in itertools.product(range(5), ("best", "entropy")):
            game = unfinished_game(chance, setup, guesses)
            yield request("hint", setup, game, f"strategy={strategy}", f"after {guesses} guesses")
        for guesses in (6, MAX_GUESSES):
            game = unfinished_game(chance, setup, guesses)
            yield request("review", setup, game, note=f"of {guesses} guesses")
    for setup in (Setup(max_guesses=MAX_GUESSES), *HARD_SETUPS):
        games = [unfinished_game(chance, setup, MAX_GUESSES) for _ in range(MAX_BATCH_GAMES)]
        while len((batch := request("batch", setup, {"games": games})).body) > MAX_BODY_BYTES:
            del games[-50:]
        yield batch
    # Bare digits fit the most nodes into a file, but cannot hold colour 10.
    # A smaller file may cost more, since the budget refuses the largest unread.
    spellings = ((10, None), (9, ""), (9, " "))
    for (colours, separator), eighths in itertools.product(spellings, (8, 7, 3)):
        setup = Setup(6, colours, max_guesses=MAX_GUESSES)
        size = MAX_STRATEGY_FILE_BYTES * eighths // 8
        file = strategy_file(setup, size, separator)
        yield request("grade", setup, file, note=f"of {size // MIB} MiB")


def long_requests(chance: random.Random) -> Iterator[Request]:
    """Heavy requests on large boards, and for games of thousands of guesses."""
    for setup in LARGE_SETUPS:
        for guesses in (0, 3, 30, 200, LONGEST):
            game, note = unfinished_game(chance, setup, guesses), f"after {guesses} guesses"
            game["guesses"] = game["guesses"][: LONGEST - 1]
            yield request("hint", setup, game, "strategy=best", note)
        row = game["guesses"][0]
        yield request("play", setup, game, note=note)
        yield request("check", setup, {**game, "guess": row}, note=note)
        if setup.is_countable:
            adversary = {"setup": game["setup"], "maker": "adversary", "guesses": [row] * LONGEST}
            yield request("play", setup, adversary, note="against the adversary")
            yield request("candidates", setup, {**game, "guesses": [row] * LONGEST}, "limit=1000")
        games = [unfinished_game(chance, setup, 2000 // setup.pegs) for _ in range(150)]
        yield request("batch", setup, {"games": games})
    for setup in (Setup(max_guesses=LONGEST), Setup(6, 10, max_guesses=LONGEST)):
        game = unfinished_game(chance, setup, LONGEST)
        yield request("review", setup, game, note=f"of {LONGEST} guesses")
    counted = [board for board in ALL_BOARDS if board.is_countable]
    games = [unfinished_game(chance, chance.choice(counted), 2) for _ in range(MAX_BATCH_GAMES)]
    yield request("batch", counted[-1], {"games": games}, note="and all other counted boards")


def other_board_requests(chance: random.Random) -> Iterator[Request]:
    """Heavy requests under the other scorings, and with the longest lists that fit in a body."""
    for scoring, guesses in itertools.product(("generous", "exact_only"), (0, 4, MAX_GUESSES - 1)):
        setup = replace(HARD_SETUPS[-1], scoring=scoring)  # type: ignore[arg-type]
        game, note = unfinished_game(chance, setup, guesses), f"{scoring}, {guesses} guesses"
        yield request("hint", setup, game, "strategy=best", note)
        yield request("review", setup, game, note=note)
    for pegs, colours, rows in LISTS:
        board = Setup(pegs, colours, max_guesses=LONGEST)
        among = [chance.choices(range(1, colours + 1), k=pegs) for _ in range(rows)]
        written = ["".join(map(str, row)) for row in among] if colours < 10 else among
        note = f"among {rows}"
        for guess_among in (False, True):
            game = {"setup": setup_to_json(board), "among": written, "guess_among": guess_among}
            early = {**game, "code": among[0], "guesses": written[1:2]}
            late = {**early, "guesses": written[1:2] * 300}
            for position in (game, early):
                yield request("hint", board, position, "strategy=best", note)
            if board.is_solvable:
                yield request("hint", board, game, "strategy=entropy", note)
                yield request("review", board, late, note=note)
        yield request("check", board, {**late, "guess": among[0]}, note=note)
        yield request("candidates", board, late, "limit=1000", note)
        yield request("play", board, {**late, "code": None, "maker": "adversary"}, note=note)
        games = [{**game, "among": written[at : at + 10]} for at in range(0, rows * 2 // 5, 10)]
        yield request("batch", board, {"games": games}, note="each among 10")
        if board.is_solvable:
            listed = with_list(replace(board, scoring="exact_only"), among, guess_among=True)
            yield request("grade", listed, strategy_file(listed, MAX_BODY_BYTES), note=note)


def puzzle_requests(chance: random.Random) -> Iterator[Request]:
    """Heavy requests for puzzles and explanations."""
    for setup in HARD_SETUPS:
        for level in (1, 2, 3):
            body = {"setup": setup_to_json(setup), "level": level, "seed": chance.getrandbits(32)}
            yield request("puzzle", setup, body, note=f"of level {level}")
    for setup in (*HARD_SETUPS, Setup(6, 10, max_guesses=LONGEST)):
        for guesses in (6, setup.max_guesses):
            game = unfinished_game(chance, setup, guesses)
            yield request("explain", setup, game, note=f"of {guesses} guesses")


def board_walk(chance: random.Random) -> Iterator[Request]:
    """A game on a board of every size, and a hint on each that is counted and some that are not."""
    for index, board in enumerate(ALL_BOARDS):
        game = unfinished_game(chance, board, 3)
        yield request("play", board, game)
        if board.is_large and (board.is_countable or index % 61 == 0):
            yield request("hint", board, game)


def cache_fillers(chance: random.Random) -> Iterator[Request]:
    """A search and an explanation on every setup, which fill all of the server's caches."""
    for setup in ALL_SETUPS:
        game = unfinished_game(chance, setup, 3)
        yield request("hint", setup, game, "strategy=knuth")
        yield request("explain", setup, game)


def mixed_request(chance: random.Random) -> Request:
    setup = chance.choice(ALL_SETUPS)
    game = unfinished_game(chance, setup, chance.randrange(8))
    [kind] = chance.choices(list(MIX), list(MIX.values()))
    match kind:
        case "puzzle":
            return request(kind, setup, {"setup": game["setup"], "seed": game["seed"]})
        case "hint":
            return request(kind, setup, game, f"strategy={chance.choice(STRATEGIES)}")
        case "batch":
            games = [unfinished_game(chance, setup, 5) for _ in range(chance.randrange(100))]
            return request(kind, setup, {"games": games})
        case "grade":
            return request(kind, setup, strategy_file(setup, 2**16))
    return request(kind, setup, game)
