"""The route class, which reads a body within the limits and hands it to FastAPI as JSON."""

from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.routing import APIRoute

from codebreaker_api.limits.bodies import MAX_BODY_BYTES, SMALL_BODY_BYTES
from codebreaker_api.limits.scheduler import Scheduler, scheduler
from codebreaker_api.limits.slots import Slots
from codebreaker_api.routes.openapi import problems
from codebreaker_engine.errors import CodeBreakerError, InvalidRequestError, echo
from codebreaker_engine.languages.catalogues import LANGUAGES
from codebreaker_engine.voices import voice_for
from codebreaker_wire.forms import voice_of
from codebreaker_wire.json_text import parse_json

# Every route takes `?language=`. A FastAPI dependency would slow down the requests without it too.
_LANGUAGE = {
    "name": "language",
    "in": "query",
    "description": "The language of every sentence for a player. No header changes it.",
    "schema": {"type": "string", "enum": list(LANGUAGES), "default": "en"},
}


def language_of(request: Request) -> str:
    return str(request.scope.get("language", "en"))


class JsonRoute(APIRoute):
    """Takes JSON whatever the Content-Type, so that `curl -d` works, and takes `?language=`."""

    max_bytes = MAX_BODY_BYTES

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:  # noqa: ANN401
        options |= {"strict_content_type": False, "operation_id": endpoint.__name__}
        options["openapi_extra"] = {"parameters": [_LANGUAGE]}
        options["responses"] = {422: problems()[422], **(options.get("responses") or {})}
        super().__init__(path, endpoint, **options)

    def parse(self, body: bytes) -> object:
        return parse_json(body)

    def slots_for_a_large_body(self, shared: Scheduler) -> Slots:
        """Parsed, a body can take 25 times its size. So it waits its turn while it is bytes."""
        return shared.long_games

    def get_route_handler(self) -> Callable[[Request], Coroutine[None, None, Response]]:
        handle = super().get_route_handler()

        async def answer(request: Request, body: bytes, value: object) -> Response:
            try:
                return await handle(_ParsedRequest(request, body, value))
            except CodeBreakerError as fault:
                fault.put_in(voice_of(value, language_of(request)))
                raise

        async def read_and_handle(request: Request) -> Response:
            if request.scope["query_string"]:
                self._read_query(request)
            if not self.body_field:
                return await handle(request)
            shared = scheduler(request)
            body = await shared.bodies.read(request, self.max_bytes)
            try:
                if len(body) <= SMALL_BODY_BYTES:
                    return await answer(request, body, self.parse(body))
                async with self.slots_for_a_large_body(shared).take(request):
                    value = await shared.parse(lambda: self.parse(body))
                    return await answer(request, body, value)
            finally:
                shared.bodies.release(request, len(body))

        return read_and_handle

    def _read_query(self, request: Request) -> None:
        """Notes the language. An unknown parameter is refused: its sender expects it to count."""
        known = [*(parameter.alias for parameter in self.dependant.query_params), "language"]
        query = request.query_params
        for name in query if self.body_field else ():
            if name not in known:
                advice = f"It takes a JSON body, and {' and '.join(known)}."
                raise InvalidRequestError(f"This route has no parameter {echo(name)}. {advice}")
            if len(query.getlist(name)) > 1:
                raise InvalidRequestError(f"The query has {name} twice.")
        try:
            request.scope["language"] = voice_for(query.get("language") or "en").language
        except InvalidRequestError as fault:
            # The error loses its path, since a path points into the body and not the query.
            raise InvalidRequestError(fault.detail) from None
        # A parameter that is empty counts as left out.
        request.scope["query_string"] = urlencode([at for at in query.items() if at[1]]).encode()


class _ParsedRequest(Request):
    """A request whose body is parsed already. With no Content-Type, FastAPI takes its `json()`."""

    def __init__(self, request: Request, body: bytes, value: object) -> None:
        headers = [field for field in request.scope["headers"] if field[0] != b"content-type"]
        super().__init__({**request.scope, "headers": headers}, request.receive)
        self._bytes, self._value = body, value

    async def body(self) -> bytes:
        return self._bytes

    async def json(self) -> object:
        return self._value
