"""What a manual says of a player's bank, and of the house edge."""

from __future__ import annotations

from functools import partial

from ...library.odds import Edge
from ...money import dollars
from ...ruleset.settings import of_the_banker
from ..blocks import Blocks, Facts, Paragraph, Span, Table, Text
from ..figures import counted_split_words, percent
from ..manual import Manual


def banking(manual: Manual) -> Facts:
    game, paragraph = manual.game, manual.language.paragraph
    say = partial(of_the_banker, game, manual.language)
    plays = "manual.player-dealer-plays" if game.is_card_room else "manual.bank-plays"
    banker = [say(plays), say(f"manual.bank-copies-{game.copies}")]
    co_banker = [say("manual.co-banks")]
    if game.wager.push_when and not game.is_card_room:
        banker.append(say("manual.bank-push"))
    if game.wager.commission:
        co_banker.append(say("manual.co-bank-commission"))
    commission = [say("manual.bank-commission"), "" if game.is_card_room else say("manual.dealer-pays-none")]
    order = [say("manual.paid-in-order")]
    if game.is_card_room or game.wager.bank.has_stake:
        first = "" if game.is_card_room else say("manual.dealers-bet-first")
        order = [first, say("manual.paid-by-dice" if game.wager.bank.has_stake else "manual.paid-clockwise")]
    return Facts(
        [
            (say(f"conditions.{game.banker}"), paragraph(banker)),
            (say("manual.dealers-bet"), None if game.is_card_room else say("manual.dealer-plays")),
            (say("game.commission"), paragraph(commission) if game.wager.commission else None),
            (say("manual.co-banker"), paragraph(co_banker) if game.allows_co_banking else None),
            (say("manual.side-bets"), say("manual.bank-side-bets") if game.side_bets else None),
            (say("manual.order"), paragraph(order)),
        ]
    )


def house_edge(manual: Manual) -> Blocks:
    game, edges, language, say = manual.game, manual.edges, manual.language, manual.language.say
    if edges is None:
        left_out = language.paragraph([say("manual.edge-left-out"), say("manual.edge-how")])
        yield Paragraph([left_out, Span("paigow show RULESET --odds", "ids")])
        return

    def row(name: str, edge: Edge, *assumptions: str) -> list[Text]:
        if edge.house_edge is None:
            return [name, say("manual.no-edge"), say(f"manual.{edge.obstacle}")]
        return [name, Span(percent(edge.house_edge), "strong"), language.paragraph(assumptions)]

    unrounded = say("manual.unrounded") if game.wager.commission else ""
    player = say("manual.by-sight" if game.dealer_hand == "face up" else "manual.by-the-way")
    least, bank = dollars(game.wager.limits.minimum), game.wager.bank
    fees, covers = say("prices.with-fees", bets=least), say("manual.stake-covers") if bank.has_stake else ""
    if game.is_card_room:
        sets = say("manual.sees-player-dealer" if game.dealer_hand == "face up" else "manual.sets-by-the-way")
        player = language.paragraph([say("manual.players-loss"), sets, covers])
    waived = say("manual.not-waived") if game.wager.waived != game.wager else ""
    basis = language.paragraph([unrounded, waived])
    rows = [row(say("manual.main-bet"), edges.main, player, basis, fees if game.wager.fees else "")]
    if edges.banking:
        loss = say("manual.player-dealers-loss", count=game.seats - 1)
        banks = [loss if game.is_card_room else say("manual.banks-alone"), covers]
        rows.append(row(say("manual.player-banking"), edges.banking, *banks, basis, fees if bank.fee else ""))
    capped = say("prices.table-cap") if game.table_cap else ""
    for name, bet in game.side_bets.items():
        at_bet = say("manual.at-bet", amount=dollars(bet.limits.minimum))
        envy = say("manual.without-envy") if bet.has_envy else ""
        meters = say("manual.at-meters") if bet.meters else ""
        edge, play = edges.side_bets[name], []
        if edge.house_edge_by_way is not None:
            play = [say("prices.sets-for-it"), say("prices.by-the-way", edge=percent(edge.house_edge_by_way))]
        rows.append(row(language.category(bet.title), edge, at_bet, envy, meters, capped, *play))
    yield Paragraph(
        language.paragraph([say("manual.edge-means"), counted_split_words(game, language=language)])
    )
    yield Table([say("manual.bet"), say("manual.edge"), say("manual.assuming")], rows, "<><", "stacks edges")
