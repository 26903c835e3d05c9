import pytest
from rigging import House, deal, play
from serving import refusal
from support import WAYS

from paigow_rules.web.table import personal_limit


def set_limit(client, maximum, pin="4821"):
    return client.post("/api/limit", json={"maximum": maximum, "pin": pin})


@pytest.mark.whole_deck
def test_the_limit_holds_in_every_ruleset(client):
    assert set_limit(client, "$50").json()["limit"]["maximum"] == "50.00"
    for name in WAYS:
        client.post("/api/table", json={"ruleset": name})
        assert refusal(deal(client, "51")) == (422, "personal-limit")
    assert play(client, "50").status_code == 200


@pytest.mark.parametrize(
    ("changed", "last_locked", "first_free"),
    [
        pytest.param("2026-07-01T12:00Z", "2026-07-04T03:59:59Z", "2026-07-04T04:00:00Z", id="summer"),
        pytest.param("2026-01-07T12:00Z", "2026-01-10T04:59:59Z", "2026-01-10T05:00:00Z", id="winter"),
        pytest.param(
            "2026-01-10T04:59Z", "2026-01-10T04:59:59Z", "2026-01-10T05:00:00Z", id="late on Friday"
        ),
        pytest.param(
            "2026-03-07T05:00Z", "2026-03-14T03:59:59Z", "2026-03-14T04:00:00Z", id="clocks go forward"
        ),
        pytest.param(
            "2026-10-31T04:00Z", "2026-11-07T04:59:59Z", "2026-11-07T05:00:00Z", id="clocks go back"
        ),
    ],
)
def test_the_week_turns_at_the_end_of_friday_in_new_york(client, house, changed, last_locked, first_free):
    house.time = changed
    set_limit(client, "50")
    house.time = last_locked
    assert refusal(set_limit(client, "40")) == refusal(set_limit(client, None)) == (409, "limit-locked")
    house.time = first_free
    assert set_limit(client, None).json()["limit"]["maximum"] is None
    assert refusal(set_limit(client, "40")) == (409, "limit-locked")


def test_wrong_pins_are_throttled_for_longer_each_time(client, house):
    set_limit(client, "50")
    house.time = "2026-07-10T12:00:00Z"
    assert [refusal(set_limit(client, "90", "0000")) for _ in range(3)] == [(403, "wrong-pin")] * 3
    assert refusal(set_limit(client, "90")) == (429, "too-many-tries")
    house.time = "2026-07-10T12:00:30Z"
    assert refusal(set_limit(client, "90", "0000")) == (403, "wrong-pin")
    house.time = "2026-07-10T12:01:29Z"
    assert "1 second." in set_limit(client, "90").json()["error"]["message"]
    house.time = "2026-07-10T12:01:30Z"
    assert set_limit(client, "90").json()["limit"]["maximum"] == "90.00"


def test_the_pin_is_stored_salted_and_slow_hashed(client, house, tmp_path):
    set_limit(client, "50", "918273645")
    other = House(tmp_path / "other")
    with other.database.transaction() as db:
        personal_limit.change(db, "50", "918273645", other.now())
    first, second = (table.query("SELECT pin FROM player")[0][0] for table in (house, other))
    assert first.startswith("scrypt$32768$") and first[-64:] != second[-64:]
    assert b"918273645" not in house.database.path.read_bytes()


@pytest.mark.parametrize(
    ("maximum", "pin", "code"),
    [
        ("0", "4821", "bad-amount"),
        ("x", "4821", "bad-amount"),
        ("5", "12", "bad-pin"),
        (None, "4821", "limit-unchanged"),
    ],
)
def test_a_refused_change_uses_neither_the_week_nor_the_pin(client, maximum, pin, code):
    assert refusal(set_limit(client, maximum, pin)) == (422, code)
    assert set_limit(client, "50", "7777").status_code == 200
