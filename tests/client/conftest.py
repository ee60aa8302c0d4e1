import functools
import shutil

import pytest

from scripts.browser import chromium
from tests.client.hosts import hosting
from tests.client.player import PHONE, Player
from tests.releases.catalogue import RELEASES
from tests.support import ROOT

DEFAULTS = {"service_workers": "block", "reduced_motion": "reduce", "viewport": PHONE}


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot have.
@pytest.fixture(scope="module")
def browser():
    with chromium("--disable-gpu", "--host-resolver-rules=MAP games.test 127.0.0.1") as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The page, with each release beside it, as in release1/, where they share its storage."""
    folder = shutil.copytree(ROOT / "client", tmp_path_factory.mktemp("site"), dirs_exist_ok=True)
    for release in RELEASES:
        release.unpack("page", folder / str(release))
    with hosting(folder) as host:
        yield host


@pytest.fixture
def open_page(browser, site, request):
    """Opens the page in a new profile. An uncaught error or a policy breach fails the test.

    With a `config` the page has a real API. Without one no server is started.
    """
    contexts = []
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    def open_page(link="", *, url=site.url, config=None, time=None, script="", **options):
        context = browser.new_context(**{**DEFAULTS, **options})
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_breach)
        if script:
            context.add_init_script(script)
        site.config = config
        if config is not None:
            site.config = {"api": request.getfixturevalue("server_url"), **config}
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


@pytest.fixture(scope="module")
def modules(browser, site):
    """One tab for all the tests that only call the page's modules."""
    with browser.new_context(**DEFAULTS) as context:
        page = context.new_page()
        page.goto(f"{site.url}js/")
        yield Player(page, site.url)


@pytest.fixture
def static_host(tmp_path):
    """A copy of the page that the test may change, under a sub-path, with no API."""
    with hosting(tmp_path) as host:
        host.files = shutil.copytree(ROOT / "client", tmp_path / "play" / "here")
        host.url += "play/here/"
        host.insecure_url = host.url.replace("127.0.0.1", "games.test")
        yield host
