"""Join each list of ranks, of fronts or of runs into one terminal."""

from __future__ import annotations

import re
from itertools import pairwise

from ...cards import ACE, RANKS
from .lexicon import Word
from .senses import STARTING_A_THING

_BETTER_HANDS = ("three-pair", "full-house", "QUADS", "five-of-a-kind")


def joined_ranks(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    at = 0
    while at < len(words):
        end, word = _rank_list(words, at) or (at + 1, words[at])
        if joined and joined[-1].kind == "IS" and (cards := _two_cards(words[at : at + 3])):
            end, word = at + 3, cards
        if word.kind == "NUMBER" and (word.after_a or (joined and joined[-1].kind in ("IS", "QUADS"))):
            word = word._replace(kind="RANKS") if word.ranks != (1,) and word.text.isdecimal() else word
        joined.append(word)
        at = end
    return joined


def _two_cards(words: list[Word]) -> Word | None:
    """ "An ace and a king" as "A-K"."""
    if [word.kind for word in words] != ["RANKS", "AND", "RANKS"] or words[0].is_plural or words[2].is_plural:
        return None
    ranks = words[0].ranks + words[2].ranks
    return words[0]._replace(kind="TWOCARDS", ranks=ranks) if ranks == (ACE, ACE - 1) else None


def _rank_list(words: list[Word], start: int) -> tuple[int, Word] | None:
    """The longest list of ranks that starts here, as in "jacks, queens or kings", and where it ends."""
    first = _rank_stretch(words, start)
    if first is None or first[1].kind == "TWOCARDS":
        return first
    best, (at, word), items = first, first, 1
    while True:
        joints: list[str] = []
        while at + len(joints) < len(words) and words[at + len(joints)].kind in (
            "COMMA",
            "OR",
            "AND",
            "SLASH",
        ):
            joints.append(words[at + len(joints)].kind)
        item = _rank_stretch(words, at + len(joints)) if 0 < len(joints) <= 2 else None
        if item is None and items > 1 and "OR" in joints and word.after_a:
            # "A king, an ace or a pair".
            return at, word
        if item is None or item[1].kind == "TWOCARDS" or (word.is_plural and item[1].after_a):
            return best
        # A list of two has no comma, so in "a pair of aces, or jacks with 6s" something else starts.
        if items == 1 and joints == ["COMMA", "OR"]:
            return best
        # "Two" in "kings, two aces in front" starts something else.
        if item[1].kind == "NUMBER" and item[0] < len(words) and words[item[0]].kind in STARTING_A_THING:
            return best
        at, items = item[0], items + 1
        word = word._replace(
            kind="RANKS",
            ranks=tuple(sorted({*word.ranks, *item[1].ranks})),
            is_plural=word.is_plural or item[1].is_plural,
            value=item[1].value if item[1].value == "up" else "slash" if joints == ["SLASH"] else "list",
        )
        if (
            joints[-1] in ("OR", "SLASH")
            or (items > 2 and not word.after_a)
            or (joints == ["COMMA"] and at == len(words))
        ):
            best = at, word
        if joints[-1] in ("OR", "AND") and items > 2:
            return best


def _rank_stretch(words: list[Word], at: int) -> tuple[int, Word] | None:
    """One rank, a range of them, or two cards. Its `value` says which form it had."""

    def kind(offset: int) -> str:
        return words[at + offset].kind if at + offset < len(words) else ""

    if kind(0) in ("ATLEAST", "ATMOST", "ABOVE", "BELOW") and (inner := _rank_stretch(words, at + 1)):
        return inner[0], opened(inner[1], kind(0))
    if kind(0) == "FACE":
        plural = words[at].text.endswith("s")
        faces = words[at]._replace(kind="RANKS", ranks=(11, 12, 13), is_plural=plural, value="list")
        return (at + 2, opened(faces, "UP")) if kind(1) == "UP" else (at + 1, faces)
    if kind(0) not in ("RANKS", "NUMBER", "TWOCARDS") or words[at].ranks == (1,):
        return None
    word, end = words[at], 1
    if kind(1) in ("TO", "DASH") and kind(2) in ("RANKS", "NUMBER") and kind(0) != "TWOCARDS":
        first, last, end = word.ranks[0], words[at + 2], 3
        plural = word.is_plural or last.is_plural
        if kind(1) == "DASH" and first >= last.ranks[0] and not plural:
            word = word._replace(kind="TWOCARDS", ranks=(first, last.ranks[0]))
        else:
            low, high = sorted((first, last.ranks[0]))
            word = word._replace(
                kind="RANKS", ranks=tuple(range(low, high + 1)), is_plural=plural, value="range"
            )
    elif kind(1) == "HIGH" and kind(2) not in ("PAIR", "CARD") and not word.is_plural and word.ranks[0] > 6:
        word, end = word._replace(value="high"), 2
    elif kind(1) == "CARD" and kind(0) == "RANKS" and word.ranks[0] > 10:
        word, end = word._replace(after_a=True), 2
    if kind(end) in ("UP", "DOWN"):
        is_a_card = kind(end + 1) == "CARD" and not word.is_plural
        return at + end + 1 + is_a_card, opened(word._replace(after_a=word.after_a or is_a_card), kind(end))
    return at + end, word


def opened(word: Word, how: str) -> Word:
    """Ranks with "or better", "under" and the like."""
    if word.kind == "TWOCARDS":
        return word._replace(value="up") if how in ("UP", "ATLEAST") else word._replace(kind="UNKNOWN")
    low, high = word.ranks[0], word.ranks[-1]
    ranks = {"ABOVE": range(high + 1, ACE + 1), "BELOW": range(2, low)}.get(how)
    if ranks is None:
        ranks = range(low, ACE + 1) if how in ("UP", "ATLEAST") else range(RANKS[0], high + 1)
    value = "up" if how in ("UP", "ATLEAST", "ABOVE") else "down"
    return word._replace(kind="RANKS" if ranks else "UNKNOWN", ranks=tuple(ranks), value=value)


def joined_fronts(words: list[Word]) -> list[Word]:
    """ "A-J, A-Q or A-K" as "an ace with a jack, queen or king". No other list of fronts is understood."""
    kinds = "".join({"TWOCARDS": "F", "COMMA": ",", "OR": "|"}.get(word.kind, "-") for word in words)
    listed = re.search(r"F(?:,F)+,?\|F", kinds)
    if listed is None:
        return words
    fronts = [word for word in words[listed.start() : listed.end()] if word.ranks]
    seconds = tuple(sorted(word.ranks[1] for word in fronts))
    joined = [fronts[0]._replace(kind="UNKNOWN")]
    if seconds == tuple(RANKS[-len(fronts) - 1 : -1]) and all(word.ranks[0] == ACE for word in fronts):
        ace, second = Word("RANKS", "ace", ranks=(ACE,), after_a=True), fronts[0].text
        joined = [ace, Word("WITH", "with"), Word("RANKS", second, "list", seconds, after_a=True)]
    return words[: listed.start()] + joined + joined_fronts(words[listed.end() :])


def with_better_hands(words: list[Word]) -> list[Word]:
    """ "A full house or better" as a list. Two pair or better is left, since it may take in trips or not."""
    for at, (hand, after) in enumerate(pairwise(words)):
        name = hand.value or hand.kind
        if after.kind == "UP" and name in _BETTER_HANDS:
            better = _BETTER_HANDS[_BETTER_HANDS.index(name) + 1 :]
            listed = [Word("QUADS", "") if one == "QUADS" else Word("KIND", "", one) for one in better]
            added = [word for one in listed for word in (Word("OR", ""), one)]
            return [*words[: at + 1], *added, *words[at + 2 :]]
    return words


def joined_runs(words: list[Word]) -> list[Word]:
    """ "Straight or flush" is one terminal, and takes in straight flushes and royals."""
    joined: list[Word] = []
    items = 0
    for word in words:
        if word.kind in ("RUN", "RUNS"):
            gap = next(
                (size for size in (1, 2, 3) if len(joined) > size and joined[-size - 1].kind == "RUN"), 0
            )
            joints = [other.kind for other in joined[-gap:] if other.kind != "FILLER"] if gap else []
            is_list = word.kind == "RUNS" or items > 1 or "AND" not in joints
            names, plural = {word.value}, word.kind == "RUNS"
            if joints and set(joints) <= {"COMMA", "OR", "SLASH", "AND"} and is_list:
                names |= set(joined[-gap - 1].value.split(","))
                del joined[-gap - 1 :]
                items += 1
            else:
                items = 1
            value = "any" if names >= {"straight", "flush"} or "any" in names else ",".join(sorted(names))
            word = word._replace(kind="RUN", value=value, is_plural=plural)
        joined.append(word)
    return joined
