"""A release's strategy files still open, and its searches go on from their journals."""

import json

import pytest

from tests.releases.catalogue import RELEASE_1, RELEASES
from tests.releases.surfaces import holds


@pytest.mark.parametrize(
    ("release", "name"), [(each, name) for each in RELEASES for name in each.strategies], ids=str
)
def test_a_strategy_file_has_the_same_grade(stored, codebreaker, name):
    grade = codebreaker("grade", name, "--json").stdout
    assert holds(json.loads(grade), json.loads((stored / f"{name}.grade").read_text()))


@pytest.mark.parametrize(
    ("release", "name"), [(each, name) for each in RELEASES for name in each.searches], ids=str
)
def test_a_search_goes_on_from_a_half_finished_journal(release, stored, codebreaker, name):
    files = {path.name for path in stored.iterdir()}
    said = codebreaker("solve", *release.searches[name], "--out", name).stderr
    assert f"Going on from {name}.journal." in said
    # A remark after that says that lines were set aside. Only release 1's lack checksums.
    assert f"Going on from {name}.journal.\n" in said or release is RELEASE_1
    grade = json.loads(codebreaker("grade", name, "--json").stdout)
    recorded = json.loads((stored / f"{name}.grade").read_text())
    assert (grade["solved"], grade["total"]) == (recorded["solved"], recorded["total"])
    assert {path.name for path in stored.iterdir()} == files - {f"{name}.journal"} | {name}
