"""uvicorn's HTTP protocol, with the limits that it leaves to a proxy.

This is the one file that uses uvicorn's private members, and the reason for the cap on its version.
By itself uvicorn waits for ever on a client, and takes headers of any size.
"""

import asyncio
import itertools
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from codebreaker_api.limits.pace import Pace

# A client has this long to send a request or take a reply, and longer while it keeps up the rate.
PATIENCE_SECONDS = 10.0
MIN_BYTES_PER_SECOND = 32 * 2**10
MAX_PATIENCE_SECONDS = 120.0
CHECK_SECONDS = 1.0
MAX_HEADER_BYTES = 32 * 2**10
# Each header takes about 100 bytes of memory, however short it is.
MAX_HEADERS = 100
MAX_PIPELINED = 32
# Under the usual limit of 1024 open files. Past it, the longest stalled client is cut off.
MAX_CONNECTIONS = 900


class _WholeWrites:
    """Stands in for a transport, and sends a reply's head together with its body.

    If the process died between the two, a proxy could no longer try another replica.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._parts: list[bytes] = []

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._parts:
            asyncio.get_running_loop().call_soon(self.flush)
        self._parts.append(data)

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def flush(self) -> None:
        if self._parts and not self._transport.is_closing():
            self._transport.writelines(self._parts)
        self._parts = []


class GuardedProtocol(HttpToolsProtocol):
    _discarding = Pace()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._writes = _WholeWrites(transport)
        super().connection_made(cast(asyncio.Transport, self._writes))
        self.url, self.headers = b"", []
        self._header_bytes = self._unsent = 0
        self._start_waiting()
        self._watchdog = self.loop.call_later(CHECK_SECONDS, self._check)
        if len(self.connections) > MAX_CONNECTIONS:
            others = cast("set[GuardedProtocol]", self.connections)
            waiting = (each for each in others if not each._is_servers_turn())
            min(waiting, key=lambda each: each._waiting_since)._cut_off()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        self.pipeline.clear()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._moved += len(data)
        self._header_bytes += len(data)  # until the parser finds that they were something else
        try:
            self._parse(data)
        except httptools.HttpParserError:
            if len(self.pipeline) > MAX_PIPELINED:
                self._cut_off()
            elif self._has_large_headers():
                self._refuse_headers()
            else:
                self.send_400_response("This is not a valid HTTP request.")
        else:
            if self._header_bytes > MAX_HEADER_BYTES:  # one header that never ends
                self._refuse_headers()

    def _parse(self, data: bytes) -> None:
        """Java's client offers an upgrade to HTTP/2 with each request, and the parser then skips
        the body. So such a request is parsed again, without the offer."""
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as offer:
                method, version = self.parser.get_method(), self.parser.get_http_version().encode()
                if method == b"CONNECT":
                    raise httptools.HttpParserError from None
                fields = [b"%s: %s\r\n" % field for field in self.headers if field[0] != b"upgrade"]
                head = b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version, b"".join(fields))
                data = head + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def on_header(self, name: bytes, value: bytes) -> None:
        super().on_header(name, value)
        if len(self.headers) > MAX_HEADERS:
            raise httptools.HttpParserError

    def on_headers_complete(self) -> None:
        # Raising stops the parser here, as one read can hold thousands of further requests.
        if self._has_large_headers() or len(self.pipeline) > MAX_PIPELINED:
            raise httptools.HttpParserError
        self._header_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            # Closing while a refused body still arrives would reset the connection, and the
            # client would never read the refusal. So the close waits for the end of the body.
            self._is_last_request, self.cycle.keep_alive = not self.cycle.keep_alive, True

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)
        if self.cycle.response_complete:  # the rest of a refused body is read and dropped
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
            if self._is_last_request:
                self.shutdown()

    def on_response_complete(self) -> None:
        self._writes.flush()
        if self.cycle.response_complete:
            self.cycle.body = bytearray()  # what had arrived of a refused body
        self._start_waiting()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._start_waiting()  # a file is sent in pieces, and the client has taken one
        super().resume_writing()

    def _has_large_headers(self) -> bool:
        size = len(self.url) + sum(map(len, itertools.chain.from_iterable(self.headers)))
        return size > MAX_HEADER_BYTES or len(self.headers) > MAX_HEADERS

    def _refuse_headers(self) -> None:
        text = f"A request may have {MAX_HEADERS} headers, of {MAX_HEADER_BYTES} bytes in all."
        head = "HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: text/plain\r\n"
        head += f"content-length: {len(text)}\r\nconnection: close\r\n\r\n"
        self.transport.write((head + text).encode())
        self.transport.close()

    def _is_servers_turn(self) -> bool:
        cycle = self.cycle
        unanswered = cycle and not cycle.more_body and not cycle.response_complete
        return bool(unanswered) and not self.transport.get_write_buffer_size()

    def _start_waiting(self) -> None:
        self._waiting_since = self.loop.time()
        self._patience = PATIENCE_SECONDS
        self._moved = 0

    def _check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        earned = (self._moved + max(0, self._unsent - unsent)) / MIN_BYTES_PER_SECOND
        self._patience = min(self._patience + earned - CHECK_SECONDS, PATIENCE_SECONDS)
        self._moved, self._unsent = 0, unsent
        if self._is_servers_turn():
            self._start_waiting()
        if self._patience <= 0 or self.loop.time() > self._waiting_since + MAX_PATIENCE_SECONDS:
            self._cut_off()
        else:
            self._watchdog = self.loop.call_later(CHECK_SECONDS, self._check)

    def _cut_off(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
