"""The replies about puzzles and explanations."""

import datetime
from collections.abc import Iterable
from typing import NotRequired, cast

import codebreaker_engine as engine
from codebreaker_engine.puzzles import notes, reasons
from codebreaker_engine.puzzles.sums import About, Finding
from codebreaker_wire.fields import Described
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


class Link(Described):
    """One sentence of a reason: `number` things of some kind are true, and so these facts are."""

    about: About
    finding: Finding
    number: int
    counted: list[Fact]
    """Those that could be true for `needed`, `too_few` and `at_least`, and else those that are."""
    so: list[Fact]
    """Empty for a clash, which is `too_many` or `too_few`."""
    turn: NotRequired[int]
    colour: NotRequired[int]
    peg: NotRequired[int]
    codes: NotRequired[list[Row]]


class Reason(Described):
    """Links in order. If any one of `suppose` holds, they end in a clash, or in cases that do."""

    suppose: list[Fact]
    links: list[Link]
    cases: "list[Reason]"


class Step(Described):
    detail: str
    """For people: what the step shows, and why. A long one has several lines."""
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
    reason: Reason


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
        "reason": _reason_to_json(step.reason),
    }


def _reason_to_json(reason: reasons.Reason) -> Reason:
    return {
        "suppose": list(map(_fact_to_json, reason.suppose)),
        "links": list(map(_link_to_json, reason.links)),
        "cases": list(map(_reason_to_json, reason.cases)),
    }


def _link_to_json(link: reasons.Link) -> Link:
    fields = link._asdict() | {
        "counted": list(map(_fact_to_json, link.counted)),
        "so": list(map(_fact_to_json, link.so)),
        "codes": list(map(list, link.codes)) or None,
    }
    return cast(Link, {name: value for name, value in fields.items() if value is not None})


def _fact_to_json(fact: notes.Fact) -> Fact:
    return cast(Fact, {name: value for name, value in fact._asdict().items() if value is not None})
