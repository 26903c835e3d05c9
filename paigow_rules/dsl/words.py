"""Put a checked condition into plain English, from the tree alone."""

from __future__ import annotations

from typing import assert_never

from ..cards import a_card, rank_label, rank_word
from ..problems import listing
from . import tree
from .tree import Constant, Expression, Operator, Value
from .vocabulary import VALUE_WORDS

_LONGEST_INLINE_TERM = 240
_GROUPS = {
    1: ("lone card", "lone cards"),
    2: ("pair", "pairs"),
    3: ("set of trips", "sets of trips"),
    4: ("set of quads", "sets of quads"),
    5: ("set of five", "sets of five"),
}
_SIGNS: dict[Operator, str] = {
    "=": "{}",
    "!=": "not {}",
    "<": "below {}",
    "<=": "at most {}",
    ">": "above {}",
    ">=": "at least {}",
}
_AMOUNTS: dict[Operator, str] = {"=": "exactly", "<": "fewer than", ">": "more than", "!=": "other than"}
_AMOUNTS |= {"<=": "at most", ">=": "at least"}


def value_words(value: Value) -> str:
    if isinstance(value, Constant):
        return number_words(value.kind, value.number)
    if isinstance(value, tree.RankCount):
        return f"the number of {rank_word(value.rank)}s"
    return VALUE_WORDS[value]


def number_words(kind: tree.Kind, number: int) -> str:
    return rank_word(number) if kind == "rank" else str(number)


class Wording:
    """Spells terms out where they are short, and names them where they are long."""

    def __init__(self) -> None:
        self._terms: dict[Expression, str] = {}
        self.named_a_term = False

    def of(self, node: Expression) -> str:
        match node:
            case tree.AllOf(
                (tree.BestIn() as kind, tree.Compare(tree.BestTop(), "=", Constant() as top), *rest)
            ):
                led = f"{self.of(kind)}, led by {a_card(top.number)}"
                return ", and ".join([led, *(self._inside(part, tree.AnyOf) for part in rest)])
            case tree.AllOf(parts):
                return " and ".join(self._inside(part, tree.AnyOf) for part in parts)
            case tree.AnyOf(parts):
                return "either " + ", or ".join(self._inside(part, tree.AllOf, tree.AnyOf) for part in parts)
            case tree.Not(tree.CanPlay(part)):
                return f"no legal split exists where [{self.of(part)}]"
            case tree.Not(tree.HasJoker()):
                return "the hand has no joker"
            case tree.Not(tree.HasRank(rank)):
                return f"the hand has no {rank_word(rank)}"
            case tree.Dealer(part):
                return f"for the dealer, [{self.of(part)}]"
            case tree.Not(part):
                return f"it is not so that [{self.of(part)}]"
            case tree.CanPlay(part):
                return f"a legal split exists where [{self.of(part)}]"
            case tree.Term(name, part):
                if part not in self._terms:
                    words = self.of(part)
                    short = len(words) <= _LONGEST_INLINE_TERM
                    self.named_a_term |= not short
                    self._terms[part] = words if short else f"the term “{name}” holds"
                return self._terms[part]
        if isinstance(node, tree.SuitLeaf):
            return _suit_words(node)
        return _pattern_words(node) if isinstance(node, tree.PatternLeaf) else _hand_words(node)

    def _inside(self, node: Expression, *bracketed: type) -> str:
        words = self.of(node)
        while isinstance(node, tree.Term):
            node = node.part
        return f"[{words}]" if isinstance(node, bracketed) else words


def _hand_words(node: tree.HandLeaf) -> str:
    match node:
        case tree.Always():
            return "always"
        case tree.HasJoker():
            return "the hand has the joker"
        case tree.JokerIn(side):
            return f"the joker is in {side}"
        case tree.Compare(tree.GroupCount(size), sign, Constant(_, number)):
            amount = "no" if (sign, number) == ("=", 0) else f"{_AMOUNTS[sign]} {number}"
            return f"the hand has {amount} {_GROUPS[size][number != 1]}"
        case tree.Compare(left, sign, right):
            return f"{value_words(left)} is {_SIGNS[sign].format(value_words(right))}"
        case tree.Among(value, numbers, negated):
            return (
                f"{value_words(value)} is {'not ' if negated else ''}{_choices(tree.kind_of(value), numbers)}"
            )
        case tree.RankSum(left, right, sign, total):
            added = f"{value_words(left)} and {value_words(right)}"
            return f"the ranks of {added} add up to {_AMOUNTS[sign]} {total}, with jack to ace as 11 to 14"
        case tree.CategoryIn(side, categories):
            return f"the {side} is {listing(categories) or 'in no category'}"
        case tree.FrontCompare(sign, high, low):
            return f"the front is {_SIGNS[sign].format(_front_words(high, low))}"
        case tree.BestIn(categories):
            return f"the best five cards are {listing(categories) or 'in no category'}"
        case tree.HasCategory(category):
            return f"some five cards are {category}"
        case tree.HasRank(rank):
            return f"the hand has {a_card(rank)}"
        case tree.HasSuitedSequence(length):
            return f"{length} cards of one suit are in sequence"
    assert_never(node)


def _suit_words(node: tree.SuitLeaf) -> str:
    match node:
        case tree.FrontSuited():
            return "the front is of one suit, with no joker"
        case tree.ColourCount(colour, counts):
            return f"the number of {colour} cards is {_choices('count', counts) or 'more than 7'}"
        case tree.ColourCompare(sign):
            return f"the number of red cards is {_SIGNS[sign].format('that of black cards')}"
    assert_never(node)


def _choices(kind: tree.Kind, numbers: tuple[int, ...]) -> str:
    words = [number_words(kind, number) for number in numbers]
    in_a_row = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"from {words[0]} to {words[-1]}" if in_a_row else listing(words)


def _pattern_words(node: tree.PatternLeaf) -> str:
    match node:
        case tree.Groups(sizes):
            return _group_words([size for size in sizes if size > 1])
        case tree.Suited():
            return "all five are of one suit"
        case tree.InSequence(top):
            return "the ranks are in sequence" + (f", up to the {rank_word(top)}" if top else "")
    assert_never(node)


def _group_words(sizes: list[int]) -> str:
    if not sizes:
        return "no two are of one rank"
    first, *other = ({2: "two", 3: "three", 4: "four", 5: "all five"}[size] for size in sizes)
    rest = {0: "", 1: ", and the last is different"}.get(5 - sum(sizes), ", and the rest are all different")
    return f"{first} are of one rank{f' and {other[0]} of another' if other else ''}{rest}"


def _front_words(high: Value, low: Value) -> str:
    if not (isinstance(high, Constant) and isinstance(low, Constant)):
        return f"a pair that matches {value_words(high)}"
    if high == low:
        return f"a pair of {rank_word(high.number)}s"
    return f"{rank_label(high.number)}-{rank_label(low.number)}"
