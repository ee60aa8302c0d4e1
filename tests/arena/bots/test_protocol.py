"""The reply parser: what it accepts, what it blames, and that nothing else ever comes out."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from codebreaker_arena.bots.faults import FAULT_KINDS, Fault
from codebreaker_arena.bots.protocol import read_json
from codebreaker_arena.text import printable
from codebreaker_engine import STANDARD, Position, Setup
from codebreaker_engine.rules.legality import check_guess

SETUPS = st.sampled_from([STANDARD, Setup(2, 2), Setup(6, 10), Setup(4, 10, False, False)])
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 11) | st.integers() | st.floats() | st.text(),
    lambda values: st.lists(values, max_size=7) | st.dictionaries(st.text(), values, max_size=3),
    max_leaves=10,
)


@pytest.mark.parametrize(
    "reply",
    [
        b'{"guess": [1, 1, 2, 3]}',
        b'{"guess": "1123", "mood": {"confident": true}}',
        b'\xef\xbb\xbf{"guess": "1 1 2 3"}',
        b'{\n  "guess": [1.0, "1", 2, 3]\n}\n',
    ],
)
def test_a_guess_may_be_written_as_the_api_takes_it(reply):
    assert read_json(Position(), reply).guess == (1, 1, 2, 3)


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (b"", "bad_reply", "not JSON"),
        (b"{'guess': [1, 1, 2, 3]}", "bad_reply", "not JSON"),
        (b'{"guess": "1123"}{"guess": "1123"}', "bad_reply", "not JSON"),
        (b'{"guess": "1123", "guess": "4444"}', "bad_reply", "twice"),
        (b"[1, 1, 2, 3]", "bad_reply", 'like {"guess": [1, 2, 3, 4]}'),
        (b'{"Guess": "1123"}', "bad_reply", "an object with a guess"),
        (b'{"guess": "1123"}' + b" " * 65536, "bad_reply", "64 KiB"),
        (b'{"guess": null}', "illegal_guess", "not null"),
        (b'{"guess": [0, 1, 2, 3]}', "illegal_guess", "count from 1"),
        (b'{"guess": [1, 2, 3, 7]}', "illegal_guess", "no colour 7"),
        (b'{"guess": [1, 2, 3]}', "illegal_guess", "4 pegs"),
        (b'{"guess": [true, 1, 2, 3]}', "illegal_guess", "not true"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_names_its_kind_and_cause(reply, kind, cause):
    fault = read_json(Position(), reply)
    assert fault.kind == kind
    assert cause in fault.cause


def assert_legal_or_blamed(setup, reply):
    outcome = read_json(Position(setup), reply)
    if isinstance(outcome, Fault):
        assert outcome.kind in FAULT_KINDS
        text = outcome.cause + outcome.reply
        assert printable(text) == text
        assert len(text.encode()) < 10_000
    else:
        assert check_guess(setup, (), outcome.guess) == outcome.guess
    return outcome


@given(SETUPS, st.binary() | st.text().map(str.encode))
@example(STANDARD, b"[" * 60_000)
@example(STANDARD, b'{"guess": [' + b"9" * 60_000 + b"]}")
@example(STANDARD, b'{"guess": [1e308, 1e999, 1, 1]}')
@example(STANDARD, b'{"guess": "\\ud800"}')
@example(STANDARD, b"\xff\xfe{\x00\x00\xd8")
@example(STANDARD, b"\x1b" * 65_000)
def test_any_bytes(setup, reply):
    assert_legal_or_blamed(setup, reply)


@given(SETUPS, JSON_VALUES | st.text("0123456789 ,²٣", max_size=12))
def test_any_value_as_the_guess(setup, guess):
    assert_legal_or_blamed(setup, json.dumps({"guess": guess}).encode())


@given(SETUPS, st.integers(0, 24), st.integers(0, 3), st.binary(max_size=3))
def test_a_good_reply_with_a_few_bytes_changed(setup, start, removed, inserted):
    good = b'{"guess": [1, 2, 3, 4]}'
    assert_legal_or_blamed(setup, good[:start] + inserted + good[start + removed :])


@given(st.lists(st.integers(1, 6), min_size=4, max_size=4), st.text(), st.booleans())
def test_other_fields_never_matter(guess, remark, escaped):
    reply = json.dumps({"remark": remark, "guess": guess}, ensure_ascii=escaped).encode()
    assert read_json(Position(), reply)[::3] == (tuple(guess), {"remark": remark})
