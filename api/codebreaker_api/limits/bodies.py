"""Reading request bodies, within a limit for each and one for all of them together.

FastAPI's `max_body_size` will not do, since its 413 is plain text and no handler can replace it.
"""

import asyncio
import io
from collections import Counter

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from codebreaker_api.errors import busy
from codebreaker_api.limits.pace import Pace
from codebreaker_api.limits.slots import route_of

MIB = 2**20
MAX_BODY_BYTES = 1 * MIB
MAX_STRATEGY_FILE_BYTES = 8 * MIB
# A body this small is parsed on the event loop, and never turned away for lack of memory.
SMALL_BODY_BYTES = 16 * 2**10
# The limit for all bodies together. A route may pass it until it holds as much as its own largest
# body, so that the other routes cannot shut it out.
MAX_HELD_BYTES = 8 * MIB


class Bodies:
    """Counts the bytes of the large bodies that are arriving, waiting or being worked on.

    Bytes count as they arrive, so a client cannot reserve memory by promising a large body.
    """

    def __init__(self) -> None:
        self.bytes_by_route: Counter[str] = Counter()
        self._pace = Pace()

    async def read(self, request: Request, limit: int) -> bytes:
        """The whole body. Pass its size to `release` when done with it."""
        if (promised := int(request.headers.get("content-length", 0))) > SMALL_BODY_BYTES:
            self._check_room(request, promised, limit, held=0)
        body = io.BytesIO()  # unlike a list of chunks, it becomes bytes without a copy
        held, has_more = 0, True
        try:
            while has_more:
                message = await request.receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                chunk, has_more = message.get("body", b""), message.get("more_body", False)
                body.write(chunk)
                if chunk and (size := body.tell()) > SMALL_BODY_BYTES:
                    self._check_room(request, size, limit, held)
                    self.bytes_by_route[route_of(request)] += size - held
                    held = size
                    await asyncio.sleep(self._pace.pause_after(len(chunk)))
        except BaseException:
            self.release(request, held)
            body.close()  # The error's traceback keeps this frame for a while.
            raise
        return body.getvalue()

    def release(self, request: Request, size: int) -> None:
        if size > SMALL_BODY_BYTES:
            self.bytes_by_route[route_of(request)] -= size

    def _check_room(self, request: Request, size: int, limit: int, held: int) -> None:
        if size > limit:
            advice = "Send less at once."
            if limit == MAX_STRATEGY_FILE_BYTES:
                advice = "The command `codebreaker grade` takes larger files."
            raise HTTPException(413, f"The body is over this route's {limit // MIB} MiB. {advice}")
        more = size - held
        is_past_its_own_room = self.bytes_by_route[route_of(request)] + more > limit
        if is_past_its_own_room and self.bytes_by_route.total() + more > MAX_HELD_BYTES:
            raise busy()
