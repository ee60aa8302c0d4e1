"""Whole events with a model in them, through the command."""

import json

import pytest

from codebreaker_engine import Position, Turn, review
from tests.arena.models.provider import fails, first_fit, position_in, says
from tests.arena.support import (
    KEY,
    NO_FAULTS,
    SMALL,
    attempts_in,
    bots_in,
    rows_in,
    running,
    wait_until,
)
from tests.command import run_command

SECRET = "sk-0123456789abcdef"
CODES = "codes = 'codes.txt'"


@pytest.fixture
def run(provider, tmp_path):
    """`fields` are the model's own, and `top` the event's."""
    (tmp_path / "codes.txt").write_text("333\n123\n231\n312\n222\n133\n")

    def run(*flags, fields="", top=CODES, out="out", status=0):
        file = provider.event_file(tmp_path, fields, top)
        done = run_command("arena", "run", file, "--no-review", "--out", tmp_path / out, *flags)
        assert done.returncode == status, done.stderr
        return done

    return run


def text_in(folder):
    return "".join(path.read_text() for path in folder.rglob("*") if path.is_file())


def test_the_results_have_its_fit_and_its_tokens_and_its_text_stays_text(provider, run, tmp_path):
    hostile = "=1+1 <script>alert(1)</script> \x1b[2J"
    provider.replies = [
        says("Guess: 1 1 1", reasoning="x" * 20_000),
        says(hostile),
        says("Guess: 1 1 2"),
    ]
    done = run("--bot", "Plain=builtin:first_fit", top=f"{CODES}\ngames = 1")
    out = tmp_path / "out"
    first, fault, *_ = attempts_in(out / "answers/01-small.jsonl")
    assert (first["text"], len(first["reasoning"])) == ("Guess: 1 1 1", 20_000)
    assert (fault["text"], fault["tokens"]) == (hostile, {"input": 100, "output": 7})
    assert "was not accepted. The reply has no guess." in provider.prompts[2]
    assert bots_in(out)["Small"]["tokens"] == {"input": 400, "output": 28}
    assert "tokens" not in bots_in(out)["Plain"]
    figures = {
        row["name"]: (row["fits"], row["output_tokens"]) for row in rows_in(out / "standings.csv")
    }
    assert figures == {"Small": ("0.5", "28"), "Plain": ("", "")}
    assert "Small is a model, with 600 s for each reply." in done.stderr
    assert "1 of its 2 guesses after a clue fitted the clues; it used 400 input" in done.stdout
    report = (out / "report.html").read_text()
    assert all(part in report for part in ("50%", "<td>400</td>", "&lt;script&gt;alert"))
    assert "<script>" not in report
    assert "\x1b" not in text_in(out) + done.stdout
    assert "alert" not in text_in(out / "public") + text_in(out / "feedback")


def test_tokens_add_up_over_rounds_and_a_set_deadline_binds_a_model(run, tmp_path):
    rounds = "rounds = [{name = 'A'}, {name = 'B', move_time = 90}]"
    done = run(top=f"{CODES}\ngames = 1\n{rounds}")
    assert "in A is a model, with 600 s" in done.stderr
    assert "in B is a model, with 90 s" in done.stderr
    assert rows_in(tmp_path / "out/standings.csv")[0]["input_tokens"] == "600"
    assert bots_in(tmp_path / "out")["Small"]["tokens"]["input"] == 600
    assert (tmp_path / "out/report.html").read_text().count(">Fitted<") == 2


