import contextlib
import functools
import shutil

import pytest

from tests.client.hosts import hosting
from tests.client.player import PHONE, Player
from tests.client.tabs import BLANK, SpareTabs, Tab
from tests.releases.catalogue import RELEASES
from tests.support import ROOT

DEFAULTS = {"service_workers": "block", "reduced_motion": "reduce", "viewport": PHONE}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The page, with each release beside it, as in release1/, where they share its storage."""
    folder = shutil.copytree(ROOT / "client", tmp_path_factory.mktemp("site"), dirs_exist_ok=True)
    for release in RELEASES:
        release.unpack("page", folder / str(release))
    (folder / BLANK).touch()
    with hosting(folder) as host:
        yield host


@pytest.fixture(scope="session")
def spare_tabs(browser, site):
    return SpareTabs(browser, site.url)


@pytest.fixture
def open_page(browser, site, spare_tabs, request):
    """Opens the page with nothing stored. An uncaught error or a policy breach fails the test.

    With a `config` the page has a real API. Without one no server is started.
    """
    tabs = []

    def open_page(link="", *, url=site.url, config=None, time=None, script="", **options):
        options = DEFAULTS | options
        site.config = config
        if config is not None:
            site.config = {"api": request.getfixturevalue("server_url"), **config}
        if url == site.url and not time and options["service_workers"] == "block":
            tab = stack.enter_context(spare_tabs.lend(options, script))
        else:
            tab = Tab(browser, options)
            stack.enter_context(tab.context)
            if script:
                tab.context.add_init_script(script)
            if time:
                tab.context.clock.install(time=0)
                tab.context.clock.pause_at(time)
        tabs.append(tab)
        return Player(tab.page, url).visit(link)

    with contextlib.ExitStack() as stack:
        yield open_page
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture(params=["device", "server"])
def open_with_each_scorer(request, open_page):
    return functools.partial(open_page, config={"scorer": request.param})


@pytest.fixture(scope="session")
def modules(browser, site):
    """One tab for all the tests that only call the page's modules."""
    with browser.new_context(**DEFAULTS) as context:
        page = context.new_page()
        page.goto(site.url + BLANK)
        yield Player(page, site.url)


@pytest.fixture
def static_host(tmp_path):
    """A copy of the page that the test may change, under a sub-path, with no API."""
    with hosting(tmp_path) as host:
        host.files = shutil.copytree(ROOT / "client", tmp_path / "play" / "here")
        host.url += "play/here/"
        host.insecure_url = host.url.replace("127.0.0.1", "games.test")
        yield host
