"""A round of a log, kept so that it can be shown as it was dealt, and as it should have been."""

from __future__ import annotations

from typing import NamedTuple

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.outcomes import OUTCOMES
from ..engine.settlement.views import Bank, Seat, Table, settle_table
from ..engine.wager import MAIN, Outcome
from ..logs.blocks import SHEET
from ..logs.columns import CARDS
from ..logs.sheets import UNCALCULATED
from .batches import Batch, known


class LoggedHand(NamedTuple):
    """One seat as the log has it. Cards have the front first, and money is in cents.

    What the log lacks is None. `cards` are None if the row can't be checked, or has no player;
    `cells` are then the four hands, as they were written.
    """

    line: int
    seat: str
    cards: list[int] | None
    cells: list[str]
    banks: bool
    bet: int | None
    outcome: Outcome | None
    commission: int | None
    returned: int | None
    side_bets: dict[str, tuple[int, int | None]]
    is_void: bool = False


class Exhibit(NamedTuple):
    """One round as the log has it. `version` is its ruleset's index; `hands` are in order of settling."""

    sheet: str
    version: int
    dealer: list[int] | None
    dealer_bet: int | None
    co_bank: bool
    hands: list[LoggedHand]
    stake: int | None = None


def exhibit_of(batch: Batch, number: int, version: int, returned: Array) -> Exhibit:
    rows = batch.rows_of(number)
    first = next((row for row in rows if batch.playable[row]), rows[0])
    return Exhibit(
        batch.block.cell(SHEET, first),
        version,
        batch.dealer[:, first].tolist() if batch.playable[first] or batch.setting_only[first] else None,
        known(batch.dealer_bet[first]),
        bool(batch.co_bank[first]),
        [_hand(batch, row, known(returned[row])) for row in sorted(rows, key=batch.order.__getitem__)],
        known(batch.stake_of_bank[first]),
    )


def as_due(game: Game, exhibit: Exhibit) -> Table | None:
    """The round settled with the house way's splits, less any unreadable seat. An unknown bet is 0."""
    if exhibit.dealer is None:
        return None
    seats, bank = [], None
    for at, hand in enumerate(exhibit.hands):
        if hand.cards:
            split = game.as_set(hand.cards[:2], hand.cards[2:])
            bets = {name: bet for name, (bet, _) in hand.side_bets.items() if name in game.side_bets}
            if hand.banks:
                bank = Bank(at, exhibit.dealer_bet or 0, exhibit.co_bank, exhibit.stake, 0)
                split = game.set_rightly(hand.cards) if exhibit.co_bank or game.is_card_room else split
            seats.append(Seat(at, split, bets if hand.banks else {MAIN: hand.bet or 0} | bets))
    return settle_table(game, seats, game.set_rightly(exhibit.dealer), bank)


def _hand(batch: Batch, row: int, returned: int | None) -> LoggedHand:
    outcome, playable = known(batch.outcome[row]), batch.playable[row]
    return LoggedHand(
        batch.block.lines[row],
        batch.block.cell("seat", row).replace(UNCALCULATED, ""),
        batch.player[:, row].tolist() if playable else None,
        [] if playable else [batch.block.cell(name, row).replace(UNCALCULATED, "") for name in CARDS],
        bool(batch.banker[row] == row),
        known(batch.bet[row]),
        None if outcome is None else OUTCOMES[outcome],
        known(batch.commission[row]),
        returned,
        {
            name: (int(bets[row]), known(returns[row]))
            for name, (bets, returns) in batch.side_bets.items()
            if bets[row] > 0
        },
        bool(batch.void[row]),
    )
