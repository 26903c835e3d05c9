"""Audits of rounds with several seats, side bets and bankers; and that every row is accounted for."""

import csv
import io
import random
from decimal import Decimal
from functools import cache

import naive
import openpyxl
import pytest
from simulation import Simulation, as_csv
from support import MARKUP, ROOT, shipped
from test_mangled_files import mangled

from paigow_rules import audit
from paigow_rules.auditing.audit import AuditOptions
from paigow_rules.library.audits import audit_log
from paigow_rules.logs import grouping

ONCE = (
    "round",
    "time",
    "table",
    "dealer_id",
    "dealer_front",
    "dealer_back",
    "banker",
    "dealer_bet",
    "co_bank",
)


def rows_of(table, number):
    """A settled round, as a log has it."""
    shared = {
        "round": str(number),
        "time": f"2026-03-{1 + number // 20:02} {number % 20:02}:00",
        "table": "PG-1",
        "dealer_id": f"D{number % 3}",
        "dealer_front": " ".join(table.dealer.front),
        "dealer_back": " ".join(table.dealer.back),
        "banker": str(table.banker or ""),
        "dealer_bet": str(table.dealer_bet or ""),
        "co_bank": "yes" * table.co_bank,
    }
    return [
        shared
        | {
            "seat": str(seat.seat),
            "player_front": " ".join(seat.split.front),
            "player_back": " ".join(seat.split.back),
        }
        | {
            "bet": str(seat.bet or ""),
            "outcome": seat.outcome,
            "commission": str(seat.commission),
            "net": str(seat.net),
        }
        | {"fortune_bet": "", "fortune_returned": ""}
        | {
            key: str(amount)
            for side in seat.side_bets
            for key, amount in (("fortune_bet", side.bet), ("fortune_returned", side.returned + side.envy))
        }
        for seat in table.seats
    ]


@cache
def clean_rounds(name="fortune", count=60):
    chance, rounds = random.Random(3), []
    for number in range(1, count + 1):
        deck, seats = chance.sample(naive.DECK, 49), chance.randint(2, 6)
        banks = [{"banker": 2, "dealer_bet": 25}, {"banker": 1, "co_bank": True}] * (name == "fortune")
        bank = chance.choice([{}, {}, *banks])
        written = [
            {"seat": n, "cards": deck[7 * n : 7 * n + 7], "side_bets": chance.choice([{}, {"fortune": 5}])}
            | ({} if n == bank.get("banker") else {"bet": chance.choice([10, 25, 100])})
            for n in range(1, seats + 1)
        ]
        rounds.append(
            rows_of(shipped(name).settle_round({"dealer": deck[:7], "seats": written} | bank), number)
        )
    return rounds


def flat(rounds):
    return [row for rows in rounds for row in rows]


def audited(rows, name="fortune"):
    return audit(shipped(name), io.StringIO(rows if isinstance(rows, str) else as_csv(rows)))


def brief(result):
    return [(f.code, f.seat, f.cost_to_house, f.cost_to_player) for f in result.findings]


def first_round(fits):
    return [dict(row) for row in next(rows for rows in clean_rounds() if fits(rows))]


def written_once(mark):
    return [
        row | dict.fromkeys(ONCE, mark) if at else row
        for rows in clean_rounds()
        for at, row in enumerate(rows)
    ]


LAYOUTS = {
    "in full": lambda: flat(clean_rounds()),
    "written once": lambda: written_once(""),
    "dittoed": lambda: [
        row | {key: "〃" for key in ONCE if row[key] and at}
        for rows in clean_rounds()
        for at, row in enumerate(rows)
    ],
    "sorted by seat": lambda: sorted(flat(clean_rounds()), key=lambda row: row["seat"]),
    "with no round numbers": lambda: [
        {k: v for k, v in row.items() if k != "round"} for row in flat(clean_rounds())
    ],
    "with a row for the dealer": lambda: [
        row
        for rows in clean_rounds()
        for row in [
            {key: cell * (key in ONCE) for key, cell in rows[0].items()},
            *(seat | dict.fromkeys(ONCE, "") for seat in rows),
        ]
    ],
}


@pytest.mark.parametrize("batch", [7, grouping.BATCH])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_clean_log_in_any_layout(monkeypatch, layout, batch):
    monkeypatch.setattr(grouping, "BATCH", batch)
    # Long notes spread the rows over many reads, so that batches end in the middle of rounds.
    result = audited([row | {"notes": " " * 4000} for row in LAYOUTS[layout]()])
    assert (result.findings, result.not_checked) == ((), ())
    assert (result.rounds, result.hands) == (60, len(flat(clean_rounds())))
    assert sorted((dealer.name, dealer.rounds, dealer.errors) for dealer in result.by_dealer) == [
        (f"D{n}", 20, 0) for n in range(3)
    ]


