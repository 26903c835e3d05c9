"""A side bet or a seat that a log leaves out, and envy in a column of its own, blame no dealer."""

import re
from decimal import Decimal

import pytest
from test_audit_tables import audited, clean_rounds, flat
from test_row_order import ACES, ENVIOUS

pytestmark = pytest.mark.usefixtures("no_causes")
THIRD = ENVIOUS | {"player_front": "Qd Jh", "player_back": "Kh 8h 7d 5s 3h"}


def without(row, *keys):
    return {key: row[key] for key in row if key not in keys}


def costs(result):
    return [(f.code, f.cost_to_house - f.cost_to_player) for f in result.findings]


def named(result):
    """The lines whose pay is said not to have been checked."""
    lists = [gap.partition("that pay was not checked: ")[2] for gap in result.not_checked]
    return [int(line) for line in re.findall(r"\d+", " ".join(lists))]


def totals(column, *, with_side_bets):
    """The rounds that the house banked, with one column of pay and none for side bets."""
    rows = []
    for row in flat([rows for rows in clean_rounds() if not rows[0]["banker"]]):
        bet, returned = Decimal(row["fortune_bet"] or 0), Decimal(row["fortune_returned"] or 0)
        pay = Decimal(row["net"]) - (0 if with_side_bets else returned - bet)
        pay += 0 if column == "net" else Decimal(row["bet"]) + bet * with_side_bets
        rows.append(without(row, "net", "fortune_bet", "fortune_returned") | {column: str(pay)})
    return rows


@pytest.mark.parametrize("column", ["returned", "net"])
def test_totals_with_unlisted_side_bets_are_a_cause_and_other_mispays_are_found(column):
    rows, plain = totals(column, with_side_bets=True), totals(column, with_side_bets=False)
    differing = sum(Decimal(a[column]) != Decimal(b[column]) for a, b in zip(rows, plain, strict=True))
    result = audited(rows)
    assert (result.findings, result.unchecked) == ((), differing) and differing > 3
    assert "include side bets that the log does not list" in result.causes[0]
    rows[0] = plain[0] | {column: str(Decimal(plain[0][column]) + Decimal("0.50"))}
    assert costs(audited(rows)) == [("wrong-pay", Decimal("0.50"))]


@pytest.mark.parametrize(("column", "slip"), [("returned", 15), ("returned", 5), ("net", -5), ("net", 10)])
def test_mispays_of_a_side_bets_size_in_an_ordinary_log_are_found(column, slip):
    rows = totals(column, with_side_bets=False)
    for row in rows[::6]:
        row[column] = str(Decimal(row[column]) + slip)
    result = audited(rows)
    assert (costs(result), result.causes) == ([("wrong-pay", slip)] * len(rows[::6]), ())


@pytest.mark.parametrize(
    ("seat", "pay", "is_found"),
    [
        (ACES, {"returned": "149.50"}, False),
        (ACES, {"net": "134.50"}, False),
        (ENVIOUS, {"net": "4.50"}, True),
        (ACES, {"returned": "149.50", "fortune_bet": "5"}, False),
        (ENVIOUS, {"returned": "24.50", "fortune_bet": "5"}, False),
        (ENVIOUS, {"returned": "29.50", "fortune_bet": "5"}, True),
        (ACES, {"returned": "150.00"}, True),
        (ENVIOUS, {"returned": "149.50"}, True),
        (ENVIOUS, {"returned": "14.50"}, True),
        (ENVIOUS, {"net": "9.00"}, True),
    ],
)
def test_one_pay_that_a_side_bet_would_explain_is_not_checked(seat, pay, is_found):
    result = audited([without(seat, "returned", "fortune_bet", "fortune_returned") | pay])
    assert (len(result.findings), named(result), result.causes) == ((1, [], ()) if is_found else (0, [2], ()))


def test_a_side_bet_paid_twice_is_found_where_other_returns_leave_it_out():
    rows = [ACES | {"table": f"T{number}"} for number in range(3)]
    rows[0]["returned"] = "149.50"
    assert costs(audited(rows)) == [("wrong-pay", 130)]


@pytest.mark.parametrize(
    ("seats", "extra", "is_mentioned"), [(4, 10, True), (4, 70, True), (4, 15, False), (5, 10, False)]
)
def test_a_finding_says_when_the_envy_of_several_spare_seats_would_explain_it(seats, extra, is_mentioned):
    full = next(rows for rows in clean_rounds() if len(rows) == 6 and not rows[0]["banker"])
    rows = [without(row, "net") | {"fortune_bet": "", "fortune_returned": ""} for row in full[:seats]]
    loser = next(at for at, row in enumerate(full) if row["fortune_returned"] == "0.00")
    rows[loser] |= {"fortune_bet": "5", "fortune_returned": str(extra)}
    result = audited(rows)
    assert costs(result) == [("wrong-side-pay", extra)]
    assert ("two or more seats" in result.findings[0].message) == is_mentioned


def test_envy_for_a_seat_that_is_left_out_is_not_checked():
    in_total = [
        without(row, "fortune_returned", "returned") | {"net": "9.50", "table": "A"}
        for row in (ENVIOUS, THIRD)
    ]
    in_total += [
        without(ACES, "fortune_returned", "returned") | {"net": "134.50", "table": f"T{n}"} for n in range(3)
    ]
    for rows in ([ENVIOUS, THIRD], in_total):
        result = audited(rows)
        assert (result.findings, result.unchecked) == ((), 2)
        assert "envy for a seat that the log may leave out" in result.not_checked[1]
    assert costs(audited([ENVIOUS, THIRD | {"fortune_returned": "0"}])) == [("wrong-side-pay", 5)]


def test_a_full_table_leaves_no_seat_out():
    full = next(rows for rows in clean_rounds() if len(rows) == 6 and any(row["fortune_bet"] for row in rows))
    rows = [without(row, "net") for row in full]
    bettors = [row for row in rows if row["fortune_bet"]]
    for row in bettors:
        row["fortune_returned"] = str(Decimal(row["fortune_returned"]) + 5)
    assert costs(audited(rows)) == [("wrong-side-pay", 5)] * len(bettors)


@pytest.mark.parametrize(
    ("heading", "returned", "envy", "expected"),
    [
        ("Envy paid", "0", "5", []),
        ("Fortune envy", "", "5", []),
        ("Envy", "5", "5", []),
        ("Envy", "0", "", [("wrong-side-pay", -5)]),
        ("Envy", "0", "7", [("wrong-side-pay", 2)]),
        ("Envy", "0", "?", [("unreadable-row", None)]),
    ],
)
def test_a_column_of_envy_is_part_of_the_side_bets_pay(heading, returned, envy, expected):
    result = audited([ACES | {heading: ""}, ENVIOUS | {"fortune_returned": returned, heading: envy}])
    found = [
        (f.code, None if f.cost_to_house is None else f.cost_to_house - f.cost_to_player)
        for f in result.findings
    ]
    assert found == expected and (expected or not result.not_checked)


def test_envy_with_no_side_bet_beside_it_is_not_checked():
    result = audited([without(ENVIOUS, "fortune_bet", "fortune_returned") | {"Envy": "5"}])
    assert (result.findings, result.not_checked) == (
        (),
        ("1 round had no bet on fortune, beside its envy, to check.",),
    )
