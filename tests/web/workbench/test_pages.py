"""Each job of the workbench, in Chromium, held to the files and answers of the commands."""

import csv
import re

import openpyxl
import pytest
from browsing import axe_faults, button, downloaded, press, sign
from playwright.sync_api import expect
from support import ANY_SPLIT, GAMES, HEAD, JACKS_AND_FOURS, MARKUP, ROOT, shipped_text

from paigow_rules import diff, load, validate
from paigow_rules.reports.figures import percent

TABLET = {"viewport": {"width": 768, "height": 1024}}
JACKS_BEHIND_AN_ACE = '[data-path$="high pair in J..A/0"] >> nth=-1'


@pytest.fixture
def ours(folder):
    (folder / "ours.yaml").write_text(shipped_text("foxwoods") + "# Our own remark\n")
    return folder / "ours.yaml"


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).click()


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).first.fill(value)
        press(page, "Tab")


def choose(page, label, value):
    page.get_by_role("combobox", name=label).select_option(value)


def expect_verdict(page, verdict):
    expect(page.locator("#verdict")).to_have_text(verdict)


def confirm_notes(page):
    expect(page.get_by_role("heading", name="Save as a new version")).to_be_visible()
    expect(page.locator("#verdict")).to_be_visible()
    for left in range(page.locator(".doubted").count(), 0, -1):
        page.get_by_role("button", name="It still holds").first.click()
        expect(page.locator(".doubted")).to_have_count(left - 1)


def save_over(page):
    follow(page, "Release")
    confirm_notes(page)
    button(page, "Save over this file").click()
    expect(page.get_by_role("alert")).to_contain_text("Saved over")


@pytest.fixture
def same_report(paigow, tmp_path):
    """Whether the report on show is, to the byte, the one that a command writes."""

    def call(page, *command):
        assert paigow(*command, "--html", tmp_path / "written.html").status < 2
        saved = downloaded(page, page.get_by_role("link", name="Save as a file"), tmp_path)
        expect(page.frame_locator("iframe").locator("h1").first).to_be_visible()
        return saved.read_text() == (tmp_path / "written.html").read_text()

    return call


@pytest.mark.whole_deck
def test_from_an_empty_folder_to_a_version_in_force_by_keys_alone(visit, folder):
    def tab_to(control):
        for _ in range(150):
            if control.evaluate("control => control === document.activeElement"):
                return
            press(page, "Tab")
        pytest.fail(f"Tab never reaches {control}")

    def enter(control, text="", key="Enter"):
        tab_to(control)
        page.keyboard.type(text)
        press(page, key)

    page = visit()
    expect(page.get_by_role("heading", name="This folder has no rulesets yet")).to_be_visible()
    assert axe_faults(page) == []
    enter(page.get_by_label("Its name"), MARKUP)
    expect(page.locator("h1")).to_have_text(MARKUP)
    enter(page.get_by_role("link", name="Game"))
    enter(page.get_by_label("Maximum, in dollars"), "777")
    expect(page.locator(".status")).to_contain_text("$777.00")
    expect(page.get_by_label("Maximum, in dollars")).to_be_focused()
    enter(page.get_by_role("link", name="Release"))
    expect(page.locator(".doubted")).to_have_count(2)
    enter(page.get_by_role("button", name="Drop it").first)
    expect(page.locator(".doubted")).to_have_count(1)
    enter(page.get_by_role("button", name="It still holds"))
    expect(page.locator(".doubted")).to_have_count(0)
    enter(page.get_by_label("In force from"), "06012026", "Tab")
    expect(page.get_by_label("I mean to backdate it")).to_be_visible()
    enter(page.get_by_label("I mean to backdate it"), key="Space")
    enter(page.get_by_label("Your name"), "Ann Lee", "Tab")
    enter(page.get_by_label("Reason for the change"), "Dealt so since June")
    expect(page.get_by_role("alert")).to_contain_text("Saved as")
    follow(page, "Rulesets")
    expect(page.locator(".versions")).to_contain_text("In forceBackdated2026-06-01 06:00")
    assert axe_faults(page) == [] and validate(folder, strict=True).ok
    assert load(folder).title == MARKUP and diff("atlantic-city", folder).differing == 0


