"""A port for a server that a script, a benchmark or a test is about to start."""

import socket


def reserve_port() -> int:
    """A port on loopback that the system will give to nobody else for about a minute.

    A port that was merely bound and closed could go to another process before the server is up.
    Closing a connection from the listening side leaves the port in TIME_WAIT, where only a program
    that asks for it by number, with SO_REUSEADDR as servers do, can have it.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host, port = listener.getsockname()
        with socket.create_connection((host, port)):
            listener.accept()[0].close()
    return int(port)
