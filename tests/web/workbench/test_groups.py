"""A group: one shared way, each property's exceptions, and releases to those that are chosen."""

import pytest
from browsing import axe_faults
from drafting import API, confirm_notes, opened, step
from playwright.sync_api import expect
from releasing import short_way
from support import HEAD

from paigow_rules import diff, load
from paigow_rules.library.groups.effects import as_a_text
from paigow_rules.library.groups.layout import exceptions_to
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.web.workbench.tasks import price_swaps

SHARED, NORTH = "acme/acme-1.0.0.yaml", "acme/north.yaml"
MAXIMUM = ["wagers", "main", "maximum"]
SIGNED = {"by": "Ann", "reason": "The group's review"}


def send(client, route, **body):
    return client.post(f"{API}/group/{route}", json={"group": "acme"} | body)


def release(client, day, key="", route="release", **body):
    draft = {"key": key, "revision": confirm_notes(client, key)["revision"]} if key else {}
    return send(client, route, effective=day, **SIGNED, **draft, **body)


def properties(client):
    return {
        each["id"]: each for each in client.get(f"{API}/group", params={"group": "acme"}).json()["properties"]
    }


def states(client):
    return {id: each["state"] for id, each in properties(client).items()}


def files(folder):
    return {path: path.read_bytes() for path in folder.glob("[!.]*/*")}


def begin(client, shared, **dealt):
    client.post(f"{API}/group/begin", json={"title": "Acme", "ruleset": shared}).raise_for_status()
    for title, ruleset in dealt.items():
        send(client, "add", title=title, ruleset=ruleset).raise_for_status()


@pytest.fixture
def base(folder):
    (folder / "base.yaml").write_text(short_way())
    return "file:base.yaml"


@pytest.fixture
def acme(client, folder, base):
    """East has no exceptions, and North has its own two pair. Both have a version in force."""
    (folder / "own.yaml").write_text(short_way("own").replace("7..A: [split", "7..A: [keep"))
    begin(client, base, East="", North="file:own.yaml")
    release(client, "2026-06-01", properties=["east", "north"]).raise_for_status()


def test_a_new_limit_is_one_exception_though_it_adds_to_what_was_assumed(child):
    def own(main):
        return exceptions_to(
            load_ruleset("foxwoods"), load_ruleset(child(f"wagers: {{main: {main}}}", "foxwoods"))
        )

    assert own("{maximum: 2000}") == ["Main bet, maximum"]
    assert own("{maximum: 2000, assumed: Ours.}") == ["Main bet, maximum", "Main bet, what was assumed"]
    assert own("{assumed: none}") == ["Main bet, what was assumed"]


def test_a_change_reaches_those_chosen_and_the_others_can_take_it_later(client, folder, acme, paigow):
    rules = [rule["id"] for rule in opened(client, SHARED)["values"]["house_way"]]
    grid = ["house_way", rules.index("two-pair"), "table", "rows"]
    row = next(iter(opened(client, SHARED)["values"]["house_way"][grid[1]]["table"]["rows"]))
    step(client, SHARED, "set", path=[*grid, row, 0], value="split").raise_for_status()
    step(client, SHARED, "renew", rules=["two-pair"])
    step(client, SHARED, "set", path=MAXIMUM, value="900")
    east, north = client.get(f"{API}/group/effects", params={"group": "acme", "key": SHARED}).json()[
        "effects"
    ]
    assert (east["shielded"], east["shielded_hands"], north["hands"]) == ([], None, None)
    assert north["shielded_hands"] == east["hands"]
    assert [change["place"] for change in north["shielded"]] == ["Rule 'two-pair'"]
    assert north["shielded"][0] in east["changes"] and north["shielded"][0]["after"] == "Two pair: split."
    assert [change["place"] for change in north["changes"]] == ["Main bet, maximum"]

    before = files(folder)
    release(client, "2026-08-01", SHARED, "plan", properties=["east"]).raise_for_status()
    assert files(folder) == before
    assert release(client, "2026-08-01", SHARED, properties=["east"]).json() == {"released": ["east 1.1.0"]}
    assert all(
        path.read_bytes() == data
        for path, data in before.items()
        if "north" in path.relative_to(folder).as_posix()
    )
    moved = diff(folder / "east" / "east-1.0.0.yaml", folder / "east" / "east-1.1.0.yaml").differing
    assert east["hands"].startswith(f"{moved:,} hands")
    assert states(client) == {"east": "up to date", "north": "behind"}

    step(client, NORTH, "set", path=["wagers", "main", "minimum"], value="10")
    release(client, "2026-08-02", NORTH).raise_for_status()
    assert states(client)["north"] == "behind"
    release(client, "2026-09-01", properties=["north"]).raise_for_status()
    assert states(client)["north"] == "up to date"
    limits = [load_ruleset(folder / "north", at).game.wager.limits for at in ("2026-08-15", "2026-09-15")]
    assert [(each.minimum, each.maximum) for each in limits] == [(10_00, 300_00), (10_00, 900_00)]
    assert (
        "# Exception to acme 1.1.0: Main bet, minimum" in (folder / "north" / "north-1.2.0.yaml").read_text()
    )
    assert [paigow("verify", folder / name).status for name in ("east", "north")] == [0, 0]
    own, signed = folder / "acme", ("--by", "Ann", "--reason", "A slip")
    assert paigow("validate", own).status == 0
    for command in (
        ("package", own, "--out", folder / "acme.zip"),
        ("verify", own),
        ("adopt", own, *signed),
        ("release", folder / NORTH, "--into", own, "--effective", "now", *signed),
    ):
        assert paigow(*command, "--json").error[0] == "group-folder"


