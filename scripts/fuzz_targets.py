"""What must hold for any bytes given to a parser. Only a `CodeBreakerError` may refuse them."""

import json
from collections.abc import Callable
from typing import NamedTuple
from unittest import mock

from pydantic_core import to_json

from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.protocol import read_json, read_line
from codebreaker_engine import (
    STANDARD,
    Budget,
    CodeBreakerError,
    Position,
    Setup,
    candidates,
    grade,
)
from codebreaker_engine.rules.legality import check_guess
from codebreaker_wire import strategy_file
from codebreaker_wire.forms import read
from codebreaker_wire.json_text import parse_json
from codebreaker_wire.position import position_to_json
from codebreaker_wire.problems import Problem, problem_to_json
from codebreaker_wire.requests import EventRequest, GameRequest, PositionRequest, read_position
from codebreaker_wire.rows import parse_row
from codebreaker_wire.strategy_file import read_strategy, write_strategy
from codebreaker_wire.symbols import Symbols

MAX_PROBLEM_BYTES = 1500
# This budget covers only small boards, so that the fuzzer's time goes to the parsers.
STEPS = 3_000_000


class Target(NamedTuple):
    check: Callable[[bytes], None]
    examples: tuple[bytes, ...]

    def run(self, data: bytes) -> None:
        try:
            self.check(data)
        except CodeBreakerError as fault:
            _check_problem(problem_to_json(fault))


def _check_problem(problem: Problem) -> None:
    assert 400 <= problem["status"] < 500
    assert problem["detail"].isprintable()
    assert len(to_json(problem)) < MAX_PROBLEM_BYTES


def _row(data: bytes) -> None:
    # The command line gets bytes that are not UTF-8 in this form.
    row = parse_row(data.decode(errors="surrogateescape"))
    assert all(type(colour) is int and colour > 0 for colour in row)
    assert parse_row(list(row)) == parse_row([str(colour) for colour in row]) == row
    check_guess(Setup(4, 10), (), row)


def _symbols(data: bytes) -> None:
    symbols = Symbols("RGBYOP", 6)
    row = symbols.read(data.decode(errors="surrogateescape"))
    assert symbols.read(symbols.write(row)) == row


def _json(data: bytes) -> None:
    value = parse_json(data)
    assert value == json.loads(data)
    to_json(value)  # This raises if the value holds half of a surrogate pair.
    read(EventRequest, value)


def _game(data: bytes) -> None:
    reply = json.loads(to_json(read(GameRequest, parse_json(data)).answer(Budget(STEPS))))
    assert (reply["code"] is None) == (reply["status"] == "playing")
    position = read_position({"setup": reply["setup"], "turns": reply["turns"]})
    assert reply["remaining"] is None or len(candidates(position)) == reply["remaining"]


def _position(data: bytes) -> None:
    position = read(PositionRequest, parse_json(data)).position(Budget(STEPS))
    assert len(candidates(position, budget=Budget(STEPS))) > 0
    assert read_position(parse_json(to_json(position_to_json(position)))) == position


def _strategy_file(data: bytes) -> None:
    setup, tree = read_strategy(data)
    assert read_strategy(write_strategy(setup, tree)) == (setup, tree)
    if setup.colours**setup.pegs <= STANDARD.size:
        assert grade(setup, tree).games == setup.size


def _large_strategy_file(data: bytes) -> None:
    """A large file is read in another way, which must accept the same trees."""
    readings = []
    for large_from in (len(data), 0):
        try:
            with mock.patch.multiple(
                strategy_file, _LARGE_FILE_BYTES=large_from, _MIN_BYTES_PER_CONTAINER=0
            ):
                readings.append(read_strategy(data))
        except CodeBreakerError as fault:
            _check_problem(problem_to_json(fault))
    assert not readings or readings == [readings[0]] * 2


def _bot_reply(data: bytes) -> None:
    for answer in (read_json(Position(), data), read_line(Position(), data)):
        if isinstance(answer, Fault):
            assert (answer.cause + answer.reply).isprintable()
        else:
            assert answer.guess
            assert check_guess(STANDARD, (), answer.guess) == answer.guess


_GAMES = (
    b'{"setup": {"hard": true}, "maker": "adversary", "guesses": ["1122", "3345"]}',
    b'{"setup": {"pegs": 6, "colours": 26}, "code": "26 1 1 2 2 3", "guesses": ["112233"]}',
    b'{"setup": {"pegs": 3, "colors": 4, "repeats": false, "guess_repeats": true, '
    b'"max_guesses": 2}, "seed": "007", "guesses": [[1, 2, 3], "1 1 2"], "give_up": null}',
    b'{"date": "2027-03-14", "guesses": ["1122", ["1", "2", 3.0, 4]], "give_up": true}',
)
_TREES = (
    b'{"setup": {"pegs": 2, "colours": 2}, "tree": {"guess": [1, 2], "next": {"0,2": {"guess": '
    b'"21"}, "1, 0": {"guess": [1, 1], "next": {"0,0": {"guess": "2 2"}, "1,0": null}}}}}',
    b'{"tree": {"guess": "1122", "next": {"0,0": {"guess": {"guess": [1]}, "next": {}}}}}',
)
_TURNS = b'{"turns": [{"guess": "1122", "exact": 1, "misplaced": 0, "remaining": 256}]}'

TARGETS = {
    "row": Target(_row, (b"1122", b"10 1 2 2", b" 1, 1, 2, 2", b"red red")),
    "symbols": Target(_symbols, (b"RRGB", b" r, g, b, y")),
    "json": Target(
        _json,
        (
            b'{"event": "game_won"}',
            b'[1e5, -0.5, null, true, "\\ud83d\\ude00\\\\"]',
            '{"a": "\N{GREEK SMALL LETTER PI}"}'.encode("utf-16"),
            b"[" * 100 + b'"]"' + b"]" * 100,
        ),
    ),
    "game": Target(_game, _GAMES),
    "position": Target(_position, (_TURNS, *_GAMES)),
    "strategy_file": Target(_strategy_file, _TREES),
    "large_strategy_file": Target(_large_strategy_file, _TREES),
    "bot_reply": Target(
        _bot_reply, (b"1 1 2 2", b'{"guess": [1, 1, 2, 3]}', b'{"guess": "1 2 3 4", "x": 1}')
    ),
}
