"""The manual and the dealer's card, as a reader sees them."""

import html
import re
from fractions import Fraction
from importlib.metadata import version

import pytest
from random_ways import random_way_text
from support import SHIPPED, problems_of, rule

from paigow_rules import load
from paigow_rules.cards import parse_hand
from paigow_rules.language import LANGUAGES
from paigow_rules.library.odds import Edge, Edges
from paigow_rules.reports import pages
from paigow_rules.reports.builders.card import card_report
from paigow_rules.reports.builders.manual import manual_report
from paigow_rules.reports.manual import manual
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.wording.layout import layout_of
from paigow_rules.wording.writer import write_way

CODE = re.compile(r"high pair|top single|pairs = |wagers\.|can play \(|groups of")
# A word that is not a part of an id.
ENGLISH_WORD = re.compile(
    r"(?<![a-z-])(?:the|of|and|or|with|from|is|hands?|pairs?|front|back|high|flush|straight|keep|split|"
    r"bet|pays|envy|dealer|player|source|push|rule)(?![a-z-])",
    re.IGNORECASE,
)


def test_the_manual_has_no_code_unless_asked(page, child):
    shown = page("show", "foxwoods", "--no-odds")
    assert not CODE.search(shown) and "high pair in J..A" in page("show", "foxwoods", "--code", "--no-odds")
    for words in (
        "Row 3:",
        "Column 1:",
        "the back is a run or one pair",
        "joker counts as an ace",
        "four are of one rank",
    ):
        assert words in shown
    assert "joker counts as a king" in page("show", child("joker: {counts_as: K}"), "--no-odds")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_note_about_one_source_stays_with_it(paigow, tmp_path, name):
    paigow("new", tmp_path / "mine.yaml", "--from", name)
    assert not re.search(r"Vietnamese|[Tt]he page", (tmp_path / "mine.yaml").read_text())


def lines_of(ruleset, code="en"):
    way = write_way(ruleset.game, LANGUAGES[code])
    return [written.words for kind in way.sections for written in kind.lines] + list(way.key)


def test_the_card_has_the_whole_way_and_the_pays(page, paigow):
    ruleset = load_ruleset("fortune")
    for shown in (
        page("show", "fortune", "--card"),
        page("show", "fortune", "--card", "--pocket"),
        " ".join(paigow("show", "fortune", "--card").out.split()),
    ):
        assert all(words in shown for words in lines_of(ruleset))
        assert all(f"{line.name} {line.pays}" in shown for line in ruleset.game.side_bets["fortune"].lines)
        assert "No spare pair Keep K+ Split With a pair or trips Keep Keep Keep" in shown


def test_a_card_that_is_too_long_is_warned_of(paigow, child, tmp_path):
    lines = ", ".join(f"{{name: line {n}, when: has joker, pays: {n} to 1}}" for n in range(1, 31))
    long = child(f"wagers: {{long: {{minimum: 1, maximum: 5, lines: [{lines}]}}}}")
    assert "may not fit" in paigow("show", long, "--card", "--html", tmp_path / "page.html").err
    assert "more than four sides" in paigow("show", long, "--pocket", "--html", tmp_path / "page.html").err


@pytest.mark.parametrize("seed", range(3))
def test_text_from_before_an_edit_is_only_ever_the_casinos_own_wording(write, seed):
    ruleset = load_ruleset(write("edited.yaml", random_way_text(seed)))
    content, texts = manual(ruleset), [clause.text for clause in ruleset.game.way.clauses if clause.text]
    card, whole = (html.unescape(pages.page(build(content))) for build in (card_report, manual_report))
    labelled = r'<section class="own">\s*<header><h4>The casino\'s own wording, which.*?</section>'
    instructions = re.sub(labelled, "", whole, flags=re.DOTALL)
    assert texts and all(text in whole and text not in instructions + card for text in texts)
    assert all(words in instructions and words in card for words in lines_of(ruleset))


@pytest.mark.parametrize("name", ["foxwoods", "flamingo"])
def test_each_line_has_an_example_that_falls_under_it_and_each_rule_can_be_found(page, name):
    game = load_ruleset(name).game
    layout = layout_of(game)
    for kind in write_way(game).sections:
        for written in kind.lines:
            examples = layout.examples_of(written.line)
            assert len(examples) == (2 if "unless" in written.words else 1)
            for split in examples:
                hand = parse_hand(split.front + split.back)
                played = game.named(game.set_hand(hand))
                assert written.line in layout.lines_for(hand) and str(played) == str(split)
                assert game.rules[played.rule] in layout.rules_of(written.line)
    laid_out = page("show", name, "--no-odds").partition("Appendix A")[0]
    deciding = {game.way.rules[at].id for at in set(game.by_class.rule.tolist())}
    assert deciding <= {word.rstrip(",") for word in laid_out.split()}


def test_the_manual_says_how_a_player_banks_where_one_may(paigow, child):
    shown = paigow("show", "foxwoods").out
    for words in ("A player may bank", "takes the copies", "once, on the net win", "A co-banker shares"):
        assert words in shown
    free = paigow("show", child("copies: player\nwagers: {main: {commission: none}}")).out
    assert "The banker loses the copies" in free and "net win" not in free
    never = paigow("show", "face-up").out
    assert "a player may not" in never and "When a player banks" not in never


