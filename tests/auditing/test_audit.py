"""What an audit finds, what it costs, and under which version."""

import random
from datetime import date, datetime
from decimal import Decimal

import pytest
from simulation import HANDS, Simulation, as_csv, pay
from support import JACKS_AND_FOURS, MARKUP, ROOT, shipped

from paigow_rules import PaigowError, audit, load, validate

VERSIONS = ROOT / "examples" / "versions"
PLAYER = ["Ks Qd", "Qh Qc 8c 5s 3h"]
# Atlantic City keeps these jacks and fours, and the player loses. Foxwoods splits them, for a push.
KEPT = dict(zip(HANDS, [*PLAYER, "Ah 9c", "Jh Jd 4c 4s 2d"], strict=True)) | pay(25, "lose")
SPLIT = dict(zip(HANDS, [*PLAYER, "4c 4s", "Jh Jd Ah 9c 2d"], strict=True)) | pay(25, "push")
FOUL = KEPT | {"player_front": "Qh Qc", "player_back": "Ks Qd 8c 5s 3h"}
KINDS = (
    "house-way",
    "dealer-foul",
    "foul",
    "impossible-cards",
    "bet-limit",
    "wrong-outcome",
    "wrong-pay",
    "unreadable-row",
)


@pytest.fixture
def findings(write):
    def call(rows, ruleset="atlantic-city", **options):
        result = audit(ruleset, write("log.csv", as_csv(rows)), **options)
        return [
            (
                f.line,
                f.code,
                f.cost_to_house and str(f.cost_to_house),
                f.cost_to_player and str(f.cost_to_player),
            )
            for f in result.findings
        ]

    return call


def test_exactly_the_planted_lines_are_found(paigow, write):
    simulation, kinds = Simulation(1), [*KINDS * 5, *["clean"] * 260]
    random.Random(1).shuffle(kinds)
    rows = [getattr(simulation, kind.replace("-", "_"))() for kind in kinds]
    answer = paigow("audit", "atlantic-city", write("log.csv", as_csv(rows)), "--json")
    assert (answer.status, answer.json["rounds"]) == (1, 300)
    found = [(finding["line"], finding["code"]) for finding in answer.json["findings"]]
    assert found == [(line, kind) for line, kind in enumerate(kinds, 2) if kind != "clean"]


def test_an_equal_split_with_other_suits_is_no_finding(findings):
    player = {"player_front": "4c 3d", "player_back": "8s 7d 6c 4h 2h"} | pay(5, "lose")
    ways = [("Ah Kc", "As Ad 9c 5d 2s"), ("As Kc", "Ah Ad 9c 5d 2s"), ("Jk Kc", "As Ad 9c 5d 2s")]
    assert findings([player | {"dealer_front": front, "dealer_back": back} for front, back in ways]) == []


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (SPLIT, [("house-way", "25.00", 0)]),
        (SPLIT | pay(25, "lose"), [("house-way", 0, 0)]),
        (SPLIT | pay(25, "win"), [("house-way", "25.00", 0), ("wrong-outcome", "23.75", 0)]),
        (SPLIT | {"returned": "20"}, [("house-way", "25.00", 0), ("wrong-pay", 0, "5.00")]),
        (KEPT | {"outcome": "win"}, [("wrong-outcome", 0, 0)]),
        (KEPT | {"returned": "25"}, [("wrong-pay", "25.00", 0)]),
        (KEPT | {"commission": "1.25", "returned": ""}, [("wrong-pay", 0, "1.25")]),
        (KEPT | pay(301, "lose"), [("bet-limit", None, None)]),
        ({key: SPLIT[key] for key in HANDS}, [("house-way", None, None)]),
        (KEPT | {"bet": ""}, [("unreadable-row", None, None)]),
        (FOUL, [("foul", None, None)]),
    ],
)
def test_money_is_shared_out_once_among_a_rounds_faults(findings, row, expected):
    assert [finding[1:] for finding in findings([row])] == expected


def test_where_a_foul_loses_it_is_a_finding_only_if_it_did_not(findings):
    rows = [FOUL, FOUL | pay(25, "push"), FOUL | {"outcome": "", "returned": ""}]
    assert findings(rows, "trump-plaza") == [(3, "foul", "25.00", 0), (4, "foul", None, None)]


