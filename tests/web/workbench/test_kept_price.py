"""A workbench that is opened again prices from the counts that an earlier one kept."""

import pytest
from drafting import API, ended, step
from fastapi.testclient import TestClient
from support import HEAD


@pytest.mark.whole_deck
def test_a_second_workbench_prices_with_no_long_job(make_app, folder):
    (folder / "ours.yaml").write_text(f"{HEAD}extends: foxwoods\n")

    def price(client):
        job = client.post(f"{API}/jobs/price", json={"key": "ours.yaml"}).json()
        assert ended(client, job)["state"] == "done"
        return job["state"], client.get(f"{API}/draft/review", params={"key": "ours.yaml"}).json()["price"]

    with TestClient(make_app(8754), base_url="http://127.0.0.1:8754") as client:
        step(client, "ours.yaml", "set", path=["wagers", "main", "pays"], value="2 to 1").raise_for_status()
        _, first = price(client)
    with TestClient(make_app(8754), base_url="http://127.0.0.1:8754") as client:
        assert first and price(client) == ("done", first)
