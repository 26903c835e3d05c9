"""Other ways to take a sentence that makes no sense as it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from .idioms import with_the_best_run, with_the_higher_pair, with_the_least_front, with_the_run_giving_way
from .lexicon import Word, terminals_of
from .rewording import reworded
from .wishes import points_to_runs

_LONGEST = 50
_UNLESS_ANOTHER_KIND = """UNLESS/EXCEPT THEM/ALSO/WITH+ (KIND [COMMA/OR+ KIND/QUADS]*) $
    => EXCEPT WITH 1 COMMA IGNORE THEM"""
_PLAYS = {"KEEP", "SPLIT", "FRONT", "BACK", "RULE", "TOGETHER"}
_ENDING_A_SUBJECT = ("IS", "PUT", "KEEP", "SPLIT", "NEVER", "FOLLOW", "COLON")
_CLAUSE_STARTS = ("THEN", "OTHERWISE", "SEMICOLON", "EXCEPT", "UNLESS")


def retellings(words: list[Word], last_side: str) -> Iterator[list[Word]]:
    """The words as they stand, and then each other way. `last_side` is the last that the paragraph named."""
    if len(words) > _LONGEST:
        return iter([words])
    tellings = [
        words,
        _as_several_rules(words),
        with_the_run_giving_way(words),
        reworded(words, [_UNLESS_ANOTHER_KIND]) if any(word.value == "two-pair" for word in words) else words,
        with_the_best_run(words),
        with_the_higher_pair(words),
        with_the_least_front(words),
        with_the_least_front(_as_several_rules(words)),
        _with_the_front_said(words, last_side),
        reworded(words, ["OPEN (KEEP/SPLIT .*?) IF/WITH/ONLYIF (.+) CLOSE $ => EXCEPT 1 IF 2"]),
        _cut_before_each_verb(words),
        # Under a heading for other hands, "any of these" are no runs.
        [word for word in words if not points_to_runs([word])] or words,
    ]
    return map(list, dict.fromkeys(map(tuple, tellings)))


def _cut_at(words: list[Word], joints: set[int]) -> list[Word]:
    return [word._replace(kind="SEMICOLON") if at in joints else word for at, word in enumerate(words)]


def _joints(words: list[Word]) -> list[int]:
    """The place of each comma and "and" after the first play."""
    acted = next((at for at, word in enumerate(words) if word.kind in _PLAYS), len(words))
    return [at for at in range(acted + 1, len(words) - 1) if words[at].kind in ("COMMA", "AND")]


def _as_several_rules(words: list[Word]) -> list[Word]:
    """With a semicolon for each comma or "and" before "keep", "split", "play" and the like."""
    starting = ("KEEP", "SPLIT", "NEVER", "PUT", "RANKS", "WITH")
    permitted = {
        at - 1 for at, word in enumerate(words) if word.value == "may" and words[at - 1].kind == "EXCEPT"
    }
    return _cut_at(words, {at for at in _joints(words) if words[at + 1].kind in starting} | permitted)


def _cut_before_each_verb(words: list[Word]) -> list[Word]:
    """With a semicolon before each clause such as "four 6s to 9s stay together"."""
    subject = re.compile(r"((NUMBER|QUADS|OF|RANKS|LOW|MIDDLE|HIGH|PAIR) )+(IS |NEVER )*(KEEP|SPLIT) ")
    return _cut_at(words, {at for at in _joints(words) if subject.match(terminals_of(words[at + 1 :]))})


def _with_the_front_said(words: list[Word], last_side: str) -> list[Word]:
    """In "aces in front, unless you have kings, in which case the kings", the last words name a front."""
    starts = [at for at, word in enumerate(words) if word.kind in _CLAUSE_STARTS]
    said: list[Word] = []
    for start, end in pairwise([0, *starts, len(words)]):
        clause = words[start:end]
        size = len(clause) - (bool(clause) and clause[-1].kind == "COMMA")
        sides = [word.kind for word in clause if word.kind in _PLAYS]
        is_due = last_side == "FRONT" and not sides and size > 1
        if is_due and re.search(r"THEN|OTHERWISE|PUT|CAN|(COMMA|COLON) \w", terminals_of(clause)):
            clause.insert(size, Word("FRONT", ""))
        last_side = "FRONT" if "FRONT" in sides else sides[-1] if sides else last_side
        said += clause
    return said


def as_alternatives(words: list[Word]) -> list[Word]:
    """The words, with "or" for each "and" in their subject, as in "low quads and four aces are kept"."""
    end = next((at for at, word in enumerate(words) if word.kind in _ENDING_A_SUBJECT), len(words))
    ands = [at for at in range(end) if words[at].kind == "AND"] or [
        at for at, word in enumerate(words) if word.kind == "COMMA" and end == len(words)
    ]
    ands = [at for at in ands if words[at - 1].kind == "COMMA"] or ands
    return [word._replace(kind="OR") if at in ands else word for at, word in enumerate(words)]


def closing_play(words: list[Word]) -> list[Word]:
    """The play that ends a sentence of one rule, for a next sentence that says "the same goes for kings"."""
    plays = [at for at, word in enumerate(words) if word.kind in ("SPLIT", "KEEP", "NEVER")]
    is_one_play = bool(plays) and plays[0] > 0 and words[plays[0] - 1].kind in ("IS", "COMMA", "THEN")
    return words[plays[0] :] if is_one_play and "SEMICOLON" not in (word.kind for word in words) else []


def for_each_category(words: list[Word]) -> list[list[Word]]:
    """ "Play the strongest type" as a sentence for each type of run. Any other sentence gives none."""
    if all(word.kind != "STRONGEST" for word in words):
        return []
    runs = [Word("RUN", name, name) for name in ("straight", "flush", "straight flush", "royal flush")]
    return [
        [
            Word("WITH", ""),
            run,
            Word("COLON", ""),
            *(run if one.kind == "STRONGEST" else one for one in words),
        ]
        for run in runs
    ]
