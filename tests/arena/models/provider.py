"""A provider of chat completions on loopback, whose model plays the first code that fits."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from codebreaker_engine import Position, Turn, candidates
from tests.arena.support import SMALL

SOON = {"retry-after-ms": "1"}


class Reply(NamedTuple):
    body: object
    status: int = 200
    headers: dict = SOON


def says(content, finish="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    usage = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}
    return Reply({"choices": [{**choice, "finish_reason": finish}], "usage": usage})


def fails(status, message="No.", headers=SOON):
    return Reply({"error": {"message": message, "code": status}}, status, headers)


def position_in(prompt):
    found = re.findall(r"was ([\d ]+): (\d) exact and (\d)", prompt)
    turns = (Turn(tuple(map(int, row.split())), int(a), int(b)) for row, a, b in found)
    return Position(SMALL, tuple(turns))


def first_fit(prompt):
    return says("Guess: " + " ".join(map(str, candidates(position_in(prompt)).first())))


class Provider(ThreadingHTTPServer):
    """It gives the `replies` first, and then whatever `play` makes of the prompt."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.play, self.requests = [], first_fit, []
        self.gate = threading.Event()

    @property
    def prompts(self):
        return [body["messages"][0]["content"] for _, _, body in self.requests]

    def event_file(self, folder, fields="", top="games = 4"):
        path = folder / "event.toml"
        bot = f'Small = {{model = "tiny", url = "{self.url}"{fields and ", " + fields}}}'
        path.write_text(f"{top}\nsetup = {{pegs = 3, colours = 3}}\n[bots]\n{bot}\n")
        return path

    def handle_error(self, *_):
        """The arena hangs up on a request that it no longer wants."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers, body))
        prompt = body["messages"][0]["content"]
        reply = server.replies.pop(0) if server.replies else server.play(prompt)
        if reply is None:
            self.close_connection = True
            return
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(data), **reply.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
