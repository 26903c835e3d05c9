"""One seat's round, settled."""

from __future__ import annotations

from ...cards import parse_hand
from ...engine.game import Game
from ...engine.settlement.views import Round
from ...money import dollars
from ...ruleset.loading import LoadedRuleset
from ...wording.writer import words_for_hand
from ..blocks import Blocks, Facts, Hand, Paragraph, Report, Span, Table, Text
from ..figures import ONE_SEAT_IN_A_CARD_ROOM, side_words
from .parts import footer

_TONES = {"win": "good", "push": "warning", "lose": "bad"}


def round_report(ruleset: LoadedRuleset, played: Round) -> Report:
    return Report([*_round(ruleset.game, played), _rule(ruleset.game, played), footer(ruleset.identity)])


def _results(game: Game, played: Round) -> list[tuple[Span, str]]:
    """A sentence for each bet, as its opening words and the rest."""
    is_lost_foul = played.foul and game.foul != "house way"
    cause = " The player's split is a foul, which loses." if is_lost_foul else ""
    if played.automatic_push:
        cause = (
            f" It is automatic{', even over a foul' if is_lost_foul else ''}, because {played.push_reason}."
        )
    if played.foul and not is_lost_foul:
        cause += " The player's split was a foul, and is set again by the house way."
    is_charged = played.outcome == "win" and game.wager.commission
    commission = f" commission {dollars(played.commission)}," if is_charged else ""
    money = f"Bet {dollars(played.bet)},{commission} returned {dollars(played.returned)}."
    sentences = [(Span(played.outcome.capitalize(), _TONES[played.outcome]), f".{cause} {money}")]
    if played.fee:
        sentences.append((Span(f"Fee: {dollars(played.fee)}", "strong"), ", paid before the deal."))
    for side in played.side_bets:
        money = f"Bet {dollars(side.bet)}, returned {dollars(side.returned)}."
        sentences.append((Span(side.title, "strong"), f": {side_words(side)}. {money}"))
    if played.side_bets:
        sentences.append((Span(f"Returned in all: {dollars(played.total_returned)}", "strong"), "."))
    return sentences


def _round(game: Game, played: Round) -> Blocks:
    rows: list[list[Text]] = [
        [name, Hand(split.front), split.front_name, Hand(split.back), split.back_name]
        for name, split in (("Player", played.player), ("Dealer", played.dealer))
    ]
    copy = f"copy, to the {'player' if game.copies == 'player' else 'dealer'}"
    front, back = (copy if higher == "copy" else higher for higher in (played.front, played.back))
    yield Table(["", "Front", "", "Back", ""], [*rows, ["Higher", "", front, "", back]], "<<<<<")
    yield from map(Paragraph, _results(game, played))
    if game.is_card_room:
        yield Paragraph(ONE_SEAT_IN_A_CARD_ROOM, "soft")


def _rule(game: Game, played: Round) -> Facts:
    words = words_for_hand(game, parse_hand([*played.dealer.front, *played.dealer.back]))
    return Facts([("Dealer's rule", f"{played.dealer.rule}: {words}")])
