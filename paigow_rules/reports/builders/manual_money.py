"""What a manual says of a player's bank, and of the house edge."""

from __future__ import annotations

from ...library.odds import Edge
from ...money import dollars
from ..blocks import Blocks, Facts, Paragraph, Span, Table, Text
from ..figures import counted_split_words, percent
from ..manual import Manual


def banking(manual: Manual) -> Facts:
    game, say, paragraph = manual.game, manual.language.say, manual.language.paragraph
    banker = [say("manual.bank-plays"), say(f"manual.bank-copies-{game.copies}")]
    co_banker = [say("manual.co-banks")]
    if game.wager.push_when:
        banker.append(say("manual.bank-push"))
    if game.wager.commission:
        co_banker.append(say("manual.co-bank-commission"))
    return Facts(
        [
            (say("manual.banker"), paragraph(banker)),
            (say("manual.dealers-bet"), say("manual.dealer-plays")),
            (say("game.commission"), say("manual.bank-commission") if game.wager.commission else None),
            (say("manual.co-banker"), paragraph(co_banker)),
            (say("manual.side-bets"), say("manual.bank-side-bets") if game.side_bets else None),
            (say("manual.order"), say("manual.paid-in-order")),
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
    rows = [row(say("manual.main-bet"), edges.main, player, unrounded)]
    if edges.banking:
        rows.append(row(say("manual.player-banking"), edges.banking, say("manual.banks-alone"), unrounded))
    for name, bet in game.side_bets.items():
        at_bet = say("manual.at-bet", amount=dollars(bet.limits.minimum))
        envy = say("manual.without-envy") if bet.has_envy else ""
        meters = say("manual.at-meters") if bet.meters else ""
        edge, play = edges.side_bets[name], []
        if edge.house_edge_by_way is not None:
            play = [say("prices.sets-for-it"), say("prices.by-the-way", edge=percent(edge.house_edge_by_way))]
        rows.append(row(language.category(bet.title), edge, at_bet, envy, meters, *play))
    yield Paragraph(
        language.paragraph([say("manual.edge-means"), counted_split_words(game, language=language)])
    )
    yield Table([say("manual.bet"), say("manual.edge"), say("manual.assuming")], rows, "<><", "stacks edges")
