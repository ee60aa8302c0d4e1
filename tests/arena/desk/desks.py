"""A real desk, on a league whose entries are strategy files."""

import contextlib
import subprocess

from scripts.ports import reserve_port
from tests.arena.league.leagues import TREES, League
from tests.arena.support import rows_in, wait_until
from tests.support import CODEBREAKER, local_client, wait_until_healthy

WORD = "tangerine"


def tree(guess):
    return b'{"tree": {"guess": "%b"}}' % guess.encode()


class Desk(League):
    def __init__(self, folder, event=f'join_word = "{WORD}"\n{TREES}'):
        super().__init__(folder, event)
        self.log = folder / "desk.log"

    @contextlib.contextmanager
    def running(self, **options):
        self.url = f"http://127.0.0.1:{(port := reserve_port())}"
        command = [*CODEBREAKER, "arena", "serve", self.file, "--port", str(port)]
        with (
            self.log.open("ab") as log,
            subprocess.Popen(command, stdout=log, stderr=log, **options) as self.process,
            local_client(self.url, timeout=60) as self.client,
        ):
            try:
                wait_until_healthy(self.url, self.process)
                yield self
            finally:
                self.process.terminate()

    def join(self, name, word=WORD):
        reply = self.client.post("/join", data={"word": word, "name": name})
        return reply.headers.get("location", reply)

    def put(self, link, data, name="tree.json"):
        return self.client.put(f"{link}entry/{name}", content=data)

    def status(self, link):
        return self.client.get(f"{link}status.json").json()

    def settled(self, link):
        wait_until(lambda: self.status(link)["state"] not in ("waiting", "playing"))
        return self.status(link)

    def links(self):
        return {row["name"]: row for row in rows_in(self.out / "links.csv")}
