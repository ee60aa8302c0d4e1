"""Puzzles and explanations. They take a solver's slot, but need no compiler and so no warm-up."""

from fastapi import APIRouter, Request

import codebreaker_engine as engine
from codebreaker_api.limits.scheduler import scheduler
from codebreaker_api.routes.openapi import POSITION_ERRORS, problems
from codebreaker_api.routes.search import SearchRoute
from codebreaker_engine import Budget
from codebreaker_engine.rules.setup import require_small
from codebreaker_wire.puzzles import Explanation, Puzzle, explanation_to_json
from codebreaker_wire.requests import PositionRequest, PuzzleRequest

router = APIRouter(route_class=SearchRoute)


@router.post(
    "/v1/puzzle",
    summary="Draw a puzzle",
    tags=["Play"],
    responses=problems("invalid_setup", "too_hard"),
)
async def puzzle(body: PuzzleRequest, request: Request) -> Puzzle:
    """Turns that exactly one code fits, with none to spare. The reply does not have the code."""
    return await scheduler(request).heavy(request, body.answer)


@router.post(
    "/v1/explain",
    summary="Explain the clues",
    tags=["Solve"],
    responses=problems(*POSITION_ERRORS),
)
async def explain(body: PositionRequest, request: Request) -> Explanation:
    """All that the clues show about each peg and colour, in steps that a person can check."""
    require_small(body.setup, "An explanation")

    def work(budget: Budget) -> Explanation:
        return explanation_to_json(engine.explain(body.position(budget), budget=budget))

    return await scheduler(request).heavy(request, work)
