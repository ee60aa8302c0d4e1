"""Strategy files, which hold a setup, perhaps a list, and a tree, and the grades that they get.

A tree has a reader of its own, since pydantic would need several times the time and the memory.
"""

import json
from collections.abc import Callable
from typing import cast

import codebreaker_engine as engine
from codebreaker_engine import (
    Budget,
    Clue,
    CodeBreakerError,
    InvalidStrategyError,
    Setup,
    Tree,
    prices,
)
from codebreaker_engine.errors import InputPath, echo
from codebreaker_engine.rules.legality import check_guess
from codebreaker_engine.rules.lists import MAX_LISTED_ROWS
from codebreaker_engine.rules.setup import STANDARD
from codebreaker_wire.fields import JsonObject, given_fields, show
from codebreaker_wire.json_text import InvalidJsonError, parse_json
from codebreaker_wire.lists import LIST_FIELDS, list_to_json, read_list
from codebreaker_wire.replies import Grade, attributes
from codebreaker_wire.rows import parse_row
from codebreaker_wire.setup import setup_to_json

FILE_FIELDS = ("setup", *LIST_FIELDS, "tree")
NODE_FIELDS = ("guess", "next")
MAX_DEPTH = 30

_STEPS_PER_OBJECT = 4200
_STEPS_PER_BYTE = 30
_LARGE_FILE_BYTES = 2**20
# Limits on the shape of a large file. No real tree comes near them, even with a list of codes.
_SPARE_OBJECTS = 1000
_MIN_BYTES_PER_CONTAINER = 10
_MAX_ITEMS_IN_A_ROW = 1000
_MAX_ITEMS_OF_LIST = 10 * MAX_LISTED_ROWS
_ITEMS_AS_COMMAS = bytes.maketrans(b"[", b",")
_ALL_BUT_ITEMS_AND_ENDS = bytes(set(range(256)) - set(b"[,}"))


def read_strategy(
    data: bytes, budget: Budget | None = None, *, default_setup: Setup = STANDARD
) -> tuple[Setup, Tree]:
    """The setup and the tree in a file. Every branch is checked, even one that no code reaches."""
    from codebreaker_wire.forms import read_setup  # writing a file need not wait for pydantic

    is_large = len(data) > _LARGE_FILE_BYTES
    if is_large:
        _check_proportions(data)
    objects = data.count(b"{")
    if budget:
        budget.spend(objects * _STEPS_PER_OBJECT + len(data) * _STEPS_PER_BYTE)
    value = parse_json(data, _shrinker() if is_large else None)
    fields = given_fields(value, "A strategy file", FILE_FIELDS)
    setup = read_setup(fields["setup"]) if "setup" in fields else default_setup
    listed = fields.get("setup", {}).get("listed")
    setup = read_list(setup, listed, fields.pop("among", None), fields.get("guess_among"), budget)
    if budget:
        budget.spend(objects * prices.finding_steps(setup))
    if "tree" not in fields:
        raise InvalidStrategyError("The field tree is missing.", ("tree",))
    return setup, _TreeReader(setup).read(fields["tree"])


def write_strategy(setup: Setup, tree: Tree) -> bytes:
    """A strategy file as compact JSON, with the branches in the order of their clues."""
    keys = {clue: f'"{key}":' for key, clue in _clues_by_key(setup).items()}
    opening = '{"guess":[' + ",".join(["%d"] * setup.pegs) + "]"

    def write(node: Tree) -> str:
        guess, branches = node
        if not branches:
            return opening % guess + "}"
        written = ",".join([keys[clue] + write(branches[clue]) for clue in sorted(branches)])
        return f'{opening % guess},"next":{{{written}}}}}'

    rules = json.dumps({"setup": setup_to_json(setup)} | list_to_json(setup), separators=(",", ":"))
    return f'{rules.removesuffix("}")},"tree":{write(tree)}}}\n'.encode()


def grade_to_json(grade: engine.Grade) -> Grade:
    histogram = {str(cost): codes for cost, codes in grade.histogram.items()}
    fields = {"setup": setup_to_json(grade.setup), "histogram": histogram}
    return cast(Grade, attributes(Grade, grade) | fields)


