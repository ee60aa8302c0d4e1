import functools

import pytest

from tests.command import run_command


@pytest.fixture
def codebreaker(tmp_path):
    """Runs the command in an empty folder."""
    return functools.partial(run_command, cwd=tmp_path)
