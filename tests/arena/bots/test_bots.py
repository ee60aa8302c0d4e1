"""Command and HTTP bots, a question at a time."""

import os
import shlex
import socketserver
import sys
import threading

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from codebreaker_arena.bots.protocol import MAX_REPLY_BYTES, Answer
from codebreaker_engine import Position, Setup, Turn, code_for_seed, score
from codebreaker_engine.rules.legality import check_guess
from tests.arena.support import (
    MOVE_TIME,
    SMALL,
    actor,
    http_actors,
    survivors,
    wait_until,
)

OPENING = Position(SMALL)
AFTER_NOTHING = OPENING.after((1, 1, 1), 0, 0)


def python(program):
    return shlex.join([sys.executable, "-uc", program])


def test_only_a_first_answer_gets_the_start_time(bot):
    slow = bot(actor("slow_start"))
    first, second = slow.ask(OPENING, MOVE_TIME), slow.ask(AFTER_NOTHING, 60)
    assert (first.guess, first.starting) == ((1, 1, 1), True)
    assert first.seconds > MOVE_TIME
    assert (second.guess, second.starting) == ((2, 2, 2), False)


def test_a_restart_buys_no_time_to_think(bot):
    late = bot(actor("late"))
    assert late.ask(OPENING, 60).guess == (1, 1, 1)
    assert [late.ask(AFTER_NOTHING, 0.3).kind for _ in range(2)] == ["timeout"] * 2


def test_a_bot_that_is_slow_to_start_can_take_over_in_the_middle_of_a_game(bot):
    answer = bot(actor("slow_start")).ask(AFTER_NOTHING, MOVE_TIME)
    assert (answer.guess, answer.starting) == ((2, 2, 2), False)


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        (python("{}['turn']"), "KeyError: 'turn'"),
        (
            "node -e 'throw Object.assign(new RangeError(`no code`), {left: 0})'",
            "RangeError: no code",
        ),
    ],
    ids=["python", "node"],
)
def test_a_crash_gives_the_last_line_of_stderr_that_says_something(bot, spec, line):
    assert bot(spec).ask(OPENING, 60).cause == f"It exited with status 1. Its stderr ends: {line}"


def test_it_is_told_the_setup_and_the_round_and_its_other_fields_are_kept(bot):
    program = """
import json, os
input()
setup, name = json.loads(os.environ["ARENA_SETUP"]), os.environ["ARENA_ROUND"]
print(json.dumps({"guess": "123", "setup": setup, "round": name}))
"""
    setup = {"pegs": 3, "colours": 3, "repeats": True, "guess_repeats": True, "max_guesses": 10}
    setup |= {"hard": False, "scoring": "standard"}
    assert bot(python(program)).ask(OPENING, 60).extra == {"setup": setup, "round": "Final"}


def test_a_question_that_is_larger_than_a_pipe_arrives_whole(bot):
    setup = Setup(100, 26, max_guesses=3000)
    program = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"guess": [1] * 100, "turns": len(json.loads(line)["turns"])}))
"""
    long_game = Position(setup, (Turn((26,) * 100, 0, 0),) * 2999)
    assert bot(python(program), setup).ask(long_game, 60).extra == {"turns": 2999}


def test_the_built_in_best_plays_on_a_large_board_and_in_hard_mode(bot):
    for setup in (Setup(7, 4, max_guesses=20, hard=True), Setup(9, 11, max_guesses=30)):
        best, position = bot("builtin:best", setup), Position(setup)
        code = code_for_seed(setup, 1)
        while (guess := best.ask(position, 60).guess) != code:
            position = position.after(
                check_guess(setup, position.turns, guess), *score(code, guess)
            )


def test_a_strategy_file_that_breaks_hard_mode_is_at_fault(bot, tmp_path):
    (tmp_path / "tree.json").write_text(
        '{"tree": {"guess": "111", "next": {"0,0": {"guess": "122"}}}}'
    )
    assert bot("file:tree.json").ask(AFTER_NOTHING, 60).guess == (1, 2, 2)
    hard = Setup(3, 3, hard=True)
    fault = bot("file:tree.json", hard).ask(Position(hard, AFTER_NOTHING.turns), 60)
    assert (fault.kind, fault.cause[:12]) == ("illegal_guess", "In hard mode")


@pytest.mark.parametrize(("act", "restarts"), [("illegal", False), ("garbage", True)])
def test_only_an_illegal_guess_keeps_the_process(bot, act, restarts):
    faulty = bot(actor(act))
    assert not isinstance(faulty.ask(AFTER_NOTHING, 60), Answer)
    assert (faulty.pipes is None) is restarts
    assert faulty.ask(OPENING, 60).guess == (1, 1, 1)


def test_blank_lines_and_windows_line_ends_are_no_fault(bot):
    spaced = bot(actor("spaced"))
    guesses = [spaced.ask(position, 60).guess for position in (OPENING, AFTER_NOTHING) * 3]
    assert guesses == [(1, 1, 1), (2, 2, 2)] * 3


def test_a_reply_without_a_newline_is_explained(bot):
    unfinished = bot(actor("no_newline"))
    unfinished.ask(OPENING, 60)
    fault = unfinished.ask(AFTER_NOTHING, MOVE_TIME)
    assert (fault.kind, fault.reply) == ("timeout", '{"guess": [2, 2, 2]}')
    assert "must end with a newline" in fault.cause


def test_a_bot_that_is_a_line_ahead_is_found_out(bot):
    # The bot runs one line behind: it reads each question before it answers the one before.
    program = """
