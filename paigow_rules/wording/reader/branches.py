"""Turn a sentence's rule into a statement for each kind of hand that it is about."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from .cases import narrowed, narrowed_by_things
from .clauses import Clause, Rule
from .parsing import Phrase, Unreadable
from .plays import ACTIONS, BEST_RUN, FRONTS, naming_the_pair, opposite_of, play_of
from .scopes import Bands, Mismatch, Scope, Setting
from .statements import AS_TWO_PAIR, BELOW_A_RUN, Branch, Deck, Statement, any_of, negated
from .things import THINGS, thing_of
from .wishes import ANY_PAIR, Wish, back_of

_RUN_STRENGTH = {"flush": 2, "straight flush": 3, "royal flush": 4}


def narrowed_by(
    scopes: list[Scope], clause: Clause, bands: Bands, *, some_kinds: bool = False
) -> list[Scope]:
    for alternatives in clause.cases:
        scopes = [
            found
            for case, follows in alternatives
            for found in narrowed(scopes, case, Setting(bands, follows, some_kinds))
        ]
    for case in clause.excluded:
        narrowed(scopes, case, Setting(bands, True))
        scopes = [left for scope in scopes for left in _without(scope, case, bands)]
    return scopes


def _without(scope: Scope, case: Phrase, bands: Bands) -> list[Scope]:
    """A scope, less the hands that fit a case."""
    if not scope.kind:
        raise Unreadable("It is not clear which hands it leaves out.")
    for fitting in narrowed([scope], case, Setting(bands, True, some_kinds=True)):
        if fitting.wishes != scope.wishes or fitting.improves:
            raise Unreadable("It is not clear which hands it leaves out.")
        if fitting.kind == scope.kind:
            if not (tests := [test for test in fitting.when if test not in scope.when]):
                return []
            scope = scope.asking(negated(tests))
    return [scope]


def with_its_object(scopes: list[Scope], play: Phrase, bands: Bands) -> list[Scope]:
    """The hands that a play itself names, as in "split a full house" and "keep four 2s to 6s together"."""
    action = play.inside(*ACTIONS)[0]
    phrases = action.inside(*THINGS)
    things = list(map(thing_of, phrases))
    if action.rule == "referred" and all(scope.kind is None and scope.run for scope in scopes):
        kinds = [
            word
            for named in action.inside("kinds")
            for word in named.words
            if word.kind in ("KIND", "TRIPS", "QUADS")
        ]
        named = [Phrase("kind" if word.value else "group", (word,)) for word in kinds]
        return [
            found for one in named for found in narrowed_by_things(scopes, [one], Setting(bands, True))
        ] or scopes
    if not things or action.rule not in ("kept", "split", "placed", "played"):
        return scopes
    first, is_open = things[0], all(scope.kind is None and scope.run is None for scope in scopes)
    if first.sort == "run" and all(scope.run in (None, "any") for scope in scopes):
        return narrowed_by_things(scopes, phrases[:1], Setting(bands, False))
    if action.rule == "placed":
        is_new = (
            first.ranks is not None
            and first.ranks.is_plural
            and not any(scope.ranks or scope.kind == "five-of-a-kind" for scope in scopes)
        )
        is_subject = (
            (is_open and first.sort in ("group", "run") and not first.which)
            or (is_new and not is_open)
            or (is_open and is_new and first.count > 2)
        )
        return narrowed_by_things(scopes, phrases[:1], Setting(bands, False)) if is_subject else scopes
    if action.rule == "split" and first.sort == "run":
        return narrowed_by_things(scopes, phrases[:1], Setting(bands, False))
    if (
        action.rule == "split"
        and all(scope.kind in ("quads", "quads-pair") for scope in scopes)
        and all(
            thing.name == "two-pair" or (thing.sort == "some" and thing.count == 2 and not thing.ranks)
            for thing in things
        )
    ):
        return scopes
    is_named = any(thing.ranks or thing.band for thing in things) and not all(
        scope.kind == "five-of-a-kind" for scope in scopes
    )
    if (
        is_open
        or is_named
        or len(things) > 1
        or (action.rule == "split" and first.sort == "group" and not first.which)
    ):
        phrases = [
            phrase
            for phrase, thing in zip(phrases, things, strict=True)
            if thing.sort != "them" and thing.name != "both"
        ]
        return narrowed_by_things(scopes, phrases, Setting(bands, False))
    return scopes


def statements_of(rule: Rule, head: list[Scope], bands: Bands, deck: Deck) -> list[Statement]:
    """One for each kind of hand that the rule is about."""
    by_kind: dict[str | None, list[Scope]] = {}
    for scope in head:
        for one in scope.by_kind():
            by_kind.setdefault(one.kind, []).append(one)
    # Each alternative of each clause must fit some kind, or its words would be lost.
    for clause in (rule.main, *rule.exceptions, *rule.rest):
        narrowed_by([scope for scopes in by_kind.values() for scope in scopes], clause, bands)
    found, fault, used = list[Statement](), None, set[int]()
    for scopes in by_kind.values():
        try:
            found += _statements_of_kind(rule, scopes, bands, deck, used)
        except Unreadable as error:
            if not all(scope.is_optional for scope in scopes):
                raise
            fault = error
    if not found:
        raise fault or Unreadable("No hand fits it.")
    if len(used) < 1 + len(rule.exceptions) + len(rule.rest):
        raise Mismatch("No hand fits one of its conditions.")
    return found


def _statements_of_kind(
    rule: Rule, head: list[Scope], bands: Bands, deck: Deck, used: set[int]
) -> list[Statement]:
    """`used` gathers the clauses that some hand has fitted."""
    assert rule.main.play
    first, shared = head[0], any_of(scope.when for scope in head)
    branches: dict[str | None, list[Branch]] = {}
    names_the_spare = any(scope.names_the_spare for scope in head)

    def add(clause: Clause, play: Phrase | None, scopes: Iterator[Scope]) -> list[Branch]:
        nonlocal names_the_spare
        made = []
        for scope in scopes:
            names_the_spare |= scope.names_the_spare
            for branch in _branches(
                play_of(play, scope) if play else opposite_of(main(), scope), scope, deck
            ):
                when = tuple(test for test in branch.when if test not in shared or scope.kind != first.kind)
                is_permitted = play is not None and any(word.value == "may" for word in play.words)
                if is_permitted and branch.play in (None, AS_TWO_PAIR):
                    raise Unreadable("It permits a play that it does not name.")
                made.append(replace(branch, when=when, is_permitted=is_permitted))
                branches.setdefault(scope.kind, []).append(made[-1])
                if deck.hands_of(Statement(scope.kind or "", shared, (made[-1],)))[0].any():
                    used.add(id(clause))
        return made

    def under(clause: Clause) -> Iterator[Scope]:
        if first.kind == "trips-two-pairs" and first.is_optional and _needs_a_lone_card(clause):
            return
        try:
            scopes = narrowed_by(
                [replace(scope, is_optional=False) for scope in head], clause, bands, some_kinds=True
            )
            if first.run and first.is_optional and first.kind in BELOW_A_RUN:
                # Beside a run, "with one pair" picks a kind, and adds no pair to three of a kind.
                scopes = [scope for scope in scopes if scope.kind == first.kind]
            yield from (
                with_its_object(scopes, clause.play, bands)
                if scopes and clause.play and clause is not rule.main
                else scopes
            )
        except Mismatch:
            return

    def main() -> Branch:
        assert rule.main.play
        return play_of(rule.main.play, next(under(rule.main), first))

    exceptions = [branch for clause in rule.exceptions for branch in add(clause, clause.play, under(clause))]
    usual = {(branch.play, branch.prefer_back) for branch in add(rule.main, rule.main.play, under(rule.main))}
    if (
        len(branches) == 1
        and any({(branch.play, branch.prefer_back)} == usual for branch in exceptions)
        and not any(scope.improves for clause in rule.exceptions for scope in under(clause))
    ):
        raise Unreadable("Its exception seems to be played just as its rule is.")
    for clause in rule.rest:
        add(clause, clause.play, under(clause))
    gives_up_a_run = (
        rule.main.cases and rule.main.play.words[0].kind == "SPLIT" and first.run not in (None, "any")
    )
    if (rule.only_if or gives_up_a_run) and not rule.rest:
        kept = next(under(rule.main), first)
        add(
            rule.main,
            None,
            iter(
                [
                    replace(scope, run=kept.run or scope.run)
                    for scope in head
                    if scope.run or not main().is_about_runs
                ]
            ),
        )
    standing = (
        int(names_the_spare),
        rule.standing,
        _RUN_STRENGTH.get(first.run or "", int(first.run not in (None, "any"))),
    )
    ignores_runs = not first.run and (
        first.ignores_runs
        or any(
            one.first("RUNSTOO", "IGNORE")
            for one in (rule.main.play, *(case for cases in rule.main.cases for case, _ in cases))
        )
    )
    statements = [
        Statement(
            kind or "",
            shared if kind == first.kind else (),
            _joined(found, shared),
            standing,
            ignores_runs=ignores_runs,
        )
        for kind, found in branches.items()
    ]
    for statement in statements:
        taken = [hands.any() for hands in deck.hands_of(statement)]
        if (
            statement.kind == first.kind in ("two-pair", "quads")
            and exceptions
            and any(taken)
            and not taken[-1]
        ):
            raise Unreadable("Its exception seems to take in every hand of its rule.")
    return [statement for statement in dict.fromkeys(statements) if _is_sound(statement, deck)]


def _needs_a_lone_card(clause: Clause) -> bool:
    """Whether its one case names a lone card, as "a pair of 2s and A-K" does."""
    words = [word for cases in clause.cases for case, _ in cases for word in case.words]
    is_one_case = all(len(cases) == 1 for cases in clause.cases) and not any(
        w.kind in ("OR", "NO", "CANNOT") for w in words
    )
    return is_one_case and any(word.kind == "TWOCARDS" or (word.ranks and word.after_a) for word in words)


def _joined(branches: list[Branch], scope: tuple[str, ...]) -> tuple[Branch, ...]:
    """Neighbouring branches with one play, as one, and without what their statement's scope says already."""
    joined: list[list[Branch]] = []
    for branch in branches:
        if joined and replace(joined[-1][0], when=(), floor=None) == replace(branch, when=(), floor=None):
            joined[-1].append(branch)
        else:
            joined.append([branch])
    merged = []
    for alike in joined:
        when = tuple(test for test in any_of(branch.when for branch in alike) if test not in scope)
        floors = {branch.floor for branch in alike}
        merged.append(replace(alike[0], when=when, floor=floors.pop() if len(floors) == 1 else None))
    return tuple(merged)


