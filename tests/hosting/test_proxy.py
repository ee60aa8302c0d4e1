import contextlib
import http.client
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from codebreaker_api.limits.bodies import MAX_BODY_BYTES, MAX_STRATEGY_FILE_BYTES
from tests.api.helpers import connect, metric, post_head, problem, wait_for
from tests.hosting.proxy import PREFIX, running_nginx, running_replica
from tests.hosting.visit import play_and_open_the_docs
from tests.support import local_client


@pytest.fixture(scope="module")
def replicas():
    with running_replica() as (first, _), running_replica() as (second, _):
        yield first, second


@pytest.fixture
def site(replicas, tmp_path):
    with running_nginx(tmp_path, replicas) as client:
        yield client


@pytest.fixture
def refusing_url():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


def games_played_by(url):
    with local_client(url) as client:
        return metric(client, 'codebreaker_request_seconds_count{route="/v1/play",status="200"}')


def test_the_page_and_the_docs_work_in_a_browser(browser, site):
    play_and_open_the_docs(browser, site)


def test_every_example_gets_the_answer_that_a_plain_server_gives(site, server_url):
    schema = site.get("/openapi.json").json()
    assert schema["servers"] == [{"url": PREFIX}]
    posts = {path: each["post"] for path, each in schema["paths"].items() if "post" in each}
    assert len(posts) > 5
    for path, operation in posts.items():
        example, *_ = operation["requestBody"]["content"]["application/json"]["examples"].values()
        for body in (example["value"], {"no such field": 1}):
            proxied = site.post(path, json=body)
            plain = httpx.post(server_url + path, json=body, trust_env=False, timeout=180)
            assert (proxied.status_code, proxied.content) == (plain.status_code, plain.content)
            assert proxied.headers.get_list("access-control-allow-origin") == ["*"]


def test_both_replicas_share_the_games(site, replicas):
    before = [games_played_by(url) for url in replicas]
    for _ in range(20):
        assert site.post("/v1/play", json={}).is_success
    assert all(games_played_by(url) > count for url, count in zip(replicas, before, strict=True))


def play_by_hints(client, seed):
    """Every reply of a game. Like any good client, it waits when it meets the rate limit."""

    def post(path):
        body = {"seed": seed, "guesses": guesses}
        while (reply := client.post(path, json=body)).status_code == 429:
            time.sleep(int(reply.headers["retry-after"]))
        replies.append(reply.raise_for_status().content)
        return reply.json()

    guesses, replies = [], []
    while post("/v1/play")["status"] == "playing":
        guesses.append(post("/v1/hint")["guess"])
    return replies


def test_killing_a_replica_loses_no_game_and_changes_no_answer(replicas, server_url, tmp_path):
    seeds = range(40)
    with local_client(server_url, timeout=180) as plain:
        expected = [play_by_hints(plain, seed) for seed in seeds]

    with (
        running_replica() as (doomed_url, doomed),
        running_nginx(tmp_path, [doomed_url, replicas[0]]) as site,
        ThreadPoolExecutor(8) as pool,
    ):

        def play(seed):
            if seed == 16:
                assert games_played_by(doomed_url)
                doomed.kill()
            return play_by_hints(site, seed)

        assert list(pool.map(play, seeds)) == expected
    assert 'statuses="502, 200"' in (tmp_path / "log").read_text()


def test_a_post_that_a_replica_took_and_never_answered_goes_to_another(replicas, tmp_path):
    def take_one_request():
        connection, _ = dying.accept()
        with connection, dying:
            taken.append(connection.recv(4096))

    taken = []
    dying = socket.create_server(("127.0.0.1", 0))
    urls = [f"http://127.0.0.1:{dying.getsockname()[1]}", replicas[0]]
    threading.Thread(target=take_one_request, daemon=True).start()
    with running_nginx(tmp_path, urls) as site:
        for _ in range(4):
            assert site.post("/v1/play", json={"seed": 7}).json()["seed"] == 7
    assert taken[0].startswith(b"POST /v1/play ")


def test_a_request_that_replicas_cut_off_takes_none_of_them_out_of_service(site):
    too_many = {f"X-{number}": "y" for number in range(200)}
    for _ in range(10):
        refused = site.post("/v1/grade", headers=too_many, content=b" " * MAX_STRATEGY_FILE_BYTES)
        assert refused.status_code in (431, 502)
        assert site.post("/v1/play", json={}).is_success


def test_with_no_replica_the_answer_is_a_problem(refusing_url, tmp_path):
    with running_nginx(tmp_path, [refusing_url]) as site:
        reply = site.post("/v1/play", json={})
    problem(reply, 502, "busy")
    assert int(reply.headers["retry-after"]) > 0