def _check_proportions(data: bytes) -> None:
    """Refuse a file that would take far more memory to parse than a tree, or hold the GIL."""
    containers = data.count(b"[") + data.count(b"{") - MAX_LISTED_ROWS
    items = data.translate(_ITEMS_AS_COMMAS, _ALL_BUT_ITEMS_AND_ENDS)
    in_long_lists = items.count(b"," * _MAX_ITEMS_IN_A_ROW) * _MAX_ITEMS_IN_A_ROW
    if containers * _MIN_BYTES_PER_CONTAINER > len(data) or in_long_lists > _MAX_ITEMS_OF_LIST:
        raise _nothing_like_a_tree()


def _shrinker() -> Callable[[JsonObject], object]:
    """Holds a node as a tuple until it is read, which halves the memory that a large file needs."""
    # Besides its nodes, a tree has at most one object for each node: its `next`.
    others_allowed = _SPARE_OBJECTS

    def shrink(fields: JsonObject) -> object:
        nonlocal others_allowed
        guess, branches = fields.get("guess"), fields.get("next")
        if isinstance(guess, list | str) and len(fields) == 1 + ("next" in fields):
            others_allowed += 1
            return tuple(guess) if isinstance(guess, list) else guess, branches
        others_allowed -= 1
        if others_allowed < 0:
            raise _nothing_like_a_tree()
        return fields

    return shrink


def _nothing_like_a_tree() -> InvalidJsonError:
    return InvalidJsonError(
        "This JSON has far longer lists, or far more objects that are not nodes, than any strategy "
        'file. One is {"setup": {}, "tree": {"guess": [1, 1, 2, 2], "next": {"0,1": ...}}}.'
    )


def _expand(value: object) -> object:
    return {"guess": value[0], "next": value[1]} if isinstance(value, tuple) else value


def _clues_by_key(setup: Setup) -> dict[str, Clue]:
    return {
        f"{exact},{misplaced}": Clue(exact, misplaced)
        for exact in range(setup.pegs + 1)
        for misplaced in range(setup.pegs + 1 - exact)
    }


class _TreeReader:
    """Builds the tree and frees the parsed JSON as it goes, so memory never holds all of both."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._clues = _clues_by_key(setup)
        self._keys_to_here: list[str] = []

    def read(self, root: object) -> Tree:
        try:
            return self._read_node(root)
        except CodeBreakerError as fault:
            raise InvalidStrategyError(
                f"{self._place()}: {fault.detail}", (*self._path(), *fault.path)
            ) from None

    def _read_node(self, value: object) -> Tree:
        if len(self._keys_to_here) == MAX_DEPTH:
            raise InvalidStrategyError(f"A tree is at most {MAX_DEPTH} guesses deep.")
        if not isinstance(value, tuple):
            node = given_fields(value, "A node", NODE_FIELDS)
            if "guess" not in node:
                raise InvalidStrategyError("The field guess is missing.", ("guess",))
            value = node["guess"], node.get("next")
        written, unread = value
        guess = check_guess(self._setup, (), parse_row(written, ("guess",), self._setup))
        if unread is None or unread == {}:
            return Tree(guess)
        unread = _expand(unread)
        if not isinstance(unread, dict):
            raise InvalidStrategyError(
                f"next must be an object from clues to nodes, not {show(unread)}.", ("next",)
            )

        branches: dict[Clue, Tree] = {}
        for key in list(unread):
            clue = self._clues.get(key) or self._read_spaced_clue(key)
            if clue in branches:
                raise InvalidStrategyError(f"The clue {echo(key)} is there twice.", ("next", key))
            branch = unread.pop(key)
            if branch is not None:
                self._keys_to_here.append(key)
                branches[clue] = self._read_node(branch)
                self._keys_to_here.pop()
        return Tree(guess, branches)

    def _read_spaced_clue(self, key: str) -> Clue:
        clue = self._clues.get(key.replace(" ", "")) if len(key) <= 8 else None
        if clue is None:
            raise InvalidStrategyError(
                f'{echo(key)} is not a clue. A key is "exact,misplaced", like "0,1", and the two '
                f"add up to {self._setup.pegs} at most.",
                ("next", key),
            )
        return clue

    def _place(self) -> str:
        if not self._keys_to_here:
            return "At the root of the tree"
        return f"In the tree after {' > '.join(self._keys_to_here)}"

    def _path(self) -> InputPath:
        return ("tree", *(step for key in self._keys_to_here for step in ("next", key)))
