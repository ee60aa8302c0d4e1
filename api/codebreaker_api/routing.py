"""A FastAPI route without the machinery that these routes do not use."""

from collections.abc import Collection
from typing import Any

from fastapi.routing import APIRoute
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from codebreaker_api.problems import problem_response
from codebreaker_engine.errors import CodeBreakerError, InvalidRequestError, echo
from codebreaker_wire.fields import JsonObject


class PlainRoute(APIRoute):
    """Hands the request straight to an async endpoint, which returns a response.

    Solving dependencies and validating a body twice would take longer than playing the game.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        super().__init__(*args, **kwargs)
        declared = (self.openapi_extra or {}).get("parameters", ())
        self._parameters = [parameter["name"] for parameter in declared]
        self.operation_id = self.name
        self.app = self._answer

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            if scope["query_string"] and scope["method"] == "POST":
                _check_parameters(request, self._parameters)
            response = await self.endpoint(request)
        except CodeBreakerError as fault:
            response = problem_response(fault)
        await response(scope, receive, send)


def json_response(value: JsonObject) -> Response:
    return Response(to_json(value), media_type="application/json")


def _check_parameters(request: Request, known: Collection[str]) -> None:
    """A parameter that was ignored would give the answer to another question."""
    seen = set()
    for name, _ in request.query_params.multi_items():
        if name not in known:
            advice = f"It takes {' and '.join(known)}." if known else "Its input is the JSON body."
            raise InvalidRequestError(f"This route has no query parameter {echo(name)}. {advice}")
        if name in seen:
            raise InvalidRequestError(f"The query has {name} twice.")
        seen.add(name)


def read_count(request: Request, name: str, default: int, highest: int) -> int:
    text = request.query_params.get(name)
    if not text:
        return default
    if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= highest):
        raise InvalidRequestError(
            f"{name} must be a whole number from 0 to {highest}, not {echo(text)}."
        )
    return int(text)
