"""A change from one ruleset to another, in a reader's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from ..engine.game import Game
from ..ruleset.loading import LoadedRuleset
from ..ruleset.settings import Statement, category_statements, game_statements, side_bet_statement

_ABSENT = "Does not apply."


def names_of(a: LoadedRuleset, b: LoadedRuleset) -> tuple[str, str]:
    """By title and version; and by file, or else by order, where those are the same."""
    first, second = (f"{ruleset.title} {ruleset.identity.version}" for ruleset in (a, b))
    if first != second:
        return first, second
    marks = [PurePath(ruleset.file).name for ruleset in (a, b)]
    before, after = marks if marks[0] != marks[1] else ("before", "after")
    return f"{first} ({before})", f"{second} ({after})"


def changed_topics(a: Game, b: Game) -> list[tuple[str, str, str]]:
    """Each topic that differs, as the manual puts it before and after."""
    old, new = (dict(_topics(game)) for game in (a, b))
    return [
        (key[1], old.get(key) or _ABSENT, new.get(key) or _ABSENT)
        for key in old | new
        if old.get(key, "") != new.get(key, "")
    ]


def _topics(game: Game) -> Iterator[tuple[tuple[str, str], str]]:
    def of(kind: str, statements: Iterable[Statement]) -> Iterator[tuple[tuple[str, str], str]]:
        return (((kind, stated.name), stated.words) for stated in statements)

    yield ("game", "Ranking, best first"), ", ".join(category.name for category in game.ranking.categories)
    yield from of("category", category_statements(game.ranking))
    yield from of("game", game_statements(game))
    yield from of("side bet", map(side_bet_statement, game.side_bets.values()))
