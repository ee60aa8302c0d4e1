"""A command bot that misbehaves on request: actor.py ACT [NOTES].

It guesses the lowest candidate. Most acts go wrong at one position only, the one after an opening
that scores nothing. NOTES is a file in which some acts write what they saw or started.
"""

import contextlib
import importlib
import json
import os
import signal
import sys
import time
from pathlib import Path

LIFETIME = 120
sys.path.append(str(Path(__file__).parents[2] / "examples"))
choose = importlib.import_module("bot").choose
act = sys.argv[1]
notes = Path(sys.argv[2]) if len(sys.argv) > 2 else None
signal.alarm(LIFETIME)


def note(line):
    with notes.open("a") as file:
        print(line, file=file)


def say(text):
    os.write(1, text.encode())


def linger():
    time.sleep(LIFETIME)
    os._exit(0)


def start_children():
    """Start a child in this group, one in its own session, and an orphan in its own session."""
    note(os.getpid())
    for leaves, orphaned in ((False, False), (True, False), (True, True)):
        settled, tell = os.pipe()
        if not os.fork():
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            if leaves:
                os.setsid()
            if orphaned and os.fork():
                os._exit(0)
            note(os.getpid())
            os.write(tell, b".")
            linger()
        os.read(settled, 1)


def all_in_reach():
    seen = {"arguments": sys.argv, "environment": dict(os.environ), "files": [], "ancestors": []}
    for descriptor in range(3, 256):
        with contextlib.suppress(OSError):
            os.fstat(descriptor)
            seen["files"].append(descriptor)
    import psutil

    seen["ancestors"] = [process.cmdline() for process in psutil.Process().parents()[:2]]
    return seen


def misbehave(reply):
    """Return what is still to be printed."""
    match act:
        case "hang" | "fork_and_hang":
            linger()
        case "late":  # Far past the time for a move, but within the time for a start.
            time.sleep(10 * float(os.environ["MOVE_TIME"]))
        case "crash" | "fork_and_crash":
            sys.exit("It all went wrong \x1b[31mhere")
        case "kill_group":
            os.killpg(0, signal.SIGKILL)
        case "garbage":
            return "<b>thinking</b>\x1b[2J\n" + reply
        case "flood_stdout":
            for _ in range(10_000):
                say("x" * 10_000)
        case "illegal":
            return '{"guess": [0, 9]}\n'
        case "crash_once" if not notes.exists():
            note("crashed")
            sys.exit(3)
        case "no_newline":
            return reply.strip()
    return reply


if act.startswith("fork"):
    start_children()
if act == "kill_keeper":
    note(os.getpid())
    os.kill(os.getppid(), signal.SIGKILL)
if act == "spy":
    note(json.dumps(all_in_reach()))
if act == "slow_start":
    time.sleep(1.5 * float(os.environ["MOVE_TIME"]))
if act == "deaf":
    linger()
if act == "deaf_talker":
    say('{"guess": [1, 1, 1]}\n')
    linger()

for line in sys.stdin:
    position = json.loads(line)
    reply = json.dumps({"guess": choose(position)}) + "\n"
    if [(turn["exact"], turn["misplaced"]) for turn in position["turns"]] == [(0, 0)]:
        reply = misbehave(reply)
    match act:
        case "spy":
            note(line.strip())
        case "gated":
            # Stalls at a gate, and crashes on three-turn positions that end in one exact peg.
            note(line.strip())
            asked = len(notes.read_text().splitlines())
            while asked >= 20 and notes.with_suffix(".shut").exists():
                time.sleep(0.02)
            if len(position["turns"]) == 3 and position["turns"][-1]["exact"] == 1:
                sys.exit(1)
        case "flood_stderr":
            os.write(2, b"\x1b[1mnoise\n" * 20_000)
        case "twice":
            reply *= 2
        case "spaced":
            reply = f"\r\n  {reply.strip()}\r\n\n"
        case "no_flush":
            sys.stdout.write(reply)
            continue
    say(reply)

if act in ("stay", "fork_and_stay", "kill_keeper"):
    linger()
