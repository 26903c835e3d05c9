"""What the two checkers share: `and`, `or`, `not`, brackets, and reporting at a node."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from ..problems import Problems, Text
from .syntax import DEEPEST, TOO_DEEP, Syntax, parse
from .tree import AllOf, AnyOf, Expression, Not
from .vocabulary import normal

Scope = TypeVar("Scope", bound="Expression")


class Refused(Exception):
    """An atom is wrong. With no code, its cause has been reported already."""

    def __init__(self, node: Syntax, code: str = "", message: str = "") -> None:
        self.node, self.code, self.message = node, code, message


def children(node: Syntax) -> list[Any]:
    """Trees, tokens and, for an absent optional part, None."""
    return node.children


def words_of(phrase: Syntax) -> str:
    return normal(" ".join(str(token).strip('"“”') for token in phrase.children))


class LogicChecker(Generic[Scope]):
    """Checks one expression. A wrong atom is reported, and the rest are still checked."""

    def __init__(self, text: Text, problems: Problems) -> None:
        self.text = text
        self.problems = problems
        self.deepest = 0

    def check(self, depth: int = 0) -> Scope | None:
        syntax = parse(self.text, self.problems)
        return None if syntax is None else self.condition(syntax, depth)

    def atom(self, node: Syntax, depth: int) -> Scope:
        raise NotImplementedError

    def condition(self, node: Syntax, depth: int) -> Scope | None:
        try:
            self.reach(node, depth)
            checked = self.logic(node, depth)
        except Refused as refusal:
            if refusal.code:
                place = self.text.locate(refusal.node.meta.start_pos, refusal.node.meta.end_pos)
                self.problems.add(refusal.code, refusal.message, place)
            return None
        source = " ".join(self.text.value[node.meta.start_pos : node.meta.end_pos].split())
        return cast(Scope, replace(cast(Any, checked), source=source))

    def reach(self, node: Syntax, depth: int) -> None:
        if depth > DEEPEST:
            raise Refused(node, "too-deep", TOO_DEEP)
        self.deepest = max(self.deepest, depth)

    def inner(self, node: Syntax, depth: int) -> Scope:
        checked = self.condition(children(node)[-1], depth + 1)
        if checked is None:
            raise Refused(node)
        return checked

    def logic(self, node: Syntax, depth: int) -> Scope:
        if node.data == "bracketed":
            return self.inner(node, depth)
        if node.data == "negated":
            return cast(Scope, Not(self.inner(node, depth)))
        if node.data not in ("both", "either"):
            return self.atom(node, depth)
        checked = [self.condition(child, depth) for child in children(node)]
        parts = tuple(part for part in checked if part is not None)
        if len(parts) < len(checked):
            raise Refused(node)
        return cast(Scope, AllOf(parts) if node.data == "both" else AnyOf(parts))
