"""Counts the page's two events, and forwards them to Google Analytics 4 if the host asks."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator

import httpx

from codebreaker_api.observability.metrics import Metrics
from codebreaker_api.settings import Settings
from codebreaker_wire.fields import JsonObject
from codebreaker_wire.requests import Event

MAX_QUEUED = 1000
SENDERS = 4
SEND_SECONDS = 5.0
FLUSH_SECONDS = 2.0

log = logging.getLogger("codebreaker")


class Analytics:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._settings = settings
        self._metrics = metrics
        self._client: httpx.AsyncClient | None = None
        self._queued: set[asyncio.Task[None]] = set()
        self._senders = asyncio.Semaphore(SENDERS)
        self._failing = False

    def record(self, event: Event) -> None:
        """Never waits: when the queue is full, the event is counted but not forwarded."""
        if self._settings.analytics:
            self._metrics.events.labels(event).inc()
        if len(self._queued) >= MAX_QUEUED:
            self._metrics.forwarded.labels("dropped").inc()
        elif self._client:
            sending = asyncio.create_task(self._send(self._client, event))
            self._queued.add(sending)
            sending.add_done_callback(self._queued.discard)

    @contextlib.asynccontextmanager
    async def forwarding(self) -> AsyncIterator[None]:
        """Forward events while the server runs, and for a moment after."""
        if self._settings.forwards_analytics:
            self._client = _new_client(self._settings)
        async with self._client or contextlib.nullcontext():
            yield
            if self._queued:
                await asyncio.wait(self._queued, timeout=FLUSH_SECONDS)

    async def _send(self, client: httpx.AsyncClient, event: Event) -> None:
        """Try once, as Google asks. A failure is logged without the URL, which holds the secret."""
        async with self._senders:
            client.cookies.clear()  # a cookie would link one event to the next
            try:
                reply = await client.post(str(self._settings.ga4_endpoint), json=_payload(event))
                failure = None if reply.is_success else f"status {reply.status_code}"
            except httpx.HTTPError as fault:
                failure = type(fault).__name__
        self._metrics.forwarded.labels("failed" if failure else "sent").inc()
        if failure and not self._failing:
            log.warning("Events are not reaching Google Analytics: %s.", failure)
        self._failing = bool(failure)


def _new_client(settings: Settings) -> httpx.AsyncClient | None:
    # The secret travels in the URL, which httpx logs at the info level.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    query = {"measurement_id": settings.ga4_measurement_id, "api_secret": settings.ga4_secret()}
    try:
        return httpx.AsyncClient(params=query, timeout=SEND_SECONDS)
    except Exception as fault:  # its message may quote a proxy's password
        log.warning(
            "Events are not forwarded: the HTTP client cannot use this environment (%s). Check "
            "HTTPS_PROXY, ALL_PROXY, NO_PROXY and SSL_CERT_FILE. It takes no SOCKS proxy, and no "
            "IPv6 network in NO_PROXY.",
            type(fault).__name__,
        )
        return None


def _payload(event: Event) -> JsonObject:
    """Google reports an event only if it has both ids and a time. The ids are new each time."""
    return {
        "client_id": f"{_random_id()}.{_random_id()}",
        "events": [
            {"name": event, "params": {"session_id": _random_id(), "engagement_time_msec": 1}}
        ],
    }


def _random_id() -> str:
    return str(1 + secrets.randbelow(2**31 - 1))
