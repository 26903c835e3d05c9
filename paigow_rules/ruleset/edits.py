"""Apply a child's `remove`, `replace` and `insert` to the rules that it inherits."""

from __future__ import annotations

from ..problems import Problems, Text, did_you_mean, quote
from .nodes import Map, Node


def edit_rules(inherited: list[Node], edits: Map, problems: Problems) -> list[Node]:
    rules = list(inherited)

    def position(rule_id: Text | None) -> int | None:
        if rule_id is None:
            return None
        ids = [rule.word("id") if isinstance(rule, Map) else None for rule in rules]
        if rule_id.value in ids:
            return ids.index(rule_id.value)
        hint = did_you_mean(rule_id.value, filter(None, ids))
        problems.add(
            "unknown-rule", f"There is no rule {quote(rule_id.value)} to refer to.{hint}", rule_id.place
        )
        return None

    replaced: set[str | None] = set()
    for rule in edits.maps("replace"):
        if (at := position(rule.text("id"))) is not None:
            # A second replacement is kept beside the first, to be reported as a repeated id.
            rules[at + (rule.word("id") in replaced) : at + 1] = [rule]
            replaced.add(rule.word("id"))

    # Rules inserted after one rule keep the order in which they were written.
    following: dict[str | None, int] = {}
    for rule in edits.maps("insert"):
        if ("before" in rule) == ("after" in rule):
            problems.add("bad-edit", "An inserted rule needs either 'before' or 'after'.", rule.place)
        elif (at := position(rule.text("before") or rule.text("after"))) is not None:
            if "after" in rule:
                following[rule.word("after")] = following.get(rule.word("after"), 0) + 1
                at += following[rule.word("after")]
            rules.insert(at, rule.without("before", "after"))

    for rule_id in edits.texts("remove"):
        if (at := position(rule_id)) is not None:
            del rules[at]
    return rules
