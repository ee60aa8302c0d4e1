"""What pip installs serves the whole game, away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import httpx
import pytest

from tests.support import ROOT, running_server

PACKAGES = ["engine", "wire", "api", "arena", "cli"]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree as it is now, committed or not."""
    copy = tmp_path_factory.mktemp("repository")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    settings = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=0"]
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", *settings, "commit", "--no-verify", "--message", "Test", cwd=copy)
    return copy


def build_wheel(repository, folder):
    # This goes by way of the sdist. Isolation would download the build's tools twice over.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=repository)
    [wheel] = folder.glob("*.whl")
    return wheel


def install(requirement, folder):
    """Install into a new environment, and return its site-packages."""
    venv.create(folder, symlinks=True)
    [site_packages] = folder.glob("lib/*/site-packages")
    # Borrow the dependencies. Python follows no further .pth file from there, so the checkout's
    # editable install stays out of sight.
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--python", folder, "install", "--ignore-installed"]
    run(*pip, "--no-deps", "--no-compile", "--no-build-isolation", requirement, cwd=folder)
    return site_packages


def files_in(folder):
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves_outside_the_checkout(repository, tmp_path, source):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        requirement = build_wheel(repository, tmp_path / "dist")
    site_packages = install(requirement, tmp_path / "venv")

    for name in PACKAGES:
        package = Path(f"codebreaker_{name}")
        assert files_in(repository / name / package) <= files_in(site_packages / package)
    assert files_in(repository / "client") == files_in(site_packages / "codebreaker_api" / "client")

    (site_packages / "codebreaker_api" / "client" / "installed.txt").write_text("installed")
    with (
        running_server(command=[tmp_path / "venv/bin/codebreaker"], cwd=tmp_path) as (url, _),
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        assert client.get("/installed.txt").text == "installed"
        assert client.get("/").content == (repository / "client" / "index.html").read_bytes()
        assert client.get("/docs/assets/swagger-ui.css").is_success
        game = client.post("/v1/play", json={"seed": 7, "guesses": ["6214"]}).json()
        assert game["status"] == "won"


@pytest.mark.parametrize(
    ("file", "form"), [("Dockerfile", "ARG VERSION={}\n"), ("deploy/kubernetes.yaml", ":{}\n")]
)
def test_the_image_carries_the_packages_version(file, form):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert form.format(version) in (ROOT / file).read_text()
