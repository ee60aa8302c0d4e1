"""Where a request's work is done: on the event loop if it is tiny, and else in a slot's thread."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from starlette.requests import Request

from codebreaker_api.bodies import MAX_BODY_BYTES, SMALL_BODY_BYTES, Bodies, declared_length
from codebreaker_api.runtime import room_for_a_large_tree
from codebreaker_api.slots import Slots
from codebreaker_engine import Budget, CodeBreakerError, TooHardError

# Enough for any game of up to 5 pegs and 8 colours, and about a millisecond of real time.
EVENT_LOOP_STEPS = 4_000_000

Result = TypeVar("Result")
Work = Callable[[bytes, Budget], Result]


class Workers:
    """Reads a request's body and does the work on it, with one budget for the whole."""

    def __init__(self, solver_slots: int) -> None:
        self.bodies = Bodies()
        self.solver = Slots(solver_slots)
        # Games on the largest boards have a slot of their own, so no search delays them.
        self._large_games = Slots(1)
        # A search on a large board takes 60 MB, and a grade up to 100 MB. A large body means work
        # in Python, where a second thread would only crowd the event loop. So these take turns.
        self._large_work = Slots(1)
        # One large file may arrive while another is graded. The rest wait unread.
        self._large_uploads = Slots(2)
        self._threads = ThreadPoolExecutor(solver_slots + 1, "slot")

    async def light(self, request: Request, work: Work[Result]) -> Result:
        """For work that is nearly always tiny, and whose result does not depend on the budget."""
        body = await self.bodies.read(request, MAX_BODY_BYTES)
        if len(body) <= SMALL_BODY_BYTES:
            try:
                return work(body, Budget(EVENT_LOOP_STEPS))
            except TooHardError:
                pass
        return await self._in_thread(request, work, body, [self._large_games])

    async def heavy(
        self,
        request: Request,
        work: Work[Result],
        is_large: Callable[[bytes], bool] = lambda body: False,
        limit: int = MAX_BODY_BYTES,
    ) -> Result:
        """`is_large` is asked on the event loop, and only about a small body."""
        is_large_upload = MAX_BODY_BYTES < declared_length(request) <= limit
        async with self._large_uploads.take() if is_large_upload else contextlib.nullcontext():
            body = await self.bodies.read(request, limit)
            needed = [self._large_work] if len(body) > SMALL_BODY_BYTES or is_large(body) else []
            return await self._in_thread(request, work, body, [*needed, self.solver])

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _in_thread(
        self, request: Request, work: Work[Result], body: bytes, needed: list[Slots]
    ) -> Result:
        async with contextlib.AsyncExitStack() as held:
            held.callback(self.bodies.release, body)
            for slots in needed:
                await held.enter_async_context(slots.take(request.receive))
            return await asyncio.wrap_future(self._threads.submit(_do, work, body))


def _do(work: Work[Result], body: bytes) -> Result:
    with room_for_a_large_tree() if len(body) > MAX_BODY_BYTES else contextlib.nullcontext():
        try:
            return work(body, Budget())
        except CodeBreakerError as fault:
            # The frames of a traceback would keep the parsed body alive after the slot is free.
            fault.__context__ = None
            raise fault.with_traceback(None) from None
