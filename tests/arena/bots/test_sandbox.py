"""What a sandboxed bot can and cannot do, with files and sockets that the tests set up."""

import contextlib
import json
import os
import resource
import shlex
import shutil
import socket
import uuid
import venv
from pathlib import Path

import psutil
import pytest

from codebreaker_arena.bots.builds import require_sandbox
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Position
from tests.arena.support import SMALL, bots, start_arena, wait_until

ACTOR = Path(__file__).with_name("sandbox_actor.py")
SANDBOX = SandboxTerms(memory_mb=128)
OPENING = Position(SMALL)


@pytest.fixture
def actor(bot, folder):
    shutil.copy(ACTOR, folder / "actor.py")

    def make(*arguments, sandbox=SANDBOX, python="/usr/bin/python3", **options):
        spec = shlex.join([python, "actor.py", *map(str, arguments)])
        return bot(spec, sandbox=sandbox, **{"folder": folder, **options})

    return make


def report(bot):
    return bot.ask(OPENING, 60).extra["report"]


@pytest.fixture
def secrets(tmp_path):
    """An event's folder as anyone may read it, so that only the sandbox stands in the way."""
    names = ["results/key.txt", "results/results.json", "entries/rival/bot.py", "codes.txt"]
    paths = [tmp_path / "event" / name for name in names]
    for path in [*paths, tmp_path / "event/book.txt"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("secret")
    return [str(path) for path in paths]


def hidden_in(event):
    return [event / "results", event / "entries", event / "entries/rival", event / "codes.txt"]


def test_it_cannot_read_the_key_the_results_or_a_rival(actor, secrets):
    assert report(actor("read", *secrets, sandbox=None)) == secrets
    assert report(actor("read", *disguised(secrets), "actor.py")) == ["actor.py"]


def disguised(paths):
    """The sandbox admits the files that an organiser's command names, so hide these names."""
    return [f"={path}" for path in paths]


@pytest.mark.parametrize("through", ["event", "link"])
def test_they_stay_hidden_under_a_folder_that_it_may_read(actor, secrets, tmp_path, through):
    (tmp_path / "link").symlink_to("event")
    paths = [*secrets, *(path.replace("/event/", "/link/") for path in secrets)]
    book = str(tmp_path / through / "book.txt")
    options = {"sandbox": SANDBOX._replace(reads=(tmp_path / through,))}
    assert set(secrets) <= set(report(actor("read", *disguised(paths), **options)))
    options["hidden"] = hidden_in(tmp_path / "event")
    assert report(actor("read", *disguised([*paths, book]), **options)) == [book]


def test_they_stay_hidden_inside_its_own_folder(actor, secrets, tmp_path):
    event = tmp_path / "event"
    shutil.copy(ACTOR, event / "actor.py")
    names = [str(Path(path).relative_to(event)) for path in secrets]
    paths = [*names, *(f"/entry/{name}" for name in names), "book.txt"]
    spy = actor("read", *paths, folder=event, hidden=[event, *hidden_in(event)])
    assert report(spy) == ["book.txt"]


def test_a_link_in_its_folder_leads_nowhere(actor, secrets, folder):
    (folder / "key").symlink_to(secrets[0])
    (folder / "results").symlink_to(Path(secrets[0]).parent)
    assert report(actor("read", *disguised(["key", "results/key.txt"]))) == []


def test_a_bot_with_no_folder_sees_only_the_files_that_its_command_names(bot, tmp_path):
    shutil.copy(ACTOR, tmp_path / "actor.py")
    for name in ("named.txt", "other.txt"):
        (tmp_path / name).write_text("text")
    spec = f"python3 actor.py read named.txt =other.txt ={tmp_path}/other.txt"
    assert report(bot(spec, sandbox=SANDBOX)) == [str(tmp_path / "named.txt")]


def test_it_gets_none_of_the_organisers_variables_and_sees_no_other_process(actor):
    options = {"environment": {"GRADEBOOK_PASSWORD": "secret"}}
    assert "GRADEBOOK_PASSWORD" in report(actor("variables", sandbox=None, **options))
    variables = report(actor("variables", **options))
    assert set(variables) == {
        *("ARENA_SETUP", "ARENA_ROUND", "PATH", "HOME", "PWD", "LANG"),
        *("JAVA_TOOL_OPTIONS", "NODE_OPTIONS", "OMP_NUM_THREADS", "GOMEMLIMIT", "GOMAXPROCS"),
        *("DOTNET_GCHeapHardLimit", "DOTNET_PROCESSOR_COUNT"),
    }
    assert (json.loads(variables["ARENA_SETUP"])["pegs"], variables["ARENA_ROUND"]) == (3, "Final")
    assert report(actor("find_process", os.getpid(), sandbox=None)) is True
    assert report(actor("find_process", os.getpid())) is False


def test_it_can_look_up_its_user_and_its_host(actor):
    assert report(actor("identity")) == ["bot", "bot", ["bot"], "127.0.0.1"]


@pytest.mark.parametrize("organisers_mb", [2, 256])
def test_its_stack_is_the_same_whatever_the_organisers(actor, organisers_mb):
    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    wanted = organisers_mb * 2**20
    resource.setrlimit(resource.RLIMIT_STACK, (min(wanted, hard) if hard > 0 else wanted, hard))
    try:
        assert report(actor("stack")) == [8 * 2**20] * 2
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))


