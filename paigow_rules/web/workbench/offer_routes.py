"""The routes that offer rules for a hand that somebody has set, and price them."""

from functools import partial

from ...cards import parse_hand
from ...library.workspace.offering import Offer, offers_for
from ...library.workspace.reviewing import Review, review
from ...problems import counted
from ...proof.difference import how_often
from ...reports import figures
from ...reports.json.common import fields_json
from ...reports.json.text import Json
from ...ruleset.lookup import RulesetText
from ..guard import Short
from . import tasks
from .parameters import Opened
from .routing import Routes


def offer_routes(routes: Routes) -> None:
    drafts, prices = routes.drafts, routes.workbench.prices

    def offers_of(source: RulesetText, cards: str, front: str) -> list[Offer]:
        return offers_for(source, parse_hand(cards), parse_hand(front, 2, "The front"))

    def shown(offer: Offer, found: Review) -> Json:
        price = None
        if found.diff and found.draft and found.saved:
            price = prices.between(found.draft, offer.ruleset, found.saved)
        return fields_json(offer, "source", "ruleset", price=price and figures.price_words(price)) | {
            "hands": how_often(offer.hands),
            "beaten": counted(offer.beaten, "hand") if offer.beaten else None,
        }

    @routes.post("/draft/hand-rules")
    def hand_rules(draft: Opened, cards: Short, front: Short) -> Json:
        source, saved = drafts.sources_of(draft)
        offers, found = offers_of(source, cards, front), review(source, saved)
        player = "follows the saved way"
        if found.draft and found.draft.game.dealer_hand == "face up":
            player = figures.player_words(None, opponent=found.draft.game.opponent)
        listed = [shown(offer, found) for offer in offers]
        return {"offers": listed, "why_not": found.why_not, "player": player}

    @routes.post("/jobs/price-hand-rules")
    def price_hand_rules(draft: Opened, cards: Short, front: Short) -> Json:
        source, saved = drafts.sources_of(draft)
        sources = [*(offer.source for offer in reversed(offers_of(source, cards, front))), source]
        return routes.start(partial(tasks.price, sources, saved, prices.counted()), prices.add)
