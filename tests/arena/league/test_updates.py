"""`arena update` through a term: tries, edits of the event, mishaps, and the final."""

import os
import re
import shutil
import threading
from datetime import timedelta

import pytest

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.run import intake
from tests.arena.league.leagues import League
from tests.arena.support import (
    attempts_in,
    hold,
    http_actors,
    results_in,
    start_arena,
    submit,
    wait_until,
)
from tests.command import run_command

TREE = '{"tree": {"guess": "123"}}'
DICE = """
import itertools, random, sys
for game in sys.stdin:
    for guess in random.sample(list(itertools.product((1, 2, 3), repeat=3)), 10):
        print(*guess, flush=True)
        if input().startswith("3"):
            break
"""


def test_a_league_over_several_updates(programs):
    league = programs
    league.hand_in("Ann", "stubborn")
    league.hand_in("Bo")
    first = league.update()
    assert league.standings("rank", "tries", "games") == {"Bo": (1, 1, 6), "Ann": (2, 1, 6)}
    everything = league.files("**/*")
    league.hand_in("Bo", notes_txt="").unlink()
    league.hand_in("Bo")
    assert league.update() is None
    assert league.files("public/*").items() <= everything.items()

    # Ann's change and a newcomer play. Half an upload leaves Bo's result as it was.
    league.hand_in("Ann", "mended")
    league.hand_in("Cy", "crash")
    (half := league.hand_in("Bo", "stubborn")).write_bytes(half.read_bytes()[:60])
    second = league.update()
    assert league.standings("tries", "solved")["Ann"] == (2, 6)
    assert league.standings("tries", "solved")["Bo"] == (1, 6)
    assert {tuple(card.codes) for card in second[0].values()} == {tuple(first[0]["Bo"].codes)}
    assert second[1]["Ann"].caveats == second[1]["Cy"].caveats == []
    assert league.files("rounds/*/answers/02-bo.jsonl").items() <= everything.items()
    assert re.search("no legal guess, and cost no try.*not a whole zip", league.feedback("Bo"))
    assert league.update() is None

    # Ann withdraws, and Bo's next try is killed in its third game.
    ann = (league.entries / "Ann.zip").rename(league.folder / "Ann.zip")
    (shut := league.folder / "gate/shut").touch()
    league.hand_in("Bo", f"gated {shut}")
    public, log = league.files("public/*"), league.out / "rounds/02-hidden/answers/02-bo.jsonl"
    earlier_log = log.resolve()
    with start_arena("update", league.file) as process:
        wait_until(lambda: process.poll() or log.resolve() != earlier_log)
        wait_until(lambda: process.poll() or any(one["game"] == 2 for one in attempts_in(log)))
        assert process.poll() is None, process.stderr.read()
        busy = run_command("arena", "update", league.file)
        process.kill()
    assert (busy.returncode, "Another arena is running" in busy.stdout) == (0, True)
    assert league.files("public/*") == public
    logged = attempts_in(log)
    shut.unlink()
    (league.entries / "Bo.zip").write_bytes(b"PK")
    league.update()
    assert attempts_in(log)[: len(logged)] == logged
    assert set(league.standings()) == {"Bo", "Cy"}
    assert league.standings("tries", "solved")["Bo"] == (2, 6)
    assert not [*league.out.glob("feedback/Ann"), *league.out.glob("rounds/*/*/01-ann.*")]

    ann.rename(league.entries / "Ann.zip")
    with league.noting_bouts() as played:
        league.update()
    assert (league.standings("tries", "solved")["Ann"], played) == ((2, 6), [])
    public = league.files("public/*")
    hold(league.out, resume=True)
    assert league.files("public/*") == public


def test_copies_of_one_bot_tie_even_if_it_plays_at_random(programs):
    (programs.folder / "harness/harness.py").write_text(DICE)
    for number in range(8):
        programs.hand_in(f"Copy {number}")
    with programs.noting_bouts() as played:
        programs.update()
    assert (set(programs.standings("rank").values()), len(played)) == ({(1,)}, 3)


