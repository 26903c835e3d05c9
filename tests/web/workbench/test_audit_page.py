"""The Audit page in Chromium: choosing rules and columns, and what comes first in the result."""

import pytest
from browsing import axe_faults, button, downloaded
from playwright.sync_api import expect
from simulation import Simulation, as_csv
from support import ROOT

LOGS = ROOT / "tests" / "logs" / "samples"


@pytest.mark.whole_deck
def test_several_logs_in_turn(visit, write, tmp_path):
    page = visit("audit")
    main, run = page.locator("main"), button(page, "Audit the log")

    def choose(label, value):
        page.get_by_role("combobox", name=label, exact=True).select_option(value)

    def take(path):
        page.locator("input[type=file]").set_input_files(path)
        expect(page.locator(".drop")).to_contain_text(path.name)

    def take_another(path):
        button(page, "Change the log or its columns").click()
        take(path)

    # No rules are chosen for the user.
    take(LOGS / "review-sheet.csv")
    expect(main).to_contain_text("Choose the rules that these rounds were dealt by")
    expect(run).to_have_count(0)
    choose("Check it against", "shipped:ez-pai-gow")
    page.get_by_text("More options").click()
    page.get_by_label("The shift's minimum").fill("15")
    expect(main).to_contain_text("1 in effect")
    run.click()

    # The cause, the options, Print and the dealers' rates all come before the findings, and once.
    expect(page.locator("#matching")).to_contain_text("findings", timeout=60_000)
    expect(page.get_by_text("Read this first")).to_be_in_viewport()
    text = main.inner_text()
    order = (
        "Read this first",
        "fits foxwoods",
        "Also possible",
        "minimum is $15.00",
        "'Paid' is read as",
        "Print",
        "Error rate",
        "Export to CSV",
    )
    assert [text.count(words) for words in order] == [1] * len(order) and len(page.frames) == 1
    assert sorted(order, key=text.index) == list(order)
    assert axe_faults(page) == []
    name = "audit-review-sheet-ez-pai-gow-2026-11-02-to-2026-11-03"
    assert downloaded(page, page.get_by_role("link", name="Save as a file"), tmp_path).name == f"{name}.html"
    choose("Dealer", "Day B")
    assert downloaded(page, button(page, "Export to CSV"), tmp_path).name == f"{name}-Day-B-findings.csv"

    # The next log has no minimum left over. Its repeated headings can be told apart, and only one is the bet.
    simulation = Simulation(2)
    body = as_csv([simulation.clean() | {"stake": "1"} for _ in range(8)]).partition("\n")[2]
    take_another(write("tops.csv", f"Top,Bottom,Top,Bottom,Wager,outcome,commission,returned,Stake\n{body}"))
    choose("Check it against", "shipped:atlantic-city")
    choose("Top (2) holds", "dealer_front")
    choose("Bottom (2) holds", "dealer_back")
    choose("Stake holds", "bet")
    expect(main).to_contain_text("Only one column can be read as “Bet”. Change one of these: Wager, Stake.")
    expect(run).to_be_disabled()
    choose("Stake holds", "ignore")
    run.click()
    expect(page.get_by_role("heading", name="No findings in 8 rounds")).to_be_visible()
    expect(main).not_to_contain_text("minimum")

    # With no headings the first round is kept, and a meaning that is chosen stands.
    take_another(write("bare.csv", body))
    for letter, name in zip(
        "ABCDEH", ["player_front", "player_back", "dealer_front", "dealer_back", "bet", "net"], strict=True
    ):
        choose(f"Column {letter} holds", name)
    run.click()
    expect(page.get_by_role("heading", name="8 findings in 8 rounds")).to_be_visible()
    expect(main).to_contain_text(
        "Read this first. The column that you named 'net' seems to hold the amount returned"
    )

    take_another(LOGS / "web-page.xls")
    expect(main).to_contain_text("it is a web page")
    choose("Check it against", "shipped:fortune")
    take(LOGS / "void.csv")
    expect(page.get_by_role("combobox", name="notes holds")).to_be_visible()
    run.click()
    expect(main).to_contain_text("1 round was void")
