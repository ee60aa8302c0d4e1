"""Heavy requests hold nothing for long, and never hold up a game."""

import contextlib
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import codebreaker_engine as engine
from codebreaker_api.limits import bodies, connections, slots
from codebreaker_api.routes import batch
from tests.api.helpers import (
    connect,
    metric,
    post_head,
    problem,
    read_to_the_end,
    server_in_thread,
    wait_for,
)
from tests.support import running_server

BATCH = b'{"games": [{"seed": 7}]}'
TREE = b'{"tree": {"guess": "1122"}}'


@pytest.fixture
def full_server(monkeypatch):
    """A server whose only slot is taken until `finish` is set. `begun` lists the batches."""
    finish, begun, answer = threading.Event(), [], batch._answer

    def slow_answer(game, *others):
        begun.append(game)
        finish.wait()
        return answer(game, *others)

    monkeypatch.setattr(batch, "_answer", slow_answer)
    with server_in_thread(solver_slots=1) as client, ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/v1/batch", content=BATCH)
        try:
            wait_for(lambda: begun)
            yield client, pool, finish, begun
        finally:
            finish.set()
        assert first.result().is_success


def test_games_go_on_while_heavy_requests_are_told_busy(monkeypatch, full_server):
    client, _, finish, _ = full_server
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 0.05)
    for route in ("batch", "grade", "review", "hint?strategy=best"):
        reply = client.post(f"/v1/{route}", content=BATCH if route == "batch" else b"{}")
        problem(reply, 503, "busy")
        assert int(reply.headers["retry-after"]) > 0
    largest = {"setup": {"pegs": 6, "colours": 10}, "seed": 1, "guesses": ["123456"] * 5}
    for route in ("play", "hint", "candidates"):
        assert client.post(f"/v1/{route}", json=largest).is_success
    finish.set()
    wait_for(lambda: metric(client, "codebreaker_slots_taken") == 0)
    assert client.post("/v1/batch", content=BATCH).is_success


def test_so_many_may_wait_for_a_slot_and_no_more(monkeypatch, full_server):
    client, pool, finish, _ = full_server
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 600)
    monkeypatch.setattr(slots, "MAX_WAITING", 2)
    waiting = [pool.submit(client.post, "/v1/batch", content=BATCH) for _ in range(2)]
    wait_for(lambda: metric(client, "codebreaker_slots_waiting") == 2)
    problem(client.post("/v1/batch", content=BATCH), 503, "busy")
    finish.set()
    assert all(reply.result().is_success for reply in waiting)


def test_routes_take_turns_however_many_of_one_are_waiting(monkeypatch, full_server):
    client, pool, finish, begun = full_server
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 600)
    monkeypatch.setattr(slots, "MAX_WAITING", 2)
    grade = engine.grade
    monkeypatch.setattr(engine, "grade", lambda *given, **_: begun.append("tree") or grade(*given))
    sent = [b'{"games": [{"seed": 1}]}', b'{"games": [{"seed": 2}]}', TREE]
    replies = []
    for route, body in zip(("batch", "batch", "grade"), sent, strict=True):
        replies.append(pool.submit(client.post, f"/v1/{route}", content=body))
        wait_for(lambda: metric(client, "codebreaker_slots_waiting") == len(replies))
    finish.set()
    assert all(reply.result().is_success for reply in replies)
    assert begun == [{"seed": 7}, "tree", {"seed": 1}, {"seed": 2}]


def test_a_client_that_hung_up_takes_no_slot(monkeypatch, full_server):
    client, _, finish, begun = full_server
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 600)
    abandoned = BATCH.ljust(100_000)
    with connect(client.base_url) as connection:
        connection.sendall(post_head("/v1/batch", len(abandoned)) + abandoned)
        wait_for(lambda: metric(client, "codebreaker_slots_waiting") == 1)
    assert client.get("/healthz").is_success  # by now the server has seen it go
    finish.set()
    assert client.post("/v1/batch", content=BATCH).is_success
    assert len(begun) == 2
    assert metric(client, "codebreaker_body_bytes") == 0


