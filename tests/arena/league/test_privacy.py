"""Who sees what: the public pages, each entrant's feedback, and the organiser's files."""

import json
import re
import shutil

import pytest

from codebreaker_arena.standings.losses import Reviews
from codebreaker_arena.store.folder import EventFolder
from tests.arena.support import games_in, hold
from tests.command import run_command
from tests.support import ROOT

TREE = '{"tree": {"guess": "123"}}'


def public_text(league):
    return b"".join(text for text, _ in league.files("public/*").values()).decode()


def test_entries_are_anonymous_by_default_and_the_organisers_bots_are_not(league):
    league.edit("anonymous = false", 'bots.Baseline = "builtin:first_fit"')
    league.trees(Ann="123", Bob="222", Cyril="222")
    league.hand_in("Dora", tree_json=TREE, bot_toml='nickname = "<Ace>"')
    league.update()
    names = set(league.standings()) - {"Baseline", "<Ace>"}
    assert [bool(re.fullmatch("Entry [1-5]", name)) for name in names] == [True] * 3
    for text in (public_text(league), league.feedback("Ann")):
        assert not re.search("Bob|Cyril|Dora|Identical", text)
    assert "<Ace>" not in league.feedback("Dora")
    assert re.search("Identical files.*Bob.*Cyril", (league.out / "report.html").read_text())


@pytest.mark.parametrize("wanted", ["Owl", " owl", "\uff2fwl", "ZOE", "baseline", "Entry 1"])
def test_a_nickname_cannot_be_anothers_name_or_nickname(league, wanted):
    league.edit("anonymous = false", 'bots.Baseline = "builtin:first_fit"')
    league.hand_in("Zoe", tree_json=TREE, bot_toml='nickname = "Owl"')
    league.update()
    league.hand_in("Ann", tree_json=TREE, bot_toml=f'nickname = "{wanted}"')
    league.update()
    assert set(league.standings()) == {"Baseline", "Owl", "Entry 3"}
    assert "Your nickname is taken" in league.feedback("Ann")
    assert "Your nickname is taken" not in league.feedback("Zoe")


def test_a_course_systems_number_is_in_the_gradebook_alone(league):
    league.trees(leeann_1234_98765_hw1="111", Bo="222")
    league.update()
    league.trees(**{"leeann_LATE_1234_99001_hw1-1": "123"})
    league.update()
    assert league.standings("tries", "solved")["leeann"] == (2, 1)
    assert not re.search("1234|98765|99001", public_text(league))
    assert {row["name"]: row["number"] for row in league.gradebook()} == {
        "leeann": "1234",
        "Bo": "",
    }


def test_each_of_several_entrants_with_one_name_keeps_its_own_for_good(league):
    first, second, third = (f"Ann Lee_{number}_assignsubmission_file_" for number in (11, 22, 5))
    league.trees(**{first: "111", second: "123"})
    league.update()
    (league.entries / f"{first}.zip").unlink()
    league.trees(**{third: "222"})
    league.update(final=True)
    numbers = {row["name"]: row["number"] for row in league.gradebook()}
    assert numbers == {"Ann Lee (2)": "22", "Ann Lee (3)": "5"}


def test_a_new_try_is_flagged_only_where_feedback_showed_the_shared_codes(league):
    league.set("secret = false")
    league.trees(Ann="123")
    league.update()
    assert "3 3 1" in league.feedback("Ann")
    league.trees(Ann="331")
    drawn, listed = league.update()
    assert (drawn["Ann"].caveats, drawn["Ann"].round.is_secret) == ([], True)
    assert "could have known them" in listed["Ann"].caveats[0]


def test_an_update_rates_only_new_moves_and_shows_the_weakest_in_practice(league, monkeypatch):
    clues = ["0,0", "1,0", "2,0"]
    wasteful = {"guess": "111", "next": {clue: {"guess": "111"} for clue in clues}}
    league.hand_in("Ann", tree_json=json.dumps({"tree": wasteful}))
    league.update(review=True)
    sheet = (league.out / "rounds/01-open/standings.csv").read_text()
    assert "Its weakest move was guess 2 of practice game" in league.feedback("Ann")
    assert "2.704 guesses a code, so yours takes" in league.feedback("Ann")
    monkeypatch.delattr(Reviews, "_rate_afresh")
    league.set('title = "Again"')
    league.update(review=True)
    assert (league.out / "rounds/01-open/standings.csv").read_text() == sheet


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


def test_no_secret_leaves_the_organisers_files(programs):
    league = programs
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
        r'"key": "(\w+)"',
        (league.out / "results.json").read_text(),
    )
    in_numbers = [" ".join(str("RSTUVWXYZ".index(peg) + 1) for peg in code) for code in secrets]
    assert len(set(keys)) == 2
    for path, (data, _) in (league.files("public/*") | league.files("feedback/*/*")).items():
        text = re.sub("<[^>]*>", "", data.decode())
        assert [
            one for one in (*secrets, *in_numbers, *keys, str(league.folder)) if one in text
        ] == []
        assert set(re.findall("([A-Z]+)S-WORDS", text)) <= {path.parent.name.upper()}
    games = {(row["round"], row["practice"]) for row in games_in(league.out / "feedback/Ann")}
    assert games == {("Round 1", "1")}
    assert "ANNS-WORDS began" in league.feedback("Ann")


@pytest.mark.parametrize("name", ["../up", ".hidden", "a:b", "CON", "dot.", "07-ann", "ann"])
def test_a_name_that_is_unsafe_as_a_folders_is_replaced(tmp_path, name):
    hold(tmp_path, specs=dict.fromkeys(["Ann", name], "builtin:first_fit"), games=1)
    unsafe, safe = sorted(path.name for path in (tmp_path / "feedback").iterdir())
    assert (unsafe[:3], safe) == ("02-", "Ann")
    assert f'href="feedback/{unsafe}/index.html"' in EventFolder(tmp_path).report.read_text()


def test_an_entrants_ci_can_check_a_hand_in_against_the_example(tmp_path):
    example = ROOT / "examples/contests/league"
    archive = shutil.make_archive(tmp_path / "mine", "zip", example / "submissions", "lowest")
    bare = shutil.copy(example / "submissions/lowest/player.py", tmp_path / "Ann.py")
    options = ["--event", example / "event.toml", "--games", 1, "--json"]
    for hand_in in (archive, bare):
        done = run_command("arena", "check", hand_in, *options)
        assert json.loads(done.stdout) == {"ok": True, "problems": []}
        assert re.search(r"formula gives it \d+\.\d\d points", done.stderr)
        assert "Best play takes 4.340 guesses a code, so yours takes" in done.stderr
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/README").write_text("To follow.")
    verdict = json.loads(run_command("arena", "check", tmp_path / "notes", *options).stdout)
    [problem] = verdict["problems"]
    assert (verdict["ok"], problem["round"], problem["reason"]) == (False, "Open", "unplayable")
    assert "player.py" in problem["detail"]


def test_other_users_of_the_machine_can_read_the_public_pages_alone(league):
    league.trees(Ann="123")
    league.update(final=True)

    def is_open(path):
        return path == league.out or (path.stat().st_mode & 0o004 and is_open(path.parent))

    readable = [path for path in league.files("**/*") if is_open(path) and not path.is_symlink()]
    assert {path.parent.name for path in readable if path.stat().st_size} == {"public"}
