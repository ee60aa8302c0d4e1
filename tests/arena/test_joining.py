"""Late entries, playing afresh, edited programs and cut logs: nobody gains unseen."""

import json
import shutil

import pytest

from codebreaker_arena.config.key import draw_code
from codebreaker_arena.errors import ArenaError
from tests.arena.support import (
    KEY,
    SMALL,
    SMALL_FLAGS,
    arena,
    bots_in,
    hold,
    lines_actor,
    results_in,
    submit,
    unfinish,
)

FIT = "builtin:first_fit"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def entries(tmp_path):
    return submit(tmp_path / "entries", "early").parent


def begin(out, **terms):
    return hold(out, pegs=3, colours=3, games=5, key=KEY, move_time=100, **terms)[0]


def logs_in(out):
    return {log.name: log.read_bytes() for log in out.glob("[al]*/*")}


def test_a_bot_that_joins_before_the_key_is_out_gets_the_usual_codes(out):
    begin(out, specs={"fit": FIT})
    unfinish(out)
    [cards] = hold(out, specs={"late": lines_actor()}, resume=True)
    assert list(cards["late"].codes) == [draw_code(SMALL, KEY, "late", n) for n in range(5)]
    assert (cards["late"].caveats, cards["late"].round.key) == ([], KEY)


def test_an_entry_that_joins_later_gets_fresh_codes_and_nobody_else_plays(out, entries):
    begin(out, entries=entries)
    logs, results = logs_in(out), results_in(out)
    submit(entries, "late")
    [cards] = hold(out, resume=True)
    assert logs.items() < logs_in(out).items()
    assert json.loads((out / "earlier/results.1.json").read_text()) == results
    own_key = bots_in(out)["late"]["key"]
    assert own_key != results_in(out)["key"] == KEY
    assert list(cards["late"].codes) == [draw_code(SMALL, own_key, "late", n) for n in range(5)]
    assert cards["late"].caveats == []

    results = results_in(out)
    hold(out, resume=True)
    assert results_in(out) == results


def test_on_shared_codes_the_report_says_who_could_have_known_them(out):
    begin(out, specs={"first": lines_actor(), "second": lines_actor()}, same_codes=True)
    [cards] = hold(out, specs={"late": lines_actor(), "fit": FIT}, resume=True, again=["second"])
    assert len({tuple(card.codes) for card in cards.values()}) == 1
    assert cards["first"].caveats == cards["fit"].caveats == []
    report = (out / "report.html").read_text()
    assert "joined after the results were published" in cards["late"].caveats[0]
    assert "played again after meeting its codes" in cards["second"].caveats[0]
    assert cards["late"].caveats[0] in report


def test_an_edited_entry_plays_only_when_the_organiser_says_so(out, entries, capsys):
    (submit(entries, "broken") / "bot.toml").unlink()
    begin(out, entries=entries)
    submit(entries, "broken")
    assert hold(out, resume=True)[0]["broken"].grade.solved == 0
    assert "'broken' has changed since it joined" in capsys.readouterr().err

    logs = logs_in(out)
    assert hold(out, resume=True, again=["broken"])[0]["broken"].grade.solved == 5
    assert logs_in(out)["02-early.jsonl"] == logs["02-early.jsonl"]
    assert hold(out, resume=True)[0]["broken"].grade.solved == 5


def test_a_new_try_that_cannot_play_leaves_the_last_result(out, entries):
    before = begin(out, entries=entries)["early"]
    (entries / "early/bot.py").write_text("no Python")
    after = hold(out, resume=True, again=["early"])[0]["early"]
    assert list(after.results()) == list(before.results())
    assert "SyntaxError" in (out / "feedback/early/index.html").read_text()


@pytest.mark.parametrize("mishap", ["edited", "deleted"])
def test_an_entry_finishes_its_round_with_the_files_that_it_handed_in(out, entries, mishap):
    total = begin(out, entries=entries)["early"].grade.total
    unfinish(out)
    (out / "answers/01-early.jsonl").write_text("")
    (entries / "early/bot.py").write_text("no Python")
    if mishap == "deleted":
        shutil.rmtree(entries)
    assert hold(out, resume=True)[0]["early"].grade.total == total
    assert hold(out, resume=True, again=["early"])[0]["early"].grade.solved == 5


