"""The kernel cache, in fresh processes. A small kernel stands for all, but in the first test."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from codebreaker_engine.solver import warm_up
from codebreaker_engine.solver.kernels import notice
from codebreaker_engine.solver.kernels.notice import NOTICE
from codebreaker_engine.solver.kernels.parts import best_splitting_candidate
from tests.support import ROOT

USE_ONE_KERNEL = """
from codebreaker_engine import Setup
from codebreaker_engine.counting.packed import pack_codes
from codebreaker_engine.solver.kernels.clues import rule_of
from codebreaker_engine.solver.kernels.parts import best_splitting_candidate as kernel
assert kernel(rule_of(Setup(2, 2)), pack_codes(Setup(2, 2))) == (0, 3)
print("loaded" if kernel.stats.cache_hits else "compiled")
"""

USE_EVERYTHING = """
from numba.core import event
from codebreaker_engine import STRATEGIES, Position, Setup, hint, review
from codebreaker_engine.solver import warm_up
from codebreaker_engine.solver.exact import search
warm_up()
assert search.settle.stats.cache_hits
with event.install_recorder("numba:compiler_lock") as compiler:
    for setup in Setup(max_guesses=3), Setup(4, 16), Setup(3, 9, False, False), Setup(hard=True):
        position = Position(setup).after(range(1, setup.pegs + 1), 1, 1)
        for strategy in STRATEGIES:
            hint(position, strategy)
        review(position if setup.hard else position.after(range(2, setup.pegs + 2), 0, 2))
    hint(Position(Setup(8, 10)).after(range(1, 9), 1, 4))
print(len(compiler.buffer))
"""


def run(program, **variables):
    env = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    result = subprocess.run(
        [sys.executable, "-c", program], env=env, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    outcome = result.stdout.strip()
    assert result.stderr == (f"{NOTICE}\n" if outcome == "compiled" else "")
    return outcome


def test_a_second_process_loads_every_kernel_while_it_warms_up():
    warm_up()
    assert run(USE_EVERYTHING) == "0"


def test_a_programs_own_numba_functions_bring_no_notice():
    imports = "import numba, codebreaker_engine.solver.kernels.parts"
    assert run(f"{imports}; print(numba.njit(lambda: 7)())") == "7"


def test_each_wait_has_one_notice(monkeypatch, caplog):
    listener = notice.CompilingNotice()
    compiling = SimpleNamespace(data={"dispatcher": best_splitting_candidate})
    start, end, notices = listener.on_start, listener.on_end, []
    # A slow kernel with a helper inside it, a second kernel at once, and a third after a pause.
    steps = {0: start, 20: start, 21: end, 40: end, 41: start, 42: end, 60: start}
    for now, step in steps.items():
        monkeypatch.setattr(notice, "time", SimpleNamespace(monotonic=lambda now=now: now))
        step(compiling)
        notices.append(len(caplog.records))
    assert notices == [1, 1, 1, 1, 1, 1, 2]


@pytest.fixture
def engine_copy(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "engine", tmp_path / "engine", ignore=ignored)


def test_a_change_to_a_helper_or_a_damaged_cache_compiles_again(engine_copy, tmp_path):
    def use():
        return run(USE_ONE_KERNEL, PYTHONPATH=engine_copy, NUMBA_CACHE_DIR=tmp_path / "cache")

    assert [use(), use()] == ["compiled", "loaded"]
    for changed, outcome in ("hints/best.py", "loaded"), ("kernels/table.py", "compiled"):
        with (engine_copy / "codebreaker_engine/solver" / changed).open("a") as source:
            source.write("# changed\n")
        assert use() == outcome
    for file in (tmp_path / "cache").rglob("*.nb?"):
        file.write_bytes(b"damaged")
    assert [use(), use()] == ["compiled", "loaded"]


def test_no_folder_needs_to_be_writable(engine_copy, tmp_path):
    # Files in the folders' places stop root too, as permissions would not.
    blocked = engine_copy / "codebreaker_engine/solver/__pycache__"
    blocked.touch()
    for named in ("", blocked / "numba"):
        variables = {"PYTHONPATH": engine_copy, "XDG_CACHE_HOME": blocked, "NUMBA_CACHE_DIR": named}
        assert run(USE_ONE_KERNEL, **variables) == "compiled"
    assert not list(tmp_path.rglob("*.nbi"))