import select, sys
owed = 2 * bool(sys.stdin.readline())
while True:
    if select.select([sys.stdin], [], [], 0.05 if owed else None)[0]:
        sys.stdin.readline() or sys.exit()
        owed += 1
    print('{"guess": "111"}')
    owed -= 1
"""
    ahead = bot(python(program))
    attempts = (ahead.ask(OPENING, 60) for _ in range(200))
    fault = next(one for one in attempts if not isinstance(one, Answer))
    assert fault.kind == "bad_reply"


@pytest.mark.parametrize(("excess", "outcome"), [(0, (1, 2, 3)), (1, "bad_reply")])
def test_a_reply_may_be_64_kib_and_no_more(bot, excess, outcome):
    program = f"""input(); print('{{"guess": "123"}}'.ljust({MAX_REPLY_BYTES + excess}))"""
    assert bot(python(program)).ask(OPENING, 60)[0] == outcome


def test_a_script_that_cannot_run_is_a_crash_with_advice(bot, tmp_path):
    (tmp_path / "saved-on-windows").write_bytes(b"#!/bin/sh\r\ncat\r\n")
    (tmp_path / "saved-on-windows").chmod(0o755)
    fault = bot("./saved-on-windows").ask(OPENING, 60)
    assert fault.kind == "crash"
    assert "Unix line endings" in fault.cause


@pytest.mark.parametrize("act", ["fork_and_stay", "kill_keeper"])
def test_closing_ends_a_bot_that_will_not_go_and_leaks_no_descriptor(bot, tmp_path, act):
    descriptors = len(os.listdir("/dev/fd"))  # noqa: PTH208
    stubborn = bot(actor(act, tmp_path / "pids"))
    assert stubborn.ask(OPENING, 60).guess == (1, 1, 1)
    assert survivors(tmp_path / "pids")
    stubborn.close()
    wait_until(lambda: not survivors(tmp_path / "pids"))
    assert len(os.listdir("/dev/fd")) <= descriptors  # noqa: PTH208


def test_an_http_bot_is_asked_directly_and_plainly(bot, monkeypatch):
    with http_actors() as server, http_actors() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        remote = bot(server.url.replace("//", "//user:pass@") + "/sound")
        assert [remote.ask(OPENING, 60).guess for _ in range(2)] == [(1, 1, 2)] * 2
    assert proxy.requests == []
    _, headers, body = server.requests[1]
    assert headers["Authorization"] == "Basic dXNlcjpwYXNz"
    assert headers["Accept-Encoding"] == "identity"
    assert headers["Cookie"] is None
    assert body == (
        b'{"setup": {"pegs": 3, "colours": 3, "repeats": true, "guess_repeats": true, '
        b'"max_guesses": 10, "hard": false, "scoring": "standard"}, "turns": []}'
    )


def test_no_mangled_http_gets_past_the_bot_as_an_exception(bot):
    good = (
        b'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n10\r\n{"guess": "123"}\r\n0\r\n\r\n'
    )

    @settings(max_examples=60)
    @given(st.integers(0, len(good)), st.integers(0, 8), st.binary(max_size=4))
    @example(9, 3, b"101")
    @example(9, 8, b"302 Found\r\nLocation: http://[\xff\r\n")
    @example(17, 26, b"Content-Length: " + b"9" * 5000)
    @example(17, 0, b"X: y\r\n" * 30_000)
    def mangle(start, removed, inserted):
        server.raw_reply = good[:start] + inserted + good[start + removed :]
        attempt = bot(f"{server.url}/raw").ask(OPENING, 60)
        assert isinstance(attempt, Answer) or attempt.kind != "timeout"
        assert isinstance(attempt, Answer) or server.raw_reply != good

    with http_actors() as server:
        mangle()


def test_a_server_that_drops_kept_connections_is_not_at_fault(bot):
    class AnswersOnce(socketserver.StreamRequestHandler):
        def handle(self):
            self.request.recv(65536)
            self.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 16\r\n\r\n{"guess": "123"}')
            # Close only once the next question has been sent, so that the race is always lost.
            while (data := self.request.recv(65536)) and b"POST" not in data:
                pass

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), AnswersOnce) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        dropping = bot(f"http://127.0.0.1:{server.server_address[1]}/")
        answers = [dropping.ask(OPENING, 60) for _ in range(3)]
        server.shutdown()
    assert [answer[0] for answer in answers] == [(1, 2, 3)] * 3
