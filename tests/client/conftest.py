import functools
import http.server
import shutil
import threading
from types import SimpleNamespace

import pytest

from scripts.browser import chromium
from tests.client.player import Player
from tests.support import ROOT


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot have.
@pytest.fixture(scope="module")
def browser():
    with chromium("--host-resolver-rules=MAP games.test 127.0.0.1") as browser:
        yield browser


@pytest.fixture
def open_page(browser, server_url):
    """Opens the page in a new profile. An uncaught error or a policy breach fails the test."""
    contexts = []
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    def open_page(link="", *, url=f"{server_url}/", config=None, time=None, script="", **options):
        context = browser.new_context(
            **{"service_workers": "block", "reduced_motion": "reduce", **options}
        )
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_breach)
        if script:
            context.add_init_script(script)
        if config:
            whole = {"api": "./", "analytics": True, **config}
            context.route("**/config.json", lambda route: route.fulfill(json=whole))
        if time:
            context.clock.install(time=0)
            context.clock.pause_at(time)
        return Player(context.new_page(), url).visit(link)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=["device", "server"])
def open_with_each_scorer(request, open_page):
    return functools.partial(open_page, config={"scorer": request.param})


class CachingHandler(http.server.SimpleHTTPRequestHandler):
    """Like many static hosts, it lets browsers keep files for a while without asking again."""

    def do_GET(self):
        if not self.server.is_down:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


class StaticServer(http.server.ThreadingHTTPServer):
    request_queue_size = 64
    is_down = False


@pytest.fixture
def static_host(tmp_path):
    """A copy of the page under a sub-path, with no API."""
    files = shutil.copytree(ROOT / "client", tmp_path / "play" / "here")
    handler = functools.partial(CachingHandler, directory=tmp_path)
    with StaticServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        path = f":{server.server_port}/play/here/"
        yield SimpleNamespace(
            server=server,
            files=files,
            url=f"http://127.0.0.1{path}",
            insecure_url=f"http://games.test{path}",
        )
        server.shutdown()
