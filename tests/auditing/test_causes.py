"""One cause behind a run of findings is said first, and every option is on the report."""

import io
from decimal import Decimal
from functools import cache

import openpyxl
import pytest
from simulation import Simulation, as_csv, pay
from support import ROOT, shipped
from test_audit import KEPT, SPLIT, VERSIONS
from test_row_order import ACES, ENVIOUS

from paigow_rules import audit
from paigow_rules.auditing.causes import sample

REVIEW_SHEET = ROOT / "tests" / "logs" / "samples" / "review-sheet.csv"


@cache
def clean():
    simulation = Simulation(11)
    return [simulation.clean() | {"dealer_id": "D1", "table": f"T{at % 2}"} for at in range(60)]


def audited(rows, rules="atlantic-city", **options):
    return audit(shipped(rules) if isinstance(rules, str) else rules, io.StringIO(as_csv(rows)), **options)


def at_four_percent(row):
    bet = Decimal(row["bet"])
    return row | {"commission": bet / 25, "returned": 2 * bet - bet / 25} if row["outcome"] == "win" else row


def swapped(*pairs):
    names = dict(pairs) | {b: a for a, b in pairs}
    return [{key: row[names.get(key, key)] for key in row} for row in clean()]


def test_a_report_opens_with_the_rules_that_fit_better(paigow, tmp_path):
    shown = paigow("audit", "ez-pai-gow", REVIEW_SHEET, "--html", tmp_path / "a.html").out
    assert shown.splitlines()[2].startswith("Read this first. The log fits foxwoods better than these rules")
    page = (tmp_path / "a.html").read_text()
    assert page.count("fits foxwoods") == shown.count("fits foxwoods") == 1
    assert shown.count("Read this first") == 1 and "Also possible. Wins seem to have been paid" in shown
    places = [page.index(words) for words in ("fits foxwoods", "is read as", "By dealer", "wrong-pay, line")]
    assert places == sorted(places)


def test_another_version_fits_the_whole_log_or_a_stretch_of_it():
    (cause,) = audited([SPLIT] * 3, VERSIONS / "2026-01.yaml").causes
    assert cause.startswith("The log fits example-casino 2.0.0 better")
    late = [(KEPT if day < 23 else SPLIT) | {"time": f"2026-03-{day} 20:00"} for day in range(17, 30)]
    result = audited(late, VERSIONS)
    assert (
        result.warnings
        == result.causes
        == (
            "The log fits example-casino 1.0.0 better than these rules, in the rounds from 2026-03-17 "
            "20:00 to 2026-03-22 20:00. That would explain 6 of the 6 rounds with findings.",
        )
    )


def test_another_commission_at_every_table_or_at_one():
    (cause,) = audited(list(map(at_four_percent, clean()))).causes
    assert cause.startswith("Wins seem to have been paid with a commission of 4%.")
    (cause,) = audited([at_four_percent(row) if row["table"] == "T1" else row for row in clean()]).causes
    assert "4%, in the rounds at table T1." in cause


def test_a_large_log_is_judged_by_a_sample(monkeypatch):
    monkeypatch.setattr(sample, "_MOST_SOUND", 30)
    (cause,) = audited(list(map(at_four_percent, clean()))).causes
    assert "4%. That would explain about" in cause


def test_a_wrong_minimum_is_a_cause_and_is_on_every_form_of_the_report(paigow, write, tmp_path):
    page, book = tmp_path / "a.html", tmp_path / "a.xlsx"
    options = ("--minimum", 25, "--maximum", 400, "--step", 1, "--at", "2026-02-01", "--encoding", "utf-8")
    options += ("--date-order", "day-first", "--column", "table=ignore", "--html", page, "--export", book)
    shown = paigow("audit", "atlantic-city", write("log.csv", as_csv(clean())), *options).out
    summary = " ".join(cell.value for (cell,) in openpyxl.load_workbook(book)["Summary"])
    for text in (shown, page.read_text(), summary):
        assert "The minimum of $25.00 may not be the one that was in effect" in text
        assert "fit a minimum of $5.00" in text
        given = text.partition("Options in effect:")[2]
        for words in (
            "minimum is $25.00",
            "$400.00",
            "step is $1.00",
            "2026-02-01",
            "utf-8",
            "day-first",
            "left",
        ):
            assert words in given


