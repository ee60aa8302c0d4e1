"""A program written against a release's library or command still runs, with the same results."""

import json

import pytest

import codebreaker_engine as engine
from tests.releases import library
from tests.releases.catalogue import RELEASES

RECORDED = {each.number: json.loads((each.data / "library.json").read_text()) for each in RELEASES}


@pytest.mark.parametrize(
    ("release", "name"), [(each, name) for each in RECORDED for name in RECORDED[each]["shapes"]]
)
def test_a_public_name_keeps_its_shape(release, name):
    assert name in engine.__all__
    recorded, found = RECORDED[release]["shapes"][name], library.shape(getattr(engine, name))
    if "parameters" in recorded:
        old = recorded["parameters"]
        assert [each for each in found["parameters"] if each in old] == old
        by_place = [each for each in old if each[1] != "KEYWORD_ONLY"]
        assert found["parameters"][: len(by_place)] == by_place
        assert not [each for each in found["parameters"] if each not in old and each[2]]
    elif "tuple" in recorded:
        assert found["tuple"][: len(recorded["tuple"])] == recorded["tuple"]
    elif recorded:
        assert found == recorded


@pytest.mark.parametrize("release", RECORDED)
def test_the_results_are_the_same(release):
    assert json.loads(json.dumps(library.RESULTS[release]())) == RECORDED[release]["results"]


@pytest.mark.parametrize("release", RECORDED)
def test_the_command_keeps_its_flags(release):
    assert set(RECORDED[release]["flags"]) <= set(library.all_flags())
