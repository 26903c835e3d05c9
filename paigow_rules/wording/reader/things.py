"""The cards that a phrase names, before it is known what kind of hand they are in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .lexicon import Word
from .parsing import Phrase

THINGS = (
    *("kind", "group", "counted", "part", "part_as_pair", "one_of", "band_alone", "ranks"),
    *("two_cards", "lone_cards", "places", "third", "run", "least", "named"),
)
"""The rules of the grammar that name cards."""

_WHICH = {"HIGHER": "high", "TOP": "high", "LOWER": "low", "BOTTOM": "low", "ORDINAL": "middle"}
_BANDS = {"HIGH": "high", "MIDDLE": "middle", "LOW": "low"}
_GROUPS = {"PAIR": "pair", "TRIPS": "trips", "QUADS": "quads"}
_BY_COUNT = {2: "pair", 3: "trips", 4: "quads"}

Sort = Literal[
    "group", "some", "ranks", "two cards", "lone", "places", "run", "them", "rest", "joker", "unknown"
]


@dataclass(frozen=True)
class Thing:
    """`name` is a kind of hand, "pair", or a run's categories. `which` picks one group out of two or three.

    "High" may be a `band` of ranks or may pick a group, so it sets both. "Some" is `count` cards of a group.
    """

    sort: Sort
    name: str = ""
    which: str = ""
    band: str = ""
    count: int = 0
    is_other: bool = False
    ranks: Word | None = None
    is_plural: bool = False


def things_in(phrase: Phrase) -> list[Thing]:
    return [thing_of(found) for found in phrase.inside(*THINGS)]


def thing_of(phrase: Phrase) -> Thing:
    picker, number = phrase.first(*_WHICH, *_BANDS), phrase.first("NUMBER", "BOTH")
    which = (_WHICH | _BANDS)[picker.kind] if picker else ""
    band = _BANDS.get(picker.kind, "") if picker else ""
    count = (int(number.value) if number.value else 2) if number else 0
    is_spare = any(word.value == "spare" for word in phrase.words)
    is_other = (
        is_spare
        or bool(phrase.first("OTHER", "NEXT") or (phrase.first("ANY") and picker))
        or (picker is not None and picker.kind == "ORDINAL")
    )
    noun, ranks = phrase.first("KIND", *_GROUPS), phrase.first("RANKS", "TWOCARDS")
    name = _GROUPS.get(noun.kind, noun.value) if noun else ""
    match phrase.rule:
        case "kind":
            # "Two pair of 10s or better" gives the ranks of both.
            is_of_both = name == "two-pair" and phrase.own("OF") and ranks and len(ranks.ranks) > 1
            return Thing("group", name, count=2 if is_of_both else 0, is_other=is_other, ranks=ranks)
        case "group":
            assert noun
            ranks = ranks or (noun if noun.ranks else None)
            return Thing("group", name, which, band, count, is_other, ranks, noun.text == "pairs")
        case "counted" if ranks and not number:
            return Thing("ranks", is_other=is_other, ranks=ranks)
        case "counted" if count == 1 and ranks and ranks.is_plural:
            return Thing("group", "pair", ranks=ranks)
        case "counted":
            name = (
                _BY_COUNT.get(count, "") if number and number.kind == "NUMBER" else "both" if number else ""
            )
            return Thing("some", name, count=count, is_other=is_other, ranks=ranks)
        case "part":
            first = phrase.words[0]
            if is_other and not picker:
                return Thing("group", "pair", is_other=True)
            source = (
                name
                if first.kind != "PAIR"
                else next((_GROUPS[w.kind] for w in phrase.words[1:] if w.kind in _GROUPS), "")
            )
            return Thing(
                "some", f"from {source}", which, count=2 if first.kind == "PAIR" else count, ranks=ranks
            )
        case "part_as_pair":
            return Thing("some", "from ", which, count=2)
        case "one_of":
            if count == 3 and not phrase.first("OF"):
                return Thing("group", "trips", which)
            if count > 1 and not phrase.first("OF"):
                return Thing("unknown")
            return Thing("group", "", which, ranks=ranks)
        case "band_alone":
            return Thing("group", "", which, band, count)
        case "ranks":
            return Thing("ranks", "lone" if phrase.first("LONE") else "", is_other=is_other, ranks=ranks)
        case "two_cards":
            return Thing("two cards", ranks=ranks)
        case "lone_cards":
            return _lone_cards(phrase, count, is_other)
        case "places":
            if [word.value for word in phrase.words if word.kind == "ORDINAL"] != ["2", "3"]:
                return Thing("unknown")
            return Thing("places")
        case "third":
            return Thing("some", count=1, ranks=ranks) if phrase.words[0].value == "3" else Thing("unknown")
        case "least":
            # The lowest cards go in back in any case.
            return Thing("rest" if count > 2 else "unknown")
        case "run":
            return Thing("run", phrase.words[-1].value, which)
    word = phrase.words[0]
    return Thing("them" if word.kind == "THEM" else "rest" if word.kind == "REST" else "joker")


def _lone_cards(phrase: Phrase, count: int, is_other: bool) -> Thing:
    card = phrase.first("CARD")
    is_best = bool(phrase.first("HIGHER", "TOP", "HIGH", "NEXT"))
    is_cards = card or phrase.first("NEXT", "LONE") or (count == 2 and (is_best or is_other))
    if count > 2 and not (is_best or is_other or phrase.first("LONE")):
        return Thing("some", _BY_COUNT.get(count, ""), count=count)
    if not is_cards or count > 2:
        return Thing("unknown")
    count = count or (2 if card and card.text.endswith("s") else 1)
    return Thing("lone", which="high" if is_best else "", count=count, is_other=is_other)
