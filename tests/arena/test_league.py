"""A standing competition: `arena update`, and who sees what."""

import csv
import json
import os
import re
import shutil

import pytest

from codebreaker_arena.config import entries
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.standings.losses import Reviews
from codebreaker_arena.store.folder import EventFolder
from tests.arena.support import LINES_ACTOR, attempts_in, hold, start_arena, wait_until
from tests.command import run_command
from tests.support import ROOT

EVENT = """
out = "results"
entries = "in"
review = false
move_time = 100
sandbox_reads = ["gate"]
setup = {pegs = 3, colours = 3}
rounds = [{name = "Open", games = 3}, {name = "Hidden", codes = "hidden.txt"}]
entry = {run = "python3 harness.py", protocol = "lines", common = "harness"}
"""
# The entry's own file chooses the act, which it shows only in the secret round.
HARNESS = """
import os, sys
sys.argv[1:] = open("act").read().split() * (os.environ["ARENA_ROUND"] == "Hidden")
import actor
"""


class League:
    def __init__(self, folder):
        self.folder, self.file, self.out = folder, folder / "event.toml", folder / "results"
        for name in ("in", "gate", "harness"):
            (folder / name).mkdir()
        self.file.write_text(EVENT)
        (folder / "hidden.txt").write_text("123\n331\n232\n")
        (folder / "harness/harness.py").write_text(HARNESS)
        shutil.copy(LINES_ACTOR, folder / "harness/actor.py")

    def hand_in(self, name, act="sound", **files):
        packed = self.folder / "packing" / name
        shutil.rmtree(packed, ignore_errors=True)
        packed.mkdir(parents=True)
        for file, text in {"act": act, **files}.items():
            (packed / file.replace("_", ".")).write_text(text)
        shutil.make_archive(self.folder / "in" / name, "zip", packed.parent, name)
        return self.folder / "in" / f"{name}.zip"

    def update(self, **flags):
        return hold(self.out, self.file, update=True, **flags)

    def set(self, line):
        self.file.write_text(f"{line}\n{self.file.read_text()}")

    def standings(self, *fields):
        bots = json.loads((self.out / "public/standings.json").read_text())["bots"]
        return {bot["name"]: tuple(bot[field] for field in fields) for bot in bots}

    def feedback(self, name):
        return "".join(path.read_text() for path in (self.out / "feedback" / name).iterdir())

    def files(self, pattern):
        found = (path for path in self.out.glob(pattern) if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


@pytest.fixture
def league(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "_QUIET_SECONDS", 0)
    return League(tmp_path)


def trees(league, **first_guesses):
    """Entries that need no process: each cracks only the code that it opens with."""
    league.file.write_text(EVENT.replace('"python3 harness.py", protocol = "lines"', '"tree.json"'))
    for name, guess in first_guesses.items():
        league.hand_in(name, tree_json=json.dumps({"tree": {"guess": guess}}))


def test_a_league_over_several_updates(league):
    league.hand_in("Ann", "stubborn")
    league.hand_in("Bo")
    first = league.update()
    assert league.standings("rank", "tries", "games") == {"Bo": (1, 1, 6), "Ann": (2, 1, 6)}
    everything = league.files("**/*")
    league.hand_in("Bo")
    assert league.update() is None
    assert league.files("public/*").items() <= everything.items()

    # Ann's change and a newcomer play. Half an upload leaves Bo's result as it was.
    league.hand_in("Ann")
    league.hand_in("Cy", "crash")
    (half := league.hand_in("Bo", "stubborn")).write_bytes(half.read_bytes()[:60])
    second = league.update()
    assert league.standings("tries", "solved")["Ann"] == (2, 6)
    assert league.standings("tries", "solved")["Bo"] == (1, 6)
    assert second[0]["Ann"].own_key
    assert second[1]["Ann"].caveats == second[1]["Cy"].caveats == []
    assert list(second[0]["Bo"].codes) == list(first[0]["Bo"].codes)
    assert league.files("rounds/*/answers/02-bo.jsonl").items() <= everything.items()
    assert re.search("could not play, and cost no try.*not a whole zip", league.feedback("Bo"))
    assert league.update() is None

    # Ann withdraws, and Bo's next try is killed in its third game.
    ann = (league.folder / "in/Ann.zip").rename(league.folder / "Ann.zip")
    (shut := league.folder / "gate/shut").touch()
    league.hand_in("Bo", f"gated {shut}")
    public, log = league.files("public/*"), league.out / "rounds/02-hidden/answers/02-bo.jsonl"
    with start_arena("update", league.file) as process:
        wait_until(
            lambda: process.poll() or (league.out / "rounds/02-hidden/earlier/02-bo.1").exists()
        )
        wait_until(lambda: process.poll() or any(one["game"] == 2 for one in attempts_in(log)))
        assert process.poll() is None, process.stderr.read()
        busy = run_command("arena", "update", league.file)
        process.kill()
    assert (busy.returncode, "Another arena is running" in busy.stdout) == (0, True)
    assert league.files("public/*") == public
    logged = attempts_in(log)
    shut.unlink()
    (league.folder / "in/Bo.zip").write_bytes(b"PK")
    league.update()
    assert attempts_in(log)[: len(logged)] == logged
    assert set(league.standings()) == {"Bo", "Cy"}
    assert league.standings("tries", "solved")["Bo"] == (2, 6)
    assert (league.out / "rounds/02-hidden/earlier/01-ann.2/answers.jsonl").exists()
    assert not (league.out / "feedback/Ann").exists()

    ann.rename(league.folder / "in/Ann.zip")
    league.update()
    assert league.standings("tries", "solved")["Ann"] == (3, 6)
    public = league.files("public/*")
    hold(league.out, resume=True)
    assert league.files("public/*") == public


def test_a_change_to_common_plays_everyone_and_costs_no_try(league):
    trees(league, Ann="123", Bo="111")
    league.update()
    (league.folder / "harness/tree.json").write_text('{"tree": {"guess": "331"}}')
    _, hidden = league.update()
    assert [list(card.game_costs) for card in hidden.values()] == [[11, 1, 11]] * 2
    assert set(league.standings("tries").values()) == {(1,)}


def test_a_change_to_common_reaches_an_entrant_whose_latest_hand_in_is_broken(league):
    trees(league, Ann="123")
    league.update()
    (league.folder / "in/Ann.zip").write_bytes(b"PK")
    (league.folder / "harness/tree.json").write_text('{"tree": {"guess": "331"}}')
    assert list(league.update()[1]["Ann"].game_costs) == [11, 1, 11]
    assert league.standings("tries") == {"Ann": (1,)}
    assert "not a whole zip" in league.feedback("Ann")
    assert league.update() is None


def test_no_entry_takes_anothers_place_and_litter_costs_no_try(league):
    trees(league, Ann="123", Baseline="111")
    league.set('bots.Baseline = "builtin:first_fit"')
    (look_alike := league.folder / "in/ Ann").mkdir()
    (look_alike / "tree.json").write_text('{"tree": {"guess": "111"}}')
    (look_alike / os.fsdecode(b"l\xf6sung.txt")).touch()
    (league.folder / "in/Eve.zip").symlink_to("Ann.zip")
    _, hidden = league.update()
    solved = {name: card.grade.solved for name, card in hidden.items()}
    assert solved == {"Baseline": 3, "Ann": 1, "Ann (2)": 0, "Baseline (2)": 0}
    for name in ("Thumbs.db", "._tree.json"):
        (look_alike / name).touch()
    assert league.update() is None


def test_a_build_that_fails_only_after_a_stop_holds_up_nobody(league):
    trees(league, Ann="123")
    (flag := league.folder / "gate/flag").touch()
    tree = '{"tree": {"guess": "123"}}'
    league.hand_in("Bo", tree_json=tree, bot_toml=f'build = "test -e {flag}"')
    league.update()
    for path in [league.out / "results.json", *league.out.glob("rounds/*/answers/*")]:
        path.unlink()
    flag.unlink()
    _, hidden = league.update()
    assert (hidden["Ann"].grade.solved, hidden["Bo"].grade.solved) == (1, 0)
    assert "Its build failed" in league.feedback("Bo")


def test_a_kill_as_the_event_is_first_stored_leaves_nothing_in_the_way(league):
    trees(league, Ann="123")
    league.out.mkdir()
    (league.out / "key.txt").touch()
    with pytest.raises(ArenaError, match=r"already holds key\.txt"):
        league.update()
    (league.out / ".lock").touch()
    assert league.update()


def test_a_newcomer_that_cannot_play_is_told_why_and_has_used_no_try(league):
    league.hand_in("Ann", bot_toml='build = "echo no such header; false"')
    league.update()
    assert league.standings("tries", "played_at", "points") == {"Ann": (0, None, 0)}
    assert "no such header" in league.feedback("Ann")
    assert "no such header" not in (league.out / "public/index.html").read_text()
    trees(league, Ann="123")
    league.update()
    assert league.standings("tries") == {"Ann": (1,)}
    assert "no such header" not in league.feedback("Ann")


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("games = 3", "games = 5", "games was 3, not 5 in 'Open'"),
        ("move_time = 100", "", "move_time was 100.0, not 5"),
        ('"Hidden"', '"Final"', "it had other rounds"),
        ('codes = "hidden.txt"', "games = 2", "the codes are others"),
    ],
)
def test_other_rounds_or_limits_are_named_and_refused(league, old, new, change):
    trees(league, Ann="123")
    league.update()
    before = league.files("**/*")
    league.file.write_text(league.file.read_text().replace(old, new))
    with pytest.raises(ArenaError, match=change):
        league.update()
    assert league.files("**/*") == before


