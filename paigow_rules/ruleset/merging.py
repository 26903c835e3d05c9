"""Lay a child's keys over its parent's."""

from __future__ import annotations

from ..dsl.vocabulary import normal
from ..problems import Text
from .nodes import Map


def merge(parent: Map, child: Map) -> Map:
    """Maps merge and everything else replaces. A note on a section lapses when the section changes."""
    changed = any(not isinstance(value, Map) for value in child.values.values())
    merged = parent.without("assumed") if changed else parent.without()
    merged.place = child.place
    for key, value in child.entries():
        inherited = merged.values.get(key.value)
        if key.value == "terms" and isinstance(value, Map):
            add_terms(merged, child)
        elif isinstance(inherited, Map) and isinstance(value, Map):
            merged.put(key, merge(inherited, value))
        else:
            merged.put(key, value)
    return merged


def add_terms(document: Map, holder: Map) -> None:
    if added := list(holder.map("terms").entries()):
        names = {normal(key.value) for key, _ in added}
        terms = document.map("terms")
        terms = terms.without(*(name for name in terms.values if normal(name) in names))
        for key, value in added:
            terms.put(key, value)
        document.put(holder.keys["terms"], terms)


def short_for(key: str, value: Text) -> Map:
    """The map that a single value stands for, as `commission: 5%` does for `{rate: 5%}`."""
    return Map(value.place, {key: value}, {key: Text(key, value.locate)})
