"""Read back the writer's English clauses exactly, by matching them to the phrases that it writes from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from string import Formatter
from typing import Any

from ...cards import RANKS, parse_rank, rank_letter
from ...dsl.vocabulary import VALUES, quoted_if_needed
from ...engine.ranking import Ranking
from ...language import ENGLISH
from .parsing import Unreadable

Gap = Callable[[str], Any]
"""Reads the words in one gap of a phrase, and gives None if they are something else."""

_MOST_STEPS = 200_000
_SIGNS = {"equal": "=", "unequal": "!=", "below": "<", "at-most": "<=", "above": ">", "at-least": ">="}
_COUNTED = ("singles", "pairs", "trips", "quads", "quints")
_VALUE_KEYS = {phrase.replace(" ", "-"): phrase for phrase in VALUES if phrase not in _COUNTED}
_VALUE_KEYS |= {f"number-of-{name}": name for name in _COUNTED}
_VALUE_KEYS |= {"only-pair": "high pair", "higher-pair": "high pair", "lower-pair": "low pair"}
_VALUE_KEYS |= {"only-trips": "high trips", "higher-trips": "high trips", "lower-trips": "low trips"}


class OwnClauses:
    """Each method takes some words, and gives what they are in the rule language, or None."""

    def __init__(self, ranking: Ranking) -> None:
        self._categories = [category.name for category in ranking.categories]
        self._known: dict[tuple[str, str], Any] = {}
        self._steps = 0

    def fit(self, key: str, text: str, **gaps: Gap) -> dict[str, Any] | None:
        """The value of each gap, if the words are this phrase of the writer's."""
        for phrase in ENGLISH.forms(key if "." in key else f"conditions.{key}"):
            parts = [(literal, name) for literal, name, _, _ in Formatter().parse(phrase)]
            if (found := next(self._fitted(parts, text, gaps), None)) is not None:
                return found
        return None

    def _fitted(
        self, parts: list[tuple[str, str | None]], text: str, gaps: dict[str, Gap]
    ) -> Iterator[dict[str, Any]]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unreadable("It is too long to follow.")
        if not parts:
            yield from [{}] if not text else []
            return
        (literal, name), rest = parts[0], parts[1:]
        if not text.startswith(literal):
            return
        text = text[len(literal) :]
        if name is None:
            yield from self._fitted(rest, text, gaps)
            return
        ends = (
            [at.start() for at in re.finditer(f"(?={re.escape(rest[0][0])})", text)] if rest else [len(text)]
        )
        for end in ends:
            for others in self._fitted(rest, text[end:], gaps):
                if (value := gaps[name](text[:end])) is not None:
                    yield {name: value} | others

    def clause(self, text: str) -> str | None:
        if ("clause", text) not in self._known:
            self._known["clause", text] = next(self._clauses(text), None)
        found: str | None = self._known["clause", text]
        return found

    def _clauses(self, text: str) -> Iterator[str]:
        if text.count("(") != text.count(")"):
            return
        if found := self.fit("inside", text, words=self.clause):
            yield found["words"]
        # These run to the end of the words, and are in brackets wherever that could mislead.
        if found := self.fit("every", text, back=self.backs, words=self.clause):
            yield f"not can play ({found['back']} and not ({found['words']}))"
        if found := self.fit("not", text, words=self.clause):
            yield f"not ({found['words']})"
        for suffix, sign in (("", ""), ("-not", "not ")):
            yield from (f"{sign}{inner}" for inner in self._either_way(text, suffix))
        yield from self._comparisons(text)
        if found := self.fit("or", text, first=self.clause, second=self.clause):
            yield f"({found['first']} or {found['second']})"
        if found := self.fit("and", text, first=self.clause, second=self.clause):
            yield f"{found['first']} and {found['second']}"

    def _either_way(self, text: str, suffix: str) -> Iterator[str]:
        """The clauses that have a phrase for their opposite too."""
        if found := self.fit(f"can{suffix}", text, words=self.clause):
            yield f"can play ({found['words']})"
        if found := self.fit(f"can-back{suffix}", text, back=self.backs):
            yield f"can play ({found['back']})"
        if found := self.fit(f"can-front{suffix}", text, front=self.front, back=self.backs):
            yield f"can play ({found['back']} and {found['front']})"
        if self.fit(f"always{suffix}", text) is not None:
            yield "any"
        if found := self.fit(f"term{suffix}", text, name=str):
            yield term_name(found["name"])
        if found := self.fit(f"holds{suffix}", text, thing=self.held):
            yield found["thing"]
        if found := self.fit(f"joker-in{suffix}", text, side=self._side):
            yield f"joker in {found['side']}"
        if found := self.fit(f"best{suffix}", text, choice=self.categories):
            yield f"best is one of ({found['choice']})"
        if found := self.fit(f"five-make{suffix}", text, choice=self._category):
            yield f"has {quoted_if_needed(found['choice'])}"
        if found := self.fit(f"is{suffix}", text, value=self.value, choice=self.ranks):
            yield f"{found['value']} in ({found['choice']})"
        if found := self.fit(f"is{suffix}", text, value=self._side, choice=self.categories):
            yield f"{found['value']} is one of ({found['choice']})"
        for side, read in (("front", self.front), ("back", self.backs)):
            found = self.fit(f"is{suffix}", text, value=self._side, choice=read)
            if found and found["value"] == side:
                yield found["choice"]

    def _comparisons(self, text: str) -> Iterator[str]:
        if found := self.fit("hand-high", text, rank=self._rank):
            yield f"best is high card and best top = {found['rank']}"
        if found := self.fit("front-high", text, rank=self._rank):
            yield f"front is high card and front top = {found['rank']}"
        for key, sign in _SIGNS.items():
            if found := self.fit(key, text, left=self.value, right=self.value):
                yield f"{found['left']} {sign} {found['right']}"
            if found := self.fit(
                key, text, left=self._sum, right=lambda number: number if number.isdecimal() else None
            ):
                yield f"{found['left']} {sign} {found['right']}"
            if (found := self.fit(key, text, left=self._side, right=self._two_cards)) and found[
                "left"
            ] == "front":
                yield f"front {sign} {found['right']}"

    def held(self, text: str) -> str | None:
        """What follows "the hand has"."""
        if text == ENGLISH.say("conditions.joker"):
            return "has joker"
        if re.fullmatch(r"an? \w+", text) and (rank := self._rank(text)):
            return f"has {rank}"
        if found := self.fit("suited-sequence", text, length=str):
            return f"has suited sequence of {found['length']}"
        if found := self.fit("amount-none", text, things=self._counted):
            return f"{found['things']} = 0"
        if found := self.fit("amount", text, amount=self._counts, things=self._counted):
            return f"{found['things']} in ({found['amount']})"
        return None

    def value(self, text: str) -> str | None:
        if found := self.fit("number-of-rank", text, cards=self._rank):
            return f"count of {found['cards']}"
        return next(
            (value for key, value in _VALUE_KEYS.items() if text == ENGLISH.say(f"conditions.{key}")), None
        )

    def ranks(self, text: str) -> str | None:
        """A list of ranks and ranges, for the brackets after `in`."""
        if found := self.fit("or-better", text, lowest=self._rank):
            return f"{found['lowest']}..A"
        if found := self.fit("or-lower", text, highest=self._rank):
            return f"{rank_letter(RANKS[0])}..{found['highest']}"
        return self._listed(text, self._rank)

    def categories(self, text: str) -> str | None:
        if found := self.fit("or-better", text, lowest=self._category):
            return ", ".join(
                map(quoted_if_needed, self._categories[: self._categories.index(found["lowest"]) + 1])
            )
        names = [self._category(part) for part in re.split(", | or ", text)]
        return ", ".join(map(quoted_if_needed, filter(None, names))) if all(names) else None

    def backs(self, text: str) -> str | None:
        """The condition that the back is of some categories, among which may be "a run"."""
        run = ENGLISH.say("conditions.run")
        if text == run:
            return "run"
        others = re.fullmatch(f"{run}(?:, | or )(.+)", text)
        names = self.categories(others[1] if others else text)
        return names and (f"(run or back is one of ({names}))" if others else f"back is one of ({names})")

    def front(self, text: str) -> str | None:
        if text == ENGLISH.say("conditions.any-pair"):
            return "front >= pair of 2"
        if found := self.fit("or-better", text, lowest=self._two_cards):
            return f"front >= {found['lowest']}"
        if found := self.fit("or-better", text, lowest=self._rank):
            return f"front >= {found['lowest']} high"
        cards = self._two_cards(text)
        return cards and f"front = {cards}"

    def _two_cards(self, text: str) -> str | None:
        if re.fullmatch(r"(10|\w)-(10|\w)", text):
            return text
        for key, gap, read in (
            ("pair-of", "cards", self._rank),
            ("pair-from", "group", self.value),
            ("pair-matching", "value", self.value),
        ):
            if found := self.fit(key, text, **{gap: read}):
                return f"pair of {found[gap]}"
        value = self.value(text)
        return f"pair of {value}" if value and value.endswith(" pair") else None

    def _listed(self, text: str, one: Gap) -> str | None:
        parts = []
        for part in re.split(", | or ", text):
            found = self.fit("from-to", part, lowest=one, highest=one)
            parts.append(f"{found['lowest']}..{found['highest']}" if found else one(part))
        return ", ".join(parts) if all(parts) else None

    def _counts(self, text: str) -> str | None:
        def number(digit: str) -> str | None:
            return digit if re.fullmatch("[0-7]", digit) else None

        if found := self.fit("exactly", text, number=number):
            return str(found["number"])
        if found := self.fit("or-more", text, lowest=number):
            return f"{found['lowest']}..7"
        if found := self.fit("or-fewer", text, highest=number):
            return f"0..{found['highest']}"
        return self._listed(text, number)

    def _counted(self, text: str) -> str | None:
        if rank := self._rank(text):
            return f"count of {rank}"
        return next((name for name in _COUNTED if self.fit(name, text) is not None), None)

    def _sum(self, text: str) -> str | None:
        found = self.fit("sum", text, first=self.value, second=self.value)
        return f"{found['first']} + {found['second']}" if found else None

    def _category(self, text: str) -> str | None:
        return next((name for name in self._categories if text in (ENGLISH.a_category(name), name)), None)

    def _rank(self, text: str) -> str | None:
        rank = parse_rank(re.sub("^an? ", "", text))
        return rank_letter(rank) if rank else None

    def _side(self, text: str) -> str | None:
        return next((side for side in ("front", "back") if text == ENGLISH.say(f"conditions.{side}")), None)


def term_name(name: str) -> str:
    """A name that can't be taken for one of the reader's own terms."""
    return f"own {name}"
