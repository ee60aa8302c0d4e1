"""Middleware that counts and logs requests."""

import logging
import time
from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from codebreaker_api.errors import HUNG_UP, log_failure
from codebreaker_api.observability.metrics import Metrics

log = logging.getLogger("codebreaker")


class FailureMiddleware:
    """Logs a crash without its message, which may quote a game. uvicorn would log all of it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception as fault:
            if scope["type"] != "http":
                raise
            log_failure(f"A request to {_route_name(scope)}", fault)


class RecordingMiddleware:
    """Times each request, for the metrics and the debug log."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), HUNG_UP

        def send_and_note(message: Message) -> Awaitable[None]:
            nonlocal status
            status = message.get("status", status)
            return send(message)

        await self._app(scope, receive, send_and_note)
        route, seconds = _route_name(scope), time.perf_counter() - started
        self._metrics.requests(route, status).observe(seconds)
        if log.isEnabledFor(logging.DEBUG):
            client, method = (scope.get("client") or ("unknown",))[0], scope["method"]
            log.debug("%.50a %s %s %d %.1f ms", client, method, route, status, seconds * 1e3)


def _route_name(scope: Scope) -> str:
    """The route as it was declared. The path as it was sent is the client's own text."""
    return getattr(scope.get("route"), "path", "other")
