"""What the docs promise a program, as named facts: routes, replies, names, flags and settings.

The recording runs this file with the release's Python, and gives it the address of its server.
"""

import datetime
import inspect
import json
import sys
from collections.abc import Iterable, Mapping

import httpx
import typer

import codebreaker_engine as engine
from codebreaker_api.settings import Settings, variable_for
from codebreaker_cli.app import app

LEFT_256 = {"turns": [{"guess": "1122", "exact": 0, "misplaced": 0}]}
WORDS = {"setup": {"pegs": 3, "colours": 26}, "among": ["3 1 20", "2 1 20", "4 15 7"]}
VAST = {"setup": {"pegs": 12, "colors": 14, "max_guesses": 100}, "seed": 7}
GENEROUS_CLUES = [("1123", 1, 2), ("1415", 2, 1), ("1314", 2, 1)]
TREE = {"guess": "12", "next": {"0,2": {"guess": "21"}}}
# A request is its method and address, and its body. A body that is text is sent as it is.
REQUESTS = {
    "a seed": ("POST /v1/play", {"seed": "007", "guesses": ["1122", [2, 2, 3, 3], "2, 4, 1, 4"]}),
    "a win": ("POST /v1/play", {"seed": 7, "guesses": ["6 2 1 4"], "date": None}),
    "a loss": ("POST /v1/play", {"setup": {"max_guesses": 1}, "code": "1234", "guesses": ["1122"]}),
    "a daily": ("POST /v1/play", {"date": "2027-03-14", "guesses": ["1122"], "give_up": True}),
    "the adversary": ("POST /v1/play", {"maker": "adversary", "guesses": ["1122", "3345"]}),
    "hard mode": ("POST /v1/play", {"setup": {"hard": True}, "seed": 7, "guesses": ["1122"]}),
    "a list": ("POST /v1/play", {**WORDS, "seed": 7, "guesses": ["8 1 20"], "give_up": True}),
    "a large board": ("POST /v1/play", {**VAST, "guesses": [[1] * 12], "give_up": True}),
    "a batch": ("POST /v1/batch", {"games": [{"seed": 1}, {"seed": 2, "guesses": ["7777"]}]}),
    "a score": ("POST /v1/score", {"code": "1123", "guess": "1214"}),
    "a scoring": (
        "POST /v1/score",
        {"setup": {"scoring": "generous"}, "code": "1123", "guess": "1311"},
    ),
    "a hint": ("POST /v1/hint", LEFT_256),
    "a hint in a game": ("POST /v1/hint?strategy=knuth", {"seed": 7, "guesses": ["1122"]}),
    "the best hint": ("POST /v1/hint?strategy=best", LEFT_256),
    "a check": ("POST /v1/check", {**LEFT_256, "guess": "1234"}),
    "candidates": ("POST /v1/candidates?offset=2&limit=3", LEFT_256),
    "listed candidates": ("POST /v1/candidates", WORDS),
    "a review": ("POST /v1/review", {"seed": 7, "guesses": ["1122", "2233"]}),
    "a puzzle": ("POST /v1/puzzle", {"seed": 3}),
    "a daily puzzle": ("POST /v1/puzzle", {"date": "2027-03-14", "level": 3}),
    "an explanation": (
        "POST /v1/explain",
        {"turns": [{"guess": "1111", "exact": 0, "misplaced": 0}]},
    ),
    "a grade": ("POST /v1/grade", {"setup": {"pegs": 2, "colours": 2}, "tree": TREE}),
    "the rules": ("GET /v1/rules", ""),
    "an event": ("POST /v1/events", {"event": "game_won"}),
    "health": ("GET /healthz", ""),
    "metrics": ("GET /metrics", ""),
    "not JSON": ("POST /v1/play", "{"),
    "no such address": ("GET /v1/nothing", ""),
    "the wrong method": ("GET /v1/play", ""),
    "too large": ("POST /v1/play", "{}".ljust(2**20 + 1)),
    "a bad setup": ("POST /v1/play", {"setup": {"pegs": 1}}),
    "a bad guess": ("POST /v1/play", {"seed": 7, "guesses": ["1122", "1237"]}),
    "a bad strategy": ("POST /v1/hint?strategy=nobody", {}),
    "an unknown field": ("POST /v1/play", {"sead": 7}),
    "a guess after the end": ("POST /v1/play", {"seed": 7, "guesses": ["6214", "1122"]}),
    "a contradiction": (
        "POST /v1/candidates",
        {"turns": [{"guess": g, "exact": a, "misplaced": b} for g, a, b in GENEROUS_CLUES]},
    ),
    "too hard": ("POST /v1/review", VAST),
}
# Any release may word these better, so only their type is a fact.
WORDING = {"detail", "words"}
MEMBERS = {
    "Setup": "pegs colours repeats guess_repeats max_guesses hard scoring size among guess_among",
    "Game": "code turns status remaining remaining_after guesses_left",
    "Check": "fits conflicts",
    "Hint": "guess strategy fits remaining optimal expected_guesses win_chance",
    "ReviewedTurn": "guess exact misplaced remaining fits best_guess optimal loss "
    "estimated_loss risk expected_remaining",
    "Step": "turns pegs counts",
    "Position": "turns",
    "Grade": "games solved total average worst histogram unsolved_example",
}


