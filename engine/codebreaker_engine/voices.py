"""The voice that a caller asks for: a language, and what to call the colours."""

import contextlib
import functools
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ParamSpec, TypeVar

from codebreaker_engine.errors import CodeBreakerError, InvalidRequestError, echo
from codebreaker_engine.languages.catalogues import LANGUAGES
from codebreaker_engine.languages.messages import Voice

# The symbols are a string with one character for each colour, or a list of names.
Symbols = str | Sequence[str] | None

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_NAME_LENGTH = 100
_MAX_SYMBOLS = 100


def voice_for(language: str = "en", symbols: Symbols = None, colours: int = 0) -> Voice:
    if language not in LANGUAGES:
        raise InvalidRequestError(
            f"There is no language {echo(language)}. Choose from {', '.join(LANGUAGES)}.",
            ("language",),
        )
    return Voice(language, () if symbols is None else checked_symbols(symbols, colours))


@contextlib.contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Translate into this voice any error that is raised inside the block."""
    try:
        yield
    except CodeBreakerError as error:
        error.put_in(voice)
        raise


def in_callers_voice(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function's errors follow its `language` and `symbols` arguments.

    The function's first argument must be a setup or a position, which gives the number of colours.
    """

    @functools.wraps(function)
    def spoken(*by_place: Arguments.args, **by_name: Arguments.kwargs) -> Result:
        given: dict[str, Any] = by_name
        if "language" not in given and "symbols" not in given:
            return function(*by_place, **by_name)
        board: Any = by_place[0] if by_place else given.get("setup") or given.get("position")
        colours = getattr(getattr(board, "setup", board), "colours", 0)
        with speaking(voice_for(given.get("language", "en"), given.get("symbols"), colours)):
            return function(*by_place, **by_name)

    return spoken


def checked_symbols(symbols: object, colours: int) -> tuple[str, ...]:
    """Check the symbols and return one for each colour. Any extra ones are dropped."""
    if not isinstance(symbols, str | list | tuple) or len(symbols) > _MAX_SYMBOLS:
        raise _fault(
            f"The symbols are text with a character for each colour, or a list of names, and at "
            f"most {_MAX_SYMBOLS}. This is {echo(symbols)}."
        )
    seen: dict[str, None] = {}
    for symbol in symbols:
        if isinstance(symbols, str) and (symbol == "," or unicodedata.category(symbol)[0] in "CMZ"):
            raise _fault(
                f"{echo(symbol)} cannot be a symbol. Write one character for each colour, "
                "with nothing between them, like RGBYOP."
            )
        if not _is_name(symbol):
            raise _fault(
                f"A colour's name is one line of 1 to {MAX_NAME_LENGTH} characters, "
                f"not {echo(symbol)}."
            )
        if symbol in seen:
            raise _fault(f"The symbols have {echo(symbol)} twice.")
        seen[symbol] = None
    if len(seen) < colours:
        raise _fault(
            f"{colours} colours need {colours} symbols, and {echo(symbols)} has {len(seen)}."
        )
    return tuple(seen)[:colours]


def _is_name(name: object) -> bool:
    if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
        return False
    return not any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in name)


def _fault(detail: str) -> InvalidRequestError:
    return InvalidRequestError(detail, ("symbols",))
