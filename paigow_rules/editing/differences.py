"""What two texts of a ruleset say differently, part by part and in users' words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..problems import PaigowError
from ..ruleset.nodes import Plain
from .comments import comments_in
from .parts import Trail, have_one_shape, is_ordered, order_place, parts_of, place_words, value_words
from .spans import values_in


@dataclass(frozen=True)
class Difference:
    """One part that differs. `before` or `after` is "nothing" where that text lacks the part."""

    place: str
    before: str
    after: str


def differences(old: str, new: str) -> list[Difference]:
    """The values that differ, and then the comments."""
    found = value_differences(readable_values(old), readable_values(new))
    before, after = ([comment.text for comment in comments_in(text)] for text in (old, new))
    found += [Difference("A comment", text, value_words(None)) for text in before if text not in after]
    found += [Difference("A comment", value_words(None), text) for text in after if text not in before]
    return found


def value_differences(old: Plain, new: Plain) -> list[Difference]:
    return list(_between(old, new, ()))


def readable_values(text: str) -> dict[str, Plain]:
    if values := values_in(text):
        return values
    raise PaigowError("not-editable", "One of the texts has a fault that keeps it from being read.")


def _between(old: Plain, new: Plain, trail: Trail) -> Iterator[Difference]:
    if repr(old) == repr(new):
        return
    if old is None and is_only_a_holder(new, trail):
        old = type(new)()
    elif new is None and is_only_a_holder(old, trail):
        new = type(old)()
    if not have_one_shape([old, new], trail):
        yield Difference(place_words(trail), value_words(old), value_words(new))
        return
    before, after = parts_of(old, trail) or {}, parts_of(new, trail) or {}
    for name in before | after:
        yield from _between(before.get(name), after.get(name), (*trail, name))
    was, now = [name for name in before if name in after], [name for name in after if name in before]
    if was != now and is_ordered(new, trail):
        yield Difference(order_place(trail), ", ".join(was), ", ".join(now))


def is_only_a_holder(value: Plain, trail: Trail) -> bool:
    """Whether leaving this value out says the same as writing it with no parts."""
    if isinstance(value, list):
        return trail[-1] in ("replace", "insert", "remove", "notes", "examples")
    is_a_rule = trail[0] == "house_way" and trail[1:] not in ((), ("terms",))
    return (
        isinstance(value, dict) and not is_a_rule and (trail[0] != "wagers" or trail[1:2] in ((), ("main",)))
    )
