"""Rows and clues, and the ways in which a guess is scored."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

from codebreaker_engine.errors import InputPath, InvalidGuessError, InvalidSetupError, echo
from codebreaker_engine.languages.messages import message

Row = tuple[int, ...]
# A row as callers may give it. Text is "1122", or "10 1 2 2" past nine colours.
RowLike = Sequence[int] | str
ScoringName = Literal["standard", "generous", "exact_only"]

# With more pegs than this, counting the colours is quicker than looking for each peg of the guess
# in the code.
_MAX_PEGS_TO_SCAN = 40


class Clue(NamedTuple):
    """Pegs of the right colour in the right place, and of the right colour elsewhere."""

    exact: int
    misplaced: int


class Turn(NamedTuple):
    """A guess with its clue."""

    guess: Row
    exact: int
    misplaced: int


class Scorer(NamedTuple):
    """One scoring. They all count exact pegs alike, and differ in what is misplaced."""

    # This scores a code and a guess of the same length. It returns a plain pair, which is quicker
    # to make than a `Clue`.
    count: Callable[[Sequence[int], Sequence[int]], tuple[int, int]]  # type: ignore[assignment]
    counts_misplaced: bool
    # Whether one peg of the code can earn a mark for several pegs of the guess.
    reuses_pegs: bool


def score(code: RowLike, guess: RowLike, scoring: str = "standard") -> Clue:
    """The clue for a guess. This is the reference that every faster form is tested against.

    >>> score((1, 1, 2, 3), (1, 3, 1, 1))
    Clue(exact=1, misplaced=2)
    >>> score((1, 1, 2, 3), (1, 3, 1, 1), "generous")
    Clue(exact=1, misplaced=3)
    """
    if type(code) is not tuple or type(guess) is not tuple:
        code, guess = as_row(code, ("code",)), as_row(guess, ("guess",))
    if len(code) != len(guess):
        why = message("error.wrong_length.guess", pegs=len(code), given=len(guess))
        raise InvalidGuessError(why, ("guess",))
    return Clue(*scorer_for(scoring).count(code, guess))


def as_row(row: Any, path: InputPath) -> Row:  # noqa: ANN401
    """Text, or any sequence such as numpy's arrays, as a tuple. Its colours are not checked."""
    if isinstance(row, str):
        return _read_row(row, path)
    if type(row) is not list and (isinstance(row, Mapping | Set) or not isinstance(row, Iterable)):
        detail = f"Pass a row of colours, such as (1, 1, 2, 2), not {echo(row)}."
        if path == ("code",) and isinstance(row, int):
            detail += " For the code of a seed, call code_for_seed."
        raise InvalidGuessError(detail, path)
    return tuple(row)


def _read_row(text: str, path: InputPath) -> Row:
    words = text.replace(",", " ").split()
    pegs = words[0] if len(words) == 1 else words
    if not pegs or not all(peg.isdecimal() and len(peg) <= 2 for peg in pegs):
        raise InvalidGuessError(message("error.unreadable_row", given=echo(text)), path)
    return tuple(map(int, pegs))


def scorer_for(scoring: object) -> Scorer:
    if not isinstance(scoring, str) or scoring not in SCORINGS:
        raise InvalidSetupError(
            f"There is no scoring {echo(scoring)}. Choose from {', '.join(SCORINGS)}.",
            ("setup", "scoring"),
        )
    return SCORINGS[scoring]


def _count_standard(code: Sequence[int], guess: Sequence[int]) -> tuple[int, int]:
    if len(code) > _MAX_PEGS_TO_SCAN:
        exact = _count_exact(code, guess)
        return exact, (Counter(code) & Counter(guess)).total() - exact
    exact = matches = 0
    unmatched = list(code)
    for peg, colour in enumerate(guess):
        if colour in unmatched:
            unmatched.remove(colour)
            matches += 1
        if colour == code[peg]:
            exact += 1
    return exact, matches - exact


def _count_generous(code: Sequence[int], guess: Sequence[int]) -> tuple[int, int]:
    exact = _count_exact(code, guess)
    return exact, sum(map(set(code).__contains__, guess)) - exact


def _count_exact_only(code: Sequence[int], guess: Sequence[int]) -> tuple[int, int]:
    return _count_exact(code, guess), 0


def _count_exact(code: Sequence[int], guess: Sequence[int]) -> int:
    return list(map(operator.eq, code, guess)).count(True)


SCORINGS: dict[ScoringName, Scorer] = {
    "standard": Scorer(
        _count_standard,
        counts_misplaced=True,
        reuses_pegs=False,
    ),
    "generous": Scorer(
        _count_generous,
        counts_misplaced=True,
        reuses_pegs=True,
    ),
    "exact_only": Scorer(
        _count_exact_only,
        counts_misplaced=False,
        reuses_pegs=False,
    ),
}