def routes(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            names = {each["name"]: True for each in operation.get("parameters", ())}
            yield f"route {method.upper()} {path}", names


def replies(client):
    for name, (route, body) in REQUESTS.items():
        text = body if isinstance(body, str) else json.dumps(body)
        reply = client.request(*route.split(), content=text)
        kind = reply.headers.get("content-type", "").partition(";")[0]
        found = {"status": reply.status_code, "type": kind, "allow": reply.headers.get("allow")}
        if kind.endswith("json"):
            found["json"] = reply.json(object_hook=_without_wording)
        yield f"reply to {name}", found


def _without_wording(fields):
    return {name: type(each).__name__ if name in WORDING else each for name, each in fields.items()}


def names():
    made_by_callers = (engine.Setup, engine.Position, engine.Tree, engine.Budget)
    for name in engine.__all__:
        value, shape = getattr(engine, name), {}
        if inspect.isfunction(value) or any(value is each for each in made_by_callers):
            taken = inspect.signature(value).parameters.values()
            shape = {
                "places": {
                    each.name: None if each.kind is each.KEYWORD_ONLY else place
                    for place, each in enumerate(taken)
                },
                "required": [each.name for each in taken if each.default is each.empty],
            }
        elif inspect.isclass(value) and issubclass(value, Exception):
            shape = {"error": value.error}
        elif hasattr(value, "_fields"):
            shape = {"fields": value._fields}
        yield f"name {name}", shape


def results():
    small = engine.Setup(3, 4, False, True, 8)
    game = engine.play(engine.STANDARD, engine.code_for_seed(engine.STANDARD, 7), [[1, 1, 2, 2]])
    left, tree = engine.candidates(game.position), engine.solve(small, "knuth")
    found = {
        "presets": [engine.STANDARD, engine.CLASSIC],
        "strategies": engine.STRATEGIES,
        "with_list": engine.with_list(small, [(3, 2, 1), (1, 2, 3)], guess_among=True),
        "code_for_date": engine.code_for_date(datetime.date(2027, 3, 14)),
        "score": engine.score((1, 1, 2, 3), (1, 3, 1, 1), "generous"),
        "play": game,
        "check": engine.check(game.position, (1, 1, 1, 1), budget=engine.Budget()),
        "candidates": [len(left), game.code in left, left.first(), left.page(1, 2), [*left][-1]],
        "hint": engine.hint(game.position, "best"),
        "review": engine.review(game.position),
        "puzzle": engine.puzzle(level=2, seed=3),
        "explain": engine.explain(engine.Position().after((1, 1, 1, 1), exact=0, misplaced=0)),
        "solve": [tree.guess, sorted(tree.next), tree.after([]).guess, tree.guess_after([])],
        "grade": engine.grade(small, tree),
    }
    return ((f"result of {name}", _members(value)) for name, value in found.items())


def _members(value):
    for name, members in MEMBERS.items():
        if isinstance(value, getattr(engine, name)):
            return {member: _members(getattr(value, member)) for member in members.split()}
    is_many = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return list(map(_members, value)) if is_many else value


def flags(command, words="codebreaker"):
    spellings = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
    yield f"flags of {words}", {name: True for name in spellings if name.startswith("-")}
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{words} {name}")


def settings():
    for name, field in Settings.model_fields.items():
        # A default that is worked out, such as the number of slots, differs between machines.
        is_plain = isinstance(field.default, bool | int | float | str)
        yield f"setting {variable_for(name)}", {"default": field.default} if is_plain else {}


def facts(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=600) as client:
        found = [*routes(client), *replies(client)]
    found += [*names(), *results(), *flags(typer.main.get_command(app)), *settings()]
    return json.loads(json.dumps(dict(found)), parse_float=lambda text: round(float(text), 9))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(fact)}" for name, fact in facts(sys.argv[1]).items())
    print("{", ",\n".join(lines), "}", sep="\n")
