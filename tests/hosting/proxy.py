"""Real nginx with the shipped configuration, and real replicas with the shipped settings."""

import contextlib
import os
import re
import shutil
import subprocess

import httpx
import yaml

from scripts.ports import reserve_port
from tests.api.helpers import wait_for
from tests.support import ROOT, local_client, running_server

COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
SETTINGS = COMPOSE["services"]["game"]["environment"]
PREFIX = SETTINGS["CODEBREAKER_ROOT_PATH"]
LISTEN = "listen {};".format(COMPOSE["services"]["proxy"]["ports"][0].rpartition(":")[2])
FROM_A_PAGE = {"Origin": "https://games.test"}


def running_replica():
    return running_server("--host", "127.0.0.1", env=SETTINGS)


@contextlib.contextmanager
def running_nginx(folder, replica_urls):
    """Yields a client for the sub-path. Only the port, /tmp and the replicas' addresses differ."""
    port = reserve_port()
    shipped = (ROOT / "deploy" / "nginx.conf").read_text()
    assert LISTEN in shipped
    text = shipped.replace("/tmp/", f"{folder}/").replace(LISTEN, f"listen 127.0.0.1:{port};")
    (folder / "nginx.conf").write_text(text)
    replicas = (ROOT / "deploy" / "replicas.conf").read_text()
    [options] = re.findall(r"^server \S+ resolve(.*;)", replicas, re.MULTILINE)
    (folder / "replicas.conf").write_text(
        "".join(f"server {url.removeprefix('http://')}{options}\n" for url in replica_urls)
    )
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    # Root's workers would run as a user who cannot enter the folder.
    directives = "daemon off; user root;" if os.geteuid() == 0 else "daemon off;"
    command = [nginx, "-e", "stderr", "-c", folder / "nginx.conf", "-g", directives]
    url = f"http://127.0.0.1:{port}{PREFIX}"
    with (
        (folder / "log").open("a") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
        local_client(url, headers=FROM_A_PAGE, timeout=180) as client,
    ):

        def answers():
            assert process.poll() is None, (folder / "log").read_text()
            with contextlib.suppress(httpx.TransportError):
                return client.get(client.base_url.join("/"))

        try:
            wait_for(answers)
            yield client
        finally:
            process.terminate()
