"""From a seed or a date to a code. This never changes: shared links and dailies depend on it."""

import datetime
import functools
import math
import re
from collections.abc import Iterable

from codebreaker_engine.errors import InvalidRequestError, InvalidSetupError, echo
from codebreaker_engine.rules.integers import number_in
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import STANDARD, Setup

MAX_SEED = 0xFFFFFFFF
DEFAULT_SERIES = "code-breaker"
MAX_SERIES_LENGTH = 100
_SEEDS = range(MAX_SEED + 1)
_DAILY_SETUPS = (STANDARD, Setup(hard=True))
_LOW_32_BITS = 0xFFFFFFFF


def code_for_seed(setup: Setup, seed: int, *, series: str = DEFAULT_SERIES) -> Row:
    """The code that a seed from 0 to 4294967295 hides. Each series has codes of its own.

    >>> code_for_seed(Setup(), 7)
    (6, 2, 1, 4)
    """
    number = number_in(_SEEDS, seed)
    if number is None:
        raise InvalidRequestError(
            f"A seed is a whole number from 0 to {MAX_SEED}, not {echo(seed)}.", ("seed",)
        )
    return _code_for_label(setup, str(number), series)


def code_for_date(
    date: datetime.date, setup: Setup = STANDARD, *, series: str = DEFAULT_SERIES
) -> Row:
    """The daily code. In the default series it has the standard setup, hard or not."""
    if series == DEFAULT_SERIES:
        advice = "Use a seed in place of the date, or a series of your own."
        if setup.among:
            raise InvalidRequestError(f"The daily code takes no list. {advice}", ("among",))
        if setup not in _DAILY_SETUPS:
            detail = f"The daily code always has the standard setup, hard or not. {advice}"
            raise InvalidSetupError(detail, ("setup",))
    # Calling the method on the value would add the time if it is a datetime.
    day = datetime.date.isoformat(date)
    return _code_for_label(setup, day, series)


def _code_for_label(setup: Setup, label: str, series: str) -> Row:
    if among := setup.among:
        return among[hash_label(label, series) % len(among)]
    if setup.is_large:  # One 32-bit hash could not reach every code, so each peg has its own.
        draws = [hash_label(f"{label}:{peg}", series) for peg in range(setup.pegs)]
        return code_from_draws(setup, draws)
    return code_at(setup, hash_label(label, series) % setup.size)


def code_at(setup: Setup, index: int) -> Row:
    """The code at an index of the lexicographic order, from 0. It ignores the setup's list."""
    code = []
    if setup.repeats:
        for _ in range(setup.pegs):
            code.append(index % setup.colours + 1)
            index //= setup.colours
        return tuple(code[::-1])
    unused = list(range(1, setup.colours + 1))
    for pegs_after in reversed(range(setup.pegs)):
        digit, index = divmod(index, math.perm(len(unused) - 1, pegs_after))
        code.append(unused.pop(digit))
    return tuple(code)


def index_of(setup: Setup, code: Row) -> int:
    """The reverse of `code_at`."""
    index, available = 0, list(range(1, setup.colours + 1))
    for colour in code:
        index = index * len(available) + available.index(colour)
        if not setup.repeats:
            available.remove(colour)
    return index


def code_from_draws(setup: Setup, draws: Iterable[int]) -> Row:
    """A code from a number for each peg, which picks among the colours that are still available."""
    available = list(range(1, setup.colours + 1))
    pick = available.__getitem__ if setup.repeats else available.pop
    return tuple(pick(draw % len(available)) for draw in draws)


def _fnv1a(text: str, state: int = 0x811C9DC5) -> int:
    for byte in text.encode():
        state = (state ^ byte) * 0x01000193 & _LOW_32_BITS
    return state


@functools.lru_cache(maxsize=64)
def _state_after(series: str) -> int:
    if not 1 <= len(series) <= MAX_SERIES_LENGTH or re.search("[\ud800-\udfff]", series):
        detail = f"A series is text of 1 to {MAX_SERIES_LENGTH} characters, not {echo(series)}."
        raise InvalidRequestError(detail, ("series",))
    return _fnv1a(f"{series}:")


def hash_label(label: str, series: str = DEFAULT_SERIES) -> int:
    """32-bit FNV-1a of `SERIES:LABEL` in UTF-8, through MurmurHash3's finaliser."""
    state = _fnv1a(label, _state_after(series))
    state = (state ^ state >> 16) * 0x85EBCA6B & _LOW_32_BITS
    state = (state ^ state >> 13) * 0xC2B2AE35 & _LOW_32_BITS
    return state ^ state >> 16
