"""Say a change in a ruleset's own text, as briefly as what it inherits allows."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from typing import Any

from ..dsl.vocabulary import normal
from ..engine.wager import MAIN
from ..problems import PaigowError, quote
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import shipped_id
from ..ruleset.nodes import Plain
from ..ruleset.schema import schema
from ..ruleset.writer import current_values
from .outline import KeyPath, Outline, value_at
from .rewriting import rewrite, same

_WAY = "house_way"
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u200b\ufeff]")


def amend(outline: Outline, path: KeyPath, value: Plain) -> str:
    """The text, with one value of the whole ruleset set; or with None, removed."""
    value = _tidy(value)
    wanted = _with(outline.values, path, value)
    if path[0] == _WAY and not isinstance(outline.own.get(_WAY), list):
        return _amend_inherited_way(outline, wanted[_WAY])
    text = _written(outline, _own_with(outline, wanted, path, value))
    if value is None and path[-1] == "assumed" and value_at(_values_of(outline, text), path):
        text = _written(outline, _with(outline.own, path, "none"))
    if value is None and isinstance(path[-1], str) and value_at(_values_of(outline, text), path) is not None:
        message = (
            f"{quote(path[-1])} comes from a ruleset that this one builds on, so it can be changed here, "
            "but not removed."
        )
        raise PaigowError("not-editable", message)
    return text


def swap_way(outline: Outline, donor: LoadedRuleset) -> str:
    """A shipped way is named and pinned. Any other is copied in, so that the file needs no neighbour."""
    theirs: Any = current_values(donor)
    taken = set(map(normal, theirs.get("terms", ())))
    terms = {
        name: text for name, text in (outline.own.get("terms") or {}).items() if normal(name) not in taken
    }
    if name := shipped_id(donor.file):
        way = {"from": name, "fingerprint": donor.identity.fingerprint}
    else:
        way, terms = theirs[_WAY], terms | theirs.get("terms", {})
    return _written(outline, _with(outline.own, ["terms"], terms or None) | {_WAY: way})


def _tidy(value: Any) -> Any:
    """Typed text is one line, with single spaces. An empty box is no value."""
    if isinstance(value, dict):
        return {_tidy(key) or "": item for key, given in value.items() if (item := _tidy(given)) is not None}
    if isinstance(value, list):
        return [_tidy(item) or "" for item in value]
    return " ".join(_NOT_TEXT.sub(" ", value or "").split()) or None


def _with(values: Any, path: KeyPath, value: Plain) -> Any:
    """A copy. Maps are made along the way, and one that is left empty is dropped."""
    if not path:
        return value
    step, *rest = path
    if isinstance(step, int) != isinstance(values, list) or (
        isinstance(step, int) and not 0 <= step < len(values)
    ):
        raise PaigowError("bad-request", "The ruleset has no such place.")
    copy: Any = values.copy() if isinstance(values, dict | list) else {}
    copy[step] = _with(value_at(copy, [step]), rest, value)
    if copy[step] is None or (rest and copy[step] == {}):
        del copy[step]
    return copy


def in_usual_order(own: dict[str, Any], before: Collection[str]) -> dict[str, Any]:
    """A key that was not there `before` goes after the one that the schema has ahead of it."""
    keys, known = [key for key in own if key in before], list(schema()["properties"])
    for key in [key for key in own if key not in before]:
        ahead = known[: known.index(key)] if key in known else keys
        keys.insert(max((at for at, other in enumerate(keys, 1) if other in ahead), default=0), key)
    return {key: own[key] for key in keys}


def _written(outline: Outline, own: dict[str, Any]) -> str:
    return rewrite(outline.text, in_usual_order(own, outline.own))


def _own_with(outline: Outline, wanted: Any, path: KeyPath, value: Plain) -> Any:
    own = outline.own
    match path:
        case ["terms", name] if value_at(own, [_WAY, "from"]) or value_at(own, [_WAY, "terms", name]):
            return _with(own, [_WAY, "terms", name], value)
        case ["wagers", name, "commission", _] if isinstance(rate := value_at(own, path[:3]), str):
            own = _with(own, path[:3], {} if normal(rate) == "none" else {"rate": rate})
        case ["wagers", name] if name != MAIN and value is None:
            own = _with(own, path, None)
            is_inherited = value_at(_values_of(outline, rewrite(outline.text, own)), path)
            return _with(own, path, "none") if is_inherited else own
        case ["wagers", _, "lines", int(), str(key)] if (
            value and key != "name" and not isinstance(value_at(own, path[:3]), list)
        ):
            line = [*path[:3], value_at(outline.values, [*path[:4], "name"])]
            if isinstance(pays := value_at(own, line), str):
                own = _with(own, line, {"pays": pays})
            return _with(own, [*line, key], value)
    # A list replaces its parent's, so one that is inherited is written out whole.
    whole = next((path[:at] for at, step in enumerate(path) if isinstance(step, int)), path)
    if isinstance(value_at(own, whole), list) and whole != path:
        return _with(own, path, value)
    return _with(own, whole, value_at(wanted, whole))


def _values_of(outline: Outline, text: str) -> dict[str, Any]:
    changed = outline.with_text(text)
    return changed.values if changed else {}


def _amend_inherited_way(outline: Outline, rules: Any) -> str:
    rules = _without_lapsed_examples(outline, rules)
    for own in _ways_to_say(outline, rules):
        text = _written(outline, own)
        if same(_gist(_values_of(outline, text).get(_WAY)), _gist(rules)):
            break
    return text


def _without_lapsed_examples(outline: Outline, rules: list[Any]) -> list[Any]:
    """An inherited example that no longer holds would be an error, once it was the file's own."""
    if outline.ruleset is None:
        return rules
    holding: Any = current_values(outline.ruleset)[_WAY]
    before = {rule["id"]: (rule, now) for rule, now in zip(outline.values[_WAY], holding, strict=True)}
    kept = []
    for rule in rules:
        old, now = before.get(value_at(rule, ["id"]), ({}, {}))
        is_untouched = "examples" in old and old["examples"] == rule.get("examples")
        kept.append(_with(rule, ["examples"], now["examples"] or None) if is_untouched else rule)
    return kept


