"""From bytes to JSON values, as strictly as RFC 8259 and in any encoding that editors save.

The standard library's parser is used because it calls back into Python for each object. That
catches repeated keys, and lets other threads run while a large file is read.
"""

import functools
import json
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

from codebreaker_engine.errors import CodeBreakerError, echo
from codebreaker_wire.fields import JsonObject

# A strategy tree takes two levels for each of its 30 guesses.
MAX_NESTING = 100
_LONG_TEXT_BYTES = 128 * 2**10


class InvalidJsonError(CodeBreakerError):
    """The bytes are not JSON, or not JSON that every parser would read in the same way."""

    error = "invalid_json"


def parse_json(data: bytes, shrink: Callable[[JsonObject], object] | None = None) -> object:
    """The value that the bytes hold, or `InvalidJsonError` with the cause.

    `shrink` is given each object as soon as it is read, and returns what to keep in its place.
    """
    decoder = _DECODER if len(data) < _LONG_TEXT_BYTES else _YIELDING_DECODER
    if shrink:
        decoder = _decoder(object_pairs_hook=lambda pairs: shrink(_without_repeats(pairs)))
    try:
        text = data.decode(json.detect_encoding(data))
        value = decoder.decode(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()  # half a surrogate pair fails here
        if _most_nesting(text) <= MAX_NESTING or not _is_too_deep(value):
            return value
    except ValueError as fault:
        raise InvalidJsonError(f"This is not JSON: {fault}.") from None
    except RecursionError:
        pass
    raise InvalidJsonError(f"The JSON is nested more than {MAX_NESTING} levels deep.")


def _without_repeats(pairs: list[tuple[str, object]]) -> JsonObject:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidJsonError(f"One object has the key {echo(name)} twice. Keep one of the two.")
    return fields


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


_decoder = functools.partial(
    json.JSONDecoder, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant
)
_DECODER = _decoder()
# Other threads can run only when the parser calls Python code. A long game has no objects to cause
# such calls, so this decoder makes one for each number.
_YIELDING_DECODER = _decoder(parse_int=lambda digits: int(digits))


def _most_nesting(text: str) -> int:
    """A quick upper bound. A list that follows another in the same list is no deeper than it."""
    opened = text.count("[") + text.count("{")
    return opened if opened <= MAX_NESTING else opened - text.count("],[") - text.count("], [")


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [[value]]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True
