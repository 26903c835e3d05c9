"""Apply a child's `remove`, `replace` and `insert` to the rules that it inherits."""

from __future__ import annotations

from collections import Counter

from ..problems import Problems, Text, did_you_mean, quote
from .nodes import Map, Node


def edit_rules(inherited: list[Node], edits: Map, problems: Problems) -> list[Node]:
    rules = list(inherited)

    def position(rule_id: Text | None) -> int | None:
        if rule_id is None:
            return None
        ids = [_id_of(rule) for rule in rules]
        if rule_id.value in ids:
            return ids.index(rule_id.value)
        hint = did_you_mean(rule_id.value, filter(None, ids))
        problems.add(
            "unknown-rule", f"There is no rule {quote(rule_id.value)} to refer to.{hint}", rule_id.place
        )
        return None

    # A rule that has no place goes last, so that its own faults are reported in the same run.
    replaced: set[str | None] = set()
    for rule in edits.maps("replace"):
        at = position(rule.text("id"))
        if at is None or rule.word("id") in replaced:
            rules.append(rule)
        else:
            rules[at] = rule
        replaced.add(rule.word("id"))

    standing = list(rules)

    # Rules inserted after one rule keep the order in which they were written.
    following: Counter[str | None] = Counter()
    for rule in edits.maps("insert"):
        if ("before" in rule) == ("after" in rule):
            problems.add("bad-edit", "An inserted rule needs either 'before' or 'after'.", rule.place)
        at = position(rule.text("before") or rule.text("after"))
        if at is not None and "after" in rule:
            following[rule.word("after")] += 1
            at += following[rule.word("after")]
        rules.insert(len(rules) if at is None else at, rule.without("before", "after"))

    for rule_id in edits.texts("remove"):
        if (at := position(rule_id)) is not None:
            # Where a rule was inserted under an inherited id, the inherited one goes: that is a move.
            namesakes = [n for n, rule in enumerate(rules) if _id_of(rule) == rule_id.value]
            del rules[next((n for n in namesakes if any(rules[n] is old for old in standing)), at)]
    return rules


def _id_of(rule: Node) -> str | None:
    return rule.word("id") if isinstance(rule, Map) else None
