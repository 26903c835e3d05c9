"""Rounds are put together from rows in any order, and what can't be put together blames nobody."""

import random
from collections import Counter
from decimal import Decimal

import pytest
from support import ROOT
from test_audit_tables import ONCE, audited, clean_rounds, flat

from paigow_rules import audit
from paigow_rules.auditing.findings import DEALERS_FAULTS
from paigow_rules.auditing.rounds import scattered
from paigow_rules.logs import grouping

LOGS = ROOT / "tests" / "logs" / "samples"
DEALER = {"dealer_front": "Jd 9h", "dealer_back": "Kc 8c 5d 4s 2h", "bet": "10", "returned": "19.50"}
ACES = DEALER | {"player_front": "As Ah", "player_back": "Ad Ac 7s 6d 3c"}
ACES |= {"fortune_bet": "5", "fortune_returned": "130"}
ENVIOUS = ACES | {"player_front": "Qs Js", "player_back": "Kd 8d 7h 5c 3d", "fortune_returned": "5"}


def blame(result):
    return Counter(
        (f.code, f.dealer_id, f.cost_to_house, f.cost_to_player)
        for f in result.findings
        if f.code in DEALERS_FAULTS
    )


@pytest.mark.parametrize(
    ("name", "rounds", "findings"),
    [
        ("envy-unpaid.csv", 1, [("wrong-side-pay", 3, 5)]),
        ("envy-paid.csv", 1, []),
        ("bank-byseat.csv", 2, []),
    ],
)
def test_rows_with_one_time_table_and_dealers_hand_are_one_round(name, rounds, findings):
    result = audit("fortune", LOGS / name)
    assert (result.rounds, result.not_checked) == (rounds, ())
    assert [(f.code, f.line, f.cost_to_player) for f in result.findings] == findings


@pytest.mark.parametrize(
    ("first", "second", "rounds", "is_checked"),
    [
        ({"time": "19:00"}, {"time": "19:00"}, 1, True),
        ({"time": "03/04/2026 19:00"}, {"time": "03/04/2026 19:00"}, 1, True),
        ({"time": "2026-05-01 19:00:05"}, {"time": "2026-05-01 19:00:40"}, 1, True),
        ({"time": "2026-05-01 19:00", "round": "7"}, {"time": "2026-05-01 19:00", "round": "8"}, 1, True),
        ({"table": "T1"}, {"table": "t 1"}, 1, True),
        ({"table": "PG1"}, {"table": "PG-1"}, 1, True),
        ({"time": "2026-05-01 19:00"}, {"time": "2026-05-01 19:01"}, 1, False),
        ({"time": "2026-05-01 19:00"}, {"time": "2026-05-01 19:10"}, 2, False),
        ({"round": "7"}, {"round": "8"}, 2, False),
    ],
)
def test_envy_is_checked_only_in_a_round_that_is_sure(first, second, rounds, is_checked):
    paid = audited([ACES | first, ENVIOUS | second])
    unpaid = audited([ACES | first, ENVIOUS | second | {"fortune_returned": "0"}])
    assert (paid.rounds, paid.findings) == (rounds, ())
    assert [finding.cost_to_player for finding in unpaid.findings] == ([5] if is_checked else [])
    assert any("could not be put together" in gap for gap in unpaid.not_checked) != is_checked


@pytest.mark.parametrize("other", [{"table": "T2"}, {"time": "2026-05-02 19:00"}])
def test_the_same_cards_elsewhere_are_another_round(other):
    place = {"time": "2026-05-01 19:00", "table": "T1"}
    result = audited([ACES | place, ENVIOUS | place | other | {"fortune_returned": "0"}])
    assert (result.rounds, result.findings, result.not_checked) == (2, (), ())


def test_a_log_of_one_player_cannot_show_that_envy_was_not_due():
    result = audited([ENVIOUS])
    assert (result.findings, result.unchecked) == ((), 1) and "envy" in result.not_checked[1]
    assert [f.cost_to_house for f in audited([ENVIOUS | {"fortune_returned": "7"}]).findings] == [7]


def test_a_miscopied_dealers_card_is_a_fault_of_the_log_without_numbers_too():
    time = {"time": "2026-05-01 19:00"}
    result = audited([ACES | time, ENVIOUS | time | {"dealer_back": "Kc 8c 5d 4s 4h"}])
    assert [finding.code for finding in result.findings] == ["round-mismatch"]


