"""Cards and ranks, as people write them and as the engine numbers them.

A card is `4 * (rank - 2) + suit`, with suits in the order c, d, h, s; the joker is 52.
A rank is 2 to 14.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from .problems import PaigowError

Cards = str | Iterable[str]

JOKER = 52
ACE = 14
RANKS = range(2, ACE + 1)
RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = dict(zip(SUIT_LETTERS, "♣♦♥♠", strict=True))
NAMES = (*(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS), "Jk")
NUMBERS = {name: card for card, name in enumerate(NAMES)}

_COURT = {11: "jack", 12: "queen", 13: "king", ACE: "ace"}


def rank_letter(rank: int) -> str:
    return RANK_LETTERS[rank - 2]


def rank_label(rank: int) -> str:
    """A rank as it is printed on a card: 10, not T."""
    return "10" if rank == 10 else rank_letter(rank)


def rank_word(rank: int) -> str:
    return _COURT.get(rank, str(rank))


def a_card(rank: int) -> str:
    """
    >>> a_card(8), a_card(13)
    ('an 8', 'a king')
    """
    return f"{'an' if rank in (8, ACE) else 'a'} {rank_word(rank)}"


_RANK_SPELLINGS = {
    spelling: rank
    for rank in RANKS
    for spelling in (rank_letter(rank).lower(), rank_word(rank), rank_word(rank) + "s")
}


def parse_rank(text: str) -> int | None:
    """
    >>> [parse_rank(text) for text in ("T", "10", "kings", "1")]
    [10, 10, 13, None]
    """
    return _RANK_SPELLINGS.get(text.casefold())


def names(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(NAMES.__getitem__, cards))


def written(cards: Iterable[int]) -> str:
    return " ".join(names(cards))


def parse_cards(cards: Cards) -> tuple[int, ...]:
    """Read any number of cards.

    >>> written(parse_cards("10h, TD A♠ Joker 2c3c"))
    'Th Td As Jk 2c 3c'
    """
    try:
        text = cards if isinstance(cards, str) else " ".join(cards)
    except TypeError:
        raise PaigowError("bad-card", "Cards are text, such as 'As Td 9h 2c Jk'.") from None
    words = text.split()
    if all(map(NUMBERS.__contains__, words)):
        return tuple(map(NUMBERS.__getitem__, words))
    # Its patterns are slow to compile.
    from .card_spellings import plain_names

    return tuple(map(NUMBERS.__getitem__, plain_names(text)))


def parse_hand(cards: Cards, size: int = 7, label: str = "The hand") -> tuple[int, ...]:
    """Read exactly `size` different cards. `label` names them in messages."""
    try:
        hand = parse_cards(cards)
    except PaigowError as error:
        raise PaigowError(error.code, f"{label}: {error.message}") from None
    if len(hand) != size:
        shown = f": {written(hand)}" if 0 < len(hand) <= 14 else ""
        raise PaigowError("card-count", f"{label} needs {size} cards, and has {len(hand)}{shown}.")
    if len(set(hand)) < size:
        check_one_deck({label: hand})
    return hand


def parse_deal(player: Cards, dealer: Cards) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Read two hands that come from one deck."""
    hands = {"The player's hand": player, "The dealer's hand": dealer}
    cards = {label: parse_hand(hand, 7, label) for label, hand in hands.items()}
    check_one_deck(cards)
    mine, theirs = cards.values()
    return mine, theirs


def check_one_deck(hands: Mapping[str, Sequence[int]]) -> None:
    """Refuse a card that appears twice, in one of the labelled hands or across them."""
    for card, copies in Counter(card for hand in hands.values() for card in hand).items():
        if copies > 1:
            holders = [label for label, hand in hands.items() if card in hand]
            name = "the joker" if card == JOKER else NAMES[card]
            if len(holders) == 1:
                fault = f"{holders[0]} has {name} {'twice' if copies == 2 else f'{copies} times'}"
            else:
                fault = f"{holders[0]} and {holders[1].lower()} both have {name}"
            raise PaigowError("duplicate-card", f"{fault}; the deck has only one.")
