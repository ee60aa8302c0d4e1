"""A desk through a term: limits, the deadline, mistakes, kills and a full disk."""

import resource
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.arena.desk.desks import WORD, Desk, tree
from tests.arena.league.leagues import EVENT, TREES
from tests.arena.support import wait_until
from tests.command import run_command


def test_tries_are_rationed_and_the_deadline_brings_the_final(tmp_path):
    with Desk(tmp_path).running() as desk:
        assert "Nothing has been played yet" in desk.client.get("/").text
        desk.set("tries_per_day = 1")
        link = desk.join("Ann")
        desk.put(link, tree("123"))
        assert desk.settled(link)["tries"] == 1
        early = desk.put(link, tree("111"))
        assert (early.status_code, 86_000 < int(early.headers["retry-after"]) <= 86_400) == (
            429,
            True,
        )
        desk.trees(Ann="331")
        wait_until(lambda: "until your next try" in desk.status(link)["detail"])

        desk.set(f"deadline = {(datetime.now(UTC) + timedelta(seconds=3)).isoformat()}")
        wait_until(lambda: desk.client.get("/standings.json").json()["final"])
        assert desk.settled(link)["tries"] == 2
        assert [reply.status_code for reply in (desk.put(link, tree("222")), desk.join("Bo"))] == [
            403
        ] * 2
        assert "<form" not in desk.client.get(link).text


def test_joining_and_guessing_the_word_are_limited(tmp_path):
    with Desk(tmp_path, f'max_joiners = 1\njoin_word = "{WORD}"\n{TREES}').running() as desk:
        assert (type(desk.join("Ann")), desk.join("Bo").status_code) == (str, 403)
        assert {desk.join("Cy", "orange").status_code for _ in range(10)} == {403}
        right = desk.join("Cy")
        assert (right.status_code, right.headers["retry-after"]) == (429, "60")


def test_links_follow_the_roster_or_else_the_folder(tmp_path):
    desk = Desk(tmp_path, TREES)
    desk.trees(**{"Ann Lee_12_assignsubmission_file_": "111"})
    with desk.running():
        wait_until(desk.links)
        ann = desk.links()["Ann Lee"]["link"]
        assert desk.join("Bo").status_code == 403
        desk.put(ann, tree("123"))
        assert (desk.settled(ann)["tries"], len(desk.standings())) == (2, 1)

        (tmp_path / "class.csv").write_text("First name;Last name;Email\nBo;Berg;bo@example.org\n")
        desk.set('roster = "class.csv"')
        wait_until(lambda: desk.client.get(ann).status_code == 404)
        assert desk.links()["Bo Berg"]["Email"] == "bo@example.org"
        with (tmp_path / "class.csv").open("a") as roster:
            roster.write("Ann;Lee;ann@example.org\n")
        wait_until(lambda: desk.client.get(ann).status_code == 200)
        (tmp_path / "class.csv").write_text("First name;Last name;Email\n")
        wait_until(lambda: "has no names" in desk.log.read_text())
        assert desk.status(ann)["tries"] == 2


def test_a_mistake_in_the_file_leaves_the_pages_up_and_is_logged_once(tmp_path):
    with Desk(tmp_path).running() as desk:
        link = desk.join("Ann")
        desk.put(link, tree("123"))
        desk.settled(link)
        page = desk.client.get("/").text
        desk.edit("hidden.txt", "new.txt")
        wait_until(lambda: "new.txt" in desk.log.read_text())
        assert desk.put(link, tree("111")).status_code == 202
        wait_until(lambda: "new.txt" in desk.log.read_text().partition("new.txt")[2])
        assert (desk.client.get("/").text, desk.status(link)["state"]) == (page, "waiting")
        shutil.copy(tmp_path / "hidden.txt", tmp_path / "new.txt")
        assert desk.settled(link)["tries"] == 2
        assert desk.log.read_text().count("ERROR In the round 'Hidden'") == 1


def test_a_slow_bot_stops_nothing_and_a_kill_loses_nothing(tmp_path):
    desk = Desk(tmp_path, f'join_word = "{WORD}"\n{EVENT}')
    (shut := tmp_path / "gate/shut").touch()
    with desk.running():
        ann, bo = desk.join("Ann"), desk.join("Bo")
        desk.put(ann, f"gated {shut}".encode(), "act")
        wait_until(lambda: desk.status(ann)["state"] == "playing")
        assert desk.put(bo, b"sound", "act").status_code == 202
        assert (desk.client.get("/").status_code, desk.status(bo)["state"]) == (200, "waiting")
        desk.process.kill()
    with desk.running():
        assert desk.status(bo)["state"] == "waiting"
        shut.unlink()
        assert [desk.settled(link)["tries"] for link in (ann, bo)] == [1, 1]


def test_on_a_full_disk_an_upload_is_refused_and_the_last_one_stays(tmp_path):
    with Desk(tmp_path).running() as desk:
        link = desk.join("Ann")
        desk.put(link, tree("123"))
        desk.settled(link)
        resource.prlimit(desk.process.pid, resource.RLIMIT_FSIZE, (50_000, 50_000))
        assert desk.put(link, tree("111") + b" " * 100_000).status_code == 503
        assert (desk.entries / "Ann.json").read_bytes() == tree("123")
        assert desk.status(link)["state"] == "played"


@pytest.mark.parametrize(
    ("line", "variables", "complaint"),
    [("sandbox = false", {}, "cannot set sandbox off"), ("", {"PATH": "/nowhere"}, "bubblewrap")],
)
def test_the_desk_does_not_start_without_the_sandbox(tmp_path, line, variables, complaint):
    done = run_command("arena", "serve", Desk(tmp_path, line + TREES).file, env=variables)
    assert (done.returncode, complaint in done.stderr) == (2, True)
    assert "--no-sandbox" not in done.stderr
