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


def unfinish(out):
    (out / "results.json").unlink()


def test_a_bot_that_joins_before_the_key_is_out_gets_the_usual_codes(out):
    begin(out, specs={"fit": FIT})
    unfinish(out)
    [cards] = hold(out, specs={"late": lines_actor()}, resume=True)
    assert list(cards["late"].codes) == [draw_code(SMALL, KEY, "late", n) for n in range(5)]
    assert (cards["late"].caveats, cards["late"].own_key) == ([], None)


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


def test_a_mended_entry_plays_only_when_the_organiser_says_so(out, entries, capsys):
    (submit(entries, "broken") / "bot.toml").unlink()
    begin(out, entries=entries)
    with pytest.raises(ArenaError, match="broken: Its folder has no bot"):
        hold(out, resume=True, again=["broken"])
    submit(entries, "broken")
    assert hold(out, resume=True)[0]["broken"].grade.solved == 0
    assert "'bot.toml' of 'broken' has changed since it joined" in capsys.readouterr().err

    logs = logs_in(out)
    assert hold(out, resume=True, again=["broken"])[0]["broken"].grade.solved == 5
    assert (out / "earlier/01-broken.1/answers.jsonl").read_bytes() == logs["01-broken.jsonl"]
    assert logs_in(out)["02-early.jsonl"] == logs["02-early.jsonl"]
    assert hold(out, resume=True)[0]["broken"].grade.solved == 5


def test_a_program_that_was_edited_in_the_middle_is_refused_until_it_plays_afresh(out, entries):
    begin(out, entries=entries)
    unfinish(out)
    (entries / "early/__pycache__").mkdir()
    (entries / "early/__pycache__/bot.pyc").touch()
    with (entries / "early/bot.py").open("a") as program:
        program.write("# better\n")
    with pytest.raises(ArenaError, match=r"file 'bot\.py' of 'early' has changed"):
        hold(out, resume=True)
    after = hold(out, resume=True, again=["early"])[0]["early"]
    assert after.own_key not in (None, KEY)
    assert after.grade.solved == 5


def test_an_entry_that_is_withdrawn_in_the_middle_can_forfeit(out, entries):
    begin(out, entries=entries, specs={"fit": FIT})
    unfinish(out)
    (out / "answers/02-early.jsonl").unlink()
    shutil.rmtree(entries / "early")
    with pytest.raises(ArenaError, match=r"'early' can no longer play.*--again"):
        hold(out, resume=True)
    [cards] = hold(out, resume=True, again=["early"])
    assert (cards["fit"].grade.solved, cards["early"].grade.solved) == (5, 0)


@pytest.mark.parametrize("kept_its_marks", [True, False])
def test_a_cut_log_is_flagged_where_the_bot_could_remember(out, kept_its_marks):
    begin(out, specs={"program": lines_actor(), "fit": FIT})
    unfinish(out)
    logs = {log: log.read_text().splitlines(keepends=True) for log in out.glob("answers/*")}
    if not kept_its_marks:
        (out / "marks/01-program.json").unlink()
        log = out / "answers/01-program.jsonl"
        log.write_text("".join([*logs[log][:3], "{\n", *logs[log][4:]]))
        with pytest.raises(ArenaError, match="Line 4 of"):
            hold(out, resume=True)
    for log, lines in logs.items():
        log.write_text("".join(lines[:3]))
    for _ in ("resumed", "recounted"):
        [cards] = hold(out, resume=True)
        assert "answer log was cut" in cards["program"].caveats[0]
        assert cards["fit"].caveats == []


@pytest.mark.parametrize(
    ("terms", "complaint"),
    [
        ({"again": ["nobody"]}, "--again takes a bot that is in"),
        ({"specs": {"late": "./typo"}}, "late: There is no program"),
        ({"specs": {"fit": "builtin:knuth"}}, "SPEC of 'fit' has changed"),
        ({"specs": {"late": FIT}, "same_codes": True}, "same_codes was False, not True"),
        ({"sandbox": True}, "sandbox was False, not True"),
    ],
)
def test_a_refused_change_leaves_the_event_as_it_was(out, terms, complaint):
    begin(out, specs={"fit": FIT})
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    with pytest.raises(ArenaError, match=complaint):
        hold(out, resume=True, **terms)
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before


def test_entries_do_not_slip_into_an_event_with_no_sandbox(out, entries):
    begin(out, specs={"fit": FIT})
    with pytest.raises(ArenaError, match="only with --no-sandbox"):
        hold(out, resume=True, entries=entries)
    assert "early" in hold(out, resume=True, entries=entries, sandbox=False)[0]


def test_a_late_entry_does_not_cover_up_changed_results(out):
    begin(out, specs={"fit": FIT})
    (out / "results.json").write_text("{}")
    with pytest.raises(ArenaError, match="not what its answer logs give"):
        hold(out, specs={"late": FIT}, resume=True)


def test_the_flags_reach_the_event(out, entries):
    flags = ["--entries", "entries", "--games", 2, "--same-codes", "--hard", "--game-time", 100]
    arena("run", *flags, *SMALL_FLAGS, "--memory-mb", 200, "--out", "out", cwd=out.parent)
    said = arena("run", "--out", out, "--again", "early").stderr
    assert "early plays again" in said
    terms = json.loads((out / "event.json").read_text())
    assert terms["same_codes"] is terms["setup"]["hard"] is True
    assert (terms["limits"]["game_time"], terms["sandbox"]["memory_mb"]) == (100, 200)


def test_a_second_go_is_never_under_a_description_that_was_not_meant(out, entries, tmp_path):
    submit(tmp_path, "own")
    file = tmp_path / "event.toml"
    file.write_text('bots.own = {folder = "own", symbols = "123"}')
    begin(out, file=file, entries=entries)
    with pytest.raises(ArenaError, match="2 bots are called 'early'"):
        hold(out, specs={"early": FIT}, resume=True, again=["early"])
    with pytest.raises(ArenaError, match="give the event's file"):
        hold(out, resume=True, again=["own"])
    assert hold(out, file, resume=True, again=["own"])[0]["own"].own_key
