"""Text and TOML as editors save them, and names and values as people type them."""

import json
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

# Before Python 3.14, the errors of its own tomllib do not give their line as data.
import tomli

from codebreaker_arena.errors import ArenaError
from codebreaker_engine.errors import echo
from codebreaker_wire.fields import spelling_advice

# Text pasted from a web page has no-break spaces where it seems to have spaces. In a string or a
# comment, which the group matches, they mean themselves.
_NO_BREAK_SPACE = re.compile(
    r'''("""[\s\S]*?"""|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*'|#.*)|\xa0'''
)
_ADVISED_LENGTH = 200
# For a line that is not TOML, the first pattern that it matches gives the advice.
_ADVICE = {
    r"^\s*[“”‘’]|=\s*[“”‘’]|[“”‘’]\s*$": 'Use straight quotes ("), not curly ones.',  # noqa: RUF001
    r"[\u200b\ufeff]": "It has an invisible character that is not a plain space.",
    r'".*\\': "Write paths with /, or put the text in single quotes.",
    r"^\s*```": "Delete the lines of backticks that came with the pasted text.",
    r"^\s*(;|//)": "A comment starts with #.",
    r"^[^=]*:": "Put = between a name and its value.",
    r"^\s*[^\"'=\[]*([^\w\s\"'=\[-]|[^\x00-\x7f]|\w\s+\w)[^=]*=": "Put the name in quotes.",
    r"=\s*(True|False|TRUE|FALSE|yes|no)\s*(#|$)": "Write true or false, in lower case.",
    r"=\s*[0-9]+,[0-9]+": "Write a number with a point for decimals, and no comma.",
    r"=\s*[0-9.]+\s*(s|ms|sec|seconds)\b": "Write a time as a bare number of seconds.",
    r"=\s*[^\s\"'0-9]": "Put text in quotes.",
}


def read_text(path: Path) -> str:
    try:
        return path.read_text(json.detect_encoding(path.read_bytes()))  # UTF-8, -16 or -32
    except OSError as error:
        raise ArenaError(f"it cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        # Each region has its own older encoding, and a wrong guess would misspell a name.
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ArenaError(f"line {line} is not UTF-8. Save the file again as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = _NO_BREAK_SPACE.sub(lambda found: found[1] or " ", read_text(path))
    try:
        return tomli.loads(text + "\n")
    except RecursionError:
        raise ArenaError("it is nested too deeply.") from None
    except tomli.TOMLDecodeError as error:
        advice = _advice_on_line([*text.split("\n"), "", ""][error.lineno - 1][:_ADVISED_LENGTH])
        raise ArenaError(f"this is not TOML. {error}. {advice}".strip()) from None
    except ValueError:
        raise ArenaError("it holds a number that is far too long.") from None


def _advice_on_line(line: str) -> str:
    try:
        return "Is the same name there twice?" if tomli.loads(line) else ""
    except (ValueError, RecursionError):
        return next((advice for slip, advice in _ADVICE.items() if re.search(slip, line)), "")


def plain_name(spelling: str) -> str:
    return spelling.strip().lower().replace("-", "_").replace("colors", "colours")


def known_fields(
    table: dict[str, Any],
    names: Collection[str],
    place: str,
    advise: Callable[[str], str | None] = lambda _: None,
) -> dict[str, Any]:
    """The table under the plain spellings of its names. `advise` may know where another belongs."""
    known = {}
    for spelling, value in table.items():
        name = plain_name(spelling)
        if name in known:
            raise ArenaError(f"{name} is there twice, in two spellings.")
        if name not in names:
            advice = advise(name) or spelling_advice(name, names)
            raise ArenaError(f"{echo(spelling)} has no meaning {place}. {advice}")
        known[name] = value
    return known