def test_merged_cells():
    book, line = openpyxl.Workbook(), 2
    book.active.append(list(clean_rounds()[0][0]))
    for rows in clean_rounds():
        for row in rows:
            book.active.append(list(row.values()))
        for column in range(1, len(ONCE) + 1):
            book.active.merge_cells(
                start_row=line, end_row=line + len(rows) - 1, start_column=column, end_column=column
            )
        line += len(rows)
    book.save(saved := io.BytesIO())
    result = audit("fortune", io.BytesIO(saved.getvalue()))
    assert (result.rounds, result.findings, result.not_checked) == (60, (), ())


def test_face_up_pushes_are_right_and_ignoring_one_is_not():
    rows = flat(clean_rounds("face-up"))
    assert audited(rows, "face-up").findings == ()
    pushed = next(
        r
        for r in rows
        if shipped("face-up")
        .settle(r["player_front"] + r["player_back"], r["dealer_front"] + r["dealer_back"], 1)
        .automatic_push
        and not r["fortune_bet"]
    )
    (finding,) = audited([pushed | {"outcome": "win", "net": pushed["bet"]}], "face-up").findings
    assert (finding.code, finding.cost_to_house) == ("wrong-outcome", Decimal(pushed["bet"]))
    assert "it is automatic" in finding.message


def seat(number, front, back, **more):
    shared = {"round": "1", "dealer_id": "D1", "dealer_front": "Ah 9c", "dealer_back": "Jh Jd 4c 4s 2d"}
    return shared | {"seat": str(number), "player_front": front, "player_back": back, "bet": "10"} | more


def test_one_mis_set_is_one_finding_with_its_cost_over_all_seats():
    """Foxwoods splits these jacks and fours."""
    rows = [
        seat(1, "Ks Qd", "Qh Qc 8c 5s 3h", returned="0", notes="called the floor"),
        seat(2, "Ad Kd", "Tc Td 9h 9s 2c", returned="10", notes=""),
        seat(3, "As Kh", "7c 7d 7h 6s 2h", returned="19.50", notes="camera 4"),
    ]
    result = audited(rows, "foxwoods")
    assert brief(result) == [("house-way", None, Decimal("9.50"), 10)]
    (finding,), (dealer,) = result.findings, result.by_dealer
    assert finding.settlement == "The house owes seat 1 $10.00. Seat 3 owes the house $9.50."
    assert finding.notes == "called the floor\ncamera 4" and dealer.rules == (("two-pair[3,1]", 1),)


@pytest.mark.parametrize(("paid", "expected"), [("35", []), ("30", [("wrong-side-pay", "1", 0, 5)])])
def test_envy(paid, expected):
    dealer = {"dealer_front": "4c 4s", "dealer_back": "Jh Jd Ah 9c 2d"}
    rows = [
        seat(1, "Ks Kd", "Qh Qc Qd 5s 3h", returned="19.50", fortune_bet="5", fortune_returned=paid) | dealer,
        seat(2, "7c 7d", "7h 7s 8d 3c 2c", returned="10", fortune_bet="", fortune_returned="") | dealer,
    ]
    assert brief(audited(rows)) == expected
    rows[1]["player_back"] = "unseen"
    assert "wrong-side-pay" not in [
        f.code for f in audited([rows[0] | {"fortune_returned": "35"}, rows[1]]).findings
    ]


@pytest.mark.parametrize(
    ("cells", "codes", "unchecked"),
    [
        ({"fortune_bet": "101", "fortune_returned": "15251"}, ["bet-limit"], 0),
        ({"fortune_bet": "", "fortune_returned": "20"}, ["wrong-side-pay"], 0),
        ({"progressive_bet": "5", "progressive_returned": "1000"}, [], 0),
        ({"progressive_bet": "5", "progressive_returned": "3595"}, [], 1),
        ({"progressive_bet": "5", "progressive_returned": "0"}, ["wrong-side-pay"], 0),
    ],
)
def test_side_bets_and_a_meter_whose_value_is_not_known(cells, codes, unchecked):
    dealer = {"dealer_front": "4c 4s", "dealer_back": "Jh Jd Ah 9c 2d"}
    result = audited([seat(1, "3c 2c", "As Ks Qs Js Ts", returned="10") | dealer | cells])
    assert ([finding.code for finding in result.findings], result.unchecked) == (codes, unchecked)


