import contextlib
import functools
import shutil

import pytest

from tests.client.hosts import hosting
from tests.client.modules import Modules
from tests.client.player import PATIENCE, PHONE, Player
from tests.releases.catalogue import RELEASES
from tests.support import ROOT

DEFAULTS = {"service_workers": "block", "reduced_motion": "reduce", "viewport": PHONE}


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The page, with each release beside it, as in release1/, and the devices of devices.js."""
    folder = shutil.copytree(ROOT / "client", tmp_path_factory.mktemp("site"), dirs_exist_ok=True)
    for release in RELEASES:
        release.unpack("page", folder / str(release))
    shutil.copy(ROOT / "tests" / "client" / "devices.js", folder)
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with hosting(site_folder) as host:
        yield host


@pytest.fixture
def open_page(browser, site, request):
    """Opens the page in a new profile, so that no test inherits anything from another.

    An uncaught error or a policy breach fails the test. With a `config` the page has a real API.
    Without one no server is started.
    """
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    def open_page(link="", *, url=site.url, config=None, time=None, script="", **options):
        site.config = config
        if config is not None:
            site.config = {"api": request.getfixturevalue("server_url"), **config}
        context = stack.enter_context(browser.new_context(**DEFAULTS | options))
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_breach)
        if script:
            context.add_init_script(script)
        if time:
            context.clock.install(time=0)
            context.clock.pause_at(time)
        return Player(context.new_page(), url).visit(link)

    with contextlib.ExitStack() as stack:
        yield open_page
    assert faults == []


@pytest.fixture(params=["device", "server"])
def open_with_each_scorer(request, open_page):
    return functools.partial(open_page, config={"scorer": request.param})


@pytest.fixture
def modules(site_folder):
    with Modules(site_folder) as node:
        yield node


@pytest.fixture
def static_host(tmp_path):
    """A copy of the page that the test may change, under a sub-path, with no API."""
    with hosting(tmp_path) as host:
        host.files = shutil.copytree(ROOT / "client", tmp_path / "play" / "here")
        host.url += "play/here/"
        host.insecure_url = host.url.replace("127.0.0.1", "games.test")
        yield host
