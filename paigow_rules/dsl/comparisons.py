"""Check comparisons: of counts, of ranks, of colours, of the front, and of hand categories."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from ..cards import parse_rank, rank_letter
from ..problems import did_you_mean, quote
from .logic import Refused, children, words_of
from .syntax import Syntax
from .tree import (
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
    JokerIn,
    Kind,
    Not,
    Operator,
    RankCount,
    Side,
    Value,
    WagerCondition,
    kind_of,
)
from .vocabulary import COLOURS, OPERATORS, VALUES, normal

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
_MIRRORED: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_COUNTS = {str(count): count for count in range(8)}


def check_comparison(node: Syntax, categories: Sequence[str] | None) -> WagerCondition:
    """`categories` is None where the ranking is broken, and nothing can be said about its names."""
    left, middle, *rest = children(node)
    if node.data == "comparison":
        return _compare(left, OPERATORS[middle], rest[0], categories)
    if node.data == "identity":
        return _compare(left, "!=" if middle else "=", rest[0], categories)
    if node.data == "one_of" and words_of(rest[0]) != "one of":
        raise Refused(rest[0], "dsl-syntax", "A list in brackets follows 'is one of' or 'in'.")
    choices = [rest[0]] if node.data == "in_choice" else children(rest[-1])
    return _membership(left, choices, middle is not None, categories)


def _compare(left: Syntax, sign: Operator, right: Syntax, categories: Sequence[str] | None) -> WagerCondition:
    hand = words_of(left)
    if hand in COLOURS:
        return _colours(COLOURS[hand], sign, right)
    if words_of(right) in COLOURS and hand not in _HANDS:
        return _colours(COLOURS[words_of(right)], _MIRRORED.get(sign, sign), left)
    if hand not in _HANDS:
        first, second = _named_value(left), _named_value(right)
        known = first or second
        if known is None:
            raise _unknown_value(right if _is_literal(left) and not _is_literal(right) else left)
        return Compare(_value(left, kind_of(known)), sign, _value(right, kind_of(known)))
    is_category = words_of(right) in map(normal, categories or ())
    if hand == "front" and not is_category:
        if words_of(right) == "suited" and sign in ("=", "!="):
            return FrontSuited() if sign == "=" else Not(FrontSuited())
        if front := _front(sign, right):
            return front
    # The ranking is best first, so a better category has a smaller index.
    index = _category(right, categories, hand)
    return _category_in(hand, [name for at, name in enumerate(categories or ()) if APPLY[sign](index, at)])


def _category_in(hand: str, names: list[str]) -> CategoryIn | BestIn:
    return CategoryIn(_SIDES[hand], tuple(names)) if hand in _SIDES else BestIn(tuple(names))


def _colours(colour: Colour, sign: Operator, other: Syntax) -> ColourCount | ColourCompare:
    words = words_of(other)
    if COLOURS.get(words, colour) != colour:
        return ColourCompare(sign if colour == "red" else _MIRRORED.get(sign, sign))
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
        rank = _value(phrase, "rank", words.removeprefix("pair of "))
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


def _category(phrase: Syntax, categories: Sequence[str] | None, hand: str) -> int:
    if categories is None:
        raise Refused(phrase)
    words, known = words_of(phrase), [normal(name) for name in categories]
    if words in known:
        return known.index(words)
    hint = did_you_mean(words, known)
    if not hint and hand == "front":
        hint = " A front is compared with a category, 'A-J', 'K high' or 'pair of T'."
    raise Refused(phrase, "unknown-category", f"The ranking has no category {quote(words)}.{hint}")


def _membership(
    left: Syntax, choices: list[Syntax], negated: bool, categories: Sequence[str] | None
) -> WagerCondition:
    subject = words_of(left)
    if subject == "joker":
        place, other = children(choices[0])
        side = _SIDES.get(words_of(place))
        if side is None or other or len(choices) > 1:
            raise Refused(choices[0], "dsl-type", "Write 'joker in front' or 'joker in back'.")
        return Not(JokerIn(side)) if negated else JokerIn(side)
    if subject in _HANDS:
        chosen: set[int] = set()
        for choice in choices:
            ends = [_category(end, categories, subject) for end in children(choice) if end]
            chosen.update(range(min(ends), max(ends) + 1))
        return _category_in(
            subject, [n for at, n in enumerate(categories or ()) if (at in chosen) != negated]
        )
    if subject in COLOURS:
        counts = _numbers(choices, "count")
        return ColourCount(COLOURS[subject], tuple(n for n in _COUNTS.values() if (n in counts) != negated))
    value = _named_value(left)
    if value is None:
        raise _unknown_value(left)
    return Among(value, _numbers(choices, kind_of(value)), negated)


def _numbers(choices: list[Syntax], kind: Kind) -> tuple[int, ...]:
    numbers: set[int] = set()
    for choice in choices:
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
    hint = " A range is written 7..T." if "-" in words or " to " in words else did_you_mean(words, VALUES)
    raise Refused(phrase, "unknown-name", f"{quote(words)} is not a {kind}.{hint}")


def _is_literal(phrase: Syntax) -> bool:
    return words_of(phrase).isdigit() or parse_rank(words_of(phrase)) is not None


def _unknown_value(phrase: Syntax) -> Refused:
    words = words_of(phrase)
    if _is_literal(phrase):
        return Refused(phrase, "dsl-type", "One side must be something about the hand, such as 'high pair'.")
    if words.partition(" ")[0] in ("dealer", "dealer's"):
        return Refused(phrase, "dsl-syntax", "'dealer' needs brackets, as in 'dealer (best top = A)'.")
    if words in _HANDS:
        return Refused(phrase, "dsl-type", f"Put '{words}' on the left of the comparison.")
    hint = did_you_mean(words, [*VALUES, *_HANDS, *COLOURS])
    return Refused(phrase, "unknown-name", f"{quote(words)} is not a count or a rank of the hand.{hint}")