def _gist(rules: Any) -> Any:
    return [_with(rule, ["examples"], None) for rule in rules] if isinstance(rules, list) else None


def _ways_to_say(outline: Outline, rules: list[Any]) -> Iterator[dict[str, Any]]:
    """First as edits to the inherited rules; then, for a new order or the like, as a whole list."""
    own = outline.own
    if all(isinstance(value_at(rule, ["id"]), str) for rule in (*rules, *outline.values[_WAY])) and rules:
        before = _without_lapsed_examples(outline, outline.values[_WAY])
        yield own | {_WAY: _edits(deepcopy(own.get(_WAY) or {}), before, rules)}
    if value_at(own, [_WAY, "from"]) or value_at(own, [_WAY, "terms"]):
        own = _with(own, ["terms"], outline.values.get("terms"))
    yield own | {_WAY: rules}


def _edits(edits: dict[str, Any], before: list[Any], after: list[Any]) -> dict[str, Any]:
    old, new = ({rule["id"]: rule for rule in rules} for rules in (before, after))
    replaced, inserted = (
        {value_at(rule, ["id"]): rule for rule in edits.get(key) or ()} for key in ("replace", "insert")
    )
    anchors = {value_at(rule, [side]) for rule in inserted.values() for side in ("before", "after")}
    removed = list(edits.get("remove") or ())
    for name in [name for name in old if name not in new]:
        replaced.pop(name, None)
        if name in anchors or inserted.pop(name, None) is None:
            removed.append(name)
    for at, (name, rule) in enumerate(new.items()):
        if name not in old:
            following = next((other for other in list(new)[at:] if other in old), None)
            place = {"before": following} if following else {"after": before[-1]["id"]}
            inserted[name] = {"id": name} | place | rule
        elif not same(rule, old[name]) and name in inserted:
            was = inserted[name]
            inserted[name] = {k: v for k, v in was.items() if k in rule or k in ("before", "after")} | rule
        elif not same(rule, old[name]):
            replaced[name] = rule
    edits |= {"remove": removed, "replace": list(replaced.values()), "insert": list(inserted.values())}
    return {key: value for key, value in edits.items() if value}
