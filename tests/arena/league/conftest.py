import pytest

from codebreaker_arena.run import intake
from tests.arena.league.leagues import TREES, League


@pytest.fixture(autouse=True)
def no_wait_for_quiet(monkeypatch):
    monkeypatch.setattr(intake, "_QUIET_SECONDS", 0)


@pytest.fixture
def league(tmp_path):
    """Its entries are strategy files."""
    return League(tmp_path / "league", TREES)


@pytest.fixture
def programs(tmp_path):
    """A league whose entries run under a harness, in the sandbox."""
    return League(tmp_path / "league")


@pytest.fixture
def clock(monkeypatch):
    """A list whose last item is the time at which hand-ins are taken."""
    times = [intake._now()]
    monkeypatch.setattr(intake, "_now", lambda: times[-1])
    return times
