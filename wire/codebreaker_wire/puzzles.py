"""The replies about puzzles and explanations."""

import datetime
from collections.abc import Iterable
from typing import NotRequired, cast

import codebreaker_engine as engine
from codebreaker_engine.puzzles import notes
from codebreaker_wire.fields import Described
from codebreaker_wire.messages import Values, values_to_json
from codebreaker_wire.position import position_to_json
from codebreaker_wire.replies import Row
from codebreaker_wire.setup import WholeSetup


class PuzzleTurn(Described):
    guess: Row
    exact: int
    misplaced: int


class Puzzle(Described):
    """It can be sent as it is to /v1/check, /v1/candidates or /v1/explain."""

    setup: WholeSetup
    turns: list[PuzzleTurn]
    level: int
    seed: int | None
    date: datetime.date | None
    series: str


def puzzle_to_json(
    position: engine.Position, level: int, seed: int | None, date: datetime.date | None, series: str
) -> Puzzle:
    source = {"level": level, "seed": seed, "date": date, "series": series}
    return cast(Puzzle, position_to_json(position) | source)


class Fact(Described):
    """That a peg is a colour or is not, or that the code has at least or at most so many of it."""

    kind: notes.Kind
    colour: int
    peg: NotRequired[int]
    """Counted from 0."""
    count: NotRequired[int]


class Line(Described):
    """One inference, of at most 30 words in English."""

    detail: str
    words: list[str | int]
    """`detail` in pieces. Each number is a colour, for you to name or draw."""
    message: str
    """The sentence's lasting name, if you word it yourself."""
    values: Values
    turns: list[int]
    """The turns to look at, counted from 0."""
    depth: int
    """0 for what is so, 1 inside a supposition, and 2 inside one of its cases."""
    pegs: list[list[int]]
    """The notes after this line, as supposed at its depth."""
    counts: list[list[int]]


class Step(Described):
    detail: str
    """For people: what the step shows, and why, with a line break between its lines."""
    turns: list[int]
    """The turns that it needs, counted from 0."""
    pegs: list[list[int]]
    """The colours that each peg may have, after this step."""
    counts: list[list[int]]
    """Each colour's `[least, most]` in the code, after this step."""
    words: list[str | int]
    """`detail` in pieces. Each number is a colour, for you to name or draw."""
    found: list[Fact]
    """What it shows."""
    lines: list[Line]


class Explanation(Described):
    steps: list[Step]


def explanation_to_json(steps: Iterable[engine.Step]) -> Explanation:
    return {"steps": [_step_to_json(step) for step in steps]}


def _step_to_json(step: engine.Step) -> Step:
    return {
        "detail": step.detail,
        "turns": list(step.turns),
        "pegs": list(map(list, step.pegs)),
        "counts": list(map(list, step.counts)),
        "words": list(step.words),
        "found": list(map(_fact_to_json, step.found)),
        "lines": list(map(_line_to_json, step.lines)),
    }


def _line_to_json(line: engine.Line) -> Line:
    return {
        "detail": line.detail,
        "words": list(line.words),
        "message": line.message,
        "values": values_to_json(line.values),
        "turns": list(line.turns),
        "depth": line.depth,
        "pegs": list(map(list, line.pegs)),
        "counts": list(map(list, line.counts)),
    }


def _fact_to_json(fact: notes.Fact) -> Fact:
    return cast(Fact, {name: value for name, value in fact._asdict().items() if value is not None})
