"""Read one sentence: its cases and plays, and the "unless", "if" and "otherwise" that join them."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from .branches import narrowed_by, statements_of, with_its_object
from .clauses import Clause, Misjoined, Rule, rules_of
from .lexicon import Word
from .parsing import Parse, Unreadable
from .scopes import Bands, Mismatch, Scope
from .statements import BELOW_A_RUN, Deck, Statement
from .stretches import Stretch, plainest


class Sentence(NamedTuple):
    """What a sentence says. `label` has the hands named before its colon, and `head` its first rule's."""

    statements: list[Statement]
    label: list[Scope]
    head: list[Scope]


def read_sentence(
    stretches: list[Stretch],
    parses: list[list[Parse]],
    scopes: list[Scope],
    bands: Bands,
    deck: Deck,
    *,
    may_head: bool,
) -> Sentence:
    """A sentence's meaning under a heading's `scopes`. The plainest sensible parses must all agree.

    One that `may_head` other sentences need give no play of its own.
    """
    meanings, faults = list[Sentence](), list[Unreadable]()
    readings = plainest(stretches, parses)
    for _, alike in groupby(readings, key=itemgetter(0)):
        if meanings:
            break
        for _, reading in alike:
            try:
                meaning = _meaning(*rules_of(stretches, reading), scopes, bands, deck)
                if not (meaning.statements or may_head):
                    raise Unreadable("It does not say what to do.")
                meanings.append(meaning)
            except Unreadable as fault:
                faults.append(fault)
    if not meanings:
        raise next((fault for fault in faults if not isinstance(fault, Misjoined)), faults[0])
    meanings = [meaning for meaning in meanings if meaning.statements] or meanings
    if len(meanings) > 1 and len({_effect(meaning, deck) for meaning in meanings}) > 1:
        raise Unreadable("It can be read in more than one way.")
    return meanings[0]


def _effect(meaning: Sentence, deck: Deck) -> frozenset[object]:
    if not meaning.statements:
        return frozenset((scope.kind, frozenset(scope.when)) for scope in meaning.head)
    return frozenset(
        (statement.kind, branch.play, branch.prefer_back, branch.leaves_choice, hands.tobytes())
        for statement in meaning.statements
        for branch, hands in zip(statement.branches, deck.hands_of(statement), strict=True)
        if hands.any()
    )


def _meaning(label: Clause, rules: list[Rule], scopes: list[Scope], bands: Bands, deck: Deck) -> Sentence:
    labelled = narrowed_by(scopes, label, bands)
    if all(scope.kind for scope in labelled):
        rules = list(map(_with_otherwise_outside, rules))
    elif all(scope.run for scope in labelled):
        rules = [one for rule in rules for one in _with_other_kinds_apart(rule)]
    heads = [narrowed_by(labelled, rule.head, bands) for rule in rules[:1]]
    if rules[0].main.play is None:
        return Sentence([], heads[0], heads[0])
    heads[0] = with_its_object(heads[0], rules[0].main.play, bands)
    outer = (
        labelled if label.cases or any(scope.kind or scope.run for scope in scopes) else kinds_only(heads[0])
    )
    statements = statements_of(rules[0], heads[0], bands, deck)
    for rule in rules[1:]:
        assert rule.main.play
        # In "7s to 10s are split (kept with an ace)", the ranks go on into the brackets.
        carries_on = not label.cases and _has_ranks(rules[0]) and not _has_ranks(rule)
        if carries_on and not rule.standing and not _names_a_group(rule):
            raise Unreadable("It is not clear how far its ranks reach.")
        try:
            head = narrowed_by(heads[0] if carries_on and rule.standing else outer, rule.head, bands)
        except Mismatch:
            head = narrowed_by([Scope()], rule.head, bands)
        statements += statements_of(rule, with_its_object(head, rule.main.play, bands), bands, deck)
    return Sentence(statements, labelled if label.cases else [], heads[0])


def _words_of(rule: Rule) -> list[Word]:
    phrases = [case for cases in (*rule.head.cases, *rule.main.cases) for case, _ in cases]
    return [word for phrase in (*phrases, rule.main.play) if phrase for word in phrase.words]


def _has_ranks(rule: Rule) -> bool:
    """Whether a rule is about groups of some ranks only."""
    heads = [case for cases in rule.head.cases for case, _ in cases]
    return any(word.ranks and (word.is_plural or word.value == "range") for word in _words_of(rule)) or any(
        case.inside("band") for case in heads
    )


def _names_a_group(rule: Rule) -> bool:
    return any(
        word.kind in ("KIND", "PAIR", "TRIPS", "QUADS", "RUN", "REST", "HIGH", "MIDDLE", "LOW")
        for word in _words_of(rule)
    )


def _with_otherwise_outside(rule: Rule) -> Rule:
    """In "with an ace, keep; otherwise split", the "otherwise" is about the hands that have no ace."""
    if not rule.rest or rule.main.cases or rule.exceptions:
        return rule
    return replace(rule, head=Clause(), main=Clause(rule.head.cases, rule.main.play))


def _with_other_kinds_apart(rule: Rule) -> list[Rule]:
    """Under a heading for runs, "except with two pair, ..." is a rule of its own."""

    def is_apart(clause: Clause) -> bool:
        words = [word for cases in clause.cases for case, _ in cases for word in case.words]
        return clause.play is not None and any(
            word.kind == "KIND" and word.value not in BELOW_A_RUN for word in words
        )

    if rule.head.cases:
        return [rule]
    apart = [
        Rule(Clause(one.cases), Clause(play=one.play), standing=1) for one in rule.exceptions if is_apart(one)
    ]
    return [replace(rule, exceptions=[one for one in rule.exceptions if not is_apart(one)]), *apart]


def kinds_only(scopes: list[Scope]) -> list[Scope]:
    """The kinds of hand of some scopes, and any run, without their ranks and conditions."""

    def bare(scope: Scope) -> Scope:
        runs = tuple(test for test in scope.when if test.startswith("can play"))
        return Scope(
            scope.kind,
            runs,
            scope.run,
            is_optional=scope.is_optional,
            ignores_runs=scope.ignores_runs,
            by_higher_pair=scope.by_higher_pair,
        )

    return list(dict.fromkeys(map(bare, scopes)))
