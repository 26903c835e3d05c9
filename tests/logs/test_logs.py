"""Logs as spreadsheets and programs save them."""

import csv
import decimal
import io
import json
from datetime import datetime

import openpyxl
import pytest
from simulation import HANDS, Simulation, as_csv

from paigow_rules import PaigowError, audit
from paigow_rules.times import parse_time, show_time

SIMULATION = Simulation(5)
ROWS = [SIMULATION.wrong_pay() if at == 3 else SIMULATION.clean() for at in range(6)]
ROWS = [
    {"round": str(at), "time": "2026-03-15 20:00", "dealer_id": "Zoë"} | row for at, row in enumerate(ROWS)
]
TEXT = as_csv(ROWS)
LINES = TEXT.splitlines(keepends=True)
MONEY = ("bet", "commission", "returned")


def money_as(spell):
    return [row | {key: spell(row[key]) for key in MONEY} for row in ROWS]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Shift {number}")
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def typed(rows):
    """Money as floats with a spreadsheet's noise, and real dates."""
    rows = [
        row | {key: float(row[key]) * (1 + 2e-16) for key in MONEY} | {"time": datetime(2026, 3, 15)}
        for row in rows
    ]
    return [["March rounds"], [], list(rows[0]), *(list(row.values()) for row in rows)]


def json_line(row):
    cards = {key: value.split() for key, value in row.items() if key.endswith(("front", "back"))}
    return json.dumps(row | cards | {key: float(row[key]) for key in MONEY})


SAME = {
    "semicolons and decimal commas": as_csv(money_as(lambda text: text.replace(".", ",")), delimiter=";"),
    "tabs in UTF-16": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "bars": as_csv(ROWS, delimiter="|"),
    "BOM and CRLF": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": TEXT.encode("cp1252"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "dollars": as_csv(money_as(lambda text: " $ - " if text == "0.00" else f"${text}")),
    "scientific": as_csv(money_as(lambda text: f"{float(text):.5E}")),
    "columns reversed": as_csv([dict(reversed(row.items())) for row in ROWS]),
    "headings in words": LINES[0].replace("_", " ").title().replace("Bet", "Bet ($)") + "".join(LINES[1:]),
    "capitals": TEXT.upper().replace("ZOË", "Zoë"),
    "title and empty rows": 'sep=,\n"Rounds, March\n,,,\n' + "\n,,,,,,\n".join(LINES),
    "header repeated": "".join([*LINES[:3], LINES[0], *LINES[3:]]),
    "header sorted among the rounds": "".join(
        ["Casino,Riverside,Month,March,AC\n", *LINES[1:5], LINES[0], *LINES[5:]]
    ),
    "the same in a workbook": workbook([*typed(ROWS[:5])[3:], *typed(ROWS[5:])]),
    "trailing separators": TEXT.replace("\n", ",,\n"),
    "notes with line breaks": as_csv([row | {"notes": 'said "no",\nthen left'} for row in ROWS]),
    "notes first": as_csv([{"notes": "a\nb"} | row for row in ROWS], quoting=csv.QUOTE_ALL),
    "workbook": workbook(typed(ROWS)),
    "workbook of two shifts": workbook([["Read me"]], typed(ROWS[:2]), typed(ROWS[2:])),
    "JSON Lines": "\n\n".join(map(json_line, ROWS)),
}


@pytest.mark.parametrize("name", SAME)
def test_each_form_gives_the_same_result(write, name):
    result = audit("atlantic-city", write("log", SAME[name]))
    assert result.rounds == 6
    assert [(f.code, f.round, f.dealer_id) for f in result.findings] == [("wrong-pay", "3", "Zoë")]
    assert result.cost_to_house == audit("atlantic-city", write("plain.csv", TEXT)).cost_to_house > 0


def test_the_callers_decimal_precision_changes_nothing(write):
    hands = {key: ROWS[3][key] for key in HANDS} | {"bet": "100", "commission": "5"}
    paid = {"A": "206.01", "B": "206.02", "C": "195"}
    rows = [hands | {"table": table, "returned": returned} for table, returned in paid.items()]
    with decimal.localcontext(prec=2):
        totals = audit("atlantic-city", write("log.jsonl", "\n".join(map(json_line, rows)))).by_table
    assert [(total.name, str(total.cost_to_house)) for total in totals] == [("B", "11.02"), ("A", "11.01")]


