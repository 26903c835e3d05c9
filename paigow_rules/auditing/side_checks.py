"""Check one round's side bets against the ledger."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..engine.side_bet import MeterShare, SideBet
from ..engine.wager import MOST_SEATS
from ..logs.columns import side_columns
from ..money import dollars
from .batches import known
from .checks import RoundCheck
from .findings import Fault
from .unlisted import UNSEEN_ENVY, unseen_envy


class SideCheck:
    """The faults in one side bet of a round. Only the `meters` that are named have a known value."""

    def __init__(self, main: RoundCheck, name: str, meters: Collection[str]) -> None:
        self.game, self.batch, self.number, self.name, self.meters = (
            main.game,
            main.batch,
            main.number,
            name,
            meters,
        )
        self.dues, (self.bets, self.paid) = main.due.side_bets, main.batch.side_bets[name]

    def faults(self, row: int) -> Iterator[Fault]:
        batch, name = self.batch, self.name
        bet, paid, side_bet = known(self.bets[row]), known(self.paid[row]), self.game.side_bets.get(name)
        is_unread = any(bad.column == side_columns(name)[0] for bad in batch.bad_cells.get(row, ()))
        if is_unread or not batch.playable[row]:
            return
        if bet and side_bet is None:
            yield Fault(row, "bet-limit", f"{dollars(bet)} is bet on {name}, which these rules don't offer.")
        elif bet and side_bet:
            if limit := side_bet.limits.fault(bet, name):
                yield Fault(row, "bet-limit", limit)
            if batch.is_unsure[self.number] and self._may_get_envy(side_bet, row):
                batch.partly_checked[row] = True
            if paid is not None and paid != self.dues[name].returned[row]:
                yield from self._wrong_pay(side_bet, row, bet, paid)
        elif paid:
            message = f"{dollars(paid)} is returned on {name}, with no bet on it."
            yield Fault(row, "wrong-side-pay", message, {row: paid})

    def _wrong_pay(self, side_bet: SideBet, row: int, bet: int, paid: int) -> Iterator[Fault]:
        batch, number = self.batch, self.number
        index, envy, returned = (int(column[row]) for column in self.dues[self.name])
        hit = side_bet.hit(index)
        result = f"is {hit.name}, which pays {hit.pays}" if hit.lines else "loses"
        start = f"{side_bet.title}, on {dollars(bet)}, {result}"
        is_metered, is_capped = self._wins_an_unknown_meter(self.name, row), side_bet.table_cap and hit.lines
        least_due = returned - envy if batch.is_unsure[number] else returned
        may_be_envy = paid >= least_due and self._may_get_envy(side_bet, row)
        fits_envy = may_be_envy and paid - returned in unseen_envy(self.game, side_bet, batch, row)
        if is_metered and paid <= bet + envy:
            yield Fault(row, "wrong-side-pay", f"{start}, and only {dollars(paid)} was returned.")
        elif is_metered or (is_capped and paid >= bet and self._cap_is_in_doubt()):
            batch.partly_checked[row] = True
        elif fits_envy and self._all_got_more(side_bet):
            batch.excuse(row, UNSEEN_ENVY)
        elif may_be_envy and not batch.has_every_seat[number]:
            batch.partly_checked[row] = True
        else:
            with_envy = f"With {dollars(envy)} of envy, it" if envy else "It"
            message = f"{start}. {with_envy} returns {dollars(returned)}, not {dollars(paid)}."
            if fits_envy:
                message += " That could be envy for a seat that the log leaves out,"
                message += " but another seat got no such envy."
            elif may_be_envy and paid - returned in unseen_envy(self.game, side_bet, batch, row, MOST_SEATS):
                message += (
                    " It is right only if the log leaves out two or more seats whose hands earned envy."
                )
            if side_bet.table_cap and hit.lines:
                message += (
                    f" The table cap of {dollars(side_bet.table_cap)} is shared among the wins in the log."
                )
            yield Fault(row, "wrong-side-pay", message, {row: paid - returned})

    def _may_get_envy(self, side_bet: SideBet, row: int) -> bool:
        return side_bet.has_envy and self.bets[row] >= max(side_bet.envy_from, 1)

    def _all_got_more(self, side_bet: SideBet) -> bool:
        """Whether no seat that gets envy was paid just what the round's rows earn it."""
        return not any(
            self._may_get_envy(side_bet, row) and self.paid[row] == self.dues[self.name].returned[row]
            for row in self.batch.rows_of(self.number)
        )

    def _wins_an_unknown_meter(self, name: str, row: int) -> bool:
        pays = [line.pays for line in self.game.side_bets[name].hit(int(self.dues[name].line[row])).lines]
        return any(isinstance(pay, MeterShare) and pay.meter not in self.meters for pay in pays)

    def _cap_is_in_doubt(self) -> bool:
        """Whether wins whose size the log does not show may share the table's cap."""
        return not self.batch.has_every_seat[self.number] or any(
            bets[row] > 0 and self._wins_an_unknown_meter(name, row)
            for name, (bets, _) in self.batch.side_bets.items()
            if name in self.game.side_bets
            for row in self.batch.rows_of(self.number)
        )
