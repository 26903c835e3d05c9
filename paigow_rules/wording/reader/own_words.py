"""Read back a whole way as the writer wrote it. That it then sets every hand alike proves the paper."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...language import ENGLISH
from ..kinds import KINDS
from .own_clauses import OwnClauses, term_name
from .parsing import Unreadable
from .plays import FRONTS
from .statements import KIND_TESTS, Branch, Deck, Statement

_RUNS, _PLAY_THE_RUN = "runs", "play the run"
_GROUPS = {"pair": "high pair", "trips": "high trips", "quads": "quad rank"}
_TITLES = {ENGLISH.say(f"way.{kind.name}"): kind.name for kind in KINDS}
_TITLES[ENGLISH.say("way.five-aces")] = "five-of-a-kind"


class Permission(NamedTuple):
    """A line that permits a second split. The hands that pass the tests of its `kind` may play `also`."""

    number: int
    text: str
    kind: tuple[str, ...]
    also: tuple[str, ...]


def read_permissions(text: str, deck: Deck) -> tuple[list[Permission], str]:
    """The writer's lines that permit a second split, and the text with those lines left empty."""
    lines, reader, found = text.splitlines(), _OwnLines(deck), []
    if ENGLISH.say("way.also", case="") not in text.casefold():
        return [], text
    # The key defines the terms that the lines above it use.
    with suppress(Unreadable):
        keyed = [at for at, line in enumerate(lines) if reader.is_in_the_key(line.strip())]
        for at, line in enumerate(map(str.strip, lines)):
            if at not in keyed and (read := reader.permission(line[:1].lower() + line[1:].removesuffix("."))):
                found.append(Permission(at + 1, line, *read))
                lines[at] = ""
    return found, "\n".join(lines).replace(ENGLISH.say("way.define-also"), "")


def is_own(text: str) -> bool:
    """Whether a text has the key that ends the writer's words."""
    return ENGLISH.say("way.define-ties") in text and ENGLISH.say("way.define-kind", card="")[:-1] in text


def read_own_words(text: str, deck: Deck) -> dict[int, list[Statement]] | None:
    """The statements of each line, by its number; or None, if any line is not exactly as the writer has it.

    Each kind's exceptions have the higher standing, and are tried in order.
    """
    reader, lines = _OwnLines(deck), dict[int, tuple[str, str, bool, tuple[str, ...], list[Branch]]]()
    numbered = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    kind, keyed = "", [number for number, line in numbered if reader.is_in_the_key(line)]
    for number, line in numbered:
        if number not in keyed:
            found = next(reader.lines(line[0].lower() + line[1:].removesuffix("."), kind), None)
            if found is None:
                return None
            kind = found[0]
            lines[number] = (line, *found)
    runs = sorted((line for line in lines.values() if line[1] == _RUNS), key=lambda line: not line[2])
    run_branches = [replace(branches[0], when=tests) for _, _, _, tests, branches in runs]
    statements: dict[int, list[Statement]] = {number: [] for number, _ in numbered}
    for number, (line, kind, is_exception, tests, branches) in lines.items():
        if (kind != _RUNS and branches[0].play != "unanswered") or (is_exception and kind != _RUNS):
            chosen = run_branches if branches[0].play == _PLAY_THE_RUN else branches
            statements[number] = [
                Statement(kind, tests, tuple(chosen), (0, int(is_exception), 0), number, line)
            ]
    return statements