def test_findings_cite_the_files_own_lines_and_sheets(write):
    def place(name):
        (finding,) = audit("atlantic-city", write("log", SAME[name])).findings
        return finding.sheet, finding.line

    assert place("notes with line breaks") == (None, 8)
    assert place("workbook of two shifts") == ("Shift 3", 5)
    assert place("JSON Lines") == (None, 7)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINES[1].replace("Zoë", '"Zoë'), "never closed"),
        (LINES[1].replace("Zoë", "Smith, Zoë"), "needs quotes"),
        ("x" * 70000 + "\n", "64 KB"),
        ("7,,,,,,,100\n", "no cards"),
        (LINES[1].replace(ROWS[0]["outcome"], "maybe"), "'maybe'"),
        (LINES[1].replace(ROWS[0]["bet"], "1.000", 1), "ambiguous"),
        (LINES[1].replace("2026-03-15", "2026-02-30"), "not a date"),
    ],
    ids=range(7),
)
def test_a_row_that_cannot_be_read_is_a_finding_and_swallows_no_other(write, line, cause):
    log = write("log.csv", "".join([LINES[0], line, LINES[2].replace("Zoë", '"Zoë"'), *LINES[3:]]))
    result = audit("atlantic-city", log)
    assert (result.rounds, [(f.line, f.code) for f in result.findings]) == (
        6,
        [(2, "unreadable-row"), (5, "wrong-pay")],
    )
    assert cause in result.findings[0].message


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[1]",
        '{"bet": 5}',
        '{"bet": 5, "Bet": 6}',
        '{"bet": {}}',
        "[" * 5000,
        '{"bet": 1e99999999999999999999}',
    ],
    ids=range(7),
)
def test_a_json_line_that_cannot_be_read_is_a_finding(write, line):
    result = audit("atlantic-city", write("log.jsonl", f"{json_line(ROWS[0])}\n{line}\n"))
    assert [(finding.line, finding.code) for finding in result.findings] == [(2, "unreadable-row")]


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ("", "no-rounds", "no rounds"),
        (LINES[0] + ",,,\n", "no-rounds", "no rounds"),
        ("".join(LINES[1:]), "bad-log", "no header"),
        (TEXT.replace("dealer_back", "dealer_rest"), "bad-log", "log:1: the header lacks dealer_back"),
        (TEXT.replace("commission", "Bet"), "bad-log", "two columns for 'bet'"),
        (SAME["workbook"][:900], "bad-log", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "bad-log", "Save it as .xlsx"),
        (bytes(range(256)) * 9, "bad-log", "no header"),
    ],
    ids=range(8),
)
def test_a_log_that_cannot_be_audited_is_not_a_pass(paigow, write, content, code, cause):
    found, message = paigow("audit", "atlantic-city", write("log", content), "--json").error
    assert found == code and cause in message


def test_what_was_not_checked_is_said(write):
    result = audit("atlantic-city", write("log.csv", TEXT.replace("returned", "retuned")))
    assert result.warnings == (
        "The column 'retuned' is not read. Did you mean 'returned'?",
        "6 rounds had no amount returned to check.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-15T18:30:00.000",
        "2026/03/15 18:30",
        "3/15/2026 6:30 PM",
        "3/15/26 6:30:00\u202fp.m.",
        "15.03.2026 18:30",
        "15-Mar-26 18:30",
        "Sunday, March 15th, 2026 at 6:30pm",
        "20260315 18:30",
        "2026年3月15日 18:30",
        "46096.7708333",
    ],
)
def test_usual_date_spellings(text):
    assert parse_time(text) == datetime(2026, 3, 15, 18, 30)


@pytest.mark.parametrize("zone", ["Z", " UTC", "+00:00", " Europe/London", "+0000"])
def test_zones(zone):
    moment = parse_time(f"2026-01-15 18:30{zone}")
    assert moment == datetime.fromisoformat("2026-01-15T13:30-05:00") == parse_time(show_time(moment))


@pytest.mark.parametrize(
    "text", ["", "noon", "18:30", "2026-03-15 25:00", "13/13/2026", "2026-03-15 10:00 CST", "0001-01-01"]
)
def test_what_is_not_a_time(text):
    with pytest.raises(PaigowError, match="not a date"):
        parse_time(text)
