"""The routes that offer rules for a hand that somebody has set, and price them."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from ...cards import parse_hand
from ...counting.pairs.deals import Progress
from ...engine.hands import Array
from ...library.workspace.offering import Offer, count_offers, offers_for
from ...library.workspace.reviewing import Review, review
from ...problems import counted
from ...proof.difference import one_in
from ...reports import figures
from ...reports.json.text import Json
from ...ruleset.lookup import RulesetText
from ..guard import Body, reply
from .job_routes import job_reply
from .jobs import Finished
from .state import WorkbenchState

_Short = Annotated[str, Field(max_length=200)]


class _SetHand(Body):
    key: str
    cards: _Short
    front: _Short


def _price_offers(
    sources: Sequence[RulesetText], saved: RulesetText, known: dict[Hashable, Array], progress: Progress
) -> Finished:
    return Finished(kept=count_offers(sources, saved, known, progress))


def offer_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts, prices = APIRouter(), workbench.drafts, workbench.prices

    def sources_of(key: str) -> tuple[RulesetText, RulesetText]:
        draft = drafts.open(key)
        return drafts.source_of(draft), drafts.source_of(draft, draft.saved)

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
            "hands": f"{counted(offer.hands, 'hand')}, 1 in {one_in(offer.hands):,}",
            "beaten": counted(offer.beaten, "hand") if offer.beaten else None,
            "drops": offer.drops,
            "price": price and figures.price_words(price),
        }

    @router.post("/draft/hand-rules")
    def hand_rules(body: _SetHand) -> Response:
        source, saved = sources_of(body.key)
        offers, found = offers_of(source, body), review(source, saved)
        is_face_up = found.draft is not None and found.draft.game.dealer_hand == "face up"
        player = figures.player_words(None) if is_face_up else "follows the saved way"
        listed = [shown(offer, found) for offer in offers]
        return reply({"offers": listed, "why_not": found.why_not, "player": player})

    @router.post("/jobs/price-hand-rules")
    def price_hand_rules(body: _SetHand) -> Response:
        def keep(finished: Finished) -> None:
            prices.add(finished.kept)
            finished.kept = None

        source, saved = sources_of(body.key)
        sources = [*(offer.source for offer in reversed(offers_of(source, body))), source]
        return job_reply(workbench.jobs.start(partial(_price_offers, sources, saved, prices.counted()), keep))

    return router