FILLS_ITS_HEAP = """
public class Bot {
    public static void main(String[] arguments) throws Exception {
        System.in.read();
        var kept = new java.util.ArrayList<byte[]>();
        try {
            while (kept.size() < 3000) kept.add(new byte[100_000]);
        } catch (OutOfMemoryError full) {
            Thread.sleep(100);
            kept.clear();
            System.out.println("1 2 3");
        }
    }
}
"""


def test_javas_heap_is_full_before_the_sandbox_is(bot, folder):
    (folder / "Bot.java").write_text(FILLS_ITS_HEAP)
    made = bot("lines:java Bot", sandbox=SANDBOX, folder=folder, build="javac Bot.java")
    assert made.ask(OPENING, 60).guess == (1, 2, 3)


def test_it_cannot_reach_a_local_server(actor, tmp_path_factory):
    path, abstract = tmp_path_factory.mktemp("s") / "s", f"@{uuid.uuid4()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(str(path), family=socket.AF_UNIX),
        socket.create_server(abstract.replace("@", "\0"), family=socket.AF_UNIX),
    ):
        path.chmod(0o777)
        targets = (server.getsockname()[1], path, abstract)
        assert report(actor("connect", *targets, sandbox=None)) == [True] * 3
        assert report(actor("connect", *targets)) == [False] * 3


