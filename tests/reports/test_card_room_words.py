"""Where the house never banks, whoever does has one name, and each term has one word in each language."""

import json
import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import pytest
from support import ROOT

from paigow_rules.counting.prices.changes import Price
from paigow_rules.language import PHRASES
from paigow_rules.library.changes import find_change
from paigow_rules.reports.builders import comparison, proposal
from paigow_rules.reports.builders.change import change_report
from paigow_rules.reports.pages import page
from paigow_rules.ruleset.versions import load_ruleset

ROUND = ROOT / "examples" / "card-room-round.yaml"
WITH_EVERY_CHARGE = """bank: {limit: net, fee: 2}
wagers:
  main: {commission: {rate: 5%}}
  fortune: {from: fortune}"""
TABLES_TEXTS = {
    code: json.loads((ROOT / f"paigow_rules/web/table/static/lang/{tag}.json").read_bytes())
    for code, tag in (("en", "en"), ("zh", "zh-Hant"), ("vi", "vi"))
}


def said_in(code):
    papers = (tomllib.loads(path.read_text(encoding="utf-8")) for path in PHRASES.glob("*.toml"))
    table = [TABLES_TEXTS[code][key] for key in TABLES_TEXTS["en"]]
    return [*(forms[code] for topic in papers for forms in topic.values()), *table]


def test_no_paper_of_a_card_room_names_a_banker(paigow, child):
    rules = child(WITH_EVERY_CHARGE, "california")
    for command in (
        ("show", rules),
        ("quiz", "california", "--hands", 1),
        ("settle", "california", "--round", ROUND, "--table", "7"),
    ):
        said = " ".join(paigow(*command).out.split()).casefold()
        assert "player-dealer" in said and re.findall(r".{30}\bbanker.{10}", said) == []


@pytest.mark.parametrize(("rules", "holder"), [("california", "player-dealer"), ("face-up", "dealer")])
def test_a_comparison_and_a_proposal_say_whose_hand_is_seen(rules, holder):
    ruleset, sees = load_ruleset(rules), f"sees the {holder}'s hand"
    entrant = SimpleNamespace(player=None, best_play=False, house_banks=not ruleset.game.is_card_room)
    assert sees in comparison._against([(rules, entrant)])
    assert sees in proposal.verdict(ruleset, SimpleNamespace(changes=(), for_="house", opponent=None))


@pytest.mark.parametrize(
    ("rules", "gainer", "edge"),
    [("california", "player-dealer", "player-dealer's edge before fees"), ("face-up", "house", "house edge")],
)
def test_a_proposal_says_who_gains_and_whose_edge_it_gives(rules, gainer, edge):
    figures = {"share": Fraction(1, 2), "gained": Decimal(5), "new_house_edge": Fraction(1, 50)}
    result = SimpleNamespace(changes=[1], for_="house", opponent=None, **figures)
    said = proposal.verdict(load_ruleset(rules), result)
    assert f"would gain the {gainer} $5.00" in said and said.endswith(f"makes the {edge} 2.0000%.")


def test_a_change_to_a_card_rooms_way_is_not_priced_for_the_house(child):
    new = child("house_way: {from: foxwoods}", "california")
    change, price = find_change(load_ruleset("california"), load_ruleset(new)), Price(Fraction(1), Decimal(1))
    groups = tuple(replace(group, **vars(price)) for group in change.diff.groups)
    priced = replace(change, diff=replace(change.diff, groups=groups, settings_price=price))
    shown = page(change_report(priced, for_a_page=True))
    assert "for the player-dealer per" in shown and "for the house" not in shown.casefold()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("zh", {"player-dealer": "當莊者", "fee|collection": "服務費", "commission": "佣金"}),
        ("vi", {"player-dealer": "người làm cái", "fee|collection": "phí", "commission": "tiền xâu"}),
    ],
)
def test_a_term_has_one_word_in_the_papers_and_at_the_table(code, words):
    english, translated = said_in("en"), said_in(code)
    pairs = list(zip(english, translated, strict=True))
    for term, word in words.items():
        about = [own for text, own in pairs if re.search(rf"(?<!\{{)\b(?:{term})s?\b", text, re.IGNORECASE)]
        assert len(about) > 5 and [own for own in about if word not in own.casefold()] == []
