"""Read one sentence: its cases and plays, and the "unless", "if" and "otherwise" that join them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from .cases import TESTS, Bands, Mismatch, Scope, Setting, names_a_hand, narrowed, narrowed_by_things
from .parsing import Parse, Phrase, Unreadable, parses_of
from .plays import ACTIONS, BEST_RUN, FRONTS, opposite_of, play_of
from .statements import AS_TWO_PAIR, BELOW_A_RUN, Branch, Deck, Statement, any_of
from .things import THINGS, thing_of
from .tokens import Word
from .wishes import ANY_PAIR, Wish

_JOINTS = ("COLON", "SEMICOLON", "IF", "ONLYIF", "UNLESS", "EXCEPT", "OTHERWISE", "THEN", "OPEN", "CLOSE")
_MOST_STRETCHES, _MOST_READINGS, _SLACK = 12, 400, 4
_RUN_STRENGTH = {"flush": 2, "straight flush": 3, "royal flush": 4}


class Stretch(NamedTuple):
    """The words between two joints. `joints` are those before it, with any "or" and "and" among them."""

    joints: tuple[str, ...]
    words: list[Word]


class Sentence(NamedTuple):
    """What a sentence says. `label` has the hands named before its colon, and `head` its first rule's."""

    statements: list[Statement]
    label: list[Scope]
    head: list[Scope]


@dataclass
class _Clause:
    """A play with its cases. Each inner list of `cases` holds alternatives."""

    cases: list[list[tuple[Phrase, bool]]] = field(default_factory=list)
    play: Phrase | None = None

    def add(self, case: Phrase, follows: bool, joints: tuple[str, ...] = ()) -> None:
        if "OR" in joints and self.cases:
            self.cases[-1].append((case, follows))
        else:
            self.cases.append([(case, follows)])


@dataclass
class _Rule:
    """ "For `head`: `main` if ..., unless `exceptions`, otherwise `rest`"."""

    head: _Clause = field(default_factory=_Clause)
    main: _Clause = field(default_factory=_Clause)
    exceptions: list[_Clause] = field(default_factory=list)
    rest: list[_Clause] = field(default_factory=list)
    only_if: bool = False
    standing: int = 0


def stretches_of(words: list[Word]) -> list[Stretch]:
    found, joints, current = list[Stretch](), list[str](), list[Word]()
    for word in [*words, Word("SEMICOLON", "")]:
        if word.kind not in _JOINTS:
            current.append(word)
            continue
        trailing = []
        while current and current[-1].kind in ("COMMA", "AND", "OR"):
            trailing.append(current.pop().kind)
        while current and current[0].kind in ("COMMA", "AND", "OR"):
            joints.append(current.pop(0).kind)
        if current:
            found.append(Stretch(tuple(joints), current))
            joints, current = [], []
        joints += [*trailing, word.kind]
    if set(joints) & {"IF", "ONLYIF", "UNLESS", "EXCEPT"} and found:
        raise Unreadable("It stops short.")
    if "OTHERWISE" in joints and found:
        raise Unreadable("It is not clear what its last words refer to.")
    return found


def parsed(stretches: list[Stretch]) -> list[list[Parse]]:
    """The parses of each stretch."""
    if len(stretches) > _MOST_STRETCHES:
        raise Unreadable("It is too long to follow. Break it into shorter sentences.")
    if unknown := [word.text for stretch in stretches for word in stretch.words if word.kind == "UNKNOWN"]:
        raise Unreadable(f"It has words that are not known: {', '.join(list(dict.fromkeys(unknown))[:6])}.")
    found = [parses_of(stretch.words) for stretch in stretches]
    for stretch, parses in zip(stretches, found, strict=True):
        if not parses:
            raise Unreadable(
                f"These words are not understood: “{' '.join(word.text for word in stretch.words)}”."
            )
    return found


