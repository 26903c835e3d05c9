"""Numbers and stock sentences that several reports, and the workbench, share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from ..language import ENGLISH, Language
from ..money import dollars

if TYPE_CHECKING:
    from ..counting.odds import Odds
    from ..counting.prices.changes import EdgeChange, Price, SideEdgeChange
    from ..counting.prices.comparison import ComparedRuleset
    from ..counting.side_bets.odds import SideOdds
    from ..engine.game import Game
    from ..engine.settlement.views import SeatResult, SideResult
    from ..proof.pay_tables import PayTableChange
    from ..ruleset.loading import Identity

VERBS = {"win": "wins", "push": "pushes", "lose": "loses"}
ONE_SEAT_IN_A_CARD_ROOM = (
    "The dealer's hand is taken as the player-dealer's, with a stake that covers the bet."
)


def percent(fraction: Fraction | float) -> str:
    return f"{float(fraction) * 100:.4f}%"


def share(part: int, whole: int) -> str:
    """A percentage that never rounds a few hands down to nothing.

    >>> share(1128, 154143080), share(4, 154143080)
    ('0.0007%', '<0.0001%')
    """
    return "<0.0001%" if 0 < part * 1_000_000 < whole else percent(part / whole)


def signed(amount: Decimal) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def price_words(price: Price | EdgeChange, language: Language = ENGLISH) -> str:
    """What a change is worth per $1,000,000. Never $0.00 for what is only small."""
    return signed(price.per_million) if price.per_million or not price.points else language.say("prices.tiny")


def edge_change_words(change: EdgeChange, language: Language = ENGLISH) -> str:
    """The price of a change, and how far rounding can move it."""
    say, worths = language.say, [at.per_million for at in change.by_bet]
    edge = say("prices.main-edge" if change.side_bets else "prices.house-edge")
    depends_on_bet = any(worth != change.per_million for worth in worths)
    # Where the house never banks, what a player loses is not all the house's.
    whose = "" if change.a.house_banks and change.b.house_banks else "-for-player"
    edge, basis = say("prices.players-loss") if whose else edge, edge_basis([change.a, change.b], language)
    if change.points:
        size = {"points": f"{abs(float(change.points)):.6f}", "amount": dollars(abs(change.per_million))}
        effect = say(f"prices.{'rises' if change.points > 0 else 'falls'}{whose}", edge=edge, **size)
    else:
        effect = say("prices.same" if depends_on_bet else "prices.unchanged", edge=edge)
    if not depends_on_bet:
        return language.paragraph([language.sentence(effect), basis])
    has_fees = change.a.fees_at or change.b.fees_at
    if change.a.bet:
        lead = say("prices.at-a-bet", bet=dollars(change.a.bet), effect=effect)
    elif has_fees:
        lead = language.sentence(effect)
    else:
        lead = say("prices.before-rounding", effect=effect)
    spread = say(
        "prices.by-size" if has_fees or whose else "prices.with-rounding",
        least=signed(min(worths)),
        most=signed(max(worths)),
    )
    return language.paragraph([lead, spread, basis])


def rounding_words(bet: Decimal | None, language: Language = ENGLISH) -> str:
    return language.say("prices.rounded", bet=dollars(bet)) if bet else language.say("prices.unrounded")


def counted_split_words(*games: Game, language: Language = ENGLISH) -> str:
    """Which split a count takes, if any of these ways permits two."""
    return language.say("prices.first-split") if any(game.way.has_permissions for game in games) else ""


def banking_words(game: Game) -> str:
    taker = "and" if game.copies == "banker" else "who"
    return f"The player banks, alone against the dealer, {taker} takes the copies."


def opponent_in(*counted: Odds | ComparedRuleset) -> str:
    """Whose hand the player's is compared with, in all of these."""
    return "dealer" if any(odds.house_banks for odds in counted) else "player-dealer"


def player_words(
    player: Identity | None,
    language: Language = ENGLISH,
    *,
    best_play: bool = False,
    opponent: str = "dealer",
) -> str:
    if player:
        return language.say("prices.follows", way=f"{player.id} {player.version}")
    holder = language.say(f"conditions.{opponent}")
    return (
        language.say("prices.best-play") if best_play else language.say("prices.sees-dealer", holder=holder)
    )


