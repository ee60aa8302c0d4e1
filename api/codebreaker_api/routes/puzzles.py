"""Puzzles and explanations. They take a solver's slot, but need no compiler and so no warm-up."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

import codebreaker_engine as engine
from codebreaker_api.limits.scheduler import scheduler
from codebreaker_api.routes.json_route import language_of
from codebreaker_api.routes.openapi import POSITION_ERRORS, problems
from codebreaker_api.routes.search import SearchRoute
from codebreaker_engine import Budget
from codebreaker_engine.rules.setup import require_small
from codebreaker_wire.puzzles import Explanation, Puzzle, explanation_to_json
from codebreaker_wire.requests import ExplainRequest, PuzzleRequest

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
async def explain(
    body: ExplainRequest,
    request: Request,
    limit: Annotated[
        int | None, Query(ge=1, le=1000, description="The most steps to give. 1 is a nudge.")
    ] = None,
) -> Explanation:
    """All that the clues show about each peg and colour, in steps that a person can check."""
    require_small(body.setup, "An explanation")

    def work(budget: Budget) -> Explanation:
        steps = engine.explain(
            body.position(budget),
            notes=body.notes,
            limit=limit,
            language=language_of(request),
            symbols=body.symbols,
            budget=budget,
        )
        return explanation_to_json(steps)

    return await scheduler(request).heavy(request, work)