def test_a_bankers_commission_on_each_win_is_found():
    rows = first_round(
        lambda rows: rows[0]["dealer_bet"] and Decimal(rows[1]["commission"]) and not rows[1]["fortune_bet"]
    )
    rows[1] |= {
        "commission": str(Decimal(rows[1]["commission"]) + 5),
        "net": str(Decimal(rows[1]["net"]) - 5),
    }
    result = audited(rows)
    assert (
        brief(result) == [("wrong-pay", "2", 0, 5)]
        and result.findings[0].settlement == "The house owes the banker $5.00."
    )
    assert "no-banking" in [finding.code for finding in audited(rows, "face-up").findings]
    without = audited([{key: cell for key, cell in row.items() if key != "dealer_bet"} for row in rows])
    assert (without.findings, without.unchecked) == ((), 1)


@pytest.mark.whole_deck
def test_a_wrong_result_that_is_carried_through_to_the_bank_is_one_finding():
    def fits(rows):
        return (
            rows[0]["dealer_bet"]
            and rows[0]["outcome"] == "push"
            and Decimal(rows[1]["net"]) < -Decimal(rows[0]["bet"])
            and not any(row["fortune_bet"] for row in rows[:2])
        )

    rows = [dict(row) for row in next(filter(fits, clean_rounds(count=300)))]
    bet = Decimal(rows[0]["bet"])
    rows[0] |= {"outcome": "lose", "net": str(-bet)}
    rows[1] |= {"net": str(Decimal(rows[1]["net"]) + bet)}
    assert brief(audited(rows)) == [("wrong-outcome", "1", bet, bet)]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"dealer_id": "Other"}, "round-mismatch"),
        ({"dealer_front": "Jk 2c"}, "round-mismatch"),
        ({"bet": "x"}, "unreadable-row"),
    ],
)
def test_faults_of_the_log_do_not_count_against_a_dealer(change, code):
    rows = first_round(lambda rows: not rows[0]["banker"])
    result = audited([rows[0], rows[1] | change, *rows[2:]])
    assert [finding.code for finding in result.findings] == [code] and result.unchecked
    assert [(dealer.findings, dealer.errors) for dealer in result.by_dealer] == [(0, 0)]


@pytest.mark.parametrize("batch", [7, grouping.BATCH])
def test_a_round_that_comes_again_much_later(monkeypatch, batch):
    monkeypatch.setattr(grouping, "BATCH", batch)
    rounds = clean_rounds()
    another_day = [row | {"round": "1", "time": "2026-04-01 10:00"} for row in rounds[5]]
    rows = [row | {"notes": " " * 4000} for row in flat([*rounds, another_day, rounds[0]])]
    result = audited(rows)
    (finding,) = result.findings
    assert (finding.code, finding.round, result.rounds) == ("repeated-round", "1", 61)
    assert [finding.line, *finding.other_lines] == list(range(len(rows) + 2 - len(rounds[0]), len(rows) + 2))


def spoilt(seed):
    """A log with a dealer's faults, and a clerk's."""
    chance, rows = random.Random(seed), [dict(row) for row in written_once("")[:60]]
    for row in chance.sample(rows, 15):
        key = chance.choice(
            ["bet", "outcome", "net", "commission", "fortune_returned", "player_back", "dealer_back"]
        )
        if key.endswith("back") and row[key]:
            front = key.replace("back", "front")
            row[front], row[key] = row[key][:2] + row[front][2:], row[front][:2] + row[key][2:]
        else:
            row[key] = chance.choice(["win", "P", ""] if key == "outcome" else ["501", "5", "0", ""])
    return mangled(as_csv(rows), chance) if seed % 2 else as_csv(rows)


@pytest.mark.whole_deck
def test_screening_finds_what_a_close_look_at_every_round_does(no_causes):
    codes = set()
    for seed in range(24):
        text = spoilt(seed)
        screened, close = (
            audit_log("fortune", io.StringIO(text), AuditOptions(every_round=e)) for e in (False, True)
        )
        assert screened == close
        codes |= {finding.code for finding in screened.findings}
    assert {"house-way", "foul", "wrong-pay", "wrong-side-pay", "wrong-outcome", "bet-limit"} <= codes


def test_every_row_and_cell_of_a_mangled_log_is_accounted_for(no_causes):
    clean = as_csv(written_once("")[:25])
    assert audited(clean).ok
    outcomes = set()
    for seed in range(150):
        text = mangled(clean, random.Random(seed))
        lines = text.splitlines()
        if lines[0] != clean.splitlines()[0] or text.count('"') > 1:
            continue
        result = audited(text)
        passed = [line for rows in result.passed_over for line in rows.lines]
        assert result.hands + len(passed) == sum(bool(line.strip(", \t")) for line in lines), seed
        assert bool(result.not_checked) >= bool(result.unchecked)
        silent = result.ok and not result.not_checked and len(passed) == 1
        if silent and len(lines) == len(clean.splitlines()):
            assert cards_and_money(text) == cards_and_money(clean), seed
        outcomes.add(silent)
    assert outcomes == {True, False}


