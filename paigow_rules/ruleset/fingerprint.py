"""The canonical form of a game, and its fingerprint. docs/reference/fingerprint.md specifies both.

Fingerprints are stored in approvals, pins and logs. Nothing here may change what it returns for an
existing ruleset.
"""

from __future__ import annotations

import json

from ..engine.game import Game
from ..engine.house_way import Rule
from ..engine.side_bet import SideBet
from ..money import to_decimal
from .settings import settings
from .spelling import digest, sha256

SCHEME = "sha256-v1"


def fingerprint(game: Game) -> str:
    form: dict[str, object] = {
        "settings": {s.path: s.value for s in settings(game) if s.value != s.default},
        "rules": list(map(_rule, game.way.rules)),
    }
    if game.side_bets:
        form["lines"] = {name: _lines(side_bet) for name, side_bet in game.side_bets.items()}
    return f"{SCHEME}:{sha256(json.dumps(form, sort_keys=True, separators=(',', ':')))}"


def _rule(rule: Rule) -> list[str]:
    prefer = ["prefer back"] if rule.clause.prefer_back else []
    also = [f"also {digest(rule.clause.also)}"] if rule.clause.also else []
    return [digest(rule.when), digest(rule.play), *prefer, *also]


def _lines(side_bet: SideBet) -> list[list[str]]:
    lines = [[digest(line.when), str(line.pays), str(to_decimal(line.envy))] for line in side_bet.lines]
    for number, group in enumerate(side_bet.groups[1:], 2):
        for at in group:
            lines[at].append(f"group {number}")
    return lines
