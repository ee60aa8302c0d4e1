"""A bot behind a URL."""

import asyncio
import contextlib

import httpcore
import httpx

from codebreaker_arena.bots.awaiting import await_reply
from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import MAX_REPLY_BYTES, Answer, question, read_json
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_engine import Position
from codebreaker_wire.symbols import Symbols

_HEADERS = {
    "Content-Type": "application/json",
    "Accept": "application/json",
    # A small compressed reply can unpack to any size.
    "Accept-Encoding": "identity",
    "User-Agent": "codebreaker-arena",
}


class HttpBot(Bot):
    """Requests go straight to the transport, which knows no proxies, redirects or cookies."""

    def __init__(self, url: httpx.URL, symbols: Symbols | None, conditions: Conditions) -> None:
        self._symbols = symbols
        self._url = url
        self._conditions = conditions
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._transport = httpx.AsyncHTTPTransport()
        # httpx imports its network code on first use, which must not be on the bot's clock.
        self._runner.run(self._transport.aclose())

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        body = question(position, self._symbols)
        request = httpx.Request("POST", self._url, headers=_HEADERS, content=body)
        if self._url.userinfo:
            login = httpx.BasicAuth(self._url.username, self._url.password)
            request = next(login.auth_flow(request))
        countdown, received = Countdown(allowed, self._conditions.stop), bytearray()
        reply = await_reply(self._runner, self._post(request, received), countdown)
        if reply is None:
            reply = Reason.LATE.fault(bytes(received), seconds=round(allowed, 3))
        seconds = countdown.spent()
        attempt = reply if isinstance(reply, Fault) else read_json(position, reply, self._symbols)
        return attempt._replace(seconds=seconds)

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._transport.aclose())

    async def _post(self, request: httpx.Request, body: bytearray) -> bytes | Fault:
        response = None
        try:
            response = await self._send(request)
            async with contextlib.aclosing(response):
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        break
        except httpx.RemoteProtocolError as error:
            reason = Reason.HUNG_UP if response or _hung_up(error) else Reason.NOT_HTTP
            return reason.fault(bytes(body), detail=error)
        except (httpx.TransportError, OSError) as error:
            cause = _first_cause(error)
            return Reason.UNREACHABLE.fault(bytes(body), detail=f"{type(cause).__name__}: {cause}")
        except Exception as error:  # No reply, however malformed, may stop the event.
            return Reason.NOT_HTTP.fault(bytes(body), detail=repr(error))
        return _refusal(response, bytes(body)) or bytes(body)

    async def _send(self, request: httpx.Request) -> httpx.Response:
        """Retry once if the server closed an idle connection just as it was reused."""
        events: list[str] = []

        async def trace(event: str, details: object) -> None:
            events.append(event)

        request.extensions["trace"] = trace
        try:
            return await self._transport.handle_async_request(request)
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            was_reused = not any(event.startswith("connection.connect_tcp") for event in events)
            if not was_reused or not (isinstance(error, httpx.NetworkError) or _hung_up(error)):
                raise
        return await self._transport.handle_async_request(request)


def _hung_up(error: httpx.RemoteProtocolError) -> bool:
    """httpcore raises its own error if the server hung up, and wraps its parser's otherwise."""
    return isinstance(_first_cause(error), httpcore.RemoteProtocolError)


def _refusal(response: httpx.Response, body: bytes) -> Fault | None:
    if response.has_redirect_location:
        return Reason.REDIRECT.fault(body, location=response.headers["location"])
    if not response.is_success:
        return Reason.STATUS.fault(body, status=response.status_code)
    encoding = response.headers.get("content-encoding", "").lower()
    return None if encoding in ("", "identity") else Reason.ENCODED.fault(body, encoding=encoding)


def _first_cause(error: BaseException) -> BaseException:
    """Find the root cause, since httpx's own message is often empty or vague."""
    while True:
        if isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        elif earlier := error.__cause__ or error.__context__:
            error = earlier
        else:
            return error
