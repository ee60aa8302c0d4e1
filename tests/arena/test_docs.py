"""The organisers' page agrees with the arena."""

import re

from codebreaker_arena.config.files import read_event_file
from codebreaker_arena.config.options import make_event
from tests.support import ROOT

ORGANISERS = (ROOT / "docs/arena-organisers.md").read_text()


def test_the_event_file_is_a_sound_one(tmp_path):
    [block] = re.findall("```toml\n(.*?)```", ORGANISERS, re.DOTALL)
    (tmp_path / "event.toml").write_text(block)
    (tmp_path / "two-colours.txt").write_text("1 14 " * 6)
    entrants, options = read_event_file(tmp_path / "event.toml")
    event = make_event(options, "0" * 32)
    assert [entrant.name for entrant in entrants] == ["Baseline", "Team 7"]
    assert [(one.name, one.games) for one in event.rounds] == [
        ("Any code", 100),
        ("Two colours", 1),
    ]
