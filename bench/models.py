"""What `parallel` saves, against a provider on loopback whose every reply takes 200 ms.

Run it with: python -m bench.models
"""

import json
import os
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from bench.arena import report, run_event

REPLY_SECONDS = 0.2
GAMES = 40
PARALLEL = 8
LEAST_SPEED_UP = 6


class Provider(BaseHTTPRequestHandler):
    """A fake provider whose model always makes the same guess, so games reach the guess limit."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    arrivals: ClassVar[list[float]] = []

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.arrivals.append(time.perf_counter())
        time.sleep(REPLY_SECONDS)
        body = json.dumps({"choices": [{"message": {"content": "Guess: 1 1 2 2"}}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = PARALLEL


def main() -> bool:
    os.environ["no_proxy"] = "127.0.0.1"
    with Server(("127.0.0.1", 0), Provider) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        file, url = Path(folder, "event.toml"), f"http://127.0.0.1:{server.server_port}/v1"
        wholes, plays, replies = [], [], []
        for parallel in (1, PARALLEL):
            file.write_text(f'bots.Model = {{model = "any", url = "{url}", parallel = {parallel}}}')
            Provider.arrivals.clear()
            wholes.append(
                run_event(file, "--games", GAMES, "--key", "0" * 32, "--no-review").seconds
            )
            plays.append(max(Provider.arrivals) + REPLY_SECONDS - min(Provider.arrivals))
            replies.append(len(Provider.arrivals))
        server.shutdown()
    print(f"     from the first question to the last reply: {compare(*plays)}")
    return report(
        f"{replies[0]} replies, as a whole command: {compare(*wholes)}",
        f"at least {LEAST_SPEED_UP}, for the same replies",
        wholes[0] / wholes[1] >= LEAST_SPEED_UP and replies[0] == replies[1],
    )


def compare(alone: float, together: float) -> str:
    return (
        f"{alone:.1f} s one at a time and {together:.1f} s with parallel = {PARALLEL}, "
        f"or {alone / together:.1f} times as quick"
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
