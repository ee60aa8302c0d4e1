"""What a host meets behind a proxy, in a container or in a cluster."""

import json
import logging
import socket
import struct
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from codebreaker_api.limits import slots, warm_up
from tests.api.helpers import connect, metric, post_head, problem, server_in_thread, wait_for


@pytest.fixture
def compiling(monkeypatch):
    """A server whose solver is not ready until the event is set."""
    done, solver = threading.Event(), warm_up.WarmUp()
    monkeypatch.setattr(warm_up.solver, "warm_up", done.wait)
    monkeypatch.setattr(warm_up, "settle", lambda: None)
    solver.start()
    with server_in_thread(solver) as client:
        try:
            yield client, done
        finally:
            done.set()


def test_ready_follows_the_solver_and_health_does_not(compiling):
    client, done = compiling
    assert client.get("/healthz").json() == {"status": "ok"}
    problem(client.get("/readyz"), 503, "busy")
    done.set()
    wait_for(lambda: client.head("/readyz").status_code == 200)


def test_a_solver_that_fails_to_load_is_never_ready(monkeypatch, caplog):
    monkeypatch.setattr(warm_up.solver, "warm_up", lambda: 1 / 0)
    solver = warm_up.WarmUp()
    solver.start()
    with server_in_thread(solver) as client:
        wait_for(lambda: "Warming up the solver failed with ZeroDivisionError" in caplog.text)
        problem(client.get("/readyz"), 503, "busy")


def test_waiting_for_the_compiler_holds_no_slot(monkeypatch, compiling):
    client, done = compiling
    waiting, wait = [], warm_up.WarmUp.wait
    monkeypatch.setattr(warm_up.WarmUp, "wait", lambda self: waiting.append(1) or wait(self))
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 600)
    one_left = b'{"seed": 7, "guesses": ["1122", "2233", "6241", "6124"]}'
    with ThreadPoolExecutor() as pool:
        try:
            bodies = (one_left, one_left, one_left.ljust(100_000))
            hints = [pool.submit(client.post, "/v1/hint?strategy=best", content=b) for b in bodies]
            wait_for(lambda: len(waiting) == 3)
            assert metric(client, "codebreaker_slots_taken") == 0
            assert client.post("/v1/batch", json={"games": [{}]}).is_success
            assert not any(hint.done() for hint in hints)
        finally:
            done.set()
        assert [hint.result().json()["guess"] for hint in hints] == [[6, 2, 1, 4]] * 3


def test_metrics_are_off_by_default(api):
    problem(api.get("/metrics"), 404, "not_found")


def test_the_sites_that_may_embed_the_page(api):
    assert api.get("/").headers["content-security-policy"].endswith("frame-ancestors 'self'")
    with server_in_thread(embedding_origins="https://A.example/, http://b.example:81") as client:
        policy = client.get("/").headers["content-security-policy"]
    assert policy.endswith("frame-ancestors 'self' https://a.example http://b.example:81")


@pytest.mark.parametrize(
    ("root", "sent"), [("/games", "/games"), ("/games", ""), ("/v1", ""), ("/docs", "")]
)
def test_the_root_path_may_be_kept_or_stripped(root, sent):
    with server_in_thread(root_path=root) as client:
        assert client.post(f"{sent}/v1/play", json={"seed": 7}).json()["seed"] == 7
        for path in ("/", "/config.json", "/healthz", "/docs/assets/swagger-ui.css"):
            assert client.get(sent + path).status_code == 200, path
        assert f"{root}/openapi.json" in client.get(f"{sent}/docs").text
        assert client.get(f"{sent}/openapi.json").json()["servers"] == [{"url": root}]
        for path in ("/nothing", "/docs/assets/nothing"):
            assert f" {root}/docs." in problem(client.get(sent + path), 404, "not_found")["detail"]


def test_the_bare_root_leads_to_the_page_and_metrics_stay_outside_it():
    with server_in_thread(root_path="/games") as client:
        assert client.get("/games").headers["location"] == "/games/"
        assert client.get("/metrics").is_success
        problem(client.get("/games/metrics"), 404, "not_found")
        problem(client.get("/gameshealthz"), 404, "not_found")


def test_the_host_of_two_colons_serves_both_families():
    with server_in_thread(host="::") as client:
        assert client.get("/healthz").is_success
        if has_ipv6_loopback():
            assert httpx.get(
                f"http://[::1]:{client.base_url.port}/healthz", trust_env=False
            ).is_success


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize(("path", "status"), [("/v1/batch", 413), ("/v1/nothing", 404)])
def test_a_client_that_sends_all_before_it_reads_gets_the_refusal(server_url, path, status):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as refused:
        opener.open(server_url + path, b" " * 20 * 2**20)
    assert json.load(refused.value)["status"] == status


def test_connections_that_are_reset_at_once_leave_nothing_behind(caplog):
    with caplog.at_level(logging.WARNING), server_in_thread() as client:
        for sent in (b"", b"GET /he", post_head("/v1/play", 9)) * 20:
            with connect(client.base_url) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                connection.sendall(sent)
        assert client.get("/healthz").is_success
    assert caplog.text == ""


def test_large_cookies_are_served(api):
    assert api.get("/", headers={"Cookie": "a=" + "b" * 30_000}).is_success