@pytest.mark.parametrize(
    ("path", "body", "limit"),
    [
        ("/v1/batch", b'{"games": []}', MAX_BODY_BYTES),
        ("/v1/grade", b'{"tree": {"guess": "1122"}}', MAX_STRATEGY_FILE_BYTES),
    ],
    ids=["batch", "grade"],
)
def test_nginx_has_the_same_limits_on_bodies_as_the_api(site, path, body, limit):
    assert site.post(path, content=body.ljust(limit)).is_success
    for content in (body.ljust(limit + 1), iter([body.ljust(limit + 1)])):
        refusal = problem(site.post(path, content=content), 413, "too_large")
        assert "1 MiB, and a strategy file 8 MiB" in refusal["detail"]


def test_the_rate_limit_stops_a_flood_but_not_the_page(site):
    # Pipelined, so that even a slow machine outruns the limit.
    request = f"GET {PREFIX}/v1/rules HTTP/1.1\r\nHost: test\r\n\r\n"
    with connect(site.base_url) as connection, connection.makefile("rb") as replies:
        connection.sendall(request.encode() * 900)
        answered = 0
        while (status := int(replies.readline().split()[1])) == 200:
            replies.read(int(http.client.parse_headers(replies)["content-length"]))
            answered += 1
        headers = http.client.parse_headers(replies)
        body = replies.read(int(headers["content-length"]))
    problem(httpx.Response(status, headers=headers.items(), content=body), 429, "busy")
    assert answered >= 300
    assert (headers["retry-after"], headers["access-control-expose-headers"]) == (
        "1",
        "Retry-After",
    )
    assert site.get("/").is_success


def test_one_address_may_have_only_so_many_heavy_requests_at_once(site):
    with contextlib.ExitStack() as stalled:
        for _ in range(16):
            connection = stalled.enter_context(connect(site.base_url))
            head = post_head(f"{PREFIX}/v1/batch", 100)
            connection.sendall(head.replace(b"Host", b"Expect: 100-continue\r\nHost"))
            assert connection.recv(4096).startswith(b"HTTP/1.1 100 ")
        problem(site.post("/v1/batch", json={"games": []}), 429, "busy")
        assert site.post("/v1/play", json={}).is_success
    wait_for(lambda: site.post("/v1/batch", json={"games": []}).is_success)


@pytest.mark.parametrize(
    "path",
    [
        *("metrics", "/metrics", "x/../metrics", "%6detrics", "%256detrics", "metrics%0A"),
        f"{PREFIX[1:]}/metrics",
    ],
)
def test_the_metrics_are_not_public(site, path):
    with connect(site.base_url) as connection:
        connection.sendall(f"GET {PREFIX}/{path} HTTP/1.0\r\n\r\n".encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 404 ")


@pytest.mark.parametrize("size", [9_000, 30_000])
def test_another_applications_cookies_do_no_harm(site, size):
    assert site.post("/v1/play", json={}, headers={"Cookie": "a=" + "b" * size}).is_success


def test_a_replicas_advice_leads_to_the_docs_under_the_sub_path(site):
    assert f"{PREFIX}/docs" in problem(site.get("/v1/nothing"), 404, "not_found")["detail"]


def test_outside_the_sub_path_there_is_only_a_way_in(site):
    assert site.get(site.base_url.join("/")).headers["location"] == f"{PREFIX}/"
    problem(site.post(site.base_url.join("/v1/play"), json={}), 404, "not_found")


def test_every_route_of_the_api_is_logged_and_limited_by_name(replicas, tmp_path):
    with running_nginx(tmp_path, replicas) as site:
        routes = [path for path in site.get("/openapi.json").json()["paths"] if "/v1/" in path]
        for route in routes:
            site.put(route)
        wait_for(lambda: (tmp_path / "log").read_text().count(" PUT ") == len(routes))
    assert " PUT other " not in (tmp_path / "log").read_text()


def test_the_log_holds_nothing_that_a_client_wrote(replicas, refusing_url, tmp_path):
    seed = "3141592653"
    with running_nginx(tmp_path, [refusing_url, replicas[0]]) as site:
        site.headers.update({"Referer": f"http://games.test/{seed}", "User-Agent": seed})
        for size in (0, 0, MAX_BODY_BYTES, MAX_BODY_BYTES + 1):
            site.post(f"/v1/play?seed={seed}", content=f'{{"seed": {seed}}}'.ljust(size))
        site.get(f"/{seed}")
        wait_for(lambda: "GET other 404" in (tmp_path / "log").read_text())
    log = (tmp_path / "log").read_text()
    assert all(part in log for part in ("POST /v1/play 422", "/v1/play 413", 'statuses="502, '))
    assert seed not in log
