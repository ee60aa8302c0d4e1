"""What the arena's tests share: running the command, the actor, and a server of HTTP bots."""

import contextlib
import csv
import gzip
import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.files import read_event_file
from codebreaker_arena.run import run_event, update_league
from codebreaker_arena.store.folder import EventFolder
from codebreaker_engine import Setup, hint
from codebreaker_wire.requests import read_position
from tests.command import run_command
from tests.support import CODEBREAKER

ACTOR = Path(__file__).with_name("actor.py")
LINES_ACTOR = Path(__file__).with_name("lines_actor.py")
KEY = "00112233445566778899aabbccddeeff"
# This board has 27 codes. Eight of them score nothing against the actor's opening, 1 1 1.
SMALL = Setup(pegs=3, colours=3)
SMALL_FLAGS = ["--pegs", "3", "--colours", "3"]
NO_FAULTS = {"timeout": 0, "crash": 0, "bad_reply": 0, "illegal_guess": 0}
# This is long enough that a sound bot is never late on a loaded machine.
MOVE_TIME = 2
FOR_ACTORS = {"PYTHONUNBUFFERED": "", "MOVE_TIME": str(MOVE_TIME)}
ENVIRONMENT = os.environ | FOR_ACTORS


def entrant_of(name, spec="cat", folder=Path(), own_folder=False, submitted=False, **fields):
    return read_entrant(
        name, folder, spec=spec, own_folder=own_folder, submitted=submitted, **fields
    )


def actor(*arguments):
    return shlex.join([sys.executable, str(ACTOR), *map(str, arguments)])


def lines_actor(*arguments):
    return "lines:" + shlex.join([sys.executable, str(LINES_ACTOR), *map(str, arguments)])


def submit(entries, name, *arguments, more=""):
    """An entry of the lines actor. `more` are further lines for its bot.toml."""
    folder = entries / name
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(LINES_ACTOR, folder / "bot.py")
    run = shlex.join(["python3", "bot.py", *map(str, arguments)])
    (folder / "bot.toml").write_text(f'run = "{run}"\nprotocol = "lines"\n{more}')
    return folder


def hold(out, file=None, specs=(), *, resume=False, again=(), update=False, final=False, **flags):
    """As `arena run`, but in this process, which is quicker. Gives each round's cards by name."""
    entrants, options = read_event_file(file)
    entrants += [entrant_of(name, spec, out.parent) for name, spec in dict(specs).items()]
    trusted = {"sandbox": False} if _needs_our_python(*dict(specs).values()) else {}
    options = options.with_flags({"review": False, **trusted, **flags})
    if update:
        done = update_league(EventFolder(out), entrants, options, final=final)
    else:
        done = run_event(EventFolder(out), entrants, options, resume=resume, again=again)
    return done and [{row.name: row.card for row in results.standings} for results in done.rounds]


def bots(**specs):
    return [word for name, spec in specs.items() for word in ("--bot", f"{name}={spec}")]


def _words(command, *arguments):
    """A run has no review, which would load the solver, unless the arguments ask for one."""
    flags = ["--no-review"] * (command == "run") + ["--no-sandbox"] * _needs_our_python(*arguments)
    return ["arena", command, *flags, *map(str, arguments)]


def _needs_our_python(*words):
    """The actors that are run by the tests' own Python reach outside any sandbox."""
    return any(sys.executable in str(word) for word in words)


def start_arena(*arguments, env=None, **options):
    return subprocess.Popen(
        [*CODEBREAKER, *_words(*arguments)],
        env={**ENVIRONMENT, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


@contextlib.contextmanager
def running(*arguments, **options):
    """`arena run`, which is killed as the block ends."""
    with start_arena("run", *arguments, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def arena(*arguments, status=0, cwd=".", for_bots=None, **options):
    """`for_bots` are more variables. With `options` for Popen, the arena gets a process."""
    if not options:
        done = run_command(*_words(*arguments), cwd=cwd, env=FOR_ACTORS | (for_bots or {}))
        assert done.returncode == status, done.stdout + done.stderr
        return done
    with start_arena(*arguments, cwd=cwd, **options) as process:
        try:
            stdout, stderr = process.communicate(timeout=600)
        finally:
            process.kill()
    assert process.returncode == status, stdout + stderr
    assert "Traceback" not in stderr
    return subprocess.CompletedProcess(arguments, status, stdout, stderr)


def unfinish(out):
    """Leave the event as a kill would have, just after the last answer."""
    for path in [out / "results.json", *out.glob("bouts/*/*/summary.json")]:
        path.unlink(missing_ok=True)


def results_in(out):
    return json.loads((out / "results.json").read_text())


def bots_in(out):
    return {bot["name"]: bot for bot in results_in(out)["bots"]}


def rows_in(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def games_in(out):
    return rows_in(out / "games.csv")


def attempts_in(log):
    """Read an answer log, without its heading or a line that is still being written."""
    lines = log.read_text().split("\n") if log.exists() else []
    return [json.loads(line) for line in lines[1:-1]]


def wait_until(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def lines_of(path):
    return path.read_text().splitlines() if path.exists() else []


def survivors(notes):
    """The actors that noted their process ids here and still run."""
    alive = []
    for pid in map(int, lines_of(notes)):
        with contextlib.suppress(psutil.Error):
            if str(notes) in psutil.Process(pid).cmdline():
                alive.append(pid)
    return alive


class HttpActor(BaseHTTPRequestHandler):
    """The path names the act. Each misbehaves at the opening, so it is asked nothing else."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers, body))
        reply = json.dumps({"guess": hint(read_position(json.loads(body))).guess}).encode()
        with contextlib.suppress(OSError):
            self.act(reply)

    def act(self, reply):
        match self.path.split("/")[1]:
            case "drip_body":
                self.drip(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
            case "drip_headers":
                self.drip(b"HTTP/1.1 200 OK\r\nX-Slow:")
            case "raw":
                self.wfile.write(self.server.raw_reply)
                self.close_connection = True
            case "hang_up":
                self.close_connection = True
            case "not_http":
                self.wfile.write(b"hello there\r\n\r\n")
            case "error":
                self.reply(500, reply)
            case "redirect":
                self.reply(307, b"", Location="/moved_here")
            case "gzip":
                self.reply(200, gzip.compress(reply), **{"Content-Encoding": "gzip"})
            case "flood":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                for _ in range(10_000):
                    self.wfile.write(b" " * 10_000)
            case "gated":
                self.server.gate.wait(100)
                self.reply(200, reply)
            case _:
                self.reply(200, reply, **{"Set-Cookie": "seen=yes"})

    def drip(self, start):
        self.close_connection = True
        self.wfile.write(start)
        for _ in range(1000):
            self.wfile.write(b" ")
            time.sleep(0.1)

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class ActorServer(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """The arena hangs up on bots as a matter of course."""


@contextlib.contextmanager
def http_actors():
    with ActorServer(("127.0.0.1", 0), HttpActor) as server:
        server.requests = []
        server.gate = threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.gate.set()
            server.shutdown()