@pytest.mark.whole_deck
def test_the_page_has_the_edges_that_odds_counts_and_the_release(page, paigow):
    shown, odds = page("show", "fortune"), paigow("odds", "fortune", "--json").json
    assert f"Made with paigow-rules {version('paigow-rules')}" in shown
    for row in (
        "Main bet 2.7211% The house banks, and the player sets every hand by this house way.",
        "A player's bank 0.2541%",
        "Fortune Bonus 7.7656% The bet is $1.00. Envy is left out.",
        "Progressive 40.3559% The bet is $5.00. The meters are at the values above.",
    ):
        assert row in shown
    edges = paigow("show", "fortune", "--odds", "--json").json["edges"]
    assert edges["main"] == {"house_edge": odds["house_edge"], "obstacle": None, "house_edge_by_way": None}


def test_an_edge_that_is_missing_is_said_to_be(page, paigow, child):
    assert "The house edge is left out" in paigow("show", "foxwoods").out
    assert "The house edge is left out" in page("show", "foxwoods", "--no-odds")
    assert paigow("show", "foxwoods", "--json").json["edges"] is None
    lines = ", ".join(
        f"{{name: n{n}, when: has {n} and dealer (has joker), pays: push}}" for n in range(2, 10)
    )
    wagers = f"wagers: {{mine: {{title: Mine, minimum: 1, maximum: 5, lines: [{lines}]}}}}"
    shown = page("show", child(f"house_way: [{{id: a, when: pairs = 1, play: any}}]\n{wagers}"))
    assert "Main bet none The house way does not set every hand" in shown
    assert "Mine none This bet's lines can't be counted exactly." in shown


@pytest.mark.parametrize(("name", "code"), [("face-up", "zh"), ("fortune", "vi")])
def test_a_translation_has_no_english_but_the_casinos_own(page, paigow, name, code):
    own = paigow("show", name, "--json").json
    theirs = [
        own["title"],
        own["source"],
        *own["notes"],
        *(part for r in own["rules"] for part in r.values()),
    ]
    theirs += [entry["assumed"] for key in ("ranking", "topics", "side_bets") for entry in own[key]]
    theirs += [line.partition("(source: ")[2].removesuffix(")") for line in own["lineage"]]
    texts = sorted((text for text in theirs if isinstance(text, str) and " " in text), key=len, reverse=True)
    show, lines = ("show", name, "--language", code), lines_of(load_ruleset(name), code)
    for shown in (page(*show, "--no-odds"), page(*show, "--pocket"), " ".join(paigow(*show).out.split())):
        assert LANGUAGES[code].say("common.model-made") in shown
        assert all(words in shown for words in lines)
        for text in texts:
            shown = shown.replace(text, "")
        assert not ENGLISH_WORD.findall(shown)


def test_a_translation_keeps_its_alerts(page, child):
    shown = page(
        "show", child("wagers: {main: {commission: }}\n" + rule("any", "any")), "--card", "--language", "vi"
    )
    assert "có giá trị bị bỏ trống" in shown


def sheets(tab, report, **paper):
    tab.set_content(pages.page(report))
    return len(re.findall(rb"/Type /Page\b", tab.pdf(**paper)))


@pytest.fixture(scope="module")
def tab(browser):
    opened = browser.new_page()
    yield opened
    opened.close()


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_number_of_printed_pages(tab, code):
    """The papers are set in Arial or Liberation Sans, which have the same widths."""
    any_edge = Edge(Fraction(1, 40))
    plain = manual(load_ruleset("foxwoods"), LANGUAGES[code], Edges(any_edge, any_edge, {}))
    with_side_bets = manual(load_ruleset("fortune"), LANGUAGES[code])
    assert sheets(tab, manual_report(plain), format="Letter") == 8
    assert sheets(tab, card_report(plain), format="A4") == 1
    assert sheets(tab, card_report(plain, pocket=True), prefer_css_page_size=True) == 1
    assert sheets(tab, card_report(with_side_bets, pocket=True), prefer_css_page_size=True) == 2
    assert tab.locator(".chart:not(.quads) .corner").is_visible()
    assert tab.evaluate("document.documentElement.lang") == LANGUAGES[code].tag


FULLEST = ("face-up", "fortune", "flamingo")


@pytest.mark.parametrize(
    "name",
    [name if name in FULLEST else pytest.param(name, marks=pytest.mark.whole_deck) for name in SHIPPED],
)
def test_every_shipped_card_is_one_sheet_in_every_language(tab, name):
    for language in LANGUAGES.values():
        content = manual(load_ruleset(name), language)
        assert content.fits_a_card and sheets(tab, card_report(content), format="Letter") == 1


def test_quads_as_two_pair(child):
    def way(play):
        return f"house_way:\n  replace:\n    - id: quads\n      when: quads = 1\n      {play}"

    rows = {"3..6": "keep quads, keep quads, split quads", "7..T": "keep quads, split quads, split quads"}
    rows["J..A"] = "split quads, split quads, split quads"
    typed = ", ".join(f"quad rank in {band}: [{plays}]" for band, plays in rows.items())
    grid = f"table: {{columns: [top single = A, top single = K, otherwise], rows: {{{typed}}}}}"
    prints = {
        load(child(way(play), "foxwoods")).fingerprint
        for play in ("play: as two pair", "play: as two-pair", grid)
    }
    assert len(prints) == 1
    (problem,) = problems_of(child(way("play: as too-pair"), "foxwoods"))
    assert "Did you mean 'as two-pair'?" in problem.message
