"""A program written against release 1's API gets the replies that it got then."""

import json
from collections import defaultdict

import httpx
import pytest

from tests.release1.asked import all_requests
from tests.release1.surfaces import DATA, exchange

RECORDED = [json.loads(line) for line in (DATA / "replies.jsonl").read_text().splitlines()]
BY_ROUTE = defaultdict(list)
for pair in RECORDED:
    BY_ROUTE[pair[0]["path"].partition("?")[0]].append(pair)
ADDED_FIELDS = {
    "/v1/hint": {"win_chance", "other_scorings"},
    "/v1/candidates": {"other_scorings"},
    "/v1/review": {"risk", "estimated_loss", "other_scorings"},
    "/v1/rules": {"large_limits"},
}


def comparable(value, added):
    """Without the fields added since, and with no regard to a fraction's last digits."""
    if isinstance(value, dict):
        return {name: comparable(value[name], added) for name in value.keys() - added}
    if isinstance(value, list):
        return [comparable(item, added) for item in value]
    return round(value, 9) if isinstance(value, float) else value


@pytest.mark.parametrize("route", BY_ROUTE)
def test_each_request_gets_the_recorded_reply(server_url, route):
    added, changes = ADDED_FIELDS.get(route, set()), []
    with httpx.Client(base_url=server_url, trust_env=False, timeout=300) as client:
        for request, recorded in BY_ROUTE[route]:
            reply = exchange(client, request)
            if comparable(reply, added) != comparable(recorded, added):
                changes.append(f"{json.dumps(request):.300}\n  was {recorded}\n  is  {reply}")
    assert not changes, "\n".join(changes)


def test_the_recording_is_of_the_listed_requests():
    assert [request for request, _ in RECORDED] == list(all_requests())
