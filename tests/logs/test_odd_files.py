"""Headings that repeat or are missing, what a workbook hides, unclear times, and files that are not logs."""

import csv
import io
import zipfile

import docx
import pytest
from simulation import Simulation, as_csv
from test_real_sheets import LOGS, OVERPAID, ROWS, VERSIONS, audited, brief, workbook

from paigow_rules import PaigowError, audit
from paigow_rules.cards import parse_cards, written
from paigow_rules.library.audits import preview_log

BODY = as_csv(ROWS).partition("\n")[2]
NAMES = list(ROWS[0])


def used(result):
    return [version.ruleset.version for version in result.versions if version.rounds]


def test_a_repeated_heading_is_named_by_its_count():
    text = f"Top,Bottom,Top,Bottom,bet,outcome,commission,returned\n{BODY}"
    with pytest.raises(PaigowError, match=r"--column 'Top \(2\)=dealer_front'"):
        audited(text)
    chosen = {"Top (2)": "dealer_front", "Bottom (2)": "dealer_back", "Top": "player_front"}
    assert audited(text, columns=chosen).cost_to_house == OVERPAID


def test_two_columns_are_never_both_the_bet():
    text = as_csv([row | {"Stake": "1"} for row in ROWS])
    assert audited(text).not_checked == ("The column 'Stake' is not read, since another is read as 'bet'.",)
    with pytest.raises(PaigowError, match="two columns for 'bet': 'bet' and 'Stake'"):
        audited(text, columns={"Stake": "bet", "bet": "bet"})
    twice = text.replace("Stake", "Bet")
    assert audited(twice, columns={"Bet (2)": "ignore"}).cost_to_house == OVERPAID


@pytest.mark.parametrize("title", ["", "Rounds of March,,,,,,,\n"])
def test_with_no_headings_no_round_is_taken_for_them(title):
    with pytest.raises(PaigowError, match=r"no header.*--column 'Column A=player_front'"):
        audited(title + BODY)
    headings = preview_log("atlantic-city", io.StringIO(title + BODY), None).headings
    assert [(h.heading, h.samples[0]) for h in headings] == [
        (f"Column {letter}", cell) for letter, cell in zip("ABCDEFGH", ROWS[0].values(), strict=True)
    ]
    result = audited(title + BODY, columns=dict(zip(["Column A", *"BCDEFG8"], NAMES, strict=True)))
    assert (result.rounds, result.cost_to_house, result.not_checked) == (len(ROWS), OVERPAID, ())


def test_a_round_above_the_header_is_never_a_title():
    result = audit("fortune", LOGS / "round-above-header.csv")
    assert ([(f.line, f.code) for f in result.findings], result.unchecked) == ([(1, "unreadable-row")], 1)
    assert audited("TsTh;QdQh9c6s3d;10\n" + as_csv(ROWS)).unchecked == 1


def test_the_dealers_hands_alone():
    result = audit("foxwoods", LOGS / "dealer-only.csv")
    assert (result.rounds, brief(result)) == (2, [("2", "house-way", None)])


def test_other_names_for_the_joker():
    assert audit("fortune", LOGS / "joker-as-w.csv").findings == ()
    spellings = ["W", "wild", "WC", "JOK", "XX", "★", "鬼牌", "大王"]
    assert {written(parse_cards(f"As {joker}")) for joker in spellings} == {"As Jk"}


def test_a_name_in_windows_1258():
    assert audit(VERSIONS, LOGS / "windows-1258.csv").by_dealer[0].name == "Người chia bài ca đêm"


def test_a_time_that_is_a_plain_number():
    result = audit(VERSIONS, LOGS / "plain-number-time.xlsx")
    assert used(result) == ["2.0.0"] and "06:00, but could be 00:25" in result.warnings[0]


