"""The lines protocol, and symbols in either protocol."""

import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codebreaker_arena.bots.protocol import Answer, question, read_json, read_line
from codebreaker_engine import Position, Setup
from codebreaker_wire.symbols import Symbols

SETUP = Setup(3, 3, max_guesses=2)
OPENING = Position(SETUP)
WON = OPENING.after((1, 2, 3), 3, 0)
MISSED = OPENING.after((1, 2, 3), 0, 3)
LOST = MISSED.after((1, 2, 3), 0, 3)
BULLS_AND_COWS = Position(Setup(4, 10, repeats=False, guess_repeats=False))
DIGITS = Symbols("0123456789", 10)
LETTERS = Symbols("RGBYOP", 6)

# It repeats on stderr all that it hears, and always makes the guess in its argument.
PARROT = """
import sys
print("started", file=sys.stderr)
for line in sys.stdin:
    print(line.strip(), file=sys.stderr)
    numbers = line.split()
    left = int(numbers[2]) if len(numbers) == 3 else 0 if numbers[0] == "3" else left - 1
    if left:
        print(sys.argv[1])
"""


def parrot(guess="1 2 3"):
    return shlex.join([sys.executable, "-uc", PARROT, guess])


def heard(bot):
    bot.close()
    return bot.stderr.decode().splitlines()


@pytest.mark.parametrize(("scheme", "protocol"), [("lines:", "json"), ("", "lines")])
def test_every_guess_gets_its_clue_and_games_follow_in_one_process(bot, scheme, protocol):
    player = bot(scheme + parrot(), SETUP, protocol=protocol)
    for asked, end in (([OPENING], WON), ([OPENING, MISSED], LOST), ([OPENING], WON)):
        assert [player.ask(position, 60).guess for position in asked] == [(1, 2, 3)] * len(asked)
        player.end_game(end)
    assert heard(player) == ["started", "3 3 2", "3 0", "3 3 2", "0 3", "0 3", "3 3 2", "3 0"]


def test_a_game_that_is_given_up_takes_its_process_with_it(bot):
    player = bot(f"lines:{parrot()}", SETUP)
    assert [player.ask(OPENING, 60).starting for _ in range(2)] == [True, True]
    assert heard(player) == ["started", "3 3 2"] * 2


def test_after_an_illegal_guess_the_next_game_has_a_new_process(bot):
    player = bot(f"lines:{parrot('1 2 4')}", SETUP)
    assert [player.ask(OPENING, 60).kind for _ in range(2)] == ["illegal_guess"] * 2
    assert heard(player) == ["started", "3 3 2"] * 2


def test_a_bot_that_plays_only_one_game_is_told_to_go_on(bot):
    player = bot("lines:sh -c 'read game; echo 1 2 3; read clue'", SETUP)
    player.ask(OPENING, 60)
    player.end_game(WON)
    assert "must go on until its input ends" in player.ask(OPENING, 60).cause


@pytest.mark.parametrize("scheme", ["", "lines:"])
def test_a_bot_that_raises_at_once_gets_its_own_error_and_no_word_of_protocols(bot, scheme):
    player = bot(scheme + shlex.join([sys.executable, "-c", "input(); {}['turn']"]), SETUP)
    fault = player.ask(OPENING, 60)
    assert fault.cause == "It exited with status 1. Its stderr ends: KeyError: 'turn'"


@pytest.mark.parametrize("scheme", ["", "lines:"])
@pytest.mark.parametrize("script", ["echo '{}'; read a; read b", "read a; echo '{}'; read b"])
def test_a_runtimes_warning_on_stdout_is_quoted_as_the_cause(bot, scheme, script):
    warning = "[0.003s][warning][perf,memops] Cannot use file"
    fault = bot(scheme + shlex.join(["sh", "-c", script.format(warning)]), SETUP).ask(OPENING, 60)
    assert f"`{warning}`" in fault.cause
    assert "protocol" not in fault.cause


