"""Reading request bodies, within a limit for each and one for all of them together."""

import asyncio
import io

from starlette.requests import ClientDisconnect, Request

from codebreaker_api.pace import Pace
from codebreaker_api.problems import BusyError, TooLargeError

MIB = 2**20
MAX_BODY_BYTES = 1 * MIB
MAX_STRATEGY_FILE_BYTES = 8 * MIB
# Any one game fits in this, and no body this small is turned away for lack of memory.
SMALL_BODY_BYTES = 16 * 2**10
MAX_HELD_BYTES = 24 * MIB


def declared_length(request: Request) -> int:
    for name, value in request.scope["headers"]:
        if name == b"content-length":
            return int(value)
    return 0


class Bodies:
    """Counts the bytes of the large bodies that are arriving, waiting or being worked on.

    Bytes count as they arrive, so a client cannot reserve memory by promising a large body.
    """

    def __init__(self) -> None:
        self.bytes_held = 0
        self._pace = Pace()

    async def read(self, request: Request, limit: int) -> bytes:
        """The whole body, whatever its Content-Type. Pass it to `release` when done with it."""
        self._check_room(declared_length(request), limit, held=0)
        body = io.BytesIO()  # unlike a list of chunks, it becomes bytes without a copy
        size = held = 0
        try:
            while True:
                message = await request.receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                arrived = body.write(message.get("body", b""))
                size += arrived
                if size > SMALL_BODY_BYTES:
                    self._check_room(size, limit, held)
                    self.bytes_held += size - held
                    held = size
                if not message.get("more_body"):
                    return body.getvalue()
                if size > SMALL_BODY_BYTES:
                    await asyncio.sleep(self._pace.pause_after(arrived))
        except BaseException:
            self.bytes_held -= held
            raise

    def release(self, body: bytes) -> None:
        if len(body) > SMALL_BODY_BYTES:
            self.bytes_held -= len(body)

    def _check_room(self, size: int, limit: int, held: int) -> None:
        if size <= SMALL_BODY_BYTES:
            return
        if size > limit:
            advice = "Send less at once."
            if limit == MAX_STRATEGY_FILE_BYTES:
                advice = "The command `codebreaker grade` takes larger files."
            raise TooLargeError(f"The body is over this route's {limit // MIB} MiB. {advice}")
        if self.bytes_held - held + size > MAX_HELD_BYTES:
            raise BusyError
