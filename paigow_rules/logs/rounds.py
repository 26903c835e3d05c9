"""Turn a row's cells into a round: its cards, its result and its money."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from ..cards import check_one_deck, parse_cards, parse_hand
from ..engine.wager import Outcome
from ..money import parse_cents
from ..problems import PaigowError, quote
from .columns import Cells

_HANDS = {"The player's front": 2, "The player's back": 5, "The dealer's front": 2, "The dealer's back": 5}
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?", re.ASCII)
_OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("win", "wins", "won"), "win"),
    **dict.fromkeys(("push", "pushed", "tie", "draw"), "push"),
    **dict.fromkeys(("lose", "loses", "loss", "lost"), "lose"),
}


@dataclass(slots=True)
class Dealt:
    """A round as it was dealt. Money is in cents, and what is not known is None.

    `cards` is the player's front and back, then the dealer's.
    """

    cards: list[int]
    bet: int | None = None
    outcome: Outcome | None = None
    commission: int | None = None
    returned: int | None = None


def read_round(cells: Cells) -> Dealt:
    dealt = Dealt(
        _cards(cells[:4]),
        _cents(cells.bet, "The bet"),
        _outcome(cells.outcome),
        _cents(cells.commission, "The commission"),
        _cents(cells.returned, "The amount returned"),
    )
    if dealt.bet is None and (dealt.returned is not None or dealt.commission):
        raise PaigowError("bad-amount", "It has an amount paid but no bet, so the pay can't be checked.")
    return dealt


def _cards(texts: tuple[str, ...]) -> list[int]:
    # Most logs have one card to a word, and few distinct words. The rest go the slower way below.
    front, back, dealer_front, dealer_back = map(str.split, texts)
    if len(front) == len(dealer_front) == 2 and len(back) == len(dealer_back) == 5:
        try:
            cards = list(map(_card, front + back + dealer_front + dealer_back))
            if len(set(cards)) == 14:
                return cards
        except (PaigowError, ValueError):
            pass
    if not any(texts):
        raise PaigowError("bad-card", "It has no cards.")
    hands = {
        label: parse_hand(text, size, label)
        for (label, size), text in zip(_HANDS.items(), texts, strict=True)
    }
    check_one_deck(hands)
    return [card for hand in hands.values() for card in hand]


@lru_cache(maxsize=512)
def _card(word: str) -> int:
    (card,) = parse_cards(word)
    return card


@lru_cache(maxsize=4096)
def _cents(text: str, label: str) -> int | None:
    if not text:
        return None
    if _SCIENTIFIC.fullmatch(text):
        return parse_cents(Decimal(text.replace(",", ".")), label)
    # Accounting formats show zero as a dash.
    return 0 if text.replace("$", "").strip() in ("-", "–") else parse_cents(text, label)


@lru_cache(maxsize=64)
def _outcome(text: str) -> Outcome | None:
    outcome = _OUTCOMES.get(unicodedata.normalize("NFKC", text).lower().removesuffix("."))
    if text and outcome is None:
        raise PaigowError("bad-outcome", f"The outcome {quote(text)} is not win, push or lose.")
    return outcome