def test_a_new_title_formula_or_anonymity_needs_only_a_recount(league):
    trees(league, Ann="123", Bob="222", Cyril="222")
    league.hand_in("Dora", tree_json='{"tree": {"guess": "3"}}', bot_toml='nickname = "<Ace>"')
    league.update()
    logs = league.files("rounds/*/answers/*")
    assert re.search("Identical files.*Bob.*Cyril", (league.out / "report.html").read_text())
    league.set('title = "Autumn"\nanonymous = true\ngame_points = "-10 * fault + 0.1 * guesses"')
    league.update()
    assert league.files("rounds/*/answers/*") == logs
    standings = league.standings("rank", "points")
    assert standings.pop("<Ace>") == (4, -60)
    assert set(standings.values()) == {(1, 0.6)}
    assert all(re.fullmatch("Entry [1-4]", name) for name in standings)
    public = b"".join(text for text, _ in league.files("public/*").values()).decode()
    assert "Autumn" in public
    for text in (public, league.feedback("Ann")):
        assert not re.search("Bob|Cyril|Dora|Identical", text)
    assert "<Ace>" not in league.feedback("Dora")


def test_a_new_try_is_flagged_only_where_feedback_showed_the_shared_codes(league):
    trees(league, Ann="123")
    league.set("secret = false")
    league.update()
    assert "3 3 1" in league.feedback("Ann")
    league.hand_in("Ann", tree_json='{"tree": {"guess": "331"}}')
    assert "could have known them" in league.update()[1]["Ann"].caveats[0]


