"""A ruleset as its forms show it: its own keys over those that it inherits, even while it has errors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..files import decode
from ..problems import Place, Problem, Problems, TooManyProblems
from ..ruleset.inherit import Resolver
from ..ruleset.loading import MOST_PROBLEMS, LoadedRuleset, read_ruleset
from ..ruleset.lookup import RulesetText
from ..ruleset.nodes import Map, Node, Seq, plain
from .spans import values_in

KeyPath = Sequence[str | int]
"""The keys and positions that lead to a value."""


@dataclass(frozen=True)
class Outline:
    """`own` is what the text says, and `values` the whole ruleset. A wrong value is as it was typed."""

    source: RulesetText
    own: dict[str, Any]
    values: dict[str, Any]
    document: Map

    @property
    def text(self) -> str:
        return decode(self.source.data)

    @cached_property
    def ruleset(self) -> LoadedRuleset | None:
        """None while it has errors."""
        return read_ruleset(self.source)[0]

    def with_text(self, text: str) -> Outline | None:
        return outline_of(replace(self.source, data=text.encode()))

    def path_of(self, problem: Problem) -> KeyPath | None:
        """The value that starts last, at or before a problem's place."""
        at = (problem.line or 0, problem.column or 0)
        before = [
            ((place.line, place.column), len(path), path)
            for path, place in _places(self.document, ())
            if place.file == problem.file and (place.line, place.column) <= at
        ]
        return max(before, key=lambda found: found[:2])[2] if before else None


def outline_of(source: RulesetText) -> Outline | None:
    """None if the YAML can't be read, or what it builds on can't be found."""
    own, resolved = values_in(decode(source.data)), None
    with suppress(TooManyProblems):
        resolved = own and Resolver(Problems(MOST_PROBLEMS)).content(source)
    if not (own and resolved):
        return None
    return Outline(source, own, _as_typed(plain(resolved.document), own), resolved.document)


def value_at(values: Any, path: KeyPath) -> Any:
    for step in path:
        try:
            values = None if isinstance(values, str) else values[step]
        except (LookupError, TypeError):
            return None
    return values


def _as_typed(value: Any, own: Any) -> Any:
    if value is None or (isinstance(value, list) and _has_a_gap(value) and isinstance(own, list)):
        return own
    if isinstance(value, dict):
        return {key: _as_typed(item, value_at(own, [key])) for key, item in value.items()}
    return value


def _has_a_gap(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(_has_a_gap, items))


def _places(node: Node, path: tuple[str | int, ...]) -> Iterator[tuple[KeyPath, Place]]:
    yield path, node.place
    if isinstance(node, Map):
        for key, value in node.entries():
            yield (*path, key.value), key.place
            yield from _places(value, (*path, key.value))
    elif isinstance(node, Seq):
        for at, item in enumerate(node.items):
            yield from _places(item, (*path, at))