class _OwnLines(OwnClauses):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck.ranking)
        self._deck = deck

    def is_in_the_key(self, line: str) -> bool:
        if found := self.fit("way.define-term", line, name=str, words=self.clause):
            self._deck.define(term_name(found["name"]), found["words"])
            return True
        keys = [
            key for key in ENGLISH.keys("way") if key.startswith("way.define-") and key != "way.define-term"
        ]
        return any(self.fit(key, line, card=str, names=str) is not None for key in keys)

    def lines(self, text: str, above: str) -> Iterator[tuple[str, bool, tuple[str, ...], list[Branch]]]:
        """Its kind, whether it is an exception to the kind `above`, its tests, and its play."""
        for colon in re.finditer(": ", text):
            case, play = text[: colon.start()], text[colon.end() :]
            heading = next(self._headings(case), None)
            tests = self._exception(case, above) if above and heading is None else None
            if heading or tests:
                kind, tests = heading or (above, tests or ())
                if branches := self._instruction(play, kind):
                    yield kind, heading is None, tests, branches

    def _exception(self, text: str, above: str) -> tuple[str, ...] | None:
        """Its tests. Under several main lines, it first names their kind of hand."""

        def same_kind(title: str) -> str | None:
            return title if (above, ()) in self._headings(title) else None

        found = self.fit("way.any-of-the-kind", text, kind=same_kind, more=self._case)
        return found["more"] if found else self._case(text)

    def permission(self, text: str) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
        """The tests of its kind; and its other tests, with its play."""
        for colon in re.finditer(": ", text):
            found = self.fit("way.also", text[: colon.start()], case=str) or {"case": ""}
            narrowed = self.fit("way.narrowed", found["case"], case=_TITLES.get, more=self._case)
            kind, tests = narrowed.values() if narrowed else (_TITLES.get(found["case"]), ())
            if kind in KIND_TESTS and (branch := self._play(text[colon.end() :], kind)):
                return KIND_TESTS[kind], (*tests, branch.play or "any")
        return None

    def _headings(self, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        if text in _TITLES:
            yield _TITLES[text], ()
        if found := self.fit("way.quads-pair-of", text, ranks=self.ranks):
            yield "quads-pair", (f"quad rank in ({found['ranks']})",)
        title, _, more = text.partition(", ")
        if _TITLES.get(title) == "quads" and (ranks := self.ranks(more)):
            yield "quads", (f"quad rank in ({ranks})",)
        if _TITLES.get(title) == "two-pair":
            for key, value in (("way.higher", "high pair"), ("way.lower", "low pair")):
                if found := self.fit(key, more, ranks=self.ranks):
                    yield "two-pair", (f"{value} in ({found['ranks']})",)
            if found := self.fit("way.both", more, higher=self.ranks, lower=self.ranks):
                yield "two-pair", (f"high pair in ({found['higher']})", f"low pair in ({found['lower']})")

    def _case(self, text: str) -> tuple[str, ...] | None:
        def held(words: str) -> tuple[str, ...] | None:
            found = self.fit("way.with", words, things=self._things)
            return found["things"] if found else None

        def asked(words: str) -> tuple[str, ...] | None:
            found = self.fit("way.if", words, words=self.clause)
            return (found["words"],) if found else None

        both = self.fit("way.narrowed", text, case=held, more=asked)
        return both["case"] + both["more"] if both else held(text) or asked(text)

    def _things(self, text: str) -> tuple[str, ...] | None:
        if thing := self._thing(text):
            return (thing,)
        for joint in re.finditer(", | and ", text):
            if (first := self._thing(text[: joint.start()])) and (rest := self._things(text[joint.end() :])):
                return (first, *rest)
        return None

    def _thing(self, text: str) -> str | None:
        fixed = {"has-no-run": "not can play (run)", "has-no-joker": "not has joker"}
        fixed |= {"has-ace-king": "second single = K", "has-king": "top single = K"}
        for key, test in fixed.items():
            if self.fit(f"way.{key}", text) is not None:
                return test
        for key, value in {"lone": "top single", **_GROUPS}.items():
            if found := self.fit(f"way.has-{key}", text, ranks=self.ranks):
                return f"{value} in ({found['ranks']})"
            if key != "quads" and (found := self.fit(f"way.has-{key}-not", text, ranks=self.ranks)):
                return f"not {value} in ({found['ranks']})"
        if found := self.fit("way.has-group", text, group=self.value, ranks=self.ranks):
            return f"{found['group']} in ({found['ranks']})"
        if found := self.fit("way.has-no", text, name=self.backs):
            return f"not can play ({found['name']})"
        back = self.backs(text)
        return f"can play ({back})" if back else self.held(text)

    def _instruction(self, text: str, kind: str) -> list[Branch] | None:
        if kind in FRONTS and FRONTS[kind].kept:
            keep, split = (FRONTS[kind].plays.get(front) for front in (FRONTS[kind].kept, FRONTS[kind].split))
            floor = self._floor(text)
            if floor and keep and split:
                when = (f"can play ({keep.play} and front >= {floor})",)
                return [replace(keep, when=when, floor=floor), split]
        found = self.fit("way.best-back", text, play=lambda words: self._play(words, kind))
        play = replace(found["play"], prefer_back=True) if found else self._play(text, kind)
        return [play] if play else None

    def _floor(self, text: str) -> str | None:
        if found := self.fit("way.split-unless-pair", text, ranks=self.ranks):
            return f"pair of {found['ranks'][0]}"
        found = self.fit(
            "way.split-unless",
            text,
            front=lambda words: self.front(words) or self.front(f"{words} or better"),
        )
        return found["front"].removeprefix("front >= ") if found else None

    def _play(self, text: str, kind: str) -> Branch | None:
        for play in FRONTS[kind].plays.values() if kind in FRONTS else ():
            keys = [f"way.{play.name}{suffix}" for suffix in ("", "-named")]
            if any(ENGLISH.knows(key) and ENGLISH.say(key) == text for key in keys):
                return play
        fixed = {
            "play-the-run": _PLAY_THE_RUN,
            "no-rule": "unanswered",
            "any-front": "any",
            "any-back": "any",
        }
        for key, condition in fixed.items():
            if text == ENGLISH.say(f"way.{key}"):
                return Branch((), condition, prefer_back=key == "any-back")
        gaps = {"front": self.front, "back": self.backs, "words": self.clause}
        for key in ("put", "keep", "either", "put-and-keep", "so-that"):
            if found := self.fit(f"way.{key}", text, **gaps):
                return Branch(
                    (), " and ".join(sorted(found.values(), key=lambda part: part.startswith("front")))
                )
        return None
