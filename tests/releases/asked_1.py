"""Requests to release 1. None is one that a later release has made legal."""

POST_ROUTES = ("play", "batch", "score", "hint", "candidates", "review", "grade", "events")
CLASSIC = {"repeats": False}
BULLS = {"colours": 10, "repeats": False, "guess_repeats": False}
TINY = {"pegs": 2, "colours": 2}


def turn(guess, exact=0, misplaced=0, **more):
    return {"guess": guess, "exact": exact, "misplaced": misplaced, **more}


def tree(node, clue="0,0"):
    return {"tree": {"guess": "1122", "next": {clue: node}}}


NOT_JSON = ["", "seed=7", '{"seed": 7,}', '{"seed": NaN}', '{"seed": 7, "seed": 8}', "{} {}"]
ODD_JSON = [
    '\ufeff{"seed": 7}',
    ' \r\n{"seed": 7.0}\r\n',
    '{"seed": 7e0}',
    '{"seed": Infinity}',
    '{"seed": 007}',
    "{'seed': 7}",
    '{"\\ud800": 1}',
    '{"seed": 7, "setup": {"pegs": 4, "pegs": 4}}',
    '{"seed": 7} // a comment',
    "[" * 300 + "]" * 300,
]
GOOD_ROWS = [[1, 1, 2, 2], ["1", "1", "2", "2"], [1.0, "1", 2, " 2 "], "1 1 2 2", "1, 1, 2, 2"]
GOOD_ROWS += ["1,1,2,2", " 1122 ", "1\t1  2 2"]
BAD_ROWS = ["", "112", "11223", "1127", "0000", "1012", "red", "1 1 2 x", "1,,2,2", "1" * 400]
BAD_ROWS += [[], [1, 1, 2], [0, 1, 2, 3], [-1, 1, 2, 3], [1, 1, 2, True], [1, 1, 2, 1.5], 1122]
BAD_ROWS += [[1, 1, 2, None], [[1, 1, 2, 2]], ["red"] * 4, [1, 1, 2, 10**30], {}, True, None]
BAD_SETUPS = [
    *("standard", [], 4, {"peg": 4}, {"pegs": 1}, {"pegs": 101}, {"pegs": "4"}, {"pegs": 4.5}),
    *({"pegs": True}, {"pegs": [4]}, {"colours": 1}, {"colours": 27}, {"colors": 27}),
    *({"colours": 6, "colors": 8}, {"max_guesses": 0}, {"max_guesses": 3001}, {"repeats": 0}),
    *({"repeats": "false"}, {"guess_repeats": False}, {"pegs": 5, "colours": 4, **CLASSIC}),
    *({"pegs": 1, "colours": 1}, {"pegs": 1, "repeats": "no"}, {"pegs": "x", "extra": 1}),
]
GOOD_GAMES = [
    *({"seed": seed, "give_up": True} for seed in (0, 7, "007", " 7 ", 2**32 - 1)),
    *({"date": date, "give_up": True} for date in ("2027-03-14", "2028-02-29", " 1999-12-31 ")),
    {"seed": 7},
    {"seed": 7, "date": None, "setup": None, "guesses": None, "give_up": None},
    {"seed": 7, "setup": {"pegs": None, "colours": 6.0}, "guesses": [], "give_up": False},
    {"seed": 7, "guesses": GOOD_ROWS},
    {"seed": 7, "guesses": ["1122", "6214"]},
    {"seed": 7, "guesses": ["6214"], "give_up": True},
    {"seed": 7, "guesses": ["1122", "3344"], "setup": {"max_guesses": 2}},
    {"seed": 9, "guesses": ["1122", "2156"], "setup": CLASSIC, "give_up": True},
    {"seed": 9, "guesses": ["10 1 2 3"], "setup": BULLS, "give_up": True},
    {"seed": 23, "guesses": ["11223"], "setup": {"pegs": 5, "colors": 8}, "give_up": True},
    {"seed": 1, "guesses": ["123456"], "setup": {"pegs": 6, "colours": 10}, "give_up": True},
    {"seed": 1, "setup": {"colours": 8, "colors": 8, "max_guesses": 30}},
    {"date": "2027-03-14", "setup": {"pegs": 4}, "guesses": ["1122"]},
]
BAD_GAMES = [
    *({"seed": seed} for seed in (-1, 2**32, "12345678901", 1.5, True, "", "-1", "x", [7])),
    *({"date": date} for date in ("14/03/2027", "2027-3-14", "2027-02-30", "20270314", 20270314)),
    *({"date": "2027-03-14T00:00:00"}, {"date": "0000-01-01"}, {"a/b~c": 1}, {"Seed": 7}),
    *({"seed": 7, "guesses": guesses} for guesses in ("1122", {}, [1, 1, 2, 2], [1122])),
    *({"seed": 7, "give_up": flag} for flag in (1, "true")),
    *({"guesses": ["1122"]}, {"give_up": True}, {"seed": 7, "date": "2027-03-14"}),
    {"date": "2027-03-14", "setup": CLASSIC},
    {"seed": 7, "guesses": ["6214", "1122"]},
    {"seed": 7, "guesses": ["1122"] * 11},
    {"seed": 7, "guesses": ["1122"], "setup": BULLS},
]
GAMES_WITH_TWO_FAULTS = [
    {"seed": "x", "extra": 1},
    {"extra": 1, "setup": {"pegs": 1}},
    {"seed": "x", "setup": {"pegs": 1}},
    {"date": "x", "seed": "x"},
    {"guesses": ["red"], "seed": -1},
    {"guesses": ["red"], "setup": {"pegs": 1}, "seed": 7},
    {"guesses": ["red"]},
    {"guesses": ["1127"], "give_up": 1, "seed": 7},
    {"seed": 7, "guesses": ["1127", "red"]},
    {"seed": 7, "guesses": ["red", "1127"]},
    {"seed": 7, "guesses": ["6214", "1127"]},
    {"seed": 7, "guesses": ["6214", "1122", "red"]},
    {"seed": 7, "date": "2027-03-14", "setup": CLASSIC},
]
GOOD_POSITIONS = [
    {},
    {"seed": 7, "guesses": ["1122", "2345"]},
    {"turns": [turn("1122", 1, 0, remaining=256), turn([1, 3, 4, 4], 0, 1.0)], "seed": None},
    {"turns": [turn("1234", 1, 1, fits=True, best_guess=[1, 2, 3, 4], loss=0)], "setup": CLASSIC},
]
CONTRADICTION = [turn("1122"), turn("3344"), turn("1111", 1)]
BAD_POSITIONS = [
    *({"turns": turns} for turns in ({}, "1122", ["1122"], [None], [{}], CONTRADICTION)),
    *({"turns": [turn("1122", exact)]} for exact in (5, -1, "1", True, 0.5, None)),
    *({"turns": [turn("1122", *clue)]} for clue in ((3, 1), (3, 2), (0, 5))),
    *({"turns": [turn(row)]} for row in ("1127", "red", None)),
    {"turns": [{"guess": "1122", "exact": 0}]},
    {"turns": [turn("1122", black=1)]},
    {"turns": [turn("1122")] * 11},
    {"turns": [turn("1122", 4), turn("1122", 4)]},
    {"turns": [], "seed": 7},
    {"turns": [], "guesses": []},
    {"guesses": ["1122"]},
    # Two faults in each.
    {"turns": [turn("1127"), turn("red")]},
    {"turns": [turn("1127", 9)]},
    {"turns": [turn("red", "x")]},
    {"turns": [turn("1122", 9), turn("1127")]},
    {"turns": [*CONTRADICTION, turn("1127")]},
    {"turns": [turn("red")], "setup": {"pegs": 1}},
    {"turns": [turn("red")], "seed": 7},
]
ENDED_POSITIONS = [
    {"seed": 7, "guesses": ["1122", "6214"]},
    {"seed": 7, "guesses": ["1122"], "give_up": True},
    {"turns": [turn("1122", 4)]},
]
SCORES = [
    {"code": "1123", "guess": "1214"},
    {"code": [10, 1, 2, 3], "guess": "1 10 2 4", "setup": BULLS},
    {"code": "1234", "guess": "1122", "setup": CLASSIC},
    {"code": "1122", "guess": "1234", "setup": CLASSIC},
    *({}, {"code": "1122"}, {"guess": "1122"}, {"code": None, "guess": "1122"}),
    *({"code": "1127", "guess": "1122"}, {"code": "1122", "guess": "112"}),
    *({"code": "1127", "guess": "1128"}, {"code": "red", "guess": "1127"}, {"code": "red"}),
    {"code": "red", "guess": "red", "setup": {"pegs": 1}},
    {"code": "1122", "guess": "1122", "seed": 7},
]
BATCHES = [
    {"games": [*GOOD_GAMES[10:14], None, 7, [], *BAD_GAMES[-4:], {"setup": {"pegs": 1}}]},
    *({"games": []}, {}, {"games": None}, {"games": {}}, {"games": "x"}),
    {"games": [{"seed": "x"}], "setup": {}},
]
STRATEGY_FILES = [
    {"setup": TINY, "tree": {"guess": "12", "next": {"0,2": {"guess": "21"}}}},
    {"setup": {**TINY, "max_guesses": 1}, "tree": {"guess": "12", "next": {"0,2": None}}},
    tree({"guess": "3 3 4 1", "next": None}, "0, 1"),
    *({}, {"tree": None}, {"tree": []}, {"tree": {"guess": "1122"}, "name": "x"}),
    *(tree(node) for node in ({}, "1122", {"guess": "1127"}, {"guess": "red"})),
    *(tree({"guess": "1122", **more}) for more in ({"nxt": {}}, {"next": []})),
    *(tree({"guess": "1122"}, clue) for clue in ("01", "3,2", "a,b")),
    {"tree": {"guess": "1122", "next": {"0,1": {"guess": "1122"}, "0, 1": {"guess": "1122"}}}},
    {"tree": {"guess": "red"}, "setup": {"pegs": 1}},
    {"tree": {"guess": "1127", "next": {"x": {}}}},
]
EVENTS = [{"event": name} for name in ("game_started", "game_won", "game_lost", None, 1)]
EVENTS += [{}, {"event": "game_won", "seed": 7}, {"event": "x", "seed": 7}]

