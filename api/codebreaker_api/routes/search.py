"""The routes that use the solver."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

import codebreaker_engine as engine
from codebreaker_api.limits.scheduler import Scheduler, scheduler
from codebreaker_api.limits.slots import Slots
from codebreaker_api.routes.json_route import JsonRoute
from codebreaker_api.routes.openapi import POSITION_ERRORS, problems
from codebreaker_engine import Budget, GameOverError
from codebreaker_engine.languages.messages import message
from codebreaker_engine.rules.legality import check_not_over
from codebreaker_engine.rules.setup import require_solvable
from codebreaker_engine.solver.hints.strategies import StrategyName, default_strategy
from codebreaker_wire.replies import Hint, Review, hint_to_json, review_to_json
from codebreaker_wire.requests import PositionRequest

_STRATEGY = (
    "`first_fit` is the lowest candidate, and `best` wins most often and soonest. The default is "
    "`first_fit`, and `best` past 6 pegs or 10 colours."
)


class SearchRoute(JsonRoute):
    def slots_for_a_large_body(self, shared: Scheduler) -> Slots:
        return shared.long_positions


router = APIRouter(route_class=SearchRoute, tags=["Solve"])


@router.post(
    "/v1/hint", summary="Suggest a guess", responses=problems(*POSITION_ERRORS, "invalid_strategy")
)
async def hint(
    body: PositionRequest,
    request: Request,
    strategy: Annotated[StrategyName | None, Query(description=_STRATEGY)] = None,
) -> Hint:
    """The guess that a strategy picks. It depends on the position alone, never on the code."""
    strategy = strategy or default_strategy(body.setup)

    def work(budget: Budget) -> Hint:
        position = body.position(budget)
        if body.give_up:
            check_not_over(position.setup, position.turns)
            raise GameOverError(message("error.gave_up"), ("give_up",))
        return hint_to_json(engine.hint(position, strategy, budget=budget))

    if strategy == "first_fit":
        return await scheduler(request).light(request, work)
    if strategy != "best":
        require_solvable(body.setup, f"The strategy {strategy}")
    return await scheduler(request).search(request, work, body.setup)


@router.post("/v1/review", summary="Review a game", responses=problems(*POSITION_ERRORS))
async def review(body: PositionRequest, request: Request) -> Review:
    """Each guess beside the best that could have been played. The game need not be finished."""
    require_solvable(body.setup, "A review")

    def work(budget: Budget) -> Review:
        return review_to_json(engine.review(body.position(budget), budget=budget))

    return await scheduler(request).search(request, work, body.setup)