def test_a_new_comment_in_an_entry_or_the_harness_buys_no_new_draw(programs):
    programs.hand_in("Ann")
    programs.hand_in("Bo", notes_txt="Mine.")
    programs.update()
    practice = (programs.out / "feedback/Ann/games.csv").read_text()
    [points] = set(programs.standings("points").values())
    programs.hand_in("Ann", notes_txt="A comment.")
    with (programs.folder / "harness/harness.py").open("a") as harness:
        harness.write("# A comment.\n")
    programs.update()
    assert programs.standings("points", "tries") == {"Ann": (*points, 2), "Bo": (*points, 1)}
    codes = [re.findall(r"'\d \d \d", text) for text in (practice, programs.feedback("Ann"))]
    assert codes[0] != codes[1]


def test_a_bot_that_can_remember_gets_codes_of_its_own(league):
    league.edit("games = 3", "games = 20")
    league.trees(Ann="123")
    with http_actors() as server:
        league.set(f'bots = {{Far = "{server.url}/sound", Near = "builtin:first_fit"}}')
        before = {name: list(card.codes) for name, card in league.update()[0].items()}
        league.set("move_time = 99")
        after = {name: list(card.codes) for name, card in league.update()[0].items()}
    assert before["Ann"] == before["Near"] == after["Ann"] != before["Far"] != after["Far"]


@pytest.mark.parametrize(
    ("old", "new", "bouts"),
    [
        ("games = 3", "games = 5", 2),
        ('codes = "hidden.txt"', 'codes = "hidden.txt", round_time = 900', 1),
        ("move_time = 100", "move_time = 100\nround_time = 900", 3),
        ("rounds = [", "rounds = [{games = 2}, ", 2),
        ('["gate"]', '["gate", "packing"]', 3),
        ('{name = "Open", games = 3}, ', "", 0),
        ('"Open"', '"Drawn"', 0),
        ("review = false", 'review = false\ntitle = "Autumn"\ngame_points = "solved"', 0),
        ("anonymous = false", "anonymous = false\ntries_per_day = 1", 0),
    ],
)
def test_an_edit_plays_only_what_it_can_affect_and_costs_no_try(programs, old, new, bouts):
    programs.hand_in("Ann")
    programs.update()
    programs.edit(old, new)
    before = programs.files("**/*")
    preview = run_command("arena", "update", programs.file, "--dry-run")
    assert (preview.stdout.count("would play"), programs.files("**/*")) == (bouts, before)
    with programs.noting_bouts() as played:
        rounds = programs.update()
    assert (len(played), programs.standings("tries")) == (bouts, {"Ann": (1,)})
    assert len(list(programs.out.glob("rounds/*"))) == len(rounds)


def test_a_further_hidden_code_plays_only_the_half_that_it_falls_in(league):
    league.trees(Ann="123")
    league.update()
    for bouts in (1, 0):
        with (league.folder / "hidden.txt").open("a") as codes, league.noting_bouts() as played:
            print("123", file=codes, flush=True)
            league.update()
        assert len(played) == bouts


def test_a_league_can_be_moved(programs, tmp_path):
    programs.hand_in("Ann")
    programs.set('bots.Baseline = "builtin:first_fit"')
    programs.update()
    (tmp_path / "deeper").mkdir()
    moved = programs.folder.rename(tmp_path / "deeper/moved")
    assert hold(moved / "results", moved / "event.toml", update=True) is None


def test_a_dry_run_of_a_new_league_leaves_nothing_behind(league):
    league.trees(Ann="123")
    (league.entries / "Bo.zip").write_bytes(b"PK")
    said = run_command("arena", "update", league.file, "--dry-run").stdout
    assert "Ann in Open (practice) would play." in said
    assert "Bo in Hidden cannot play. 'Bo.zip' is not a whole zip" in said
    assert not league.out.exists()


