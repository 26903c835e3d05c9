"""Find what a manual leaves open or contradicts, and put each to the user as a hand to set."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from ..cards import JOKER, RANKS, Cards, names, parse_hand
from ..dsl.forms import choice
from ..dsl.tree import AllOf
from ..dsl.vocabulary import VALUES
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..language import ENGLISH
from ..problems import PaigowError, counted
from ..wording.kinds import KINDS
from ..wording.reader.lines import Manual, ReadLine
from ..wording.reader.plays import BEST_RUN, FRONTS, NO_RUN
from ..wording.reader.remarks import BEST_FRONT, EXCEPTIONS_FIRST, FIRST_FITS, IN_ORDER
from ..wording.reader.scopes import Scope
from ..wording.reader.statements import AS_TWO_PAIR, BELOW_A_RUN, HAS_RUN, KIND_TESTS, Branch, Deck, negated
from ..wording.sentences import Sentences
from .ordering import Entry, claimed, shielded

COMMON = "common"
"""The answer that takes common practice; or for a line that was not read, that says it changes nothing."""
UNANSWERED = Branch((), "unanswered")

Cause = Literal["gap", "run", "choice", "contradiction", "unread"]

_BEST_BACK = replace(BEST_RUN, prefer_back=True)
_TELLING = {
    "two-pair": (VALUES["high pair"], VALUES["low pair"], VALUES["top single"]),
    "trips": (VALUES["high trips"],),
    "full-house": (VALUES["high pair"],),
    "quads": (VALUES["quad rank"], VALUES["top single"]),
    "quads-pair": (VALUES["quad rank"],),
    "five-of-a-kind": (VALUES["high pair"],),
}
"""The ranks by which some hands of a kind are named."""
_ASKED: dict[Cause, str] = {
    "gap": "Your manual doesn't cover these {hands}.",
    "run": "Your manual doesn't say whether these {hands} play their straight or flush.",
    "choice": "Your manual doesn't say which straight or flush to play in these {hands}.",
    "contradiction": "Lines {lines} of your manual set these {hands} differently.",
    "unread": "Line {lines} of your manual was not read, and may change how these {hands} are set.",
}


@dataclass(frozen=True)
class Question:
    """Some hands that the manual leaves open or contradicts itself on.

    `about` names the `hands`, and `cards` are one of them. `common` is the front that common practice gives.

    `answer` is the front that was chosen, or "common"; it is None while the question is open.
    """

    id: str
    number: int
    cause: Cause
    words: str
    about: str
    cards: tuple[str, ...]
    hands: int
    lines: tuple[int, ...]
    common: tuple[str, ...]
    answer: str | None


@dataclass
class _Doubt:
    """A question in the making. `options` are the plays that can answer it; None leaves it to the rest."""

    cause: Cause
    options: list[Branch | None]
    lines: tuple[int, ...] = ()
    hands: Array = field(default_factory=lambda: np.zeros(len(hand_classes().weight), dtype=bool))


class Questioner:
    """`common` is a game whose way stands for common practice, under the ranking of the `deck`."""

    def __init__(self, manual: Manual, deck: Deck, common: Game) -> None:
        self._manual, self._deck, self._common = manual, deck, common
        self._doubts: dict[str, _Doubt] = {}
        branches = [b for line in manual.lines for statement in line.statements for b in statement.branches]
        self._sets_quads_as_two_pair = any(branch.play == AS_TWO_PAIR for branch in branches)
        self._knows_which_run = BEST_FRONT in manual.conventions or any(
            branch.play == "run" and not (branch.leaves_choice or branch.prefer_back) for branch in branches
        )

    def settled(
        self, ordered: Mapping[str, list[Entry]], answers: Mapping[str, Cards], *, assume: bool = False
    ) -> tuple[dict[str, list[Entry]], list[Question]]:
        """The entries with each answer in its place, and every question, the most frequent first.

        An answer goes by a question's id or number. `assume` takes common practice where there is none.
        """
        entries = {kind: self._with_doubts(kind, own) for kind, own in ordered.items()}
        questions, plays = [], dict[str, Branch | None]()
        counts = {name: int(hand_classes().weight @ doubt.hands) for name, doubt in self._doubts.items()}
        for number, name in enumerate(sorted(filter(counts.get, counts), key=lambda name: -counts[name]), 1):
            usual = COMMON if assume and self._doubts[name].cause != "unread" else None
            answer = answers.get(name) or answers.get(str(number)) or usual
            try:
                question, plays[name] = self._asked(name, number, self._doubts[name], answer)
            except PaigowError as error:
                raise PaigowError(error.code, f"Question {number}: {error.message}") from None
            questions.append(question)
        if strays := [key for key in answers if key.isdecimal() and not 1 <= int(key) <= len(questions)]:
            raise PaigowError("usage", f"There is no question {strays[0]}; this manual has {len(questions)}.")
        for kind, own in entries.items():
            answered = [_answered(entry, plays) for entry in own]
            entries[kind] = shielded([entry for entry in answered if entry], self._deck)
        return entries, questions

    def _with_doubts(self, kind: str, entries: list[Entry]) -> list[Entry]:
        if IN_ORDER in self._manual.conventions:
            return self._counted([*entries, *self._gaps(kind)])
        entries = [
            made for entry in entries for made in (*self._contradictions(entry, entries), self._choice(entry))
        ]
        runs = [entry for entry in entries if entry.branch.is_about_runs]
        if kind in BELOW_A_RUN or (kind == "two-pair" and not self._puts_two_pair_first()):
            runs.append(
                self._doubt(
                    f"run-{kind}", kind, (HAS_RUN,), _Doubt("run", [BEST_RUN, _BEST_BACK, None]), True
                )
            )
        rest = [*(entry for entry in entries if not entry.branch.is_about_runs), *self._gaps(kind)]
        for line in self._manual.lines:
            for entry in self._unread(line, kind, shielded(runs + rest, self._deck)):
                # The questions that it stands before are asked too, since the line may change nothing.
                self._counted(runs + rest)
                (runs if entry.branch.is_about_runs else rest).insert(0, entry)
        return self._counted(runs + rest)

    def _puts_two_pair_first(self) -> bool:
        """Whether the order of the lines says that a run gives way to two pair."""
        conventions, said = (
            self._manual.conventions,
            [one for line in self._manual.lines for one in line.statements],
        )
        first = next((one for one in said if one.kind == "two-pair" or one.branches[0].is_about_runs), None)
        is_listed_first = FIRST_FITS in conventions and first is not None and first.kind == "two-pair"
        # A manual that lists every exception under its kind of hand has none that it does not list.
        return is_listed_first or EXCEPTIONS_FIRST in conventions

    def _counted(self, entries: list[Entry]) -> list[Entry]:
        live = shielded(entries, self._deck)
        for entry, hands in zip(live, claimed(live, self._deck), strict=True):
            if entry.question:
                doubt = self._doubts[entry.question]
                doubt.hands |= (
                    hands & self._differ(entry.branch, replace(entry.branch, prefer_back=True), hands)
                    if doubt.cause == "choice"
                    else hands
                )
        return entries

    def _doubt(
        self, name: str, kind: str, when: tuple[str, ...], doubt: _Doubt, is_about_runs: bool
    ) -> Entry:
        self._doubts.setdefault(name, doubt)
        return Entry(kind, when, replace(UNANSWERED, is_about_runs=is_about_runs), question=name)

    def _gaps(self, kind: str) -> Iterator[Entry]:
        """One question for each rule of common practice, so that one answer can suit all its hands.

        Where a line on those hands was not read, rewording it is the cure, so there is one for each play.
        """
        plain = self._deck.passing(Entry(kind, (f"not {HAS_RUN}",), NO_RUN).tests)
        options: list[Branch | None] = list(FRONTS[kind].plays.values())
        is_unread = any(scope.kind == kind for line in self._manual.lines for scope in line.doubts)
        *narrower, last = (self._common.way.rules[at] for at in np.unique(self._common.by_class.rule[plain]))
        names = {last.play.source: f"gap-{kind}"}
        for rule in narrower:
            name = f"gap-{kind}-{rule.id}"
            parts = rule.cell or (rule.when.parts if isinstance(rule.when, AllOf) else (rule.when,))
            tests = [part.source for part in parts if part.source != "otherwise"]
            when = tuple(f"({test})" if " or " in test else test for test in tests)
            name = names.setdefault(rule.play.source, name) if is_unread else name
            yield self._doubt(name, kind, when, _Doubt("gap", options), False)
        yield self._doubt(f"gap-{kind}", kind, (), _Doubt("gap", options), False)

    def _choice(self, entry: Entry) -> Entry:
        if self._knows_which_run or not (entry.branch.leaves_choice and entry.statement):
            return entry
        name, options = (
            f"choice-{entry.statement.line}",
            [entry.branch, replace(entry.branch, prefer_back=True)],
        )
        self._doubts.setdefault(name, _Doubt("choice", [*options], (entry.statement.line,)))
        return replace(entry, question=name)

    def _contradictions(self, first: Entry, entries: list[Entry]) -> Iterator[Entry]:
        """Where two equal lines overlap, neither is the narrower, and they set a hand differently."""
        if FIRST_FITS in self._manual.conventions or first.statement is None:
            return
        decided, wide = claimed(entries, self._deck)[entries.index(first)], self._covered(first)
        for second in entries[entries.index(first) + 1 :]:
            other = second.statement
            if (
                other is None
                or other is first.statement
                or second.branch.is_about_runs != first.branch.is_about_runs
            ):
                continue
            is_narrower = not (wide & ~self._covered(second)).any() and (wide != self._covered(second)).any()
            # "Split. Keep it only with ..." adds to the line before, and ends as that does.
            adds_to_it = len(other.branches) == 1 and second.branch.play == first.statement.branches[-1].play
            # An exception that leaves its rule no hand at all is no exception.
            is_swallowed = (
                first.statement.standing[::2] == other.standing[::2]
                and other.standing[1] == 0
                and first.kind not in ("quads-pair", "trips-two-pairs")
                and not (self._covered(second) & ~wide).any()
            )
            if (
                (other.standing != first.statement.standing and not is_swallowed)
                or is_narrower
                or (adds_to_it and (wide == self._covered(second)).all())
            ):
                continue
            earlier = [entry for entry in entries[: entries.index(second)] if entry.statement is other]
            when = (*first.when, *second.when, *(negated(entry.branch.when) for entry in earlier))
            if self._differ(first.branch, second.branch, decided & self._deck.passing(when)).any():
                lines = tuple(sorted({first.statement.line, other.line}))
                name = f"contradiction-{first.kind}-{entries.index(first)}-{entries.index(second)}"
                doubt = _Doubt("contradiction", [first.branch, second.branch], lines)
                yield self._doubt(
                    name, first.kind, tuple(dict.fromkeys(when)), doubt, first.branch.is_about_runs
                )

    def _covered(self, entry: Entry) -> Array:
        assert entry.statement
        return self._deck.covered(entry.statement)

    def _unread(self, line: ReadLine, kind: str, entries: list[Entry]) -> Iterator[Entry]:
        """An unread line holds back the hands that it could be about, unless they are asked about anyway."""
        scopes = {one for doubt in line.doubts for one in doubt.by_kind()}
        if self._sets_quads_as_two_pair and any(one.kind == "two-pair" and not one.run for one in scopes):
            scopes.add(Scope("quads"))
        for scope in (one for one in scopes if one.kind == kind):
            inside = self._deck.passing(Entry(kind, scope.when, NO_RUN).tests)
            deciding = [
                entry
                for entry, hands in zip(entries, claimed(entries, self._deck), strict=True)
                if (hands & inside).any() and (scope.run or not entry.branch.is_about_runs)
            ]
            is_open = [entry.question is not None for entry in deciding]
            if not all(is_open) and (line.is_qualifying or not any(is_open)):
                doubt = _Doubt("unread", [None], (line.numbers[0],))
                yield self._doubt(f"unread-{line.numbers[0]}", kind, scope.when, doubt, scope.run is not None)

    def _differ(self, first: Branch, second: Branch, hands: Array) -> Array:
        differ = np.zeros_like(hands)
        if (first.play, first.prefer_back) != (second.play, second.prefer_back) and hands.any():
            if first.play is None or second.play is None:
                return hands
            differ[hands] = self._deck.played(first, hands).right != self._deck.played(second, hands).right
        return differ

    def _asked(
        self, name: str, number: int, doubt: _Doubt, answer: Cards | None
    ) -> tuple[Question, Branch | None]:
        """The question, and the play that its hands then have."""
        classes = np.flatnonzero(doubt.hands)
        rights = [self._rights(option, classes, name) for option in doubt.options]
        shown = _plainest(classes, rights, self._deck)
        hand = hand_classes().cards[::-1, classes[shown]].tolist()
        agreeing = [
            int(hand_classes().weight[classes] @ (right == self._common.by_class.right[classes]))
            for right in rights
        ]
        usual = doubt.options[int(np.argmax(agreeing))]
        hands = int(hand_classes().weight[classes].sum())
        said = _ASKED[doubt.cause].format(
            hands=counted(hands, "hand"), lines=" and ".join(map(str, doubt.lines))
        )
        if doubt.cause == "contradiction" and len(doubt.lines) == 1:
            said = f"Line {doubt.lines[0]} of your manual sets these {counted(hands, 'hand')} in two ways."
        then = (
            "Reword it, or say that it changes nothing."
            if doubt.cause == "unread"
            else "How does your dealer set this one?"
        )
        common = self._common.named(self._common.set_hand(hand)).front
        given = answer if answer in (None, COMMON) else " ".join(names(parse_hand(answer, 2, "The front")))
        question = Question(
            name,
            number,
            doubt.cause,
            f"{said} {then}",
            _about(classes, self._deck),
            names(hand),
            hands,
            doubt.lines,
            common,
            given if given is None else str(given),
        )
        if answer in (None, COMMON):
            return question, usual if answer else UNANSWERED
        return question, self._fitting(
            doubt, [int(right[shown]) for right in rights], classes[shown], str(given)
        )

    def _rights(self, option: Branch | None, classes: Array, name: str) -> Array:
        """The right splits of some classes under a play. "As if with no run" goes by common practice."""
        if option is not None and option.play is not None:
            return self._deck.played(option, classes).right
        without_runs = [
            play for kind, fronts in FRONTS.items() if name == f"run-{kind}" for play in fronts.plays.values()
        ]
        common = self._common.by_class.right[classes]
        each = [self._deck.played(play, classes).right for play in without_runs]
        return (
            np.where(np.logical_or.reduce([right == common for right in each]), common, each[0])
            if each
            else common
        )

    def _fitting(self, doubt: _Doubt, rights: list[int], shown: int, front: str) -> Branch | None:
        """The option that gives the shown hand the front that was chosen."""
        hand = hand_classes().cards[:, shown].tolist()
        chosen = self._common.with_front(hand, parse_hand(front, 2), "The front")
        if chosen.is_foul:
            raise PaigowError("foul", "That split is a foul: its front outranks its back.")
        alike = sum(
            1 << at
            for at, split in enumerate(self._common.every_split(hand))
            if split.front_strength == chosen.front_strength
        )
        if doubt.cause == "unread":
            raise PaigowError(
                "bad-value", "Cards can't answer this. Reword the line, or say that it changes nothing."
            )
        for option, right in zip(doubt.options, rights, strict=True):
            if right & alike:
                return option
        breaks_the_run = not self._common.ranking.is_among(np.array(chosen.back_strength), self._deck.run)
        if doubt.cause == "run" and breaks_the_run:
            return None
        raise PaigowError(
            "bad-value",
            "No usual play sets that front. Answer with the nearest, and add a rule for it in Try a hand "
            "afterwards.",
        )


def _plainest(classes: Array, rights: list[Array], deck: Deck) -> int:
    """The place among some classes of a hand that tells the plays apart, with little else to distract.

    If it can, it has no joker, no run and no cards in sequence, and is neither the best nor the worst.
    """
    cards = hand_classes().cards[:, classes]
    apart = (np.diff(np.sort(rights, axis=0), axis=0) != 0).sum(axis=0)
    ranks = (cards >> 2).astype(np.int8)
    # An ace is next to a 2 as well.
    in_sequence = (np.diff(ranks, axis=0) == 1).sum(axis=0) + (ranks[6] - ranks[0] == len(RANKS) - 1)
    has_run = deck.passing([HAS_RUN])[classes]
    places = np.arange(len(classes))
    for merit in (
        apart > 0,
        cards[6] != JOKER,
        apart,
        ~has_run,
        hand_classes().weight[classes],
        -in_sequence,
    ):
        places = places[merit[places] == merit[places].max()]
    return int(places[len(places) // 2])


def _about(classes: Array, deck: Deck) -> str:
    """The kinds of some hands, with the ranks and the run that they all share."""
    hands, sentences, said = Deck(deck.ranking, classes), Sentences(deck.ranking), []
    for kind in KINDS:
        if kind.name in KIND_TESTS and (own := hands.passing(KIND_TESTS[kind.name])).any():
            with_runs = hands.passing([HAS_RUN])[own].all()
            tests = [deck.node(HAS_RUN)] if with_runs else []
            for value in () if with_runs else _TELLING.get(kind.name, ()):
                ranks = np.unique(hands.facts.value(value)[own]).tolist()
                every = np.unique(deck.facts.value(value)[deck.passing(KIND_TESTS[kind.name])]).tolist()
                if len(ranks) < len(every) and ranks[0]:
                    tests.append(choice(value, range(2 if ranks[0] == every[0] else ranks[0], ranks[-1] + 1)))
            said.append(sentences.case(kind, tests))
    return ENGLISH.sentence("; ".join(said))


def _answered(entry: Entry, plays: Mapping[str, Branch | None]) -> Entry | None:
    """An entry whose question no hand reaches is kept as it is, if it has a play of its own."""
    if entry.question is None:
        return entry
    if entry.question not in plays:
        return replace(entry, question=None) if entry.statement else entry
    play = plays[entry.question]
    if play is None:
        return None
    if entry.statement and play is not UNANSWERED:
        play = replace(entry.branch, prefer_back=play.prefer_back)
    return replace(entry, branch=replace(play, is_about_runs=entry.branch.is_about_runs))
