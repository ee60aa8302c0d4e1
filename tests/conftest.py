import pytest
from hypothesis import settings

from tests.support import running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server_url():
    """The address of one real server with the default settings."""
    with running_server() as (url, _):
        yield url
