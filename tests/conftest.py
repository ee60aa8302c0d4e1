import gc

import pytest
from hypothesis import settings

from tests.cluster import Cluster
from tests.support import running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# With so many modules loaded, Python's usual pace of looking for garbage is costly.
gc.set_threshold(100_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files that use the browser come last, and otherwise the largest come first.

    Once Playwright has started it keeps an event loop running, beside which no test can run its
    own. Ending on small files lets the workers of a parallel run finish together.
    """
    with_browser = {item.path for item in items if "browser" in item.fixturenames}
    items.sort(key=lambda item: (item.path in with_browser, -item.path.stat().st_size, item.path))
    gc.freeze()


@pytest.fixture(scope="session")
def server_url():
    """The address of one real server with the default settings."""
    with running_server() as (url, _):
        yield url


@pytest.fixture(scope="session")
def shared_cluster():
    """As the test before left it, or not yet started. Call its `restore`, or take `cluster`."""
    with Cluster() as shared:
        yield shared


@pytest.fixture
def cluster(shared_cluster):
    """A Dask scheduler with two workers."""
    shared_cluster.restore(workers=2)
    return shared_cluster


@pytest.fixture(scope="session")
def browser():
    """One Chromium for all tests. In it, games.test is this machine, but not a secure context."""
    from scripts.browser import chromium

    with chromium("--disable-gpu", "--host-resolver-rules=MAP games.test 127.0.0.1") as launched:
        yield launched
