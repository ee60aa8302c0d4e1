"""Waiting for a bot on a server, with a deadline that can cut its request short."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

_Reply = TypeVar("_Reply")


def await_reply(
    runner: asyncio.Runner, request: Coroutine[Any, Any, _Reply], waits: Iterable[float]
) -> _Reply | None:
    """Return None if `waits` runs out. httpx's timeouts will not do: each byte restarts them."""
    loop = runner.get_loop()
    task = loop.create_task(request)
    try:
        for seconds in waits:
            loop.run_until_complete(asyncio.wait([task], timeout=seconds))
            if task.done():
                return task.result()
        return None
    finally:
        # Cancelling drops the connection, which tells the server to stop writing.
        while task.cancel():
            loop.run_until_complete(asyncio.wait([task], timeout=0.1))
