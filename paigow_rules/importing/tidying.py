"""Write a manual's entries as a ruleset's rules: few, with short conditions, and with grids for charts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count, groupby

import numpy as np

from ..engine.hands import Array
from ..ruleset.nodes import Plain
from ..wording.reader.plays import naming_the_pair
from ..wording.reader.statements import BELOW_A_RUN, HAS_RUN, KIND_TESTS, Deck, any_of
from .ordering import Entry
from .plainer import plainer
from .questions import COMMON, Question

_CHARTS = ("two-pair", "quads", "quads-pair")
_MOST_COLUMNS = 5
_NAMES = {"five-of-a-kind": "five-aces", "quads-pair": "quads-spare-pair"}
_RUN_LOSES = (
    "The manual does not say what to do when this hand also holds a run. This rule is taken to decide."
)


@dataclass(frozen=True)
class _Rule:
    """The `entries` that it stands for have one play; or it is a grid, with `columns` and `rows` of plays."""

    entries: tuple[Entry, ...]
    when: tuple[str, ...]
    columns: tuple[tuple[str, ...], ...] = ()
    rows: tuple[tuple[tuple[str, ...], tuple[str | None, ...]], ...] = ()

    def cases(self) -> Iterator[tuple[tuple[str, ...], object]]:
        """Each condition in turn, and what is played under it."""
        branch = self.entries[0].branch
        if not self.rows:
            yield self.when, (branch.play, branch.prefer_back)
        for row, plays in self.rows:
            for column, play in zip(self.columns, plays, strict=True):
                if play:
                    yield (*self.when, *row, *column), (play, False)


def rules_of(
    entries: Mapping[str, list[Entry]], questions: list[Question], deck: Deck, spoken_runs: set[str]
) -> list[Plain]:
    """`spoken_runs` are the kinds of hand for which the manual says what to do with a run."""
    heavy = [entry for kind, own in entries.items() if kind not in BELOW_A_RUN for entry in own]
    light = [entry for kind in BELOW_A_RUN for entry in entries[kind]]
    light.sort(key=lambda entry: not entry.branch.is_about_runs)
    rules = [_Rule((entry,), entry.tests) for entry in heavy + light]
    rules = _with_grids(_merged(_folded(rules, deck), deck), deck)
    rules = _shortened([_plainer(rule, deck) for rule in rules], deck)
    asked, taken = {question.id: question for question in questions}, set[str]()
    return [_written(rule, asked, taken, deck, spoken_runs) for rule in rules]


def _outcome(rules: list[_Rule], deck: Deck, plays: dict[object, int]) -> Array:
    """A number for the play of each class. `plays` keeps the numbers."""
    found = np.zeros(len(deck.passing(())), dtype=np.int16)
    for rule in reversed(rules):
        for when, play in reversed(list(rule.cases())):
            np.putmask(found, deck.passing(when), plays.setdefault(play, len(plays) + 1))
    return found


def _same(first: list[_Rule], second: list[_Rule], deck: Deck) -> bool:
    plays: dict[object, int] = {}
    return bool((_outcome(first, deck, plays) == _outcome(second, deck, plays)).all())


def _folded(rules: list[_Rule], deck: Deck) -> list[_Rule]:
    """Without the rules that only repeat the one after them, for the same kind of hand."""
    kept: list[_Rule] = []
    for rule in reversed(rules):
        entry, after = rule.entries[0], kept[0].entries[0] if kept else None
        is_repeat = after is not None and after.kind == entry.kind and not (entry.question or after.question)
        if not (is_repeat and entry.kind not in _CHARTS and _same([rule, kept[0]], kept[:1], deck)):
            kept.insert(0, rule)
    return kept


def _merged(rules: list[_Rule], deck: Deck) -> list[_Rule]:
    """One rule for what is said alike of several kinds of hand, where that changes nothing."""

    def sameness(rule: _Rule) -> object:
        entry = rule.entries[0]
        return (
            entry.when,
            entry.branch.play,
            entry.branch.prefer_back,
            entry.question,
            entry.branch.is_about_runs,
        )

    for key in dict.fromkeys(sameness(rule) for rule in rules if rule.entries[0].branch.is_about_runs):
        alike = [rule for rule in rules if sameness(rule) == key and rule.entries[0].kind in BELOW_A_RUN]
        if len(alike) > 1:
            entries = tuple(rule.entries[0] for rule in alike)
            one = _Rule(entries, (*entries[0].when, *any_of(KIND_TESTS[entry.kind] for entry in entries)))
            fewer = [one if rule is alike[-1] else rule for rule in rules if rule not in alike[:-1]]
            rules = fewer if _same(rules, fewer, deck) else rules
    return rules


def _with_grids(rules: list[_Rule], deck: Deck) -> list[_Rule]:
    def chart(rule: _Rule) -> str | None:
        entry = rule.entries[0]
        is_plain = entry.statement and not (
            entry.question or entry.branch.is_about_runs or entry.branch.prefer_back
        )
        return entry.kind if entry.kind in _CHARTS and is_plain else None

    found: list[_Rule] = []
    for kind, group in groupby(rules, key=chart):
        flat = list(group)
        grids = _grids([rule.entries[0] for rule in flat], deck) if kind and len(flat) > 2 else ()
        found += next(([grid] for grid in grids if _same(flat, [grid], deck)), flat)
    return found


def _grids(entries: list[Entry], deck: Deck) -> Iterator[_Rule]:
    """A row for each statement and a column for each condition, in the manual's order and in deciding's."""
    statements = list(dict.fromkeys(entry.statement for entry in entries if entry.statement))
    conditions = dict.fromkeys(entry.branch.when for entry in entries if entry.branch.when)
    kind = KIND_TESTS[entries[0].kind]
    columns = (*sorted(conditions, key=lambda when: int(deck.passing((*kind, *when)).sum())), ())
    if len(columns) > _MOST_COLUMNS or len({statement.scope for statement in statements}) < len(statements):
        return
    for order in (sorted(statements, key=lambda statement: statement.line), statements):
        rows, left = [], deck.passing(kind)
        for statement in order:
            taken, plays = deck.hands_of(statement), list[str | None]()
            for column in columns:
                cell = left & deck.passing((*statement.scope, *column))
                fitting = [
                    branch
                    for branch, hands in zip(statement.branches, taken, strict=True)
                    if (hands & cell).any()
                ]
                plays.append(fitting[0].play if fitting else None)
                left = left & ~cell if fitting else left
            rows += [(statement.scope, tuple(plays))] if any(plays) else []
        yield _Rule(tuple(entries), kind, columns, tuple(rows))


def _plainer(rule: _Rule, deck: Deck) -> _Rule:
    columns = tuple(plainer(column, rule.when, deck) for column in rule.columns)
    return replace(rule, when=plainer(rule.when, (), deck), columns=columns)


def _shortened(rules: list[_Rule], deck: Deck) -> list[_Rule]:
    """Without the conditions that the rules above have made needless. A rule's first condition stays."""
    left, found = deck.passing(()), []
    for rule in rules:
        when = list(dict.fromkeys(rule.when))
        for test in reversed(when[1:]):
            rest = [other for other in when if other != test]
            if not (left & deck.passing(rest) & ~deck.passing([test])).any():
                when = rest
        found.append(replace(rule, when=tuple(when)))
        for tests, _ in found[-1].cases():
            left = left & ~deck.passing(tests)
    return found


