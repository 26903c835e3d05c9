"""Sheets as surveillance keeps them: other headings, several seats, and a spreadsheet's habits."""

import io
import json
import re
import zipfile
from datetime import datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from simulation import HANDS, Simulation, as_csv
from support import ROOT

from paigow_rules import PaigowError, audit
from paigow_rules.cards import parse_cards, written
from paigow_rules.logs.values import signed_cents

LOGS, VERSIONS = ROOT / "tests" / "logs" / "samples", ROOT / "examples" / "versions"
SIMULATION = Simulation(7)
ROWS = [SIMULATION.wrong_pay() if at == 3 else SIMULATION.clean() for at in range(12)]
OVERPAID = audit("atlantic-city", io.StringIO(as_csv(ROWS))).cost_to_house


def brief(result):
    return [
        (finding.round, finding.code, finding.cost_to_house and str(finding.cost_to_house))
        for finding in result.findings
    ]


def audited(text, ruleset="atlantic-city", **options):
    return audit(ruleset, io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("name", "rounds", "findings", "words"),
    [
        ("ditto.csv", 3, [("2", "wrong-pay", "5.00")], ""),
        ("two-line-note.csv", 2, [("1", "wrong-pay", "89.25")], "Called floor, resolved"),
        ("synonyms.csv", 1, [("1", "wrong-pay", "5.00")], "'Payout' is read as the amount returned"),
        ("totals.csv", 1, [], "1 totals row"),
        ("side-by-side.xlsx", 1, [], "not read: N2, O2, P2"),
        ("formulas.xlsx", 2, [(None, "unreadable-row", None)], "Open the workbook"),
        ("formula-stored-as-zero.xlsx", 1, [("1", "unreadable-row", None)], "Open the workbook"),
        ("merged-dealer.xlsx", 2, [("1", "wrong-pay", "5.00"), ("2", "wrong-pay", "5.00")], "$10.00"),
        ("carriage-return.xlsx", 1, [], "No findings in 1 round. Everything"),
        ("date-with-midnight.csv", 1, [], "No findings in 1 round. Everything"),
        ("past-midnight.xlsx", 1, [], "1 round under example-casino 2.0.0"),
        ("hhmmss.csv", 1, [], "1 round under example-casino 1.0.0"),
        ("date-only.csv", 1, [], "Either version may apply"),
        ("stale-fingerprint.csv", 1, [("1", "stale-rules", None)], "no longer in force"),
        ("paid-twice.csv", 1, [("1", "repeated-round", None)], "on line 2"),
        ("two-seats.csv", 1, [("1", "impossible-cards", None)], "Kd Ah"),
        ("big5.csv", 1, [("1", "wrong-pay", "5.00")], "dealer 早班荷官甲"),
    ],
)
def test_each_kind_of_sheet(paigow, name, rounds, findings, words):
    result = audit(VERSIONS, LOGS / name)
    assert (result.rounds, brief(result)) == (rounds, findings)
    assert words in paigow("audit", VERSIONS, LOGS / name).out


def test_a_review_sheet():
    result = audit("foxwoods", LOGS / "review-sheet.csv")
    assert (result.rounds, result.hands, result.unchecked, result.not_checked) == (40, 98, 0, ())
    assert brief(result) == [("17", "house-way", "63.00"), ("34", "house-way", "115.00")]
    assert [(d.name.casefold(), d.rounds, d.errors) for d in result.by_dealer] == [
        *(("day b", 20, 1), ("day a", 9, 1), ("swing c", 11, 0))
    ]
    assert ["'Paid' is read as the player's net win" in warning for warning in result.warnings] == [True]
    assert result.findings[1].settlement == "Seat 1 owes the house $15.00. Seat 3 owes the house $100.00."


def test_a_merged_dealer_is_in_every_row():
    (dealer,) = audit(VERSIONS, LOGS / "merged-dealer.xlsx").by_dealer
    assert (dealer.name, dealer.cost_to_house) == ("D1", 10)


