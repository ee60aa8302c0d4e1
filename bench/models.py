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

from bench.arena import report, run_event

REPLY_SECONDS = 0.2
GAMES = 40
PARALLEL = 8
LEAST_SPEED_UP = 6


class Provider(BaseHTTPRequestHandler):
    """Its model always makes the same guess, so a game goes on to the guess limit."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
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
        runs = []
        for parallel in (PARALLEL, 1):
            file.write_text(f'bots.Model = {{model = "any", url = "{url}", parallel = {parallel}}}')
            runs.append(run_event(file, "--games", GAMES, "--key", "0" * 32, "--no-review"))
        server.shutdown()
    together, alone = runs
    speed_up = alone.seconds / together.seconds
    return report(
        f"{alone.moves} replies take {alone.seconds:.1f} s one at a time, and {together.moves} "
        f"take {together.seconds:.1f} s with parallel = {PARALLEL}: {speed_up:.1f} times as quick",
        f"at least {LEAST_SPEED_UP}, for the same replies",
        speed_up >= LEAST_SPEED_UP and alone.moves == together.moves,
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
