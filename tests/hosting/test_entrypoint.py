import os
import shutil
import subprocess

import pytest

from tests.support import ROOT

V3, V2 = "x86-64-v3", "x86-64-v2"


@pytest.mark.parametrize(
    ("built", "supported", "chosen"),
    [([V3, V2], [V3, V2], V3), ([V3, V2], [V2], V2), ([V2], [V3, V2], V2), ([], [V3, V2], "")],
    ids=["a current machine", "an old one", "built under emulation", "built with no level"],
)
def test_it_takes_the_best_level_that_was_built_and_can_run(tmp_path, built, supported, chosen):
    entrypoint = shutil.copy(ROOT / "deploy" / "entrypoint.sh", tmp_path)
    (tmp_path / "levels").write_text("\n".join(built))
    lines = [
        f"{level} (supported, searched)" if level in supported else level for level in (V3, V2)
    ]
    (tmp_path / "ld.so").write_text("#!/bin/sh\n" + "".join(f"echo '{line}'\n" for line in lines))
    (tmp_path / "ld.so").chmod(0o755)
    command = ["sh", entrypoint, "printenv", "NUMBA_CPU_NAME"]
    done = subprocess.run(command, env={"PATH": f"{tmp_path}:{os.defpath}"}, capture_output=True)
    assert (done.stdout.decode().strip(), done.stderr) == (chosen, b"")
