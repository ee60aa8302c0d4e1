"""A model behind OpenAI's chat completions. The official client does all retries and waiting."""

import asyncio
import contextlib
import json
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx2
import openai

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.completions import Completion
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.models.prompt import Prompt
from codebreaker_arena.bots.models.replies import read_completion, read_guess
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.errors import EventStoppedError, ProviderError
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_arena.text import excerpt, printable
from codebreaker_engine import Position
from codebreaker_wire.symbols import Symbols

# The client's pauses add up to a little over a minute, which outlasts a limit for each minute.
RETRIES = 13
# An address that has never answered is more likely mistyped than down for a moment.
_TRIES_AT_A_NEW_ADDRESS = 3
_CONNECT_SECONDS = 10
_LOOK_SECONDS = 0.1
_QUOTED_BYTES = 500
# A shorter key is a local server's placeholder, and hiding it would garble the text.
_SHORTEST_SECRET = 8


class Provider(NamedTuple):
    """`name` is the entrant's. `key_variable` is for messages."""

    name: str
    url: str
    model: str
    options: Mapping[str, Any]
    key: str
    key_variable: str


class ModelBot(Bot):
    """Its clock starts afresh as each request is sent, and is off while the client waits."""

    def __init__(
        self, provider: Provider, prompt: Prompt, symbols: Symbols | None, conditions: Conditions
    ) -> None:
        self._provider = provider
        self._prompt = prompt
        self._symbols = symbols
        self._conditions = conditions
        self._allowed = 0.0
        self._clock: Countdown | None = None
        self._has_connected = False
        self._failures: list[BaseException] = []
        self._loop = asyncio.new_event_loop()
        self._client = openai.AsyncOpenAI(
            base_url=provider.url,
            api_key=provider.key or "none",
            max_retries=RETRIES,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            on_retry=self._before_wait,
            http_client=openai.DefaultAsyncHttpxClient(
                event_hooks={
                    "request": [self._before_request],
                    "response": [_give_errors_their_status],
                }
            ),
        )

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        return self.ask_after((), position, allowed)

    def ask_after(
        self, faults: Sequence[Fault], position: Position, allowed: float
    ) -> Answer | Fault:
        self._allowed, self._clock = allowed, None
        prompt = self._prompt.at(position, faults[-1] if faults else None)
        asking = self._loop.create_task(self._complete(prompt))
        try:
            while not asking.done():
                if self._conditions.stop.is_set():
                    raise EventStoppedError
                if self._clock and self._clock.spent() >= allowed:
                    return Reason.LATE.fault(seconds=round(allowed, 3))._replace(seconds=allowed)
                self._loop.run_until_complete(asyncio.wait([asking], timeout=_LOOK_SECONDS))
        finally:
            # Cancelling drops the connection, which tells the server to stop writing.
            while asking.cancel():
                self._loop.run_until_complete(asyncio.wait([asking], timeout=_LOOK_SECONDS))
        reply, seconds = asking.result(), self._clock.spent() if self._clock else 0
        attempt = read_guess(position, reply, self._symbols)
        return attempt._replace(seconds=seconds, completion=reply)

    def close(self) -> None:
        self._loop.run_until_complete(self._client.close())
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    async def _complete(self, prompt: str) -> Completion:
        provider = self._provider
        body = {"model": provider.model, "messages": [{"role": "user", "content": prompt}]}
        try:
            response = await self._client.post(
                "/chat/completions", body={**provider.options, **body}, cast_to=httpx2.Response
            )
        except openai.APIStatusError as error:
            raise self._trouble(self._describe(error.response)) from None
        except openai.APIConnectionError as error:
            raise self._trouble(f"The connection failed: {error.__cause__!r}.") from None
        return read_completion(self._without_key(response.content))

    async def _before_request(self, request: httpx2.Request) -> None:
        if not self._has_connected and len(self._failures) >= _TRIES_AT_A_NEW_ADDRESS:
            cause = f"{self._failures[-1]!r}"
            raise self._trouble(f"Nothing answers there: {cause}. Is the server running?")
        request.extensions["trace"] = self._trace

    async def _trace(self, event: str, details: Mapping[str, Any]) -> None:
        if event.endswith(".send_request_headers.started"):
            self._has_connected = True
            self._clock = Countdown(self._allowed, self._conditions.stop)
        elif event.endswith(".failed") and not self._has_connected:
            self._failures.append(details["exception"])

    def _before_wait(self, retry: openai.RetryEvent) -> None:
        self._clock = None
        trouble = f"answered {retry.status_code}" if retry.status_code else "cannot be reached"
        note = f"The provider {trouble}. Waiting {retry.planned_delay:.1f} s, off the clock.\n"
        self._conditions.on_stderr(note.encode())

    def _describe(self, response: httpx2.Response) -> str:
        said = excerpt(b" ".join(self._without_key(response.content).split()), _QUOTED_BYTES)
        variable = self._provider.key_variable
        advice: dict[int, str] = {
            HTTPStatus.BAD_REQUEST: "Check `model` and `options`.",
            HTTPStatus.UNAUTHORIZED: f"Check the key in {variable}."
            if self._provider.key
            else f"It needs a key, and {variable} is not set.",
            HTTPStatus.NOT_FOUND: "Check `model`, and `url`, which usually ends in /v1.",
            HTTPStatus.TOO_MANY_REQUESTS: "Check your quota, wait, or lower `parallel`.",
        }
        status = response.status_code
        what = "with no completion" if "had_status" in response.extensions else status
        return f"It answered {what}: {said or '(nothing)'} {advice.get(status, '')}".strip()

    def _trouble(self, what: str) -> ProviderError:
        name, url = self._provider.name, self._provider.url
        return ProviderError(printable(f"{name} cannot be asked at {url}. {what}"))

    def _without_key(self, body: bytes) -> bytes:
        """A provider or a proxy may quote the key."""
        key = self._provider.key
        return body.replace(key.encode(), b"[key]") if len(key) >= _SHORTEST_SECRET else body


async def _give_errors_their_status(response: httpx2.Response) -> None:
    """OpenRouter and others send errors with status 200, which the client would not retry."""
    if not response.is_success:
        return
    try:
        read_completion(await response.aread())
    except ValueError:
        response.extensions["had_status"] = response.status_code
        response.status_code = HTTPStatus.BAD_GATEWAY
        with contextlib.suppress(ValueError, LookupError, TypeError):
            if (code := int(json.loads(response.content)["error"]["code"])) in range(400, 600):
                response.status_code = code
