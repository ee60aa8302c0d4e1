import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codebreaker_wire.json_text import MAX_NESTING, InvalidJsonError, parse_json

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)  # fmt: skip


@given(VALUES, st.booleans())
def test_reads_what_json_writes(value, ensure_ascii):
    assert parse_json(json.dumps(value, ensure_ascii=ensure_ascii).encode()) == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_reads_files_as_windows_saves_them(encoding):
    assert parse_json('{\r\n"é": [1]\r\n}\r\n'.encode(encoding)) == {"é": [1]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1 column 1"),
        (b'{\n  "seed": 7\n  "guesses": []}', "line 3 column 3"),
        (b"{'seed': 7}", "double quotes"),
        (b"{} {}", "line 1 column 4"),
        (b'{"NaN": "\\"NaN",\n"b": NaN}', "NaN is not a number"),
        (b"[-Infinity]", "-Infinity is not a number"),
        (b'["\\ud83d\\ude00\\ud800"]', "surrogate"),
        (b'{"\\uDC00": 1}', "surrogate"),
        (b'"\xed\xa0\x80"', "utf-8"),
        (b'"caf\xe9"', "byte 0xe9 in position 4"),
        (b'{"seed": 1, "seed": 2}', "'seed' twice"),
        pytest.param(b"9" * 5000, "5000 digits", id="long number"),
        pytest.param(b"[" * 1_000_000, "nested", id="open lists"),
        pytest.param(b'{"a":' * 100_000, "nested", id="open objects"),
    ],
)
def test_refuses_with_the_cause(data, cause):
    with pytest.raises(InvalidJsonError) as caught:
        parse_json(data)
    assert cause in caught.value.detail
    assert caught.value.error == "invalid_json"


def test_an_escaped_backslash_starts_no_surrogate():
    assert parse_json(b'"\\\\ud800"') == "\\ud800"


@pytest.mark.parametrize("comma", [",", ", ", " ,\n"])
def test_the_limit_on_nesting_is_exact_for_lists_that_follow_lists(comma):
    def nested(depth):
        return (f"[[]{comma}" * (depth - 1) + "[]" + "]" * (depth - 1)).encode()

    assert parse_json(nested(MAX_NESTING)) == json.loads(nested(MAX_NESTING))
    with pytest.raises(InvalidJsonError, match="nested"):
        parse_json(nested(MAX_NESTING + 1))


@given(st.text(alphabet='[]{}"\\a, ', max_size=300))
def test_the_limit_on_nesting_is_exact_whatever_the_strings_hold(text):
    value = text
    for level in range(MAX_NESTING):
        value = [text, value] if level % 2 else {text: value}
    assert parse_json(json.dumps(value).encode()) == value
    with pytest.raises(InvalidJsonError, match="nested"):
        parse_json(json.dumps([value]).encode())
