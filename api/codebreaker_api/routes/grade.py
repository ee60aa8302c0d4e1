"""Grading a strategy file."""

import contextlib
from typing import Annotated

from fastapi import APIRouter, Body, Request

import codebreaker_engine as engine
from codebreaker_api.limits.bodies import MAX_BODY_BYTES, MAX_STRATEGY_FILE_BYTES
from codebreaker_api.limits.interpreter import collector_paused
from codebreaker_api.limits.scheduler import Scheduler, scheduler
from codebreaker_api.limits.slots import Slots
from codebreaker_api.routes.json_route import JsonRoute
from codebreaker_api.routes.openapi import problems
from codebreaker_engine import Budget, Tree
from codebreaker_wire.forms import Form, SetupField, TypedRow, read_later
from codebreaker_wire.json_text import parse_json
from codebreaker_wire.replies import Grade
from codebreaker_wire.requests import Among, GuessAmong
from codebreaker_wire.strategy_file import grade_to_json, read_strategy


class TreeNode(Form):
    """A guess, and what to do after each clue that it may get."""

    guess: TypedRow
    next: "dict[str, TreeNode | None] | None" = None
    """The keys are clues, written `exact,misplaced`. A leaf may leave this out."""


class StrategyFile(Form):
    """A strategy written out in full, at most 30 guesses deep."""

    setup: SetupField
    among: Among = None
    guess_among: GuessAmong = None
    tree: TreeNode


class FileRoute(JsonRoute):
    """Leaves the body as bytes for `read_strategy`. The models above are only for OpenAPI."""

    max_bytes = MAX_STRATEGY_FILE_BYTES

    def parse(self, body: bytes) -> object:
        return body or parse_json(body)  # FastAPI would call an empty body a missing field

    def slots_for_a_large_body(self, shared: Scheduler) -> Slots:
        return shared.bulky_work


router = APIRouter(route_class=FileRoute, tags=["Solve"])


@router.post(
    "/v1/grade",
    summary="Grade a strategy file",
    responses=problems("invalid_setup", "invalid_strategy", "too_hard"),
)
async def grade(
    file: Annotated[bytes, Body(), read_later(StrategyFile)], request: Request
) -> Grade:
    """Plays a tree against every code of its setup or its list. The file may have up to 8 MiB."""

    def work(budget: Budget) -> Grade:
        setup, tree = read_strategy(file, budget)
        try:
            return grade_to_json(engine.grade(setup, tree, budget=budget))
        finally:
            _take_apart(tree)

    with collector_paused() if len(file) > MAX_BODY_BYTES else contextlib.nullcontext():
        return await scheduler(request).heavy(request, work)


def _take_apart(tree: Tree) -> None:
    """Python frees a whole tree in one step, which would hold up every game for 80 ms."""
    while isinstance(tree.next, dict) and tree.next:
        _take_apart(tree.next.popitem()[1])