def test_a_wrong_key_stops_the_event_and_no_file_holds_a_key(provider, run, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    provider.replies = [fails(401, f"Incorrect key: {SECRET}"), says(f"{SECRET} Guess: 3 3 3")]
    fields = "key_variable = 'OPENAI_API_KEY'"
    said = run(fields=fields, status=2).stderr
    assert "Check the key in OPENAI_API_KEY. Put that right, and carry on with --resume." in said
    run("--resume", fields=fields)
    assert bots_in(tmp_path / "out")["Small"]["faults"] == NO_FAULTS
    assert SECRET not in said + text_in(tmp_path / "out")


@pytest.mark.parametrize(
    ("legal", "limit", "faults"), [(1, "", 30), (0, "", 20), (1, "max_faults = 20", 20)]
)
def test_a_model_plays_on_unless_it_is_hopeless_or_a_limit_is_set(
    provider, run, tmp_path, legal, limit, faults
):
    (tmp_path / "codes.txt").write_text("333\n" * 20)
    provider.replies = [says("Guess: 1 1 1")] * legal + [says("Pass.")] * 30
    run(top=f"{CODES}\n{limit}")
    bot = bots_in(tmp_path / "out")["Small"]
    assert (bot["faults"]["bad_reply"], bot["solved"]) == (faults, 5 if faults == 30 else 0)
    assert ("put it out" in (tmp_path / "out/report.html").read_text()) == (faults == 20)


def test_a_model_can_be_mended_until_it_has_replied(provider, run, tmp_path):
    provider.replies = [fails(400), says("Guess: 1 1 1"), fails(402)]
    run(fields="options = {wrong = 1}", status=2)
    run("--resume", fields="key_variable = 'NO_SUCH_VARIABLE', options = {a = 1}", status=2)
    assert "answered 402" in run("--resume", status=2).stderr
    assert "has changed" in run("--resume", fields="options = {seed = 1}", status=2).stderr
    run("--resume")
    [row] = json.loads((tmp_path / "out/public/standings.json").read_text())["bots"]
    assert (row["tries"], row["solved"]) == (1, 6)


def test_an_outage_costs_the_model_nothing_and_no_answer_is_paid_twice(provider, run, tmp_path):
    run(out="calm")
    questions, answered = len(provider.requests), []

    def until_the_outage(prompt):
        if len(position_in(prompt).turns) == 2:
            return fails(503)
        answered.append(prompt)
        return first_fit(prompt)

    provider.play = until_the_outage
    assert "answered 503" in run(fields="parallel = 4", status=2).stderr
    provider.play, provider.requests = first_fit, []
    run("--resume", fields="parallel = 2")
    assert len(answered) + len(provider.requests) == questions
    assert bots_in(tmp_path / "out") == bots_in(tmp_path / "calm")
    assert '"parallel": 2' in (tmp_path / "out/event.json").read_text()


def test_a_kill_with_games_in_flight_loses_no_answer(provider, run, tmp_path):
    run(out="calm")
    questions, held = len(provider.requests), []

    def holding_up_the_first_game(prompt):
        if position_in(prompt).turns == (Turn((1, 1, 1), 0, 0), Turn((2, 2, 2), 0, 0)):
            held.append(prompt)
            provider.gate.wait(100)
        return first_fit(prompt)

    provider.play = holding_up_the_first_game
    file, log = provider.event_file(tmp_path, "parallel = 3", CODES), "out/answers/01-small.jsonl"
    with running(file, "--out", tmp_path / "out", env={"no_proxy": "*"}):
        wait_until(lambda: held and len(attempts_in(tmp_path / log)) == questions - 1)
    provider.play, provider.requests = first_fit, []
    run("--resume")
    assert provider.prompts == held
    assert bots_in(tmp_path / "out") == bots_in(tmp_path / "calm")


def test_moves_can_be_had_from_a_finished_event_and_agree_with_a_review(provider, run, tmp_path):
    provider.replies = [says(f"Guess: {row}") for row in ("1 1 1", "1 1 1", "1 2 3", "3 3 3")]
    top = f"{CODES}\ngames = 1"
    run(top=top)
    run("--resume", "--moves", top=top)
    rows = rows_in(tmp_path / "out/moves.csv")
    assert list(rows[0].values())[:5] == ["", "Small", "0", "1", "'1 1 1"]
    turns = [((1, 1, 1), 0, 0), ((1, 1, 1), 0, 0), ((1, 2, 3), 1, 0), ((3, 3, 3), 3, 0)]
    reviewed = review(Position(SMALL, tuple(Turn(*turn) for turn in turns)))
    figures = ("exact", "misplaced", "remaining", "fits", "loss")
    for row, turn in zip(rows, reviewed, strict=True):
        expected = [float(getattr(turn, name)) for name in figures]
        assert [float(row[name]) for name in figures] == pytest.approx(expected, abs=1e-6)
        assert row["proven"] == "1"
    assert len(provider.requests) == 4

    run("--resume", "--bot", "Late=builtin:first_fit", top=top)
    assert {row["bot"] for row in rows_in(tmp_path / "out/moves.csv")} == {"Small", "Late"}


@pytest.mark.parametrize(
    ("replies", "status", "questions", "words"),
    [
        ([], 0, 3, ["Ready: 3 questions", "of 600 s", "100 input and 7 output", "up to 1,000 q"]),
        (
            [says("Let me\nthink", finish="length")],
            1,
            1,
            ["cut off", "OLLAMA_CONTEXT", "\n  think"],
        ),
        ([fails(404, "No such model.")], 2, 1, ["No such model."]),
    ],
)
def test_a_check_asks_a_few_questions(provider, tmp_path, replies, status, questions, words):
    provider.replies = list(replies)
    file = provider.event_file(tmp_path, "parallel = 8", f"games = 100\nkey = '{KEY}'")
    done = run_command("arena", "check", "--event", file, "Small")
    assert (done.returncode, len(provider.requests)) == (status, questions)
    assert [part for part in words if part not in done.stdout + done.stderr] == []
