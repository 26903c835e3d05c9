"""Put the lines of a house way into a dealer's sentences, in any of the languages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..cards import ACE, RANKS
from ..dsl import tree
from ..dsl.forms import as_choice, bare, choice, conjuncts, only_back
from ..dsl.tree import Among, Condition
from ..dsl.vocabulary import VALUES
from ..dsl.words import Wording
from ..engine.ranking import Ranking
from ..language import ENGLISH, Language
from .kinds import HIGH_PAIR, HandKind, Play, is_group, run_categories
from .lines import Line

_BEST_LONE = VALUES["top single"]
# Only an ace can stand above a king.
_ACE_KING = choice(VALUES["second single"], [ACE - 1])
_HELD_GROUPS = {"only-pair": "pair", "only-trips": "trips"}
_PLAYS_OF_HANDS = {("back",): "keep", ("front",): "put", ("back", "front"): "put-and-keep"}

# Each definition, and the phrases that call for it.
_DEFINITIONS = {
    "also": {"also"},
    "run": {"run", "has-no-run", "play-the-run", "runs"},
    "lone": {"has-lone", "has-lone-not", "has-ace-king", "has-king", "singles", "number-of-singles"}
    | {f"{place}-single" for place in ("top", "second", "third", "fourth", "low")},
    "leading": {"back-top", "best-top"},
    "split-pairs": {"split-pairs"},
    "split-quads": {"split-quads"},
}


class Sentences:
    """Writes lines under one ranking, and remembers the words that it has used and so must define."""

    def __init__(self, ranking: Ranking, language: Language = ENGLISH) -> None:
        self.ranking, self.language = ranking, language
        self._run = run_categories(ranking)
        self._wordings: dict[HandKind | None, Wording] = {}
        self._used: set[str] = set()

    def title(self, kind: HandKind) -> str:
        """The name of a kind of hand, with no capital."""
        is_aces = kind.name == "five-of-a-kind" and self.ranking.joker.counts_as == ACE
        return self._say("five-aces" if is_aces else kind.name)

    def listed(self, line: Line, among: Sequence[Line]) -> str:
        """A line as it stands in a manual, `among` those of its kind of hand.

        An exception comes under the main lines. Where there are several, it says that it is to them all.
        """
        if line.is_permission:
            return self.permission(line.kind, line.tests, line.play, alone=False)
        case = self.holding(line.kind, line.tests) if line.is_exception else self._heading(line)
        if line.is_exception and sum(not (other.is_exception or other.is_permission) for other in among) > 1:
            case = self._say("any-of-the-kind", kind=self.title(line.kind), more=case)
        return self._sentence(case, self._instruction(line, alone=False))

    def whole(self, line: Line) -> str:
        """A line that stands alone, with its kind of hand and the choice of the best front."""
        if line.is_permission:
            return self.permission(line.kind, line.tests, line.play, alone=True)
        case = self.case(line.kind, line.tests) if line.is_exception and line.tests else self._heading(line)
        return self._sentence(case, self._instruction(line, alone=True))

    def permission(self, kind: HandKind, tests: Sequence[Condition], play: Play, *, alone: bool) -> str:
        """That some hands may be set in a second way. It always names their kind."""
        case = self._say("also", case=self.case(kind, tests))
        return self._sentence(case, self.play(kind, play, alone=alone, is_exception=True))

    def paragraph(self, lines: Iterable[Line]) -> str:
        return self.language.paragraph(map(self.whole, lines))

    def case(self, kind: HandKind, tests: Sequence[Condition]) -> str:
        """The name of some hands, as in "two pair, with a lone ace"."""
        title = self.title(kind)
        return self._say("narrowed", case=title, more=self.holding(kind, tests)) if tests else title

    def of_any_kind(self, tests: Sequence[Condition], play: Play, kind: HandKind | None = None) -> str:
        """A rule that names no kind of hand. Any `kind` is one that has been named already."""
        return self._sentence(
            self.holding(kind, tests) or self._say("any-hand"), self.play(kind, play, alone=True)
        )

    def definitions(self, *, alone: bool = True) -> list[str]:
        """What the words mean that have been used so far."""
        return list(self.meanings(alone=alone).values())

    def meanings(self, *, alone: bool = True) -> dict[str, str]:
        """The same definitions, each under a name for what it defines."""
        used = self._used.union(*(wording.used for wording in self._wordings.values()))
        run = self.language.listing(map(self.language.category, reversed(self._run)))
        said = {
            word: self._say(f"define-{word}", names=run) for word, keys in _DEFINITIONS.items() if keys & used
        }
        if used & {"split-unless", "split-unless-pair"}:
            says_best = alone and "split-unless" in used
            said["unless"] = self._say("define-unless-alone" if says_best else "define-unless")
        for wording in self._wordings.values():
            for name, words in wording.named_terms.items():
                said[f"term {name}"] = self._say("define-term", name=name, words=words)
        return said

    def key(self, lines: Sequence[Line]) -> list[str]:
        """How to use a whole manual's lines, and what their words mean. Write the lines first."""
        said = [self._say("define-kind", card=self.language.card(self.ranking.joker.counts_as))]
        if any(line.is_exception for line in lines):
            said.append(self._say("define-order"))
        said.append(self._say("define-ties"))
        if self._used & {"best-back", "any-back"}:
            said.append(self._say("define-ties-back"))
        return said + self.definitions(alone=False)

    def wording(self, kind: HandKind | None) -> Wording:
        """Says conditions about one kind of hand, or about any."""
        if kind not in self._wordings:
            names = kind.names if kind else {}
            self._wordings[kind] = Wording(self.language, self.ranking.names, self._run, names)
        return self._wordings[kind]

    def _say(self, key: str, **gaps: object) -> str:
        self._used.add(key)
        return self.language.say(f"way.{key}", **gaps)

    def _sentence(self, case: str, play: str) -> str:
        return self.language.sentence(self._say("line", case=case, play=play))

    def _heading(self, line: Line) -> str:
        """The kind of hand, and the ranks of a chart that a main line is for."""
        chosen = list(filter(None, map(as_choice, line.tests)))
        ranks = [self.wording(line.kind).ranks(test.numbers, self.language.cards) for test in chosen]
        if not ranks:
            return self.title(line.kind)
        if line.kind.name == "quads-pair":
            return self._say("quads-pair-of", ranks=ranks[0])
        if len(ranks) == 2:
            more = self._say("both", higher=ranks[0], lower=ranks[1])
        elif len(line.kind.chart) == 2:
            more = self._say("higher" if chosen[0].value == HIGH_PAIR else "lower", ranks=ranks[0])
        else:
            more = ranks[0]
        return self._say("narrowed", case=self.title(line.kind), more=more)

    def holding(self, kind: HandKind | None, tests: Sequence[Condition]) -> str:
        """What a hand holds ("with a run and a lone ace"), and then whatever needs a clause ("if ...")."""
        if _ACE_KING in map(as_choice, tests):
            tests = [test for test in tests if as_choice(test) != choice(_BEST_LONE, [ACE])]
        held = {test: self._held(kind, test) for test in sorted(tests, key=_place_in_a_sentence)}
        things, clauses = list(filter(None, held.values())), [test for test in held if not held[test]]
        said = []
        if things:
            first = self.language.say("common.comma").join(things[:-1])
            listed = self._say("things-and", first=first, last=things[-1]) if first else things[-1]
            said.append(self._say("with", things=listed))
        if clauses:
            said.append(self._say("if", words=self.wording(kind).all_of(clauses)))
        return self._say("narrowed", case=said[0], more=said[1]) if len(said) == 2 else "".join(said)

    def _held(self, kind: HandKind | None, test: Condition) -> str | None:
        """A test as something that the hand holds or lacks, if it can be said so."""
        node, wording = bare(test), self.wording(kind)
        holds = not isinstance(node, tree.Not)
        node = bare(node.part) if isinstance(node, tree.Not) else node
        if isinstance(node, tree.HasJoker):
            return (
                self._say("has", thing=self.language.say("conditions.joker"))
                if holds
                else self._say("has-no-joker")
            )
        if isinstance(node, tree.CanPlay) and (names := only_back(node.part)):
            return self._held_back(wording, names, holds)
        chosen = as_choice(node)
        if chosen is None or not chosen.numbers:
            return None
        if isinstance(chosen.value, tree.GroupCount | tree.RankCount):
            return self._say("has", thing=wording.amount(chosen.value, chosen.numbers)) if holds else None
        if is_group(chosen.value):
            return self._held_group(kind, chosen, holds)
        return self._held_lone(kind, chosen, holds)

    def _held_back(self, wording: Wording, names: frozenset[str], holds: bool) -> str | None:
        """Only for runs: to hold "two pair" is a matter of groups, and not of what the back can be."""
        if not names <= set(self._run):
            return None
        if holds:
            return self._say("has", thing=wording.categories(names))
        if names == set(self._run):
            return self._say("has-no-run")
        lacking = [self.language.category(name) for name in reversed(self._run) if name in names]
        return self._say("has-no", name=self.language.listing(lacking))

    def _held_group(self, kind: HandKind | None, chosen: Among, holds: bool) -> str | None:
        wording = self.wording(kind)
        ranks = wording.ranks(chosen.numbers, self.language.cards)
        if group := _HELD_GROUPS.get(kind.names.get(chosen.value, "") if kind else ""):
            return self._say(f"has-{group}" if holds else f"has-{group}-not", ranks=ranks)
        if not holds:
            return None
        if chosen.value == VALUES["quad rank"]:
            return self._say("has-quads", ranks=ranks)
        return self._say("has-group", group=wording.value(chosen.value), ranks=ranks)

    def _held_lone(self, kind: HandKind | None, chosen: Among, holds: bool) -> str | None:
        numbers, size = list(chosen.numbers), len(chosen.numbers)
        if chosen == _ACE_KING and holds:
            return self._say("has-ace-king")
        if chosen == choice(_BEST_LONE, [ACE - 1]) and holds:
            return self._say("has-king")
        if chosen.value != _BEST_LONE or size == len(RANKS):
            return None
        always_has_one = kind is not None and kind.groups and all(sum(sizes) < 7 for sizes in kind.groups)
        if holds and always_has_one and numbers == list(RANKS[:size]):
            numbers, holds = list(RANKS[size:]), False
        elif numbers != list(RANKS[-size:]):
            return None
        ranks = self.wording(kind).ranks(numbers, self.language.rank)
        return self._say("has-lone" if holds else "has-lone-not", ranks=ranks)

    def _instruction(self, line: Line, *, alone: bool) -> str:
        if line.unless is None:
            return self.play(line.kind, line.play, alone=alone, is_exception=line.is_exception)
        self._used.add(str(line.play.name))
        wording, (high, low) = self.wording(line.kind), (line.unless.high, line.unless.low)
        if line.kind.name == "quads-pair" and isinstance(high, tree.Constant) and high == low:
            ranks = wording.ranks(RANKS[high.number - 2 :], self.language.cards)
            return self._say("split-unless-pair", ranks=ranks)
        # With no other pair in the hand, nothing is better than an ace.
        is_ace = (high, low) == (tree.Constant("rank", ACE), tree.Constant("rank", 2))
        return self._say(
            "split-unless", front=self.language.card(ACE) if is_ace else wording.front(line.unless)
        )

    def play(self, kind: HandKind | None, play: Play, *, alone: bool, is_exception: bool = False) -> str:
        """A manual says once that the best front is played. A line that stands `alone` says it itself."""
        parts = conjuncts(play.condition)
        if play.name:
            is_named = is_exception and self.language.knows(f"way.{play.name}-named")
            words = self._say(f"{play.name}-named" if is_named else play.name)
        elif not parts:
            return self._say("any-back" if play.prefer_back else "any-front")
        elif (
            not play.prefer_back and isinstance(parts[0], tree.AnyOf) and (names := only_back(play.condition))
        ):
            return self._say("either", back=self.wording(kind).categories(names))
        elif hands := self.wording(kind).hands_asked(parts):
            words = self._say(_PLAYS_OF_HANDS[tuple(hands)], **hands)
        else:
            words = self._say("so-that", words=self.wording(kind).all_of(parts))
        if play.fixes_the_front or not (alone or play.prefer_back):
            return words
        return self._say("best-back" if play.prefer_back else "best-front", play=words)


def _place_in_a_sentence(test: Condition) -> tuple[int, int]:
    """A run first, then groups from the largest, then lone cards from the best, and then the rest."""
    node = bare(test)
    chosen = as_choice(node.part if isinstance(node, tree.Not) else node)
    if chosen and isinstance(chosen.value, tree.GroupRank):
        return 5 - chosen.value.size, chosen.value.position % 10
    return (0, 0) if isinstance(node, tree.CanPlay) else (5, 0)
