"""After any term, the standings are those of a new league with the last sound hand-ins."""

import functools
import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from codebreaker_engine import Setup, solve
from codebreaker_wire.strategy_file import write_strategy
from tests.arena.league.leagues import TREES, League, cut_off

NAMES = st.sampled_from(["Ann", "Bo", "Cy"])
SOUND = ["111", "123", "232", "first_fit"]
BROKEN = ["half a zip", "no tree", "illegal"]
EDITS = {
    "title": ['"Autumn"', '"Winter"'],
    "max_faults": [3, 4],
    "game_points": ['"solved"', '"10 - guesses if solved else 0"'],
    "setup": ["{pegs = 3, colours = 3}", "{pegs = 3, colours = 3, max_guesses = 3}"],
    "bots.Baseline": ['"builtin:first_fit"', '{run = "builtin:first_fit", nickname = "Base"}'],
    "rounds": [
        '[{name = "Drawn", games = 9}, {name = "Hidden", codes = "hidden.txt"}]',
        '[{name = "Hidden", codes = "hidden.txt"}, {}, {games = 9}]',
        "[]",
    ],
}


@functools.cache
def tree(version):
    if version == "first_fit":
        return write_strategy(Setup(3, 3), solve(Setup(3, 3), "first_fit")).decode()
    return json.dumps({"tree": {"guess": "999" if version == "illegal" else version}})


def hand_in(league, name, version):
    files = {} if version == "no tree" else {"tree_json": tree(version)}
    path = league.hand_in(name, **files)
    if version == "half a zip":
        path.write_bytes(path.read_bytes()[:60])


class Term(RuleBasedStateMachine):
    """`there` is what lies in the folder of entries, and `tries` each entrant's sound hand-ins."""

    def __init__(self):
        super().__init__()
        self.scratch = Path(tempfile.mkdtemp())
        self.league = League(self.scratch / "league", TREES.replace("key = ", "games = 4\nkey = "))
        self.there, self.away, self.tries = {"Zed": "111"}, {}, {}
        hand_in(self.league, "Zed", "111")

    def teardown(self):
        shutil.rmtree(self.scratch)

    @rule(name=NAMES, version=st.sampled_from(SOUND + BROKEN))
    def hand_in(self, name, version):
        self.there[name] = version
        hand_in(self.league, name, version)
        self.update()

    @rule(name=NAMES, versions=st.lists(st.sampled_from(SOUND + BROKEN), min_size=1, max_size=2))
    def hand_in_between_updates(self, name, versions):
        for version in versions:
            self.there[name] = version
            hand_in(self.league, name, version)

    @precondition(lambda self: len(self.there) > 1)
    @rule(data=st.data())
    def withdraw(self, data):
        name = data.draw(st.sampled_from(sorted(self.there.keys() - {"Zed"})))
        self.away[name] = self.there.pop(name)
        (self.league.entries / f"{name}.zip").rename(self.scratch / name)
        self.update()

    @precondition(lambda self: self.away)
    @rule(data=st.data())
    def come_back(self, data):
        name = data.draw(st.sampled_from(sorted(self.away)))
        self.there[name] = self.away.pop(name)
        (self.scratch / name).rename(self.league.entries / f"{name}.zip")
        self.update()

    @rule(edit=st.sampled_from([f"{name} = {one}" for name in EDITS for one in EDITS[name]]))
    def edit_the_file(self, edit):
        self.league.set(edit)

    @rule(
        mishap=st.sampled_from(["kill", "full disk"]),
        steps=st.lists(st.integers(0, 90), min_size=1, max_size=2),
    )
    def cut_an_update_off(self, mishap, steps):
        for step in steps:
            cut_off(mishap, step, self.league.out, self.league.file, update=True)
        self.update()

    @rule()
    def update(self):
        self.league.update()
        for name, version in self.there.items():
            tries = self.tries.setdefault(name, [])
            if version in SOUND and tries[-1:] != [version]:
                tries.append(version)

        shutil.rmtree(self.scratch / "fresh", ignore_errors=True)
        fresh = League(self.scratch / "fresh", self.league.file.read_text())
        for name, version in self.there.items():
            hand_in(fresh, name, (self.tries[name] or [version])[-1])
        fresh.update()
        figures = "rank", "points", "games", "solved"
        assert self.league.standings(*figures) == fresh.standings(*figures)
        counted = self.league.standings("tries")
        assert {name: counted[name][0] for name in self.there} == {
            name: len(self.tries[name]) for name in self.there
        }


TestTerm = Term.TestCase
TestTerm.settings = settings(max_examples=6, stateful_step_count=14)


@pytest.mark.parametrize(("mishap", "stride"), [("kill", 13), ("full disk", 23)])
def test_a_first_update_can_be_cut_off_anywhere(league, mishap, stride):
    league.trees(Ann="123", Bo="111")
    league.update()
    expected, step = league.standings("rank", "points", "tries"), 0
    shutil.rmtree(league.out)
    while not cut_off(mishap, step, league.out, league.file, update=True):
        league.update()
        assert league.standings("rank", "points", "tries") == expected
        shutil.rmtree(league.out)
        step += stride
    assert step > 100