def test_a_mis_set_hand_cites_its_rule_and_its_effect(write):
    rows = [SPLIT, Simulation(2).house_way(changes_result=False)]
    changed, harmless = audit("atlantic-city", write("log.csv", as_csv(rows))).findings
    assert (changed.rule, changed.result_changed, harmless.result_changed) == ("two-pair[2,1]", True, False)
    assert (
        "made a loss for the player into a push" in changed.message
        and "jacks to kings, the lower 6s or lower: split, unless an ace can go in front."
        in changed.rule_text
    )


def test_totals_by_rule_table_and_dealer(write):
    rows = [SPLIT, SPLIT, SPLIT | {"returned": "20"}, KEPT]
    rows = [row | {"table": f"T{at % 2}", "dealer_id": "D1" if at else ""} for at, row in enumerate(rows)]
    result = audit("atlantic-city", write("log.csv", as_csv(rows)))

    def brief(totals):
        return [(total.name, total.findings, total.cost_to_house, total.cost_to_player) for total in totals]

    assert (result.cost_to_house, result.cost_to_player) == (Decimal(75), Decimal(5))
    assert brief(result.by_rule) == [("two-pair[2,1]", 3, 75, 0)]
    assert brief(result.by_table) == [("T0", 3, 50, 5), ("T1", 1, 25, 0)]
    assert brief(result.by_dealer) == [("D1", 3, 50, 5), (None, 1, 25, 0)]


def test_limits_for_a_shift(paigow, write):
    log = write("log.csv", as_csv([KEPT | pay(500, "lose"), KEPT]))
    assert paigow("audit", "atlantic-city", log, "--maximum", "$500").status == 0
    assert paigow("audit", "atlantic-city", log, "--maximum", "500", "--minimum", "50").status == 1
    assert paigow("audit", "atlantic-city", log, "--minimum", "400", "--json").error[0] == "bad-limits"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"time": "2026-03-16 05:59:59"}, {"time": "2026-03-16 06:00"}),
        ({"time": "2026-03-16T09:59:59Z"}, {"time": "2026-03-16T10:00:00Z"}),
        ({"date": "3/16/2026", "time": "5:59 AM"}, {"date": "3/16/2026", "time": "6:00 AM"}),
        (
            {"fingerprint": shipped("atlantic-city").fingerprint},
            {"fingerprint": load(VERSIONS / "2026-03.yaml").fingerprint},
        ),
    ],
)
def test_a_log_that_spans_a_swap(findings, before, after):
    rows = [KEPT | before, SPLIT | after]
    assert findings(rows, VERSIONS) == []
    assert {line for line, *_ in findings(rows, VERSIONS / "2026-01.yaml")} == {3}
    assert {line for line, *_ in findings(rows, VERSIONS / "2026-03.yaml")} == {2}


def test_rules_that_were_not_in_force(findings):
    old, new = (load(VERSIONS / name).fingerprint for name in ("2026-01.yaml", "2026-03.yaml"))
    rows = [
        KEPT | {"time": "2026-12-01", "fingerprint": old},
        SPLIT | {"time": "2026-01-02", "fingerprint": new},
    ]
    assert findings(rows, VERSIONS) == [(2, "stale-rules", None, None), (3, "stale-rules", None, None)]
    assert findings([row | {"time": "2026-03-16"} for row in rows], VERSIONS) == []


def test_on_the_day_of_a_change_a_round_with_no_time_may_follow_either_version(findings):
    assert findings([KEPT | {"date": "2026-03-16"}, SPLIT | {"date": "2026-03-16"}], VERSIONS) == []
    assert [found[:2] for found in findings([KEPT | {"date": "2026-03-17"}], VERSIONS)] == [(2, "house-way")]


def test_rounds_that_no_version_fits(findings):
    rows = [
        KEPT | {"time": time, "fingerprint": mark}
        for time, mark in (("2025-12-31", ""), ("2026-02-01", "abc"), ("x", ""))
    ]
    assert [finding[:2] for finding in findings(rows, VERSIONS)] == [
        *((2, "no-version"), (3, "unknown-fingerprint"), (4, "unreadable-row"))
    ]