@pytest.mark.whole_deck
def test_a_cell_is_proved_diffed_and_priced_as_the_commands_do_it(nothing_kept, visit, ours, paigow):
    page = visit("ruleset/ours.yaml/way")
    expect_verdict(page, "Proved")
    page.locator(JACKS_BEHIND_AN_ACE).click()
    expect_verdict(page, "Not proved")
    expect(page.locator(".problem").get_by_role("img")).to_have_accessible_name(
        re.compile("^jack of hearts, jack")
    )
    assert axe_faults(page) == []
    page.get_by_label("Price each edit").check()
    button(page, "Bring the examples up to date").click()
    expect(page.locator("#worth")).to_be_visible(timeout=180_000)
    first = page.locator("#worth").inner_text()

    # The next cell is priced from the same count. Until its answer comes, the last one is not on show.
    jobs, held = [], []
    page.on("request", lambda sent: "/jobs/" in sent.url and jobs.append(sent.url))
    page.route("**/draft/review*", lambda route: held.append(route))
    with page.expect_request("**/draft/review*"):
        page.locator('[data-path$="high pair in 7..T/2"]').click()
    expect(page.locator(".status")).to_have_text("Checking…")
    page.unroute("**/draft/review*")
    expect(page.locator("#worth")).not_to_have_text(first)
    shown = page.locator(".status").inner_text()
    save_over(page)
    before, after = (load(rules).odds(player="foxwoods").house_edge for rules in ("foxwoods", ours))
    differing = paigow("diff", "foxwoods", ours, "--json").json["differing"]
    figures = (
        f"-${float(before - after) * 10**6:,.2f}",
        percent(before),
        percent(after),
        f"{differing:,} hands",
    )
    assert all(figure in shown for figure in figures) and jobs == []
    changed = set(ours.read_text().splitlines()) - set(shipped_text("foxwoods").splitlines())
    assert len(changed) == 4 and "# Our own remark" in changed


@pytest.mark.whole_deck
def test_a_click_on_a_cell_changes_the_words_and_release_asks_about_the_notes(visit, folder):
    page = visit()
    fill(page, {"Its name": "Riverside"})
    choose(page, "Begin from", "shipped:trump-plaza")
    page.get_by_label("Its name").press("Enter")
    rule = page.locator(".rule").nth(9)
    cell = rule.locator('[data-path$="high pair in J..K and low pair in 2..6/1"]')
    expect(cell).to_have_text("Split")
    expect(rule.locator(".own")).to_contain_text("The casino's own wording: With two pair")
    before = rule.locator("h3").inner_text()
    cell.click()
    expect(cell).to_have_text("Keep both in back")
    expect(rule.locator(".mark")).to_contain_text("May be out of date")
    expect(rule.locator("h3")).not_to_have_text(before, use_inner_text=True)
    assert page.locator(".mark").count() == 1 and axe_faults(page) == []
    follow(page, "In words")
    expect(page.locator(".way")).to_contain_text("Five aces")
    edited = page.locator(".way").inner_text()
    button(page, "Undo").click()
    expect(page.locator(".way")).not_to_have_text(edited, use_inner_text=True)
    button(page, "Redo").click()
    expect(page.locator(".way")).to_have_text(edited, use_inner_text=True)
    choose(page, "Language", "vi")
    expect(page.locator(".way")).to_have_attribute("lang", "vi")
    assert axe_faults(page) == []
    follow(page, "Game")
    fill(
        page, {"In multiples of, in dollars": "0.25", "What was assumed about the main bet": "Whole dollars."}
    )
    expect(page.locator(".mark")).to_have_count(2)
    assert axe_faults(page) == []

    follow(page, "3 notes to check")
    expect(page.locator(".doubted").nth(1)).to_contain_text("rounded to the nearest $0.25")
    fill(page, {"In force from": "2026-09-01"})
    sign(page)
    button(page, "Save the new version").click()
    expect(page.get_by_role("alert")).to_contain_text("3 notes may be out of date")
    assert axe_faults(page) == []
    page.get_by_role("button", name="Use the generated words").click()
    page.get_by_role("button", name="Drop it: Commission").click()
    page.get_by_role("textbox", name="Where the rules come from").fill("Our procedures")
    button(page, "Save the new version").click()
    expect(page.get_by_role("alert")).to_contain_text("Saved as")
    saved = (folder / "riverside-1.0.0.yaml").read_text()
    assert "source: Our procedures" in saved and "Two pair, the higher aces" in " ".join(saved.split())
    assert "exact to the cent" not in saved and "Keep low with high" not in " ".join(saved.split())