def starts_with_a_hand(parses: list[list[Parse]]) -> bool:
    return any(parse.before is not None and names_a_hand(parse.before) for parse in parses[0])


def read_sentence(
    stretches: list[Stretch], parses: list[list[Parse]], scopes: list[Scope], bands: Bands, deck: Deck
) -> Sentence:
    """A sentence's meaning under a heading's `scopes`. The plainest sensible parses must all agree."""
    meanings, faults = list[Sentence](), list[Unreadable]()
    readings = _plainest(stretches, parses)
    for _, alike in groupby(readings, key=itemgetter(0)):
        if meanings:
            break
        for _, reading in alike:
            try:
                meanings.append(_meaning(*_rules(stretches, reading), scopes, bands, deck))
            except Unreadable as fault:
                faults.append(fault)
    if not meanings:
        raise next((fault for fault in faults if not isinstance(fault, _Misjoined)), faults[0])
    if len(meanings) > 1 and len({_effect(meaning, deck) for meaning in meanings}) > 1:
        raise Unreadable("It can be read in more than one way.")
    return meanings[0]


def _plainest(stretches: list[Stretch], parses: list[list[Parse]]) -> list[tuple[int, tuple[Parse, ...]]]:
    """Each choice of a parse for every stretch that is not too far-fetched, plainest first, with its cost."""
    readings: list[tuple[int, tuple[Parse, ...]]] = [(0, ())]
    for choices, stretch, following in zip(parses, stretches, [*stretches[1:], None], strict=True):
        costs = [_cost(parse, stretch, following) for parse in choices]
        extras = [(cost - min(costs), parse) for cost, parse in zip(costs, choices, strict=True)]
        longer = [(cost + extra, (*start, parse)) for cost, start in readings for extra, parse in extras]
        readings = sorted((one for one in longer if one[0] <= _SLACK), key=itemgetter(0))
        if len(readings) > _MOST_READINGS:
            readings = [one for one in readings if one[0] < readings[_MOST_READINGS][0]]
    if not readings:
        raise Unreadable("Its words can be grouped in too many ways.")
    return readings


def _cost(parse: Parse, stretch: Stretch, following: Stretch | None) -> int:
    """How far-fetched a parse is: it counts the phrases, and more for those that need words left unsaid."""
    before, play, after = parse
    is_condition = bool(set(stretch.joints) & {"IF", "ONLYIF", "UNLESS"})
    cost = 4 * (play is not None and following is not None and "COLON" in following.joints)
    if before and play and stretch.words[len(before.words)].kind != "COMMA":
        cost += 1 if play.words[0].kind in ("PUT", "KEEP", "SPLIT", "NEVER") else 2
    if play and not before and is_condition:
        cost += 4
    for phrase in filter(None, parse):
        steps = phrase.inside(*TESTS, *ACTIONS)
        cost += (
            2 * len(steps)
            + len(phrase.inside(*THINGS))
            + len(phrase.inside("band_alone", "one_of", "the_one"))
        )
        cost += max(0, len(steps) - 1 - len(phrase.inside("joint", "then")))
        for wish in phrase.inside("can_do"):
            place = phrase.parts.index(wish)
            is_led = (place == 0 and is_condition) or (
                place > 0
                and phrase.parts[place - 1] != _COMMA
                and (is_condition or phrase.words[0].kind == "WITH")
            )
            cost += 0 if is_led or wish.first("CAN", "CANNOT") else 5
    return cost + (after is not None)


_COMMA = Phrase("joint", (Word("COMMA", ","),))


class _Misjoined(Unreadable):
    def __init__(self) -> None:
        super().__init__("It is not clear how its parts are joined.")


def _effect(meaning: Sentence, deck: Deck) -> frozenset[object]:
    if not meaning.statements:
        return frozenset((scope.kind, frozenset(scope.when)) for scope in meaning.head)
    return frozenset(
        (statement.kind, branch.play, branch.prefer_back, branch.leaves_choice, hands.tobytes())
        for statement in meaning.statements
        for branch, hands in zip(statement.branches, deck.hands_of(statement), strict=True)
        if hands.any()
    )