def test_large_work_takes_turns_and_leaves_a_slot_for_the_rest(monkeypatch):
    def review(position, budget):
        if position.setup.max_guesses == 11:
            finish.wait()
        return ()

    finish = threading.Event()
    monkeypatch.setattr(engine, "review", review)
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 0.05)
    large = {"setup": {"pegs": 6, "colours": 7}}
    with server_in_thread(solver_slots=2) as client, ThreadPoolExecutor() as pool:
        try:
            pool.submit(
                client.post, "/v1/review", json={"setup": {**large["setup"], "max_guesses": 11}}
            )
            wait_for(lambda: metric(client, "codebreaker_slots_taken") == 1)
            for route in ("review", "hint?strategy=best"):
                problem(client.post(f"/v1/{route}", json=large), 503, "busy")
            problem(client.post("/v1/grade", content=TREE.ljust(100_000)), 503, "busy")
            assert client.post("/v1/batch", content=BATCH.ljust(100_000)).is_success
            assert client.post("/v1/review", json={"setup": {"pegs": 5, "colours": 10}}).is_success
            problem(client.post("/v1/grade", content=b"[]"), 422, "invalid_request")
            for route in ("review", "hint", "play"):
                assert client.post(f"/v1/{route}", content=b"{}".ljust(100_000)).is_success
        finally:
            finish.set()


def test_plain_python_work_takes_turns_and_leaves_a_slot_for_searches(monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(batch, "_answer", lambda *_: finish.wait())
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 0.05)
    with server_in_thread(solver_slots=2) as client, ThreadPoolExecutor() as pool:
        try:
            pool.submit(client.post, "/v1/batch", content=BATCH)
            wait_for(lambda: metric(client, "codebreaker_slots_taken") == 1)
            for route in ("grade", "puzzle", "explain"):
                problem(client.post(f"/v1/{route}", json={}), 503, "busy")
            assert client.post("/v1/hint?strategy=best", json={}).is_success
        finally:
            finish.set()


def test_bodies_share_a_limit_that_turns_away_no_game_and_no_other_route(monkeypatch):
    monkeypatch.setattr(bodies, "MAX_HELD_BYTES", 1_000_000)
    large = BATCH.ljust(60_000)
    with server_in_thread() as client:
        with connect(client.base_url) as stalled:
            stalled.sendall(post_head("/v1/batch", 1_000_000) + b" " * 999_999)
            wait_for(lambda: metric(client, "codebreaker_body_bytes") == 999_999)
            assert metric(client, "codebreaker_slots_taken") == 0
            problem(client.post("/v1/batch", content=large), 503, "busy")
            problem(client.post("/v1/batch", content=iter([large])), 503, "busy")
            assert client.post("/v1/play", json={"seed": 7}).is_success
            assert client.post("/v1/grade", content=TREE.ljust(60_000)).is_success
        wait_for(lambda: metric(client, "codebreaker_body_bytes") == 0)
        assert client.post("/v1/batch", content=large).is_success


@pytest.mark.usefixtures("impatient")
def test_the_servers_own_slowness_is_not_held_against_the_client(monkeypatch, full_server):
    client, *_ = full_server
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 3 * connections.PATIENCE_SECONDS)
    problem(client.post("/v1/batch", content=BATCH), 503, "busy")


def test_sigterm_finishes_the_requests_in_flight():
    def refuses_connections():
        with contextlib.suppress(ConnectionError), connect(url):
            return False
        return True

    with running_server() as (url, process), connect(url) as connection:
        head = post_head("/v1/batch", len(BATCH))
        connection.sendall(head.replace(b"Host", b"Expect: 100-continue\r\nHost"))
        assert connection.recv(4096).startswith(b"HTTP/1.1 100 ")
        process.send_signal(signal.SIGTERM)
        wait_for(refuses_connections)
        connection.sendall(BATCH)
        assert read_to_the_end(connection).endswith(b'"code":null}]}')
        assert process.wait(60) == 0


def test_a_stop_ends_before_docker_would_kill_it_and_leaves_no_500():
    with running_server() as (url, process), connect(url) as connection:
        head = post_head("/v1/grade", 8 * 2**20)
        connection.sendall(head.replace(b"Host", b"Expect: 100-continue\r\nHost"))
        assert connection.recv(4096).startswith(b"HTTP/1.1 100 ")
        process.send_signal(signal.SIGTERM)
        killed_at = time.monotonic() + 10
        while process.poll() is None:
            assert time.monotonic() < killed_at
            with contextlib.suppress(ConnectionError):
                connection.sendall(b" " * 2**14)  # The client is slow, but not stalled.
            time.sleep(0.1)
        assert (process.returncode, read_to_the_end(connection)) == (0, b"")
