"""A bounded number of slots for slow work, and a short, bounded wait for one of them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from codebreaker_api.problems import BusyError

MAX_WAIT_SECONDS = 4.0
MAX_WAITING = 64


class Slots:
    """Lets in so many requests at once, in the order of their arrival."""

    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)
        self.taken = 0
        self.waiting = 0

    @contextlib.asynccontextmanager
    async def take(self, receive: Receive | None = None) -> AsyncIterator[None]:
        """Hold a slot, after a wait that may end in `BusyError`.

        Once a body is read, all that `receive` can tell is that the client hung up.
        """
        if self._free.locked():
            await self._wait(receive)
        else:
            await self._free.acquire()
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1
            self._free.release()

    async def _wait(self, receive: Receive | None) -> None:
        if self.waiting >= MAX_WAITING:
            raise BusyError
        hung_up = asyncio.ensure_future(receive() if receive else asyncio.Future())
        acquired = asyncio.ensure_future(self._free.acquire())
        self.waiting += 1
        try:
            await asyncio.wait(
                (hung_up, acquired), timeout=MAX_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            if hung_up.done():
                raise ClientDisconnect
            if not acquired.done():
                raise BusyError
        except BaseException:
            if not acquired.cancel():
                self._free.release()
            raise
        finally:
            self.waiting -= 1
            hung_up.cancel()
