"""The routes that take a pay table as a felt words it, and give its odds."""

from typing import Annotated

from pydantic import Field

from ...cards import names
from ...counting.side_bets.odds import LineOdds, SideOdds
from ...designing.design import Design
from ...editing.felt import FeltLine, felt_lines
from ...engine.side_bet import PayLine
from ...language import ENGLISH
from ...library.designing import design_pays
from ...library.workspace.drafts import Draft
from ...library.workspace.pay_lines import PayLines
from ...library.workspace.pay_tables import OtherMeaning, PayTable, draft_bet, pay_tables
from ...money import dollars
from ...problems import cause_only, counted
from ...reports.builders import design as design_words
from ...reports.figures import percent, side_edge_basis
from ...reports.json.text import Json
from ...ruleset.build_side_bets import MOST_LINES
from ..guard import Short
from .parameters import Opened
from .routing import Routes

_Felt = Annotated[str, Field(max_length=10_000)]
_Pays = Annotated[dict[Short, Short], Field(max_length=MOST_LINES)]
_Lines = Annotated[list[Short], Field(max_length=MOST_LINES)]


def pay_table_routes(routes: Routes) -> None:
    drafts = routes.drafts

    @routes.step("pay-line")
    def add_line(draft: Draft, side_bet: Short, name: Short, pays: Short) -> str:
        return PayLines(drafts.outline_of(draft), side_bet).added(FeltLine(name, pays, ""))

    @routes.step("pay-table")
    def add_table(draft: Draft, side_bet: Short, title: Short, felt: _Felt) -> str:
        return PayLines(drafts.outline_of(draft), side_bet).begun(title, felt_lines(felt))

    @routes.step("pays")
    def take_pays(draft: Draft, side_bet: Short, pays: _Pays) -> str:
        return PayLines(drafts.outline_of(draft), side_bet).repriced(pays)

    @routes.post("/draft/design")
    def offer_tables(draft: Opened, side_bet: Short, edge: Short, top: Short, held: _Lines) -> Json:
        game, bet = draft_bet(*drafts.sources_of(draft), side_bet)
        return _offer(design_pays(game, bet, f"{edge.strip().removesuffix('%')}%", held, top.strip()))

    @routes.get("/draft/pay-tables")
    def odds(draft: Opened) -> Json:
        tables = {name: _table(table) for name, table in pay_tables(*drafts.sources_of(draft)).items()}
        return {"revision": draft.revision, "tables": tables}


def _offer(design: Design) -> Json:
    """Each of the `tables` has only the pays that it changes."""
    now, names = design.now.pays, [name for group in design.order for name in group]
    return {
        "verdict": design_words.verdict(design),
        "basis": design_words.basis(design),
        "figures": design_words.figures(design),
        "lines": [
            {"name": name, "pays": [now[name], *(table.pays[name] for table in design.tables)]}
            for name in names
        ],
        "tables": [table.changes_from(design.now) for table in design.tables],
    }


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
    basis = f"For a player who bets {dollars(odds.bet)}, {side_edge_basis(odds)}.{varies}{meters}{hits}"
    if odds.house_edge_by_way is None:
        return basis
    return f"{basis} {ENGLISH.say('prices.by-the-way', edge=percent(odds.house_edge_by_way))}"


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
