"""Show how each line of a manual was read: in the writer's words, and by a hand each side of its boundary."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..cards import names, written
from ..dsl import tree
from ..dsl.forms import conjuncts, merged
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array, split_of
from ..engine.interpreter import NONE
from ..engine.splits import SetHand, Split, named
from ..language import ENGLISH
from ..wording.kinds import KINDS, Play
from ..wording.lines import Line
from ..wording.reader.lines import Manual, ReadLine, Status
from ..wording.reader.statements import AS_TWO_PAIR, BELOW_A_RUN, KIND_TESTS, Branch, Deck, Statement
from ..wording.sentences import Sentences
from .ordering import Entry, claimed
from .plainer import plainer

_KINDS = {kind.name: kind for kind in KINDS}
_UNUSUAL = (
    "Check this line with care: as read, it puts {front} in front from {hand}, and no shipped way does."
)
_OVERRULED = "Check this line with care: as read, other lines overrule it for every hand."
_PASSED_OVER = "It says nothing about how a hand is set."


@dataclass(frozen=True)
class Shown:
    """A hand, and how the line sets it. `split` is None for a hand just outside what the line covers."""

    cards: tuple[str, ...]
    split: Split | None


@dataclass(frozen=True)
class LineReading:
    """One line of the manual. One that `continues` the line before has the same status and reading.

    `caution` is the end of the `reading`, where that gives a reason to look at the line again.
    """

    line: int
    text: str
    status: Status
    reading: str
    continues: bool
    examples: tuple[Shown, ...]
    caution: str = ""


def cautions_of(entries: Mapping[str, list[Entry]], unusual: Array, deck: Deck, game: Game) -> dict[int, str]:
    """A warning for each line that sets some `unusual` class of hands, which a misreading often does."""
    found: dict[int, str] = {}
    for own in entries.values() if len(unusual) else ():
        for entry, hands in zip(own, claimed(own, deck), strict=True):
            if entry.statement and hands[unusual].any():
                hand = hand_classes().typical(unusual[hands[unusual]])
                front = " ".join(game.named(game.set_hand(hand)).front)
                found.setdefault(entry.statement.line, _UNUSUAL.format(front=front, hand=written(hand)))
    return found


def overruled_in(
    manual: Manual, entries: Mapping[str, list[Entry]], deck: Deck, game: Game
) -> dict[int, str]:
    """A warning for each line whose play no hand ends up with, as happens to a misread exception.

    A hand that waits for an answer may yet end up with it.
    """
    deciding = {entry.statement.line for own in entries.values() for entry in own if entry.statement}
    decisions, found = game.by_class, dict[int, str]()
    for line in (one for one in manual.lines if one.numbers[0] not in deciding):
        kept_to = [
            (decisions.split[hands] == NONE).any()
            or (deck.played(branch, hands).right & decisions.right[hands]).any()
            for statement in line.statements
            for branch, hands in zip(statement.branches, deck.hands_of(statement), strict=True)
            if branch.play not in (None, AS_TWO_PAIR) and hands.any()
        ]
        if kept_to and not any(kept_to):
            found[line.numbers[0]] = _OVERRULED
    return found


def readings_of(
    manual: Manual, deck: Deck, game: Game, cautions: Mapping[int, str]
) -> tuple[LineReading, ...]:
    """`game` has the way that the manual gave. It sets the hands that a line hands on to another."""
    found = []
    spare_is_settled = any(_settles_the_spare(one) for line in manual.lines for one in line.statements)
    for line in manual.lines:
        if spare_is_settled and any(one.kind == "quads" for one in line.statements):
            deciding = [one for one in line.statements if one.kind != "quads-pair" or one.standing[0]]
            line = replace(line, statements=deciding)
        skipped = [f"Passed over: “{sentence}”." for sentence in line.passed_over if line.status == "read"]
        caution = " ".join(filter(None, (*skipped, cautions.get(line.numbers[0]))))
        reading = f"{reading_of(line, deck)} {caution}".strip()
        examples = tuple(filter(None, _examples(line.statements, deck, game)))
        for at, number in enumerate(line.numbers):
            found.append(
                LineReading(
                    number,
                    line.text if at == 0 else "",
                    line.status,
                    reading,
                    at > 0,
                    examples if at == 0 else (),
                    caution,
                )
            )
    return tuple(sorted(found, key=lambda reading: reading.line))


def _settles_the_spare(statement: Statement) -> bool:
    """Whether it sets every four of a kind with a pair or trips, so that no line for quads reaches those."""
    is_whole = not (statement.scope or statement.branches[-1].when)
    return statement.kind == "quads-pair" and bool(statement.standing[0]) and is_whole


def reading_of(line: ReadLine, deck: Deck) -> str:
    sentences = Sentences(deck.ranking)
    said = list(dict.fromkeys(_said(line.statements, sentences, deck)))
    said += [f"Permitted as a second split: {one}" for one in _said(line.permissions, sentences, deck)]
    if line.faults:
        return ENGLISH.paragraph(
            [*dict.fromkeys(line.faults), *(["Only this much was read:"] if said else []), *said]
        )
    kinds = [
        sentences.title(_KINDS[scope.kind]) if scope.kind else "straights and flushes"
        for scope in line.headings
        if not scope.is_optional
    ]
    heading = (
        [f"A heading, for {ENGLISH.listing(dict.fromkeys(kinds), 'and')}."] if kinds and not said else []
    )
    return ENGLISH.paragraph([*heading, *line.notes, *said]) or line.aside or _PASSED_OVER


def _said(statements: list[Statement], sentences: Sentences, deck: Deck) -> Iterator[str]:
    """What is said alike of all three kinds below a run is said once."""
    for statement in statements:
        alike = {other.kind for other in statements if replace(other, kind="") == replace(statement, kind="")}
        is_general = alike >= set(BELOW_A_RUN)
        kind, scope, branches = _KINDS[statement.kind], _tests(statement.scope, deck), statement.branches
        if (
            len(branches) == 2
            and branches[0].floor
            and not branches[1].when
            and kind.chart
            and branches[0].name == kind.plays[0].name
        ):
            floor = deck.node(f"front >= {branches[0].floor}")
            if isinstance(floor, tree.FrontCompare):
                yield sentences.whole(Line(kind, scope, kind.plays[1], floor, is_exception=True))
                continue
        for at, branch in enumerate(branches):
            when = plainer(branch.when, (*KIND_TESTS[statement.kind], *statement.scope), deck)
            tests = _tests(when if at else (*statement.scope, *when), deck)
            play = _play(branch, statement.kind, deck)
            if at:
                words = sentences.of_any_kind(tests, play, kind)
                yield (
                    f"Otherwise: {words.partition(': ')[2]}"
                    if not tests
                    else f"Otherwise, {words[0].lower()}{words[1:]}"
                )
            elif is_general:
                words = sentences.of_any_kind(tests, play)
                yield f"No pair, one pair or three of a kind, {words[0].lower()}{words[1:]}"
            else:
                yield sentences.whole(Line(kind, tests, play, is_exception=True))
        if statement.ignores_runs:
            yield "A run changes nothing."


def _tests(conditions: tuple[str, ...], deck: Deck) -> tuple[tree.Condition, ...]:
    return tuple(merged(part for condition in conditions for part in conjuncts(deck.node(condition))))


def _play(branch: Branch, kind: str, deck: Deck) -> Play:
    if branch.play in (None, AS_TWO_PAIR):
        return Play(tree.Always(), name="no-run" if branch.play is None else "as-two-pair")
    if branch.leaves_choice and branch.play == "run":
        return Play(tree.Always(), name="some-run")
    own = [play for play in _KINDS[kind].plays if play.name == branch.name]
    return own[0] if own else Play(deck.node(branch.play or ""), branch.prefer_back)


def _examples(statements: list[Statement], deck: Deck, game: Game) -> Iterator[Shown | None]:
    """A hand that the line takes, from its commonest kind, and the nearest hand that it sets otherwise."""
    if not statements:
        return
    statement = min(
        statements, key=lambda one: (-len(one.branches), -len(one.scope), -list(KIND_TESTS).index(one.kind))
    )
    kind = deck.passing(KIND_TESTS[statement.kind])
    taken = [
        (branch, hands)
        for branch, hands in zip(statement.branches, deck.hands_of(statement), strict=True)
        if hands.any()
    ]
    if not taken:
        return
    plain = deck.passing(
        ["not has joker"] if statement.branches[0].is_about_runs else ["not has joker", "not can play (run)"]
    )
    (first, inside), (second, outside) = [*taken, (None, kind & ~taken[0][1])][:2]
    inside, outside = (hands & plain if (hands & plain).any() else hands for hands in (inside, outside))
    near = hand_classes().largest(inside)
    if outside.any():
        beyond = _nearest(near, outside)
        yield _shown(_nearest(beyond, inside), first, deck, game)
        yield _shown(beyond, second, deck, game)
    else:
        yield _shown(near, first, deck, game)


def _nearest(to: int, among: Array) -> int:
    classes, cards = np.flatnonzero(among), hand_classes().cards
    ranks = (cards[:, classes] >> 2).astype(np.int8)
    distance = np.abs(ranks - (cards[:, [to]] >> 2).astype(np.int8)).sum(axis=0, dtype=np.int16)
    return int(classes[distance.argmin()])


def _shown(index: int, branch: Branch | None, deck: Deck, game: Game) -> Shown | None:
    hand = hand_classes().cards[:, index].tolist()
    if branch is None:
        return Shown(names(hand[::-1]), None)
    if branch.play in (None, AS_TWO_PAIR, "unanswered"):
        is_set = game.by_class.split[index] != NONE
        return Shown(names(hand[::-1]), game.named(game.set_hand(hand))) if is_set else None
    played = deck.played(branch, np.array([index]))
    split = SetHand(*split_of(hand, int(played.split[0])), int(played.front[0]), int(played.back[0]))
    return Shown(names(hand[::-1]), named(deck.ranking, split))
