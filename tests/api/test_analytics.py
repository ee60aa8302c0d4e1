"""Google Analytics is played by a server on this machine. No test may ever contact Google."""

import http.server
import json
import logging
import os
import re
import socket
import threading

import httpx
import pytest

from codebreaker_api.observability import analytics
from tests.api.helpers import metric, server_in_thread, wait_for

SECRET = "hush-hush"
USUAL_PAGE = {"title": "Code Breaker", "series": "code-breaker", "language": None}
STARTED = 'codebreaker_events_total{event="game_started"}'
WON = 'codebreaker_events_total{event="game_won"}'


class Collect(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.received.append((httpx.URL(self.path), str(self.headers), body))
        self.server.may_answer.wait()
        self.send_response(self.server.status)
        self.send_header("Set-Cookie", "id=1")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def google(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Collect) as mock:
        mock.received, mock.status, mock.may_answer = [], 204, threading.Event()
        mock.may_answer.set()
        threading.Thread(target=mock.serve_forever, args=(0.02,)).start()
        yield mock
        mock.may_answer.set()
        mock.shutdown()


def forwarding_to(port, **settings):
    endpoint = f"http://127.0.0.1:{port}/mp/collect"
    usual = {"ga4_measurement_id": "G-TEST1", "ga4_api_secret": SECRET, "ga4_endpoint": endpoint}
    return server_in_thread(**usual | settings)


def report(client, event, **options):
    reply = client.post("/v1/events", json={"event": event}, **options)
    assert (reply.status_code, reply.content) == (204, b"")


def forwarded(client, outcome):
    return metric(client, f'codebreaker_forwarded_events_total{{outcome="{outcome}"}}')


def test_by_default_the_page_sends_no_events(api):
    assert api.get("/config.json").json()["analytics"] is False


def test_with_metrics_on_events_are_counted_and_go_nowhere(google):
    with server_in_thread(ga4_endpoint=f"http://127.0.0.1:{google.server_port}/") as client:
        for event in ("game_started", "game_started", "game_won"):
            report(client, event)
        assert (metric(client, STARTED), metric(client, WON)) == (2, 1)
        config = {"api": "./", "scorer": "device", "analytics": True, "analytics_forwarded": False}
        assert client.get("/config.json").json() == config | USUAL_PAGE
    assert google.received == []


def test_with_analytics_off_nothing_is_counted_or_sent(google):
    with forwarding_to(google.server_port, analytics=False, default_scorer="server") as client:
        report(client, "game_won")
        assert metric(client, WON) == 0
        config = {"api": "./", "scorer": "server", "analytics": False, "analytics_forwarded": False}
        assert client.get("/config.json").json() == config | USUAL_PAGE
    assert google.received == []


def test_a_forwarded_event_holds_its_name_and_nothing_that_links_it(google):
    player = {"User-Agent": "player", "Cookie": "player=1", "X-Forwarded-For": "192.0.2.7"}
    with forwarding_to(google.server_port) as client:
        assert client.get("/config.json").json()["analytics_forwarded"] is True
        report(client, "game_started", headers=player)
        wait_for(lambda: forwarded(client, "sent") == 1)
        report(client, "game_won", headers=player)  # the stop must not lose this one

    ids = set()
    for name, (url, headers, body) in zip(
        ("game_started", "game_won"), google.received, strict=True
    ):
        assert url.path == "/mp/collect"
        assert dict(url.params) == {"measurement_id": "G-TEST1", "api_secret": SECRET}
        assert not re.search(r"player|cookie|192\.0\.2\.7", headers, re.IGNORECASE)
        client_id, session_id = body["client_id"], body["events"][0]["params"]["session_id"]
        assert re.fullmatch(r"[1-9]\d*\.[1-9]\d*", client_id)
        assert re.fullmatch(r"[1-9]\d*", session_id)
        params = {"session_id": session_id, "engagement_time_msec": 1}
        assert body == {"client_id": client_id, "events": [{"name": name, "params": params}]}
        ids |= {client_id, session_id}
    assert len(ids) == 4


def test_a_full_queue_drops_events_and_holds_nobody_up(monkeypatch, google):
    monkeypatch.setattr(analytics, "MAX_QUEUED", 4)
    monkeypatch.setattr(analytics, "SENDERS", 1)
    monkeypatch.setattr(analytics, "SEND_SECONDS", 600)
    google.may_answer.clear()
    with forwarding_to(google.server_port) as client:
        report(client, "game_won")
        wait_for(lambda: google.received)
        for _ in range(9):
            report(client, "game_won")
        assert (metric(client, WON), forwarded(client, "dropped")) == (10, 6)
        google.may_answer.set()
        wait_for(lambda: forwarded(client, "sent") == 4)


@pytest.mark.parametrize("reachable", [True, False])
def test_failures_are_logged_once_and_without_the_secret(caplog, google, reachable):
    google.status = 500
    caplog.set_level(logging.INFO)
    refusing = socket.socket()
    refusing.bind(("127.0.0.1", 0))
    port = google.server_port if reachable else refusing.getsockname()[1]
    with refusing, forwarding_to(port) as client:
        for _ in range(3):
            report(client, "game_won")
        wait_for(lambda: forwarded(client, "failed") == 3)
        assert SECRET not in client.get("/metrics").text
    assert caplog.text.count("not reaching Google Analytics") == 1
    assert SECRET not in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_secret_may_come_from_a_file(google, tmp_path, encoding):
    file = tmp_path / "secret"
    file.write_bytes(f"{SECRET}\r\n".encode(encoding))
    with forwarding_to(google.server_port, ga4_api_secret=None, ga4_api_secret_file=file) as client:
        report(client, "game_won")
        wait_for(lambda: google.received)
    assert google.received[0][0].params["api_secret"] == SECRET


@pytest.mark.parametrize(
    ("name", "value"),
    [("no_proxy", "localhost,fd00::/8"), ("all_proxy", f"socks5://me:{SECRET}@127.0.0.1:1")],
)
def test_proxy_variables_that_cannot_be_used_cost_one_warning(
    monkeypatch, caplog, google, name, value
):
    for inherited in [each for each in os.environ if each.lower().endswith("_proxy")]:
        monkeypatch.delenv(inherited)
    monkeypatch.setenv(name, value)
    with forwarding_to(google.server_port) as client:
        report(client, "game_won")
        assert client.post("/v1/play", json={}).is_success
    [warning] = caplog.messages
    assert name.upper() in warning
    assert SECRET not in warning


def test_requests_are_counted_under_a_bounded_set_of_labels():
    def count(route, status):
        labels = f'route="{route}",status="{status}"'
        return metric(client, f"codebreaker_request_seconds_count{{{labels}}}")

    with server_in_thread() as client:
        for body in ({}, {}, {"seed": -1}):
            client.post("/v1/play", json=body)
        for number in range(5):
            client.get(f"/made-up/{number}")
        assert (count("/v1/play", 200), count("/v1/play", 422), count("other", 404)) == (2, 1, 5)
        assert "made-up" not in client.get("/metrics").text
