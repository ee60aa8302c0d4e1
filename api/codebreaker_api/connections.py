"""uvicorn's HTTP protocol, with the limits that it leaves to a proxy.

By itself uvicorn waits for ever for the rest of a request, takes any number of connections and
headers of any size, and keeps a reply for a client that never reads it.
"""

import asyncio
import time
from typing import cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from codebreaker_api.pace import Pace
from codebreaker_api.reply_writer import ReplyWriter

# A client has this long to send a request or take a reply, and longer while it keeps up the rate.
PATIENCE_SECONDS = 10.0
MIN_BYTES_PER_SECOND = 32 * 2**10
MAX_PATIENCE_SECONDS = 120.0
CHECK_SECONDS = 1.0
MAX_HEADER_BYTES = 32 * 2**10
MAX_HEADERS = 100
MAX_PIPELINED = 32
# Past either of these, the clients that have kept the server waiting the most are cut off.
MAX_CONNECTIONS = 900
MAX_UNREAD_BYTES = 24 * 2**20

_TOO_LARGE = "The request's headers are too large."


class _HeadersTooLargeError(Exception):
    pass


class GuardedProtocol(HttpToolsProtocol):
    _discarding = Pace()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._writer = ReplyWriter(transport)
        self.transport = cast(asyncio.Transport, self._writer)
        self._header_bytes = 0
        self._unsent = 0
        self._start_waiting()
        self._watchdog = self.loop.call_later(CHECK_SECONDS, self._check)
        if len(self.connections) > MAX_CONNECTIONS:
            waiting = (each for each in self._open_connections() if not each._is_servers_turn())
            min(waiting, key=lambda each: each._waiting_since)._cut_off()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._moved += len(data)
        self._header_bytes += len(data)
        try:
            self._parse(data)
        except httptools.HttpParserError as fault:
            too_large = isinstance(fault.__context__, _HeadersTooLargeError)
            self.send_400_response(_TOO_LARGE if too_large else "This is not a valid HTTP request.")
            return
        if len(self.pipeline) > MAX_PIPELINED:
            self._cut_off()
        elif self._header_bytes > MAX_HEADER_BYTES or len(self.headers or ()) > MAX_HEADERS:
            self.send_400_response(_TOO_LARGE)

    def _parse(self, data: bytes) -> None:
        """Java's client offers an upgrade to HTTP/2 with each request, and the parser then skips
        the body. So such a request is parsed again, without the offer."""
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as offer:
                data = self._head_without_upgrade() + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            raise httptools.HttpParserError
        fields = [b"%s: %s\r\n" % field for field in self.headers if field[0] != b"upgrade"]
        return b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version, b"".join(fields))

    def on_headers_complete(self) -> None:
        # The count so far may take in some of the body, which came in the same packet.
        if self._header_bytes > MAX_HEADER_BYTES or len(self.headers) > MAX_HEADERS:
            size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
            if size > MAX_HEADER_BYTES or len(self.headers) > MAX_HEADERS:
                raise _HeadersTooLargeError
        self._header_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)
        if self.cycle.response_complete:
            # A refused body is read and dropped, since closing could lose the reply on its way.
            pause = self._discarding.pause_after(len(body))
            if not self.flow.read_paused:
                self.flow.pause_reading()
                self.loop.call_later(pause, self._resume_reading)

    def _resume_reading(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._writer.flush()
        if self.cycle.response_complete:
            self.cycle.body = bytearray()  # what had arrived of a refused body
        self._start_waiting()
        super().on_response_complete()
        if self._writer.bytes_held:
            self._limit_unread_replies()

    def _limit_unread_replies(self) -> None:
        held = {each: each._writer.bytes_held for each in self._open_connections()}
        while sum(held.values()) > MAX_UNREAD_BYTES:
            now = time.monotonic()
            worst = max(held, key=lambda each: held[each] * (1 + now - each._waiting_since))
            worst._cut_off()
            del held[worst]

    def _open_connections(self) -> "set[GuardedProtocol]":
        return cast("set[GuardedProtocol]", self.connections)

    def _cut_off(self) -> None:
        self.connections.discard(self)
        self.transport.abort()

    def _is_servers_turn(self) -> bool:
        cycle = self.cycle
        unanswered = cycle and not cycle.more_body and not cycle.response_complete
        return bool(unanswered) and not self._writer.bytes_held

    def _start_waiting(self) -> None:
        self._waiting_since = time.monotonic()
        self._waited = 0.0
        self._patience = PATIENCE_SECONDS
        self._moved = 0

    def _check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        moved = self._moved + max(0, self._unsent - unsent)
        self._moved, self._unsent = 0, unsent
        if self._is_servers_turn():
            self._start_waiting()
        else:
            earned = moved / MIN_BYTES_PER_SECOND - CHECK_SECONDS
            self._patience = min(self._patience + earned, PATIENCE_SECONDS)
            self._waited += CHECK_SECONDS
        if self._patience <= 0 or self._waited >= MAX_PATIENCE_SECONDS:
            self._cut_off()
        else:
            self._watchdog = self.loop.call_later(CHECK_SECONDS, self._check)
