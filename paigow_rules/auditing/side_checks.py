"""Check one round's side bets against the ledger."""

from __future__ import annotations

from collections.abc import Collection

from ..engine.game import Game
from ..engine.side_bet import MeterShare, SideBet
from ..logs.columns import side_columns
from ..money import dollars
from .batches import Played, known
from .expected import Due
from .findings import Fault


def side_faults(
    game: Game, played: Played, due: Due, rows: list[int], meters: Collection[str]
) -> list[Fault]:
    """The faults in some rows' side bets. Only the `meters` that are named have a known value."""
    faults = []
    for row in rows:
        for name, (bets, returns) in played.side_bets.items():
            bet, paid, side_bet = known(bets[row]) or 0, known(returns[row]), game.side_bets.get(name)
            if any(bad.column == side_columns(name)[0] for bad in played.bad_cells.get(row, ())):
                continue
            if bet and side_bet is None:
                message = f"{dollars(bet)} is bet on {name}, which these rules don't offer."
                faults.append(Fault(row, "bet-limit", message))
            elif bet and side_bet:
                if limit := side_bet.limits.fault(bet, name):
                    faults.append(Fault(row, "bet-limit", limit))
                if played.is_unsure[played.round[row]] and _may_get_envy(side_bet, bet):
                    played.partly_checked[row] = True
                if paid not in (None, due.side_bets[name].returned[row]):
                    faults += _wrong_pay(game, side_bet, played, due, row, bet, paid or 0, meters)
            elif paid:
                message = f"{dollars(paid)} is returned on {name}, with no bet on it."
                faults.append(Fault(row, "wrong-side-pay", message, {row: paid}))
    return faults


def unseen_envy(game: Game, side_bet: SideBet, played: Played, row: int) -> set[int]:
    """The envy that a seat left out of a row's round could have earned. A full table leaves none out."""
    has_room = len(played.rows_of(played.round[row])) < game.seats
    return {line.envy for line in side_bet.lines if line.envy and has_room}


def _all_got_more(side_bet: SideBet, played: Played, due: Due, number: int) -> bool:
    """Whether no seat that gets envy was paid just what the round's rows earn it."""
    (bets, paid), returned = played.side_bets[side_bet.id], due.side_bets[side_bet.id].returned
    return not any(
        bets[row] > 0 and _may_get_envy(side_bet, bets[row]) and paid[row] == returned[row]
        for row in played.rows_of(number)
    )


def _may_get_envy(side_bet: SideBet, bet: int) -> bool:
    return side_bet.has_envy and bet >= side_bet.envy_from


def _is_from_an_unknown_meter(side_bet: SideBet, hit: int, meters: Collection[str]) -> bool:
    pays = [line.pays for line in side_bet.hit(hit).lines]
    return any(isinstance(pay, MeterShare) and pay.meter not in meters for pay in pays)


def _cap_is_in_doubt(game: Game, played: Played, due: Due, number: int, meters: Collection[str]) -> bool:
    """Whether a round may have wins that share the table's cap, and whose size the log does not show."""
    return not played.has_every_seat[number] or any(
        bets[row] > 0
        and _is_from_an_unknown_meter(game.side_bets[name], int(due.side_bets[name].line[row]), meters)
        for name, (bets, _) in played.side_bets.items()
        if name in game.side_bets
        for row in played.rows_of(number)
    )


def _wrong_pay(
    game: Game,
    side_bet: SideBet,
    played: Played,
    due: Due,
    row: int,
    bet: int,
    paid: int,
    meters: Collection[str],
) -> list[Fault]:
    index, envy, returned = (int(column[row]) for column in due.side_bets[side_bet.id])
    hit = side_bet.hit(index)
    result = f"is {hit.name}, which pays {hit.pays}" if hit.lines else "loses"
    start = f"{side_bet.title}, on {dollars(bet)}, {result}"
    if _is_from_an_unknown_meter(side_bet, index, meters):
        if paid > bet + envy:
            played.partly_checked[row] = True
            return []
        return [Fault(row, "wrong-side-pay", f"{start}, and only {dollars(paid)} was returned.")]
    number = played.round[row]
    if (
        side_bet.table_cap
        and hit.lines
        and paid >= bet
        and _cap_is_in_doubt(game, played, due, number, meters)
    ):
        played.partly_checked[row] = True
        return []
    least_due = returned - envy if played.is_unsure[number] else returned
    may_be_envy = paid >= least_due and _may_get_envy(side_bet, bet)
    fits_envy = may_be_envy and paid - returned in unseen_envy(game, side_bet, played, row)
    if fits_envy and _all_got_more(side_bet, played, due, number):
        played.partly_checked[row] = played.has_unseen_envy[row] = True
        return []
    if may_be_envy and not played.has_every_seat[number]:
        played.partly_checked[row] = True
        return []
    with_envy = f"With {dollars(envy)} of envy, it" if envy else "It"
    message = f"{start}. {with_envy} returns {dollars(returned)}, not {dollars(paid)}."
    if fits_envy:
        message += (
            " That could be envy for a seat that the log leaves out, but another seat got no such envy."
        )
    if side_bet.table_cap and hit.lines:
        message += f" The table cap of {dollars(side_bet.table_cap)} is shared among the wins in the log."
    return [Fault(row, "wrong-side-pay", message, {row: paid - returned})]