def test_it_guesses_in_its_own_symbols(bot):
    player = bot(f"lines:{parrot('BRG')}", SETUP, symbols="RGBYOP")
    assert player.ask(OPENING, 60).guess == (3, 1, 2)


@pytest.mark.parametrize(
    "line",
    [
        *(b"1 1 2 3", b"1123", b"1,1,2,3", b" 1\t1  2 3 ", b"\xef\xbb\xbf1123"),
        *(b"[1, 1, 2, 3]", b'"1123"', b'{"guess": [1, 1, 2, 3]}'),
    ],
)
def test_a_guess_may_take_any_form_that_the_api_reads(line):
    assert read_line(Position(), line).guess == (1, 1, 2, 3)


@pytest.mark.parametrize(
    ("position", "symbols", "line", "kind", "cause"),
    [
        (Position(), None, b"My guess is 1123", "bad_reply", "a guess alone, like 1 2 3 4."),
        (Position(), None, b"RRGB", "bad_reply", "`symbols`"),
        (Position(), None, b"[1, 1, 2", "bad_reply", "not JSON"),
        (Position(), None, b"0 1 2 3", "illegal_guess", 'symbols = "0123456789"'),
        (Position(), None, b"1 2 3", "illegal_guess", "needs 4 pegs"),
        (Position(Setup(4, 12)), None, b"11212", "illegal_guess", "spaces or commas"),
        (Position(), LETTERS, b"Enter the clue:", "bad_reply", "like RGBY."),
        (Position(), LETTERS, b"RRGX", "illegal_guess", "each peg is one of RGBYOP"),
        (BULLS_AND_COWS, DIGITS, b"0520", "illegal_guess", "This row repeats 0"),
        (
            Position(Setup(hard=True)).after((1, 1, 2, 2), 0, 0),
            *(LETTERS, b"RBBB", "illegal_guess", "In hard mode"),
        ),
    ],
)
def test_what_is_wrong_is_said_in_the_bots_own_terms(position, symbols, line, kind, cause):
    fault = read_line(position, line, symbols)
    assert fault.kind == kind
    assert cause in fault.cause


def test_json_messages_speak_in_symbols_too():
    assert b'"guess": "0527"' in question(BULLS_AND_COWS.after((1, 6, 3, 8), 1, 0), DIGITS)
    for reply in (b'{"guess": "0527"}', b'{"guess": [0, 5, 2, 7]}'):
        assert read_json(BULLS_AND_COWS, reply, DIGITS).guess == (1, 6, 3, 8)


@given(st.binary() | st.text('0123456 ,RG[]"{²').map(str.encode), st.sampled_from([None, LETTERS]))
def test_any_line_is_a_legal_guess_or_a_printable_fault(line, symbols):
    attempt = read_line(Position(), line, symbols)
    if isinstance(attempt, Answer):
        assert len(attempt.guess) == 4
        assert set(attempt.guess) <= set(range(1, 7))
    else:
        assert (attempt.cause + attempt.reply).isprintable()


def test_a_bot_that_has_flushed_a_reply_is_not_told_to_flush(bot):
    made = bot("lines:sh -c 'read game; echo 1 2 3; read clue; read never'", SETUP)
    assert made.ask(OPENING, 60).guess == (1, 2, 3)
    late = made.ask(MISSED, 0.3)
    assert late.kind == "timeout"
    assert "flush" not in late.cause


@pytest.mark.parametrize(
    ("scheme", "reply", "is_pointed"),
    [("", "1 1 1", True), ("", "{guess: 111}", False), ("lines:", "Welcome", False)],
)
def test_a_bad_reply_points_to_the_other_protocol_only_if_it_suits_that(
    bot, scheme, reply, is_pointed
):
    fault = bot(f"{scheme}sh -c 'read question; echo {reply}; read next'", SETUP).ask(OPENING, 60)
    assert (fault.kind, "it needs protocol" in fault.cause) == ("bad_reply", is_pointed)
