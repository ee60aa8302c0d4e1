"""Building and running the images, with Docker or with podman, which takes the same options."""

import contextlib
import json
import secrets
import shutil
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from scripts.ports import reserve_port

ROOT = Path(__file__).resolve().parent.parent
STAND_IN = "localhost/code-breaker-stand-in"
PATIENCE_SECONDS = 180
# With these, podman also works where it may neither raise a limit nor set up a network.
PODMAN_OPTIONS = ("--network=host", "--ulimit=nofile=4096:4096", "--ulimit=nproc=4096:4096")


def check(claim: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def check_soon(claim: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (has_held := holds()) and time.monotonic() < deadline:
        time.sleep(0.2)
    check(claim, has_held)


def is_healthy(client: httpx.Client) -> bool:
    with contextlib.suppress(httpx.TransportError):
        return client.get("/healthz").is_success
    return False


def output(*command: str | Path, stdin: str = "") -> str:
    return subprocess.check_output(command, text=True, input=stdin).strip()


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


class Container(NamedTuple):
    """A running container. `process` ends when the container does, with the same status."""

    engine: Sequence[str]
    name: str
    process: subprocess.Popen[bytes]

    def execute(self, command: Sequence[str]) -> int:
        return subprocess.call([*self.engine, "exec", self.name, *command])

    def shell(self, script: str, stdin: str = "") -> str:
        return output(*self.engine, "exec", "-i", self.name, "sh", "-c", script, stdin=stdin)

    def signal(self, name: str) -> None:
        output(*self.engine, "kill", f"--signal={name}", self.name)


class Image:
    def __init__(self, engine: str, target: str) -> None:
        self._is_podman = engine == "podman"
        self._engine = ["podman", "--runtime=runc"] if self._is_podman else [engine]
        self._target = target
        self._name = f"localhost/code-breaker-check-{target}"

    def build(self, base: str | None) -> None:
        # The game is built with no target, to show that a plain build gives it.
        options = [] if self._target == "game" else [f"--target={self._target}"]
        if self._is_podman:
            base = base or _stand_in()
            # podman's default image format has no health check.
            options += [*PODMAN_OPTIONS, "--format=docker"]
        options += [f"--build-arg=BASE={base}"] if base else []
        subprocess.check_call([*self._engine, "build", *options, "--tag", self._name, ROOT])

    def config(self) -> dict[str, Any]:
        """What the image says of itself: its user, command, health check and so on."""
        [image] = json.loads(output(*self._engine, "image", "inspect", self._name))
        return {"Healthcheck": image.get("Healthcheck"), **image["Config"]}

    @contextlib.contextmanager
    def volume(self) -> Iterator[str]:
        name = output(*self._engine, "volume", "create", _new_name())
        try:
            yield name
        finally:
            output(*self._engine, "volume", "rm", name)

    @contextlib.contextmanager
    def serving(
        self, options: Sequence[str], port_variable: str = "CODEBREAKER_PORT"
    ) -> Iterator[tuple[Container, httpx.Client]]:
        """Run the image's default command, and yield once it answers on loopback."""
        name, port = _new_name(), reserve_port()
        # podman would give a read-only container a few folders to write in, as Docker does not.
        own = [*PODMAN_OPTIONS, "--env=CODEBREAKER_HOST=127.0.0.1", "--read-only-tmpfs=false"]
        own = own if self._is_podman else [f"--publish=127.0.0.1:{port}:{port}"]
        run = [*self._engine, "run", f"--name={name}", f"--env={port_variable}={port}"]
        # The health check is run once by hand below, because podman's timer needs systemd.
        run.append("--no-healthcheck")
        url = f"http://127.0.0.1:{port}"
        with (
            subprocess.Popen([*run, *own, *options, self._name]) as process,
            httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS) as client,
        ):
            try:
                check_soon("it starts", lambda: is_healthy(client) or process.poll() is not None)
                check("it answers", process.poll() is None)
                container = Container(self._engine, name, process)
                is_passed = container.execute(self.config()["Healthcheck"]["Test"][1:]) == 0
                check(f"the health check follows {port_variable}", is_passed)
                yield container, client
            finally:
                succeeds(*self._engine, "rm", "--force", name)


def find_engine() -> str:
    if shutil.which("docker") and succeeds("docker", "info"):
        return "docker"
    if shutil.which("podman"):
        return "podman"
    sys.exit("This needs a running Docker engine, or else podman, runc and debootstrap.")


def _new_name() -> str:
    return f"code-breaker-check-{secrets.token_hex(4)}"


def _stand_in() -> str:
    """Debian with Python 3.11, which is all that the Dockerfile asks of its base."""
    if succeeds("podman", "image", "exists", STAND_IN):
        return STAND_IN
    if not shutil.which("debootstrap"):
        sys.exit("Install debootstrap, or name an image to pull with --base.")
    packages = "--include=python3,python3-venv,python3-pip,python-is-python3,ca-certificates"
    with tempfile.TemporaryDirectory() as folder:
        root, packed = Path(folder, "root"), Path(folder, "root.tar")
        subprocess.check_call(["debootstrap", "--variant=minbase", packages, "bookworm", root])
        shutil.rmtree(root / "var/cache/apt/archives")
        # This machine may trust a proxy's certificate, which the build then needs too.
        if trusted := ssl.get_default_verify_paths().cafile:
            shutil.copy(trusted, root / "etc/ssl/certs/ca-certificates.crt")
        output("tar", "--create", "--file", packed, "--directory", root, ".")
        path = "ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
        output("podman", "import", "--change", path, packed, STAND_IN)
    return STAND_IN
