"""The light routes, which need no solver and never wait for a search."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

import codebreaker_engine as engine
from codebreaker_api.limits.scheduler import scheduler
from codebreaker_api.routes.json_route import JsonRoute, language_of
from codebreaker_api.routes.openapi import GAME_ERRORS, POSITION_ERRORS, problems
from codebreaker_engine import Budget
from codebreaker_engine.rules.legality import check_guess
from codebreaker_wire.replies import Candidates, Check, Clue, Game, check_to_json
from codebreaker_wire.requests import CheckRequest, GameRequest, PositionRequest, ScoreRequest

MAX_LIMIT = 1000

router = APIRouter(route_class=JsonRoute)


@router.post(
    "/v1/play",
    summary="Play a game",
    tags=["Play"],
    response_model=Game,
    responses=problems(*GAME_ERRORS),
)
async def play(body: GameRequest, request: Request) -> Response:
    """Scores every guess so far against the hidden code, or against the adversary."""
    # The reply is written here, as FastAPI would first validate every peg of it again.
    reply = await scheduler(request).light(request, lambda budget: to_json(body.answer(budget)))
    return Response(reply, media_type="application/json")


@router.post(
    "/v1/score",
    summary="Score one guess",
    tags=["Play"],
    responses=problems("invalid_setup", "invalid_guess"),
)
async def score(body: ScoreRequest) -> Clue:
    """The clue for a guess against a code that you hold."""
    exact, misplaced = body.setup.scorer.count(body.code, check_guess(body.setup, (), body.guess))
    return {"exact": exact, "misplaced": misplaced}


@router.post("/v1/check", summary="Check a row", tags=["Solve"], responses=problems(*GAME_ERRORS))
async def check(body: CheckRequest, request: Request) -> Check:
    """Whether a row could be the code, and if not, which clues rule it out. Any board will do."""

    def work(budget: Budget) -> Check:
        position, language = body.position(budget), language_of(request)
        found = engine.check(
            position, body.guess, language=language, symbols=body.symbols, budget=budget
        )
        return check_to_json(found)

    return await scheduler(request).light(request, work)


@router.post(
    "/v1/candidates",
    summary="List the codes that fit",
    tags=["Solve"],
    responses=problems(*POSITION_ERRORS),
)
async def candidates(
    body: PositionRequest,
    request: Request,
    offset: Annotated[int, Query(ge=0, le=2**53 - 1, description="How many to skip.")] = 0,
    limit: Annotated[int, Query(ge=0, le=MAX_LIMIT, description="The most to list.")] = 100,
) -> Candidates:
    """The codes that fit every clue, a page at a time."""

    def work(budget: Budget) -> Candidates:
        fitting = engine.candidates(body.position(budget), budget=budget)
        return {"remaining": len(fitting), "codes": list(map(list, fitting.page(offset, limit)))}

    return await scheduler(request).light(request, work)