@pytest.mark.whole_deck
def test_rules_are_added_changed_moved_removed_and_swapped(visit, ours):
    page = visit("ruleset/ours.yaml/way", **TABLET)
    page.get_by_role("combobox", name="It applies when").press_sequentially("pairs = 2 and has jo")
    expect(page.get_by_role("option", name="has joker").first).to_be_visible()
    assert axe_faults(page) == []
    press(page, "ArrowDown", "Enter")
    page.get_by_role("combobox", name="It plays").press_sequentially("kee")
    page.get_by_role("option", name="keep the back is two pair").click()
    button(page, "Add the rule").click()
    expect(page.locator(".rule").first).to_contain_text("With exactly 2 pairs and the joker: keep two pair")
    expect(page.locator(".glance")).to_contain_text("hands, 1 in")
    button(page, "Move rule 1 down").focus()
    press(page, "Enter")
    expect(button(page, "Move rule 2 down")).to_be_focused()
    button(page, "Change rule 2").click()
    page.get_by_text("More about this rule").click()
    fill(page, {"Name in reports": "ours"})
    expect(page.locator(".rule .foot").nth(1)).to_contain_text("ours")
    expect(page.get_by_label("Of the splits that fit")).to_be_focused()
    page.get_by_role("combobox", name="When", exact=True).fill("pairz = 2")
    press(page, "Enter")
    expect(page.locator(".rule.faulty")).to_contain_text("Did you mean 'pairs'?")
    button(page, "Remove rule 2").click()
    expect(page.locator(".status")).to_contain_text("It plays and pays the same.")
    choose(page, "Another house way", "shipped:stones")
    button(page, "Swap").click()
    expect(page.locator("#differing")).to_contain_text(f"{diff('foxwoods', 'stones').differing:,} hands")
    assert page.evaluate("document.documentElement.scrollWidth") == 768
    save_over(page)
    assert diff(ours, "stones").differing == 0 and validate(ours, strict=True).ok


@pytest.mark.whole_deck
def test_the_forms_and_the_text_are_one_draft(visit, ours, child):
    page = visit("ruleset/ours.yaml/game")
    fill(page, {"Minimum, in dollars": "$25", "Rate, in percent": "4"})
    choose(page, "A copy goes to", "player")
    choose(page, "In a flush it is", "ace")
    choose(page, "A-2-3-4-5 in hand 3", "lowest")
    page.get_by_role("combobox", name="The main bet pushes when").fill("dealer (has joker)")
    follow(page, "Side bets")
    choose(page, "Begin from", "fortune fortune")
    button(page, "Add the side bet").click()
    fill(page, {"Pay of line 9 of Fortune Bonus": "5 to 1"})
    expect(page.locator(".status")).to_contain_text("Fortune Bonus")
    assert axe_faults(page) == []

    follow(page, "Text")
    text = page.get_by_label("The ruleset's text")
    expect(text).to_have_value(re.compile("flush:\\s+pays: 5 to 1.*# Our own remark", re.DOTALL))
    text.fill(text.input_value().replace("$25", "plenty"))
    expect(page.locator("#marks mark")).to_have_text("plenty")
    assert axe_faults(page) == []
    page.reload()
    follow(page, "Game")
    button(page, "Show me").click()
    expect(page.get_by_label("Minimum, in dollars")).to_be_focused()
    press(page, "Control+z")
    expect(page.get_by_label("Minimum, in dollars")).to_have_value("$25")
    assert axe_faults(page) == []
    save_over(page)
    by_hand = child(
        """copies: player
joker: {in_flush: ace}
wagers:
  main: {minimum: 25, commission: 4%, push_when: dealer (has joker)}
  fortune: {from: fortune, lines: {flush: 5 to 1}}""",
        "foxwoods",
    )
    assert [setting.setting for setting in diff(by_hand, ours).settings] == ["ranking.straight flush.wheel"]
    assert diff(by_hand, ours).side_bets == ()


