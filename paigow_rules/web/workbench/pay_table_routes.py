"""The routes that take a pay table as a felt words it, and give its odds."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from ...cards import names
from ...counting.side_bets.odds import LineOdds, SideOdds
from ...editing.felt import FeltLine, felt_lines
from ...editing.outline import Outline
from ...engine.side_bet import PayLine
from ...library.workspace.pay_lines import PayLines
from ...library.workspace.pay_tables import OtherMeaning, PayTable, pay_tables
from ...money import dollars
from ...problems import cause_only, counted
from ...reports.figures import percent, side_edge_basis
from ...reports.json.text import Json
from ..guard import Body, reply
from . import views
from .state import WorkbenchState

_Short = Annotated[str, Field(max_length=200)]


class _Edit(Body):
    key: str
    revision: str
    side_bet: _Short


class _NewLine(_Edit):
    name: _Short
    pays: _Short


class _NewTable(_Edit):
    title: _Short
    felt: Annotated[str, Field(max_length=10_000)]


def pay_table_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(prefix="/draft"), workbench.drafts

    @router.post("/pay-line")
    def add_line(body: _NewLine) -> Response:
        def added(outline: Outline) -> str:
            return PayLines(outline, body.side_bet).added(FeltLine(body.name, body.pays, ""))

        return reply(views.draft(drafts, drafts.edit(body.key, body.revision, added)))

    @router.post("/pay-table")
    def add_table(body: _NewTable) -> Response:
        def begun(outline: Outline) -> str:
            return PayLines(outline, body.side_bet).begun(body.title, felt_lines(body.felt))

        return reply(views.draft(drafts, drafts.edit(body.key, body.revision, begun)))

    @router.get("/pay-tables")
    def odds(key: str) -> Response:
        draft = drafts.open(key)
        tables = pay_tables(drafts.source_of(draft), drafts.source_of(draft, draft.saved))
        shown = {name: _table(table) for name, table in tables.items()}
        return reply({"revision": draft.revision, "tables": shown})

    return router


def _table(table: PayTable) -> Json:
    if (odds := table.odds) is None:
        return {"why_not": cause_only(str(table.why_not)), "lines": [], "meanings": []}
    return {
        "edge": percent(odds.house_edge),
        "favours_the_player": odds.house_edge < 0,
        "basis": _basis(odds),
        "lines": list(map(_line, odds.lines)),
        "meanings": list(map(_meaning, table.other_meanings)),
    }


def _basis(odds: SideOdds) -> str:
    varies = " It differs at other bets." if odds.by_bet else ""
    meters = " The meters are as set here." if odds.meters else ""
    hits = f" Some line fits {float(odds.hit_rate):.2%} of the time."
    return f"For a player who bets {dollars(odds.bet)}, {side_edge_basis(odds)}.{varies}{meters}{hits}"


def _line(line: LineOdds) -> str:
    if not line.probability:
        return "It never pays."
    one_in = float(1 / line.probability)
    return (
        f"1 in {one_in:,.{0 if one_in >= 10 else 1}f}; gives back {percent(line.share_of_return)} of the bet."
    )


def _meaning(other: OtherMeaning) -> Json:
    player, dealer = other.example or ([], [])
    return {
        "at": other.at,
        "when": other.when,
        "reading": other.reading,
        "differing": counted(other.differing, other.unit),
        "player": names(player),
        "dealer": names(dealer),
        "now": _pay(other.now),
        "then": _pay(other.then),
        "edge": percent(other.house_edge),
    }


def _pay(line: PayLine | None) -> str:
    return f"{line.pays}, as {line.name}" if line else "nothing"
