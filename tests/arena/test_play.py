"""Real events: one with the known totals, and others with every kind of misbehaviour."""

import json
import socket

import pytest

from codebreaker_arena.store.bot_log import MAX_STDERR_BYTES
from codebreaker_engine import STANDARD, Position, Tree, hint
from codebreaker_engine.trees.walk import walk
from codebreaker_wire.strategy_file import write_strategy
from tests.arena.support import (
    MOVE_TIME,
    NO_FAULTS,
    actor,
    arena,
    bots,
    bots_in,
    hold,
    http_actors,
    lines_of,
    results_in,
    survivors,
)

MAX_FAULTS = 4
# The misbehaving bots play with 4 pegs and 3 colours. They open with 1 1 1 1, which 16 codes lack.
ALL = 81
ALL_BUT_ONE_POSITION = ALL - 16

# For each bot: the codes that it solves, and its faults.
COMMAND_ACTS = {
    "hang": (ALL_BUT_ONE_POSITION, {"timeout": 2}),
    "late": (ALL_BUT_ONE_POSITION, {"timeout": 2}),  # a new process gets no more time for it
    "crash": (ALL_BUT_ONE_POSITION, {"crash": 2}),
    "kill_group": (ALL_BUT_ONE_POSITION, {"crash": 2}),
    "garbage": (ALL_BUT_ONE_POSITION, {"bad_reply": 2}),
    "flood_stdout": (ALL_BUT_ONE_POSITION, {"bad_reply": 2}),
    "illegal": (ALL_BUT_ONE_POSITION, {"illegal_guess": 2}),
    "fork": (ALL, {}),
    "fork_and_crash": (ALL_BUT_ONE_POSITION, {"crash": 2}),
    "crash_once": (ALL, {"crash": 1}),
    "flood_stderr": (ALL, {}),
    "deaf": (0, {"timeout": 2}),
    "deaf_talker": (0, {"bad_reply": 2}),
}
HTTP_ACTS = {
    "drip_body": (0, {"timeout": 2}),
    "drip_headers": (0, {"timeout": 2}),
    "hang_up": (0, {"crash": 2}),
    "not_http": (0, {"bad_reply": 2}),
    "error": (0, {"bad_reply": 2}),
    "redirect": (0, {"bad_reply": 2}),
    "gzip": (0, {"bad_reply": 2}),
    "flood": (0, {"bad_reply": 2}),
}
OTHERS = {"refused": (0, {"crash": 2}), "opening_only": (1, {})}
# The move time and start time of each event. A clock is short only where it is meant to run out,
# so that a busy machine adds no fault.
CLOCKS = {"patient": (100, 100), "stalling": (MOVE_TIME, 100), "silent": (0.3, 0)}


def event_of(name):
    if name in ("hang", "late"):
        return "stalling"
    return "silent" if name in ("deaf", "drip_body", "drip_headers") else "patient"


