"""Records the data of these tests by running a release.

Install the release's commit in a virtual environment of its own, and from this project's root run

    python -m tests.releases.record NUMBER THAT_ENVIRONMENT/bin/codebreaker [PART ...]

The parts are replies, library, stored and page. By default, all are recorded.
"""

import json
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import httpx

from tests.releases.catalogue import NEWCOMER, RELEASES
from tests.releases.record_page import record_page
from tests.releases.surfaces import exchange, recorded_replies
from tests.support import running_server


def record_replies(release, command):
    earlier = recorded_replies(*RELEASES[: release.number - 1])
    with running_server(command=[command]) as (url, _):
        client = httpx.Client(base_url=url, trust_env=False, timeout=300)
        pairs = [(request, exchange(client, request)) for request in release.requests]
    news = [pair for pair in pairs if earlier.get(json.dumps(pair[0])) != pair[1]]
    (release.data / "replies.jsonl").write_text("".join(f"{json.dumps(pair)}\n" for pair in news))


def record_library(release, command):
    script = Path(__file__).with_name("library.py")
    printed = run(command.with_name("python"), script, str(release.number), cwd=release.data)
    (release.data / "library.json").write_bytes(printed)


def record_stored(release, command):
    """One archive has the release's inputs, and all that its command wrote beside them."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(release.data / "inputs", Path(scratch, "stored"))
        for name, arguments in release.strategies.items():
            run(command, "solve", *arguments, "--out", name, cwd=folder)
            record_grade(command, folder, name)
        for name, arguments in release.searches.items():
            record_search(command, folder, name, arguments)
        for name, event in release.events.items():
            record_event(command, folder, name, event)
        with tarfile.open(release.data / "stored.tar.gz", "w:gz") as archive:
            archive.add(folder, ".", filter=_without_reports)


def record_grade(command, folder, name):
    (folder / f"{name}.grade").write_bytes(run(command, "grade", name, "--json", cwd=folder))


def record_search(command, folder, name, arguments):
    """A journal only grows, so its first half is what a kill would have left."""
    journal, kept = folder / f"{name}.journal", folder / "kept"
    kept.touch()
    journal.hardlink_to(kept)  # The search deletes its journal, but not this second name for it.
    run(command, "solve", *arguments, "--out", name, cwd=folder)
    record_grade(command, folder, name)
    whole = kept.read_bytes()
    journal.write_bytes(whole[: len(whole) // 2])
    kept.unlink()
    (folder / name).unlink()


def record_event(command, folder, name, event):
    arena = [command, "arena", "run"]
    run(*arena, *event.arguments, "--out", f"{name}-finished", cwd=folder)
    log = folder / f"{name}-halfway" / event.cut_log
    while count_lines(log) != event.cut_at:
        shutil.rmtree(folder / f"{name}-halfway", ignore_errors=True)
        cut_off([*arena, *event.arguments, "--out", f"{name}-halfway"], folder, log, event.cut_at)
    if event.again:
        steps = [("finished", "joined", NEWCOMER), ("joined", "again", ["--again", event.again])]
        for before, after, more in steps:
            shutil.copytree(folder / f"{name}-{before}", folder / f"{name}-{after}")
            run(*arena, "--out", f"{name}-{after}", "--resume", *more, cwd=folder)


def cut_off(words, folder, log, lines):
    """Let the arena run for a moment at a time, and kill it once the log is so long."""
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while count_lines(log) < lines:
            assert process.poll() is None, f"the event ended before {log} had {lines} lines"
            process.send_signal(signal.SIGCONT)
            time.sleep(0.0001)
            process.send_signal(signal.SIGSTOP)
        process.kill()


def count_lines(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def _without_reports(member):
    """They are large, and resuming writes them afresh."""
    return None if member.name.endswith("report.html") else member


def run(*words, cwd):
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


PARTS = {
    "replies": record_replies,
    "library": record_library,
    "stored": record_stored,
    "page": lambda release, _: record_page(release),
}

if __name__ == "__main__":
    number, command, *parts = sys.argv[1:]
    for part in parts or PARTS:
        PARTS[part](RELEASES[int(number) - 1], Path(command).absolute())
