"""The HTTP layer under OpenAI's client, which filters what is sent and what comes back."""

import contextlib
import json
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx2
import openai

from codebreaker_arena.bots.models.replies import read_completion
from codebreaker_arena.errors import ProviderError
from codebreaker_arena.text import printable

MAX_BODY_MB = 16
# A shorter key is a local server's placeholder, and hiding it would garble the text.
_SHORTEST_SECRET = 8


class Provider(NamedTuple):
    """`name` is the entrant's name. It and `key_variable` are used only in messages."""

    name: str
    url: str
    model: str
    options: Mapping[str, Any]
    key: str
    key_variable: str | None

    def trouble(self, what: str) -> ProviderError:
        return ProviderError(printable(f"{self.name} cannot be asked at {self.url}. {what}"))


def is_openais(url: str) -> bool:
    """Whether the URL is OpenAI's own, including regional ones such as eu.api.openai.com."""
    address = httpx2.URL(url)
    return address.scheme == "https" and f".{address.host}".endswith(".api.openai.com")


class ProviderClient(openai.DefaultAsyncHttpxClient):
    def __init__(self, provider: Provider, event_hooks: Mapping[str, Any]) -> None:
        super().__init__(event_hooks=event_hooks)
        self._provider = provider

    async def send(self, request: httpx2.Request, **_: object) -> httpx2.Response:
        key = self._provider.key
        if not is_openais(self._provider.url):
            # Drop the client's headers, which could leak OPENAI_ variables to another provider.
            ours = {"Content-Type": "application/json", "User-Agent": "codebreaker-arena"}
            ours |= {"Authorization": f"Bearer {key}"} if key else {}
            request.headers = httpx2.Request("POST", request.url, content=request.content).headers
            request.headers.update(ours)
        response = await super().send(request, stream=True, follow_redirects=False)
        body = bytearray()
        async with contextlib.aclosing(response):
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > MAX_BODY_MB * 2**20:
                    raise self._provider.trouble(f"Its answer is over {MAX_BODY_MB} MB.")
        if len(key) >= _SHORTEST_SECRET:  # a provider or a proxy may quote it
            body = body.replace(key.encode(), b"[key]")
        return _with_its_meaning(response, bytes(body))


def _with_its_meaning(response: httpx2.Response, body: bytes) -> httpx2.Response:
    """Correct the status and x-should-retry, by which the client decides whether to retry."""
    status, headers, code = response.status_code, response.headers, ""
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        code = str(json.loads(body)["error"]["code"])
    try:
        if response.is_success:
            read_completion(body)
    except (ValueError, RecursionError):  # OpenRouter and others send errors with status 200
        status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else HTTPStatus.BAD_GATEWAY
    if code == "insufficient_quota":
        headers["x-should-retry"] = "false"
    elif "retry-after" in headers:
        headers["x-should-retry"] = "true"
    headers.pop("content-encoding", None)
    notes = {"was_success": response.is_success}
    return httpx2.Response(
        status, headers=headers, content=body, request=response.request, extensions=notes
    )