@pytest.fixture(scope="module")
def standard(tmp_path_factory, server_url):
    folder = tmp_path_factory.mktemp("standard")
    tree, _ = walk(STANDARD, lambda turns, _: hint(Position(STANDARD, turns)).guess)
    (folder / "whole.json").write_bytes(write_strategy(STANDARD, tree))
    specs = {name: f"builtin:{name}" for name in ("best", "knuth")}
    specs |= {"server": f"{server_url}/v1/hint", "whole": "file:whole.json"}
    hold(folder / "out", specs=specs, move_time=100)
    return folder / "out"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds an event for each of `CLOCKS`."""
    folder = tmp_path_factory.mktemp("misbehaviour")
    (folder / "opening.json").write_bytes(write_strategy(STANDARD, Tree((1, 1, 2, 2))))
    with http_actors() as server, socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        specs = {
            **{act: actor(act, folder / act) for act in COMMAND_ACTS},
            **{act: f"{server.url}/{act}" for act in HTTP_ACTS},
            "refused": f"http://127.0.0.1:{not_listening.getsockname()[1]}/",
            "twice": actor("twice"),
            "sound": actor("sound"),
            "opening_only": "file:opening.json",
        }
        for event, (move_time, start_time) in CLOCKS.items():
            entrants = bots(**{name: specs[name] for name in specs if event_of(name) == event})
            limits = ["--move-time", move_time, "--start-time", start_time]
            limits += ["--max-faults", MAX_FAULTS, "--colours", 3, "--jobs", 3]
            arena("run", *entrants, *limits, "--out", event, cwd=folder)
        assert "/moved_here" not in [path for path, _, _ in server.requests]
    return folder


@pytest.fixture
def out(folder):
    return folder / "patient"


def result_of(folder, name):
    return bots_in(folder / event_of(name))[name]


def test_sound_bots_get_the_known_totals(standard):
    top = [(bot["rank"], bot["name"], bot["total"]) for bot in results_in(standard)["bots"]]
    assert top == [(1, "best", 5625), (2, "knuth", 5801), (3, "server", 6508), (3, "whole", 6508)]


def test_results_have_the_promised_form(standard):
    results = results_in(standard)
    assert {**results, "bots": None} == {
        "version": 1,
        "setup": {
            "pegs": 4,
            "colours": 6,
            "repeats": True,
            "guess_repeats": True,
            "max_guesses": 10,
            "hard": False,
            "scoring": "standard",
        },
        "mode": "all",
        "key": None,
        "bots": None,
    }
    assert results["bots"][1] == {
        "name": "knuth",
        "rank": 2,
        "games": 1296,
        "solved": 1296,
        "total": 5801,
        "average": 5801 / 1296,
        "standard_error": None,
        "worst": 5,
        "histogram": {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694},
        "faults": NO_FAULTS,
    }


@pytest.mark.parametrize(("name", "expected"), (COMMAND_ACTS | HTTP_ACTS | OTHERS).items())
def test_misbehaviour_costs_what_the_rules_say(folder, name, expected):
    solved, faults = expected
    bot = result_of(folder, name)
    assert (bot["games"], bot["solved"], bot["faults"]) == (ALL, solved, NO_FAULTS | faults)
    assert bot["histogram"].get("11", 0) == ALL - solved


def test_a_late_or_stray_line_is_never_taken_for_the_next_answer(folder):
    totals = {name: result_of(folder, name)["total"] for name in [*COMMAND_ACTS, "sound"]}
    assert totals["crash_once"] == totals["fork"] == totals["sound"]
    assert totals["late"] == totals["garbage"] == totals["crash"] > totals["sound"]


def test_at_the_fault_limit_all_that_remain_are_uncracked(out):
    twice = bots_in(out)["twice"]
    assert twice["faults"] == NO_FAULTS | {"bad_reply": MAX_FAULTS}
    # Only its first answer counted: each later process gave its one answer to the opening.
    assert (twice["games"], twice["solved"]) == (ALL, 1)


@pytest.mark.parametrize(("act", "processes"), [("fork", 4), ("fork_and_crash", 12)])
def test_no_process_is_left_behind(out, act, processes):
    assert len(lines_of(out.parent / act)) == processes
    assert survivors(out.parent / act) == []


def test_a_log_has_stderr_and_each_fault_as_text(out):
    [crash] = out.glob("logs/??-crash.log")
    assert crash.read_text().count("stderr | It all went wrong \\x1b[31mhere\nFault") == 2
    assert '"turns": [{"guess": [1, 1, 1, 1], "exact": 0, "misplaced": 0}]' in crash.read_text()
    assert "It exited with status 1." in crash.read_text()
    [garbage] = out.glob("logs/*-garbage.log")
    assert "reply:    <b>thinking</b>\\x1b[2J\n" in garbage.read_text()
    assert not [log for log in out.glob("logs/*") if b"\x1b" in log.read_bytes()]


def test_logs_are_bounded(out):
    sizes = [log.stat().st_size for log in out.glob("logs/*")]
    assert MAX_STDERR_BYTES <= max(sizes) < MAX_STDERR_BYTES + 50_000


def test_each_position_is_asked_once_and_logged_in_the_promised_form(out):
    [log] = out.glob("answers/*-crash-once.jsonl")
    header, first, fault, *rest = map(json.loads, lines_of(log))
    assert header == {"version": 1, "name": "crash_once"}
    assert first.pop("seconds") > 0
    assert first == {"game": None, "turns": [], "guess": [1, 1, 1, 1], "starting": True}
    assert fault == {
        "game": None,
        "turns": [{"guess": [1, 1, 1, 1], "exact": 0, "misplaced": 0}],
        "fault": "crash",
        "reason": "ended",
        "cause": "It exited with status 3.",
        "reply": "",
    }
    # Each guess is a candidate, so there are as many positions as codes.
    assert len({json.dumps(record["turns"]) for record in rest}) == len(rest) == ALL - 1