def _with_listed_conditions(stretches: list[Stretch], reading: tuple[Parse, ...]) -> list[Stretch]:
    """In "if A, if B, or if C", the comma means what the last joint does."""
    joined = list(stretches)
    for at in reversed(range(1, len(joined))):
        is_listed = (
            joined[at].joints == ("COMMA", "IF")
            and "IF" in "".join(joined[at - 1].joints)
            and not reading[at - 1].play
        )
        if is_listed and not reading[at].play:
            last = [
                joint
                for stretch in joined[at + 1 : at + 2]
                for joint in stretch.joints
                if joint in ("OR", "AND")
            ]
            if not last:
                raise _Misjoined
            joined[at] = joined[at]._replace(joints=(*last, "IF"))
    return joined


def _rules(stretches: list[Stretch], reading: tuple[Parse, ...]) -> tuple[_Clause, list[_Rule]]:
    """The label before a colon, and the rules after it."""
    stretches = _with_listed_conditions(stretches, reading)
    label, rules = _Clause(), [_Rule()]
    clause = rules[0].head
    for (joints, _), (before, play, after) in zip(stretches, reading, strict=True):
        rule, given = rules[-1], set(joints)
        follows = bool(given & {"IF", "ONLYIF", "UNLESS", "EXCEPT"})
        if rule.main.play is None:
            if "COLON" in given and len(rules) == 1 and clause is rule.head:
                label.cases, rule.head.cases = label.cases + rule.head.cases, []
            rule.standing = 1 if "EXCEPT" in given else -1 if "OTHERWISE" in given else rule.standing
            if "ONLYIF" in given or ("UNLESS" in given and not before):
                raise _Misjoined
            if "UNLESS" in given:
                rule.exceptions.append(clause := _Clause())
            if before:
                clause.add(before, follows or rule.standing > 0, joints)
            if play:
                rule.main.play, clause = play, rule.main
        elif "OTHERWISE" in given:
            rule.rest.append(clause := _Clause(play=play))
            if before:
                clause.add(before, True)
        elif given & {"UNLESS", "EXCEPT"}:
            if (
                clause.play
                and clause is not rule.main
                and clause.cases
                and "UNLESS" in given
                and "OR" not in given
            ):
                raise _Misjoined
            rule.exceptions.append(clause := _Clause(play=play))
            if before:
                clause.add(before, True)
        elif clause.play is None:
            if before and not follows:
                raise _Misjoined
            if before:
                clause.add(before, True, joints)
            clause.play = play
        elif (before and follows and not play and not given & {"SEMICOLON", "OPEN", "AND"}) or (
            before and not play and follows and "AND" in given and clause.cases
        ):
            clause.add(before, True, joints)
            rule.only_if |= "ONLYIF" in given and clause is rule.main
        elif (
            not before
            and play
            and not follows
            and not after
            and "COLON" not in given
            and not _starts_a_rule(play)
        ):
            clause.play = Phrase("play", (clause.play, play))
        else:
            rules.append(_Rule(standing=int("OPEN" in given)))
            if before:
                rules[-1].head.add(before, follows or "OPEN" in given)
            rules[-1].main.play, clause = play, rules[-1].main if play else rules[-1].head
        if after:
            clause.add(after, True)
    if any(rule.main.play is None for rule in rules[1:]) or any(
        not c.cases for r in rules for c in r.exceptions
    ):
        raise _Misjoined
    if any(other.play is None for rule in rules for other in rule.rest) or (
        rules[0].main.play is None and rules[0].exceptions
    ):
        raise _Misjoined
    return label, rules


