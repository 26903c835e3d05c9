"""Any report, as the terminal and the page draw it."""

import html
import pickle
import re

import pytest
from browsing import axe_faults
from support import MARKUP, ROOT

from paigow_rules.cli.printing import print_report
from paigow_rules.engine.splits import Split
from paigow_rules.language import LANGUAGES
from paigow_rules.problems import Message, Problem, Remedy, cause_only, in_one_line, remedy_of
from paigow_rules.reports import blocks
from paigow_rules.reports.blocks import Facts, Hand, Numbered, Paragraph, Report, Section, Span, Table
from paigow_rules.reports.pages import page

SPLIT = Split(("As", "Jk"), ("Qs", "Qh", "Qd", "7s", "2s"), "đôi", "sám", "A-A", "Q-Q-Q-7-2", None)


def words_of(report, **options):
    body = page(report, **options).partition("<main>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def test_text_stays_text_in_every_block(capsys):
    text = MARKUP + "\x1b[2J"
    body = [
        Paragraph([text, Span(text, "strong"), Hand(["As"], text)]),
        blocks.Verbatim([text]),
        Facts([(text, text)]),
        Numbered([text]),
        Table([text, text], [[text, text]]),
        blocks.Tiles([(text, text)]),
        blocks.Histogram(text, [blocks.Column(1, "win", text)], 0.5, (text, text), text, text),
    ]
    report = Report([Section(text, body, note=text)], title=text, subtitle=text, kind=text, name=text)
    assert "<script" not in page(report) and words_of(report).count(MARKUP) == 23
    print_report(report)
    shown = capsys.readouterr().out
    assert shown.count(MARKUP) == 16 and "\x1b" not in shown


def test_the_renderers_add_no_words_of_their_own(capsys):
    report = Report([Paragraph(SPLIT)], title="Bài", language=LANGUAGES["zh"])
    assert words_of(report) == "Bài A Jk 低手 Q Q Q 7 2 sám"
    assert '<html lang="zh-Hant">' in page(report) and 'aria-label="王牌"' in page(report)
    print_report(report)
    assert capsys.readouterr().out.split() == ["Bài", "As", "Jk", "/", "Qs", "Qh", "Qd", "7s", "2s", "sám"]


def test_the_summary_is_first_on_a_page_and_last_on_a_terminal(capsys):
    report = Report([Paragraph("detail")], [Paragraph("verdict")])
    print_report(report)
    assert (words_of(report), capsys.readouterr().out) == ("verdict detail", "detail\nverdict\n")


def test_tables_line_up_drop_empty_columns_and_stack_when_too_wide(capsys):
    print_report(Report([Table(["Name", "Envy", "Pays"], [["牌九", "", "1"], ["ab", None, "10,000"]])]))
    assert capsys.readouterr().out == "Name    Pays\n牌九       1\nab    10,000\n"
    print_report(Report([Table(["", "Before", "After"], [["Joker", "x" * 120, "y"]])]))
    assert capsys.readouterr().out == f"Joker\n  Before: {'x' * 120}\n  After: y\n"


def test_a_remedy_is_a_flag_on_a_terminal_and_is_left_off_a_page(capsys):
    message = Message("It was read as Big5.", Remedy("Name another", "--encoding"))
    warning = pickle.loads(pickle.dumps(in_one_line(Problem("guessed", "warning", message, "a.yaml"))))
    assert (cause_only(warning), remedy_of(warning)) == ("a.yaml: It was read as Big5.", message.remedy)
    print_report(Report([Paragraph(warning)]))
    assert capsys.readouterr().out == "a.yaml: It was read as Big5. Name another with --encoding. [guessed]\n"
    assert words_of(Report([Paragraph(warning)])) == "a.yaml: It was read as Big5. [guessed]"


@pytest.mark.whole_deck
def test_pages_pass_axe_and_the_card_prints_on_one_sheet(paigow, browser, tmp_path):
    tab, path = browser.new_page(), tmp_path / "page.html"
    audit = ("audit", ROOT / "examples/versions", ROOT / "examples/simulated-rounds.csv")
    for command in (audit, ("show", "fortune", "--card")):
        paigow(*command, "--html", path)
        tab.goto(path.as_uri())
        assert axe_faults(tab) == []
    assert [tab.pdf(format=size).count(b"/Type /Page\n") for size in ("Letter", "A4")] == [1, 1]
    tab.close()