def test_a_side_bet_paid_by_another_table_or_logged_without_its_stake():
    (cause,) = audited([ACES | {"round": n, "fortune_returned": "155"} for n in range(3)], "fortune").causes
    assert "four of a kind at 30 to 1" in cause
    (cause,) = audited([ACES | {"round": n, "fortune_returned": "125"} for n in range(3)], "fortune").causes
    assert "'fortune_returned' seems to hold the winnings alone" in cause


@pytest.mark.parametrize(
    "pairs",
    [
        [("player_front", "dealer_front"), ("player_back", "dealer_back")],
        [("dealer_front", "dealer_back")],
        [("bet", "returned")],
    ],
)
def test_swapped_columns_blame_nobody(pairs):
    result = audited(swapped(*pairs))
    (cause,) = result.causes
    assert all(f"'{a}' and '{b}'" in cause for a, b in pairs) and "seem to be swapped" in cause
    assert ([finding.code for finding in result.findings], result.unchecked) == (["misread-columns"], 60)
    assert [(dealer.errors, dealer.checked) for dealer in result.by_dealer] == [(0, 0)]
    assert audited(swapped(*pairs), columns=dict(pairs) | {b: a for a, b in pairs}).findings == ()


def test_outcomes_from_the_houses_side_unless_the_user_insists():
    rows = [row | {"outcome": {"win": "lose", "lose": "win"}.get(row["outcome"], "push")} for row in clean()]
    assert [finding.code for finding in audited(rows).findings] == ["misread-columns"]
    insisted = audited(rows, columns={"outcome": "outcome"})
    assert "the house's" in insisted.causes[0] and insisted.findings[0].code == "wrong-outcome"


def test_a_dealers_scattered_slips_have_no_cause():
    simulation = Simulation(3)
    slips = [simulation.wrong_pay() for _ in range(4)] + [simulation.house_way() for _ in range(4)]
    result = audited([*clean(), *slips])
    assert (len(result.findings), result.causes) == (8, ())


def test_a_chosen_meaning_stands_and_a_better_one_is_said_first():
    rows = [KEPT | pay(25, "lose") | {"returned": "", "Amt": "25"} for _ in range(4)]
    chosen = audited(rows, columns={"Amt": "net"})
    assert [finding.code for finding in chosen.findings] == ["wrong-pay"] * 4
    assert "seems to hold the house's net win" in chosen.causes[0]
    assert audited(rows, columns={"Amt": "house_net"}).findings == ()


@pytest.mark.parametrize(
    ("outcome", "written", "words"),
    [
        ("push", lambda bet: 0, "nothing for a push"),
        ("win", lambda bet: 2 * Decimal(bet), "before the commission"),
    ],
)
def test_a_way_of_writing_returns_is_read_but_a_few_such_pays_are_found(outcome, written, words, no_causes):
    rows = [row | {"returned": written(row["bet"])} if row["outcome"] == outcome else row for row in clean()]
    result = audited(rows)
    assert result.findings == () and words in result.warnings[0]
    slips = [at for at, row in enumerate(rows) if row["outcome"] == outcome][:4]
    result = audited([rows[at] if at in slips else row for at, row in enumerate(clean())])
    assert [finding.code for finding in result.findings] == ["wrong-pay"] * 4


def test_envy_that_is_never_in_the_returns_may_be_recorded_elsewhere():
    seats = ACES, ENVIOUS | {"fortune_returned": "0"}
    rows = [seat | {"round": n, "table": n} for n in range(3) for seat in seats]
    (cause,) = audited(rows, "fortune").causes
    assert cause.startswith("Envy on Fortune Bonus is not in the amounts returned")


def test_rules_that_fit_equally_are_all_named():
    cause = audited([ACES | {"round": n} for n in range(3)], "commission-free").causes[0]
    assert "foxwoods" in cause and cause.endswith("just as well.")
