"""A command says so while it compiles the solver, and only then."""

import os
import subprocess

import pytest

from codebreaker_engine.solver import warm_up
from codebreaker_engine.solver.kernels.notice import NOTICE
from tests.support import CODEBREAKER

EVENT = "arena run --bot first=builtin:first_fit --games 2 --pegs 3 --colours 3 --out event"


@pytest.mark.parametrize(
    "command",
    [
        "hint 1122=1,0 --strategy knuth",
        "solve --pegs 3 --colours 3 --out tree.json",
        "arena check builtin:knuth",
        EVENT,
    ],
)
def test_a_command_says_that_it_compiles(command, tmp_path):
    with subprocess.Popen(
        [*CODEBREAKER, *command.split()],
        cwd=tmp_path,
        env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "TMPDIR": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        has_said_so = f"{NOTICE}\n" in process.stderr
        process.kill()
    assert has_said_so


def test_an_event_with_a_compiled_solver_does_not_speak_of_compiling(tmp_path):
    warm_up()
    command = [*CODEBREAKER, *EVENT.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "compil" not in done.stderr.lower()
