"""A whole league in the arena's image, confined as deploy/league/compose.yaml confines it."""

import io
import os
import re
import tempfile
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urljoin

import httpx
import yaml

from scripts.containers import ROOT, Container, Image, check, check_soon, output

EXAMPLES = ROOT / "examples"
EVENT = """
join_word = "tangerine"
out = "results"
entries = "submissions"
games = 10
anonymous = false
move_time = 60
setup = {pegs = 3, colours = 3, max_guesses = 27}
"""
JAVA = """
import java.util.Scanner;

public class Bot {
    public static void main(String[] arguments) {
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            in.nextLine();
            for (int row = 0; ; row++) {
                System.out.printf("%d %d %d%n", row / 9 + 1, row / 3 % 3 + 1, row % 3 + 1);
                if (in.nextLine().startsWith("3")) break;
            }
        }
    }
}
"""
# This script prints the secrets that it can reach. It is put in front of a bot, which then plays
# only if it reached none.
NOSY = """
import glob, socket, sys

found = []
secrets = {"key": "results/key*", "links": "results/links.csv", "rival": "submissions/Ann*"}
for what, path in secrets.items():
    if glob.glob(f"/league/{path}") or glob.glob(f"/proc/*/root/league/{path}"):
        found.append(what)
if socket.socket().connect_ex(("127.0.0.1", PORT)) == 0:
    found.append("desk")
if found:
    print(*found)
    sys.exit()
"""


def zipped(description: str, name: str, source: str) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("bot.toml", description)
        archive.writestr(name, source)
    return data.getvalue()


def example(name: str, description: str, before: str = "") -> bytes:
    return zipped(description, name, before + (EXAMPLES / name).read_text())


def compose_options() -> list[str]:
    desk = yaml.safe_load((ROOT / "deploy/league/compose.yaml").read_text())["services"]["desk"]
    lists = ("tmpfs", "cap_drop", "security_opt")
    options = [f"--{name.replace('_', '-')}={value}" for name in lists for value in desk[name]]
    return [*options, f"--read-only={desk['read_only']}"]


def join(client: httpx.Client, word: str, name: str) -> str | None:
    """Join the league, and return the path of the entrant's private page, or None if refused."""
    reply = client.post("/join", data={"word": word, "name": name})
    return reply.next_request.url.path if reply.next_request else None


def by_form(client: httpx.Client, link: str, data: bytes) -> None:
    page = client.get(link).text
    [form], [field] = re.findall("<form[^>]*>", page), re.findall('<input[^>]*"file"[^>]*>', page)
    address = urljoin(link, "".join(re.findall('action="([^"]*)"', form)))
    [name] = re.findall('name="([^"]*)"', field)
    check("the form takes it", not client.post(address, files={name: ("bot.zip", data)}).is_error)


def by_curl(client: httpx.Client, link: str, data: bytes) -> str:
    """Hand in a zip with curl, and return the reply's status code."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "bot.zip")).write_bytes(data)
        quiet = [
            "--silent",
            "--noproxy",
            "*",
            "--output",
            os.devnull,
            "--write-out",
            "%{http_code}",
        ]
        return output("curl", *quiet, "-T", file, str(client.base_url.join(f"{link}entry/")))


def check_played(client: httpx.Client, link: str, tries: int, what: str) -> None:
    def is_decided() -> bool:
        status.update(client.get(f"{link}status.json").json())
        return status["state"] == "refused" or (status["state"], status["tries"]) == (
            "played",
            tries,
        )

    status: dict[str, object] = {}
    check_soon(f"{what} is looked at", is_decided)
    check(f"{what} plays: {status}", status["state"] == "played" and status["points"])


def edit_event(container: Container, text: str) -> None:
    container.shell("cat > .edited && mv .edited event.toml", text)


def check_starter(container: Container, client: httpx.Client) -> None:
    [word] = re.findall('^join_word = "(.*)"', container.shell("cat event.toml"), re.MULTILINE)
    link = join(client, word, "First")
    check("an empty volume gets a league that its word opens", link)
    player = (EXAMPLES / "contests/league/submissions/lowest/player.py").read_bytes()
    client.put(f"{link}entry/player.py", content=player).raise_for_status()
    check_played(client, str(link), 1, "a bare player.py")
    check("models can be asked", container.execute(["python", "-c", "import openai"]) == 0)
    container.shell("cd /tmp && echo '#include <vector>\nint main() {}' | c++ -x c++ -")


def check_final(container: Container, client: httpx.Client) -> None:
    check("the term is not final", not client.get("/standings.json").json()["final"])
    deadline = datetime.now(UTC) + timedelta(seconds=5)
    edit_event(container, f"deadline = {deadline.isoformat()}{EVENT}")
    check_soon("the final is published", lambda: client.get("/standings.json").json()["final"])
    solved = {bot["name"]: bot["solved"] for bot in client.get("/standings.json").json()["bots"]}
    check(f"each cracks every code: {solved}", solved["Ann"] == solved["Bo"] == 10)


def check_league(image: Image) -> None:
    with image.volume() as volume:
        options = [*compose_options(), f"--volume={volume}:/league"]
        with image.serving(options) as (container, client):
            check_starter(container, client)
            edit_event(container, EVENT)
            check_soon("an edited word is taken up", lambda: join(client, "tangerine", "Test"))
            ann, bo, nosy = (str(join(client, "tangerine", name)) for name in ("Ann", "Bo", "Nosy"))
            by_form(client, ann, example("bot.py", 'run = "python3 bot.py"'))
            check_played(client, ann, 1, "Python")
            by_form(client, bo, example("bot.mjs", 'run = "node bot.mjs"'))
            check_played(client, bo, 1, "JavaScript")

            prying = NOSY.replace("PORT", str(client.base_url.port))
            outside = container.shell("python3 -", prying)
            check("outside the sandbox, a nosy bot finds all", outside == "key links rival desk")
            by_form(client, nosy, example("bot.py", 'run = "python3 bot.py"', prying))
            check_played(client, nosy, 1, "a bot that plays only if it finds none of those")

            lines = 'protocol = "lines"\n'
            c = example("lines_bot.c", f'{lines}build = "cc -o bot lines_bot.c"\nrun = "./bot"')
            java = zipped(f'{lines}build = "javac Bot.java"\nrun = "java Bot"', "Bot.java", JAVA)
            statuses = by_curl(client, ann, c), by_curl(client, bo, java)
            container.signal("KILL")
            check("curl hands in twice, just before a kill", statuses == ("202", "202"))

        with image.serving(options) as (container, client):
            check_played(client, ann, 2, "C")
            check_played(client, bo, 2, "Java")
            check_final(container, client)
            check("a late hand-in is refused", by_curl(client, ann, java) == "403")
            container.signal("TERM")
            check("SIGTERM stops it within Docker's 10 s", container.process.wait(10) in (0, 143))
