"""The routes for a ruling on a disputed round. The server keeps nothing: a page's address holds its round."""

from typing import Annotated, Any

from fastapi import Response
from pydantic import Field, ValidationError

from ...engine.wager import ShiftLimits
from ...library.disputes import ruling_on
from ...library.round_files import read_form
from ...problems import PaigowError
from ...reports.builders.ruling import Occasion, ruling_name, ruling_report, verdict_words
from ...reports.json.text import Json
from ...reports.pages import page
from ...ruleset.versions import load_ruleset
from ...times import parse_time
from ..guard import Body, Short, printable
from .routing import Routes


class _Disputed(Body):
    """`round` has the keys of a round file."""

    rules: str
    round: dict[str, Any]
    at: Short = ""
    table: Short = ""
    dealer: Short = ""
    complaint: Annotated[str, Field(max_length=1000)] = ""
    minimum: Short = ""
    maximum: Short = ""


def dispute_routes(routes: Routes) -> None:
    def ruled(disputed: str) -> tuple[str, str, str]:
        """The verdict, the paper's name, and the paper."""
        try:
            body = _Disputed.model_validate_json(disputed)
        except ValidationError:
            raise PaigowError("bad-request", "This address does not hold a disputed round.") from None
        time = parse_time(body.at) if body.at else None
        if time is None and body.rules.startswith("versions:"):
            message = "Say when the round was dealt, since that decides which version applies."
            raise PaigowError("usage", message)
        ruleset = load_ruleset(routes.drafts.find(body.rules), time)
        limits = ShiftLimits(body.minimum.strip() or None, body.maximum.strip() or None)
        ruling = ruling_on(ruleset, read_form(ruleset.game.with_limits(limits), body.round))
        occasion = Occasion(time, body.table.strip(), body.dealer.strip(), body.complaint.strip())
        paper = page(ruling_report(ruleset, ruling, occasion, for_a_page=True))
        return verdict_words(ruling), ruling_name(occasion), paper

    @routes.post("/dispute")
    def dispute(disputed: str) -> Json:
        verdict, name, _ = ruled(disputed)
        return {"verdict": verdict, "name": name}

    @routes.get("/dispute/page")
    def paper(disputed: str) -> Response:
        *_, text = ruled(disputed)
        return printable(text)
