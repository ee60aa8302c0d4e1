"""From bytes to JSON values, as strictly as RFC 8259 and in any encoding that editors save.

The standard library's parser is used because it calls back into Python for each object. That
catches repeated keys, and lets other threads run while a large file is read.
"""

import functools
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import NoReturn

from codebreaker_engine.errors import CodeBreakerError, echo
from codebreaker_wire.compressed import GZIP_MAGIC

# A strategy tree takes two levels for each of its 30 guesses.
MAX_NESTING = 100

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPE = re.compile(
    r"\\ud[89ab]..\\ud[c-f]..|(?P<fault>\\ud[89a-f]..)|\\.", re.IGNORECASE | re.DOTALL
)
_STRING_OR_CONSTANT = re.compile(r'"(?:[^"\\]++|\\.)*+"|(?P<fault>NaN|-?Infinity)')
_BRACES_TO_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_BRACKETS_AND_QUOTES = bytes(set(range(256)) - set(b'[]{}"'))
_SLIPS = {
    "/": "JSON has no comments",
    "#": "JSON has no comments",
    "`": "Leave out the Markdown fence",
    "'": "JSON takes double quotes only",
    "\N{LEFT DOUBLE QUOTATION MARK}": "JSON takes straight quotes only",
}


class InvalidJsonError(CodeBreakerError):
    """The bytes are not JSON, or not JSON that every parser would read in the same way."""

    error = "invalid_json"


class _NotANumberError(Exception):
    pass


def parse_json(data: bytes, shrink: Callable[[dict[str, object]], object] | None = None) -> object:
    """The value that the bytes hold, or `InvalidJsonError` with the cause.

    `shrink` is given each object as soon as it is read, and returns what to keep in its place.
    """
    text = _decode(data)
    decoder = _DECODER
    if shrink:
        decoder = _new_decoder(
            object_pairs_hook=lambda pairs: shrink(_object_without_repeats(pairs))
        )
    try:
        value = decoder.decode(text)
        if _SURROGATE_ESCAPE.search(text):
            _refuse_first(_ESCAPE, text, "Half of a surrogate pair is no character")
    except json.JSONDecodeError as fault:
        raise _syntax_fault(fault) from None
    except _NotANumberError:
        _refuse_first(_STRING_OR_CONSTANT, text, "NaN and Infinity are not numbers in JSON")
        raise
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise InvalidJsonError("The JSON holds a number with too many digits.") from None
    if text.count("[") + text.count("{") > MAX_NESTING and _is_too_deep(text):
        raise _too_deep()
    return value


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as fault:
        if data.startswith(GZIP_MAGIC):
            raise InvalidJsonError("This is compressed with gzip. Unpack it first.") from None
        raise InvalidJsonError(
            f"This is not JSON: byte {fault.start + 1} is not valid {fault.encoding.upper()}. "
            "Send or save the text as UTF-8."
        ) from None


def _object_without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidJsonError(f"One object has the key {echo(name)} twice. Keep one of the two.")
    return fields


def _refuse_constant(name: str) -> NoReturn:
    raise _NotANumberError


_new_decoder = functools.partial(json.JSONDecoder, parse_constant=_refuse_constant)
_DECODER = _new_decoder(object_pairs_hook=_object_without_repeats)


def _refuse_first(tokens: re.Pattern[str], text: str, cause: str) -> None:
    for token in tokens.finditer(text):
        if token["fault"]:
            raise _syntax_fault(json.JSONDecodeError(cause, text, token.start()))


def _syntax_fault(fault: json.JSONDecodeError) -> InvalidJsonError:
    if not fault.doc.strip():
        return InvalidJsonError("Expected JSON, but there is nothing. An empty object is {}.")
    found = fault.doc[fault.pos : fault.pos + 16]
    where = f"at {echo(found)}" if found else "at the end of the text"
    return InvalidJsonError(
        f"This is not JSON. {_cause(fault)}: line {fault.lineno}, column {fault.colno}, {where}."
    )


def _cause(fault: json.JSONDecodeError) -> str:
    """The parser says what it expected. For the usual slips, say what was done."""
    before, found = fault.doc[: fault.pos], fault.doc[fault.pos : fault.pos + 1]
    if found in ("]", "}") and before.rstrip().endswith(","):
        return "The last item has a comma after it"
    return _SLIPS.get(found, fault.msg.removesuffix(" at"))


def _too_deep() -> InvalidJsonError:
    return InvalidJsonError(f"The JSON is nested more than {MAX_NESTING} levels deep.")


def _is_too_deep(valid_json: str) -> bool:
    """Strip all but the brackets, then peel off the innermost pairs a level at a time."""
    unescaped = valid_json.encode().replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_BRACES_TO_BRACKETS, _ALL_BUT_BRACKETS_AND_QUOTES)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