def _is_sound(statement: Statement, deck: Deck) -> bool:
    """Whether any hand fits it. A play that would be a foul, or can't be made, is refused."""
    taken = deck.hands_of(statement)
    for branch, hands in zip(statement.branches, taken, strict=True):
        if (
            branch.play not in (None, AS_TWO_PAIR)
            and (hands & ~deck.passing([f"can play ({branch.play})"])).any()
        ):
            raise Unreadable("Its play can't be made with every hand that it is about.")
    return any(hands.any() for hands in taken)


def _branches(play: Branch, scope: Scope, deck: Deck) -> list[Branch]:
    """A play under a scope, whose wishes it gives their meaning."""
    if scope.improves:
        has_both = {f"can play (back is {run})" for run in ("straight", "flush")} <= set(scope.when)
        other = BEST_RUN if has_both and play.play == "run" else opposite_of(play, scope)
        is_pair = scope.kind == "one-pair"
        both = [
            "back is one pair" if is_pair and one.play in (None, "keep") else one.play
            for one in (other, play)
        ]
        if None in both:
            raise Unreadable("It is not clear which two plays it compares.")
        is_run = "run" in both and all(one.name is None and one.play for one in (other, play))
        play = Branch(
            (),
            "run" if is_run else " or ".join(map(str, both)),
            is_about_runs=play.is_about_runs or other.is_about_runs,
        )
    wishes = [_wished(wish, play, scope) for (wish,) in scope.wishes]
    own = back_of(scope.run or "any")
    is_another_run = own != "run" and own != play.play and re.fullmatch("back is [a-z ]+", play.play or "")
    if is_another_run and any(wish.improves and wish.holds for (wish,) in scope.wishes):
        # A flush is given up for a straight only where the straight's front is the better of the two.
        play = replace(play, play=f"{own} or {play.play}")
    about_runs = play.is_about_runs or scope.run is not None
    play = replace(
        play, when=(*scope.when, *play.when, *(test for test, _ in wishes)), is_about_runs=about_runs
    )
    play = naming_the_pair(play, play.when, deck)
    if len(wishes) == 1:
        play = replace(play, floor=wishes[0][1])
    if (
        play.play
        and play.is_about_runs
        and play.name is None
        and not deck.passing([f"can play ({play.play})"])[
            deck.hands_of(Statement(scope.kind or "", (), (play,)))[0]
        ].all()
    ):
        # "With three of a kind, a pair in front" can't be done when the joker is one of the three.
        possible = replace(play, when=(*play.when, f"can play ({play.play})"))
        is_pair = play.play.endswith(ANY_PAIR) and scope.kind in BELOW_A_RUN and bool(scope.run)
        return [possible, replace(BEST_RUN, when=play.when)] if is_pair else [possible]
    return [play]


