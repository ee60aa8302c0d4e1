"""What every request passes through, outside FastAPI so that it covers the errors too."""

import logging
import time
import traceback
from collections.abc import Awaitable

from fastapi import FastAPI
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from codebreaker_api.cors import Cors, is_preflight, preflight_response
from codebreaker_api.problems import InternalError, problem_response
from codebreaker_api.routing import PlainRoute
from codebreaker_api.services import SCOPE_KEY, Services

# By nginx's convention, the status recorded when the client hung up before the reply.
HUNG_UP = 499

log = logging.getLogger("codebreaker")


class Gateway:
    """Adds the CORS headers, answers HEAD as GET, and counts and logs each request."""

    def __init__(self, app: FastAPI, services: Services) -> None:
        self._app = app
        self._services = services
        # FastAPI's own way to a route, through five layers, takes a third as long as a game.
        root = services.settings.root_path
        self._shortcuts = {
            (method, root + route.path): route
            for route in app.routes
            if isinstance(route, PlainRoute)
            for method in route.methods or ()
        }
        self._cors = Cors(services.settings.allowed_origins)
        self._metrics = services.metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        status = HUNG_UP  # until a reply starts

        def send_with_cors(message: Message) -> Awaitable[None]:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], *self._cors.headers(scope)]
            return send(message)

        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # uvicorn drops the body
        scope[SCOPE_KEY] = self._services
        try:
            await self._choose_app(scope)(scope, receive, send_with_cors)
        except ClientDisconnect:
            status = HUNG_UP
        except Exception as fault:
            log_failure(f"A request to {_route_name(scope)}", fault)
            if status == HUNG_UP:
                await problem_response(InternalError())(scope, receive, send_with_cors)

        seconds = time.perf_counter() - started
        route = _route_name(scope)
        self._metrics.count_request(route, status, seconds)
        if log.isEnabledFor(logging.DEBUG):
            client = (scope.get("client") or ("unknown",))[0]
            log.debug(
                "%.50a %s %s %d %.1f ms", client, scope["method"], route, status, seconds * 1e3
            )

    def _choose_app(self, scope: Scope) -> ASGIApp:
        if route := self._shortcuts.get((scope["method"], scope["path"])):
            scope["route"] = route
            return route.app
        return preflight_response() if is_preflight(scope) else self._app


def log_failure(what: str, fault: BaseException) -> None:
    """Log where it happened, but not the exception's message, which may quote a request."""
    frames = "".join(traceback.format_tb(fault.__traceback__))
    log.error("%s failed with %s:\n%s", what, type(fault).__name__, frames.rstrip())


def _route_name(scope: Scope) -> str:
    """The route as it was declared. The path as it was sent is the client's own text."""
    return getattr(scope.get("route"), "path", "other")