BODIES = {
    "/v1/play": [
        *ODD_JSON,
        *NOT_JSON[1:],
        *GOOD_GAMES,
        *BAD_GAMES,
        *GAMES_WITH_TWO_FAULTS,
        *({"seed": 7, "setup": setup} for setup in BAD_SETUPS),
        *({"seed": 7, "guesses": ["1122", row]} for row in BAD_ROWS),
        {"turns": []},
    ],
    "/v1/play?seed=7": [{}, "{", {"seed": "x"}],
    "/v1/batch": BATCHES,
    "/v1/score": SCORES,
    "/v1/hint": [
        *GOOD_POSITIONS,
        *BAD_POSITIONS,
        *ENDED_POSITIONS,
        {"setup": {"max_guesses": 1}, "turns": [turn("1122")]},
    ],
    **{
        f"/v1/hint?strategy={name}": GOOD_POSITIONS[1:3]
        for name in ("first_fit", "knuth", "expected_size", "most_parts", "entropy")
    },
    "/v1/hint?strategy=best": [*GOOD_POSITIONS, {"turns": CONTRADICTION}, *ENDED_POSITIONS],
    "/v1/hint?strategy=Knut": [{}, {"seed": "x"}],
    **{f"/v1/hint?{query}": [{}] for query in ("strategy=", "s=best", "strategy=best&strategy=x")},
    "/v1/candidates": [GOOD_POSITIONS[2], {"turns": CONTRADICTION}, *BAD_POSITIONS[-7:]],
    "/v1/candidates?limit=2": [*GOOD_POSITIONS, *ENDED_POSITIONS],
    **{
        f"/v1/candidates?{query}": [{}]
        for query in (
            *("offset=1294", "offset=5000", "offset=7&limit=1", "limit=0", "limit=1001"),
            *("limit=x", "limit=1.5", "limit=", "offset=-1", "limit=1&limit=2", "page=1"),
        )
    },
    "/v1/review": [*GOOD_POSITIONS, *ENDED_POSITIONS, {"turns": CONTRADICTION}, BAD_POSITIONS[-1]],
    "/v1/grade": [*STRATEGY_FILES, *NOT_JSON[2:]],
    "/v1/events": EVENTS,
}
WITHOUT_BODIES = [
    *(("GET", path) for path in ("/v1/rules", "/healthz", "/config.json", "/v1/rules?x=1")),
    *(("GET", path) for path in ("/v1/nothing", "/v1/play/", "/nothing.js", "/v1/play")),
    *(("HEAD", path) for path in ("/v1/rules", "/healthz", "/")),
    *(("POST", path) for path in ("/v1/rules", "/healthz", "/", "/v1/nothing", "/v1/play/")),
    *(("PUT", "/v1/hint"), ("OPTIONS", "/v1/play")),
]


def all_requests():
    """A `body` that is text is sent as it is, with spaces after it up to `padded_to` bytes."""
    for method, path in WITHOUT_BODIES:
        yield {"method": method, "path": path}
    for route in POST_ROUTES:
        for body in ("", "{", "null", "[]", '"{}"'):
            yield {"method": "POST", "path": f"/v1/{route}", "body": body}
    for path, bodies in BODIES.items():
        for body in bodies:
            yield {"method": "POST", "path": path, "body": body}
    for route, limit in (("play", 2**20), ("batch", 2**20), ("grade", 2**23)):
        for size in (limit, limit + 1):
            yield {"method": "POST", "path": f"/v1/{route}", "body": "[]", "padded_to": size}
