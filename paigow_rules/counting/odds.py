"""The exact odds of a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np

from ..engine.classes import ALL_DEALS, ALL_HANDS, hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.outcomes import LOSE, PUSH, WIN, SetHands, pushing_classes, resolve
from ..engine.wager import Wager
from ..money import Amount, to_decimal
from ..problems import PaigowError, Problems, RulesetError
from ..ruleset.build_way import build_way, checker_for
from ..ruleset.loading import Identity, LoadedRuleset
from .card_room import CardRoomOdds
from .kept import key_of, recall_or_count
from .pairs.deals import EQUAL, Progress, by_house_way, count_deals
from .pairs.face_up import face_up_plays
from .pairs.flush_terms import Plays
from .side_bets.odds import EdgeAtBet, SideOdds, side_odds
from .splits.split_values import Matchup, Role, win_and_loss


@dataclass(frozen=True)
class Odds:
    """Counts of all deals, from the player's side. Edges are fractions of the bet, positive against them.

    `player` is None for one who sees the dealer's hand and takes the best split; copies are then not
    counted. `automatic_pushes` are among the pushes, and have no copies. `house_edge_banking` is None where
    no player may bank. `by_bet` has the edge at each bet that was asked for; `bet` is the last of them.

    With `best_play` the player takes the best split of each hand, and `player` and the copies are None. With
    `banking` the counts and `house_edge` are those of a player who banks alone against the dealer. Best play
    gives `house_edge_banking` only then.

    Edges include any fees, as at the bet `fees_at`, and a bank's stake covers the bet. Where
    the house never banks, `house_edge` is what a player loses to the player-dealer and the house together,
    `house_edge_banking` is None, and `card_room` tells the shares apart. `house_edge_waived` is the edge
    against a player whose side bet waives the commission.
    """

    player: Identity | None
    bet: Decimal | None
    deals: int
    win: int
    push: int
    lose: int
    front_copies: int | None
    back_copies: int | None
    house_edge: Fraction
    house_edge_banking: Fraction | None
    by_bet: tuple[EdgeAtBet, ...]
    automatic_pushes: int
    side_bets: tuple[SideOdds, ...]
    best_play: bool
    banking: bool
    house_banks: bool = True
    fees_at: Decimal | None = None
    house_edge_waived: Fraction | None = None
    card_room: CardRoomOdds | None = None


Player = LoadedRuleset | Literal["best"] | None
"""Whose way the player follows. With None, the table's, or in a face-up game the best split."""


class MainCount(NamedTuple):
    """The count of the main bet. `table` is that of `count_deals`, or None for the best split.

    `outcomes` has the counts, in the order of OUTCOMES, at each bet: best play may vary with rounding.
    """

    outcomes: dict[int | None, Sequence[int]]
    table: list[list[int]] | None


def odds(
    ruleset: LoadedRuleset,
    player: Player = None,
    bets: Sequence[int] = (),
    progress: Progress | None = None,
    meters: Mapping[str, Amount] | None = None,
    *,
    banking: bool = False,
) -> Odds:
    """Count the main bet and every side bet. `bets` are the amounts, in cents, at which to round."""
    game, bet = ruleset.game.with_meters(meters or {}), bets[-1] if bets else None
    role = role_of(game, banking=banking)
    way = ruleset if player is None and banking else way_followed(ruleset, player)
    playing = borrow(way, ruleset) if way else None
    counted = count_main(game, playing, role, [bet, *bets], progress)
    found = odds_from(game, way, counted, bets, role)
    if game.banking != "allowed" or (player == "best" and not banking):
        return found
    as_banker = counted if banking else count_main(game, playing or game, "banker", [bet])
    return replace(
        found, house_edge_banking=edge_after_fees(game.wager, as_banker.outcomes[bet], bet, "banker")
    )


def odds_from(
    game: Game, way: LoadedRuleset | None, count: MainCount, bets: Sequence[int] = (), role: Role = "player"
) -> Odds:
    """The odds that follow from one count of the main bet. The banker's edge takes another, and is None."""
    counted, table = count
    wager, bet, free = game.wager, bets[-1] if bets else None, game.wager.waived
    return Odds(
        way.identity if way else None,
        None if bet is None else to_decimal(bet),
        ALL_DEALS,
        win=counted[bet][WIN],
        push=counted[bet][PUSH],
        lose=counted[bet][LOSE],
        front_copies=sum(row[EQUAL] for row in table) if table else None,
        back_copies=sum(table[EQUAL]) if table else None,
        house_edge=edge_after_fees(wager, counted[bet], bet, role),
        house_edge_banking=None,
        by_bet=tuple(EdgeAtBet(to_decimal(at), edge_after_fees(wager, counted[at], at, role)) for at in bets),
        automatic_pushes=automatic_pushes(game),
        side_bets=tuple(side_odds(game, side) for side in game.side_bets.values()),
        best_play=way is None and (role == "banker" or game.dealer_hand == "face down"),
        banking=role == "banker",
        house_banks=not game.is_card_room,
        fees_at=to_decimal(bet or wager.limits.minimum) if wager.fees or wager.bank.fee else None,
        house_edge_waived=edge_after_fees(free, counted[bet], bet, role) if free != wager else None,
    )


