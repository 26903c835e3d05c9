"""A hand as the house way sets it, and why."""

from __future__ import annotations

from ...engine.splits import Split
from ...ruleset.loading import Identity
from ...wording.explain import Explanation
from ..blocks import Blocks, Facts, Hand, Report, Section, Span, Table, Text
from .parts import footer


def hand_report(ruleset: Identity, why: Explanation, second: Split | None, *, explained: bool) -> Report:
    split = why.split
    rows: list[list[Text]] = [
        ["Front", Hand(split.front), f"{split.front_name}, {split.front_ranks}"],
        ["Back", Hand(split.back), f"{split.back_name}, {split.back_ranks}"],
    ]
    rule = explanation(why) if explained else [Facts([_rule(why)])]
    return Report([Table([], rows, "<<<"), Facts([("Also allowed", second)]), *rule, footer(ruleset)])


def explanation(why: Explanation) -> Blocks:
    """The rule that decided, and why each rule before it did not."""
    place = f"{why.file}:{why.line}"
    unchecked = Span(" (The casino's own note, which nothing checks.)", "soft")
    reading: Text = [why.reading, unchecked] if why.reading else None
    yield Facts([_rule(why), ("Reading", reading), ("When", why.when), ("Play", why.play), ("At", place)])
    if why.earlier:
        failures = Facts([(e.rule, [e.failed, Span(f"  ({e.because})", "soft")]) for e in why.earlier])
        yield Section("Earlier rules, and the part of each that failed", [failures])


def _rule(why: Explanation) -> tuple[str, str]:
    return "Rule ", f"{why.rule}: {why.words}"
