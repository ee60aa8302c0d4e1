"""Where a request's work is done: on the event loop if it is tiny, and else in a slot's thread."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from starlette.requests import Request

from codebreaker_api.limits.bodies import SMALL_BODY_BYTES, Bodies
from codebreaker_api.limits.interpreter import give_back_memory, give_way
from codebreaker_api.limits.slots import Slots
from codebreaker_api.limits.warm_up import WarmUp
from codebreaker_engine import Budget, CodeBreakerError, Setup, TooHardError

# Enough for any game of up to 5 pegs, 8 colours and 30 guesses, and about a millisecond.
EVENT_LOOP_STEPS = 4_000_000
# Six pegs and seven colours make more rows than this, and a search among them takes 60 MB.
BULKY_BOARD_ROWS = 10**5
# This is some 700 turns of 100 pegs. Checking that many in Python takes much of a search's time.
BULKY_POSITION_BYTES = 256 * 2**10
# Giving memory back takes a few milliseconds, and shorter work than this leaves little.
WORTH_TIDYING_SECONDS = 0.05

Result = TypeVar("Result")
Work = Callable[[Budget], Result]


class Scheduler:
    """One server's slots and threads. Each request gets one budget for all its work."""

    def __init__(self, solver_slots: int, warm_up: WarmUp) -> None:
        self.warm_up = warm_up
        self.bodies = Bodies()
        # A request that needs several kinds of slot takes them in this order, to avoid deadlock.

        # Searches with a large body, as they have late in a game on a large board.
        self.long_positions = Slots(solver_slots)
        # Games that are too long for the event loop. No search can take this slot.
        self.long_games = Slots(1)
        # Large strategy files and bulky searches, each of which can take 90 MB.
        self.bulky_work = Slots(1)
        # Heavy work in plain Python. Two at once would end no sooner, since they share the GIL, and
        # each thread that wants the GIL makes the event loop's share of it smaller.
        self.plain_work = Slots(1)
        self.solver = Slots(solver_slots)
        # Searches get the lowest priority, since they run without the GIL. The other threads hold
        # it, so starving them would make the event loop wait too.
        self._search_threads = ThreadPoolExecutor(solver_slots, "search", give_way, (10,))
        self._plain_thread, self._games_thread, self._parsing_thread = (
            ThreadPoolExecutor(1, name, give_way, (3,)) for name in ("plain", "games", "parsing")
        )

    def count_waiting(self) -> int:
        """The heavy requests that are waiting for a slot of any kind."""
        kinds = (self.long_positions, self.bulky_work, self.plain_work, self.solver)
        return sum(slots.waiting for slots in kinds)

    async def light(self, request: Request, work: Work[Result]) -> Result:
        """For work that is nearly always tiny, and whose result does not depend on the budget."""
        if len(await request.body()) > SMALL_BODY_BYTES:  # it took a slot before it was parsed
            return await _run(self._games_thread, lambda: work(Budget()))
        try:
            return work(Budget(EVENT_LOOP_STEPS))
        except TooHardError:
            pass  # It is too long for the event loop, so it starts again in a thread.
        async with self.long_games.take(request):
            return await _run(self._games_thread, lambda: work(Budget()))

    async def heavy(self, request: Request, work: Work[Result]) -> Result:
        """For heavy work in plain Python."""
        async with self.plain_work.take(request), self.solver.take(request):
            return await _run(self._plain_thread, lambda: work(Budget()))

    async def search(self, request: Request, work: Work[Result], board: Setup) -> Result:
        """For heavy work that needs the solver. It holds no slot while that is being compiled."""
        await self.warm_up.wait()
        is_bulky = board.is_countable and board.colours**board.pegs > BULKY_BOARD_ROWS
        is_bulky |= len(await request.body()) > BULKY_POSITION_BYTES
        bulky_slot = self.bulky_work.take(request) if is_bulky else contextlib.nullcontext()
        async with bulky_slot, self.solver.take(request):
            return await _run(self._search_threads, lambda: work(Budget()))

    async def parse(self, call: Callable[[], Result]) -> Result:
        return await _run(self._parsing_thread, call)


async def _run(threads: ThreadPoolExecutor, call: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(threads, _lean, call)


def _lean(call: Callable[[], Result]) -> Result:
    """Do the work, and leave none of its memory behind."""
    started = time.thread_time()
    try:
        return call()
    except CodeBreakerError as fault:
        # The frames of a traceback would keep a parsed file alive after its slot is free.
        fault.__context__ = None
        raise fault.with_traceback(None) from None
    finally:
        if time.thread_time() - started > WORTH_TIDYING_SECONDS:
            give_back_memory()


def scheduler(request: Request) -> Scheduler:
    shared: Scheduler = request.app.state["scheduler"]
    return shared
