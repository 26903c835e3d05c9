"""The JSON of what is said about rulesets: lists, validations and manuals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...money import to_decimal
from .common import fields_json
from .history import record_json
from .text import Json

if TYPE_CHECKING:
    from ...library.validation import Validation
    from ...ruleset.loading import LoadedRuleset
    from ..manual import GridRow, LineEntry, Manual


def listed_json(ruleset: LoadedRuleset, group: str) -> Json:
    return fields_json(ruleset.identity) | {
        "title": ruleset.title,
        "source": ruleset.source,
        "minimum": to_decimal(ruleset.game.wager.limits.minimum),
        "maximum": to_decimal(ruleset.game.wager.limits.maximum),
        "file": ruleset.file,
        "group": group,
        "side_bets": list(ruleset.game.side_bets),
    }


def validation_json(validation: Validation) -> Json:
    covered = validation.rulesets
    return fields_json(validation, ruleset=covered[0].ruleset if len(covered) == 1 else None)


def manual_json(manual: Manual) -> Json:
    return fields_json(
        manual,
        *("doubts", "game", "definitions", "record", "names_terms"),
        history=record_json(manual.record),
        language=manual.language.code,
        words=manual.words,
        side_bets=[fields_json(bet, lines=list(map(_line, bet.lines))) for bet in manual.side_bets],
        rules=[fields_json(rule, rows=list(map(_row, rule.rows))) for rule in manual.rules],
    )


def _row(row: GridRow) -> Json:
    return fields_json(row, plays=[play.written for play in row.plays])


def _line(line: LineEntry) -> Json:
    return fields_json(line, examples=[{"hand": hand, "dealer": dealer} for hand, dealer in line.examples])
