"""Every route checks its request against its function's parameters."""

import re

import pytest
from drafting import API
from serving import refusal

from paigow_rules.web.workbench.routing import Routes


@pytest.fixture
def added(monkeypatch):
    """The method and path of each route, once the app has been made."""
    found, add = [], Routes._add
    monkeypatch.setattr(Routes, "_add", lambda *given: found.append(given[1:3]) or add(*given))
    return found


def test_every_route_refuses_a_key_that_it_does_not_take(added, client):
    assert len(added) > 50
    for method, path in added:
        sent = {"json" if method == "POST" else "params": {"stray": "1"}}
        answer = client.request(method, API + re.sub("{.*}", "1", path), **sent)
        assert refusal(answer) == (422, "bad-request"), path


@pytest.mark.parametrize(
    ("given", "code"),
    [({"seats": "3"}, "bad-request"), ({"bets": "25"}, "bad-request"), ({"player": "own"}, "not-found")],
)
def test_a_value_of_the_wrong_kind_starts_no_job(client, given, code):
    answer = client.post(f"{API}/jobs/odds", json={"ruleset": "shipped:foxwoods"} | given)
    assert answer.json()["error"]["code"] == code