def test_an_update_rates_only_new_moves_and_shows_the_weakest(league, monkeypatch):
    wasteful = {"guess": "111", "next": dict.fromkeys(["0,0", "1,0", "2,0"], {"guess": "111"})}  # noqa: RUF024
    trees(league)
    league.hand_in("Ann", tree_json=json.dumps({"tree": wasteful}))
    league.set("secret = false")
    league.update(review=True)
    sheet = (league.out / "rounds/02-hidden/standings.csv").read_text()
    assert "Its weakest move was guess 2 of game 1. <code>" in league.feedback("Ann")
    monkeypatch.delattr(Reviews, "_rate_afresh")
    league.set('title = "Again"')
    league.update(review=True)
    assert (league.out / "rounds/02-hidden/standings.csv").read_text() == sheet


TELLTALE = """
import itertools, os, sys
me = open("act").read()
print(me, "began", file=sys.stderr)
for game in sys.stdin:
    for code in itertools.permutations("RSTUVW", 2):
        code = "".join(code) + "XYZ"
        print('{"guess": "%s", "note": "%s"}' % (code, me), flush=True)
        if input().startswith("5") or game.endswith(" 1\\n"):
            break
    print(me, "cracked", code, file=sys.stderr)
    input()
    if len(me) % 2:
        sys.exit(f"{me} exits with {code}")
    print(me, "says", code, flush=True)
"""


