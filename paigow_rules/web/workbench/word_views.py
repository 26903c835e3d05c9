"""What the page is told of a draft in words: its rules, its whole way, and the notes that are in doubt."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from ...engine.house_way import Grid
from ...language import ENGLISH, Language
from ...library.workspace.marking import Mark
from ...reports.json.common import fields_json
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...ruleset.nodes import plain
from ...wording.grids import WrittenGrid, write_grid
from ...wording.rules import words_of_rule
from ...wording.writer import write_way


@lru_cache(maxsize=4)
def rules(ruleset: LoadedRuleset) -> Json:
    """Each rule's words by its id. A grid's headings and plays go by the phrases that the file has."""
    game, found = ruleset.game, {}
    for clause, entry in zip(game.way.clauses, ruleset.document.maps("house_way"), strict=True):
        said: Json = {"words": words_of_rule(game, clause)}
        if isinstance(clause.play, Grid):
            said |= _by_phrase(plain(entry.map("table")), write_grid(game, clause, clause.play))
        found[clause.id] = said
    return {"rules": found}


def _by_phrase(table: Any, written: WrittenGrid) -> Json:
    headings = zip([*table["columns"], *table["rows"]], written.columns + written.rows, strict=True)
    plays = {
        phrase: words
        for phrases, row in zip(table["rows"].values(), written.cells, strict=True)
        for phrase, words in zip(phrases, row, strict=True)
    }
    return {"headings": dict(headings), "plays": plays}


def whole_way(ruleset: LoadedRuleset, language: Language) -> Json:
    way = write_way(ruleset.game, language)
    sections = [
        {
            "title": section.title,
            "lines": [{"words": at.words, "is_exception": at.line.is_exception} for at in section.lines],
        }
        for section in way.sections
    ]
    caveat = [] if language == ENGLISH else [language.say("common.model-made")]
    return {"tag": language.tag, "sections": sections, "key": [*way.key, *caveat]}


def mark(found: Mark) -> Json:
    return fields_json(found.note, "subject", seal=found.note.seal) | fields_json(found, "note")