def _wished(wish: Wish, play: Branch, scope: Scope) -> tuple[str, str | None]:
    """A wish as a condition; and as a floor under the front, if that is all that it is."""
    fronts, front = FRONTS[scope.kind or ""], wish.front
    if front == "front = A/K":
        if scope.kind != "full-house":
            raise Unreadable("The stroke could mean “and” or “or”.")
        front = "front = A-K"
    if scope.kind == "five-of-a-kind" and (pair := re.fullmatch("front (is|>=) pair of (.)", front or "")):
        spare = f"high pair {'=' if pair[1] == 'is' else '>='} {pair[2]}"
        return spare if wish.holds else f"not {spare}", None
    if wish.back and not front:
        is_pair = play.play is not None and play.play.endswith(ANY_PAIR)
        tests = [wish.back, ANY_PAIR] if is_pair and wish.holds else [wish.back]
    elif wish.back or scope.run:
        is_kept = play.name is not None and play.name.startswith("keep") and scope.kind not in BELOW_A_RUN
        own = (
            play.play
            if is_kept or (play.is_about_runs and not play.name and wish.holds and play.play)
            else "run"
        )
        tests = [wish.back or str(own).removesuffix(f" and {ANY_PAIR}"), str(front)]
    elif fronts.kept:
        tests = [str(fronts.plays[fronts.kept].play), str(front)]
    else:
        raise Unreadable("It is not clear what stays in back.")
    if " or " in tests[0]:
        tests[0] = f"({tests[0]})"
    condition = f"can play ({' and '.join(tests)})"
    floor = re.fullmatch(r"front top (?:>= |= (?=A))(.)|front >= (.) high|front >= (.+)", front or "")
    if tests[0] == "keep" and floor and not floor[3] and scope.kind in ("two-pair", "quads"):
        rank = floor[1] or floor[2]
        condition = f"top single {'=' if rank == 'A' else '>='} {rank}"
    is_floor = floor and wish.holds and tests[0].startswith("keep") and " and " not in str(front)
    return (condition if wish.holds else f"not {condition}"), (
        floor[3] or f"{floor[1] or floor[2]} high"
    ) if floor and is_floor else None