def test_undated_rounds_go_by_at_and_say_so(paigow, write):
    log = write("log.csv", as_csv([KEPT]))
    answer = paigow("audit", VERSIONS, log, "--at", "2026-02-01")
    assert answer.status == 0 and "1 round had no time or fingerprint" in answer.out
    assert paigow("audit", VERSIONS, log, "--at", "2026-02-01", "--strict").status == 1
    assert paigow("audit", VERSIONS, log, "--at", "2026-04-01").status == 1


def test_a_date_that_could_be_either_way_round(paigow, write, findings):
    log = write("either.csv", as_csv([KEPT | {"time": "04/02/2026 20:00"}]))
    code, message = paigow("audit", VERSIONS, log, "--json").error
    assert code == "ambiguous-date" and "either.csv:2" in message and "--date-order day-first" in message
    assert paigow("audit", VERSIONS, log, "--date-order", "day-first").status == 0
    assert paigow("audit", VERSIONS, log, "--date-order", "month-first").status == 1
    assert "--date-order" in audit("atlantic-city", log).warnings[0]
    with pytest.raises(PaigowError, match="not 'dayfirst'"):
        audit(VERSIONS, log, date_order="dayfirst")
    proven = [KEPT | {"time": "04/02/2026"}, KEPT | {"time": "25/02/2026"}]
    assert findings(proven, VERSIONS) == []
    with pytest.raises(PaigowError, match="both kinds"):
        findings([*proven, KEPT | {"time": "02/25/2026"}], VERSIONS)


def test_a_folder_stands_for_the_version_in_force(paigow):
    def version(*at):
        return paigow("set", VERSIONS, JACKS_AND_FOURS, *at, "--json")

    assert version("--at", "2026-03-16 05:59").json["ruleset"]["version"] == "1.0.0"
    assert version("--at", "March 16, 2026 3:00 AM America/Los_Angeles").json["front"] == ["4s", "4c"]
    assert [load(VERSIONS, at=at).version for at in (date(2026, 3, 16), datetime(2026, 3, 16, 6))] == [
        "1.0.0",
        "2.0.0",
    ]
    code, message = version("--at", "2025-06-01").error
    assert code == "before-first-version" and "2026-01-01 06:00 America/New_York" in message
    assert [entry.ruleset.version for entry in validate(VERSIONS).rulesets] == ["1.0.0", "2.0.0"]
    assert [entry.ruleset.version for entry in validate(VERSIONS, at="2026-02-01").rulesets] == ["1.0.0"]


def test_now_is_the_default_and_a_base_needs_no_date(child, tmp_path):
    child("title: Base", name="base.yaml")
    child("title: Past\neffective: 2001-01-01", parent="base.yaml", name="past.yaml")
    child("title: Future\neffective: 2901-01-01\ncopies: player", parent="base.yaml", name="future.yaml")
    assert load(tmp_path).title == "Past"
    assert [problem.code for problem in validate(tmp_path).problems] == ["version-unchanged"]


@pytest.mark.parametrize(
    ("second", "code"), [("effective: 2026-01-01T11:00Z", "same-effective"), ("", "undated-version")]
)
def test_versions_that_cannot_be_put_in_order(paigow, child, tmp_path, second, code):
    child("effective: 2026-01-01 06:00 America/New_York", name="a.yaml")
    child(second, name="b.yaml")
    found, message = paigow("show", tmp_path, "--json").error
    assert found == code and "b.yaml" in message
    assert [problem.code for problem in validate(tmp_path).problems] == [code]


def test_the_sample_log_shows_each_kind_of_finding():
    log = ROOT / "examples" / "simulated-rounds.csv"
    assert log.read_text().startswith("SIMULATED")
    assert {total.name for total in audit(VERSIONS, log).by_code} == {
        *KINDS,
        "no-version",
        "unknown-fingerprint",
    }


def test_text_from_a_log_stays_text(paigow, write, tmp_path):
    log = write("log.csv", as_csv([SPLIT | {"table": MARKUP, "dealer_id": "\x1b[2Jx", "round": "=1+1"}]))
    shown = paigow("audit", "atlantic-city", log, "--html", tmp_path / "audit.html").out
    page = (tmp_path / "audit.html").read_text()
    assert MARKUP in shown and "\x1b" not in shown
    assert "&lt;script&gt;" in page and "<script" not in page and "$25.00" in page
    assert paigow("audit", "atlantic-city", log, "--html", log, "--json").error[0] == "file-exists"
