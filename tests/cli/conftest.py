import subprocess

import pytest

from tests.support import CODEBREAKER


@pytest.fixture
def codebreaker(tmp_path):
    """Runs the command in an empty folder."""

    def run(*arguments, typed=""):
        command = [*CODEBREAKER, *map(str, arguments)]
        result = subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