def test_a_hand_is_tried_with_its_reason(visit, ours):
    page = visit("ruleset/ours.yaml/try")
    fill(page, {"The hand": JACKS_AND_FOURS.removesuffix(" 2d")})
    expect(page.locator(".deck [aria-pressed=true]")).to_have_count(6)
    press(page, *["ArrowDown"] * 3, "ArrowLeft", "Enter")
    explained = page.locator("#explained")
    expect(explained).to_contain_text("Rule 9, two-pair. Two pair, the higher jacks")
    front = explained.get_by_role("img").first
    expect(front).to_have_accessible_name("4 of spades, 4 of clubs")
    assert axe_faults(page) == []
    follow(page, "House way")
    page.locator(JACKS_BEHIND_AN_ACE).click()
    follow(page, "Try a hand")
    expect(front).to_have_accessible_name("ace of hearts, 9 of clubs")


@pytest.mark.whole_deck
def test_odds_compare_and_forecast(visit, ours, same_report, monkeypatch):
    monkeypatch.chdir(ours.parent)
    page = visit("ruleset/ours.yaml/analyse/odds")
    choose(page, "Players", "best")
    with monkeypatch.context() as patch:
        # A count that is kept would be over before it could be cancelled.
        patch.setenv("PAIGOW_CACHE", str(ours.parent.with_name("nothing-kept")))
        button(page, "Count the odds").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        button(page, "Cancel").click()
        expect(page.locator("main")).to_contain_text("Cancelled.")
    choose(page, "Players", "")
    with page.expect_response("**/jobs/odds") as started:
        button(page, "Count the odds").click()
    page.wait_for_event("request", lambda sent: started.value.json()["id"] in sent.url)
    page.reload()
    assert same_report(page, "odds", ours) and axe_faults(page) == []
    follow(page, "Compare")
    page.get_by_label("Foxwoods", exact=True).check()
    button(page, "Compare").click()
    assert same_report(page, "compare", ours.name, "foxwoods", "--own-ways")
    follow(page, "Forecast")
    fill(page, {"Players": "3", "Main bets, in dollars": "25@60%, 100@40%", "Shifts a month": "2"})
    button(page, "Forecast").click()
    plan = ("--seats", 3, "--bet", "25@60%", "--bet", "100@40%", "--shifts-a-month", 2)
    assert same_report(page, "forecast", ours, *plan)
    follow(page, "Game")
    fill(page, {"Rate, in percent": "4%"})
    follow(page, "Compare and improve", "Forecast")
    expect(page.locator("main")).to_contain_text("its answer is put away")
    expect(page.locator("iframe")).to_have_count(0)


@pytest.mark.whole_deck
def test_suggestions_are_taken_one_by_one(visit, ours):
    page = visit("ruleset/ours.yaml/analyse/improve")
    fill(page, {"New rules, at most": "1"})
    expect(page.get_by_role("combobox", name="Search")).to_have_value("simple")
    with page.expect_response("**/jobs/improve") as started:
        button(page, "Find improvements").click()
    for number in (2, 1):
        button(page, f"Take it: suggestion {number}").click(timeout=180_000)
    expect(page.get_by_text("In the draft", exact=True)).to_have_count(2)
    assert axe_faults(page) == []
    answer = page.request.get(started.value.url.replace("improve", started.value.json()["id"])).json()[
        "answer"
    ]
    assert answer["simple"] and any("table" in found["entry"] for found in answer["suggestions"])
    for share in answer["shares"].values():
        expect(page.locator("#shares")).to_contain_text(f"{share:.0%}")
    save_over(page)
    assert validate(ours, strict=True).ok and load(ours).fingerprint == answer["proposal"]["fingerprint"]
    assert round(answer["ceiling"], 9) == GAMES["ceiling"][0]["house_edge"]


