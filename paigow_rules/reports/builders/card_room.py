"""A card room's odds by size of bet and stake, for the odds and for a forecast."""

from __future__ import annotations

from ...counting.card_room import CardRoomOdds, CardRoomRow
from ...money import dollars
from ...problems import counted
from ..blocks import Blocks, Paragraph, Section, Table, Text
from ..figures import percent

_HEAD = ["Bet", "Stake", "In action", "House's take", "A player loses", "Player-dealer loses", "Within"]


def card_room_section(room: CardRoomOdds | None) -> Section | None:
    return Section("By size of bet and stake", _body(room), "whole") if room else None


def _body(room: CardRoomOdds) -> Blocks:
    yield Paragraph(
        f"An average round, with a player-dealer and {counted(room.seats - 1, 'player')} at each bet. "
        "The house's take is for the whole round. Losses are after fees: a player's as a share of the bet, "
        "and the player-dealer's of all the bets together. Below zero is an advantage.",
        "soft",
    )
    yield Table(_HEAD, list(map(_row, room.rows)), ">")
    if room.simulated_rounds:
        yield Paragraph(
            f"A row that is not exact comes from {room.simulated_rounds:,} simulated rounds. Its losses are "
            "within that many points of the truth, 19 times in 20.",
            "soft",
        )


def _row(row: CardRoomRow) -> list[Text]:
    edges = [
        percent(edge) if row.margin is None else f"{edge:.2%}" for edge in (row.player_edge, row.banker_edge)
    ]
    within = "exact" if row.margin is None else f"{max(row.margin * 100, 0.01):.2f}"
    stake = dollars(row.stake) if row.stake else "no limit"
    return [dollars(row.bet), stake, f"{row.in_action:.0%}", dollars(row.house_take), *edges, within]
