"""Static hosts for the page, as cheap as can be: every test loads some sixty files."""

import contextlib
import functools
import http.server
import json
import threading


class Handler(http.server.SimpleHTTPRequestHandler):
    """Like many static hosts, it lets browsers keep files for a while without asking again."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.server
        if host.stalls_on(self.path):
            host.stopped.wait()
        if host.is_down or host.stopped.is_set():
            self.close_connection = True
        elif host.config is not None and self.path.endswith("/config.json"):
            body = json.dumps(host.config).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        else:
            super().do_GET()

    def end_headers(self):
        # A test may change the config between two visits.
        is_config = self.path == "/config.json"
        self.send_header("Cache-Control", "no-store" if is_config else "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(http.server.ThreadingHTTPServer):
    request_queue_size = 64
    is_down = False
    config = None

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.stopped = threading.Event()
        self.stalls_on = lambda path: False

    def handle_error(self, *_):
        """A closed tab resets its connections."""


@contextlib.contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.stopped.set()
            host.shutdown()