def players_words(
    change: EdgeChange,
    names: tuple[str, str],
    language: Language = ENGLISH,
    known: Mapping[Identity, str] | None = None,
) -> str:
    """Whom a change is priced against. `known` has what the paper calls its own rulesets."""

    def plays(player: Identity | None) -> str:
        if player and known and player in known:
            return language.say("prices.follows", way=known[player])
        return player_words(player, language, opponent=opponent_in(change.a, change.b))

    a, b = plays(change.a.player), plays(change.b.player)
    if a == b:
        return language.say("prices.player", plays=a)
    return language.say("prices.two-players", a=names[0], b=names[1], a_plays=a, b_plays=b)


def side_change_words(change: SideEdgeChange, names: tuple[str, str], language: Language = ENGLISH) -> str:
    a, b = change.a, change.b
    is_as_set = any(odds and odds.house_edge_by_way is not None for odds in (a, b))
    play = language.say("prices.sets-for-it") if is_as_set else ""

    def both(key: str, old: Fraction, new: Fraction, **gaps: str) -> str:
        return language.say(key, a=names[0], b=names[1], a_edge=percent(old), b_edge=percent(new), **gaps)

    if a and b and change.per_million is not None:
        said = [both("prices.side-edges", a.house_edge, b.house_edge, amount=signed(change.per_million))]
        if a.envy_worth != b.envy_worth:
            said.append(both("prices.side-envy", a.envy_worth, b.envy_worth))
        if change.by_bet:
            said.append(language.say("prices.side-varies"))
        if a.table_cap or b.table_cap:
            said.append(language.say("prices.table-cap"))
        return language.paragraph([*said, play])
    offered = [(name, odds) for name, odds in zip(names, (a, b), strict=True) if odds]
    only = (
        language.say("prices.side-only", name=name, edge=percent(odds.house_edge)) for name, odds in offered
    )
    return language.paragraph([*only, play])


def side_edge_basis(odds: SideOdds) -> str:
    """What a side bet's edge assumes of its player."""
    play = "however the hand is set" if odds.house_edge_by_way is None else "with every hand set for this bet"
    return f"{play}{', and without envy' if odds.envy_from else ''}"


def main_bet_words(seat: SeatResult) -> str:
    """What became of a seat's main bet, as in "$70.00 wins, with $40.00 in action"."""
    if seat.bet is None or not seat.in_action:
        return f"{dollars(seat.came_back)} comes back, as the stake does not reach it"
    result = f"{dollars(seat.bet)} {VERBS[seat.outcome]}"
    if seat.came_back and seat.outcome != "push":
        result += f", with {dollars(seat.in_action)} in action"
    return result + commission_words(seat)


def commission_words(seat: SeatResult) -> str:
    return f", less {dollars(seat.commission)} commission" if seat.commission else ""


def edge_basis(counted: Sequence[Odds | ComparedRuleset], language: Language = ENGLISH) -> str:
    """What these edges of main bets hold of fees, banks and waived commission. Most games need no words."""
    say, at = language.say, dict.fromkeys(dollars(odds.fees_at) for odds in counted if odds.fees_at)
    said = [say("prices.with-fees", bets=language.listing(at, "and"))] if at else []
    if not all(odds.house_banks for odds in counted):
        said.append(say("prices.card-room"))
    if any(odds.house_edge_waived is not None for odds in counted):
        edges = [
            odds.house_edge if odds.house_edge_waived is None else odds.house_edge_waived for odds in counted
        ]
        said.append(say("prices.waived", edges=language.listing(map(percent, edges), "and")))
    return language.paragraph(said)


def pay_table_words(change: PayTableChange, language: Language = ENGLISH) -> str:
    if change.differing is None or change.total is None:
        return language.say("prices.uncountable")
    counts = {"differing": f"{change.differing:,}", "total": f"{change.total:,}"}
    return language.say(f"prices.paid-{change.unit}", share=share(change.differing, change.total), **counts)


def side_words(side: SideResult) -> str:
    if side.line is None:
        return "loses"
    pay = "a push" if side.pays == "push" else f"pays {side.pays}"
    return f"{side.line}, {pay}{', cut to the cap' if side.capped else ''}"
