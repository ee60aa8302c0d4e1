"""The notes that a player brings, checked and read as facts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, TypeVar

from codebreaker_engine.errors import InputPath, InvalidRequestError, echo
from codebreaker_engine.languages.messages import message
from codebreaker_engine.puzzles.notes import Facts, Sheet
from codebreaker_engine.rules.integers import number_in

Item = TypeVar("Item")


class Notes(NamedTuple):
    """The colours that each peg may have, and perhaps each colour's least and most in the code."""

    pegs: Sequence[Sequence[int]]
    counts: Sequence[Sequence[int]] | None = None


class HasNotes(Protocol):
    """Anything with notes in it, such as `Notes`, a `Step` or a `Line`."""

    @property
    def pegs(self) -> Sequence[Sequence[int]]: ...
    @property
    def counts(self) -> Sequence[Sequence[int]] | None: ...


def facts_of(sheet: Sheet, notes: HasNotes, true: Facts) -> Facts:
    """Read a player's notes as facts. A note that is not among the `true` facts is an error."""
    if not (hasattr(notes, "pegs") and hasattr(notes, "counts")):
        raise InvalidRequestError(
            "Give the notes as Notes(pegs, counts), or as a step.", ("notes",)
        )
    found = 0
    for peg, left in enumerate(_sized(notes.pegs, sheet.pegs, ("notes", "pegs"))):
        path = "notes", "pegs", peg
        kept = sum(sheet.at(peg, colour) for colour in set(_within(sheet.colours, left, path)))
        found |= sheet.opposites(sheet.of_peg[peg] ^ kept)
        if found & ~true:
            raise InvalidRequestError(message("error.wrong_note.peg", peg=peg + 1), path)
    if notes.counts is None:
        return found
    for index, span in enumerate(_sized(notes.counts, len(sheet.colours), ("notes", "counts"))):
        path, colour = ("notes", "counts", index), index + 1
        least, most = _within(range(sheet.pegs + 1), _sized(span, 2, path), path)
        for count in range(1, sheet.pegs + 1):
            fact = sheet.at_least(count, colour)
            found |= fact * (count <= least) | sheet.opposites(fact) * (count > most)
        if found & ~true:
            raise InvalidRequestError(message("error.wrong_note.count", colour=colour), path)
    return found


def _sized(items: Sequence[Item], length: int, path: InputPath) -> Sequence[Item]:
    if not isinstance(items, Sequence) or len(items) != length:
        raise InvalidRequestError(f"This must be a list of {length}, not {echo(items)}.", path)
    return items


def _within(allowed: range, values: Sequence[int], path: InputPath) -> list[int]:
    if not isinstance(values, Collection):
        raise InvalidRequestError(f"This must be a list of numbers, not {echo(values)}.", path)
    for index, value in enumerate(values):
        if number_in(allowed, value) is None:
            span = f"a whole number from {allowed[0]} to {allowed[-1]}"
            raise InvalidRequestError(f"This must be {span}, not {echo(value)}.", (*path, index))
    return list(map(int, values))
