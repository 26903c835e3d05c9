"""The JSON of what is said about rulesets: lists, validations, differences, manuals and tests."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...money import to_decimal
from .common import fields_json
from .odds import price_json
from .text import Json

if TYPE_CHECKING:
    from ...library.changes import Change
    from ...library.validation import Validation
    from ...proof.edits import Edit
    from ...proof.pay_tables import PayTableChange
    from ...ruleset.loading import LoadedRuleset
    from ...training.quiz import Quiz
    from ..manual import LineEntry, Manual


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


def change_json(change: Change) -> Json:
    diff = change.diff
    answer = fields_json(diff, "warnings", side_bets=list(map(_pay_table, diff.side_bets)), ruleset=diff.a)
    answer["edits"] = list(map(_edit, change.edits))
    answer["wording"] = list(map(fields_json, change.wording))
    if change.price:
        answer["odds"] = price_json(change.price)
    if prices := change.group_prices:
        answer["settings_price"] = fields_json(prices.settings)
        for group, price in zip(answer["groups"], prices.groups, strict=True):
            group.update(fields_json(price))
    return answer


def _edit(edit: Edit) -> Json:
    return fields_json(edit, "old", "new", kind=edit.kind, rule=edit.rule, keeps_old_text=edit.keeps_old_text)


def _pay_table(change: PayTableChange) -> Json:
    groups = [
        fields_json(g, example=" ".join(g.example) or None, dealer_example=" ".join(g.dealer_example) or None)
        for g in change.groups
    ]
    return fields_json(change, groups=groups)


def manual_json(manual: Manual) -> Json:
    return fields_json(
        manual,
        *("doubts", "game", "definitions", "names_terms"),
        language=manual.language.code,
        words=manual.words,
        side_bets=[fields_json(bet, lines=list(map(_line, bet.lines))) for bet in manual.side_bets],
        rules=[fields_json(rule, rows=[fields_json(r, "words") for r in rule.rows]) for rule in manual.rules],
    )


def _line(line: LineEntry) -> Json:
    return fields_json(line, examples=[{"hand": hand, "dealer": dealer} for hand, dealer in line.examples])


def quiz_json(quiz: Quiz) -> Json:
    return fields_json(quiz, "ruleset", "left_out", since=quiz.since and quiz.since.identity)