def _written(
    rule: _Rule, asked: Mapping[str, Question], taken: set[str], deck: Deck, spoken_runs: set[str]
) -> Plain:
    entry = rule.entries[0]
    question = asked.get(entry.question or "")
    kind = _NAMES.get(entry.kind, entry.kind)
    stem = (
        "run"
        if len(rule.entries) > 1 and not rule.rows
        else f"{kind}-run"
        if entry.branch.is_about_runs
        else kind
    )
    stem = f"question-{stem}" if question and question.answer is None else stem
    name = next(
        name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken
    )
    taken.add(name)
    statements = sorted(
        {one.statement for one in rule.entries if one.statement}, key=lambda one: (one.line, one.text)
    )
    written: dict[str, Plain] = {"id": name}
    if statements:
        written["text"] = " ".join(
            dict.fromkeys(f"{statement.text.rstrip('.')}." for statement in statements)
        )
    if question:
        written["reading"] = _reading(question)
    elif entry.kind not in spoken_runs and deck.passing((*entry.tests, HAS_RUN)).any():
        written["reading"] = _RUN_LOSES
    written["when"] = _joined(rule.when)
    if rule.rows:
        rows: dict[str, Plain] = {_joined(row): [play or "n/a" for play in plays] for row, plays in rule.rows}
        return written | {"table": {"columns": [_joined(column) for column in rule.columns], "rows": rows}}
    written["play"] = _joined((naming_the_pair(entry.branch, rule.when, deck).play or "",))
    return written | {"prefer": "back"} if entry.branch.prefer_back else written


def _reading(question: Question) -> str:
    if question.answer is None:
        return f"Not answered yet. {question.words} {' '.join(question.cards)}"
    if question.answer == COMMON:
        return "Assumed: the manual leaves this open, and common practice is followed."
    hand = " ".join(question.cards)
    return f"The manual leaves this open. The answer given was to set {hand} with {question.answer} in front."


def _joined(tests: tuple[str, ...]) -> str:
    if len(tests) == 1 and tests[0].startswith("(") and _closes_last(tests[0]):
        return tests[0][1:-1]
    return " and ".join(tests) or "otherwise"


def _closes_last(test: str) -> bool:
    depths = np.cumsum([(letter == "(") - (letter == ")") for letter in test])
    return bool(depths[:-1].min() > 0)
