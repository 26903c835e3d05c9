"""Write one ruleset as its exceptions to another, which it extends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..problems import PaigowError
from ..ruleset.lookup import RulesetText
from ..ruleset.nodes import Plain
from .amending import amend
from .outline import outline_of
from .rewriting import same

_WAY, _TERMS = "house_way", "terms"


def overriding(child: RulesetText, inherited: dict[str, Any], wanted: dict[str, Any]) -> str:
    """The text of a child that has no exceptions yet, with those that turn what it inherits into `wanted`.

    Both sets of values must have their defaults written out.
    """
    outline = outline_of(child)
    for path, value in _changes(inherited, wanted, ()):
        outline = outline and outline.with_text(amend(outline, path, value))
    # A setting that is overridden changes its section's note, so the notes are put right last.
    for path, value in _changes(outline.values if outline else wanted, wanted, ()):
        if path[-1] == "assumed":
            outline = outline and outline.with_text(amend(outline, path, value))
    if outline is None:
        raise PaigowError("not-editable", "These rules can't be written as exceptions to the shared way.")
    before = {rule["id"]: _gist(rule) for rule in inherited[_WAY]}
    as_written = {rule["id"]: rule for rule in outline.values[_WAY]}
    rules = [as_written[r["id"]] if before.get(r["id"]) == _gist(r) else r for r in wanted[_WAY]]
    return outline.text if same(rules, outline.values[_WAY]) else amend(outline, [_WAY], rules)


def _changes(old: Plain, new: Plain, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Plain]]:
    """All but the house way. A term that is no longer used does no harm, and stays."""
    if path == (_WAY,) or same(old, new) or (path[:1] == (_TERMS,) and new is None):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(old.get(key), new.get(key), (*path, key))
    else:
        yield path, new


def _gist(rule: dict[str, Any]) -> dict[str, str]:
    return {key: repr(value) for key, value in rule.items() if key != "examples"}