def test_a_change_to_common_reaches_an_entrant_whose_latest_hand_in_is_broken(league):
    league.trees(Ann="123")
    league.update()
    (league.entries / "Ann.zip").write_bytes(b"PK")
    (league.folder / "harness/tree.json").write_text('{"tree": {"guess": "232"}}')
    assert list(league.update()[1]["Ann"].game_costs) == [11, 1, 11]
    assert league.standings("tries") == {"Ann": (1,)}
    assert "not a whole zip" in league.feedback("Ann")
    assert league.update() is None


def test_a_new_needs_costs_no_try(league):
    league.edit(', needs = ["tree.json"]', "")
    (league.entries / "Ann/code").mkdir(parents=True)
    (league.entries / "Ann/code/tree.json").write_text(TREE)
    (league.entries / "Ann/tree.json").write_text(TREE)
    (league.entries / "Ann/code/marker").write_text("Here.")
    league.update()
    league.edit('common = "harness"', 'common = "harness", needs = "marker"')
    with league.noting_bouts() as played:
        league.update()
    assert (len(played), league.standings("tries")) == (3, {"Ann": (1,)})


def test_the_newest_of_a_folder_a_zip_and_a_bare_file_is_the_next_try(league):
    (league.entries / "Ann").mkdir()
    (league.entries / "Ann/tree.json").write_text(TREE.replace("123", "222"))
    league.update()
    league.trees(Ann="123")
    league.update()
    assert league.standings("tries") == {"Ann": (2,)}
    (league.entries / "ann.json").write_text(TREE.replace("123", "111"))
    assert list(league.update()[1]["Ann"].game_costs) == [11, 11, 1]
    assert league.standings("tries") == {"Ann": (3,)}


def test_no_entry_takes_a_bots_name_and_litter_costs_no_try(league):
    league.trees(Baseline="111")
    league.set('bots.Baseline = "builtin:first_fit"')
    (own := league.entries / "Ann").mkdir()
    (own / "tree.json").write_text(TREE)
    (own / os.fsdecode(b"l\xf6sung.txt")).touch()
    (league.entries / "Eve.zip").symlink_to("Baseline.zip")
    solved = {name: card.grade.solved for name, card in league.update()[1].items()}
    assert solved == {"Baseline": 3, "Ann": 1, "Baseline (2)": 1}
    for name in ("Thumbs.db", "._tree.json"):
        (own / name).touch()
    assert league.update() is None


def test_a_folder_that_is_still_being_filled_is_left_for_later(league, monkeypatch):
    monkeypatch.setattr(intake, "_QUIET_SECONDS", 1)
    league.trees(Bo="111")
    (league.entries / "Ann").mkdir()
    done = threading.Event()

    def upload():
        while not done.wait(0.01):
            (league.entries / "Ann/tree.json").write_text(TREE)

    (uploading := threading.Thread(target=upload)).start()
    league.update()
    done.set()
    uploading.join()
    assert set(league.standings()) == {"Bo"}
    league.update()
    assert set(league.standings()) == {"Ann", "Bo"}


def test_if_every_entry_has_gone_at_once_nothing_changes(league):
    league.set('bots.Baseline = "builtin:first_fit"')
    league.trees(Ann="123", Bo="111")
    league.update()
    before, away = league.files("**/*"), league.entries.rename(league.folder / "away")
    for _ in ("missing", "empty"):
        assert run_command("arena", "update", league.file).returncode == 2
        assert league.files("**/*") == before
        league.entries.mkdir(exist_ok=True)
    away.rename(league.entries)
    assert league.update() is None