def test_it_keeps_nothing_from_one_process_to_the_next(actor, folder, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    shared.chmod(0o777)
    writable = ["note", "/tmp/note", "/dev/shm/note"]
    others = ["/note", "/dev/note", "/entry/note", shared / "note"]
    forgetful = actor("remember", *writable, *others, sandbox=SANDBOX._replace(reads=(shared,)))
    assert report(forgetful) == {"found": [], "wrote": writable}
    assert report(forgetful)["found"] == writable
    forgetful.kill()
    forgetful.start()
    assert report(forgetful)["found"] == []
    assert list(tmp_path.rglob("note")) == []


@pytest.mark.parametrize(
    ("act", "limit"),
    [
        ("hog_memory", "128 MB of memory"),
        ("hog_memory_together", "128 MB of memory"),
        ("hog_threads", "128 processes and threads"),
        ("hog_processes", "128 processes and threads"),
        ("hog_disk .", "64 MB of disk"),
        ("hog_disk /tmp", "64 MB of disk"),
        ("hog_disk /dev/shm", "64 MB of disk"),
        ("hog_files", "20,000 files on disk"),
    ],
)
def test_a_hog_is_a_crash_that_names_the_limit_and_leaves_nothing_running(actor, act, limit):
    before = set(psutil.Process().children(recursive=True))
    sandbox = SANDBOX._replace(memory_mb=1024) if act == "hog_processes" else SANDBOX
    fault = actor(*act.split(), sandbox=sandbox).ask(OPENING, 60)
    assert fault.kind == "crash"
    assert fault.cause.startswith(f"It passed the sandbox's limit of {limit}.")
    assert set(psutil.Process().children(recursive=True)) <= before


def test_the_kernel_caps_its_processes_even_while_its_keeper_is_held_up(actor):
    hog = actor("hog_threads")
    before = set(psutil.Process().children())
    pipes = hog.start()
    [keeper] = set(psutil.Process().children()) - before
    wait_until(
        lambda: (
            "actor.py" in str([(command_of(one) or [])[1:2] for one in descendants_of(keeper.pid)])
        )
    )
    keeper.suspend()
    try:
        pipes.send(b"{}")
        wait_until(lambda: pipes.await_line(0) or b"can't start new thread" in hog.stderr)
    finally:
        keeper.resume()


def test_memory_that_is_only_reserved_or_is_shared_counts_for_little(actor):
    assert actor("reserve_and_share").ask(OPENING, 60).guess == (1, 1, 1)


def test_it_cannot_make_a_file_that_no_quota_would_count(actor):
    assert report(actor("hide_memory", sandbox=None)) is True
    assert report(actor("hide_memory")) is False


def test_a_virtual_environment_runs_once_it_may_be_read(bot, folder, tmp_path):
    venv.create(tools := tmp_path / "tools", symlinks=True)
    [packages] = tools.glob("lib/*/site-packages")
    (packages / "opening.py").write_text("ROW = '1 2 3'")
    (folder / "bot.py").write_text("import opening; input(); print(opening.ROW)")
    with pytest.raises(EntryError, match=r"cannot see .* sandbox_reads"):
        bot(f"lines:{tools}/bin/python bot.py", sandbox=SANDBOX, folder=folder)
    for python in ("python3", f"{tools}/bin/python", "../tools/bin/python"):
        made = bot(
            f"lines:{python} bot.py", sandbox=SANDBOX._replace(reads=(tools,)), folder=folder
        )
        assert made.ask(OPENING, 60).guess == (1, 2, 3)


def test_a_toolchain_with_no_bin_folder_is_on_the_path(bot, folder, tmp_path):
    (tools := tmp_path / "tools").mkdir()
    shutil.copy("/bin/sh", tools / "runtime")
    sandbox = SANDBOX._replace(reads=(tools,))
    made = bot("lines:runtime -c 'read game; echo 123'", sandbox=sandbox, folder=folder)
    assert made.ask(OPENING, 60).guess == (1, 2, 3)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (b"#!/bin/sh\nexit 3", "It exited with status 3."),
        (b"#!/bin/sh\nkill -SEGV $$", "It was ended by signal 11"),
        (b"#!/no/such/shell\n", "check its #! line"),
    ],
)
def test_how_it_ended_is_told(bot, folder, script, cause):
    (folder / "bot").write_bytes(script)
    (folder / "bot").chmod(0o700)
    assert cause in bot("./bot", sandbox=SANDBOX, folder=folder).ask(OPENING, 60).cause


def test_it_may_open_its_streams_by_name(bot):
    spec = "lines:sh -c 'read game </dev/stdin && echo $game >/dev/stderr && echo 123 >/dev/stdout'"
    assert bot(spec, sandbox=SANDBOX).ask(OPENING, 60).guess == (1, 2, 3)


def test_it_ends_when_the_arena_is_killed(tmp_path):
    with start_arena("run", "--sandbox", *bots(slow="sleep 200"), "--out", tmp_path) as arena:
        wait_until(lambda: ["sleep", "200"] in map(command_of, descendants_of(arena.pid)))
        started = descendants_of(arena.pid)
        arena.kill()
    wait_until(lambda: not any(map(command_of, started)))


def descendants_of(pid):
    return psutil.Process(pid).children(recursive=True)


def command_of(process):
    with contextlib.suppress(psutil.Error):
        return process.is_running() and process.cmdline()


def test_a_missing_bubblewrap_comes_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ArenaError, match="apt-get install bubblewrap"):
        require_sandbox(SANDBOX)


def test_a_forbidden_bubblewrap_comes_with_its_complaint_and_the_remedy(monkeypatch, tmp_path):
    complaint = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted"
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{complaint}' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    remedies = "RTM_NEWADDR.*apparmor_restrict_unprivileged_userns=0.*not as root"
    with pytest.raises(ArenaError, match=f"(?s){complaint}.*{remedies}"):
        require_sandbox(SANDBOX)


@pytest.mark.parametrize("path", ["/", "/tmp", "/no/such/folder"])
def test_sandbox_reads_that_cannot_work_are_refused(path):
    with pytest.raises(ArenaError, match="sandbox_reads cannot name"):
        require_sandbox(SandboxTerms(reads=(Path(path),)))
