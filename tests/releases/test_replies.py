"""A program written against a release's API gets the replies that it got then."""

import json
from collections import defaultdict

import pytest

from tests.releases.catalogue import RELEASES
from tests.releases.surfaces import exchange, holds, recorded_replies
from tests.support import local_client

LATEST = recorded_replies(*RELEASES)
BY_ROUTE = defaultdict(list)
for each in RELEASES[-1].requests:
    BY_ROUTE[each["path"].partition("?")[0]].append(each)
# For each route, the fields that its replies have gained since the latest release.
ADDED_FIELDS = {
    "/v1/hint": {"other_scorings"},
    "/v1/candidates": {"other_scorings"},
    "/v1/review": {"other_scorings"},
}


def comparable(value, added=frozenset()):
    """Without the fields added since, and with no regard to a fraction's last digits."""
    if isinstance(value, dict):
        return {name: comparable(value[name], added) for name in value.keys() - added}
    if isinstance(value, list):
        return [comparable(item, added) for item in value]
    return round(value, 9) if isinstance(value, float) else value


@pytest.mark.parametrize("route", BY_ROUTE)
def test_each_request_gets_the_reply_of_the_latest_release(server_url, route):
    added, changes = ADDED_FIELDS.get(route, set()), []
    with local_client(server_url, timeout=300) as client:
        if route == "/readyz":  # A search waits until the server is ready.
            client.post("/v1/hint?strategy=best", json={})
        for request in BY_ROUTE[route]:
            reply, recorded = exchange(client, request), LATEST[json.dumps(request)]
            if comparable(reply, added) != comparable(recorded, added):
                changes.append(f"{json.dumps(request):.300}\n  was {recorded}\n  is  {reply}")
    assert not changes, "\n".join(changes)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_latest_release_only_added_fields_to_a_releases_replies(release):
    replies = recorded_replies(*RELEASES[: release.number])
    assert replies.keys() == set(map(json.dumps, release.requests))
    for request, reply in replies.items():
        assert holds(comparable(LATEST[request]), comparable(reply)), request
