import subprocess

import pytest

from tests.support import CODEBREAKER


@pytest.fixture
def stored(release, tmp_path):
    """A copy of all that the release's command wrote, with the inputs that it was given."""
    return release.unpack("stored", tmp_path)


@pytest.fixture
def codebreaker(stored):
    def run(*arguments):
        command = [*CODEBREAKER, *arguments]
        done = subprocess.run(command, cwd=stored, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    return run