@pytest.mark.whole_deck
def test_a_release_its_papers_and_the_table(visit, versions, same_report):
    page = visit("ruleset/2026-03.yaml/way")
    choose(page, "Another house way", "shipped:stones")
    button(page, "Swap").click()
    follow(page, "Release")
    expect(page.locator("main")).to_contain_text("This version is in force.")
    expect(button(page, "Save over this file")).to_have_count(0)
    confirm_notes(page)
    page.get_by_label("These rules have been approved").check()
    approval = {"Approved by": MARKUP, "Reference": "A-17", "Date of approval": "2026-06-20"}
    fill(page, {"In force from": "2026-09-01"} | approval)
    choose(page, "Time zone", "America/New_York")
    sign(page)
    assert axe_faults(page) == []
    button(page, "Save the new version").click()
    expect(page.locator("main")).to_contain_text(
        f"In force from 2026-09-01 06:00 America/New_York. Approved by {MARKUP}"
    )
    new, old = versions / "example-casino-2.1.0.yaml", versions / "2026-03.yaml"
    assert validate(versions, strict=True).ok and load(versions, at="2026-09-02").version == "2.1.0"
    for paper, command in {"Manual": ("show", new), "Card": ("show", new, "--card")}.items():
        button(page, paper).click()
        assert same_report(page, *command)
    button(page, "Dealers' test").click()
    seed = re.search(r"test (\d+)", page.frame_locator("iframe").locator("main").inner_text(), re.IGNORECASE)[
        1
    ]
    assert same_report(page, "quiz", new, "--since", old, "--seed", seed)
    choose(page, "Language", "zh")
    expect(page.locator("iframe")).to_have_count(0)
    page.reload()
    choose(page, "The card's size", "pocket")
    button(page, "Card").click()
    assert same_report(page, "show", new, "--pocket", "--language", "zh") and axe_faults(page) == []
    button(page, "Drill").click()
    expect(page.get_by_role("dialog")).to_contain_text("Dealer drill: Example Casino")
    assert page.request.get(page.url.replace("#drill", "api/state")).json()["ruleset"]["version"] == "2.1.0"


@pytest.mark.whole_deck
def test_a_change_report(visit, ours, child, folder, same_report):
    other = child(ANY_SPLIT, "foxwoods").rename(folder / "other.yaml")
    page = visit("ruleset/ours.yaml/analyse")
    choose(page, "Since", "file:other.yaml")
    page.get_by_label("With what each change is worth").uncheck()
    button(page, "Show the changes").click()
    assert same_report(page, "diff", other, ours)


@pytest.mark.whole_deck
def test_an_audit_from_a_dropped_file_to_its_export(visit, versions, paigow, write, tmp_path):
    text = (ROOT / "examples" / "simulated-rounds.csv").read_text()
    text = text.replace("player_front", "Zwei").replace("D17", "=1+1" + MARKUP)
    page = visit("audit")
    expect(page.locator(".drop")).to_contain_text("500 MB")
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "rounds.csv"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        text,
    )
    choose(page, "Check it against", "versions:.")
    expect(page.locator("main")).to_contain_text("Say which column holds each of these: Player's front.")
    choose(page, "Zwei holds", "player_front")
    assert axe_faults(page) == []
    button(page, "Audit the log").click()
    command = ("audit", versions, write("rounds.csv", text), "--column", "Zwei=player_front")
    findings = paigow(*command, "--export", tmp_path / "written.csv", "--json").json["findings"]
    expect(page.locator("#matching")).to_have_text(f"{len(findings)} findings")
    exported = downloaded(page, button(page, "Export to CSV"), tmp_path)
    assert exported.read_bytes() == (tmp_path / "written.csv").read_bytes()

    choose(page, "Dealer", "=1+1" + MARKUP)
    choose(page, "Kind", "house-way")
    wanted = [found for found in findings if found["code"] == "house-way" and MARKUP in found["dealer_id"]]
    expect(page.locator("#matching")).to_contain_text(f"{len(wanted)} finding")
    page.get_by_role("button", name="Open finding").first.click()
    dealt, due = (page.locator(".round tbody td").nth(at) for at in range(2))
    expect(dealt.get_by_role("img").first).to_have_accessible_name("6 of spades, 2 of diamonds")
    expect(due.get_by_role("img").first).to_have_accessible_name("6 of spades, 6 of diamonds")
    assert axe_faults(page) == []
    rows = list(
        csv.reader(downloaded(page, button(page, "Export to CSV"), tmp_path).read_text().splitlines())
    )
    assert len(rows) == 1 + len(wanted) < len(findings)
    book = openpyxl.load_workbook(downloaded(page, button(page, "Export to a workbook"), tmp_path))
    cells = [cell for sheet in book for row in sheet for cell in row if MARKUP in str(cell.value)]
    assert cells and {cell.data_type for cell in cells} == {"s"}


