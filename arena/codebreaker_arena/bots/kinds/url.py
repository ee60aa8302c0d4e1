"""A bot behind a URL."""

import re
from collections.abc import Hashable

from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.errors import EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Setup
from codebreaker_wire.symbols import Symbols


class Url(Entrant):
    schemes = ("http:", "https:")
    label = "HTTP"
    is_organisers = True
    may_play_at_random = True

    def lasting_state(self, sandbox: SandboxTerms | None) -> Hashable:
        return self.spec

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        import httpx  # slow to import, and most events have no use for it

        from codebreaker_arena.bots.http import HttpBot

        try:
            url = httpx.URL(self.spec)
            is_whole = bool(url.host) and not re.search(r"\s", self.spec)
            url.raw_host.decode().encode("idna")
        except (httpx.InvalidURL, UnicodeError) as error:
            raise EntryError(f"The URL is not valid: {error}.") from None
        if not is_whole or not 0 < (80 if url.port is None else url.port) < 2**16:
            raise EntryError("The URL is not valid. Write it like http://127.0.0.1:8000/v1/hint.")
        return lambda conditions: HttpBot(url, symbols, conditions)
