"""Prints a release's public names, their shapes, some results and the command's flags.

The recording runs this file with that release's Python, and gives it the release's number.
"""

import dataclasses
import datetime
import inspect
import json
import sys

import typer

import codebreaker_engine as engine
from codebreaker_cli.app import app


def shape(value):
    if inspect.isfunction(value):
        return {"parameters": parameters(value)}
    if not inspect.isclass(value):
        return {}
    if issubclass(value, Exception):
        bases = [base.__name__ for base in value.__mro__]
        return {"bases": [name for name in bases if name in engine.__all__]}
    if issubclass(value, tuple):
        return {"tuple": list(getattr(value, "_fields", ()))}
    if value in (engine.Setup, engine.Position, engine.Tree, engine.Budget):  # callers make these
        return {"parameters": parameters(value)}
    return {}


def parameters(function):
    return [
        [name, found.kind.name, found.default is found.empty]
        for name, found in inspect.signature(function).parameters.items()
    ]


def members(value, names):
    return {name: getattr(value, name) for name in names.split()}


def refusal(function, *arguments):
    try:
        function(*arguments)
    except engine.CodeBreakerError as error:
        return [type(error).__name__, error.error, error.path, getattr(error, "suspects", None)]
    return None


def results_of_release_1():
    setup, small = engine.STANDARD, engine.Setup(3, 4, False, True, 8)
    code = engine.code_for_seed(setup, 7)
    game = engine.play(setup, code, [(1, 1, 2, 2), [2, 3, 4, 5]], give_up=False)
    left = engine.candidates(game.position, budget=engine.Budget())
    tree = engine.solve(small, "knuth")
    grade = engine.grade(small, tree)
    impossible = engine.Position().after((1, 1, 1, 1), 0, 0).after((1, 1, 1, 1), 1, 0)
    return {
        "setups": [
            members(each, "pegs colours repeats guess_repeats max_guesses size")
            for each in (setup, engine.CLASSIC, dataclasses.replace(small, pegs=2))
        ],
        "strategies": engine.STRATEGIES,
        "codes": [code, engine.code_for_date(datetime.date(2027, 3, 14))],
        "score": engine.score((1, 1, 2, 3), (1, 2, 1, 4)),
        "game": members(game, "code turns status remaining remaining_after guesses_left"),
        "candidates": [len(left), code in left, left.first(), left.page(1, 2), list(left)[-1]],
        "hints": [engine.hint(game.position)[:6], engine.hint(game.position, "knuth")[:6]],
        "review": [
            [round(item, 9) if isinstance(item, float) else item for item in turn[:9]]
            for turn in engine.review(game.position)
        ],
        "tree": [tree.guess, sorted(tree.next), tree.after([]).guess, tree.guess_after([])],
        "grade": members(grade, "games solved total average worst histogram unsolved_example"),
        "refusals": [
            refusal(engine.Setup, 1),
            refusal(engine.code_for_seed, setup, -1),
            refusal(engine.play, setup, code, [(1, 1, 2, 7)]),
            refusal(engine.play, setup, code, [code, code]),
            refusal(engine.hint, game.position, "nobody"),
            refusal(engine.hint, impossible),
        ],
    }


def results_of_release_2():
    hard, tight = engine.Setup(3, 4, hard=True), engine.Setup(3, 4, max_guesses=3)
    vast = engine.Setup(12, 14, max_guesses=100)
    game = engine.play(hard, "adversary", [(1, 1, 2), (1, 3, 4)])
    check = engine.check(game.position, (1, 1, 1), budget=engine.Budget())
    cornered = engine.Position(tight).after((1, 1, 1), exact=0, misplaced=0)
    hint, [reviewed] = engine.hint(cornered, "best"), engine.review(cornered)
    uncounted = engine.play(vast, engine.code_for_seed(vast, 7), [[1] * 12])
    grades = [engine.grade(each, engine.solve(each, prove=True)) for each in (hard, tight)]
    return {
        "setups": [members(each, "hard size") for each in (engine.STANDARD, hard, vast)],
        "adversary": members(game, "code turns status remaining remaining_after"),
        "check": [check.fits, check.conflicts, bool(check.detail)],
        "hint": [hint.optimal, round(hint.win_chance, 9), len(hint[:6])],
        "review": [round(reviewed.risk, 9), round(reviewed.estimated_loss, 9), len(reviewed[:9])],
        "uncounted": members(uncounted, "code turns remaining remaining_after"),
        "grades": [members(grade, "games solved total") for grade in grades],
        "refusals": [
            refusal(engine.play, hard, (1, 2, 3), [(1, 1, 1), (1, 1, 1)]),
            refusal(engine.check, game.position, (1, 1, 5)),
            refusal(engine.candidates, uncounted.position),
            refusal(engine.review, uncounted.position),
        ],
    }


RESULTS = {1: results_of_release_1, 2: results_of_release_2}


def flags(command, words="codebreaker"):
    """Each flag, after the words that it follows, such as "codebreaker arena run --out"."""
    for parameter in command.params:
        names = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{words} {name}" for name in names if name.startswith("-"))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{words} {name}")


def all_flags():
    return sorted(flags(typer.main.get_command(app)))


if __name__ == "__main__":
    shapes = {name: shape(getattr(engine, name)) for name in engine.__all__}
    results = RESULTS[int(sys.argv[1])]()
    print(json.dumps({"shapes": shapes, "results": results, "flags": all_flags()}))