def automatic_pushes(game: Game) -> int:
    """The number of deals that the banker's hand alone makes a push."""
    return int(hand_classes().weight[pushing_classes(game)].sum()) * (ALL_DEALS // ALL_HANDS)


def role_of(game: Game, *, banking: bool) -> Role:
    """The role of a player who banks or doesn't. Banking is refused in a game that has none."""
    if banking:
        game.require_banking()
    if banking and game.is_card_room:
        message = (
            "In this game the dealer has no hand to bank against, and the player-dealer's is set by the "
            "house way. The game's odds give the player-dealer's edge."
        )
        raise PaigowError("no-banking", message)
    return "banker" if banking else "player"


def way_followed(
    ruleset: LoadedRuleset, player: Player, usual: LoadedRuleset | None = None
) -> LoadedRuleset | None:
    """The ruleset whose house way the player follows, or None for a player who takes the best split.

    With no `player`, that is the best split in a face-up game, and otherwise `usual` or the table's own way.
    """
    if player == "best" or (player is None and ruleset.game.dealer_hand == "face up"):
        return None
    return player or usual or ruleset


def count_main(
    game: Game,
    playing: Game | None,
    role: Role = "player",
    bets: Sequence[int | None] = (None,),
    progress: Progress | None = None,
) -> MainCount:
    """Count the main bet. `playing` has the player's way, or is None for one who takes the best split."""
    table, pushing = None, pushing_classes(game)
    if playing:
        # A banker and the dealer change places: the dealer's hand then plays against the bank's.
        against_bank, bank = (game, playing) if role == "banker" else (playing, game)
        table = count_deals(by_house_way(against_bank), by_house_way(bank, pushing), progress)
        lose, _, win = by_outcome(game, table)
        decided = [(lose, win) if role == "banker" else (win, lose)] * len(bets)
    elif role == "player" and game.dealer_hand == "face up":
        decided = [sighted_counts(game, by_house_way(game, pushing), progress)] * len(bets)
    else:
        decided = Matchup(game, role, game).best_play(bets, progress)
    outcomes = [(lose, ALL_DEALS - win - lose, win) for win, lose in decided]
    return MainCount(dict(zip(bets, outcomes, strict=True)), table)


def sighted_counts(
    game: Game, dealer: Plays, progress: Progress | None = None, deck: Array | None = None
) -> tuple[int, int]:
    """The wins and losses of a player who sees the dealer's hand, and takes the best split."""

    def count() -> list[Array]:
        winning, losing, scaled = face_up_plays(game, dealer)
        # Laying out the wins takes one core for a while, so the losses are counted meanwhile.
        with ThreadPoolExecutor(1) as pool:
            losses = pool.submit(count_deals, losing, scaled, None, deck)
            wins = count_deals(winning, scaled, progress, deck)
        return [np.array(wins), np.array(losses.result())]

    wins, losses = recall_or_count(key_of("face up", game.ranking.shape, *dealer, deck), count)
    return by_outcome(game, wins.tolist())[WIN], by_outcome(game, losses.tolist())[LOSE]


def house_edge(
    wager: Wager, counts: Sequence[int], bet: int | None = None, role: Role = "player"
) -> Fraction:
    """The average loss on a unit bet, fees aside, from counts in the order of OUTCOMES.

    A `bet` brings its rounding.
    """
    win, loss = win_and_loss(wager, role, bet)
    return (counts[LOSE] * loss - counts[WIN] * win) / sum(counts)


def edge_after_fees(
    wager: Wager, counts: Sequence[int], bet: int | None = None, role: Role = "player"
) -> Fraction:
    """The same with the player's fee, or the banker's, as a share of `bet` or else of the minimum bet."""
    size = bet or wager.limits.minimum
    fee = wager.bank.fee if role == "banker" else wager.fee_on(size)
    return house_edge(wager, counts, bet, role) + Fraction(fee, size)


def covering_bank_edge(wager: Wager, counts: Sequence[int], players: int) -> Fraction:
    """A player-dealer's average loss after the fee, as a share of the `players`' minimum bets.

    `counts` are a player's. The stake covers every bet, and there is no commission.
    """
    return Fraction(wager.bank.fee, players * wager.limits.minimum) - house_edge(wager, counts)


def by_outcome(game: Game, table: list[list[int]]) -> list[int]:
    """Add up a table from `count_deals`, which has no automatic pushes, into losses, pushes and wins."""
    # Stand-in strengths that are higher than, equal to and lower than the dealer's.
    player = SetHands(front=np.array([[2, 1, 0]]), back=np.array([[12], [11], [10]]))
    outcome = resolve(
        game, player, SetHands(front=np.array(1), back=np.array(11), pushes=np.array(False))
    ).outcome
    return [int(np.array(table)[outcome == result].sum()) for result in (LOSE, PUSH, WIN)]


def borrow(player: LoadedRuleset, table: LoadedRuleset) -> Game:
    """The game at `table`, with the terms and house way of `player` in place of its own."""
    if player.identity.fingerprint == table.identity.fingerprint:
        return table.game
    problems = Problems()
    names = [category.name for category in table.game.ranking.categories]
    way = build_way(player.document, checker_for([player.document], names, problems), borrowed=True)
    try:
        if way is None:
            raise RulesetError(problems.in_order())
        game = replace(table.game, way=way)
        game.complete_by_class()
    except PaigowError as error:
        message = f"The way of {player.label} does not fit the ranking and joker of {table.label}.\n{error}"
        raise PaigowError("way-does-not-fit", message) from None
    return game
