"""Setups whose code is one of a list: words, numbers with no leading zero, a pattern."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from codebreaker_engine.errors import InvalidGuessError, InvalidRequestError, echo
from codebreaker_engine.rules.code_list import CodeList
from codebreaker_engine.rules.legality import check_code
from codebreaker_engine.rules.scoring import RowLike
from codebreaker_engine.rules.setup import Setup

MAX_LISTED_ROWS = 20_000


def with_list(setup: Setup, among: Iterable[RowLike], *, guess_among: bool = False) -> Setup:
    """The setup with only these rows as its codes, and with `guess_among` as its guesses too.

    Order and copies do not matter.

    >>> with_list(Setup(pegs=2), [(2, 1), (1, 2), (2, 1)]).size
    2
    """
    rules = {each.name: getattr(setup, each.name) for each in fields(Setup)}
    rows: Any = among  # `ListedSetup` checks the rows and turns them into a `CodeList`.
    return ListedSetup(**rules, among=rows, guess_among=guess_among)


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedSetup(Setup):
    """A setup with a list. It is a subclass, so that `Setup` has only the fields of its JSON."""

    among: CodeList = field()
    guess_among: bool = False

    def __post_init__(self) -> None:
        Setup.__post_init__(self)
        if type(self.guess_among) is not bool:
            detail = f"guess_among must be true or false, not {echo(self.guess_among)}."
            raise InvalidRequestError(detail, ("guess_among",))
        board = (self.pegs, self.colours, self.repeats)
        # `dataclasses.replace` passes in a list that is already checked. It needs checking again
        # only if the board has changed.
        if not isinstance(self.among, CodeList) or self.among.board != board:
            rows = _checked_rows(Setup(*board), self.among)
            object.__setattr__(self, "among", CodeList(board, b"".join(sorted(rows))))

    @property
    def size(self) -> int:
        return len(self.among)

    @property
    def is_countable(self) -> bool:
        return True


def _checked_rows(board: Setup, rows: Iterable[RowLike]) -> set[bytes]:
    distinct: set[bytes] = set()
    for index, row in enumerate(rows):
        try:
            distinct.add(bytes(check_code(board, row)))
        except InvalidGuessError as fault:
            raise fault_in_row(index, fault) from None
        if len(distinct) > MAX_LISTED_ROWS:
            raise InvalidRequestError(
                f"A list holds {MAX_LISTED_ROWS:,} different rows at most, and row {index + 1} is "
                "one too many.",
                ("among", index),
            )
    if not distinct:
        raise InvalidRequestError("The list is empty, so there could be no code.", ("among",))
    return distinct


def fault_in_row(index: int, fault: InvalidGuessError) -> InvalidGuessError:
    return InvalidGuessError(f"Row {index + 1} of the list: {fault.detail}", ("among", index))
