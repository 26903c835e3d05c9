"""Read a manual's sentence as the condition or the play of one rule, in the rule language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..wording.reader.lines import ReadLine
from ..wording.reader.manual import read_manual
from ..wording.reader.paragraphs import sentences_of
from ..wording.reader.parsing import Unreadable
from ..wording.reader.plays import FRONTS
from ..wording.reader.scopes import Scope
from ..wording.reader.statements import AS_TWO_PAIR, KIND_TESTS, Deck, Statement, any_of, negated
from ..wording.reader.tokens import words_of
from ..wording.reader.wishes import Wish

_LONGEST = 300
_READERS_TERM = re.compile(r"\b(keep quads|split quads|break trips|keep|split|run)\b")


@dataclass(frozen=True)
class RuleParts:
    """What a sentence says. It has no `play` if it only names some hands."""

    when: str
    play: str | None = None
    prefer_back: bool = False


def read_rule(sentence: str, deck: Deck, kinds: Sequence[str] = ()) -> RuleParts:
    """`kinds` are the hands that it stands under. It is `Unreadable` unless every word is understood."""
    if len(sentence) > _LONGEST or len(list(sentences_of(sentence))) != 1:
        raise Unreadable("A box takes one short sentence.")
    if unknown := [word.text for word in words_of(sentence) if word.kind == "UNKNOWN"]:
        raise Unreadable(f"It has words that are not known: {', '.join(unknown)}.")
    try:
        line = _line(sentence, deck, kinds)
    except Unreadable:
        if kinds or not (wishes := _wishes_alone(sentence, deck)):
            raise
        return RuleParts(_spelled_out(" and ".join(wishes), deck))
    if line.statements:
        return _with_play(line.statements, deck)
    scopes = [scope for heading in line.headings for scope in heading.by_kind()]
    # A front is asked for with the hand kept together, unless no hand could do that.
    for is_kept in (True, False):
        cases = [tests for scope in scopes if deck.passing(tests := _tests(scope, is_kept=is_kept)).any()]
        if cases:
            return RuleParts(_spelled_out(" and ".join(any_of(cases)), deck))
    raise Unreadable("No hand fits it.")


def _line(sentence: str, deck: Deck, kinds: Sequence[str]) -> ReadLine:
    heading = [Scope(kind, is_optional=len(kinds) > 1) for kind in kinds]
    lines = read_manual(sentence, deck, heading or None).lines
    if faults := [fault for line in lines for fault in line.faults]:
        raise Unreadable(faults[0])
    if len(lines) != 1 or lines[0].notes or lines[0].permissions or lines[0].status != "read":
        raise Unreadable("It does not say which kind of hand it is about.")
    return lines[0]


def _wishes_alone(sentence: str, deck: Deck) -> list[str]:
    """The conditions of a sentence that only says what can be played, and so suits any kind of hand."""
    kind = "two-pair"
    try:
        line = _line(sentence, deck, [kind])
    except Unreadable:
        return []
    if line.statements or len(line.headings) != 1:
        return []
    (scope,) = line.headings
    is_alone = scope == Scope(kind, wishes=scope.wishes)
    return [_wished(wish, None) for (wish,) in scope.wishes] if is_alone else []


def _tests(scope: Scope, *, is_kept: bool) -> tuple[str, ...]:
    if scope.improves or scope.has_choice:
        raise Unreadable("It compares plays, so it needs its play in the same sentence.")
    assert scope.kind
    fronts = FRONTS[scope.kind]
    kept = fronts.plays[fronts.kept].play if is_kept and fronts.kept else None
    wishes = [_wished(wish, "run" if scope.run else kept) for (wish,) in scope.wishes]
    return (*KIND_TESTS[scope.kind], *scope.when, *wishes)


def _wished(wish: Wish, back: str | None) -> str:
    if wish.front == "front = A/K":
        raise Unreadable("The stroke could mean “and” or “or”.")
    condition = f"can play ({' and '.join(filter(None, (wish.back or back, wish.front)))})"
    return condition if wish.holds else f"not {condition}"


def _with_play(statements: Sequence[Statement], deck: Deck) -> RuleParts:
    """Where a sentence has several plays, each is joined to the condition for it."""
    branches = [branch for statement in statements for branch in statement.branches]
    preferences = {branch.prefer_back for branch in branches}
    if (
        len({statement.kind for statement in statements}) < len(statements)
        or len(preferences) > 1
        or any(branch.play in (None, AS_TWO_PAIR) for branch in branches)
    ):
        raise Unreadable("It needs more than one rule. Give each its own sentence.")
    if (quads := _any_quads(statements)) is not None:
        when = " and ".join((KIND_TESTS["quads"][0], *quads.scope))
        return RuleParts(
            _spelled_out(when, deck), _spelled_out(str(quads.branches[0].play), deck), preferences.pop()
        )
    cases, plays = [], []
    for statement in statements:
        own = (*KIND_TESTS[statement.kind], *statement.scope)
        for at, branch in enumerate(statement.branches):
            earlier = [negated(other.when) for other in statement.branches[:at]]
            cases.append((*own, *branch.when))
            plays.append((*(own if len(statements) > 1 else ()), *earlier, *branch.when, f"({branch.play})"))
    is_one_play = len({branch.play for branch in branches}) == 1
    play = str(branches[0].play) if is_one_play else " or ".join(" and ".join(tests) for tests in plays)
    when = " and ".join(any_of(cases))
    return RuleParts(_spelled_out(when, deck), _spelled_out(play, deck), preferences.pop())


def _any_quads(statements: Sequence[Statement]) -> Statement | None:
    """The statement that serves for two, where four of a kind is played alike with a spare pair or none."""
    by_kind = {statement.kind: statement for statement in statements}
    if by_kind.keys() != {"quads", "quads-pair"}:
        return None
    alone, with_pair = by_kind["quads"], by_kind["quads-pair"]
    plays = [(branch.when, branch.play) for branch in (*alone.branches, *with_pair.branches)]
    is_alike = plays in ([((), "keep"), ((), "keep quads")], [((), "split quads")] * 2)
    return with_pair if is_alike and alone.scope == with_pair.scope else None


def _spelled_out(condition: str, deck: Deck) -> str:
    """Without the reader's terms, which a ruleset may lack, or use for something else."""

    def meaning(term: re.Match[str]) -> str:
        is_enclosed = condition[term.start() - 1 : term.end() + 1] == f"({term[0]})"
        return deck.terms[term[0]] if is_enclosed or term[0] == condition else f"({deck.terms[term[0]]})"

    return _READERS_TERM.sub(meaning, condition)
