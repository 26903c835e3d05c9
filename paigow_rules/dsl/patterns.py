"""Check the pattern that defines a hand category, such as `suited and sequence`."""

from __future__ import annotations

import re

from ..cards import ACE, parse_rank
from ..problems import did_you_mean, quote
from .logic import LogicChecker, Refused, children, words_of
from .syntax import Syntax
from .tree import Always, Groups, InSequence, Pattern, Suited
from .vocabulary import ALWAYS

_MADE_OF = "A pattern is made of 'groups 3-2', 'suited', 'sequence' and 'otherwise'."


class PatternChecker(LogicChecker[Pattern]):
    def atom(self, node: Syntax, depth: int) -> Pattern:
        if node.data != "bare":
            raise Refused(node, "dsl-type", _MADE_OF)
        phrase = words_of(children(node)[0])
        word, _, rest = phrase.partition(" ")
        items = re.split(r"[- ]+", rest) if rest else []
        if phrase in ALWAYS:
            return Always()
        if phrase == "suited":
            return Suited()
        if word == "groups":
            return _groups(node, items)
        if word == "sequence":
            return _sequence(node, items)
        hint = did_you_mean(word, ["groups", "suited", "sequence", "otherwise"])
        raise Refused(node, "unknown-name", f"{quote(phrase)} is not a pattern.{hint or ' ' + _MADE_OF}")


def _groups(node: Syntax, items: list[str]) -> Groups:
    if not items or not set(items) <= set("12345") or sum(map(int, items)) > 5:
        raise Refused(node, "dsl-type", "Give the sizes of groups among five cards, as in 'groups 2-2-1'.")
    sizes = sorted(map(int, items), reverse=True)
    return Groups((*sizes, *[1] * (5 - sum(sizes))))


def _sequence(node: Syntax, items: list[str]) -> InSequence:
    if not items:
        return InSequence(None)
    ranks = sorted(parse_rank(item) or 0 for item in items)
    if ranks == [2, 3, 4, 5, ACE]:
        return InSequence(5)
    if not ranks[0] or ranks != list(range(ranks[0], ranks[0] + 5)):
        raise Refused(node, "dsl-type", "A sequence is five ranks in a row, as in 'sequence A-K-Q-J-T'.")
    return InSequence(ranks[-1])