def test_a_hand_in_that_makes_no_guess_is_told_why_and_costs_no_try(programs):
    programs.hand_in("Ann", bot_toml='build = "echo no such header; false"')
    programs.update()
    assert programs.standings("tries", "played_at", "points") == {"Ann": (0, None, 0)}
    assert "no such header" in programs.feedback("Ann")
    assert "no such header" not in (programs.out / "public/index.html").read_text()
    programs.hand_in("Ann")
    programs.update()
    assert "no such header" not in programs.feedback("Ann")
    programs.hand_in("Ann", bot_toml="run = 'python3 -c \"import missing\"'")
    programs.update(max_faults=1)
    assert programs.standings("tries", "solved") == {"Ann": (1, 6)}
    assert "No module named" in programs.feedback("Ann")


@pytest.fixture
def course_python(programs):
    """The course's own interpreter, which is broken while it has no target."""
    (link := programs.folder / "gate/course").symlink_to(shutil.which("python3", path="/usr/bin"))
    programs.edit("python3 harness.py", "course harness.py")
    return link


def test_hand_ins_that_met_a_broken_python_play_once_it_is_mended(programs, course_python):
    programs.hand_in("Ann", "stubborn")
    programs.hand_in("Bo")
    programs.update()
    before = programs.standings("points", "tries")
    away = course_python.rename(programs.folder / "away")
    programs.hand_in("Ann", "mended")
    with pytest.raises(ArenaError, match="Most entries can make no guess"):
        programs.update(final=True)
    assert programs.standings("points", "tries") == before
    away.rename(course_python)
    programs.update()
    assert programs.standings("points", "tries") == {"Ann": (100, 2), "Bo": (100, 1)}
    assert programs.public()["final"] is True


def test_results_stand_while_python_is_broken_and_nothing_is_tried_twice(programs, course_python):
    programs.hand_in("Ann", "stubborn")
    programs.update()
    before = programs.standings("solved", "tries")
    away = course_python.rename(programs.folder / "away")
    programs.hand_in("Ann")
    programs.update()
    with programs.noting_bouts() as played:
        assert (programs.update(), programs.standings("solved", "tries")) == (None, before)
    assert played == []
    away.rename(course_python)
    programs.update()
    assert programs.standings("solved", "tries") == {"Ann": (6, 2)}


def test_a_broken_harness_puts_nobody_at_zero(programs):
    programs.hand_in("Ann")
    programs.hand_in("Bo", "mine")
    programs.hand_in("Cy", bot_toml='run = "/usr/bin/python3 actor.py"')
    programs.update()
    public, harness = programs.files("public/*"), programs.folder / "harness/harness.py"
    sound = harness.read_text()
    harness.write_text("a typo")
    for _ in range(2):
        with pytest.raises(ArenaError, match=r"Most entries can make no guess.*SyntaxError"):
            programs.update(max_faults=1)
    harness.write_text(sound)
    assert (programs.update(), programs.files("public/*")) == (None, public)


def test_a_hand_in_past_the_days_tries_waits(league, clock):
    league.set("tries_per_day = 2")
    for guess in ("111", "bad", "222"):
        league.trees(Ann=guess)
        league.update()
        clock.append(clock[-1] + timedelta(hours=1))
    league.trees(Ann="123")
    league.update()
    assert league.standings("tries") == {"Ann": (2,)}
    assert "your latest hand-in waits until" in league.feedback("Ann")
    clock.append(clock[0] + timedelta(hours=24, seconds=-1))
    assert league.update() is None
    clock.append(clock[0] + timedelta(hours=24))
    league.update()
    assert league.standings("tries") == {"Ann": (3,)}
    assert "waits until" not in league.feedback("Ann")