def test_a_banker_with_nobody_to_play_is_not_checked():
    banker = {"seat": "1", "banker": "1", "dealer_bet": "", "net": "9.50"}
    result = audited([{key: ACES[key] for key in ACES if key.endswith(("front", "back"))} | banker])
    assert (result.findings, result.unchecked) == ((), 1)


def with_slips(chance):
    """Some rounds, with a dealer's slips in a third of them, and a clerk's in one."""
    rounds = [[dict(row) for row in rows] for rows in chance.sample(clean_rounds(), 12)]
    for rows in rounds[:4]:
        row, slip = chance.choice(rows), chance.choice(["net", "outcome", "split", "fortune_returned"])
        if slip == "split":
            front, back = row["dealer_front"], row["dealer_back"]
            for seat in rows:
                seat |= {"dealer_front": back[-2:] + front[2:], "dealer_back": back[:-2] + front[:2]}
        elif slip == "outcome":
            row[slip] = "win" if row[slip] == "lose" else "lose"
        else:
            row[slip] = str(Decimal(row[slip] or 0) + 5)
    chance.choice(rounds[4])[chance.choice(["bet", "player_back", "dealer_back", "outcome"])] = "?"
    return rounds


def written_once(rounds, columns, mark=""):
    return [
        row | {key: mark for key in columns if at and row[key]}
        for rows in rounds
        for at, row in enumerate(rows)
    ]


LAYOUTS = {
    "in full": flat,
    "with no times": lambda rounds: [row | {"time": ""} for row in flat(rounds)],
    "with a time for each seat": lambda rounds: [
        row | {"time": f"{row['time']}:{row['seat']}0"[:17] + f"0{row['seat']}"} for row in flat(rounds)
    ],
    "written once": lambda rounds: written_once(rounds, ONCE),
    "dittoed": lambda rounds: written_once(rounds, ONCE, "〃"),
    "with only the number on each row": lambda rounds: written_once(rounds, ONCE[1:]),
    "with only the time on each row": lambda rounds: written_once(rounds, {*ONCE} - {"time"}),
    "with only the cards on each row": lambda rounds: written_once(rounds, ONCE[:4]),
}
SEEDS = 2


@pytest.mark.parametrize("layout", LAYOUTS)
def test_shuffling_rows_or_dropping_numbers_adds_no_blame_and_hides_none_in_silence(layout, no_causes):
    for seed in range(SEEDS):
        chance = random.Random(f"{layout} {seed}")
        rows = LAYOUTS[layout](with_slips(chance))
        before = audited(rows)
        assert blame(before)
        for dropped, is_shuffled in (((), True), (("round",), seed % 2), (("round", "seat"), not seed % 2)):
            changed = [{key: row[key] for key in row if key not in dropped} for row in rows]
            after = audited(chance.sample(changed, len(changed)) if is_shuffled else changed)
            case = seed, dropped, is_shuffled
            assert not Counter(k[:2] for k in blame(after).elements()) - Counter(
                k[:2] for k in blame(before).elements()
            ), case
            assert blame(after) == blame(before) or after.unchecked > before.unchecked, case


@pytest.mark.parametrize(
    ("layout", "dropped"),
    [
        ("in full", ()),
        ("in full", ("round",)),
        ("in full", ("round", "time")),
        ("with only the number on each row", ("time", "table")),
    ],
)
def test_a_shuffled_log_of_many_blocks_gives_the_same_findings(monkeypatch, no_causes, layout, dropped):
    rows = LAYOUTS[layout]([rows for at, rows in enumerate(with_slips(random.Random(1))) if at != 4])
    before = audited(rows)
    monkeypatch.setattr(grouping, "BATCH", 7)
    monkeypatch.setattr(scattered, "_ROWS_IN_A_PILE", 16)
    # Long notes spread the rows over many reads.
    rows = [{key: row[key] for key in row if key not in dropped} | {"notes": " " * 9000} for row in rows]
    after = audited(random.Random(2).sample(rows, len(rows)))
    assert (after.rounds, blame(after), after.not_checked) == (11, blame(before), ())


def test_a_sorted_sheet_with_the_dealers_cards_written_once_says_so():
    rows = sorted(written_once(clean_rounds()[:10], ONCE), key=lambda row: row["seat"])
    result = audited(rows)
    assert not blame(result) and "seems to have been sorted" in result.warnings[0]
    assert result.unchecked >= len(rows) - 10
