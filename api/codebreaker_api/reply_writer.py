"""Writing each reply in one piece, and knowing how much memory the unread ones hold."""

import asyncio
import socket
from typing import Any

# Linux would otherwise queue megabytes for a client that reads nothing, unseen by any limit here.
_KERNEL_UNSENT_BYTES = 256 * 2**10
_NEVER_PAUSE = 2**30
_CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"


class ReplyWriter:
    """Stands in for a connection's transport, to which uvicorn writes a head and then a body.

    If the process died between the two, a proxy would have begun to pass the reply on, and could
    no longer try another replica.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._parts: list[bytes] = []
        self._written = 0
        self.is_closing = transport.is_closing
        # A reply that waited for room in the buffer would be in memory too, but not counted.
        transport.set_write_buffer_limits(_NEVER_PAUSE)
        if option := getattr(socket, "TCP_NOTSENT_LOWAT", None):
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, option, _KERNEL_UNSENT_BYTES)

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        return getattr(self._transport, name)

    @property
    def bytes_held(self) -> int:
        """A reply stays in memory whole until the last of it is sent."""
        return self._written if self._transport.get_write_buffer_size() else 0

    def write(self, data: bytes) -> None:
        self._parts.append(data)
        if data == _CONTINUE:
            self.flush()

    def flush(self) -> None:
        reply = b"".join(self._parts)
        self._parts.clear()
        if not self._transport.is_closing():
            self._written = self.bytes_held + len(reply)
            self._transport.write(reply)

    def close(self) -> None:
        self.flush()
        self._transport.close()
