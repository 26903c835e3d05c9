"""A game's exact odds: the main bet, and each side bet line by line."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ...counting.odds import Odds
from ...counting.side_bets.odds import EdgeAtBet, SideOdds
from ...engine.game import Game
from ...language import ENGLISH
from ...money import dollars, to_cents
from ...problems import Message, Remedy
from ...ruleset.loading import LoadedRuleset
from ..blocks import Bar, Blocks, Facts, Paragraph, Report, Section, Span, Table, Text, Tiles
from ..figures import (
    banking_words,
    counted_split_words,
    edge_basis,
    opponent_in,
    percent,
    player_words,
    share,
    side_edge_basis,
)
from .card_room import card_room_section
from .parts import which_rules

_ADDING_UP = (
    "One line of each group can pay on the same deal. The stake comes back once, and is in the return of "
    "the first of them."
)


def odds_report(ruleset: LoadedRuleset, odds: Odds) -> Report:
    title = ruleset.title
    return Report(_body(ruleset, odds), title=title, kind="Pai Gow Poker odds", name=f"{title}: odds")


def _body(ruleset: LoadedRuleset, odds: Odds) -> Blocks:
    who = f"{_with_fee(odds)}, {_against(odds)}"
    caption = f"house edge{who}" if odds.house_banks else f"lost on average{who.replace('against', 'by', 1)}"
    tiles = [(percent(odds.house_edge), caption)]
    if not odds.banking and odds.house_edge_banking is not None:
        tiles.append((percent(odds.house_edge_banking), f"house edge, {_against_a_banker(ruleset, odds)}"))
    yield Tiles(
        tiles + [(percent(s.house_edge), f"on {s.title}, {side_edge_basis(s)}") for s in odds.side_bets]
    )
    yield Paragraph(_setting(odds, ruleset.game), "soft")
    yield card_room_section(odds.card_room)
    yield Section("The main bet", _main_bet(ruleset, odds))
    for side in odds.side_bets:
        yield Section(f"{side.title} ({side.id}), at a bet of {dollars(side.bet)}", _side_bet(side), "whole")
    yield which_rules([("Dealer", ruleset.identity), ("Player", odds.player)])


def _with_fee(odds: Odds) -> str:
    return f", after fees at a bet of {dollars(odds.fees_at)}" if odds.fees_at else ""


def _before_the_fee(odds: Odds, game: Game) -> str | None:
    """The edge of the cards and any commission, where a player pays a fee on top."""
    if not odds.fees_at or odds.banking:
        return None
    bet = to_cents(odds.fees_at)
    fee = game.wager.fee_on(bet)
    return percent(odds.house_edge - Fraction(fee, bet)) if fee else None


def _plays(odds: Odds) -> str:
    return player_words(odds.player, best_play=odds.best_play, opponent=opponent_in(odds))


def _against(odds: Odds) -> str:
    who = "a banker" if odds.banking else "a player"
    return f"against {who} who {_plays(odds)}"


def _against_a_banker(ruleset: LoadedRuleset, odds: Odds) -> str:
    """A banker sets before any hand is shown, so follows a house way even in a face-up game."""
    return f"against a lone banker who {player_words(odds.player or ruleset.identity)}"


def _setting(odds: Odds, game: Game) -> Text:
    sentences = [f"Exact over all deals, against a player who {_plays(odds)}."]
    if counted := counted_split_words(game):
        sentences.append(f" {counted}")
    if odds.banking:
        sentences.append(f" {banking_words(game)}")
    if game.wager.commission and odds.bet:
        sentences.append(f" Commission is rounded as at a bet of {dollars(odds.bet)}.")
    elif game.wager.commission:
        sentences.append(Message(" Commission is unrounded.", Remedy("Round it", "--bet")))
    if game.wager.bank.has_stake and odds.house_banks:
        sentences.append(" A banker's stake is taken to cover the bet.")
    return [*sentences, (basis := edge_basis([odds])) and f" {basis}"]


def _main_bet(ruleset: LoadedRuleset, odds: Odds) -> Blocks:
    counts = {
        "Player wins": odds.win,
        "Pushes": odds.push,
        "  of which automatic": odds.automatic_pushes or None,
        "Player loses": odds.lose,
        "Front copies": odds.front_copies,
        "Back copies": odds.back_copies,
    }
    most = max(odds.win, odds.push, odds.lose)
    rows: list[list[Text]] = [
        [name, f"{n:,}", share(n, odds.deals), Bar(n / most)] for name, n in counts.items() if n is not None
    ]
    yield Table(["Result", "Deals", "Share", ""], [*rows, ["All deals", f"{odds.deals:,}"]])
    banking: str | None
    if odds.banking or not odds.house_banks:
        banking = None
    elif odds.house_edge_banking is not None:
        banking = f"{percent(odds.house_edge_banking)}, {_against_a_banker(ruleset, odds)}"
    elif ruleset.game.banking == "none":
        banking = "not allowed"
    else:
        banking = Message("Not counted.", Remedy("Count it", "--banking"))
    edge: Text = [Span(percent(odds.house_edge), "strong"), f"{_with_fee(odds)}, {_against(odds)}"]
    yield Facts(
        [
            ("House edge" if odds.house_banks else "Edge", edge),
            ("Before the fee", _before_the_fee(odds, ruleset.game)),
            ("With the player banking", banking),
        ]
    )
    if len(odds.by_bet) > 1 and odds.house_banks:
        yield _by_bet(odds.by_bet)


def _by_bet(edges: Sequence[EdgeAtBet]) -> Table:
    return Table(
        ["Bet", "House edge"], [[dollars(at.bet), percent(at.house_edge)] for at in edges], ">", "narrow"
    )


def _side_bet(odds: SideOdds) -> Blocks:
    most = max(line.share_of_return for line in odds.lines) or 1
    rows: list[list[Text]] = []
    for line in odds.lines:
        count, returns = line.deals if line.hands is None else line.hands, line.share_of_return
        chances = f"{count:,}", f"{float(line.probability):.8f}"
        rows.append(
            [line.name, line.group, line.pays, *chances, percent(returns), Bar(float(returns / most))]
        )
    unit = "Deals" if odds.lines[0].hands is None else "Hands"
    yield Table(["Line", "Group", "Pays", unit, "Probability", "Return", ""], rows, "<<")
    if odds.lines[0].group is not None:
        yield Paragraph(_ADDING_UP, "soft")
    yield Facts(list(_side_facts(odds).items()))
    yield _by_bet(odds.by_bet)


def _side_facts(odds: SideOdds) -> dict[str, str]:
    facts = {
        "House edge": f"{percent(odds.house_edge)}, {side_edge_basis(odds)}",
        "By the house way": _by_the_way(odds),
        "Average return": _average(odds.bet, 1 - odds.house_edge),
        "Hit rate": percent(odds.hit_rate),
        "Standard deviation": f"{odds.deviation:.4f} bets",
    }
    if odds.envy_from:
        facts["Envy"] = (
            f"each other player is worth {_average(odds.envy_from, odds.envy_worth)}, "
            f"or {percent(odds.envy_worth)} of a bet of {dollars(odds.envy_from)}"
        )
    for meter in odds.meters:
        fair = (
            "never breaks even" if meter.break_even is None else f"breaks even at {dollars(meter.break_even)}"
        )
        facts[f"Meter {meter.name}"] = f"{dollars(meter.value)}; {fair}, with the rest as they are"
    if odds.cap:
        facts["Cap"] = f"one bet wins {dollars(odds.cap)} at most"
    if odds.table_cap:
        facts["Table cap"] = f"{dollars(odds.table_cap)}. {ENGLISH.say('prices.table-cap')}"
    return facts


def _by_the_way(odds: SideOdds) -> str:
    if odds.house_edge_by_way is None:
        return ""
    return (
        f"{percent(odds.house_edge_by_way)}, against a player who follows the house way. The other figures "
        "are for one who sets for this bet, and so gives up some of the main bet."
    )


def _average(bet: Decimal, fraction: Fraction) -> str:
    whole, millionths = divmod(round(Fraction(bet) * fraction * 10**6), 10**6)
    return f"${whole:,}.{millionths:06}"