def test_the_final_plays_each_last_try_on_codes_that_nobody_has_met(league, clock):
    league.edit("games = 3", "games = 20")
    league.set("tries_per_day = 1")
    league.set(f"deadline = {(clock[0] + timedelta(hours=1)).isoformat()}")
    league.trees(Ann="123", Bo="111", Cy="111")
    drawn, listed = league.update()
    assert list(listed["Ann"].codes) == [(1, 2, 3), (2, 3, 2), (1, 1, 1)]
    assert (league.public()["final"], "provisional" in league.feedback("Ann")) == (False, True)

    # Bo's last hand-in is cut short, and Cy's is past the day's tries.
    (league.entries / "Bo.zip").write_bytes(b"PK")
    league.trees(Cy="331")
    clock.append(clock[0] + timedelta(hours=1))
    final_drawn, final_listed = league.update()
    assert list(final_listed["Ann"].codes) == [(3, 3, 1), (3, 2, 1), (2, 2, 2)]
    assert len({tuple(card.codes) for card in (drawn["Bo"], *final_drawn.values())}) == 2
    assert {name: card.grade.solved for name, card in final_listed.items()}["Cy"] == 1
    assert league.standings("tries") == {"Ann": (1,), "Bo": (1,), "Cy": (2,)}
    assert league.public()["final"] is True
    assert all(rank for [rank] in league.standings("term_rank").values())
    assert ">Term<" in (league.out / "public/index.html").read_text()

    standings = league.public()
    league.trees(Ann="321", Di="321")
    with league.noting_bouts() as played:
        said = run_command("arena", "update", league.file, "--final").stdout
    assert re.findall("(.*) handed in after the final", said) == ["Ann", "Di"]
    assert (played, league.public()) == ([], standings)
    assert "came after the final" in league.feedback("Ann")

    league.set(f"deadline = {(clock[0] + timedelta(hours=3)).isoformat()}")
    assert list(league.update()[0]["Di"].codes) == list(drawn["Ann"].codes)
    assert (league.public()["final"], league.standings("tries")["Ann"]) == (False, (2,))
    again, _ = league.update(final=True)
    assert list(again["Ann"].codes) not in (
        list(final_drawn["Ann"].codes),
        list(drawn["Ann"].codes),
    )
    assert league.update() is None


def test_a_secret_list_of_one_code_cannot_be_split(league):
    league.trees(Ann="123")
    (league.folder / "hidden.txt").write_text("123")
    with pytest.raises(ArenaError, match="'Hidden' has no code for the final"):
        league.update()


def test_the_organiser_can_have_an_entry_play_again_at_no_cost(league):
    league.trees(Ann="123")
    first, _ = league.update()
    again, _ = hold(league.out, league.file, resume=True, again=["Ann"])
    assert list(again["Ann"].codes) == list(first["Ann"].codes)
    assert again["Ann"].bout != first["Ann"].bout
    for guess in ("broken", "123"):
        league.trees(Ann=guess)
        assert league.update()[0]["Ann"].bout == again["Ann"].bout
    assert league.standings("tries") == {"Ann": (1,)}
    league.update(final=True)
    with pytest.raises(ArenaError, match="final has been held"):
        hold(league.out, resume=True, again=["Ann"])


def test_a_bouts_name_does_not_change_from_release_to_release(tmp_path):
    """A changed name would replay every league, and cut finished events off from their logs."""
    league = League(tmp_path)
    (tmp_path / "harness/actor.py").write_text("")
    league.set('bots.Baseline = "builtin:first_fit"')
    league.hand_in("Ann")
    _, hidden = league.update(max_faults=1)
    assert [card.bout for card in hidden.values()] == [
        "861feacb70a622993f6ba54e/5a885accd9dd5c9450845fa6",
        "2e167d5cbf0739ecc7ca541a/4dc21c05dff6ff1c0f70048a",
    ]


def test_an_edited_script_of_the_organisers_plays_again(league):
    league.trees(Ann="123")
    league.set('bots.Own = "lines:python3 harness/actor.py"')
    league.update()
    (league.folder / "harness/actor.py").write_text(DICE)
    league.update()
    assert league.standings("tries") == {"Ann": (1,), "Own": (2,)}


