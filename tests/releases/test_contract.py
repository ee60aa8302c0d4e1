"""A program that follows the latest release's docs still works, but for the breaks listed here."""

import json
from fnmatch import fnmatchcase
from pathlib import Path

from tests.releases import contract

# Each break on purpose, as a pattern for the places that it changes. CHANGELOG.md has its upgrade
# step. Recording a new release empties this list.
BREAKS = [
    "reply to metrics/*",
    "setting CODEBREAKER_METRICS/default",
    "reply to an explanation/json/steps/*/reason",
    "name Step/fields",
    "name Hint/fields",
    "name ReviewedTurn/fields",
]


def changes(place, found, recorded):
    """Each place whose value has changed or gone. A field that was added is no change."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for name in recorded:
            yield from changes(f"{place}/{name}", found.get(name, "gone"), recorded[name])
    elif isinstance(recorded, list) and isinstance(found, list) and len(found) == len(recorded):
        for index, pair in enumerate(zip(found, recorded, strict=True)):
            yield from changes(f"{place}/{index}", *pair)
    elif found != recorded:
        yield place.removeprefix("/"), f"was {recorded}, is {found}"


def test_only_the_listed_breaks_change_the_contract(server_url):
    recorded = json.loads(Path(contract.__file__).with_suffix(".json").read_text())
    changed = dict(changes("", contract.facts(server_url), recorded))
    covered = {each: [place for place in changed if fnmatchcase(place, each)] for each in BREAKS}
    meant = {place for places in covered.values() for place in places}
    assert {place: changed[place] for place in changed.keys() - meant} == {}
    assert [each for each, places in covered.items() if not places] == [], "These break nothing."