def cards_and_money(text):
    """What may not change in a log without a word, less the spellings that mean the same."""
    names = ("player_front", "player_back", "bet", "net", "fortune_bet")
    rows = list(csv.DictReader(io.StringIO(text)))
    return [
        ["".join(filter(str.isalnum, (row[name] or "").lower())).strip("0") for name in names] for row in rows
    ]


def test_no_findings_stands_alone_only_when_all_was_checked(paigow, write, tmp_path):
    rows, page = [Simulation(1).clean()], tmp_path / "audit.html"
    assert paigow("audit", "atlantic-city", write("a.csv", as_csv(rows))).out.endswith(
        "\nNo findings in 1 round. Everything in the log was checked.\n"
    )
    log = write("b.csv", as_csv(rows).replace("returned", "chips"))
    last = paigow("audit", "atlantic-city", log, "--html", page).out.rpartition("\n\n")[2]
    for shown in (last, page.read_text().partition('class="tiles"')[0]):
        assert "Not everything was checked" in shown and "no amount returned" in shown and "chips" in shown


def test_an_unknown_cost_is_never_shown_as_nothing(paigow, tmp_path):
    page = tmp_path / "audit.html"
    shown = paigow(
        "audit", ROOT / "examples/versions", ROOT / "examples/simulated-rounds.csv", "--html", page
    ).out
    (row,) = [line.split() for line in shown.splitlines() if line.startswith("  foul ")]
    assert row == ["foul", "1", "unknown", "unknown", "$300.00"] and "leaves out 6 findings" in shown
    text = page.read_text()
    assert "$0.00" not in text.partition('<th scope="row">foul')[2].partition("</tr>")[0]
    assert (
        "<title>Example Casino: audit, 31 December 2025 to 16 March 2026" in text
        and str(ROOT) + "/examples/sim" not in text
    )


@pytest.mark.parametrize("name", ["found.csv", "found.xlsx"])
def test_an_export_keeps_text_as_text_and_replaces_only_an_export(paigow, write, tmp_path, name):
    typed = {"round": "=1+1", "table": "@SUM(A1)", "dealer_id": "-2+3", "notes": f"+{MARKUP}\x01荷官"}
    log, path = write("log.csv", as_csv([Simulation(1).wrong_pay() | typed])), tmp_path / name
    assert [paigow("audit", "atlantic-city", log, "--export", path).status for _ in range(2)] == [1, 1]
    if name.endswith("csv"):
        (row,) = csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))
        assert [row[key] for key in typed] == [f"'{text}" for text in typed.values()]
    else:
        headings, cells = openpyxl.load_workbook(path).active.rows
        row = {heading.value: cell for heading, cell in zip(headings, cells, strict=True)}
        assert [(row[key].data_type, row[key].value) for key in typed] == [
            ("s", t.replace("\x01", " ")) for t in typed.values()
        ]
        assert row["cost_to_house"].data_type == "n"
    assert paigow("audit", "atlantic-city", log, "--export", log, "--json").error[0] == "file-exists"


def as_winnings(row, *, gross):
    """A row with its winnings in place of its net, and with no commission or side bet."""
    side_net = Decimal(row["fortune_returned"] or 0) - Decimal(row["fortune_bet"] or 0)
    won = max(Decimal(row["net"]) - side_net, 0) + (Decimal(row["commission"]) if gross else 0)
    dropped = ("net", "commission", "fortune_bet", "fortune_returned")
    return {key: cell for key, cell in row.items() if key not in dropped} | {"winnings": str(won)}


@pytest.mark.parametrize("gross", [True, False])
def test_a_bankers_winnings_are_read_like_any_seats(gross):
    rows = [as_winnings(row, gross=gross) for row in flat(clean_rounds())]
    bankers = [row for row in rows if row["seat"] == row["banker"]]
    losses = sum(row["outcome"] == "lose" for row in bankers)
    result = audited(rows)
    assert (brief(result), result.not_checked) == ([], (f"{losses} hands had no amount returned to check.",))

    winner = next(row for row in bankers if row["outcome"] == "win")
    winner["winnings"] = str(Decimal(winner["winnings"]) + 5)
    assert brief(audited(rows)) == [("wrong-pay", winner["seat"], 5, 0)]


def test_a_banker_who_won_and_has_no_winnings_is_owed_them():
    rows = [as_winnings(row, gross=False) for row in flat(clean_rounds())]
    winner = next(row for row in rows if row["seat"] == row["banker"] and row["outcome"] == "win")
    owed = Decimal(winner["winnings"])
    winner["winnings"] = "0"
    assert brief(audited(rows)) == [("wrong-pay", winner["seat"], 0, owed)]
