"""Records the data of these tests by running a release.

Install the release's commit in a virtual environment of its own, and from this project's root run

    python -m tests.releases.record NUMBER THAT_ENVIRONMENT/bin/codebreaker [PART ...]

The parts are stored, page and contract. By default, all are recorded. There is one contract, so
record that part only for the latest release.
"""

import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
import zipfile
from pathlib import Path

from tests.arena.models.provider import Provider, says
from tests.releases.catalogue import NEWCOMER, RELEASES
from tests.releases.record_page import record_page
from tests.support import running_server


def record_contract(_, command):
    script = Path(__file__).with_name("contract.py")
    with running_server(command=[command]) as (url, _):
        facts = run(command.with_name("python"), "-I", script, url, cwd=script.parent)
    script.with_suffix(".json").write_bytes(facts)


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
        if (folder / "league").exists():
            record_league(command, folder)
            record_model(command, folder)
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


def record_league(command, folder):
    """Each state is a copy of the whole league: its file, list, harness, entries and results."""
    league = shutil.copytree(folder / "league", folder / "league-at-work")
    entries, update = league / "submissions", [command, "arena", "update", "event.toml"]

    def hand_in(name, player, **more):
        files = {"player.py": (folder / "players" / f"{player}.py").read_text(), **more}
        (entries / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".zip"):
            with zipfile.ZipFile(entries / name, "w") as archive:
                for member, text in files.items():
                    archive.writestr(member, text)
        else:
            (entries / name).mkdir(exist_ok=True)
            for member, text in files.items():
                (entries / name / member).write_text(text)

    def update_and_keep(state):
        run(*update, cwd=league)
        shutil.copytree(league, folder / f"league-{state}")

    nickname = {"bot.toml": 'nickname = "Owl"\n'}
    hand_in("Ann", "lowest")
    hand_in("Bo.zip", "highest", **nickname)
    hand_in("Cy", "middle")
    hand_in("Di.zip", "middle")
    hand_in("Eve Lee_1234_assignsubmission_file_/work.zip", "lowest")
    update_and_keep("begun")

    hand_in("Ann", "middle")
    shutil.rmtree(entries / "Cy")
    hand_in("Di.zip", "highest")
    (entries / "Di.zip").write_bytes((entries / "Di.zip").read_bytes()[:60])
    update_and_keep("finished")

    hand_in("Bo.zip", "middle", **nickname)
    hand_in("Flo", "highest")
    cut_off(update, league, league / "results/rounds/02-hidden/answers/07-flo.jsonl", 8)
    shutil.copytree(league, folder / "league-halfway")
    update_and_keep("carried-on")
    shutil.rmtree(league)


def record_model(command, folder):
    """The provider is gone afterwards, so only a finished event is kept."""
    (folder / "model").mkdir()
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        provider.replies.append(says("I would rather not guess."))
        event = provider.event_file(folder / "model", top='games = 4\nout = "results"')
        run(command, "arena", "run", event.name, "--moves", cwd=event.parent)
        provider.shutdown()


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


PARTS = {"stored": record_stored, "page": record_page, "contract": record_contract}

if __name__ == "__main__":
    number, command, *parts = sys.argv[1:]
    for part in parts or PARTS:
        PARTS[part](RELEASES[int(number) - 1], Path(command).absolute())
