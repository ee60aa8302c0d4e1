"""The page's two analytics events."""

from fastapi import APIRouter, Request, Response

from codebreaker_api.openapi import operation
from codebreaker_api.routing import PlainRoute
from codebreaker_api.schemas import requests
from codebreaker_api.services import services
from codebreaker_engine import Budget
from codebreaker_wire.events import Event, read_event
from codebreaker_wire.json_text import parse_json

router = APIRouter(route_class=PlainRoute, tags=["Service"])


@router.post(
    "/v1/events",
    summary="Count an event",
    status_code=204,
    openapi_extra=operation(
        takes=requests.EventRequest, examples={"A first guess": {"event": "game_started"}}
    ),
)
async def count_event(request: Request) -> Response:
    """Counts that a game was started or won. Nothing else about it is taken."""
    shared = services(request)
    shared.analytics.record(await shared.workers.light(request, _read))
    return Response(status_code=204)


def _read(body: bytes, _: Budget) -> Event:
    return read_event(parse_json(body))
