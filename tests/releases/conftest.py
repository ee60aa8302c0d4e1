import pytest

from tests.command import run_command


@pytest.fixture
def stored(release, tmp_path):
    """A copy of all that the release's command wrote, with the inputs that it was given."""
    return release.unpack("stored", tmp_path)


@pytest.fixture
def codebreaker(stored):
    def run(*arguments):
        done = run_command(*arguments, cwd=stored)
        assert done.returncode == 0, done.stderr
        return done

    return run
