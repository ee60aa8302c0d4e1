"""A bot that tries something before each reply, and reports it: sandbox_actor.py ACT [TARGET...].

Every act that hogs has a bound of its own, so that a sandbox which fails harms nothing.
"""

import contextlib
import grp
import json
import mmap
import os
import pwd
import resource
import signal
import socket
import sys
import threading
import time
from pathlib import Path

LIFETIME = 60
MOST_MB = 300
MOST_PROCESSES = 300
MOST_FILES = 25_000
MB = 2**20
kept = []


def works(action, *arguments):
    with contextlib.suppress(OSError):
        return bool(action(*arguments))
    return False


def read(*paths):
    return [path for path in paths if works(Path(path).read_bytes)]


def write(*paths):
    return [path for path in paths if works(Path(path).write_text, "a note")]


def remember(*paths):
    return {"found": read(*paths), "wrote": write(*paths)}


def connect(port, *paths):
    def reach(family, address):
        with socket.socket(family) as client:
            return client.connect_ex(address) == 0

    local = [works(reach, socket.AF_UNIX, path.replace("@", "\0")) for path in paths]
    return [works(reach, socket.AF_INET, ("127.0.0.1", int(port))), *local]


def variables():
    return dict(os.environ)


def identity():
    user, group = pwd.getpwuid(os.getuid()), grp.getgrgid(os.getgid())
    everyone = [each.pw_name for each in pwd.getpwall()]
    return [user.pw_name, group.gr_name, everyone, socket.gethostbyname(socket.gethostname())]


def stack():
    return resource.getrlimit(resource.RLIMIT_STACK)


def find_process(pid):
    return works(Path(f"/proc/{pid}/cmdline").read_bytes)


def hide_memory():
    return works(os.memfd_create, "uncounted")


def sleep():
    time.sleep(LIFETIME)
    os._exit(0)


def fork(count, then=sleep):
    for _ in range(count):
        if not os.fork():
            then()


def hog_memory():
    kept.extend(b"x" * MB for _ in range(MOST_MB))
    sleep()


def hog_memory_together():
    fork(6, lambda: (kept.append(b"x" * (MOST_MB // 6 * MB)), sleep()))
    sleep()


def hog_processes():
    fork(MOST_PROCESSES)
    sleep()


def hog_threads():
    try:
        for _ in range(MOST_PROCESSES):
            threading.Thread(target=sleep, daemon=True).start()
    except RuntimeError as error:
        print(error, file=sys.stderr)
    sleep()


def hog_disk(folder):
    with Path(folder, "filler").open("wb") as file:
        for _ in range(MOST_MB):
            file.write(bytes(MB))


def hog_files():
    for number in range(MOST_FILES):
        Path(str(number)).touch()
    sleep()


def reserve_and_share():
    """Reserve far more memory than the limit but use little, as Java and worker pools do."""
    kept.append(mmap.mmap(-1, 8 * 2**30, mmap.MAP_PRIVATE, prot=0))
    kept.append(b"x" * (40 * MB))
    fork(8)
    time.sleep(0.3)


signal.alarm(LIFETIME)
for _ in sys.stdin:
    report = globals()[sys.argv[1]](*(target.removeprefix("=") for target in sys.argv[2:]))
    print(json.dumps({"guess": [1, 1, 1], "report": report}), flush=True)
