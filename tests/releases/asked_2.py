"""Requests for what release 2 added. None is one that a later release has made legal."""

from tests.releases.asked_1 import BULLS, CLASSIC, CONTRADICTION, TINY, turn

HARD = {"hard": True}
COUNTABLE = {"pegs": 7, "colours": 4}
VAST = {"pegs": 12, "colours": 14, "max_guesses": 100}
LARGEST = {"pegs": 100, "colours": 26, "max_guesses": 3000}
ADVERSARY = {"maker": "adversary"}
OPENED = {"turns": [turn("1122", 1, 2)]}
# The limit leaves too few guesses to be sure of winning, so `best` has to play for it.
TIGHT = {"setup": {"max_guesses": 3}, "turns": [turn("1122", 1, 1)]}

GAMES = [
    *({"code": code, "guesses": ["1122", "6214"]} for code in ("6214", [1, 1, 2, 3], "1127", "")),
    {"code": "1122", "setup": CLASSIC},
    {"code": "10 1 2 3", "setup": BULLS, "give_up": True},
    {**ADVERSARY, "guesses": ["1122", "3345"]},
    {**ADVERSARY, "guesses": ["1122"], "give_up": True},
    {**ADVERSARY, "guesses": ["12", "11", "22"], "setup": TINY},
    {**ADVERSARY, "guesses": ["1122", "3345"], "setup": {"max_guesses": 2, **HARD}},
    {**ADVERSARY, "guesses": ["1122334"], "setup": COUNTABLE},
    {**ADVERSARY, "setup": VAST},
    *({"maker": maker} for maker in ("friend", 1)),
    *({"seed": 7, **more} for more in (ADVERSARY, {"code": "1122"}, {"code": None, "maker": None})),
    *({"seed": 7, "setup": {"hard": hard}} for hard in (True, False, None, 1, "true")),
    *({"seed": 7, "setup": HARD, "guesses": ["1122", row]} for row in ("2233", "3333")),
    {"date": "2027-03-14", "setup": HARD, "guesses": ["1122"], "give_up": True},
    {"seed": 7, "setup": {"max_guesses": 31}},
    {"seed": 7, "setup": COUNTABLE, "guesses": ["1122334"], "give_up": True},
    {"seed": 7, "setup": VAST, "guesses": [list(range(3, 15))], "give_up": True},
    {"seed": 7, "setup": {**VAST, **CLASSIC}, "give_up": True},
    {"seed": 2**32 - 1, "setup": LARGEST, "give_up": True},
]
CHECKS = [
    *({**OPENED, "guess": row} for row in ("1241", "1234", "1127", "red", None)),
    *({"guess": "1122"}, {"guess": "1122", "setup": CLASSIC}, OPENED),
    {"seed": 7, "guesses": ["1122", "2345"], "guess": "1111"},
    {"seed": 7, "guesses": ["6214"], "guess": "6214"},
    {**ADVERSARY, "guesses": ["1122"], "guess": "3333", "setup": HARD},
    {"turns": CONTRADICTION, "guess": "5555"},
    {"setup": VAST, "turns": [turn([1] * 12, 2)], "guess": [1] * 12},
]
SMALL_POSITIONS = [
    {**OPENED, "setup": HARD},
    {**ADVERSARY, "guesses": ["1122", "3345"]},
    {"code": "6214", "guesses": ["1122", "2345"]},
    {"setup": HARD, "turns": [turn("1122"), turn("1122")]},
    TIGHT,
    {**TIGHT, "turns": [*TIGHT["turns"], turn("1122", 1, 1)]},
]
LARGE_POSITIONS = [
    {"setup": COUNTABLE, "turns": [turn("1122334", 2, 3)]},
    {"setup": COUNTABLE, "turns": [turn("1111111", 1), turn("1111111", 2)]},
    {"setup": VAST, "turns": [turn([1] * 12, 2)]},
]
POSITIONS = [*SMALL_POSITIONS, *LARGE_POSITIONS]
BREAKS_A_CLUE = {"guess": "11", "next": {"1,0": {"guess": "22"}}}

BODIES = {
    "/v1/play": GAMES,
    "/v1/batch": [{"games": GAMES[:8]}],
    "/v1/score": [
        {"code": [14] * 11 + [1], "guess": [1] + [14] * 11, "setup": VAST},
        {"code": "1123", "guess": "1214", "setup": HARD},
    ],
    "/v1/check": [*CHECKS, "", "{", "null", "[]"],
    "/v1/hint": POSITIONS,
    "/v1/hint?strategy=best": SMALL_POSITIONS,
    "/v1/hint?strategy=first_fit": LARGE_POSITIONS,
    "/v1/hint?strategy=knuth": [SMALL_POSITIONS[0], LARGE_POSITIONS[0]],
    "/v1/candidates?offset=3&limit=2": POSITIONS,
    "/v1/review": [*SMALL_POSITIONS[2:], LARGE_POSITIONS[0], {**OPENED, "setup": HARD}],
    "/v1/grade": [
        {"setup": {**TINY, **HARD}, "tree": {"guess": "11", "next": {"1,0": {"guess": "12"}}}},
        {"setup": {**TINY, **HARD}, "tree": BREAKS_A_CLUE},
        {"setup": COUNTABLE, "tree": {"guess": "1122334"}},
    ],
}


def all_requests():
    yield {"method": "GET", "path": "/v1/check"}
    for path, bodies in BODIES.items():
        for body in bodies:
            yield {"method": "POST", "path": path, "body": body}
    # This comes after the hints, because they wait until the solver is ready.
    yield {"method": "GET", "path": "/readyz"}
