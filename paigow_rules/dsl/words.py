"""Put a checked condition into words, in any of the languages, from the tree alone."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from typing import assert_never

from ..cards import ACE, RANKS, rank_label
from ..language import ENGLISH, Language
from . import tree
from .forms import as_choice, back_categories, bare, conjuncts
from .tree import Constant, Expression, Operator, Value
from .vocabulary import VALUES, normal

_LONGEST_INLINE_TERM = 240

_VALUE_KEYS = {value: phrase.replace(" ", "-") for phrase, value in VALUES.items()}
_SIGNS: dict[Operator, str] = {
    "=": "equal",
    "!=": "unequal",
    "<": "below",
    "<=": "at-most",
    ">": "above",
    ">=": "at-least",
}


class Wording:
    """Says conditions as clauses, and notes the phrases and the long terms that it has `used`.

    Given the ranking's `categories`, best first, it can say "or better", and given those that make a `run`
    it says "a run". `names` has shorter phrases for values, such as "the pair" in a hand with only one.
    """

    def __init__(
        self,
        language: Language = ENGLISH,
        categories: Sequence[str] = (),
        run: Collection[str] = (),
        names: Mapping[Value, str] | None = None,
        holder: str = "dealer",
    ) -> None:
        self.language, self._categories, self._run = language, list(categories), frozenset(run)
        self._names, self._holder = _VALUE_KEYS | dict(names or {}), holder
        self._terms: dict[tuple[Expression, bool], str] = {}
        self.used: set[str] = set()
        self.named_terms: dict[str, str] = {}
        """The meaning of each term that was too long to spell out."""

    def of(self, node: Expression, holds: bool = True) -> str:
        """The clause that says that a condition holds, or that it does not.

        >>> Wording().of(tree.Not(tree.HasJoker()))
        'the hand does not have the joker'
        """
        match node:
            case tree.Not(part):
                return self.of(part, not holds)
            case tree.Term():
                return self._term(node, holds)
            case tree.AllOf(parts):
                if holds and (high := _high_card(parts)):
                    said = self._say(f"{high[0]}-high", rank=self.language.rank(high[1]))
                    return self._joined("and", [said, *(self._inside(part, True) for part in parts[2:])])
                return self._joined("and" if holds else "or", [self._inside(p, holds) for p in parts])
            case tree.AnyOf(parts):
                if names := back_categories(node):
                    return self.of(tree.CategoryIn("back", tuple(sorted(names))), holds)
                return self._joined("or" if holds else "and", [self._inside(p, holds) for p in parts])
            case tree.CanPlay(part):
                return self._can_play(part, holds)
            case tree.Dealer(part):
                return self._dealer(part, holds)
        return self._leaf(node, holds)

    def all_of(self, nodes: Sequence[Expression]) -> str:
        return self.of(nodes[0] if len(nodes) == 1 else tree.AllOf(tuple(nodes)))  # type: ignore[arg-type]

    def value(self, value: Value) -> str:
        """The name of a rank or a count of the hand."""
        if isinstance(value, Constant):
            return self.language.card(value.number) if value.kind == "rank" else str(value.number)
        if isinstance(value, tree.RankCount):
            return self._say("number-of-rank", **self._rank_gaps(value.rank))
        key = self._names[value]
        return self._say(f"number-of-{key}" if isinstance(value, tree.GroupCount) else key)

    def ranks(self, numbers: Sequence[int], name: Callable[[int], str]) -> str:
        """Some ranks in stretches, as in "7s to 10s" and "a king or better". `name` says one rank."""
        if len(numbers) > 1 and list(numbers) == list(RANKS[-len(numbers) :]):
            return self._say("or-better", lowest=name(numbers[0]))
        if len(numbers) > 1 and list(numbers) == list(RANKS[: len(numbers)]):
            return self._say("or-lower", highest=name(numbers[-1]))
        return self._stretches(numbers, name)

    def amount(self, value: tree.GroupCount | tree.RankCount, numbers: Sequence[int]) -> str:
        """A number of groups or cards, as in "exactly 2 pairs"."""
        count = 1 if max(numbers, default=0) == 1 else 0
        if isinstance(value, tree.RankCount):
            things = self._say("of-rank", count=count, **self._rank_gaps(value.rank))
        else:
            things = self._say(self._names[value], count=count)
        if list(numbers) == [0]:
            return self._say("amount-none", things=things)
        return self._say("amount", amount=self._counts(numbers), things=things)

    def categories(self, names: Collection[str]) -> str:
        """Some categories, as in "a run", "a straight or a flush" and "two pair or better"."""
        order = self._categories or list(names)
        chosen = [name for name in reversed(order) if name in names]
        if len(chosen) > 2 and set(chosen) == set(self._categories[: len(chosen)]) != self._run:
            return self._say("or-better", lowest=self.language.a_category(chosen[0]))
        if self._run and self._run <= set(chosen):
            others = [self.language.a_category(name) for name in chosen if name not in self._run]
            return self.language.listing([self._say("run"), *others])
        return self.language.listing(map(self.language.a_category, chosen)) or self._say("nothing")

    def front(self, node: Expression) -> str | None:
        """What a condition asks of the front, as in "A-J or better", if it is a floor or one front."""
        match bare(node):
            case tree.CategoryIn("front", (name,)) if normal(name) == "one pair":
                return self._say("any-pair")
            case tree.FrontCompare("=", high, low):
                return self._two_cards(high, low)
            case tree.FrontCompare(">=", Constant(_, 2), Constant(_, 2)):
                return self._say("any-pair")
            case tree.FrontCompare(">=", Constant(_, high), Constant(_, 2)):
                return self._say("or-better", lowest=self.language.card(high))
            case tree.FrontCompare(">=", high, low) if high != low or high != Constant("rank", ACE):
                return self._say("or-better", lowest=self._two_cards(high, low))
        return None

    def _say(self, key: str, holds: bool = True, /, **gaps: object) -> str:
        self.used.add(key)
        if holds:
            return self.language.say(f"conditions.{key}", **gaps)
        if self.language.knows(f"conditions.{key}-not"):
            return self.language.say(f"conditions.{key}-not", **gaps)
        return self._say("not", words=self._say(key, True, **gaps))

    def _joined(self, joint: str, clauses: list[str]) -> str:
        return reduce(lambda first, second: self._say(joint, first=first, second=second), clauses)

    def _inside(self, node: Expression, holds: bool) -> str:
        """In brackets, if the words after it could be taken for a part of it."""
        inner = bare(node)
        while isinstance(inner, tree.Not):
            inner = bare(inner.part)
        if isinstance(inner, tree.CanPlay):
            is_open = "back" not in self.hands_asked(conjuncts(inner.part))
        elif isinstance(inner, tree.Dealer):
            is_open = not _high_card(conjuncts(inner.part))
        else:
            is_open = isinstance(inner, tree.AllOf | tree.AnyOf) and not back_categories(inner)
        words = self.of(node, holds)
        return self._say("inside", words=words) if is_open else words

    def _term(self, term: tree.Term[Expression], holds: bool) -> str:
        if (term.part, holds) not in self._terms:
            words = self.of(term.part, holds)
            if len(words) > _LONGEST_INLINE_TERM:
                self.named_terms[term.name] = words if holds else self.of(term.part)
                words = self._say("term", holds, name=term.name)
            self._terms[term.part, holds] = words
        return self._terms[term.part, holds]

    def hands_asked(self, parts: Sequence[Expression]) -> dict[str, str]:
        """The `back` and the `front` that some conditions on a split ask for; nothing, if they ask more."""
        hands = [("back", self.categories(names)) for names in map(back_categories, parts) if names]
        hands += [("front", front) for front in map(self.front, parts) if front]
        return dict(hands) if len(dict(hands)) == len(hands) == len(parts) else {}

    def _can_play(self, part: Expression, holds: bool) -> str:
        if "back" in (hands := self.hands_asked(conjuncts(part))):
            return self._say("can-front" if "front" in hands else "can-back", holds, **hands)
        match conjuncts(part):
            case [back, tree.Not(rest)] if not holds and (names := back_categories(back)):
                return self._say("every", back=self.categories(names), words=self.of(rest))
        return self._say("can", holds, words=self.of(part))

    def _dealer(self, part: Expression, holds: bool) -> str:
        holder, parts = self._say(self._holder), conjuncts(part)
        if len(parts) == 2 and (high := _high_card(parts)):
            return self._say(f"their-{high[0]}-high", holds, holder=holder, rank=self.language.rank(high[1]))
        return self._say("in-their-hand", holder=holder, words=self.of(part, holds))

    def _leaf(self, node: tree.HandLeaf | tree.SuitLeaf | tree.PatternLeaf, holds: bool) -> str:
        if chosen := as_choice(node):
            return self._choice(chosen.value, chosen.numbers, holds)
        match node:
            case tree.Always():
                return self._say("always", holds)
            case tree.HasJoker():
                return self._say("holds", holds, thing=self._say("joker"))
            case tree.JokerIn(side):
                return self._say("joker-in", holds, side=self._say(side))
            case tree.Compare(left, sign, right):
                return self._say(_SIGNS[sign], holds, left=self.value(left), right=self.value(right))
            case tree.Among(value, numbers):
                return self._choice(value, numbers, holds)
            case tree.RankSum(first, second, sign, total):
                added = self._say("sum", first=self.value(first), second=self.value(second))
                return self._say(_SIGNS[sign], holds, left=added, right=total)
            case tree.CategoryIn(side, names):
                return self._say("is", holds, value=self._say(side), choice=self.categories(names))
            case tree.FrontCompare(sign, high, low):
                if wanted := self.front(node):
                    return self._say("is", holds, value=self._say("front"), choice=wanted)
                return self._say(
                    _SIGNS[sign], holds, left=self._say("front"), right=self._two_cards(high, low)
                )
            case tree.BestIn(names):
                return self._say("best", holds, choice=self.categories(names))
            case tree.HasCategory(name):
                return self._say("five-make", holds, choice=self.language.a_category(name))
            case tree.HasRank(rank):
                return self._say("holds", holds, thing=self.language.card(rank))
            case tree.HasSuitedSequence(length):
                return self._say("holds", holds, thing=self._say("suited-sequence", length=length))
            case tree.FrontSuited():
                return self._say("front-suited", holds)
            case tree.ColourCount(colour, counts):
                return self._say("is", holds, value=self._say(colour), choice=self._counts(counts))
            case tree.ColourCompare(sign):
                return self._say(_SIGNS[sign], holds, left=self._say("red"), right=self._say("black"))
            case tree.Groups(sizes):
                return self._say(f"groups-{''.join(map(str, sizes))}", holds)
            case tree.Suited():
                return self._say("suited", holds)
            case tree.InSequence(top):
                if top:
                    return self._say("sequence-to", holds, rank=self.language.rank(top))
                return self._say("sequence", holds)
        assert_never(node)

    def _choice(self, value: Value, numbers: Sequence[int], holds: bool) -> str:
        if not numbers:
            return self._say("always", not holds)
        if isinstance(value, tree.GroupCount | tree.RankCount):
            return self._say("holds", holds, thing=self.amount(value, numbers))
        is_group = isinstance(value, tree.GroupRank) and value.size > 1
        ranks = self.ranks(numbers, self.language.cards if is_group else self.language.card)
        return self._say("is", holds, value=self.value(value), choice=ranks)

    def _counts(self, numbers: Sequence[int]) -> str:
        if len(numbers) == 1:
            return self._say("exactly", number=numbers[0])
        if list(numbers) == list(range(8 - len(numbers), 8)) and numbers:
            return self._say("or-more", lowest=numbers[0])
        if list(numbers) == list(range(len(numbers))) and numbers:
            return self._say("or-fewer", highest=numbers[-1])
        return self._stretches(numbers, str)

    def _stretches(self, numbers: Sequence[int], name: Callable[[int], str]) -> str:
        starts = [number for number in numbers if number - 1 not in numbers]
        ends = [number for number in numbers if number + 1 not in numbers]
        said = []
        for low, high in zip(starts, ends, strict=True):
            if high - low > 1:
                said.append(self._say("from-to", lowest=name(low), highest=name(high)))
            else:
                said.extend(map(name, range(low, high + 1)))
        return self.language.listing(said) or self._say("nothing")

    def _two_cards(self, high: Value, low: Value) -> str:
        if isinstance(high, Constant) and isinstance(low, Constant):
            if high == low:
                return self._say("pair-of", cards=self.language.cards(high.number))
            return f"{rank_label(high.number)}-{rank_label(low.number)}"
        size = high.size if isinstance(high, tree.GroupRank) else 1
        if size == 1:
            return self._say("pair-matching", value=self.value(high))
        return self.value(high) if size == 2 else self._say("pair-from", group=self.value(high))

    def _rank_gaps(self, rank: int) -> dict[str, str]:
        return {"rank": self.language.rank(rank), "cards": self.language.cards(rank)}


def _high_card(parts: Sequence[Expression]) -> tuple[str, int] | None:
    """Whether the first two conditions say that the "hand" or the "front" is so-much-high, and the rank."""
    match parts[:2]:
        case [tree.BestIn((name,)), tree.Compare(tree.BestTop(), "=", Constant(_, rank))]:
            return ("hand", rank) if normal(name) == "high card" else None
        case [
            tree.CategoryIn("front", (name,)),
            tree.Compare(tree.SplitRank("front", "top"), "=", Constant(_, rank)),
        ]:
            return ("front", rank) if normal(name) == "high card" else None
    return None
