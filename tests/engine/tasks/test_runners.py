import os
import signal
import socket
import subprocess
import sys
import time

import distributed
import pytest

from codebreaker_engine import InvalidGuessError
from codebreaker_engine.tasks import ClusterError, WorkerLostError, open_runner
from codebreaker_engine.tasks import cluster as on_cluster
from scripts.ports import reserve_port
from tests.cluster import Link
from tests.engine.tasks import work
from tests.support import ROOT


@pytest.fixture(params=["threads", "cluster"])
def address(request):
    return request.getfixturevalue("cluster").address if request.param == "cluster" else None


def eventually(is_true):
    deadline = time.monotonic() + 120
    while not (found := is_true()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def hanging_process(folder):
    return int(eventually(lambda: list(folder.glob("hanging-*")))[0].name.split("-")[1])


def is_all_closed(folder):
    return {notes.read_text() for notes in folder.glob("kept-*")} == {"made\nclosed\n"}


def test_arguments_results_and_errors_arrive_as_they_are(address):
    with open_runner(address, 2) as runner:
        assert runner.slots == 2
        looks_like_a_dask_task = (len, "abc")
        sent = runner.submit(work.echo, looks_like_a_dask_task, {"a": b"x" * 10**6})
        assert sent.result() == (looks_like_a_dask_task, {"a": b"x" * 10**6})
        with pytest.raises(InvalidGuessError) as refusal:
            runner.submit(work.refuse).result()
        assert refusal.value.path == ("guesses", 2)


def test_a_stream_is_heard_whole_before_its_result_and_a_listener_may_fail_it(address):
    with open_runner(address, 2) as runner:
        heard = []
        assert runner.stream(heard.append, work.count, 5000).result() == "done"
        assert heard == list(range(5000))
        with pytest.raises(ZeroDivisionError):
            runner.stream(lambda number: 1 / number, work.count, 3).result()


def test_leaving_stops_tasks_and_closes_what_each_machine_made_once(address, tmp_path):
    with open_runner(address, 2) as runner:
        for future in [runner.submit(work.keep, tmp_path) for _ in range(8)]:
            future.result()
        hanging = runner.submit(work.hang_once, tmp_path)
        hanging_process(tmp_path)
    assert hanging.exception(0)
    eventually(lambda: is_all_closed(tmp_path))


def test_a_killed_command_leaves_nothing_running(cluster, tmp_path):
    program = (
        "import pathlib, sys; from codebreaker_engine.tasks import open_runner\n"
        "from tests.engine.tasks.work import hang_once\n"
        "with open_runner(sys.argv[1], 1) as runner:\n"
        "    runner.submit(hang_once, pathlib.Path(sys.argv[2])).result()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, cluster.address, tmp_path], cwd=ROOT
    ) as p:
        hanging_process(tmp_path)
        p.kill()
    eventually(lambda: is_all_closed(tmp_path))


def test_a_link_that_drops_between_two_tasks_stops_the_work(cluster, tmp_path):
    with Link(cluster) as link, open_runner(link.address, 1) as runner:
        runner.submit(work.keep, tmp_path).result()
        link.drop()
        eventually(lambda: is_all_closed(tmp_path))
        with pytest.raises(ClusterError, match=r"connection to the scheduler .* was lost"):
            runner.submit(work.echo).result(120)


@pytest.mark.parametrize("is_silent", [False, True])
def test_so_does_one_that_drops_or_falls_silent_in_a_task(
    cluster, tmp_path, monkeypatch, is_silent
):
    with Link(cluster) as link, open_runner(link.address, 1) as runner:
        future = runner.submit(work.hang_once, tmp_path)
        hanging_process(tmp_path)
        if is_silent:
            monkeypatch.setattr(on_cluster, "SILENCE_SECONDS", 0.1)
            link.is_silent = True
        else:
            link.drop()
        with pytest.raises(ClusterError, match=r"connection to the scheduler .* was lost"):
            future.result(120)
    eventually(lambda: is_all_closed(tmp_path))


def test_a_worker_that_is_shut_down_hands_its_task_on(cluster, tmp_path):
    with open_runner(cluster.address, 1) as runner:
        future = runner.submit(work.hang_once, tmp_path, "finished")
        pid = hanging_process(tmp_path)
        os.kill(pid, signal.SIGTERM)
        assert future.result(120) == "finished"
        assert len(list(tmp_path.glob("kept-*"))) == 2
    cluster.kill_worker(pid)  # It may still be shutting down.


def test_a_cluster_that_loses_one_worker_and_then_all(shared_cluster, tmp_path, monkeypatch):
    cluster = shared_cluster
    cluster.restore(workers=3)
    with open_runner(cluster.address, 1) as runner:
        future = runner.submit(work.hang_once, tmp_path, "finished")
        cluster.kill_worker(hanging_process(tmp_path))
        assert future.result(120) == "finished"

        heard = []
        future = runner.stream(heard.append, work.say_pid_and_hang)
        cluster.kill_worker(eventually(lambda: heard)[0])
        with pytest.raises(WorkerLostError):
            future.result()
        assert len(heard) == 1

        monkeypatch.setattr(on_cluster, "REJOIN_SECONDS", 0)
        cluster.restore(workers=0)
        with pytest.raises(ClusterError, match="lost all its workers"):
            runner.submit(work.echo).result()

    # Only the wait for a worker is cut short. A busy machine may need longer to connect.
    wait = distributed.Client.wait_for_workers
    monkeypatch.setattr(
        distributed.Client, "wait_for_workers", lambda client, count, _: wait(client, count, 0.1)
    )
    with pytest.raises(ClusterError, match=r"no workers\. Start one with: dask worker tcp"):
        open_runner(cluster.address, 1).__enter__()


def test_a_worker_of_another_release_is_named(shared_cluster, tmp_path):
    newer, older = tmp_path / "newer", tmp_path / "older"
    (newer / "code_breaker-99.dist-info").mkdir(parents=True)
    (newer / "code_breaker-99.dist-info/METADATA").write_text("Name: code-breaker\nVersion: 99\n")
    (older / "codebreaker_engine").mkdir(parents=True)
    (older / "codebreaker_engine/__init__.py").touch()
    cluster = shared_cluster
    cluster.restore(workers=1)
    with open_runner(cluster.address, 1) as runner:
        cluster.restore(workers=0)
        cluster.add_worker(env={"PYTHONPATH": str(newer)})
        with pytest.raises(ClusterError, match=r"The worker at tcp.* runs release 99\+"):
            runner.submit(work.echo).result()
    with pytest.raises(ClusterError, match=r"The worker at tcp.* runs release 99\+"):
        open_runner(cluster.address, 1).__enter__()

    cluster.restore(workers=0)
    cluster.add_worker(env={"PYTHONPATH": str(older)})
    cluster.wait_for_workers()
    with pytest.raises(ClusterError, match=r"The worker at tcp.* runs an older release"):
        open_runner(cluster.address, 1).__enter__()


def test_a_lost_scheduler_is_named(shared_cluster, tmp_path):
    shared_cluster.restore(workers=1)
    with open_runner(shared_cluster.address, 1) as runner:
        future = runner.submit(work.hang_once, tmp_path)
        shared_cluster.scheduler.kill()
        shared_cluster.scheduler.wait()
        with pytest.raises(ClusterError, match=r"connection to the scheduler .* was lost"):
            future.result()


@pytest.mark.parametrize(
    "wrong", ["tcp://127.0.0.1:{port}", "127.0.0.1:x", "ftp://127.0.0.1:1", ""]
)
def test_an_address_with_no_scheduler_is_named(wrong, monkeypatch):
    monkeypatch.setattr(on_cluster, "CONNECT_SECONDS", 0.3)
    wrong = wrong.format(port=reserve_port())
    with pytest.raises(ClusterError, match=f"Cannot reach a Dask scheduler at '{wrong}'"):
        open_runner(wrong, 1).__enter__()


def test_so_is_a_port_that_accepts_and_says_nothing(monkeypatch):
    monkeypatch.setattr(on_cluster, "CONNECT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f"'{address}': no scheduler answers there"):
            open_runner(address, 1).__enter__()


def test_without_dask_threads_work_and_a_cluster_names_the_extra():
    program = (
        "import sys; sys.modules['distributed'] = sys.modules['dask'] = None\n"
        "from codebreaker_engine.tasks import open_runner\n"
        "with open_runner(None, 1) as runner: print(runner.submit(lambda _: 'ran').result())\n"
        "open_runner('tcp://127.0.0.1:1', 1)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "ran\n"
    assert "pip install '.[cluster]'" in ran.stderr