@pytest.mark.whole_deck
def test_a_note_leads_to_its_control_and_names_no_flag(visit, write):
    text = (ROOT / "examples" / "simulated-rounds.csv").read_text().replace("D17", "José Muñoz")
    page = visit("audit")
    choose(page, "Check it against", "shipped:foxwoods")
    page.locator("input[type=file]").set_input_files(write("old.csv", text.encode("cp1252")))
    for step in ("before the audit", "after it"):
        if step == "after it":
            button(page, "Audit the log").click()
            button(page, "Print").click()
            expect(page.frame_locator("iframe").locator("main")).to_contain_text("José Muñoz")
            expect(page.frame_locator("iframe").locator("main")).not_to_contain_text("--")
        expect(button(page, "Choose the encoding")).to_be_visible()
        assert "--" not in page.locator("main").text_content()
        button(page, "Choose the encoding").click()
        expect(page.get_by_role("combobox", name="The file's encoding")).to_be_focused()


@pytest.mark.whole_deck
def test_a_workbook_is_audited(visit, paigow):
    log = ROOT / "tests" / "logs" / "samples" / "merged-dealer.xlsx"
    page = visit("audit")
    choose(page, "Check it against", "shipped:foxwoods")
    page.locator("input[type=file]").set_input_files(log)
    expect(page.get_by_role("columnheader", name="Read as")).to_be_visible()
    button(page, "Audit the log").click()
    answer = paigow("audit", "foxwoods", log, "--json").json
    heading = f"{len(answer['findings']) or 'No'} findings? in {answer['rounds']} round"
    expect(page.get_by_role("heading", name=re.compile(heading))).to_be_visible()


@pytest.mark.whole_deck
def test_a_second_tab_and_a_lost_server_lose_no_typing(visit, folder):
    (folder / "ours.yaml").write_text(text := f"{HEAD}extends: foxwoods\n")
    page, other = visit("ruleset/ours.yaml/text"), visit("ruleset/ours.yaml/game")
    expect_verdict(page, "Proved")
    fill(other, {"Title": "Theirs"})
    expect(other.locator("h1")).to_have_text("Theirs")
    page.get_by_label("The ruleset's text").fill(text + "title: Mine\n")
    expect(page.get_by_role("alert")).to_contain_text("changed in another tab")
    page.route("**/api/**", lambda route: route.abort())
    button(page, "Put it in the draft").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer.")
    page.unroute("**/api/**")
    button(page, "Put it in the draft").click()
    expect(page.locator("h1")).to_have_text("Mine")
    button(page, "Discard").click()
    page.get_by_role("dialog").get_by_role("button", name="Discard").click()
    expect(page.get_by_label("The ruleset's text")).to_have_value(text)


def test_the_forms_open_a_file_with_every_part_in_the_wrong_shape(visit, folder):
    way = "house_way: [{id: a, when: {a: b}, table: {rows: {a: b}, columns: x}, examples: [a, null]}, null]"
    wagers = "wagers: {main: [1], y: {lines: [a, [b]], meters: [1]}}"
    (folder / "odd.yaml").write_text(f"{HEAD}ranking: 5\njoker: [a]\nterms: [a]\n{wagers}\n{way}\n")
    page = visit()
    follow(page, "Mend it", "House way")
    button(page, "Change rule 1").click()
    expect(page.get_by_label("Row 1", exact=True)).to_have_value("a")
    for tab, heading in (("Game", "The joker"), ("Side bets", "Add a side bet")):
        follow(page, tab)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    expect_verdict(page, "Not proved")
