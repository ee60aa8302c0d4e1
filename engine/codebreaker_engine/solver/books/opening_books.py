"""Opening books: whole trees from long searches, which `best` follows while a game stays on them.

Each is a strategy file in this folder, made by the command that `Book.arguments` spells out.
"""

import functools
import gzip
import json
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Clue
from codebreaker_engine.rules.setup import STANDARD, Setup
from codebreaker_engine.trees.tree import Tree


class Book(NamedTuple):
    setup: Setup
    # This is the most guesses that the book takes for any code.
    worst: int
    # The width of the wide search that made it, or None if it is proven throughout.
    width: int | None = None
    # Even a wide search proves its guess in positions with at most this many candidates.
    proven_up_to: int = 0

    @property
    def is_limited(self) -> bool:
        """Whether it is made for one tight guess limit, and serves no other."""
        return self.setup.max_guesses == self.worst

    @property
    def file_name(self) -> str:
        limit = f"-in-{self.worst}" if self.is_limited else ""
        return f"{self.setup.pegs}x{self.setup.colours}{''.join(self._repeat_flags)}{limit}.json.gz"

    @property
    def arguments(self) -> list[str]:
        """What to pass to `codebreaker solve`, besides `--out`."""
        search = ["--prove"] if self.width is None else ["--width", str(self.width)]
        size = ["--pegs", str(self.setup.pegs), "--colours", str(self.setup.colours)]
        limit = ["--max-guesses", str(self.worst)] if self.is_limited else []
        return [*search, *size, *(f"-{flag}" for flag in self._repeat_flags), *limit]

    @property
    def _repeat_flags(self) -> list[str]:
        rules = {"repeats": self.setup.repeats, "guess-repeats": self.setup.guess_repeats}
        return [f"-no-{name}" for name, allowed in rules.items() if not allowed]

    def proves(self, remaining: int) -> bool:
        return self.width is None or remaining <= self.proven_up_to


# An entry is the book that a position is on, and the book's subtree from that position.
Entry = tuple[Book, Tree]

BOOKS = (
    Book(Setup(4, 6, max_guesses=4), worst=4),
    Book(Setup(4, 6, max_guesses=5), worst=5),
    Book(Setup(4, 6), worst=6),
    Book(Setup(4, 8), worst=7),
    Book(Setup(4, 8, repeats=False), worst=6),
    Book(Setup(5, 6), worst=7),
    Book(Setup(5, 6, repeats=False), worst=6),
    Book(Setup(5, 7), worst=7),
    Book(Setup(5, 8), worst=8, width=128, proven_up_to=128),
    Book(Setup(5, 8, repeats=False), worst=7, width=128, proven_up_to=128),
    Book(Setup(4, 10, repeats=False, guess_repeats=False), worst=7),
)


def book_for(setup: Setup) -> Book | None:
    """The first book for the setup's rules. It may need more guesses than the limit allows."""
    return _book_for(setup) if setup.is_ordinary else None


@functools.lru_cache(maxsize=64)
def _book_for(setup: Setup) -> Book | None:
    rules = replace(setup, max_guesses=STANDARD.max_guesses)
    return next((book for book in BOOKS if book.setup in (setup, rules)), None)


def look_up(position: Position) -> Entry | None:
    book = book_for(position.setup)
    rest = book and load(book).after(position.turns)
    return (book, rest) if book and rest else None


@functools.cache
def load(book: Book) -> Tree:
    file = Path(__file__).with_name(book.file_name)
    tree: Tree = json.loads(gzip.decompress(file.read_bytes()), object_hook=_read_object)["tree"]
    return tree


def _read_object(fields: dict[str, Any]) -> object:
    """Nodes become trees as they are parsed, so that the file is never in memory twice."""
    if "guess" not in fields:
        return fields
    if "next" not in fields:
        return Tree(tuple(fields["guess"]))
    branches = {_read_clue(key): rest for key, rest in fields["next"].items()}
    return Tree(tuple(fields["guess"]), branches)


@functools.cache
def _read_clue(key: str) -> Clue:
    return Clue(*map(int, key.split(",")))


def worst_of(tree: Tree) -> int:
    """The most guesses that a book's tree takes for a code."""
    return 1 + max(map(worst_of, tree.next.values())) if tree.next else 1