def test_a_bot_of_the_organisers_that_is_edited_in_the_middle_is_refused(out, tmp_path):
    submit(tmp_path, "own")
    (file := tmp_path / "event.toml").write_text('bots.own = {folder = "own"}')
    begin(out, file=file)
    unfinish(out)
    (tmp_path / "own/__pycache__").mkdir()
    (tmp_path / "own/__pycache__/bot.pyc").touch()
    hold(out, resume=True)
    unfinish(out)
    with (tmp_path / "own/bot.py").open("a") as program:
        program.write("# better\n")
    with pytest.raises(ArenaError, match=r"'own' has changed since it joined. Put it back"):
        hold(out, resume=True)
    after = hold(out, file, resume=True, again=["own"])[0]["own"]
    assert after.round.key not in (None, KEY)
    assert after.grade.solved == 5


def test_a_cut_log_is_flagged_where_the_bot_could_remember(out):
    begin(out, specs={"program": lines_actor(), "fit": FIT})
    unfinish(out)
    for log in out.glob("answers/*"):
        log.write_text("".join(log.read_text().splitlines(keepends=True)[:3]))
    for sandbox in (False, True):  # The second is a recount, which starts no program.
        [cards] = hold(out, resume=True, sandbox=sandbox)
        assert "answer log was cut" in cards["program"].caveats[0]
        assert cards["fit"].caveats == []


@pytest.mark.parametrize(
    ("terms", "complaint"),
    [
        ({"again": ["nobody"]}, "--again takes a bot that is in"),
        ({"specs": {"late": "./typo"}}, "late: There is no program"),
        ({"specs": {"late": "builtin:nobody"}}, "late: There is no strategy"),
        ({"key": "0" * 32}, "has another key"),
    ],
)
def test_a_refused_change_leaves_the_event_as_it_was(out, terms, complaint):
    begin(out, specs={"fit": FIT})
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    with pytest.raises(ArenaError, match=complaint):
        hold(out, resume=True, **terms)
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before


def test_giving_up_the_sandbox_holds_for_one_command_alone(out):
    begin(out, specs={"program": lines_actor()})
    unfinish(out)
    with pytest.raises(ArenaError, match=r"program: The sandbox cannot see.*--no-sandbox"):
        hold(out, resume=True)


def test_other_terms_play_what_they_affect_and_the_old_results_are_kept(out, entries):
    begin(out, entries=entries, specs={"fit": FIT})
    results = results_in(out)
    assert [card.games for card in hold(out, resume=True, games=7)[0].values()] == [7, 7]
    assert json.loads((out / "earlier/results.1.json").read_text()) == results
    shutil.rmtree(entries), shutil.rmtree(out / "hand-ins")
    hold(out, resume=True, games=5)
    assert results_in(out) == results


def test_a_late_entry_does_not_cover_up_a_changed_log(out):
    begin(out, specs={"fit": FIT})
    log = out / "answers/01-fit.jsonl"
    header, *attempts = log.read_text().splitlines(keepends=True)
    forged = {"game": 4, "turns": [], "guess": draw_code(SMALL, KEY, "fit", 4), "seconds": 0}
    kept = [line for line in attempts if json.loads(line)["game"] < 4]
    log.write_text("".join([header, *kept, json.dumps(forged | {"starting": False}), "\n"]))
    with pytest.raises(ArenaError, match="answer log of fit, has changed"):
        hold(out, specs={"late": FIT}, resume=True)


def test_the_flags_reach_the_event(out, entries):
    flags = ["--entries", "entries", "--games", 2, "--same-codes", "--hard", "--game-time", 100]
    arena("run", *flags, *SMALL_FLAGS, "--memory-mb", 200, "--out", "out", cwd=out.parent)
    said = arena("run", "--out", out, "--again", "early").stderr
    assert "[1/1] early: 2 of 2 solved" in said
    assert results_in(out)["same_codes"] is results_in(out)["setup"]["hard"] is True
    report = (out / "report.html").read_text()
    assert ("100 s a game" in report, "200 MB of memory" in report) == (True, True)


def test_a_second_go_is_never_under_a_description_that_was_not_meant(out, entries, tmp_path):
    submit(tmp_path, "own")
    file = tmp_path / "event.toml"
    file.write_text('bots.own = {folder = "own", symbols = "123"}')
    begin(out, file=file, entries=entries)
    with pytest.raises(ArenaError, match="2 bots are called 'early'"):
        hold(out, specs={"early": FIT}, resume=True, again=["early"])
    with pytest.raises(ArenaError, match="give the event's file"):
        hold(out, resume=True, again=["own"])
    assert hold(out, file, resume=True, again=["own"])[0]["own"].round.key != KEY
