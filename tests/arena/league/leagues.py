"""A league to hand in to, and ways to cut its updates off."""

import contextlib
import errno
import itertools
import json
import multiprocessing
import os
import shutil
import signal
import sys

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.run import intake
from tests.arena.support import KEY, LINES_ACTOR, hold, rows_in

EVENT = f"""
out = "results"
entries = "in"
key = "{KEY}"
anonymous = false
review = false
move_time = 100
sandbox_reads = ["gate"]
setup = {{pegs = 3, colours = 3}}
rounds = [{{name = "Open", games = 3}}, {{name = "Hidden", codes = "hidden.txt"}}]
entry = {{run = "python3 harness.py", protocol = "lines", common = "harness", needs = ["act"]}}
"""
# Entries of this event need no process: each is a strategy file.
TREES = EVENT.replace('"python3 harness.py", protocol = "lines"', '"tree.json"').replace(
    '["act"]', '["tree.json"]'
)
# The entry's own file chooses the act, which it shows only in the secret round.
HARNESS = """
import os, sys
sys.argv[1:] = open("act").read().split() * (os.environ["ARENA_ROUND"] == "Hidden")
import actor
"""
# The term plays 123, 232 and 111, and the final plays the others.
HIDDEN = "123\n331\n232\n321\n111\n222\n"
_CHANGES_TO_FILES = {"os.mkdir", "os.rename", "os.remove", "os.symlink", "os.truncate", "os.rmdir"}


class League:
    def __init__(self, folder, event=EVENT):
        self.folder, self.file, self.out = folder, folder / "event.toml", folder / "results"
        self.entries = folder / "in"
        for name in ("in", "gate", "harness"):
            (folder / name).mkdir(parents=True)
        self.file.write_text(event)
        (folder / "hidden.txt").write_text(HIDDEN)
        (folder / "harness/harness.py").write_text(HARNESS)
        shutil.copy(LINES_ACTOR, folder / "harness/actor.py")

    def hand_in(self, name, act="sound", **files):
        packed = self.folder / "packing" / name
        shutil.rmtree(packed, ignore_errors=True)
        packed.mkdir(parents=True)
        for file, text in {"act": act, **files}.items():
            (packed / file.replace("_", ".")).write_text(text)
        shutil.make_archive(self.entries / name, "zip", packed.parent, name)
        return self.entries / f"{name}.zip"

    def trees(self, **first_guesses):
        """Each cracks only the code that it opens with."""
        for name, guess in first_guesses.items():
            self.hand_in(name, tree_json=json.dumps({"tree": {"guess": guess}}))

    def update(self, **flags):
        return hold(self.out, self.file, update=True, **flags)

    def set(self, line):
        name = line.partition("=")[0]
        others = (one for one in self.file.read_text().splitlines() if not one.startswith(name))
        self.file.write_text("\n".join([line, *others]))

    def edit(self, old, new):
        assert old in self.file.read_text()
        self.file.write_text(self.file.read_text().replace(old, new))

    def public(self):
        return json.loads((self.out / "public/standings.json").read_text())

    def standings(self, *fields):
        return {bot["name"]: tuple(bot[field] for field in fields) for bot in self.public()["bots"]}

    def gradebook(self):
        return rows_in(self.out / "standings.csv")

    def feedback(self, name):
        return "".join(path.read_text() for path in (self.out / "feedback" / name).iterdir())

    def files(self, pattern):
        found = (path for path in self.out.glob(pattern) if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}

    @contextlib.contextmanager
    def noting_bouts(self):
        """Yields a list, which gets the bouts that were played within the block."""
        before, played = self.files("bouts/*/*/summary.json"), []
        yield played
        played += dict(self.files("bouts/*/*/summary.json").items() - before.items())


def cut_off(mishap, step, out, *arguments, **flags):
    """`hold`, in a process that is killed, or whose disk fills, at its `step`th change to a file.

    It says whether the process got to the end all the same.
    """
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    process = processes.Process(target=_hold_until, args=(mishap, step, out, arguments, flags))
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL if mishap == "kill" else 2)
    return process.exitcode == 0


def _hold_until(mishap, last_step, out, arguments, flags):
    steps, intake._QUIET_SECONDS = itertools.count(), 0

    def watch(event, details):
        is_write = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        is_ours = (is_write or event in _CHANGES_TO_FILES) and str(out) in str(details[:2])
        if is_ours and next(steps) >= last_step:
            if mishap == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if is_write or event in ("os.mkdir", "os.symlink"):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sys.addaudithook(watch)
    with open(os.devnull, "w") as sys.stderr:  # noqa: PTH123
        try:
            hold(out, *arguments, **flags)
        except ArenaError:
            os._exit(2)
