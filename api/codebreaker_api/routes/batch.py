"""Many games in one request."""

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from codebreaker_api.limits.scheduler import Scheduler, scheduler
from codebreaker_api.limits.slots import Slots
from codebreaker_api.routes.json_route import JsonRoute, language_of
from codebreaker_api.routes.openapi import problems
from codebreaker_engine import Budget, CodeBreakerError
from codebreaker_wire.fields import Described
from codebreaker_wire.forms import read, voice_of
from codebreaker_wire.problems import Problem, problem_to_json
from codebreaker_wire.replies import Game
from codebreaker_wire.requests import BatchRequest, GameRequest


class BatchRoute(JsonRoute):
    def slots_for_a_large_body(self, shared: Scheduler) -> Slots:
        return shared.plain_work


router = APIRouter(route_class=BatchRoute, tags=["Play"])


class Batch(Described):
    games: list[Game | Problem]
    """In the order of the request. A problem is the one with an `error`."""


@router.post("/v1/batch", summary="Play many games", response_model=Batch, responses=problems())
async def batch(body: BatchRequest, request: Request) -> Response:
    """Answers each game as /v1/play would, so a fault in one is that game's problem alone.

    The games share one work budget, and each that it cannot pay for gets `too_hard`.
    """

    language = language_of(request)

    def work(budget: Budget) -> bytes:
        # Written here, one by one, so many answers burden neither the event loop nor memory.
        answers = (
            to_json(_answer(game, index, language, budget)) for index, game in enumerate(body.games)
        )
        return b'{"games":[%s]}' % b",".join(answers)

    return Response(await scheduler(request).heavy(request, work), media_type="application/json")


def _answer(game: object, index: int, language: str, budget: Budget) -> Game | Problem:
    try:
        return read(GameRequest, game).answer(budget)
    except CodeBreakerError as fault:
        fault.path = ("games", index, *fault.path)
        fault.put_in(voice_of(game, language))
        return problem_to_json(fault)
