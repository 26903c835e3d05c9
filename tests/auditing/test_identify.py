"""Which way a log was dealt by, habits and slips, and logs of the dealer's hands alone."""

import json
import random

import pytest

from paigow_rules.auditing.audit import AuditOptions
from paigow_rules.auditing.habits import DealerCount, verdict_on
from paigow_rules.cards import written
from paigow_rules.cli.app import run
from paigow_rules.library.audits import audit_log
from paigow_rules.library.identifying import identify_log
from paigow_rules.ruleset.versions import load_ruleset

HEAD = "round,dealer,dealer_front,dealer_back"
DEALERS = ("Ann", "Bo", "Cy")
ACES_UP, KEPT = "As Ad,Ks Kd 9c 5h 2d", "4c 3d,Qs Qd Js Jd 7h"


def dealt(way, count, seed=1):
    chance = random.Random(seed)
    hands = load_ruleset(way).game.set_all([chance.sample(range(53), 7) for _ in range(count)])
    return [f"{written(hand.front)},{written(hand.back)}" for hand in hands]


def log_of(folder, hands, more=()):
    rows = [(DEALERS[at % 3], hand) for at, hand in enumerate(hands)] + list(more)
    lines = [f"{number},{dealer},{hand}" for number, (dealer, hand) in enumerate(rows, 1)]
    return saved(folder, HEAD, *lines)


def saved(folder, *lines, name="log.csv"):
    (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / name


def identified(log):
    return identify_log(log, [], AuditOptions())


@pytest.mark.parametrize("way", ["trump-plaza", "foxwoods", "atlantic-city"])
def test_the_way_that_dealt_a_log_fits_best(tmp_path, way):
    found = identified(log_of(tmp_path, dealt(way, 3000)))
    best = found.ways[0]
    assert (best.agree, best.hands) == (3000, 3000)
    # These two differ on too few hands for a log of this size.
    assert best.id == way or (way == "atlantic-city" and way in best.alike)
    assert found.ways[-1].agree < 3000 and not found.departures
    assert set(best.alike) == {other.id for other in found.ways[1:] if other.agree == 3000}


def test_a_habit_is_told_from_a_slip(tmp_path):
    game, chance = load_ruleset("trump-plaza").game, random.Random(2)
    hands = game.set_all([chance.sample(range(53), 7) for _ in range(3000)])
    habit = game.set_hand([0, 1, 12, 13, 24, 25, 38]).rule
    rows = []
    for hand in hands:
        cards = hand.cards[::-1] if hand.rule == habit else hand.cards
        rows.append(f"{written(cards[:2])},{written(cards[2:])}")
    found = identified(log_of(tmp_path, rows, [("Bo", "3c 2d,Ks Qd 9c 7h 5d")]))
    first, second = found.departures
    assert (first.rule, first.verdict) == (habit, "habit")
    assert (second.verdict, second.departed, second.line) == ("slip", 1, 3002)
    assert [dealer.name for dealer in second.dealers if dealer.departed] == ["Bo"]


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([(9, 9), (8, 7), (1, 0)], "habit"),
        ([(30, 30), (30, 1)], "some dealers"),
        ([(20, 20), (20, 0)], "slip"),
        ([(400, 4), (400, 3), (400, 5)], "scattered"),
        ([(1, 1), (1, 1)], "too few"),
        ([(5, 5), (2, 0)], "too few"),
        ([], "no dealers"),
    ],
)
def test_verdicts(counts, verdict):
    assert verdict_on([DealerCount(str(at), *count) for at, count in enumerate(counts)]) == verdict


def test_seats_count_once_and_unreadable_rows_are_nobodys_fault(tmp_path):
    hand = "Kd Qc,As 9d 7c 4h 2s"
    log = saved(
        tmp_path,
        f"{HEAD},seat,player_front,player_back",
        f"1,Ann,{hand},1,Kh Qh,Ah 9h 7d 4c 2d",
        f"1,Ann,{hand},2,Ks Qs,Ad 9s 7s 4d 2c",
        "2,Bo,Kd Zz,As 9d 7c 4h 2s,1,Kh Qh,Ah 9h 7d 4c 2d",
        "3,Bo,2s 4h,As 9d 7c 4h Kd,1,Kh Qh,Ah 9h 7d 4c 2d",
        f"4,Bo,{hand},1,,",
    )
    found = identified(log)
    assert (found.hands, found.ways[0].agree, found.departures) == (2, 2, ())
    assert [row.line for row in found.unread] == [4, 5]


def test_the_command_shows_the_chart_and_what_it_cannot_tell(tmp_path, capsys):
    log = saved(tmp_path, "Low,High", ACES_UP, KEPT, "2c 2d,Qs Qd 9s 8d 4h")
    arguments = ["identify", str(log), "--column", "Low=dealer_front", "--column", "High=dealer_back"]
    assert run([*arguments, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    seen = {(c["high"], c["low"]): c["play"] for row in answer["chart"] for c in row if c["play"] != "unseen"}
    assert seen == {("A", "K"): "high", ("Q", "J"): "keep", ("Q", "2"): "split"}
    assert answer["ways"][0]["hands"] == 3
    (chart,) = [rule for rule in answer["unseen_rules"] if rule["rule"].startswith("two-pair")]
    unseen = len(chart["cells"])
    assert chart["words"] == f"A chart, with no hand in {unseen} of its {unseen + 3} cells."
    assert run([*arguments, "--html", str(tmp_path / "page.html")]) == 0
    assert "names no dealers" in capsys.readouterr().out
    assert "unseen" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_an_audit_of_the_dealers_hands_alone_checks_only_the_setting(tmp_path, kind):
    more = [("Bo", KEPT), ("Cy", "Kd Zz,As 9d 7c 4h 2s"), ("Cy", "Kd Kc,As 9d 7c 4h 2s")]
    log = log_of(tmp_path, dealt("trump-plaza", 30), more)
    if kind == "jsonl":
        rows = [
            dict(zip(HEAD.split(","), line.split(","), strict=True)) for line in log.read_text().splitlines()
        ]
        log = saved(tmp_path, *map(json.dumps, rows[1:]), name="log.jsonl")
    audit = audit_log("trump-plaza", log, AuditOptions())
    assert [(f.round, f.code, f.cost_to_house) for f in audit.findings] == [
        ("31", "house-way", None),
        ("32", "unreadable-row", None),
        ("33", "dealer-foul", None),
    ]
    assert {d.name: (d.checked, d.errors) for d in audit.by_dealer} == {
        "Ann": (10, 0),
        "Bo": (11, 1),
        "Cy": (11, 1),
    }
    assert any("32 rounds had the dealer's hand alone" in gap for gap in audit.not_checked)
