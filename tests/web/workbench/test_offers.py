import pytest
from browsing import axe_faults
from drafting import API, ended
from playwright.sync_api import expect

from paigow_rules.cards import parse_hand
from paigow_rules.counting.prices.changes import edge_change
from paigow_rules.library.validation import proof_of
from paigow_rules.library.workspace.offering import offers_for
from paigow_rules.proof.difference import diff
from paigow_rules.reports.figures import price_words
from paigow_rules.ruleset.loading import load_one
from paigow_rules.ruleset.lookup import RulesetText

OURS = "format: 1\nid: ours\nversion: 1.0.0\ntitle: Ours\nextends: trump-plaza\n"
SOURCE = RulesetText("ours.yaml", OURS.encode())
JACKS = "Js Jd 8s 8c Ah 9c 2d"


@pytest.fixture
def ours(folder):
    (folder / "ours.yaml").write_text(OURS)
    return "ours.yaml"


@pytest.mark.parametrize(
    ("cards", "front"),
    [(JACKS, "Ah 9c"), ("9s 8s 7d 6s 5c Ks 2s", "7d 5c"), ("9s 8s 7d 6s 5c Kh 2d", "9s 8s")],
)
def test_each_offer_sets_the_hand_as_asked_and_changes_the_hands_that_it_says(cards, front):
    hand, before = parse_hand(cards), load_one(SOURCE)
    wanted = before.game.with_front(hand, parse_hand(front, 2), "The front")
    offers = offers_for(SOURCE, hand, wanted.front)
    sizes = [offer.hands for offer in offers]
    assert len(sizes) > 1 and sizes == sorted(set(sizes))
    for offer in offers:
        played = offer.ruleset.game.set_hand(hand)
        assert (played.worth, played.rule) == (wanted.worth, offer.entry["id"])
        assert diff(before, offer.ruleset).differing == offer.hands
        problems = proof_of(offer.ruleset, ())
        assert [problem.code for problem in problems] == (["beaten-split"] if offer.beaten else [])


@pytest.mark.parametrize(
    ("front", "said"),
    [("Js Jd", "That is a foul"), ("8s 8c", "that way already"), ("Ks 8c", "not in the hand")],
)
def test_a_split_that_needs_or_allows_no_rule_is_refused(client, ours, front, said):
    answer = client.post(f"{API}/draft/hand-rules", json={"key": ours, "cards": JACKS, "front": front})
    assert answer.is_client_error and said in answer.text


@pytest.mark.whole_deck
def test_a_job_prices_each_offer_as_diff_would(client, folder, ours):
    asked = {"key": ours, "cards": JACKS, "front": "Ah 9c"}

    def prices():
        return [each["price"] for each in client.post(f"{API}/draft/hand-rules", json=asked).json()["offers"]]

    assert not any(prices())
    assert ended(client, client.post(f"{API}/jobs/price-hand-rules", json=asked).json())["state"] == "done"
    narrowest = offers_for(SOURCE, parse_hand(JACKS), parse_hand("Ah 9c", 2))[0].ruleset
    assert all(prices()) and prices()[0] == price_words(edge_change(load_one(SOURCE), narrowest))


@pytest.mark.whole_deck
def test_moving_cards_adds_a_rule(visit, ours):
    page = visit(f"ruleset/{ours}/try")
    page.get_by_role("textbox").first.fill(JACKS)
    page.keyboard.press("Enter")
    for card in ("8 of spades", "8 of clubs", "ace of hearts", "9 of clubs"):
        page.get_by_role("button", name=f"{card} in front").click()
    expect(page.locator("#hand-rules")).to_contain_text("Its price is not counted yet.", timeout=30_000)
    card = page.get_by_role("button", name="ace of hearts in front").bounding_box()
    assert card["width"] < card["height"]
    assert axe_faults(page) == []
    page.get_by_role("button", name="Use this rule: offer 2").click()
    expect(page.locator("#explained")).to_contain_text("Rule 10, two-pair-exception-1.", timeout=30_000)
