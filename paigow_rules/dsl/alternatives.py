"""Read `back is straight or flush` as one test with two choices, as people mean it.

The grammar sees `flush` as a condition of its own, and would also bind any `and` before the `or`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from lark import Token, Tree

from .logic import Refused, children, words_of
from .syntax import Syntax

OR_MORE = {"better": ">=", "higher": ">=", "more": ">=", "lower": "<=", "less": "<=", "worse": "<="}


def join_alternatives(node: Syntax, is_choice: Callable[[str], bool]) -> Syntax:
    """`node` is an `either`. `is_choice` says whether some words name a rank, a band or a category."""
    groups: list[list[Syntax]] = []
    for child in children(node):
        atoms = list(children(child)) if child.data == "both" else [child]
        words = words_of(children(atoms[0])[0]) if atoms[0].data == "bare" else ""
        joined = _joined(groups[-1], atoms, words) if groups and is_choice(words) else None
        if joined:
            groups[-1][-1:] = [joined, *atoms[1:]]
        else:
            groups.append(atoms)
    if len(groups) == len(node.children):
        return node
    parts = [atoms[0] if len(atoms) == 1 else _tree("both", atoms, atoms[0], atoms[-1]) for atoms in groups]
    return parts[0] if len(parts) == 1 else _tree("either", parts, node, node)


def _joined(before: list[Syntax], atoms: list[Syntax], words: str) -> Syntax | None:
    test, bare = before[-1], atoms[0]
    if test.data == "bare" and len(before) == len(atoms) == 1:
        return None
    padded: list[Any] = [*test.children, None, None]
    left, middle, right = padded[:3]
    is_equality = (test.data, middle) in (("identity", None), ("comparison", "="), ("comparison", "=="))
    if is_equality and words in OR_MORE:
        return _tree("comparison", [left, Token("COMPARISON", OR_MORE[words]), right], test, bare)
    if is_equality or (test.data == "alternatives" and words not in OR_MORE):
        earlier = [_choice(right)] if is_equality else children(right)
        choices = _tree("choices", [*earlier, _choice(children(bare)[0])], right, bare)
        return _tree("alternatives", [left, None, choices], test, bare)
    if test.data in ("bracketed", "call"):
        return None
    message = "It is not clear what this 'or' joins. Add brackets, or write a list: 'is not one of (A, B)'."
    raise Refused(bare, "dsl-syntax", message)


def _choice(phrase: Syntax) -> Syntax:
    return _tree("choice", [phrase, None], phrase, phrase)


def _tree(kind: str, parts: list[Any], first: Syntax, last: Syntax) -> Syntax:
    made = Tree(kind, parts)
    made.meta.start_pos, made.meta.end_pos = first.meta.start_pos, last.meta.end_pos
    return made
