"""Turn the many ways in which people and programs write a card into its plain name, such as `As`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from .problems import PaigowError, quote

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_RANKS = dict(zip(_RANK_WORDS, "23456789TJQKA", strict=True)) | {"deuce": "2", "trey": "3", "10": "T"}
_SUIT_WORDS = {
    "c": "clubs?|梅花",
    "d": "diamonds?|方[塊块片]",
    "h": "hearts?|[紅红][心桃]",
    "s": "spades?|黑桃",
}
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhs" * 2)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\ufeff]")
# Unicode's playing cards have a knight between the jack and the queen.
_PICTURES = {
    chr(first + at): rank + suit
    for suit, first in zip("shdc", range(0x1F0A1, 0x1F0E0, 16), strict=True)
    for at, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
} | dict.fromkeys("🂿🃏🃟", "Jk")

_RANK, _SYMBOL = "(?:10|[2-9tjqka])", "[♣♦♥♠♧♢♡♤]"
_ANY_RANK, _SUIT = f"(?:{'|'.join(_RANKS)}|{_RANK})", f"(?:{'|'.join(_SUIT_WORDS.values())})"
_ALONE = f"joker|jkr?|jo|王牌|[大小]王|鬼牌?|百搭|小丑|[★☆{''.join(_PICTURES)}]"
_GAP = r"""\s,;|/+\-–\[\](){}"'‘’“”、"""
_JOKER_WORDS = ("bug", "x", "xx", "*", "**", "or", "w", "wc", "wild", "wildcard", "jok", "jokr", "j*")

_IN_WORDS = (
    rf"(?P<rank>{_ANY_RANK})(?:[ _-]of[ _-]|[ _-]?(?={_SUIT}))(?P<suit>{_SUIT}|[cdhs]|{_SYMBOL})(?![^{_GAP}])"
)
_PIECES = {
    suit_first: re.compile(rf"{_IN_WORDS}|(?P<word>{spaced}(?![^{_GAP}])|[^{_GAP}]+(?: of [^{_GAP}]+)?)")
    for suit_first, spaced in ((False, f"{_RANK} {_SYMBOL}"), (True, f"{_SYMBOL} {_RANK}"))
}
_RANK_FIRST = re.compile(f"{_ALONE}|(?P<rank>{_RANK}) ?(?P<suit>[cdhs]|{_SYMBOL})")
_SUIT_FIRST = re.compile(f"{_ALONE}|(?P<suit>{_SUIT}|[cdhs]|{_SYMBOL}) ?(?P<rank>{_RANK})")
_STARTS_WITH_A_SUIT = re.compile(f"[{_GAP}]*(?:(?:{_ALONE})[{_GAP}]*)?{_SYMBOL}")


def plain_names(typed: str) -> Iterator[str]:
    """
    >>> list(plain_names("♠A, DK ten of hearts 🂢 bug 9c8c"))
    ['As', 'Kd', 'Th', '2s', 'Jk', '9c', '8c']
    """
    typed = " ".join(_INVISIBLE.sub("", typed).split())
    # One letter for one, so that a place in the text is the same place in what was typed.
    text = typed.lower() if typed.isascii() else "".join(map(_plain_letter, typed))
    for piece in _PIECES[bool(_STARTS_WITH_A_SUIT.match(text))].finditer(text):
        word = piece["word"]
        if word is None:
            yield _name(piece)
        elif word in _JOKER_WORDS:
            yield "Jk"
        else:
            yield from _run_of_cards(word, typed[piece.start() : piece.end()])


def _plain_letter(letter: str) -> str:
    plain = unicodedata.normalize("NFKC", letter).lower()
    return plain if len(plain) == 1 else letter


def _run_of_cards(word: str, typed: str) -> list[str]:
    """Cards with nothing between them, all written the same way round."""
    attempts = []
    for spelling in (_RANK_FIRST, _SUIT_FIRST):
        cards, end = [], 0
        while card := spelling.match(word, end):
            cards.append(_name(card))
            end = card.end()
        if end == len(word):
            return cards
        following = spelling.search(word, end + 2)
        attempts.append((end, following.start() if following else len(word)))
    start, stop = max(attempts, key=lambda attempt: (attempt[0], -attempt[1]))
    is_one_card = len(word) <= 3 or " of " in word or (word.isalpha() and not start)
    raise PaigowError(
        "bad-card",
        f"{quote(typed if is_one_card else typed[start:stop])} is not a card. Write a rank (2 to 9, T or "
        "10, J, Q, K, A) and a suit (c, d, h, s), such as As or 10h; the joker is Jk.",
    )


def _name(card: re.Match[str]) -> str:
    if card["rank"] is None:
        return _PICTURES.get(card[0], "Jk")
    words = (letter for letter, spelt in _SUIT_WORDS.items() if re.fullmatch(spelt, card["suit"]))
    suit = card["suit"].translate(_SYMBOLS) if len(card["suit"]) == 1 else next(words)
    return _RANKS.get(card["rank"], card["rank"].upper()) + suit
