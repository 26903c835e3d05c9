"""The one spelling of each condition, and its digest. docs/reference/fingerprint.md specifies both.

Fingerprints rest on this, so no existing spelling may ever change.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable
from typing import assert_never
from weakref import WeakKeyDictionary

from ..cards import rank_letter
from ..dsl import tree
from ..dsl.vocabulary import VALUES, normal

_PHRASES = {value: phrase for phrase, value in VALUES.items()}
_digests = WeakKeyDictionary[tree.Expression, str]()


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def digest(node: tree.Expression) -> str:
    """A condition's digest. Terms share their nodes, so each node is digested once."""
    found = _digests.get(node)
    if found is None:
        spelt = _spell(node, digest)
        found = _digests[node] = spelt if isinstance(node, tree.Term) else sha256(spelt)
    return found


def pattern_text(pattern: tree.Pattern) -> str:
    return _spell(pattern, _bracketed)


def _bracketed(node: tree.Expression) -> str:
    text = _spell(node, _bracketed)
    return f"({text})" if tree.parts_of(node) else text


def _spell(node: tree.Expression, part_as: Callable[[tree.Expression], str]) -> str:
    match node:
        case tree.AllOf(parts):
            return " and ".join(map(part_as, parts))
        case tree.AnyOf(parts):
            return " or ".join(map(part_as, parts))
        case tree.Not(part):
            return f"not {part_as(part)}"
        case tree.CanPlay(part):
            return f"can play {part_as(part)}"
        case tree.Term(_, part):
            return part_as(part)
        case tree.Always():
            return "otherwise"
        case tree.HasJoker():
            return "has joker"
        case tree.JokerIn(side):
            return f"joker in {side}"
        case tree.Compare(left, sign, right):
            return f"{_value(left)} {sign} {_value(right)}"
        case tree.Among(value, numbers, negated):
            choices = ",".join(_value(tree.Constant(tree.kind_of(value), number)) for number in numbers)
            return f"{_value(value)} {'not in' if negated else 'in'} {choices}"
        case tree.RankSum(left, right, sign, total):
            return f"{_value(left)} + {_value(right)} {sign} {total}"
        case tree.CategoryIn(side, categories):
            return f"{side} in {_names(categories)}"
        case tree.FrontCompare(sign, high, low):
            return f"front {sign} {_value(high)},{_value(low)}"
        case tree.BestIn(categories):
            return f"best in {_names(categories)}"
        case tree.HasCategory(category):
            return f"has {_names([category])}"
        case tree.HasRank(rank):
            return f"has {rank_letter(rank)}"
        case tree.HasSuitedSequence(length):
            return f"has suited sequence of {length}"
        case tree.FrontSuited():
            return "front is suited"
        case tree.ColourCount(colour, counts):
            return f"{colour} cards in {','.join(map(str, counts))}"
        case tree.ColourCompare(sign):
            return f"red cards {sign} black cards"
        case tree.Dealer(part):
            return f"dealer {part_as(part)}"
        case tree.Groups(sizes):
            return f"groups {'-'.join(map(str, sizes))}"
        case tree.Suited():
            return "suited"
        case tree.InSequence(top):
            return f"sequence to {rank_letter(top)}" if top else "sequence"
    assert_never(node)


def _names(categories: Iterable[str]) -> str:
    return json.dumps(sorted(map(normal, categories)), separators=(",", ":"))


def _value(value: tree.Value) -> str:
    if isinstance(value, tree.Constant):
        return rank_letter(value.number) if value.kind == "rank" else str(value.number)
    return f"count of {rank_letter(value.rank)}" if isinstance(value, tree.RankCount) else _PHRASES[value]
