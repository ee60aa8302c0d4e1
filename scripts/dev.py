"""Run, test or lint the project, setting up whatever that needs. It needs only Python 3.11.

python3 scripts/dev.py serve [OPTIONS]    the API and the page
python3 scripts/dev.py test [ARGUMENTS]   all tests, in parallel, or pytest with arguments
python3 scripts/dev.py lint               the linters and the type checkers
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
VENV_BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = VENV_BIN / ("python.exe" if os.name == "nt" else "python")
NODE_TOOLS = ROOT / "scripts" / "node"
# Debian keeps nginx here, which is not on an ordinary user's PATH.
SYSTEM_BIN = "/usr/sbin"

# The programs that the tests run, with their packages for apt-get and for Homebrew.
PROGRAMS = {
    "git": ("git", "git"),
    "curl": ("curl", "curl"),
    "node": ("nodejs", "node"),
    "npm": ("npm", "node"),
    "nginx": ("nginx", "nginx"),
    "cc": ("build-essential", "gcc"),
}
# The arena's sandbox is for Linux alone. Its tests run bots in the system's own languages.
SANDBOX_PROGRAMS = {
    "bwrap": "bubblewrap",
    "prlimit": "util-linux",
    "javac": "default-jdk-headless",
    "/usr/bin/python3": "python3",
}


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    program = shutil.which(command[0]) or command[0]
    status = subprocess.call([program, *command[1:]], cwd=cwd)
    if status:
        sys.exit(f"Failed with status {status}: {' '.join(map(str, command))}")


def once(stamp: Path, inputs: list[Path], action: Callable[[], None]) -> None:
    """Do the action unless it was last done here with the same inputs."""
    content = b"".join(os.fsencode(path) + path.read_bytes() for path in inputs)
    digest = hashlib.sha256(content).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        action()
        stamp.write_text(digest)


def install_packages(apt: str, brew: str) -> None:
    if shutil.which("apt-get"):
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        apt_get = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt_get, "update")
        run(*apt_get, "install", "--yes", "--no-install-recommends", apt)
    elif shutil.which("brew"):
        run("brew", "install", brew)
    else:
        sys.exit(f"The tests need {apt}. Install it, then run this command again.")


def set_up_python(target: str, stamp: str) -> None:
    def install() -> None:
        print("Installing the project into .venv ...", flush=True)
        if not shutil.which("pip", path=VENV_BIN):
            run(sys.executable, "-m", "venv", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", target)

    once(VENV / stamp, [ROOT / "pyproject.toml", ROOT / "constraints.txt"], install)


def set_up_tools() -> None:
    set_up_python(".[dev]", "installed-dev")
    os.environ["PATH"] = os.pathsep.join([str(VENV_BIN), os.environ["PATH"], SYSTEM_BIN])
    for program, packages in PROGRAMS.items():
        if not shutil.which(program):
            install_packages(*packages)
    for program, package in SANDBOX_PROGRAMS.items():
        if sys.platform == "linux" and not shutil.which(program):
            install_packages(package, package)
    once(
        NODE_TOOLS / "node_modules" / ".installed",
        [NODE_TOOLS / "package-lock.json"],
        lambda: run("npm", "ci", "--no-audit", "--no-fund", cwd=NODE_TOOLS),
    )


def set_up_browser() -> None:
    """The tests take a Chromium on the PATH, or else Playwright's own."""
    if shutil.which("chromium-headless-shell") or shutil.which("chromium"):
        return
    is_debian = sys.platform == "linux" and "ID=debian" in _os_release()
    if is_debian:
        install_packages("chromium-headless-shell", "chromium")
    else:
        with_libraries = ["--with-deps"] if shutil.which("apt-get") else []
        once(
            VENV / "installed-browser",
            [ROOT / "constraints.txt"],
            lambda: run(PYTHON, "-m", "playwright", "install", *with_libraries, "chromium"),
        )


def _os_release() -> list[str]:
    path = Path("/etc/os-release")
    return path.read_text().splitlines() if path.exists() else []


def become(*command: str | Path) -> None:
    """Hand over to the command, so that it gets the signals and sets the exit status."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def serve(arguments: list[str]) -> None:
    set_up_python(".", "installed")
    become(PYTHON, "-m", "codebreaker_cli", "serve", *arguments)


def test(arguments: list[str]) -> None:
    set_up_tools()
    set_up_browser()
    os.chdir(ROOT)
    # The tests start Python hundreds of times, and each start would compile the project again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not arguments:  # the whole suite is worth sharing out among the cores
        run(PYTHON, "-c", "from codebreaker_engine.solver import warm_up; warm_up()")
        # Tests often wait for a timeout or a frame, so one more worker than cores keeps the cores
        # busy.
        os.environ.setdefault("PYTEST_XDIST_AUTO_NUM_WORKERS", str((os.cpu_count() or 1) + 1))
        arguments = ["--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder"]
    become(PYTHON, "-m", "pytest", *arguments)


def lint(arguments: list[str]) -> None:
    set_up_tools()
    run("ruff", "check", *arguments)
    run("ruff", "format", "--check")
    run("lint-imports")
    run("npm", "run", "--silent", "lint", cwd=NODE_TOOLS)
    run("mypy")
    run("npm", "run", "--silent", "types", cwd=NODE_TOOLS)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit(f"Code Breaker needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    commands = {"serve": serve, "test": test, "lint": lint}
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    main()
