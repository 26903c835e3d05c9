"""Changes to the rules of a house way, as the manual would say them rather than as the file has them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ...editing.differences import Difference
from ...editing.parts import value_words
from ...problems import PaigowError
from ...ruleset.loading import LoadedRuleset
from ...wording.rules import words_of_rule

_IN_A_RULE = re.compile(r"Rule '(.*?)'(?:, (?:row|grid|condition|play|prefer|also)\b.*)?")


def worded(
    changes: Sequence[Difference], old: LoadedRuleset, new: LoadedRuleset, but: Sequence[Difference] = ()
) -> tuple[Difference, ...]:
    """The `changes` from `old` to `new`, less those in `but`, with each rule's as one change in words.

    A rule's stay as the file has them if its words don't show them, or if only some of them are wanted.
    """
    wanted = [change for change in changes if change not in but]
    whole = set(map(_rule_of, wanted)) - set(map(_rule_of, but))
    said = {rule: _in_words(rule, old, new) for rule in whole if rule}
    return tuple(dict.fromkeys(said.get(_rule_of(change)) or change for change in wanted))


def _rule_of(change: Difference) -> str:
    return found[1] if (found := _IN_A_RULE.fullmatch(change.place)) else ""


def _in_words(rule: str, old: LoadedRuleset, new: LoadedRuleset) -> Difference | None:
    """Sentences that both have are left out, unless that leaves one of the two with none."""
    try:
        before, after = _sentences(old, rule), _sentences(new, rule)
    except PaigowError:
        return None
    if before == after:
        return None
    gone, come = [one for one in before if one not in after], [one for one in after if one not in before]
    return Difference(f"Rule '{rule}'", *map(_paragraph, (gone, come) if gone and come else (before, after)))


def _sentences(ruleset: LoadedRuleset, rule: str) -> list[str]:
    said = (words_of_rule(ruleset.game, clause) for clause in ruleset.game.way.clauses if clause.id == rule)
    return [sentence for words in said for sentence in re.split(r"(?<=\.) ", words)]


def _paragraph(sentences: Iterable[str]) -> str:
    return " ".join(sentences) or value_words(None)
