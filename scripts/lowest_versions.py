"""Run the tests on the lowest version of each dependency that pyproject.toml allows.

    .venv/bin/python -m scripts.lowest_versions [ARGUMENTS FOR PYTEST]

It works in a temporary environment. `scripts/dev.py test` installs uv and the tests' programs.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = [sys.executable, "-m", "uv", "--quiet"]
# These extras hold tools, whose versions are no promise to users.
TOOLS = {"dev", "fuzz"}


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [f"--extra={name}" for name in project["optional-dependencies"].keys() - TOOLS]
    with tempfile.TemporaryDirectory() as folder:
        python, lowest = f"{folder}/bin/python", f"{folder}/lowest.txt"
        resolution = ["--resolution=lowest-direct", "--only-binary=:all:", "-o", lowest]
        for command in (
            [*UV, "venv", "--python", sys.executable, folder],
            [*UV, "pip", "compile", "--python", python, *resolution, *extras, "pyproject.toml"],
            [*UV, "pip", "install", "--python", python, "-c", lowest, "-e", ".[dev]"],
            [*UV[:-1], "pip", "list", "--python", python],
            [python, "-m", "pytest", *sys.argv[1:]],
        ):
            if status := subprocess.call(command, cwd=ROOT):
                sys.exit(status)


if __name__ == "__main__":
    main()
