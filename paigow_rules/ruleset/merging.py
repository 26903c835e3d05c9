"""Lay a child's keys over its parent's."""

from __future__ import annotations

from ..dsl.vocabulary import normal
from ..problems import Text
from .nodes import Map
from .values import is_none

NOT_ASSUMED = "is not assumed."
_LIMITS = ("minimum", "maximum", "step")


def merge(parent: Map, child: Map) -> Map:
    """Maps merge and everything else replaces."""
    merged = _with_note_for(child, parent)
    merged.place = child.place
    for key, value in child.entries():
        inherited = merged.values.get(key.value)
        if key.value == "terms" and isinstance(value, Map):
            add_terms(merged, child)
        elif isinstance(inherited, Map) and isinstance(value, Map):
            merged.put(key, merge(inherited, value))
        else:
            merged.put(key, value)
    return merged.without("assumed") if is_none(child.values.get("assumed")) else merged


def _with_note_for(child: Map, parent: Map) -> Map:
    """A copy of a section. Its note lapses when it changes, but outlives new limits, which it then names."""
    changed = [name for name, value in child.values.items() if not isinstance(value, Map)]
    note, section = parent.text("assumed"), parent.without()
    if note is None or not set(changed) <= set(_LIMITS):
        return section.without("assumed")
    known = (f"The {name} {NOT_ASSUMED}" for name in changed)
    if added := [sentence for sentence in known if sentence not in note.value]:
        section.values["assumed"] = Text(" ".join([note.value.rstrip(), *added]), lambda *_: note.place)
    return section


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