def _starts_a_rule(play: Phrase) -> bool:
    """ "Split jacks through kings" names hands of its own, where "the third goes in front" carries on."""
    action = play.inside(*ACTIONS)[0]
    has_ranks = any(word.kind == "RANKS" and (word.is_plural or len(word.ranks) > 1) for word in action.words)
    return action.rule == "the_one" or (
        action.rule in ("kept", "split") and (has_ranks or bool(action.inside("band_alone")))
    )


def _meaning(label: _Clause, rules: list[_Rule], scopes: list[Scope], bands: Bands, deck: Deck) -> Sentence:
    labelled = _narrowed(scopes, label, bands)
    heads = [_narrowed(labelled, rule.head, bands) for rule in rules[:1]]
    if rules[0].main.play is None:
        return Sentence([], heads[0], heads[0])
    heads[0] = _with_its_object(heads[0], rules[0].main.play, bands)
    outer = (
        labelled if label.cases or any(scope.kind or scope.run for scope in scopes) else kinds_only(heads[0])
    )
    statements = _statements(rules[0], heads[0], bands, deck)
    for rule in rules[1:]:
        assert rule.main.play
        try:
            head = _narrowed(outer, rule.head, bands)
        except Mismatch:
            head = _narrowed([Scope()], rule.head, bands)
        statements += _statements(rule, _with_its_object(head, rule.main.play, bands), bands, deck)
    return Sentence(statements, labelled if label.cases else [], heads[0])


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


def _narrowed(scopes: list[Scope], clause: _Clause, bands: Bands) -> list[Scope]:
    for alternatives in clause.cases:
        scopes = [
            found
            for case, follows in alternatives
            for found in narrowed(scopes, case, Setting(bands, follows))
        ]
    return scopes


def _with_its_object(scopes: list[Scope], play: Phrase, bands: Bands) -> list[Scope]:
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


def _statements(rule: _Rule, head: list[Scope], bands: Bands, deck: Deck) -> list[Statement]:
    """One for each kind of hand that the rule is about."""
    by_kind: dict[str | None, list[Scope]] = {}
    for scope in head:
        for one in scope.by_kind():
            by_kind.setdefault(one.kind, []).append(one)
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
    rule: _Rule, head: list[Scope], bands: Bands, deck: Deck, used: set[int]
) -> list[Statement]:
    """`used` gathers the clauses that some hand has fitted."""
    assert rule.main.play
    first, shared = head[0], any_of(scope.when for scope in head)
    branches: dict[str | None, list[Branch]] = {}
    names_the_spare = any(scope.names_the_spare for scope in head)

    def add(clause: _Clause, play: Phrase | None, scopes: Iterator[Scope]) -> list[Branch]:
        nonlocal names_the_spare
        made = []
        for scope in scopes:
            names_the_spare |= scope.names_the_spare
            for branch in _branches(
                play_of(play, scope) if play else opposite_of(main(), scope), scope, deck
            ):
                when = tuple(test for test in branch.when if test not in shared or scope.kind != first.kind)
                made.append(replace(branch, when=when))
                branches.setdefault(scope.kind, []).append(made[-1])
                if deck.hands_of(Statement(scope.kind or "", shared, (made[-1],)))[0].any():
                    used.add(id(clause))
        return made

    def under(clause: _Clause) -> Iterator[Scope]:
        try:
            scopes = _narrowed([replace(scope, is_optional=False) for scope in head], clause, bands)
            yield from (
                _with_its_object(scopes, clause.play, bands)
                if clause.play and clause is not rule.main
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
    return [statement for statement in dict.fromkeys(statements) if _is_sound(statement, deck)]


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
        other = opposite_of(play, scope)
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
    about_runs = play.is_about_runs or scope.run is not None
    play = replace(
        play, when=(*scope.when, *play.when, *(test for test, _ in wishes)), is_about_runs=about_runs
    )
    if play.play == "front top != A" and any("pair" in test for test in play.when):
        play = replace(play, play="front is pair of high pair")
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
