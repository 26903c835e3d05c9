"""Check comparisons: of counts, of ranks, of colours, of the front, and of hand categories."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from lark import Tree

from ..cards import ACE, parse_rank, rank_letter
from ..problems import did_you_mean, listing, quote
from .everyday import PAIRS, OwnWords, band_of
from .logic import Refused, children, words_of
from .syntax import Syntax
from .tree import (
    AllOf,
    Among,
    BestIn,
    CategoryIn,
    Colour,
    ColourCompare,
    ColourCount,
    Compare,
    Constant,
    FrontCompare,
    FrontSuited,
    GroupRank,
    JokerIn,
    Kind,
    Not,
    Operator,
    RankCount,
    RankSum,
    Side,
    Value,
    WagerCondition,
    kind_of,
)
from .vocabulary import COLOURS, OTHER_SIGNS, VALUES, normal

APPLY: dict[Operator, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SIDES: dict[str, Side] = {"front": "front", "back": "back"}
_HANDS = (*_SIDES, "best")
MIRRORED: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MOST_LISTED = 20
_COUNTS = {str(count): count for count in range(8)}


def check_comparison(node: Syntax, names: OwnWords) -> WagerCondition:
    left, middle, *rest = children(node)
    if node.data == "comparison":
        return _compare(left, OTHER_SIGNS.get(middle, middle.value), rest[0], names)
    if node.data == "identity":
        return _compare(left, "!=" if middle else "=", rest[0], names)
    if node.data == "one_of" and words_of(rest[0]) != "one of":
        raise Refused(rest[0], "dsl-syntax", "A list in brackets follows 'is one of' or 'in'.")
    choices = [rest[0]] if node.data == "in_choice" else children(rest[-1])
    return _membership(left, choices, middle is not None, names)


def _compare(left: Syntax, sign: Operator, right: Syntax, names: OwnWords) -> WagerCondition:
    if right.children[-1] == "+" and len(right.children) > 1:
        if sign not in ("=", "!="):
            raise Refused(
                right, "dsl-type", "'+' means 'or better', and goes with '=' or 'is'. Leave it out here."
            )
        sign, right = ">=" if sign == "=" else "<", Tree("phrase", right.children[:-1], right.meta)
    if "+" in left.children:
        return _sum(left, sign, right)
    if words_of(right) in names.bands and words_of(left) not in _HANDS:
        if sign not in ("=", "!="):
            raise Refused(
                right, "dsl-type", f"{quote(words_of(right))} is a band of ranks, and goes with 'in'."
            )
        return _membership(left, [Tree("choice", [right], right.meta)], sign == "!=", names)
    hand = words_of(left)
    if hand in COLOURS:
        return _colours(COLOURS[hand], sign, right)
    if words_of(right) in COLOURS and hand not in _HANDS:
        return _colours(COLOURS[words_of(right)], MIRRORED.get(sign, sign), left)
    if hand not in _HANDS:
        first, second = _named_value(left), _named_value(right)
        known = first or second
        if known is None:
            raise _unknown_value(right if _is_literal(left) and not _is_literal(right) else left, names)
        return Compare(_value(left, kind_of(known)), sign, _value(right, kind_of(known)))
    is_category = names.category(words_of(right)) is not None
    if hand == "back" and words_of(right).startswith("pair of ") and not is_category and sign in ("=", "!="):
        pair = _category_in(hand, [_name_of(right, "one pair", names)])
        both = AllOf((pair, Compare(VALUES["back top"], "=", _pair_rank(right))))
        return both if sign == "=" else Not(both)
    if hand == "front" and not is_category:
        if words_of(right) == "suited" and sign in ("=", "!="):
            return FrontSuited() if sign == "=" else Not(FrontSuited())
        if front := _front(sign, right):
            return front
    # The ranking is best first, so a better category has a smaller index.
    index = _category(right, names, hand)
    return _category_in(
        hand, [name for at, name in enumerate(names.categories or ()) if APPLY[sign](index, at)]
    )


def _sum(left: Syntax, sign: Operator, right: Syntax) -> RankSum:
    first, _, second = (VALUES.get(part.strip()) for part in words_of(left).partition("+"))
    if not (isinstance(first, GroupRank) and isinstance(second, GroupRank)):
        raise Refused(left, "dsl-type", "'+' adds two ranks of the hand, as in 'high pair + low pair <= 9'.")
    totals = {str(total): total for total in range(4, 2 * ACE + 1)}
    if words_of(right) not in totals:
        raise Refused(right, "dsl-type", "A sum of two ranks is from 4 to 28, with jack to ace as 11 to 14.")
    return RankSum(first, second, sign, totals[words_of(right)])


def _pair_rank(phrase: Syntax) -> Value:
    """That of `pair of K`, `pair of low pair` or `highest pair`."""
    words = words_of(phrase).removeprefix("pair of ")
    return _value(phrase, "rank", PAIRS.get(words, words))


def _name_of(phrase: Syntax, words: str, names: OwnWords) -> str:
    return (names.categories or ())[_category(phrase, names, "", words)]


def _placed(left: Syntax, side: Side, names: OwnWords) -> WagerCondition:
    """As in `joker in back`, `highest pair in front` or `straight in back`."""
    subject = words_of(left)
    if subject == "joker":
        return JokerIn(side)
    if side == "front" and (subject in PAIRS or subject.startswith("pair of ")):
        return FrontCompare("=", _pair_rank(left), _pair_rank(left))
    if names.category(subject) is not None or names.categories is None:
        return CategoryIn(side, (_name_of(left, subject, names),))
    raise Refused(
        left,
        "unknown-name",
        f"{quote(subject)} can't be placed in {side}. Write a play such as 'pair in front', "
        "'low pair in front', 'back is pair of high pair' or 'front top = top single'.",
    )


def _category_in(hand: str, names: list[str]) -> CategoryIn | BestIn:
    return CategoryIn(_SIDES[hand], tuple(names)) if hand in _SIDES else BestIn(tuple(names))


def _colours(colour: Colour, sign: Operator, other: Syntax) -> ColourCount | ColourCompare:
    words = words_of(other)
    if COLOURS.get(words, colour) != colour:
        return ColourCompare(sign if colour == "red" else MIRRORED.get(sign, sign))
    if words not in _COUNTS:
        message = (
            f"Cards of a colour are compared with a count (0 to 7) or the other colour, not {quote(words)}."
        )
        raise Refused(other, "dsl-type", message)
    return ColourCount(
        colour, tuple(count for count in _COUNTS.values() if APPLY[sign](count, _COUNTS[words]))
    )


def _front(sign: Operator, phrase: Syntax) -> FrontCompare | None:
    words = words_of(phrase)
    if words.startswith("pair of "):
        rank = _pair_rank(phrase)
        return FrontCompare(sign, rank, rank)
    first, _, second = words.replace("-", " ").partition(" ")
    high, low = parse_rank(first), parse_rank(second)
    if high and second == "high":
        letter = rank_letter(high)
        if sign not in (">=", "<"):
            message = (
                f"'{letter} high' means {letter}-2, and goes with '>=' or '<'. "
                f"For any front led by that card, write 'front top = {letter}'."
            )
            raise Refused(phrase, "dsl-type", message)
        if high == 2:
            raise Refused(phrase, "dsl-type", "No front is 2 high; the lowest is 3-2.")
        low = 2
    if high and low:
        return FrontCompare(sign, Constant("rank", max(high, low)), Constant("rank", min(high, low)))
    return None


def _category(phrase: Syntax, names: OwnWords, hand: str, words: str | None = None) -> int:
    if names.categories is None:
        raise Refused(phrase)
    words = words or words_of(phrase)
    if (index := names.category(words)) is not None:
        return index
    hint = did_you_mean(words, map(normal, names.categories))
    if not hint and hand == "front":
        hint = " A front is compared with a category, 'A-J', 'K high' or 'pair of T'."
    listed = f" It has {listing(names.categories, 'and')}." if len(names.categories) <= _MOST_LISTED else ""
    raise Refused(phrase, "unknown-category", f"The ranking has no category {quote(words)}.{hint}{listed}")


def _membership(left: Syntax, choices: list[Syntax], negated: bool, names: OwnWords) -> WagerCondition:
    subject, (place, *other) = words_of(left), filter(None, children(choices[0]))
    is_side = words_of(place) in _SIDES and not (other or choices[1:])
    if is_side and (subject == "joker" or words_of(place) not in names.bands):
        placed = _placed(left, _SIDES[words_of(place)], names)
        return Not(placed) if negated else placed
    if subject == "joker":
        raise Refused(choices[0], "dsl-type", "Write 'joker in front' or 'joker in back'.")
    if subject in _HANDS:
        chosen: set[int] = set()
        for choice in choices:
            ends = [_category(end, names, subject) for end in children(choice) if end]
            chosen.update(range(min(ends), max(ends) + 1))
        return _category_in(
            subject, [n for at, n in enumerate(names.categories or ()) if (at in chosen) != negated]
        )
    if subject in COLOURS:
        counts = _numbers(choices, "count", names)
        return ColourCount(COLOURS[subject], tuple(n for n in _COUNTS.values() if (n in counts) != negated))
    value = _named_value(left)
    if value is None:
        raise _unknown_value(left, names)
    return Among(value, _numbers(choices, kind_of(value), names), negated)


def _numbers(choices: list[Syntax], kind: Kind, names: OwnWords) -> tuple[int, ...]:
    numbers: set[int] = set()
    for choice in choices:
        first, *last = (words_of(end) for end in children(choice) if end)
        band = names.bands.get(first) or (band_of(first) if first.endswith("+") else ())
        if band and kind == "rank" and not last:
            numbers.update(band)
            continue
        ends = [_literal(end, kind, words_of(end)) for end in children(choice) if end]
        if ends[0] > ends[-1]:
            raise Refused(choice, "dsl-type", "A range runs from low to high, as in 7..T; the ace is high.")
        numbers.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(numbers))


def _named_value(phrase: Syntax, words: str | None = None) -> Value | None:
    words = words or words_of(phrase)
    if words.startswith("count of "):
        return RankCount(_literal(phrase, "rank", words.removeprefix("count of ")))
    return VALUES.get(words)


def _value(phrase: Syntax, kind: Kind, words: str | None = None) -> Value:
    words = words or words_of(phrase)
    value = _named_value(phrase, words)
    if value is None:
        return Constant(kind, _literal(phrase, kind, words))
    if kind_of(value) != kind:
        raise Refused(phrase, "dsl-type", f"{quote(words)} is a {kind_of(value)}, where a {kind} is needed.")
    return value


def _literal(phrase: Syntax, kind: Kind, words: str) -> int:
    number = parse_rank(words) if kind == "rank" else _COUNTS.get(words)
    if number is not None:
        return number
    if words.isdigit() or parse_rank(words) or words in VALUES:
        allowed = "2 to 9, T, J, Q, K or A" if kind == "rank" else "0 to 7"
        found = quote(words.upper() if len(words) == 1 else words)
        raise Refused(phrase, "dsl-type", f"A {kind} ({allowed}) is needed here, not {found}.")
    hint = " A range is written 7..T." if "-" in words or " to " in words else ""
    hint = hint or did_you_mean(words, [name for name, value in VALUES.items() if kind_of(value) == kind])
    raise Refused(phrase, "unknown-name", f"{quote(words)} is not a {kind}.{hint}")


def _is_literal(phrase: Syntax) -> bool:
    return words_of(phrase).isdigit() or parse_rank(words_of(phrase)) is not None


def _unknown_value(phrase: Syntax, names: OwnWords) -> Refused:
    words = words_of(phrase)
    if _is_literal(phrase):
        return Refused(phrase, "dsl-type", "One side must be something about the hand, such as 'high pair'.")
    if words.partition(" ")[0] in ("dealer", "dealer's"):
        return Refused(phrase, "dsl-syntax", "'dealer' needs brackets, as in 'dealer (best top = A)'.")
    if words in _HANDS:
        return Refused(phrase, "dsl-type", f"Put '{words}' on the left of the comparison.")
    usable = [
        name for name in (*VALUES, *_HANDS) if "split" in names.allowed or name.split()[0] not in _SIDES
    ]
    hint = did_you_mean(words, [*usable, *(COLOURS if "suits" in names.allowed else ())])
    return Refused(phrase, "unknown-name", f"{quote(words)} is not a count or a rank of the hand.{hint}")
