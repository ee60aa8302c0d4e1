"""A bounded number of slots for slow work, and a short, bounded wait for one of them."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Hashable

from starlette.requests import ClientDisconnect, Request

from codebreaker_api.errors import busy

MAX_WAIT_SECONDS = 4.0
MAX_WAITING = 64


class Slots:
    """Lets in so many requests at once. The kinds of request take turns, so none is shut out.

    A free slot goes to the kind that has gone longest without one, and to its earliest request.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._queue: dict[asyncio.Event, Hashable] = {}
        self._turns = itertools.count(1)
        self._last_turn: dict[Hashable, int] = {}
        self.taken = 0

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @contextlib.asynccontextmanager
    async def take(self, request: Request) -> AsyncIterator[None]:
        """Hold a slot, after a wait that may end in `busy`."""
        held = request.scope.get("slots")
        if held is self:  # It took this slot before its body was parsed.
            yield
            return
        # Requests that already hold another slot queue apart from the rest, and may wait twice as
        # long. At the back of the common queue they would keep that slot idle, and then time out.
        kind = route_of(request), held
        if self.waiting >= MAX_WAITING and kind in self._queue.values():
            raise busy()
        admitted = asyncio.Event()
        self._queue[admitted] = kind
        try:
            self._admit_next()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(MAX_WAIT_SECONDS * (2 if held else 1)):
                    await admitted.wait()
            if not admitted.is_set():
                raise busy()
            if await request.is_disconnected():
                raise ClientDisconnect
            request.scope["slots"] = self
            yield
        finally:
            if admitted.is_set():
                self.taken -= 1
                self._admit_next()
            else:
                del self._queue[admitted]

    def _admit_next(self) -> None:
        if self._queue and self.taken < self._count:
            admitted = min(self._queue, key=lambda each: self._last_turn.get(self._queue[each], 0))
            self._last_turn[self._queue.pop(admitted)] = next(self._turns)
            self.taken += 1
            admitted.set()


def route_of(request: Request) -> str:
    path: str = request.scope["route"].path
    return path