def test_a_round_that_is_too_hard_for_everyone_is_published(programs):
    programs.hand_in("Ann")
    programs.update()
    (programs.folder / "gate/library").touch()
    programs.edit("rounds = [", "rounds = [{games = 1, setup = {pegs = 30}, max_faults = 1}, ")
    programs.set("memory_mb = 64")
    assert [cards["Ann"].grade.solved for cards in programs.update()] == [0, 3, 3]


def test_a_change_to_the_machine_tries_only_the_newest_broken_hand_in_again(programs):
    programs.set("max_faults = 1")
    for version in range(3):
        programs.hand_in("Ann", bot_toml=f"run = 'false {version}'" if version else "")
        programs.update()
    (programs.folder / "gate/library").touch()
    with programs.noting_bouts() as played:
        programs.update()
    assert len({path.parents[1] for path in played}) == 1


def test_a_hand_in_that_never_answers_is_out_after_two_faults(programs):
    programs.hand_in("Ann", bot_toml="run = 'sleep 100'")
    rounds = programs.update(move_time=0.05, start_time=0)
    assert [cards["Ann"].faults for cards in rounds] == [{"timeout": 2}] * 2


@pytest.mark.parametrize("value", ["0x" + "f" * 4000, "[1]", "1.5", "true", "2027-01-02"])
def test_no_value_in_a_bot_toml_stops_the_league(league, value):
    league.hand_in("Ann", tree_json=TREE, bot_toml=f"symbols = {value}")
    league.update()
    assert "symbols must be text" in league.feedback("Ann")


def test_a_code_stays_in_its_half_of_a_secret_list(league):
    league.trees(Ann="123")
    _, term = league.update()
    codes = league.folder / "hidden.txt"
    codes.write_text(f"333\n{codes.read_text()}")
    _, final = league.update(final=True)
    assert list(final["Ann"].codes) == [(3, 3, 1), (3, 2, 1), (2, 2, 2)]
    assert set(final["Ann"].codes).isdisjoint(term["Ann"].codes)


def test_the_final_stands_when_entries_go_or_are_read_again(league):
    league.edit('["tree.json"]', '["tree.json", "typo"]')
    league.hand_in("Ann", tree_json=TREE, typo="")
    league.trees(Bo="331")
    league.update(final=True)
    (league.entries / "Ann.zip").unlink()
    league.edit(', "typo"', "")
    _, hidden = league.update()
    assert {name: card.grade.solved for name, card in hidden.items()} == {"Bo": 1, "Ann": 0}
    assert "after the final" not in league.feedback("Bo")


def test_a_term_that_was_opened_again_stays_open_without_a_deadline(league):
    league.trees(Ann="123")
    league.update(final=True)
    league.set("deadline = 2999-01-01T00:00:00Z")
    league.update()
    league.edit("deadline =", "# ")
    league.update()
    assert league.public()["final"] is False


def test_a_bot_of_the_organisers_never_plays_new_files_under_its_old_name(league):
    league.trees(Ann="123")
    own = submit(league.folder, "own") / "bot.py"
    league.set('bots.Own = {folder = "own"}')
    league.update(max_faults=1)
    sound = own.read_text()
    own.write_text("a typo")
    league.edit("games = 3", "games = 4")
    league.update(max_faults=1)
    own.write_text(sound)
    league.update(max_faults=1)
    assert league.standings("solved")["Own"] == (7,)


def test_an_event_that_becomes_a_league_gets_a_key_that_was_never_given_out(league):
    league.edit("key =", "# ")
    league.trees(Ann="123")
    hold(league.out, league.file)
    given_out = results_in(league.out)["key"]
    league.update()
    assert results_in(league.out)["key"] != given_out
    assert given_out in (league.out / "earlier/results.1.json").read_text()


def test_an_event_opens_without_its_harness_and_its_entries(league):
    league.trees(Ann="123")
    hold(league.out, league.file)
    results, moved = results_in(league.out), league.out.rename(league.folder.with_name("alone"))
    shutil.rmtree(league.folder)
    hold(moved, resume=True)
    assert results_in(moved) == results
