"""One desk, and all that entrants and strangers may send it."""

import io
import re
import socket
import subprocess
import zipfile

import pytest

from tests.arena.desk.desks import WORD, Desk, tree
from tests.arena.entries.packing import zipped
from tests.arena.league.leagues import TREES
from tests.arena.support import KEY, wait_until
from tests.command import run_command

BOTS = 'bots.Baseline = "builtin:first_fit"\n# A secret remark.\n'


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    event = f'join_word = "{WORD}"\n{BOTS}{TREES}'.replace("anonymous = false", "")
    with Desk(tmp_path_factory.mktemp("desk"), event).running() as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def refusal(reply):
    assert reply.headers["content-type"] == "application/problem+json"
    return reply.status_code, reply.json()["error"]


def test_an_entrant_joins_hands_in_by_curl_and_by_form_and_reads_the_feedback(desk, tmp_path):
    link = desk.join("  Zoë   O'Neil ", word=" Tangerine")
    assert re.fullmatch(r"/e/[\w-]{24}/", link)
    assert desk.links()["Zoë O'Neil"]["link"] == link
    nothing = {"state": "none", "tries": 0, "rank": None, "points": None}
    assert desk.status(link).items() > nothing.items()

    files = {"work/Tree.json": tree("123"), "README": "Hello."}
    (tmp_path / "my bot.ZIP").write_bytes(zipped(files))
    curl = ["curl", "-sS", "--noproxy", "*", "-w", "%{http_code}", "-T", tmp_path / "my bot.ZIP"]
    assert subprocess.check_output([*curl, f"{desk.url}{link}/entry/"]).endswith(b"202")
    status = desk.settled(link)
    assert (status["state"], status["tries"], status["rank"]) == ("played", 1, 2)
    assert 0 < status["points"] < 100
    assert "Feedback for <bdi>Zoë O&#39;Neil</bdi>" in desk.client.get(link).text
    assert desk.client.get(f"{link}games.csv").text.count('"Open"') == 3

    reply = desk.client.post(link, files={"file": ("../../tree.json", tree("999"))})
    assert (reply.status_code, reply.headers["location"]) == (303, link)
    refused = desk.settled(link)
    assert "made no legal guess" in refused.pop("detail")
    assert refused.items() < (status | {"state": "refused"}).items()
    assert "Zoë" not in desk.client.get("/").text + desk.client.get("/standings.csv").text
    assert desk.client.get("/standings.json").json()["final"] is False


@pytest.mark.parametrize(
    ("name", "data", "status", "said"),
    [
        ("bot.zip", zipped({"main.py": "print()"}), 422, "No folder in it has 'tree.json'"),
        (
            "bot.zip",
            zipped({"tree.json": tree("1"), "bot.toml": "run ="}),
            422,
            "bot.toml: this is not",
        ),
        ("bot.zip", zipped({"tree.json": tree("1")})[:40], 422, "not a whole zip"),
        ("bot.7z", b"7z\xbc\xaf'\x1c", 422, "We do not read this format"),
        ("tree.json", b"", 422, "It is empty"),
        ("tree.pdf", tree("123"), 422, "a zip that holds tree.json"),
        ("bot.zip", zipped({str(number): "" for number in range(20_001)}), 413, "20,000 files"),
        ("tree.json", b" " * (32 * 2**20 + 1), 413, "at most 32 MB"),
        ("tree.json", iter([b" " * 2**20] * 33), 413, "at most 32 MB"),
    ],
    ids=range(9),
)
def test_a_hand_in_that_cannot_play_is_refused_at_once_and_not_kept(desk, name, data, status, said):
    link = desk.links().get("Bo", {}).get("link") or desk.join("Bo")
    reply = desk.put(link, data, name)
    assert (refusal(reply)[0], said in reply.json()["detail"]) == (status, True)
    assert not list(desk.entries.rglob("Bo*"))


@pytest.mark.parametrize(
    "name",
    [
        "",
        "../up",
        "a/b",
        ".hidden",
        "=1+1",
        "x" * 101,
        "a\0b",
        "baseline",
        "x_12_assignsubmission_file",
    ],
)
def test_a_name_that_could_harm_is_refused(desk, name):
    assert refusal(desk.join(name)) == (422, "invalid_request")