def test_nothing_is_written_if_one_property_cannot_take_the_change(client, folder, acme):
    step(client, NORTH, "set", path=["wagers", "main", "minimum"], value="100")
    release(client, "2026-07-15", NORTH).raise_for_status()
    step(client, SHARED, "set", path=MAXIMUM, value="50")
    before = files(folder)
    refusal = release(client, "2026-08-01", SHARED, properties=["east", "north"]).json()["error"]
    assert refusal["message"].startswith("North: ") and files(folder) == before
    east, north = client.get(f"{API}/group/effects", params={"group": "acme", "key": SHARED}).json()[
        "effects"
    ]
    assert east["fault"] is None and "not sound" in north["fault"]


def test_a_casino_joins_with_its_history_and_a_version_of_its_own_is_not_undone_unseen(client, versions):
    begin(client, "shipped:trump-plaza", Riverside="file:2026-03.yaml")
    (id, member), dealt = *properties(client).items(), load(versions / "2026-03.yaml")
    assert (id, member["in_force"]["key"]) == (dealt.id, "2026-03.yaml")
    assert load(versions / member["key"]).fingerprint == dealt.fingerprint

    step(client, "2026-03.yaml", "set", path=MAXIMUM, value="900")
    confirm_notes(client, "2026-03.yaml")
    step(client, "2026-03.yaml", "release", version="3", effective="2026-08-01", **SIGNED).raise_for_status()
    assert states(client) == {id: "differs"}
    (planned,) = release(client, "2026-09-01", route="plan", properties=[id]).json()["releases"]
    assert "Main bet, maximum: from '900'" in planned["warnings"][-1]
    send(client, "follow-last", id=id).raise_for_status()
    assert states(client) == {id: "up to date"}


def test_properties_that_share_a_folder_take_a_change_into_their_scheduled_versions(
    client, folder, base, paigow
):
    for id in ("east", "north"):
        head = HEAD.replace("child", id)
        (folder / f"{id}.yaml").write_text(f"{head}effective: 2026-01-01\nextends: base.yaml\n")
    begin(client, base, East="file:east.yaml", North="file:north.yaml")
    release(client, "2026-12-01", properties=["east", "north"]).raise_for_status()
    step(client, SHARED, "set", path=MAXIMUM, value="900")
    (planned,) = release(client, "2026-08-01", SHARED, "plan", properties=["east"]).json()["releases"]
    assert ([row["standing"] for row in planned["timeline"]], planned["outlook"]["place"]) == (
        ["in force", "scheduled"],
        1,
    )
    release(client, "2026-08-01", SHARED, properties=["east", "north"], carries=True).raise_for_status()
    for id in ("east", "north"):
        dealt = [load_ruleset(folder, at, id=id) for at in ("2026-07-15", "2026-08-15", "2026-12-15")]
        assert [each.game.wager.limits.maximum for each in dealt] == [300_00, 900_00, 900_00]
    assert states(client) == {"east": "up to date", "north": "up to date"}
    assert paigow("verify", folder).status == 0


@pytest.mark.parametrize(("brings_forward", "minimum"), [(False, 5_00), (True, 10_00)])
def test_a_scheduled_exception_keeps_its_date_unless_it_is_brought_forward(
    client, folder, acme, brings_forward, minimum
):
    step(client, NORTH, "set", path=["wagers", "main", "minimum"], value="10")
    release(client, "2026-12-01", NORTH).raise_for_status()
    step(client, SHARED, "set", path=MAXIMUM, value="900")
    order = {"properties": ["north"], "carries": True, "brings_forward": brings_forward}
    (planned,) = release(client, "2026-08-01", SHARED, "plan", **order).json()["releases"]
    said = planned["warnings" if brings_forward else "effects"][-1]
    assert ("brings forward" if brings_forward else "waits until north 1.1.0") in said and "minimum" in said
    release(client, "2026-08-01", SHARED, **order).raise_for_status()
    old, soon, last = (load_ruleset(folder / "north", f"2026-{month}-15") for month in ("07", "08", "12"))
    limits = [each.game.wager.limits for each in (soon, last)]
    assert [(each.minimum, each.maximum) for each in limits] == [(minimum, 900_00), (10_00, 900_00)]
    assert diff(old.file, soon.file).differing == 0 and "acme 1.1.0" in soon.record.entry.built_on[-1]
    assert states(client)["north"] == "up to date"


