"""The writer's sentences about many rules, with the definitions that they need gathered in one place."""

from __future__ import annotations

import re

from ..dsl.tree import Condition
from ..engine.game import Game
from ..engine.house_way import Clause, Rule
from ..wording.rules import words_of_rule
from ..wording.sentences import Sentences


def sentences_in(paragraph: str) -> list[str]:
    return re.findall(r"\S.*?(?:\.(?= )|$)", paragraph)


class Words:
    """Says rules and conditions, and remembers what must be defined."""

    def __init__(self) -> None:
        self._definitions: dict[str, None] = {}

    @property
    def definitions(self) -> tuple[str, ...]:
        """Of one that was given both in short and in full, only the full."""
        known = self._definitions
        return tuple(own for own in known if not any(other.startswith(f"{own[:-1]},") for other in known))

    def of_rule(self, game: Game, rule: Rule | Clause) -> str:
        words = words_of_rule(game, rule)
        defined = words_of_rule(game, rule, define=True).removeprefix(words)
        self._definitions |= dict.fromkeys(sentences_in(defined))
        return words

    def of_condition(self, game: Game, condition: Condition) -> str:
        sentences = Sentences(game.ranking)
        words = sentences.wording(None).of(condition)
        self._definitions |= dict.fromkeys(sentences.definitions())
        return words
