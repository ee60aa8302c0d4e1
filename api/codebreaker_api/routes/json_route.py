"""The route class, which reads a body within the limits and hands it to FastAPI as JSON."""

from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.routing import APIRoute

from codebreaker_api.limits.bodies import MAX_BODY_BYTES, SMALL_BODY_BYTES
from codebreaker_api.limits.scheduler import Scheduler, scheduler
from codebreaker_api.limits.slots import Slots
from codebreaker_engine.errors import InvalidRequestError, echo
from codebreaker_wire.json_text import parse_json


class JsonRoute(APIRoute):
    """Takes JSON whatever the Content-Type, so that `curl -d` works."""

    max_bytes = MAX_BODY_BYTES

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:  # noqa: ANN401
        options |= {"strict_content_type": False, "operation_id": endpoint.__name__}
        super().__init__(path, endpoint, **options)

    def parse(self, body: bytes) -> object:
        return parse_json(body)

    def slots_for_a_large_body(self, shared: Scheduler) -> Slots:
        """Parsed, a body can take 25 times its size. So it waits its turn while it is bytes."""
        return shared.long_games

    def get_route_handler(self) -> Callable[[Request], Coroutine[None, None, Response]]:
        handle = super().get_route_handler()

        async def read_and_handle(request: Request) -> Response:
            if request.scope["query_string"]:
                self._check_query(request)
            shared = scheduler(request)
            body = await shared.bodies.read(request, self.max_bytes)
            try:
                if len(body) <= SMALL_BODY_BYTES:
                    return await handle(_ParsedRequest(request, body, self.parse(body)))
                async with self.slots_for_a_large_body(shared).take(request):
                    value = await shared.parse(lambda: self.parse(body))
                    return await handle(_ParsedRequest(request, body, value))
            finally:
                shared.bodies.release(request, len(body))

        return read_and_handle if self.body_field else handle

    def _check_query(self, request: Request) -> None:
        """A parameter that was ignored would give the answer to another question."""
        known = [parameter.alias for parameter in self.dependant.query_params]
        query = request.query_params
        for name in query:
            if name not in known:
                advice = f"It takes {' and '.join(known)}." if known else "It takes a JSON body."
                raise InvalidRequestError(f"This route has no parameter {echo(name)}. {advice}")
            if len(query.getlist(name)) > 1:
                raise InvalidRequestError(f"The query has {name} twice.")
        # A parameter that is empty counts as left out.
        request.scope["query_string"] = urlencode([at for at in query.items() if at[1]]).encode()


class _ParsedRequest(Request):
    """It has no Content-Type, which makes FastAPI ask it for JSON."""

    def __init__(self, request: Request, body: bytes, value: object) -> None:
        headers = [field for field in request.scope["headers"] if field[0] != b"content-type"]
        super().__init__({**request.scope, "headers": headers}, request.receive)
        self._bytes, self._value = body, value

    async def body(self) -> bytes:
        return self._bytes

    async def json(self) -> object:
        return self._value