def test_a_first_version_is_not_brought_forward_unasked(client, folder, base):
    begin(client, base, East="")
    release(client, "2026-12-01", properties=["east"]).raise_for_status()
    refusal = release(client, "2026-08-01", properties=["east"]).json()["error"]["message"]
    assert refusal.startswith("East: It has no version until east 1.0.0 begins.")
    release(client, "2026-08-01", properties=["east"], brings_forward=True).raise_for_status()


def test_a_casino_that_joins_with_other_limits_keeps_its_own_note(client, folder):
    own = "wagers: {main: {maximum: 900, assumed: Bets are in whole dollars.}}"
    (folder / "own.yaml").write_text(f"{short_way('own')}title: Own\neffective: 2026-01-01\n{own}")
    begin(client, "shipped:atlantic-city", Own="file:own.yaml")
    assert properties(client)["own"]["unreleased"] == []


def test_each_property_has_its_own_price(folder, base):
    (folder / "cheaper.yaml").write_text(short_way() + "wagers: {main: {commission: {rate: 4%}}}")
    ours, cheaper = (load_ruleset(folder / name) for name in ("base.yaml", "cheaper.yaml"))
    swaps = {"east": (ours, cheaper), "north": (cheaper, ours)}
    texts = {id: tuple(map(as_a_text, swap)) for id, swap in swaps.items()}
    found = price_swaps(texts, lambda _: None).answer
    counted = load(folder / "base.yaml").odds()
    # A point of commission on the deals that the player wins.
    point, edge = counted.win / counted.deals / 100, float(counted.house_edge)
    assert [found[id]["amount"].split()[0] for id in swaps] == [f"{sign}${point * 1e6:,.2f}" for sign in "-+"]
    assert found["east"]["edges"] == found["north"]["edges"][::-1] == [f"{edge:.4%}", f"{edge - point:.4%}"]


@pytest.mark.whole_deck
def test_a_manager_sets_up_a_group_and_releases_to_one_property(visit, folder, base):
    page = visit()
    page.get_by_text("Set up a group").click()
    page.get_by_label("The group's name").fill("Acme")
    page.get_by_label("Its shared way copies").select_option(base)
    page.get_by_role("button", name="Make the group").click()
    for name in ("East", "North"):
        page.get_by_label("The property's name").fill(name)
        page.get_by_role("button", name="Add the property").click()
        expect(page.get_by_role("columnheader", name=name)).to_be_visible()

    def release_from(day, *names):
        for name in names:
            page.get_by_label(f"Release to {name}").check()
        for label, text in (
            ("In force from", day),
            ("Your name", "Ann"),
            ("Reason for the change", "Review"),
        ):
            page.get_by_label(label).fill(text)
        page.get_by_role("button", name="Check the release").click()
        expect(page.get_by_role("list", name="Timeline")).to_contain_text(f"This releasefrom {day}")
        page.get_by_role("button", name="Release", exact=True).click()
        expect(page.locator("#notice")).to_contain_text(f"Released {(names or ['North'])[0].lower()}")

    def edit(link, **limits):
        page.get_by_role("link", name=link).click()
        page.get_by_role("link", name="Game", exact=True).click()
        for name, amount in limits.items():
            page.locator(f'[data-path="wagers/main/{name}"]').fill(amount)
            page.keyboard.press("Enter")
            expect(page.locator(".status")).to_contain_text(f"${amount}.00")
        page.get_by_role("link", name="Release", exact=True).click()

    edit("Edit the exceptions of North", maximum="800")
    release_from("2026-06-01")
    release_from("2026-06-01", "East")
    edit("Change the shared way", minimum="10", maximum="400")
    expect(page.get_by_role("region", name="North")).to_contain_text("shield it from 1 change")
    page.get_by_role("button", name="It still holds").click()
    expect(page.get_by_text("Check the notes before saving")).to_have_count(0)
    release_from("2026-06-15", "North")
    expect(page.get_by_role("row", name="Standing").get_by_role("cell")).to_have_text(
        ["", "Behind", "Up to date"]
    )
    expect(page.get_by_role("row", name="Limits")).to_contain_text("$10.00 to $800.00")
    assert axe_faults(page) == []
    assert sorted(path.name for path in folder.glob("[en]*/*.yaml")) == [
        "east-1.0.0.yaml",
        "north-1.0.0.yaml",
        "north-1.1.0.yaml",
    ]
