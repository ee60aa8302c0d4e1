"""Whose each hand-in is, in a shared folder and in the course systems' downloads."""

import os

import pytest

from codebreaker_arena.entries.listing import identify, list_entries
from codebreaker_arena.errors import ArenaError
from tests.arena.entries.packing import lay_out

GRADESCOPE = """\
submission_55501:
  :submitters:
  - :name: Zoë Lee
    :sid: 0123
    :email: zoe@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2027-01-02 08:00:00.000000000 Z
submission_55502:
  :submitters:
  - {":name": Cy, ":sid": , ":email": Cy@example.edu}
  - {":name": Bo, ":sid": '7'}
"""


def hand_in(folder, *names):
    for hour, name in enumerate(names):
        lay_out(folder, {name: "x"})
        for path in {folder / name, folder / name.partition("/")[0]}:
            os.utime(path, (0, 10**9 + hour * 3600))
    return list_entries(folder, ["player.py"])


@pytest.mark.parametrize(
    ("file", "identity"),
    [
        (" Zoe\u0308  B./bot.py", ("name:zoë b.", "Zoë B.", None)),
        ("ANN.tar.gz", ("name:ann", "ANN", None)),
        ("Ann.PY", ("name:ann", "Ann", None)),
        ("ann_2027_11_05.zip", ("name:ann_2027_11_05", "ann_2027_11_05", None)),
        ("leeann_1234_98765_hw1.zip", ("canvas:1234", "leeann", "1234")),
        ("team2_LATE_1234_99001_hw_1_222_a-1.zip", ("canvas:1234", "team2", "1234")),
        ("LATE_anon_x7Kq2_99001_bot.py", ("canvas:anon_x7Kq2", "unnamed", "anon_x7Kq2")),
        ("Ann Lee_20_assignsubmission_file_/a.zip", ("moodle:20", "Ann Lee", "20")),
        ("Ann Lee_20_assignsubmission_file/a.zip", ("moodle:20", "Ann Lee", "20")),
        ("Group 1_20_assignsubmission_file_bot.c", ("moodle:20", "Group 1", "20")),
        ("Default group_assignsubmission_file/a", ("name:default group", "Default group", None)),
    ],
)
def test_an_entrant_is_known_by_the_systems_number_or_else_by_name(tmp_path, file, identity):
    [listed] = hand_in(tmp_path, file).entries
    assert listed[:3] == identify(listed.draws_as) == identity


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (["Ann/player.py", "ann.zip", "Ann.pdf"], ["ann.zip"]),
        (["Ann/a.py", "Ann.zip", "Ann/b.py"], ["Ann"]),
        (["Ann.zip", "Ann.py"], ["Ann.py"]),
        (["leeann_LATE_12_1001_hw-1.zip", "leeann_12_987_first.zip"], ["hw.zip"]),
        (["leeann_12_987_player.py", "leeann_12_1001_second.py"], ["second.py"]),
        (["A_2_assignsubmission_file_a.py", "A_2_assignsubmission_file_b.py"], ["b.py", "a.py"]),
        (["A_2_assignsubmission_file_a.zip", "B_2_assignsubmission_file_b.zip"], ["b.zip"]),
    ],
)
def test_the_newest_hand_in_counts(tmp_path, names, parts):
    [listed] = hand_in(tmp_path, *names).entries
    assert list(listed.parts) == parts


def test_a_name_may_be_pasted_with_any_spaces():
    assert identify("Ann\u00a0Lee\t") == identify("Ann Lee")


def test_two_students_may_share_a_name(tmp_path):
    names = (f"Ann Lee_{number}_assignsubmission_file/a.py" for number in (13, 20))
    found = [(one.who, one.name) for one in hand_in(tmp_path, *names).entries]
    assert found == [("moodle:13", "Ann Lee"), ("moodle:20", "Ann Lee")]


@pytest.mark.parametrize("export", ["", "assignment_99_export/"])
def test_gradescopes_list_names_its_folders(tmp_path, export):
    lay_out(tmp_path, {f"{export}submission_metadata.yml": GRADESCOPE})
    listing = hand_in(tmp_path, *(f"{export}submission_{n}/a.py" for n in (55400, 55501, 55502)))
    assert [one[:3] for one in listing.entries] == [
        ("gradescope:0123", "Zoë Lee", "0123"),
        ("gradescope:7 cy@example.edu", "Cy & Bo", "7"),
    ]
    assert ["does not say whose" in line for line in listing.left_out] == [True]


@pytest.mark.parametrize("text", ["", "a: [", "submission_1:\n  :submitters:\n  - :name\n"])
def test_half_of_gradescopes_list_withdraws_nobody(tmp_path, text):
    lay_out(tmp_path, {"submission_metadata.yml": text})
    with pytest.raises(ArenaError, match="not Gradescope's whole list"):
        list_entries(tmp_path)


def test_whatever_is_not_entered_has_its_reason(tmp_path):
    reasons = {
        ".draft/a.py": "hidden",
        "A_2_assignsubmission_onlinetext/a.html": "typed into Moodle",
        "__MACOSX/a": "hidden",
        "class.csv": "an entry is a folder",
        "leeann_12_link.html": "typed into Canvas",
        "results/a": "the event's own",
    }
    lay_out(tmp_path, dict.fromkeys(reasons, "x"))
    (tmp_path / "thief").symlink_to(".draft")
    entries, left_out = list_entries(tmp_path, ["player.py"], ours=[tmp_path / "results"])
    assert not entries
    for line, reason in zip(left_out, [*reasons.values(), "a link"], strict=True):
        assert reason in line
    assert "thief" in [one.name for one in list_entries(tmp_path, follows_links=True).entries]
