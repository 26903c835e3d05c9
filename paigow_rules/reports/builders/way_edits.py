"""The part of a change report that states each edit to the house way, with its hands and their price."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ...cards import parse_hand
from ...counting.prices.changes import Price
from ...engine.game import Game
from ...engine.house_way import Clause, Grid
from ...language import Language
from ...library.changes import Change
from ...proof.difference import one_in
from ...proof.edits import Edit, counterparts
from ...wording.grids import write_grid
from ...wording.layout import layout_of
from ...wording.rules import words_of_deciding_rule, words_of_rule
from ...wording.sentences import Sentences
from ..blocks import Blocks, Facts, Paragraph, Section, Span, Table, Text
from ..figures import price_words
from .parts import split_in


class WayEdits:
    """Writes the edits of one change.

    A page has the manual's lines. The terminal has as much of each rule as decides an example, since laying
    out two manuals would take longer than all the rest of a diff.
    """

    def __init__(self, change: Change, language: Language, *, for_a_page: bool) -> None:
        self._change, self._language, self._for_a_page = change, language, for_a_page
        self._games = change.a.game, change.b.game
        self._writers = [Sentences(game.ranking, language) for game in self._games]
        self._was = counterparts(change.a.game.way, change.b.game.way)
        self._worth = "players-loss" if change.a.game.is_card_room else "worth"

    def sections(self, titles: tuple[str, str]) -> Blocks:
        """`titles` head the two sides of a group on the terminal."""
        numbered = [edit for edit in self._change.diff.edits if edit.number]
        if numbered:
            boxes = [self._box(edit, titles) for edit in numbered]
            yield Section(self._say("way"), [*self._overview(numbered), *boxes, self._meanings()])
        if quiet := [edit for edit in self._change.diff.edits if not edit.number]:
            yield Section(self._say("quiet"), [self._quiet(quiet)])

    def _say(self, key: str, **gaps: object) -> str:
        return self._language.say(f"change.{key}", **gaps)

    def _head(self, *keys: str) -> list[str]:
        return list(map(self._say, keys))

    def _overview(self, edits: Sequence[Edit]) -> Blocks:
        if len(edits) > 1:
            rows: list[list[Text]] = []
            for edit in edits:
                hands, name = self._hands(edit.groups), self._name(edit)
                figures = f"{hands:,}", f"{one_in(hands):,}", self._price(edit.groups)
                rows.append([Span(str(edit.number), "link"), name[:1].upper() + name[1:], *figures])
            yield Table(self._head("number", "edit", "hands", "rate", self._worth), rows, "<<")
        if (rest := self._change.diff.settings_price) and rest.points:
            yield Paragraph(self._say("rest", amount=price_words(rest, self._language)))

    def _box(self, edit: Edit, titles: tuple[str, str]) -> Section:
        blocks = [
            Paragraph(self._details(edit)),
            self._cells(edit),
            Paragraph(self._say("old-text"), "assumed") if edit.keeps_old_text else None,
        ]
        groups = [self._lines(edit), self._examples(edit)] if self._for_a_page else self._groups(edit, titles)
        title = self._say("numbered", number=edit.number, edit=self._name(edit))
        return Section(title, [*blocks, *groups], "boxed", self._size(edit.groups), anchor=str(edit.number))

    def _name(self, edit: Edit) -> str:
        return self._say(edit.kind, rule=edit.rule)

    def _clauses(self, edit: Edit) -> tuple[Clause | None, Clause | None]:
        """The rule before and after. It is None where it was yet to be added, or has been removed."""
        old, new = (
            {clause.id: clause for clause in game.way.clauses}.get(edit.rule or "") for game in self._games
        )
        return (self._was.get(new), new) if new else (old, None)

    def _details(self, edit: Edit) -> str:
        said = [self._say(f"part-{part}", count=len(edit.cells)) for part in edit.parts]
        before, after = (game.way.clauses for game in self._games)
        old, new = self._clauses(edit)
        if old and new and edit.moved:
            said.append(self._say("places", a=before.index(old) + 1, b=after.index(new) + 1))
        if new and (edit.moved or not old):
            later = after[after.index(new) + 1 :]
            said.append(self._say("stands-before", rule=later[0].id) if later else self._say("stands-last"))
        return self._language.paragraph(said)

    def _cells(self, edit: Edit) -> Table | None:
        """Each cell that is changed: its hands, and their play before and after, in a dealer's words."""
        if not edit.cells:
            return None
        old, new = (
            write_grid(game, clause, clause.play, writer)
            for game, clause, writer in zip(self._games, self._clauses(edit), self._writers, strict=True)
            if clause and isinstance(clause.play, Grid)
        )
        rows: list[list[Text]] = []
        for down, across in edit.cells:
            headings = [
                new.rows[down - 1] or self._say("other-rows"),
                new.columns[across - 1] or self._say("other-columns"),
            ]
            plays = [grid.cells[down - 1][across - 1] for grid in (old, new)]
            rows.append(
                [
                    self._say("cell-at", row=down, column=across),
                    self._language.paragraph(map(self._language.sentence, headings)),
                    *(
                        self._language.sentence(play or self._language.say("manual.no-play"))
                        for play in plays
                    ),
                ]
            )
        return Table(self._head("cell", "cell-case", "before", "after"), rows, "<<<<", "pays")

    def _rule_name(self, rule: str) -> str:
        """A rule's id. A cell of a grid goes by its row and column."""
        if cell := re.fullmatch(r"(.*)\[(\d+),(\d+)\]", rule):
            return self._say("cell-of", rule=cell[1], row=cell[2], column=cell[3])
        return rule

    def _lines(self, edit: Edit) -> Section:
        """The lines of each manual that decide the hands which an edit moves."""
        classes = np.concatenate([self._change.classes[at] for at in edit.groups])
        sides = []
        for key, game, writer in zip(
            ("lines-before", "lines-after"), self._games, self._writers, strict=True
        ):
            lines = [Paragraph(writer.whole(line)) for line in layout_of(game).lines_of_classes(classes)]
            sides.append(Section(self._say(key), lines, "side"))
        return Section("", sides, "pair")

    def _examples(self, edit: Edit) -> Table:
        """A row for each group. The figures of an only group are the edit's, and are not given twice."""
        rows: list[list[Text]] = []
        for at in edit.groups:
            group, is_alone = self._change.diff.groups[at], len(edit.groups) == 1
            examples = self._change.examples[at] if is_alone else self._change.examples[at][:1]
            sides = [
                [split_in(split, self._language) for split in side] for side in zip(*examples, strict=True)
            ]
            figures = [] if is_alone else [f"{group.hands:,}", self._price([at])]
            rules = " → ".join(map(self._rule_name, dict.fromkeys([group.a_rule, group.b_rule])))
            rows.append([rules, *sides, *figures])
        head = self._head("rules", "example-before", "example-after", "hands", self._worth)
        return Table(head, rows, "<<<", "pays prose")

    def _groups(self, edit: Edit, titles: tuple[str, str]) -> Iterator[Section]:
        for at in edit.groups:
            group, sides = self._change.diff.groups[at], []
            for title, game, split in zip(titles, self._games, (group.a_split, group.b_split), strict=True):
                hand, rule = parse_hand(group.example), game.rules[split.rule]
                words = words_of_deciding_rule(game, hand, rule, self._language)
                blocks = Paragraph(words), Paragraph(split_in(split, self._language))
                sides.append(Section(title, blocks, note=self._say("rule", rule=self._rule_name(rule.id))))
            yield Section(self._size([at]) if len(edit.groups) > 1 else "", sides)

    def _quiet(self, edits: Sequence[Edit]) -> Table | Facts:
        """The edits that have no hands."""
        rows: list[list[Text]] = []
        for edit in edits:
            cells = [self._say("cell-at", row=down, column=across) for down, across in edit.cells]
            said = [self._language.sentence(self._name(edit)), self._details(edit)]
            said += map(self._language.sentence, cells)
            said += [self._say("old-text")] if edit.keeps_old_text else []
            words = map(self._rule, self._games, self._clauses(edit)) if self._for_a_page else ()
            rows.append([self._language.paragraph(said), *words])
        if not self._for_a_page:
            return Facts([("-", row[0]) for row in rows])
        return Table(self._head("edit", "before", "after"), rows, "<<<", "pays prose")

    def _rule(self, game: Game, clause: Clause | None) -> str | None:
        return words_of_rule(game, clause, self._language, define=True) if clause else None

    def _meanings(self) -> Paragraph | None:
        """Each word is defined once, or on both sides if its meaning has changed."""
        if not self._for_a_page:
            return None
        old, new = (writer.meanings() for writer in self._writers)
        said = []
        for word, meaning in (old | new).items():
            if old.get(word, meaning) == meaning:
                said.append(meaning)
            elif word == "unless":
                # It means the same on both sides, and one only says more.
                said.append(max(old[word], meaning, key=len))
            else:
                said.append(self._say("meaning-changed", old=old[word], new=meaning))
        return Paragraph(self._language.paragraph(said), "soft")

    def _hands(self, groups: Sequence[int]) -> int:
        return sum(self._change.diff.groups[at].hands for at in groups)

    def _price(self, groups: Sequence[int]) -> str | None:
        if self._change.diff.settings_price is None:
            return None
        own = [self._change.diff.groups[at] for at in groups]
        points = sum((group.points or Fraction() for group in own), Fraction())
        amount = sum((group.per_million or Decimal() for group in own), Decimal())
        return price_words(Price(points, amount), self._language)

    def _size(self, groups: Sequence[int]) -> str:
        hands, price = self._hands(groups), self._price(groups)
        rate = self._say("one-in", hands=f"{one_in(hands):,}")
        size = self._say("size", count=hands, hands=f"{hands:,}", rate=rate)
        priced = "priced-for-bank" if self._change.a.game.is_card_room else "priced"
        return self._say(priced, size=size, amount=price) if price else size