@pytest.mark.parametrize(
    ("times", "first", "is_unclear"),
    [
        (["0.75"], "18:00", False),
        (["0,5"], "12:00", True),
        (["0.25", "23.50"], "00:25", True),
        (["6"], "00:06", True),
        (["6", "2350"], "00:06", False),
    ],
)
def test_a_number_that_could_be_two_times_gets_a_warning(times, first, is_unclear):
    result = audited(as_csv([ROWS[3] | {"date": "2026-03-15", "time": time} for time in times]))
    assert (result.findings[0].time, bool(result.warnings)) == (f"2026-03-15 {first}", is_unclear)


def test_real_dates_beside_dates_in_text():
    (warning,) = audit(VERSIONS, LOGS / "half-converted-dates.xlsx").warnings
    assert "'13/04/2026'" in warning and "swapped the day and month" in warning
    for real, is_doubted in (("2026-01-04 19:00", True), ("2026-04-14 19:00", False)):
        rows = [ROWS[0] | {"time": real}, ROWS[1] | {"time": "4/13/2026 19:00"}]
        assert bool(audited(as_csv(rows)).warnings) == is_doubted


def test_hidden_rows_and_columns_are_read_and_pointed_out():
    result = audit(VERSIONS, LOGS / "hidden-rows.xlsx")
    assert brief(result) == [("2", "wrong-pay", "0.50")] and "row 3 is hidden" in result.warnings[0]
    result = audited(workbook(lambda book: book.active.column_dimensions.group("G", "H", hidden=True)))
    assert result.cost_to_house == OVERPAID
    assert "columns 'commission' and 'returned' are hidden" in result.warnings[0]


def test_a_workbooks_parts_are_found_in_any_letter_case():
    result = audit(VERSIONS, LOGS / "part-name-case.xlsx")
    assert (result.rounds, result.findings) == (1, ())


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return saved.getvalue()


def word_document():
    docx.Document().save(saved := io.BytesIO())
    return saved.getvalue()


OTHER_KINDS = {
    "a web page, or XML. Open it in a spreadsheet program, and save it as .xlsx": (
        LOGS / "web-page.xls"
    ).read_bytes,
    "a web page": lambda: "\r\n<TABLE><TR><TD>round</TD></TR></TABLE>".encode("utf-16"),
    "XML": lambda: b'<?xml version="1.0"?><Workbook/>',
    "a picture (.png)": lambda: b"\x89PNG\r\n\x1a\n" + bytes(40),
    "a picture (.jpg)": lambda: b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(40),
    "a PDF": lambda: b"%PDF-1.7\n",
    "a Word document (.docx)": word_document,
    "(.ods)": lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    "(.xlsb)": lambda: zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""}),
    "not an .xlsx workbook": lambda: zipped({"log.csv": BODY}),
}


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_a_file_of_another_kind_is_named_whatever_it_is_called(write, kind):
    with pytest.raises(PaigowError) as caught:
        audit("atlantic-city", write("log.xlsx", OTHER_KINDS[kind]()))
    assert caught.value.code == "bad-log" and kind in caught.value.message


def test_text_that_starts_as_a_picture_does_is_a_log():
    assert audited(f"BM Casino\n{as_csv(ROWS)}").cost_to_house == OVERPAID


@pytest.mark.parametrize(
    "odd",
    [
        {"returned": "1234567.50"},
        {"returned": "12345.50"},
        {"player_front": "As Ahh"},
        {"player_front": "As Ah\0x"},
        {"notes": "a note that is too long for a column of fixed width"},
        {"table": "#1", "bet": ""},
        {"time": "soon"},
    ],
)
def test_plain_rows_read_as_the_same_rows_do_in_quotes(odd):
    simulation = Simulation(4)
    rows = [{"table": "T1", "time": "", "notes": ""} | simulation.wrong_pay() for _ in range(3)]
    rows[1] |= odd
    plain, quoted = (
        audit("atlantic-city", io.StringIO(as_csv(rows, quoting=quoting)))
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    )
    assert plain == quoted and {finding.line for finding in plain.findings} == {2, 3, 4}
