import asyncio
import contextlib
import copy
import socket
import threading
import time
from unittest import mock

import httpx
import uvicorn
from fastapi.openapi.utils import get_openapi

from codebreaker_api.app import create_app
from codebreaker_api.limits.warm_up import WarmUp
from codebreaker_api.server import uvicorn_config
from codebreaker_api.settings import Settings
from scripts.ports import reserve_port
from tests.support import local_client

FROM_A_PAGE = {"Origin": "https://example.org"}
_schema = {}


def _schema_made_once(**description):
    """Making the OpenAPI schema is most of a server's start, and no setting changes it."""
    if not _schema:
        _schema.update(get_openapi(**description))
    return copy.deepcopy(_schema)


@contextlib.contextmanager
def server_in_thread(warm_up=None, **settings):
    """A real server that a test can patch, because it shares this process. Yields its client."""
    chosen = Settings(port=reserve_port(), log_level="warning", metrics=True, **settings)
    with mock.patch("fastapi.applications.get_openapi", _schema_made_once):
        app = create_app(chosen, warm_up or WarmUp())
    server = uvicorn.Server(uvicorn_config(app, chosen))
    thread = threading.Thread(target=lambda: asyncio.run(server.serve()))
    thread.start()
    try:
        wait_for(lambda: server.started)
        url = f"http://127.0.0.1:{chosen.port}"
        with local_client(url, headers=FROM_A_PAGE, timeout=60) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def problem(reply, status, error):
    """The reply's body, once it is known to be this problem and to have all a problem's parts."""
    assert (reply.status_code, reply.json().get("error")) == (status, error), reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.headers["access-control-allow-origin"] == "*"
    body = reply.json()
    assert body["status"] == status
    assert all(body[field] for field in ("type", "title", "detail"))
    assert len(reply.content) < 1000
    return body


def metric(client, name):
    """The value of the sample whose name and labels are written just so, or 0."""
    lines = client.get("/metrics").text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))


def connect(url):
    url = httpx.URL(url)
    return socket.create_connection((url.host, url.port), timeout=30)


def post_head(path, length):
    return f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n".encode()


def read_to_the_end(connection):
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while chunk := connection.recv(2**16):
            received += chunk
    return received