def test_nobody_can_join_as_another(desk):
    desk.join("Cy")
    desk.trees(Di="123")
    assert [refusal(desk.join(name))[0] for name in ("cy", "\uff23y", "DI")] == [422] * 3
    reply = desk.put(desk.join("Cy.tar"), tree("123"))
    assert (reply.status_code, list(desk.entries.glob("Cy.*"))) == (
        202,
        [desk.entries / "Cy.tar.json"],
    )


def test_a_name_stays_text_on_every_page(desk):
    link, name = desk.join("Eve <b>&"), 'Eve <b>&"'
    again = desk.client.post(
        "/join", data={"word": "x", "name": name}, headers={"accept": "text/html"}
    )
    assert (again.status_code, "Eve &lt;b&gt;&amp;&#34;" in again.text) == (403, True)
    assert "<b>&" not in again.text + desk.client.get(link).text


@pytest.mark.parametrize(
    "path", ["/e/unknown/", "/e/unknown/status.json", "/links.csv", "/%2e%2e%2fkey.txt", "/docs"]
)
def test_nothing_private_is_served(desk, path):
    assert refusal(desk.client.get(path)) == (404, "not_found")


def test_a_token_reaches_no_log_referrer_or_cache(desk):
    link = desk.join("Flo")
    replies = [
        desk.client.get(link),
        desk.client.head(link),
        desk.put(link, b""),
        desk.client.delete(link),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 422, 405]
    for reply in replies:
        assert (reply.headers["cache-control"], reply.headers["referrer-policy"]) == (
            "no-store",
            "no-referrer",
        )
    assert link.split("/")[2] not in desk.log.read_text()
    assert (desk.out / "links.csv").stat().st_mode & 0o077 == 0


def test_deleting_a_row_gives_that_entrant_a_new_link(desk):
    old, other = desk.join("Gus"), desk.join("Hal")
    lines = (desk.out / "links.csv").read_text().splitlines()
    (desk.out / "links.csv").write_text("\n".join(line for line in lines if old not in line))
    wait_until(lambda: desk.client.get(old).status_code == 404)
    assert [desk.client.get(link).status_code for link in (desk.links()["Gus"]["link"], other)] == [
        200,
        200,
    ]


def test_the_kit_checks_a_bot_and_holds_no_secret(desk, tmp_path):
    zipfile.ZipFile(io.BytesIO(desk.client.get("/kit.zip").content)).extractall(tmp_path)
    files = {path.name: path.read_text() for path in tmp_path.rglob("*.*")}
    assert files.keys() == {"event.toml", "harness.py", "actor.py"}
    assert not re.search(
        f"{KEY}|{WORD}|hidden.txt|secret remark|Baseline|{desk.folder}|listed", files["event.toml"]
    )
    (tmp_path / "mine.json").write_bytes(tree("123"))
    done = run_command("arena", "check", "mine.json", "--event", "event.toml", cwd=tmp_path)
    assert (done.returncode, done.stdout.count("Ready")) == (0, 2)


def test_a_stalled_upload_is_cut_off_and_holds_up_nobody_else(desk):
    link = desk.join("Ida")
    with socket.create_connection(("127.0.0.1", desk.client.base_url.port), timeout=100) as stalled:
        stalled.sendall(
            b"PUT %bentry/a.zip HTTP/1.1\r\nContent-Length: 99\r\n\r\nPK" % link.encode()
        )
        wait_until(lambda: list(desk.entries.rglob("Ida.zip")))
        assert refusal(desk.put(link, tree("123"))) == (429, "too_many")
        assert desk.put(desk.join("Jo"), tree("123")).status_code == 202
        with pytest.raises(ConnectionError):
            stalled.recv(1) or stalled.sendall(b"." * 2**24)
    wait_until(lambda: desk.put(link, tree("123")).status_code == 202)
    assert not list(desk.entries.rglob("Ida.zip"))


def test_an_older_hand_in_that_is_dated_in_the_future_does_not_hide_a_new_one(desk):
    link = desk.join("Kim")
    desk.trees(Kim="111")
    subprocess.run(["touch", "-d", "tomorrow", desk.entries / "Kim.zip"], check=True)
    wait_until(lambda: desk.status(link)["tries"] == 1)
    desk.put(link, tree("123"))
    assert desk.settled(link)["tries"] == 2
