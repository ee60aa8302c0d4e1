"""A short, seeded run of what `scripts/fuzz.py` does at length, and a place for its findings."""

import contextlib
import json
import random

import pytest

from scripts.fuzz import graft
from scripts.fuzz_targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_no_small_change_to_an_example_breaks_a_parser(name):
    target, chance = TARGETS[name], random.Random(1)
    for example in target.examples:
        for cut in range(len(example) + 1):
            target.run(example[:cut])
            target.run(example[:cut] + chance.randbytes(1) + example[cut + 1 :])
        for _ in range(300):
            grafted = example
            with contextlib.suppress(json.JSONDecodeError):
                grafted = json.dumps(graft(json.loads(example), chance)).encode()
            target.run(grafted)
