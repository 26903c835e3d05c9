"""A felt's words in the boxes of a draft's pay tables. They are stored in the rule language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ...dsl.vocabulary import normal
from ...editing.amending import amend
from ...editing.felt import FeltLine, meanings, meanings_as_set, pays_more, plain_name, stored_pay
from ...editing.offers import Phrasebook
from ...editing.outline import KeyPath, Outline, outline_of, value_at
from ...problems import PaigowError, quote
from ...ruleset.lookup import RulesetText, read_bytes, shipped
from ...ruleset.nodes import Map

_NEW_BET = {"minimum": "1", "maximum": "100"}


class PayLines:
    """Reads what is typed for the lines of one side bet."""

    def __init__(self, outline: Outline, side_bet: str) -> None:
        self._outline, self._path = outline, ["wagers", side_bet]
        self._categories = [
            name for entry in outline.document.maps("ranking") if (name := entry.word("name"))
        ]
        self._meters = list(outline.document.map("wagers").map(side_bet).map("meters").values)
        self.book = Phrasebook(outline.document, side_bet)

    def meanings(self, name: str) -> list[str]:
        """The conditions that a line's name could stand for in this game, the usual one first."""
        if self.book.line_use == "line as set":
            found = meanings_as_set(name, self._categories)
        else:
            found = meanings(name, self._categories) or _shipped_lines().get(plain_name(name), [])
        return [when for when in found if self.book.reading("line", when)]

    def amended(self, path: KeyPath, typed: str) -> str:
        """The draft's text with one box of a line set. A line that went by its name follows a new name."""
        line = value_at(self._outline.values, path[:-1])
        if path[-1] == "pays":
            return amend(self._outline, path, stored_pay(typed, self._meters))
        if path[-1] == "when":
            return amend(
                self._outline, path, typed if self.book.reading("line", typed) else self._when(typed)
            )
        if path[-1] == "name" and isinstance(line, dict) and (new := self.meanings(typed)):
            name, when = str(line.get("name")), line.get("when")
            if when not in new and when in (name, *self.meanings(name)):
                return amend(self._outline, path[:-1], line | {"name": typed, "when": new[0]})
        return amend(self._outline, path, typed)

    def added(self, line: FeltLine) -> str:
        """The draft's text with one more line, above those that pay less and so could take its hands."""
        old = value_at(self._outline.values, [*self._path, "lines"])
        entries: list[Any] = list(old) if isinstance(old, list) else []
        lower = (
            at for at, other in enumerate(entries) if pays_more(line.pays, str(value_at(other, ["pays"])))
        )
        at = next(lower, len(entries))
        # In no group it would be paid on top of the others, so it joins that of its neighbour.
        group = value_at(entries, [min(at, len(entries) - 1), "group"]) if entries else None
        entries.insert(at, self._entry(line) | {"group": group})
        return amend(self._outline, [*self._path, "lines"], entries)

    def repriced(self, pays: Mapping[str, str]) -> str:
        """The draft's text with new pays for some lines, by their names."""
        outline, lines = self._outline, value_at(self._outline.values, [*self._path, "lines"])
        names = [value_at(line, ["name"]) for line in lines] if isinstance(lines, list) else []
        places = {normal(str(name)): at for at, name in enumerate(names)}
        text = outline.text
        for name, pay in pays.items():
            if normal(name) not in places:
                raise PaigowError("unknown-line", f"This pay table has no line {quote(name)}.")
            text = amend(outline, [*self._path, "lines", places[normal(name)], "pays"], pay)
            outline = outline.with_text(text) or outline
        return text

    def begun(self, title: str, lines: Sequence[FeltLine]) -> str:
        """The draft's text with this side bet as a new one."""
        if isinstance(value_at(self._outline.values, self._path), dict):
            raise PaigowError("duplicate-id", f"There is a side bet {quote(self._path[1])} already.")
        entries: Any = list(map(self._entry, lines))
        return amend(self._outline, self._path, {"title": title, **_NEW_BET, "lines": entries})

    def _when(self, name: str) -> str:
        """A name that can't be read goes in as it was typed, and is then a condition or an error."""
        return next(iter(self.meanings(name)), name)

    def _entry(self, line: FeltLine) -> dict[str, Any]:
        pays = stored_pay(line.pays, self._meters)
        return {"name": line.name, "when": self._when(line.name), "pays": pays, "envy": line.envy}


def side_bet_at(path: KeyPath) -> str | None:
    """The side bet, if a path leads to a box of one of its lines."""
    match list(path):
        case ["wagers", str(side_bet), "lines", int(), str()]:
            return side_bet
    return None


@cache
def _shipped_lines() -> dict[str, list[str]]:
    """What the shipped pay tables mean by each name, for those that are a game's own, not poker's."""
    found: dict[str, list[str]] = {}
    for path in shipped().values():
        outline = outline_of(RulesetText(str(path), read_bytes(path)))
        for _, bet in outline.document.map("wagers").entries() if outline else ():
            for line in bet.maps("lines") if isinstance(bet, Map) else ():
                name, when = plain_name(line.word("name") or ""), line.word("when") or ""
                if when not in found.setdefault(name, []):
                    found[name].append(when)
    return found
