"""The route that settles a dispute."""

from fastapi import APIRouter, Response
from pydantic import Field

from ...auditing.dispute import Dispute
from ...cards import parse_hand
from ...engine.game import Game
from ...engine.settlement.views import Round
from ...engine.splits import Split
from ...library.rounds import WrittenRound, settle_dispute
from ...problems import cause_only
from ...reports.builders.round import paid_words, results, verdict_words
from ...reports.json.common import fields_json
from ...reports.json.rounds import dispute_json
from ...reports.json.text import Json
from ...ruleset.versions import load_ruleset
from ...wording.writer import words_for_hand
from ..guard import Body, reply
from .state import WorkbenchState


class _Disputed(Body):
    rules: str
    at: str = ""
    player_front: str
    player_back: str
    dealer_front: str
    dealer_back: str
    bet: str
    side_bets: dict[str, str] = Field(default_factory=dict)
    paid: str = ""


def dispute_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(), workbench.drafts

    @router.post("/dispute")
    def dispute(body: _Disputed) -> Response:
        ruleset = load_ruleset(drafts.find(body.rules), body.at or None)
        hands = f"{body.player_front} {body.player_back}", f"{body.dealer_front} {body.dealer_back}"
        written = WrittenRound(*hands, body.bet, body.player_front, side_bets=body.side_bets)
        found = settle_dispute(ruleset, written, body.dealer_front, body.paid or None)
        rules = {"ruleset": fields_json(ruleset.identity), "title": ruleset.title}
        return reply(_ruling(ruleset.game, found) | rules)

    return router


def _ruling(game: Game, found: Dispute) -> Json:
    """The sentences are those of the command's report."""
    dealt, due = found.as_dealt, found.due
    rule = words_for_hand(game, parse_hand([*due.dealer.front, *due.dealer.back]))
    rows = [
        {"name": "Dealer", "dealt": _side(dealt.dealer, []), "due": _side(due.dealer, [rule])},
        {"name": "Player", "dealt": _played(game, dealt), "due": _played(game, due)},
    ]
    return dispute_json(found) | {
        "rows": rows,
        "verdict": verdict_words(found),
        "paid_words": paid_words(found),
        "findings": [{"message": cause_only(finding.message)} for finding in found.findings],
    }


def _played(game: Game, played: Round) -> Json:
    return _side(played.player, [opening.text + rest for opening, rest in results(game, played)])


def _side(split: Split, lines: list[str]) -> Json:
    return {"split": fields_json(split), "lines": lines}
