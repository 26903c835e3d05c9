"""The routes that offer rules for a hand that somebody has set, and price them."""

from functools import partial

from fastapi import APIRouter, Response

from ...cards import parse_hand
from ...library.workspace.offering import Offer, offers_for
from ...library.workspace.reviewing import Review, review
from ...problems import counted
from ...proof.difference import how_often
from ...reports import figures
from ...reports.json.text import Json
from ...ruleset.lookup import RulesetText
from ..guard import Body, Short, reply
from . import tasks
from .job_routes import job_reply
from .state import WorkbenchState


class _SetHand(Body):
    key: str
    cards: Short
    front: Short


def offer_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts, prices = APIRouter(), workbench.drafts, workbench.prices

    def offers_of(source: RulesetText, body: _SetHand) -> list[Offer]:
        return offers_for(source, parse_hand(body.cards), parse_hand(body.front, 2, "The front"))

    def shown(offer: Offer, found: Review) -> Json:
        price = None
        if found.diff and found.draft and found.saved:
            price = prices.between(found.draft, offer.ruleset, found.saved)
        return {
            "entry": offer.entry,
            "after": offer.after,
            "words": offer.words,
            "hands": how_often(offer.hands),
            "beaten": counted(offer.beaten, "hand") if offer.beaten else None,
            "drops": offer.drops,
            "price": price and figures.price_words(price),
        }

    @router.post("/draft/hand-rules")
    def hand_rules(body: _SetHand) -> Response:
        source, saved = drafts.sources_of(drafts.open(body.key))
        offers, found = offers_of(source, body), review(source, saved)
        is_face_up = found.draft is not None and found.draft.game.dealer_hand == "face up"
        player = figures.player_words(None) if is_face_up else "follows the saved way"
        listed = [shown(offer, found) for offer in offers]
        return reply({"offers": listed, "why_not": found.why_not, "player": player})

    @router.post("/jobs/price-hand-rules")
    def price_hand_rules(body: _SetHand) -> Response:
        source, saved = drafts.sources_of(drafts.open(body.key))
        sources = [*(offer.source for offer in reversed(offers_of(source, body))), source]
        work = partial(tasks.price, sources, saved, prices.counted())
        return job_reply(workbench.jobs.start(work, prices.add))

    return router
