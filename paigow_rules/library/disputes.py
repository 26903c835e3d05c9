"""Rule on a disputed round, of one seat or of a whole table, from cards and money as people write them."""

from __future__ import annotations

from dataclasses import replace

from ..auditing.dispute import UNNUMBERED, DealtRound, Dispute, Ruling, rule_on
from ..cards import Cards, parse_deal
from ..engine.settlement.views import Round, Seat, settle
from ..engine.wager import MAIN
from ..money import Amount, parse_cents
from ..problems import Message, PaigowError, Remedy, listing
from ..ruleset.loading import LoadedRuleset
from .rounds import WrittenRound, accept_side_bets, chosen_split, meters_not_given, staked


def one_seat(
    ruleset: LoadedRuleset, written: WrittenRound, dealer_front: Cards | None, paid: Amount | None
) -> DealtRound:
    """A dealer's front or a pay that is not given is taken to have been right."""
    mine, theirs = parse_deal(written.player, written.dealer)
    game = ruleset.game.with_limits(written.limits).with_meters(written.meters)
    bets = {MAIN: staked(game.wager.limits, written.bet, any_size=True)}
    bets |= accept_side_bets(game, written.side_bets, any_size=True)
    seat = Seat(UNNUMBERED, chosen_split(game, mine, written.front, "The player's front"), bets)
    dealer = chosen_split(game, theirs, dealer_front, "The dealer's front")
    cents = {} if paid is None else {UNNUMBERED: parse_cents(paid, "The amount paid")}
    return DealtRound(game, [seat], dealer, None, cents, frozenset(written.meters))


def ruling_on(ruleset: LoadedRuleset, dealt: DealtRound) -> Ruling:
    """A jackpot is refused unless its meter was given, since the ruleset's value is not the table's."""
    ruling = rule_on(dealt, ruleset.identity)
    sides = [side for seat in ruling.due.seats for side in seat.side_bets]
    if missing := meters_not_given(dealt.game, sides, dealt.meters):
        cause = (
            f"A hand wins from the meter {listing(missing, 'and')}, "
            "so the ruling needs what that meter showed when the round was dealt."
        )
        remedy = Remedy("Give it", "--meter", (f"{next(iter(missing))}=AMOUNT",))
        raise PaigowError("missing-meter", Message(cause, remedy))
    return ruling


def as_dispute(ruling: Ruling) -> Dispute:
    """The ruling on a table of one seat, as the library gives it."""

    def played(dealt: DealtRound) -> Round:
        return settle(dealt.game, dealt.seats[0].hand, dealt.dealer, dealt.seats[0].bets)

    (account,), right = ruling.accounts, ruling.right
    by_way = replace(right, dealer=right.game.set_rightly(right.dealer.cards))
    return Dispute(played(by_way), played(ruling.dealt), account.paid, account.difference, ruling.findings)