def test_no_secret_leaves_the_organisers_files(league):
    secrets = ["RTXYZ", "SRXYZ", "TWXYZ", "RWXYZ"]
    (league.folder / "hidden.txt").write_text("\n".join(secrets))
    (league.folder / "harness/harness.py").write_text(TELLTALE)
    league.file.write_text("""
        entries = "in"
        move_time = 100
        [entry]
        run = "python3 harness.py"
        protocol = "lines"
        symbols = "RSTUVWXYZ"
        common = "harness"
        [[rounds]]
        games = 2
        setup = {pegs = 5, colours = 9, max_guesses = 1}
        [[rounds]]
        codes = "hidden.txt"
        code_symbols = "RSTUVWXYZ"
        setup = {pegs = 5, colours = 9, max_guesses = 30}
    """)
    league.hand_in("Ann", "ANNS-WORDS")
    league.hand_in("Bob", "BOBS-WORDS!")
    league.update()
    league.hand_in("Cy", "CYS-WORDS")
    _, hidden = league.update()
    assert {kind for card in hidden.values() for kind in card.faults} == {"crash", "bad_reply"}
    assert "cracked RTXYZ" in (league.out / "rounds/02-round-2/logs/01-ann.log").read_text()

    keys = re.findall(
        r'"(?:own_)?key": "(\w+)"',
        "".join((league.out / name).read_text() for name in ("event.json", "results.json")),
    )
    in_numbers = [" ".join(str("RSTUVWXYZ".index(peg) + 1) for peg in code) for code in secrets]
    assert len(set(keys)) >= 4
    for path, (data, _) in (league.files("public/*") | league.files("feedback/*/*")).items():
        text = re.sub("<[^>]*>", "", data.decode())
        assert [
            one for one in (*secrets, *in_numbers, *keys, str(league.folder)) if one in text
        ] == []
        assert set(re.findall("([A-Z]+)S-WORDS", text)) <= {path.parent.name.upper()}
    with (league.out / "feedback/Ann/games.csv").open(encoding="utf-8-sig") as file:
        assert {row["round"] for row in csv.DictReader(file)} == {"Round 1"}
    assert "ANNS-WORDS began" in league.feedback("Ann")


@pytest.mark.parametrize("name", ["../up", ".hidden", "a:b", "CON", "dot.", "07-ann", "ann"])
def test_a_name_that_is_unsafe_as_a_folders_is_replaced(tmp_path, name):
    hold(tmp_path, specs=dict.fromkeys(["Ann", name], "builtin:first_fit"), games=1)
    unsafe, safe = sorted(path.name for path in (tmp_path / "feedback").iterdir())
    assert (unsafe[:3], safe) == ("02-", "Ann")
    assert f'href="feedback/{unsafe}/index.html"' in EventFolder(tmp_path).report.read_text()


def test_an_entrants_ci_can_check_an_archive_against_the_example(tmp_path):
    example = ROOT / "examples/contests/league"
    archive = shutil.make_archive(tmp_path / "mine", "zip", example / "submissions", "lowest")
    options = ["--event", example / "event.toml", "--games", 1, "--json"]
    assert json.loads(run_command("arena", "check", archive, *options).stdout) == {
        "ok": True,
        "problems": [],
    }
    (tmp_path / "empty").mkdir()
    verdict = json.loads(run_command("arena", "check", tmp_path / "empty", *options).stdout)
    [problem] = verdict["problems"]
    assert (verdict["ok"], problem["round"], problem["reason"]) == (False, "Open", "ended")
    assert "player.py" in problem["detail"]
