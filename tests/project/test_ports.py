import errno
import socket

import pytest

from scripts.ports import reserve_port


def test_a_reserved_port_counts_as_taken_and_yet_a_server_can_have_it():
    address = ("127.0.0.1", reserve_port())
    with socket.socket() as stranger, pytest.raises(OSError, check=is_in_use):
        stranger.bind(address)
    with socket.create_server(address) as server:
        assert server.getsockname() == address


def is_in_use(fault):
    return fault.errno == errno.EADDRINUSE
