"""A list of codes, stored as bytes so that it is small and quick to hash, search and pickle."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codebreaker_engine.rules.scoring import Row


@dataclass(frozen=True, slots=True, repr=False)
class CodeList:
    """Distinct rows in lexicographic order. `lists.with_list` checks them and makes one."""

    # The pegs, colours and repeats that the rows were checked against.
    board: tuple[int, int, bool]
    # The rows are stored one after another, with a byte for each peg.
    data: bytes

    def __len__(self) -> int:
        return len(self.data) // self.board[0]

    def __getitem__(self, index: int) -> Row:
        return tuple(self._bytes_at(range(len(self))[index]))

    def __iter__(self) -> Iterator[Row]:
        return (tuple(self._bytes_at(index)) for index in range(len(self)))

    def __contains__(self, row: Sequence[int]) -> bool:
        return self.find(row) is not None

    def __repr__(self) -> str:
        return f"<a list of {len(self)} codes>"

    def find(self, row: Sequence[int]) -> int | None:
        """The row's index, or None if it is not on the list."""
        try:
            wanted = bytes(list(row))
        except (TypeError, ValueError):
            return None
        index = bisect.bisect_left(range(len(self)), wanted, key=self._bytes_at)
        return index if wanted and self._bytes_at(index) == wanted else None

    def _bytes_at(self, index: int) -> bytes:
        pegs = self.board[0]
        return self.data[index * pegs : (index + 1) * pegs]
