"""Check the phrases that start with `has`."""

from __future__ import annotations

from collections.abc import Iterable

from ..cards import parse_rank
from ..problems import did_you_mean, quote
from .everyday import OwnWords
from .logic import Refused
from .syntax import Syntax
from .tree import HandLeaf, HasCategory, HasJoker, HasRank, HasSuitedSequence
from .vocabulary import normal

_SEQUENCES = {f"suited sequence of {length}": length for length in (6, 7)}


def check_holding(node: Syntax, words: str, names: OwnWords, terms: Iterable[str]) -> HandLeaf:
    categories = names.categories
    held, known = words.removeprefix("has "), {normal(name): name for name in categories or ()}
    if held == "joker":
        return HasJoker()
    if categories and (at := names.category(held)) is not None:
        return HasCategory(categories[at])
    if rank := parse_rank(held):
        return HasRank(rank)
    if held in _SEQUENCES:
        return HasSuitedSequence(_SEQUENCES[held])
    if categories is None:
        raise Refused(node)
    if held.startswith("suited sequence"):
        message = "Write 'has suited sequence of 6' or 'of 7'. For five cards, name their category."
        raise Refused(node, "dsl-type", message)
    phrases = [f"has {name}" for name in ("joker", *known, *_SEQUENCES)]
    hint = did_you_mean(words, [*phrases, *terms]) or " 'has' takes a category, a rank or 'joker'."
    raise Refused(node, "unknown-name", f"{quote(words)} is not a term or a condition.{hint}")
