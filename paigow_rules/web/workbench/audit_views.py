"""What the page is told about an audit and one of its rounds."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from ...auditing.exhibits import Exhibit, LoggedHand, as_due
from ...auditing.findings import Audit, Finding
from ...engine.game import Game
from ...engine.settlement.views import SeatResult
from ...engine.splits import Split
from ...library.workspace.findings import FindingsFile
from ...logs.values import seat_key
from ...money import dollars
from ...problems import cause_only
from ...reports.builders import audit as words
from ...reports.exports import file_stem
from ...reports.figures import side_words
from ...reports.json.common import fields_json
from ...reports.json.rounds import audit_json, finding_json
from ...reports.json.text import Json
from ...wording.writer import words_for_hand
from ..notices import notice, with_cells_named

_Money = int | Decimal | None

_MOST_CHOICES = 500
_OUTCOMES = {"win": "Wins", "push": "Pushes", "lose": "Loses"}


@dataclass(frozen=True)
class Audited:
    """What the server keeps of an audit. The findings are in the `store`, and not in the `summary`."""

    summary: Audit
    store: FindingsFile


def summary(audit: Audit) -> Json:
    totals = {
        "code": audit.by_code,
        "rule": audit.by_rule,
        "dealer_id": audit.by_dealer,
        "table": audit.by_table,
    }
    return audit_json(audit) | {
        "findings": len(audit.findings),
        "headline": words.headline_words(audit),
        "size": words.size_words(audit),
        "file_stem": file_stem(audit),
        "days": words.period_words(audit),
        "cost": words.cost_words(audit) if audit.findings else None,
        "voids": words.void_words(audit),
        "options_words": words.options_words(audit),
        "causes": list(map(notice, audit.causes)),
        "gaps": list(map(notice, [*audit.not_checked, *words.other_warnings(audit)])),
        "totals": [
            {"title": title, "meaning": meaning, "head": table.head, "rows": table.rows}
            for title, meaning, table in words.totals_tables(audit)
        ],
        "reading": list(
            map(notice, filter(None, [*audit.read_as, words.passed_over_words(audit.passed_over)]))
        ),
        "choices": {
            name: [[total.name, total.findings] for total in group if total.name and total.findings][
                :_MOST_CHOICES
            ]
            for name, group in totals.items()
        },
    }


def finding(found: Finding) -> Json:
    place = {"place": words.place_words(found), "lines": words.line_words(found) if found.line else None}
    return finding_json(found) | place | {"message": with_cells_named(cause_only(found.message))}


def exhibit(game: Game | None, logged: Exhibit) -> Json:
    """A row for the dealer, and one for each seat. `due` is None where it can't be told."""
    has_seats = any(hand.cards for hand in logged.hands)
    table = as_due(game, logged) if game and has_seats else None
    seats = {seat.seat: seat for seat in table.seats} if table else {}
    rows = []
    if game and logged.dealer and not (game.is_card_room and table and table.banker is not None):
        why = [words_for_hand(game, logged.dealer)]
        why += (
            [f"The main bet pushes, because {table.push_reason}."] if table and table.automatic_push else []
        )
        right = _side(game.named(game.set_rightly(logged.dealer)), why)
        rows.append(_row("Dealer", _side(_as_set(game, logged.dealer), []), right))
        if not has_seats:
            return {"rows": rows}
    for at, hand in enumerate(logged.hands):
        seat = seat_key(hand.seat)
        name = f"Seat {seat}" if seat.isdecimal() else hand.seat or "Player"
        name += ", banking" if hand.banks else ""
        if game and hand.cards and at in seats:
            due = _side(seats[at].split, _due_words(game, logged, hand, seats[at]))
            rows.append(_row(name, _side(_as_set(game, hand.cards), _logged_words(game, hand)), due))
        else:
            state = "is void" if hand.is_void else "could not be checked"
            cells = [f"Line {hand.line} {state}.", *filter(None, hand.cells)]
            rows.append(_row(name, _side(None, cells), None))
    return {"rows": rows}


def _row(name: str, dealt: Json, due: Json | None) -> Json:
    return {"name": name, "dealt": dealt, "due": due}


def _side(split: Split | None, lines: list[str]) -> Json:
    return {"split": split and fields_json(split), "lines": lines}


def _as_set(game: Game, cards: list[int]) -> Split:
    return game.named(game.as_set(cards[:2], cards[2:]))


def _main_words(outcome: str | None, bet: _Money, commission: _Money, back: _Money) -> str:
    if not (outcome or bet):
        return "The log has no bet or result."
    words = _OUTCOMES[outcome] if outcome else "Bets"
    if bet:
        words += f" on {dollars(bet)}" if outcome else f" {dollars(bet)}"
    if commission:
        words += f", with {dollars(commission)} commission"
    return f"{words}." if back is None else f"{words}; {dollars(back)} back."


def _logged_words(game: Game, hand: LoggedHand) -> list[str]:
    bet, back = hand.bet, hand.returned
    if hand.banks:
        main = (
            "The log has no net." if back is None else f"Nets {dollars(back - (bet or 0))} as {game.banker}."
        )
    else:
        main = _main_words(hand.outcome, bet, hand.commission, back)
    sides = [
        f"{game.side_bets[name].title if name in game.side_bets else name}, {dollars(stake)}: "
        + ("no return is logged." if returned is None else f"{dollars(returned)} back.")
        for name, (stake, returned) in hand.side_bets.items()
    ]
    return [main, *sides]


def _due_words(game: Game, logged: Exhibit, hand: LoggedHand, seat: SeatResult) -> list[str]:
    if hand.banks and any(not other.banks and not (other.cards and other.bet) for other in logged.hands):
        main = "What the bank should net is not known, since a seat's cards or bet are not."
    elif hand.banks:
        main = f"Nets {dollars(seat.main_net)} as {game.banker}."
    elif seat.foul and game.foul == "refused":
        main = "A foul, which should have been set again."
    else:
        main = _main_words(seat.outcome, seat.bet, seat.commission, seat.returned if seat.bet else None)
        main += f" The stake leaves {dollars(seat.came_back)} of the bet unsettled." if seat.came_back else ""
    main += f" The fee, {dollars(seat.fee)}, is apart." if seat.fee and (hand.banks or seat.bet) else ""
    sides = [
        f"{side.title}, {dollars(side.bet)}: {side_words(side)}; "
        f"{dollars(side.returned + (side.envy or 0))} back"
        + (f", with {dollars(side.envy)} envy." if side.envy else ".")
        for side in seat.side_bets
    ]
    return [main, *sides]
