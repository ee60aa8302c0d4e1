"""Counts the page's two events, and forwards them to Google Analytics 4 if the host asks."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator

import httpx

from codebreaker_api.metrics import Metrics
from codebreaker_api.settings import Settings
from codebreaker_wire.events import Event
from codebreaker_wire.fields import JsonObject

MAX_QUEUED = 1000
SENDERS = 4
SEND_SECONDS = 5.0
FLUSH_SECONDS = 2.0

log = logging.getLogger("codebreaker")


class Analytics:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._settings = settings
        self._metrics = metrics
        self._queue: asyncio.Queue[Event] = asyncio.Queue(MAX_QUEUED)
        self._failing = False

    def record(self, event: Event) -> None:
        """Never waits: when the queue is full, the event is counted but not forwarded."""
        if self._settings.analytics:
            self._metrics.events.labels(event).inc()
        if self._settings.forwards_analytics:
            try:
                self._queue.put_nowait(event)
            except asyncio.QueueFull:
                self._metrics.forwarded.labels("dropped").inc()

    @contextlib.asynccontextmanager
    async def forwarding(self) -> AsyncIterator[None]:
        """Forward events while the server runs, and for a moment after."""
        settings = self._settings
        if not settings.forwards_analytics or settings.ga4_api_secret is None:
            yield
            return
        # The secret travels in the URL, which httpx logs at the info level.
        logging.getLogger("httpx").setLevel(logging.WARNING)
        query = {
            "measurement_id": settings.ga4_measurement_id,
            "api_secret": settings.ga4_api_secret.get_secret_value(),
        }
        async with httpx.AsyncClient(params=query, timeout=None) as client:
            senders = [asyncio.create_task(self._send_queued(client)) for _ in range(SENDERS)]
            try:
                yield
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._queue.join(), FLUSH_SECONDS)
            finally:
                for sender in senders:
                    sender.cancel()
                await asyncio.wait(senders)

    async def _send_queued(self, client: httpx.AsyncClient) -> None:
        while True:
            failure = await self._send(client, await self._queue.get())
            self._metrics.forwarded.labels("failed" if failure else "sent").inc()
            if failure and not self._failing:
                log.warning("Events are not reaching Google Analytics: %s.", failure)
            self._failing = bool(failure)
            self._queue.task_done()

    async def _send(self, client: httpx.AsyncClient, event: Event) -> str | None:
        """Try once, as Google asks. The cause of a failure leaves out the URL."""
        client.cookies.clear()  # a cookie would link one event to the next
        try:
            async with asyncio.timeout(SEND_SECONDS):
                reply = await client.post(str(self._settings.ga4_endpoint), json=_payload(event))
        except (httpx.HTTPError, TimeoutError) as fault:
            return type(fault).__name__
        return None if reply.is_success else f"status {reply.status_code}"


def _payload(event: Event) -> JsonObject:
    """Reports show an event only if it has both ids and a time. The ids are new every time."""
    return {
        "client_id": f"{_random_id()}.{_random_id()}",
        "events": [
            {"name": event, "params": {"session_id": _random_id(), "engagement_time_msec": 1}}
        ],
    }


def _random_id() -> str:
    return str(1 + secrets.randbelow(2**31 - 1))