@pytest.mark.parametrize(
    "headings",
    [
        "Player Low Hand,Player High Hand,Dealer Low Hand,Dealer High Hand,Wager ($),Result,Vig,Payout",
        "Player 2-card,Player 5-card,Dealer's 2 Card,Dealer's 5 Card,Stake,W/L,Comm.,Total Return",
        "Player,,Dealer,,,,,\nLow,High,Low,High,Bet (HK$),Outcome,Commission,Paid",
        "Low,High,House Low,House High,賭金,result,佣金,returned",
    ],
)
def test_the_usual_headings(headings):
    result = audited(f"{headings}\n" + as_csv(ROWS).partition("\n")[2])
    assert (len(result.findings), result.cost_to_house, result.not_checked) == (1, OVERPAID, ())


def test_other_headings_are_named_by_the_user(paigow, write):
    log = write(
        "log.csv",
        as_csv(ROWS).replace("player_front", "A=1").replace("returned", "Chips").replace("outcome", "Seat"),
    )
    message = paigow("audit", "atlantic-city", log, "--json").error[1]
    assert "lacks player_front" in message and "'A=1', 'player_back'" in message and "--column" in message
    chosen = ("--column", "a=1=player_front", "--column", "Chips=Returned", "--column", "Seat=ignore")
    answer = paigow("audit", "atlantic-city", log, *chosen, "--json").json
    assert (answer["cost_to_house"], answer["not_checked"]) == (str(OVERPAID), [])
    assert (
        "no heading 'Cash'"
        in paigow("audit", "atlantic-city", log, *chosen, "--column", "Cash=net", "--json").error[1]
    )
    assert (
        "Did you mean 'bet'?"
        in paigow("audit", "atlantic-city", log, "--column", "A=bett", "--json").error[1]
    )


def paid_as(meaning, heading):
    def cell(row):
        bet, returned, commission = (
            round(float(row[key]) * 100) for key in ("bet", "returned", "commission")
        )
        net = returned - bet
        cents = {"net": net, "house": -net, "winnings": max(net, 0), "gross": max(net, 0) + commission}[
            meaning
        ]
        return f"({-cents / 100:.2f})" if cents < 0 else f"{cents / 100:.2f}"

    return as_csv(
        [{key: row[key] for key in row if key != "returned"} | {heading: cell(row)} for row in ROWS]
    )


@pytest.mark.parametrize("heading", ["Paid", "returned", "Win/Loss"])
@pytest.mark.parametrize("meaning", ["net", "house", "winnings", "gross"])
def test_the_rows_prove_what_a_money_column_holds_and_it_is_said_once(meaning, heading):
    result = audited(paid_as(meaning, heading))
    assert [(f.line, f.code, f.cost_to_house) for f in result.findings] == [(5, "wrong-pay", OVERPAID)]
    assert [f"'{heading}' is read as" in warning for warning in result.warnings] == [True]


def test_a_column_that_the_rows_do_not_settle_stops_the_audit():
    text = as_csv([ROWS[3] | {"returned": "7"}]).replace("returned", "Paid")
    with pytest.raises(PaigowError, match="--column Paid=net") as caught:
        audited(text)
    assert caught.value.code == "ambiguous-column"
    assert [f.code for f in audited(text, columns={"Paid": "returned"}).findings] == ["wrong-pay"]


@pytest.mark.parametrize(
    ("column", "spoil"),
    [
        ("outcome", lambda cell: f"{cell}?!"),
        ("player_back", lambda cell: cell.replace("s", "p")),
        ("bet", lambda cell: f"{cell} chips"),
    ],
)
def test_one_spelling_that_cannot_be_read_is_one_finding(column, spoil):
    rows = [row | {column: spoil(row[column])} for row in ROWS if spoil(row[column]) != row[column]] * 10
    result = audited(as_csv(rows))
    (finding,) = [finding for finding in result.findings if finding.code == "unreadable-row"]
    assert (finding.line, *finding.other_lines) == tuple(range(2, len(rows) + 2)) and result.unchecked == len(
        rows
    )


