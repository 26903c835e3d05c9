"""The forms of what is said about rulesets: lists, validations, differences and manuals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...money import to_decimal
from .common import identity_json, problem_json, split_json
from .odds import price_json
from .text import Json

if TYPE_CHECKING:
    from ...counting.prices.changes import Price
    from ...library.changes import Change
    from ...library.validation import Validation
    from ...proof.pay_tables import PayTableChange
    from ...ruleset.loading import Approval, LoadedRuleset
    from ...training.quiz import Quiz
    from ..manual import Manual, Phrase, RuleEntry, SideBetEntry


def listed_json(ruleset: LoadedRuleset, group: str) -> Json:
    return identity_json(ruleset.identity) | {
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
    return {
        "ok": validation.ok,
        "problems": list(map(problem_json, validation.problems)),
        "rulesets": [
            {
                "id": coverage.id,
                "ruleset": identity_json(coverage.ruleset),
                "file": coverage.file,
                "hands": coverage.hands,
                "rules": [{"id": rule.id, "hands": rule.hands} for rule in coverage.rules],
                "categories": coverage.categories,
            }
            for coverage in covered
        ],
        "ruleset": identity_json(covered[0].ruleset) if len(covered) == 1 else None,
    }


def change_json(change: Change) -> Json:
    diff, prices = change.diff, change.group_prices
    return {
        "a": identity_json(diff.a),
        "b": identity_json(diff.b),
        "same_way": diff.same_way,
        "same_settings": diff.same_settings,
        "version_unchanged": diff.version_unchanged,
        "hands": diff.hands,
        "differing": diff.differing,
        "settings": [{"setting": s.setting, "a": s.a, "b": s.b} for s in diff.settings],
        "groups": [
            {
                "a_rule": group.a_rule,
                "b_rule": group.b_rule,
                "hands": group.hands,
                "one_in": group.one_in,
                "a_text": group.a_text,
                "b_text": group.b_text,
                "example": group.example,
                "a_split": split_json(group.a_split),
                "b_split": split_json(group.b_split),
            }
            | (_price(prices.groups[at]) if prices else {})
            for at, group in enumerate(diff.groups)
        ],
        "side_bets": list(map(_pay_table_change, diff.side_bets)),
        **({"odds": price_json(change.price)} if change.price else {}),
        **({"settings_price": _price(prices.settings)} if prices else {}),
        "ruleset": identity_json(diff.a),
    }


def _price(price: Price) -> Json:
    return {"points": price.points, "per_million": price.per_million}


def _pay_table_change(change: PayTableChange) -> Json:
    return {
        "id": change.id,
        "unit": change.unit,
        "total": change.total,
        "differing": change.differing,
        "groups": [
            {
                "a_line": group.a_line,
                "b_line": group.b_line,
                "a_pays": group.a_pays,
                "b_pays": group.b_pays,
                "count": group.count,
                "example": " ".join(group.example) or None,
                "dealer_example": " ".join(group.dealer_example) or None,
            }
            for group in change.groups
        ],
    }


def manual_json(manual: Manual) -> Json:
    return {
        "ruleset": identity_json(manual.ruleset),
        "title": manual.title,
        "source": manual.source,
        "effective": manual.effective,
        "lineage": manual.lineage,
        "notes": manual.notes,
        "approval": manual.approval and _approval(manual.approval),
        "approval_holds": manual.approval_holds,
        "hands": manual.hands,
        "uncovered": manual.uncovered,
        "ranking": [
            {"name": c.name, "words": c.words, "assumed": c.assumed, "hands": c.hands} for c in manual.ranking
        ],
        "topics": [{"name": t.name, "words": t.words, "assumed": t.assumed} for t in manual.topics],
        "terms": {name: _phrase(meaning) for name, meaning in manual.terms.items()},
        "side_bets": list(map(_side_bet, manual.side_bets)),
        "rules": list(map(_rule, manual.rules)),
        "two_pair_chart": [
            [
                {"high": c.high, "low": c.low, "play": c.play, "lone": c.lone, "exceptions": c.exceptions}
                for c in row
            ]
            for row in manual.two_pair_chart
        ],
    }


def _approval(approval: Approval) -> Json:
    return {
        "authority": approval.authority,
        "reference": approval.reference,
        "date": approval.date,
        "fingerprint": approval.fingerprint,
    }


def _phrase(phrase: Phrase) -> Json:
    return {"written": phrase.written, "words": phrase.words}


def _rule(rule: RuleEntry) -> Json:
    return {
        "id": rule.id,
        "text": rule.text,
        "reading": rule.reading,
        "when": _phrase(rule.when),
        "plays": list(map(_phrase, rule.plays)),
        "prefer": rule.prefer,
        "columns": list(map(_phrase, rule.columns)),
        "rows": [{"when": _phrase(row.when), "plays": row.plays} for row in rule.rows],
        "examples": [{"split": e.split and split_json(e.split), "fault": e.fault} for e in rule.examples],
        "hands": rule.hands,
    }


def _side_bet(side_bet: SideBetEntry) -> Json:
    return {
        "id": side_bet.id,
        "title": side_bet.title,
        "words": side_bet.words,
        "assumed": side_bet.assumed,
        "terms": {name: _phrase(meaning) for name, meaning in side_bet.terms.items()},
        "lines": [
            {
                "name": line.name,
                "when": _phrase(line.when),
                "pays": line.pays,
                "envy": line.envy,
                "examples": [{"hand": player, "dealer": dealer} for player, dealer in line.examples],
                "faults": line.faults,
            }
            for line in side_bet.lines
        ],
    }


def quiz_json(quiz: Quiz) -> Json:
    return {
        "seed": quiz.seed,
        "since": quiz.since and identity_json(quiz.since.identity),
        "hands": [
            {
                "cards": hand.cards,
                "answer": split_json(hand.answer),
                "text": hand.text,
                "at_an_edge": hand.at_an_edge,
            }
            for hand in quiz.hands
        ],
        "pays": [{"question": pay.question, "answer": pay.answer} for pay in quiz.pays],
    }
