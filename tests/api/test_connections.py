"""No client holds a connection or its memory for long, however it behaves."""

import contextlib
import http.client
from types import SimpleNamespace

import pytest

from codebreaker_api.limits import connections
from tests.api.helpers import connect, post_head, read_to_the_end, server_in_thread, wait_for

LARGE_DOWNLOAD = b"GET /docs/assets/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n"


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    "sent",
    [b"", b"POST /v1/play HTTP/1.1\r\nHost: te", post_head("/v1/play", 100) + b"{"],
    ids=["nothing", "half the headers", "half the body"],
)
def test_a_stalled_client_is_cut_off(sent):
    with server_in_thread() as client, connect(client.base_url) as connection:
        connection.sendall(sent)
        assert read_to_the_end(connection) == b""


def is_cut_off(connection, probe):
    try:
        connection.sendall(probe)
    except ConnectionError:
        return True
    return False


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    "start",
    [b"GET / HTTP/1.1\r\nX: ", post_head("/v1/play", 10**6), post_head("/v1/play", 10**9)],
    ids=["headers", "a body", "a refused body"],
)
def test_dripping_bytes_does_not_hold_a_connection(start):
    with server_in_thread() as client, connect(client.base_url) as connection:
        connection.sendall(start)
        wait_for(lambda: is_cut_off(connection, b"x"))


@pytest.mark.usefixtures("impatient")
def test_a_client_that_never_reads_is_cut_off():
    with server_in_thread() as client, connect(client.base_url) as connection:
        connection.sendall(LARGE_DOWNLOAD * 10)
        wait_for(lambda: is_cut_off(connection, b"\r\n"))


@pytest.mark.parametrize(
    ("start", "flood"),
    [
        (b"GET / HTTP/1.1\r\n", b"X: y\r\n"),
        (b"POST /v1/play HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n", b"X: y\r\n"),
        (b"", b"GET /healthz HTTP/1.1\r\n\r\n"),
    ],
    ids=["headers", "trailers", "pipelined requests"],
)
def test_a_flood_is_cut_off(server_url, start, flood):
    with connect(server_url) as connection:
        connection.sendall(start)
        assert any(is_cut_off(connection, flood * 10_000) for _ in range(500))


def test_an_offer_to_upgrade_loses_no_body(api):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    for seed in (7, 8):
        assert api.post("/v1/play", json={"seed": seed}, headers=offer).json()["seed"] == seed


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 600)


def reply_on(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return reply


@pytest.mark.parametrize(
    "headers",
    [b"X:\r\n" * 101, b"X:\r\n" * 8000, b"X: %s\r\n" % (b"y" * 40_000), b"X: " + b"y" * 40_000],
    ids=["one too many", "thousands", "long", "unfinished"],
)
def test_large_headers_are_refused_even_if_they_come_at_once(server_url, headers):
    with connect(server_url) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\n%s\r\n" % headers)
        reply = reply_on(connection)
        assert reply.status == 431
        assert reply.read() == b"A request may have 100 headers, of 32768 bytes in all."


def test_a_hundred_headers_are_taken_in_each_of_a_few_pipelined_requests(server_url):
    head = b"GET /healthz HTTP/1.1\r\n" + b"X:\r\n" * 99
    with connect(server_url) as connection:
        connection.sendall((head + b"X:\r\n\r\n") * 16 + head + b"Connection: close\r\n\r\n")
        assert read_to_the_end(connection).count(b"HTTP/1.1 200 ") == 17


def test_what_is_not_http_is_a_400(server_url):
    with connect(server_url) as connection:
        connection.sendall(b"\x16\x03\x01 a TLS greeting")
        assert reply_on(connection).status == 400


@pytest.mark.usefixtures("patient")
def test_at_the_limit_a_new_connection_takes_the_place_of_the_longest_stalled(monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 3)
    head = post_head("/v1/play", 2).replace(b"Host", b"Expect: 100-continue\r\nHost")
    with server_in_thread() as client, contextlib.ExitStack() as stack:
        stalled = []
        for _ in range(3):
            stalled.append(stack.enter_context(connect(client.base_url)))
            stalled[-1].sendall(head)
            assert stalled[-1].recv(4096).startswith(b"HTTP/1.1 100 ")
        assert client.post("/v1/play", json={}).is_success
        assert read_to_the_end(stalled[0]) == b""
        for connection in stalled[1:]:
            connection.sendall(b"{}")
            assert reply_on(connection).status == 200


def test_a_reply_leaves_in_one_piece(server_url):
    with connect(server_url) as connection:
        for _ in range(200):
            connection.sendall(post_head("/v1/play", 2) + b"{}")
            assert connection.recv(4096).endswith(b'"code":null}')


def test_every_chunk_of_a_refused_body_counts_towards_the_pace(monkeypatch):
    counted = []
    pace = SimpleNamespace(pause_after=lambda size: counted.append(size) or 0)
    monkeypatch.setattr(connections.GuardedProtocol, "_discarding", pace)
    head = b"POST /nowhere HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n"
    with server_in_thread() as client, connect(client.base_url) as connection:
        connection.sendall(head)
        assert connection.recv(2**16).startswith(b"HTTP/1.1 404")
        connection.sendall(b"4\r\njunk\r\n" * 100 + b"0\r\n\r\n")
        wait_for(lambda: sum(counted) == 400)
