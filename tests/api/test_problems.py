"""Every error is a problem reply that names its cause, and that any front end may read."""

import logging

import pytest

from codebreaker_wire import requests
from tests.api.helpers import connect, post_head, problem, server_in_thread

MIB = 2**20
ROUTES = ["play", "hint", "candidates", "review", "score", "check", "batch", "grade", "events"]
TURN = {"guess": "1122", "exact": 0, "misplaced": 0}


@pytest.mark.parametrize(
    "content_type", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", None]
)
def test_a_body_is_json_whatever_its_content_type(api, content_type):
    headers = {"Content-Type": content_type} if content_type else {}
    assert api.post("/v1/play", content=b'{"seed": 7}', headers=headers).json()["seed"] == 7


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_refuses_what_is_not_a_json_object(api, route):
    for body in (b"", b"seed=7", b'{"seed": NaN}', b'{"\\ud800": 1}', b"\xff", b"[" * 500_000):
        problem(api.post(f"/v1/{route}", content=body), 400, "invalid_json")
    for body in (b"null", b"[]", b'"{}"', b'{"%s": 1}' % (b"x" * 100_000)):
        problem(api.post(f"/v1/{route}", content=body), 422, "invalid_request")


@pytest.mark.parametrize(
    ("route", "body", "error", "pointer"),
    [
        ("play", {"a/b~c": 1}, "invalid_request", "/a~1b~0c"),
        ("play", {"setup": {"pegs": 101}}, "invalid_setup", "/setup/pegs"),
        ("play", {"seed": 7, "guesses": ["1122", "1122", "red"]}, "invalid_guess", "/guesses/2"),
        ("play", {"seed": 7, "guesses": [["x"] * 100_000]}, "invalid_guess", "/guesses/0"),
        ("play", {"seed": 7, "guesses": ["6214", "1122"]}, "game_over", "/guesses/1"),
        ("play?seed=7", {}, "invalid_request", None),
        ("score", {"code": "1122"}, "invalid_request", "/guess"),
        ("score", {"code": "1127", "guess": "1122"}, "invalid_guess", "/code"),
        (
            "score",
            {"setup": {"repeats": False}, "code": "1122", "guess": "1234"},
            "invalid_guess",
            "/code",
        ),
        ("hint?strategy=Knut", {}, "invalid_strategy", None),
        ("hint?stratgy=best", {}, "invalid_request", None),
        ("hint?strategy=best&strategy=knuth", {}, "invalid_request", None),
        ("hint", {"seed": 7, "guesses": ["6214"]}, "game_over", None),
        ("hint", {"seed": 7, "give_up": True}, "game_over", "/give_up"),
        ("hint", {"setup": {"max_guesses": 1}, "turns": [TURN]}, "game_over", None),
        ("hint", {"turns": [TURN] * 11}, "game_over", "/turns/10"),
        ("hint", {"turns": [{**TURN, "exact": 5}]}, "invalid_request", "/turns/0/exact"),
        ("candidates?limit=1001", {}, "invalid_request", None),
        ("candidates?offset=-1", {}, "invalid_request", None),
        ("batch", {}, "invalid_request", "/games"),
        ("grade", {}, "invalid_strategy", "/tree"),
        (
            "grade",
            {"tree": {"guess": "1122", "next": {"0,0": {}}}},
            "invalid_strategy",
            "/tree/next/0,0/guess",
        ),
        ("events", {"event": "game_lost"}, "invalid_request", "/event"),
        ("events", {"event": "game_won", "seed": 7}, "invalid_request", "/seed"),
    ],
)
def test_the_error_and_the_field(api, route, body, error, pointer):
    assert problem(api.post(f"/v1/{route}", json=body), 422, error).get("pointer") == pointer


@pytest.mark.parametrize("route", ["hint", "hint?strategy=best", "candidates", "review"])
def test_a_contradiction_names_its_suspects(api, route):
    turns = [TURN, {**TURN, "guess": "3344"}, {"guess": "1111", "exact": 1, "misplaced": 0}]
    body = problem(api.post(f"/v1/{route}", json={"turns": turns}), 422, "contradiction")
    assert (body["pointer"], body["suspects"]) == ("/turns/2", [0, 2])


@pytest.mark.parametrize("path", ["/v1/nothing", "/v1/play/", "/nothing.js", "/docs/assets/x.js"])
def test_not_found(api, path):
    problem(api.get(path), 404, "not_found")


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("GET", "/v1/play", "POST"),
        ("OPTIONS", "/v1/play", "POST"),
        ("POST", "/v1/rules", "GET, HEAD"),
        ("POST", "/", "GET, HEAD"),
        ("PUT", "/docs", "GET, HEAD"),
    ],
)
def test_method_not_allowed(api, method, path, allowed):
    reply = api.request(method, path)
    problem(reply, 405, "method_not_allowed")
    assert reply.headers["allow"] == allowed


@pytest.mark.parametrize(("route", "limit"), [("play", MIB), ("batch", MIB), ("grade", 8 * MIB)])
def test_the_limit_on_a_body_is_exact_with_or_without_a_declared_length(api, route, limit):
    fits = b"[]".ljust(limit)
    for wrap in (bytes, lambda body: iter([body])):
        problem(api.post(f"/v1/{route}", content=wrap(fits)), 422, "invalid_request")
        problem(api.post(f"/v1/{route}", content=wrap(fits + b" ")), 413, "too_large")


def test_a_huge_body_is_refused_before_any_of_it_is_sent(server_url):
    with connect(server_url) as connection:
        connection.sendall(post_head("/v1/play", 10**12))
        assert connection.recv(4096).startswith(b"HTTP/1.1 413 ")


@pytest.mark.parametrize(("path", "body"), [("/v1/play", {}), ("/v1/batch", {"games": [{}]})])
def test_a_failure_is_a_problem_and_its_log_quotes_nothing(monkeypatch, caplog, path, body):
    seed = "31415926"

    def fail(*_, **__):
        raise KeyError(seed)

    monkeypatch.setattr(requests, "play", fail)
    with server_in_thread() as client, caplog.at_level(logging.ERROR):
        reply = client.post(path, json=body)
        assert client.get("/healthz").is_success
    problem(reply, 500, "internal")
    assert f"{path} failed with KeyError" in caplog.text
    assert "in fail" in caplog.text
    assert seed not in caplog.text + reply.text


def preflight(client, origin):
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    return client.options("/v1/play", headers={"Origin": origin, **asks})


def test_any_origin_may_call(api):
    reply = preflight(api, "https://example.org")
    assert reply.is_success
    assert reply.headers["access-control-allow-origin"] == "*"
    assert "POST" in reply.headers["access-control-allow-methods"]
    assert reply.headers["access-control-allow-headers"] == "content-type"


def test_a_host_may_list_the_origins():
    listed, other = "https://example.org", "https://example.org.example.com"
    with server_in_thread(
        allowed_origins="https://Example.org:443/, http://localhost:3000"
    ) as client:
        for origin, allowed in ((listed, listed), (other, None)):
            refusal = client.post("/v1/play", content=b"{", headers={"Origin": origin})
            for reply in (preflight(client, origin), refusal):
                assert reply.headers.get("access-control-allow-origin") == allowed
                assert "Origin" in reply.headers["vary"]
