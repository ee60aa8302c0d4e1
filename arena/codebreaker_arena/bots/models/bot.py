"""A model behind OpenAI's chat completions. The official client does all retries and waiting."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from http import HTTPStatus
from typing import Any

import httpx2
import openai

from codebreaker_arena.bots.awaiting import await_reply
from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.completions import Completion
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.models.prompt import Prompt
from codebreaker_arena.bots.models.provider import Provider, ProviderClient
from codebreaker_arena.bots.models.replies import read_completion, read_guess
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.errors import EventStoppedError
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_arena.text import excerpt
from codebreaker_engine import Position
from codebreaker_wire.symbols import Symbols

# With this many retries the client waits for over a minute, which outlasts a per-minute rate limit.
RETRIES = 13
# An address that has never answered is more likely mistyped than down for a moment.
_TRIES_AT_A_NEW_ADDRESS = 3
_CONNECT_SECONDS = 10
_LOOK_SECONDS = 0.1
_QUOTED_BYTES = 500


class ModelBot(Bot):
    """The model's clock restarts with each request, and stops while the client waits to retry."""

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
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._client = openai.AsyncOpenAI(
            base_url=provider.url,
            api_key=provider.key or "none",
            max_retries=RETRIES,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            on_retry=self._before_wait,
            http_client=ProviderClient(provider, event_hooks={"request": [self._before_request]}),
        )

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        return self.ask_after((), position, allowed)

    def ask_after(
        self, faults: Sequence[Fault], position: Position, allowed: float
    ) -> Answer | Fault:
        self._allowed, self._clock = allowed, None
        prompt = self._prompt.at(position, faults[-1] if faults else None)
        reply = await_reply(self._runner, self._complete(prompt), self._waits())
        if reply is None:
            return Reason.LATE.fault(seconds=round(allowed, 3))._replace(seconds=allowed)
        seconds = self._clock.spent() if self._clock else 0
        attempt = read_guess(position, reply, self._symbols)
        return attempt._replace(seconds=seconds, completion=reply)

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._client.close())

    def _waits(self) -> Iterator[float]:
        while not (self._clock and self._clock.spent() >= self._allowed):
            if self._conditions.stop.is_set():
                raise EventStoppedError
            yield _LOOK_SECONDS

    async def _complete(self, prompt: str) -> Completion:
        provider = self._provider
        body = {"model": provider.model, "messages": [{"role": "user", "content": prompt}]}
        try:
            response = await self._client.post(
                "/chat/completions", body={**provider.options, **body}, cast_to=httpx2.Response
            )
        except openai.APIStatusError as error:
            # OpenAI gives this refusal no code, so only its words tell it from the others.
            if "model output limit was reached" in error.response.text:
                return Completion("", is_cut_off=True)
            raise provider.trouble(self._describe(error.response)) from None
        except openai.APIConnectionError as error:
            raise provider.trouble(f"The connection failed: {error.__cause__!r}.") from None
        return read_completion(response.content)

    async def _before_request(self, request: httpx2.Request) -> None:
        if not self._has_connected and len(self._failures) >= _TRIES_AT_A_NEW_ADDRESS:
            cause = f"{self._failures[-1]!r}"
            raise self._provider.trouble(f"Nothing answers there: {cause}. Is the server running?")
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
        said = excerpt(b" ".join(response.content.split()), _QUOTED_BYTES)
        variable = self._provider.key_variable
        advice: dict[int, str] = {
            HTTPStatus.BAD_REQUEST: "Check `model` and `options`.",
            HTTPStatus.UNAUTHORIZED: f"Check the key in {variable}."
            if self._provider.key
            else f"It needs a key, and {variable or 'key_variable'} is not set.",
            **dict.fromkeys(range(300, 400), "No redirect is followed, so correct `url`."),
            HTTPStatus.NOT_FOUND: "Check `model`, and `url`, which usually ends in /v1.",
            HTTPStatus.TOO_MANY_REQUESTS: "Check your quota, wait, or lower `parallel`.",
        }
        status = response.status_code
        what = "with no completion" if response.extensions["was_success"] else status
        return f"It answered {what}: {said or '(nothing)'} {advice.get(status, '')}".strip()
