import itertools
import json
import subprocess
import sys

import pytest

from codebreaker_engine import (
    STANDARD,
    Budget,
    CodeBreakerError,
    Position,
    Setup,
    TooHardError,
    Tree,
    grade,
    hint,
    with_list,
)
from codebreaker_engine.trees.walk import walk
from codebreaker_wire.strategy_file import grade_to_json, read_strategy, write_strategy


def read(tree, **fields):
    return read_strategy(json.dumps({"tree": tree, **fields}).encode())


def chain(depth):
    node = {"guess": [1, 1, 1, 1]}
    for _ in range(depth - 1):
        node = {"guess": [1, 1, 1, 1], "next": {"0,0": node}}
    return node


@pytest.mark.parametrize("setup", [STANDARD, Setup(2, 10), Setup(3, 5, False, False, 2)])
def test_a_written_tree_reads_back_the_same(setup):
    tree, _ = walk(setup, lambda turns, _: hint(Position(setup, turns)).guess)
    written = write_strategy(setup, tree)
    assert read_strategy(written) == read_strategy(written.ljust(2**21)) == (setup, tree)
    assert written.decode() == json.dumps(json.loads(written), separators=(",", ":")) + "\n"


def test_a_tree_may_be_written_by_hand():
    tree = {"guess": "1122", "next": {"0, 1": {"guess": "3 3 4 1", "next": None}, "0,0": None}}
    assert read(tree) == (STANDARD, Tree((1, 1, 2, 2), {(0, 1): Tree((3, 3, 4, 1))}))


def test_a_tree_is_at_most_thirty_deep():
    assert read(chain(30))[1].guess == (1, 1, 1, 1)
    with pytest.raises(CodeBreakerError, match="at most 30"):
        read(chain(31))


@pytest.mark.parametrize(
    ("node", "path", "cause"),
    [
        ({"guess": "1127"}, ("guess",), "no colour 7"),
        ({"guess": [1, 1, 2, True]}, ("guess",), "not true"),
        ({"guess": [1, 1, 2, 2], "note": ""}, ("note",), "no field 'note'"),
        ({"guess": [1, 1, 2, 2], "next": chain(1)}, ("next", "guess"), "not a clue"),
        ({"guess": "112"}, ("guess",), "4 pegs"),
        ({}, ("guess",), "missing"),
        ("1122", (), "must be a JSON object"),
        ({"guess": "1122", "nxt": {}}, ("nxt",), "Did you mean next?"),
        ({"guess": "1122", "next": []}, ("next",), "not a list"),
        ({"guess": "1122", "next": {"01": {}}}, ("next", "01"), "exact,misplaced"),
        ({"guess": "1122", "next": {"3,2": {}}}, ("next", "3,2"), "4 at most"),
        ({"guess": "1122", "next": {"0,1": chain(1), "0, 1": {}}}, ("next", "0, 1"), "twice"),
    ],
)
@pytest.mark.parametrize("size", [0, 2**21], ids=["small", "large"])
def test_a_fault_names_its_place_even_where_no_code_goes(node, path, cause, size):
    tree = {"guess": "1111", "next": {"0,4": {"guess": "1111", "next": {"3,1": node}}}}
    with pytest.raises(CodeBreakerError) as caught:
        read_strategy(json.dumps({"tree": tree}).encode().ljust(size))
    assert caught.value.error == "invalid_strategy"
    assert caught.value.path == ("tree", "next", "0,4", "next", "3,1", *path)
    assert "after 0,4 > 3,1" in caught.value.detail
    assert cause in caught.value.detail


def test_the_densest_tree_is_read_when_it_is_large():
    def node(depth):
        clues = ["0,0", "0,1", "0,2", "1,0", "1,1", "2,0"] if depth else []
        return {"guess": [1, 1], "next": {clue: node(depth - 1) for clue in clues}}

    data = json.dumps({"setup": {"pegs": 2}, "tree": node(6)}, separators=(",", ":")).encode()
    assert len(data) > 2**20
    assert len(read_strategy(data)[1].next) == 6


def test_the_longest_list_is_read_back_from_a_large_file():
    rows = itertools.islice(itertools.product(range(1, 7), repeat=6), 20_000)
    setup, tree = with_list(Setup(6, 6), rows, guess_among=True), Tree((1,) * 6)
    assert read_strategy(write_strategy(setup, tree).ljust(2**20 + 1)) == (setup, tree)


@pytest.mark.parametrize("item", [b"1,", b"[],", b"{},", b"[", b'{"a":1234},', b'{"guess":1234},'])
def test_a_large_file_that_is_nothing_like_a_tree_is_not_parsed(item):
    with pytest.raises(CodeBreakerError, match="than any strategy file"):
        read_strategy(b'{"tree": [%s1]}' % (item * 2**20))


@pytest.mark.parametrize(
    "data",
    [json.dumps({"tree": chain(30)}), json.dumps({"tree": chain(1)}).ljust(5000)],
    ids=["nodes", "bytes"],
)
def test_reading_is_paid_for(data):
    with pytest.raises(TooHardError):
        read_strategy(data.encode(), Budget(100_000))
    assert read_strategy(json.dumps({"tree": chain(5)}).encode(), Budget(100_000))


def test_a_grade_as_json():
    setup, tree = read(
        {"guess": "12", "next": {"0,2": {"guess": "21"}}}, setup={"pegs": 2, "colours": 2}
    )
    assert grade_to_json(grade(setup, tree)) | {"setup": None} == {
        "setup": None,
        "games": 4,
        "solved": 2,
        "total": 25,
        "average": 6.25,
        "worst": 11,
        "histogram": {"1": 1, "2": 1, "11": 2},
        "unsolved_example": [1, 1],
    }


def test_the_command_need_not_wait_for_pydantic():
    modules = "codebreaker_wire.strategy_file, codebreaker_wire.position"
    code = f"import sys, {modules}; print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
