"""A bot behind a URL."""

import re
from collections.abc import Hashable
from typing import TYPE_CHECKING

from pydantic import Field

from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.errors import EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Setup
from codebreaker_wire.symbols import Symbols

if TYPE_CHECKING:
    import httpx


class Served(Entrant):
    """An entrant on a server, which can be asked `parallel` questions at once."""

    parallel: int = Field(1, ge=1, le=64)

    is_organisers = True

    @property
    def questions_at_once(self) -> int:
        return self.parallel


class Url(Served):
    schemes = ("http:", "https:")
    label = "HTTP"
    may_play_at_random = True

    def lasting_state(self, sandbox: SandboxTerms | None) -> Hashable:
        return self.spec

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        from codebreaker_arena.bots.http import HttpBot

        url = checked_url(self.spec, "http://127.0.0.1:8000/v1/hint")
        return lambda conditions: HttpBot(url, symbols, conditions)


def checked_url(text: str, example: str) -> "httpx.URL":
    import httpx  # slow to import, and most events have no use for it

    try:
        url = httpx.URL(text)
        is_whole = url.scheme in ("http", "https") and url.host and not re.search(r"\s", text)
        url.raw_host.decode().encode("idna")
    except (httpx.InvalidURL, UnicodeError) as error:
        raise EntryError(f"The URL is not valid: {error}.") from None
    if not is_whole or not 0 < (80 if url.port is None else url.port) < 2**16:
        raise EntryError(f"The URL is not valid. Write it like {example}.")
    return url
