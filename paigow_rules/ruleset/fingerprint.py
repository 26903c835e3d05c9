"""The canonical form of a game, and its fingerprint. docs/fingerprint.md specifies both.

Fingerprints are stored in approvals, pins and logs. Nothing here may change what it returns for an
existing ruleset: a new setting gets an entry in `_DEFAULTS`, which keeps it out until it is used.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

from ..cards import rank_letter
from ..dsl import tree
from ..dsl.vocabulary import VALUES, normal
from ..engine.game import Game
from ..money import to_decimal

SCHEME = "sha256-v1"

_PHRASES = {value: phrase for phrase, value in VALUES.items()}
_DEFAULTS = {
    "joker.counts_as": "A",
    "joker.in_flush": "highest missing",
    "copies": "banker",
    "foul": "refused",
    "wagers.main.step": "0.01",
    "wagers.main.pays": "1 to 1",
    "wagers.main.commission.rate": "0%",
    "wagers.main.commission.unit": "0.01",
    "wagers.main.commission.round": "nearest",
}


def settings(game: Game) -> dict[str, str]:
    """Everything but the house way, by its path in the file, in one spelling."""
    joker, wager, commission = game.ranking.joker, game.wager, game.wager.commission
    found = {"ranking": ", ".join(normal(category.name) for category in game.ranking.categories)}
    for category in game.ranking.categories:
        found[f"ranking.{normal(category.name)}.is"] = _spell(category.pattern, _bracketed)
        if category.is_sequence:
            found[f"ranking.{normal(category.name)}.wheel"] = category.wheel
    return found | {
        "joker.counts_as": rank_letter(joker.counts_as),
        "joker.completes": ", ".join(sorted(map(normal, joker.completes))),
        "joker.in_flush": "ace" if joker.doubles_ace else "highest missing",
        "joker.in_front": rank_letter(joker.in_front) if joker.in_front else "wild",
        "copies": game.copies,
        "foul": game.foul,
        "wagers.main.minimum": str(to_decimal(wager.minimum)),
        "wagers.main.maximum": str(to_decimal(wager.maximum)),
        "wagers.main.step": str(to_decimal(wager.step)),
        "wagers.main.pays": f"{wager.pays.numerator} to {wager.pays.denominator}",
        "wagers.main.commission.rate": percent(commission.rate if commission else Fraction(0)),
        "wagers.main.commission.unit": str(to_decimal(commission.unit if commission else 1)),
        "wagers.main.commission.round": commission.rounding if commission else "nearest",
    }


def percent(rate: Fraction) -> str:
    """
    >>> percent(Fraction(1, 20)), percent(Fraction(9, 200))
    ('5%', '4.5%')
    """
    return f"{Context(prec=20).divide(Decimal(100 * rate.numerator), Decimal(rate.denominator)):f}%"


def fingerprint(game: Game) -> str:
    digests: dict[tree.Condition, str] = {}

    def digest(node: tree.Condition) -> str:
        if isinstance(node, tree.Term):
            return digest(node.part)
        if node not in digests:
            digests[node] = _sha256(_spell(node, digest))
        return digests[node]

    values = settings(game)
    defaults = _DEFAULTS | {"joker.in_front": values["joker.counts_as"]}
    form = {
        "settings": {
            path: value
            for path, value in values.items()
            if value != ("lowest" if path.endswith(".wheel") else defaults.get(path))
        },
        "rules": [
            [digest(rule.when), digest(rule.play), *(["prefer back"] if rule.clause.prefer_back else [])]
            for rule in game.way.rules
        ],
    }
    return f"{SCHEME}:{_sha256(json.dumps(form, sort_keys=True, separators=(',', ':')))}"


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _bracketed(node: tree.Condition) -> str:
    text = _spell(node, _bracketed)
    return f"({text})" if tree.parts_of(node) else text


def _spell(node: tree.Condition, part_as: Callable[[tree.Condition], str]) -> str:
    match node:
        case tree.AllOf(parts):
            return " and ".join(map(part_as, parts))
        case tree.AnyOf(parts):
            return " or ".join(map(part_as, parts))
        case tree.Not(part):
            return f"not {part_as(part)}"
        case tree.CanPlay(part):
            return f"can play {part_as(part)}"
        case tree.Always():
            return "otherwise"
        case tree.HasJoker():
            return "has joker"
        case tree.JokerIn(side):
            return f"joker in {side}"
        case tree.Compare(left, sign, right):
            return f"{_value(left)} {sign} {_value(right)}"
        case tree.Among(value, numbers, negated):
            choices = ",".join(_value(tree.Constant(tree.kind_of(value), number)) for number in numbers)
            return f"{_value(value)} {'not in' if negated else 'in'} {choices}"
        case tree.CategoryIn(side, categories):
            return f"{side} in {json.dumps(sorted(map(normal, categories)), separators=(',', ':'))}"
        case tree.FrontCompare(sign, high, low):
            return f"front {sign} {_value(high)},{_value(low)}"
        case tree.Groups(sizes):
            return f"groups {'-'.join(map(str, sizes))}"
        case tree.Suited():
            return "suited"
        case tree.InSequence(top):
            return f"sequence to {rank_letter(top)}" if top else "sequence"
    raise TypeError(f"{type(node).__name__} has no canonical spelling")


def _value(value: tree.Value) -> str:
    if isinstance(value, tree.Constant):
        return rank_letter(value.number) if value.kind == "rank" else str(value.number)
    return f"count of {rank_letter(value.rank)}" if isinstance(value, tree.RankCount) else _PHRASES[value]