@pytest.mark.parametrize(
    ("date", "clock", "expected"),
    [
        ("2026-03-15", "7pm", "2026-03-15 19:00"),
        ("2026/3/15", "下午 07:03", "2026-03-15 19:03"),
        ("", "2026/3/15 上午 12:03:00", "2026-03-15 00:03"),
        ("", "1773601380", "2026-03-15 19:03 +0000"),
        ("", "1773601380000", "2026-03-15 19:03 +0000"),
        ("2026-03-15 19:03:20", "", "2026-03-15 19:03:20"),
        ("2026-03-15T19:03:00", "19:03", "2026-03-15 19:03"),
        ("2026-03-15", "25:15", "2026-03-16 01:15"),
        ("2026-03-15", "53000", "2026-03-15 05:30"),
        ("2026-03-15", "1903", "2026-03-15 19:03"),
        ("46096", "0.79375", "2026-03-15 19:03"),
        ("2026-03-15", "7:03 p.m. EDT", "2026-03-15 19:03 -0400"),
        ("", "19:03", "19:03"),
    ],
)
def test_times(date, clock, expected):
    (finding,) = audited(as_csv([ROWS[3] | {"date": date, "time": clock}])).findings
    assert (finding.code, finding.time) == ("wrong-pay", expected)


def test_a_bare_time_has_seconds_if_any_other_does():
    rows = [ROWS[3] | {"date": "2026-03-15", "time": clock} for clock in ("1500", "190300", "99999")]
    findings = audited(as_csv(rows)).findings
    times = [finding.time for finding in findings if finding.code == "wrong-pay"]
    assert times == ["2026-03-15 00:15", "2026-03-15 19:03", "2026-03-15 99999"]
    assert [finding.line for finding in findings if finding.code == "unreadable-row"] == [4]


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        *(
            ("€25", 2500),
            ("25,50 €", 2550),
            ("NT$1,000", 100000),
            ("¥ 25", 2500),
            ("25 HKD", 2500),
            ("100元", 10000),
        ),
        *(
            ("(25.00)", -2500),
            ("($25.00)", -2500),
            ("$(25.00)", -2500),
            ("-$25", -2500),
            ("25-", -2500),
            ("+5", 500),
        ),
        *(("1e-17", 0), ("-3.5527E-15", 0), ("9.749999999999998", 975), ("5" + " " * 60_000, 500)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_money(text, cents):
    assert signed_cents(text, "The bet") == cents


@pytest.mark.parametrize(
    "text", ["9.7549999999", "1e-3", "25¢", "$", "5" + " " * 60_000 + "x", "(5", "9" * 60_000], ids=range(7)
)
def test_what_is_not_money(text):
    with pytest.raises(PaigowError, match="The bet"):
        signed_cents(text, "The bet")


@pytest.mark.parametrize(
    "typed",
    [
        "♠A ♥10 Jk",
        "SA HT jo",
        "♠ A, ♥ 10, bug",
        "Ace of Spades, ten of hearts, X",
        "A of s; 10 of ♥; *",
        "🂡🂺🃏",
        "sah10 Or",
        "黑桃A 紅心10 王牌",
    ],
)
def test_cards_in_any_spelling(typed):
    assert written(parse_cards(typed)) == "As Th Jk"


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("AsKx9h", "Kx"),
        ("As ace of spudes", "ace of spudes"),
        ("As Ｋｘ 9h", "Ｋｘ"),
        ("♠A♥1♦9", "♥1"),
        ("As Asx", "Asx"),
        ("🂬", "🂬"),
    ],
)
def test_a_refusal_quotes_the_one_card_at_fault(typed, quoted):
    with pytest.raises(PaigowError, match=f"^'{quoted}' is not a card"):
        parse_cards(typed)


def test_cards_as_objects_in_json():
    def card(name):
        number = "23456789TJQKA".find(name[0]) + 2
        suit = {"c": "Clubs", "d": "♦", "h": "H", "s": "spade"}.get(name[1])
        return {"rank": "Joker", "suit": None} if name == "Jk" else {"rank": number, "suit": suit}

    lines = [json.dumps(row | {key: list(map(card, row[key].split())) for key in HANDS}) for row in ROWS]
    result = audited("\n".join(lines))
    assert "Joker" in "".join(lines) and (len(result.findings), result.cost_to_house) == (1, OVERPAID)


@pytest.mark.parametrize(
    ("name", "encoding", "is_guessed"),
    [
        ("早班荷官甲", "big5", True),
        ("早班荷官甲", "gbk", True),
        ("陳大文", "big5", True),
        ("Álvaro", "cp1252", True),
        ("Иванов", "koi8-r", False),
    ],
)
def test_encodings(name, encoding, is_guessed):
    log = as_csv([*[ROWS[0] | {"dealer_id": "A"}] * 3000, ROWS[3] | {"dealer_id": name}]).encode(encoding)
    guessed, told = audited(log), audited(log, encoding=encoding)
    assert (told.findings[0].dealer_id, told.warnings) == (name, ())
    assert (guessed.findings[0].dealer_id == name) == is_guessed
    (warning,) = guessed.warnings
    assert guessed.findings[0].dealer_id in warning and "--encoding" in warning


def test_an_encoding_that_does_not_fit(paigow):
    assert (
        "is not in utf-8"
        in paigow("audit", VERSIONS, LOGS / "big5.csv", "--encoding", "utf-8", "--json").error[1]
    )
    assert paigow("audit", VERSIONS, LOGS / "big5.csv", "--encoding", "klingon", "--json").error[0] == "usage"


def workbook(change=lambda book: None, **more):
    book = openpyxl.Workbook()
    for row in ([*ROWS[3], *more], [*ROWS[3].values(), *more.values()]):
        book.active.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_strict_open_xml():
    with (
        zipfile.ZipFile(io.BytesIO(workbook())) as usual,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as strict,
    ):
        for name in usual.namelist():
            pattern = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
            strict.writestr(name, re.sub(pattern, rb"http://purl.oclc.org/ooxml/\1/", usual.read(name)))
    assert audited(saved.getvalue()).cost_to_house == OVERPAID


@pytest.mark.parametrize(
    "cells",
    [
        {"time": datetime(2026, 3, 16, 1, 15)},
        {"date": 44634, "time": timedelta(hours=25, minutes=15)},
        {"date": 44635, "time": time(1, 15)},
    ],
)
def test_a_workbook_that_counts_days_from_1904(cells):
    (finding,) = audited(workbook(lambda book: setattr(book, "epoch", CALENDAR_MAC_1904), **cells)).findings
    assert finding.time == "2026-03-16 01:15"


def test_hidden_sheets_and_errors_are_not_passed_over_in_silence():
    def change(book):
        book.copy_worksheet(book.active).sheet_state = "hidden"
        book.active["E2"] = "#REF!"

    result = audited(workbook(change))
    assert "'#REF!'" in result.findings[0].message and "hidden sheet 'Sheet Copy'" in result.warnings[0]
    assert [finding.sheet for finding in result.findings] == ["Sheet", "Sheet Copy"]


def test_a_note_of_many_lines():
    note = "\n".join(f'line {n}, with "As Ks Qs Js Ts"' if n == 3 else f"line {n}" for n in range(100))
    (finding,) = audited(as_csv([row | {"notes": note} for row in ROWS])).findings
    assert (finding.line, finding.notes) == (302, note)


def test_a_vietnamese_name_from_windows():
    row = ROWS[3] | {"dealer_id": "Ngươ\u0300i chia ba\u0300i ca đêm"}
    result = audited(as_csv([row]).encode("cp1258"))
    assert result.findings[0].dealer_id == "Người chia bài ca đêm"
    assert "Windows-1258, which gives 'Người chia bài ca đêm'" in result.warnings[0]
