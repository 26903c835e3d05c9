"""Decide whether a sentence that was not understood could matter, and which hands it holds back."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile

from .headings import DOING, HANDS, QUALIFYING, Heading, Headings, label_of, looks_like_a_heading
from .lexicon import Word
from .lines import ReadLine
from .statements import HAS_RUN

_CHAT = {*HANDS, "UNKNOWN", "CHAT", "IS", "IF", "COMMA", "AND", "OF", "THEM", "LOW", "HIGH"}
_NARROWING = {"JOKER", "NO", "HIGH", "MIDDLE", "LOW", "WITH", "IF"}
# These are also everyday words, so alone they don't show that a sentence is about setting a hand.
EVERYDAY = {
    "pai gow",
    "paigow",
    "nothing",
    "set",
    "sets",
    "run",
    "runs",
    "sequence",
    "up",
    "down",
    "forward",
    "break",
    "breaks",
    "whole",
    "behind",
    "back",
    "any of them",
    "one of them",
    "either of them",
    "one of these",
    "below",
    "top",
    "bottom",
    "pr",
}
_ABOUT_THE_RANKING = re.compile(
    r"(?i)\b(joker|jkr|bug|an ace\b.*(?:complet|fill|finish)\w*|wheel|A\W*2\W*3\W*4\W*5|5\W*4\W*3\W*2\W*A)\b"
)
_PLACING_CARDS = (
    "HIGHER FRONT|ORDINAL AND ORDINAL|(HIGHER|HIGH|TOP) CARD (PUT )?(FRONT|BACK)|KEEP (FRONT|BACK)"
    "|RANKS COLON (KEEP|SPLIT)|RUNSTOO"
)


def set_aside(
    headings: Headings,
    line: ReadLine,
    sentence: str,
    words: list[Word],
    depth: int,
    fault: str,
    is_first: bool,
) -> None:
    """A sentence that was not understood is passed over, but only if it can't be about setting a hand."""
    telling = {word.kind for word in words if word.text.casefold() not in EVERYDAY}
    has_ranks = any(
        word.kind in ("RANKS", "TWOCARDS")
        and (word.is_plural or word.ranks[-1] > 10)
        and word.text.casefold() not in ("a", "face")
        for word in words
    )
    label = label_of(words)
    label = label or list(takewhile(lambda word: word.kind != "OPEN", words)) * any(
        w.kind == "OPEN" for w in words
    )
    labelled = headings.scopes_of(label) if telling & (HANDS | DOING) or has_ranks else []
    last = headings.stack[-1] if headings.stack else None
    is_inside = bool(line.statements or line.headings) or (last is not None and last.depth < depth)
    is_near = is_inside or (last is not None and last.is_open)
    # "This does not apply with the joker" is about a rule, and not about what the joker is.
    qualifies = is_inside and bool(
        telling & {"NEVER", "IF", "WITH"} and telling & {"RULE", "FOLLOW", "SAME", "DOIT"}
    )
    if _ABOUT_THE_RANKING.search(sentence) and not (
        qualifies or telling & (DOING | {"PAIR", "KIND", "TRIPS", "QUADS"}) or labelled
    ):
        line.aside = "It is about the joker or the ranking, which are not taken from the manual."
        return
    points_on = (is_near or last is not None) and bool(
        telling & {"SAME", "IGNORE"} or (telling >= {"PUT", "RULE"} and is_near)
    )
    places_cards = re.search(_PLACING_CARDS, " ".join(word.kind for word in words))
    matters = telling & HANDS or labelled or (is_near and (telling & DOING or has_ranks))
    if not (
        matters
        or qualifies
        or places_cards
        or points_on
        or (is_inside and telling & QUALIFYING)
        or (has_ranks and telling & DOING)
    ):
        if is_first and looks_like_a_heading(sentence) and not (is_inside or line.text.endswith((".", "!"))):
            headings.close(depth)
        line.passed_over.append(sentence.strip())
        return
    named = [scope for word in words if word.kind in HANDS for scope in headings.scopes_of([word])]
    if named and not has_ranks and _is_talk(sentence, words, telling):
        headings.open(line, [next(word for word in words if word.kind in HANDS)], depth)
        line.passed_over.append(sentence.strip())
        return
    line.faults.append(fault)
    with_runs = [replace(scope.asking(HAS_RUN), run="any") for scope in named]
    headings.use(headings.stack if is_inside or (is_near and not labelled) else [])
    if (
        last
        and last.scopes
        and last.depth < depth
        and not {one.kind for one in labelled} & {one.kind for one in last.scopes}
    ):
        line.doubts += last.scopes
        line.is_qualifying = True
    line.is_qualifying |= bool(telling & QUALIFYING) or bool(line.statements)
    if labelled:
        headings.push(
            Heading(
                depth,
                labelled,
                False,
                any(word.kind in HANDS for word in label) and label[0].kind != "WITH" and not is_inside,
            )
        )
        line.doubts += labelled
        if any(scope.run and not scope.kind for scope in labelled):
            line.doubts += with_runs
        line.is_qualifying = True
        return
    above = next((heading.scopes for heading in reversed(headings.stack) if heading.scopes), [])
    is_under_runs = any(scope.run for scope in above)
    line.doubts += (last.scopes if last and last.scopes and (is_near or not named) else named) or named
    if is_under_runs:
        line.doubts += with_runs
    leads_with_a_hand = any(scope.run for scope in named) or (
        named and any(word.kind in HANDS for word in words[:3])
    )
    is_a_topic = is_first and named and not (is_inside or has_ranks or telling & _NARROWING)
    if is_a_topic and words[0].kind in ("UNKNOWN", "CHAT", *HANDS):
        # The lines below are read as being about the hands that it names, which are held back meanwhile.
        line.is_qualifying = True
        headings.push(Heading(depth, list(dict.fromkeys(named)), looks_like_a_heading(sentence), True))
    elif is_a_topic and not telling & DOING:
        headings.close(depth)
    elif is_first and (looks_like_a_heading(sentence) or label or (leads_with_a_hand and not is_inside)):
        is_heading = not telling & DOING and bool(looks_like_a_heading(sentence) or label)
        headings.push(
            Heading(
                depth,
                None,
                is_heading,
                bool(named) and not is_inside and not has_ranks and words[0].kind in HANDS,
            )
        )


def _is_talk(sentence: str, words: list[Word], telling: set[str]) -> bool:
    """Whether it only says what comes next, as "straights and flushes are where mistakes happen" does."""
    kinds = [word.kind for word in words]
    idle, hands = kinds.count("CHAT") + kinds.count("UNKNOWN"), sum(kind in HANDS for kind in kinds)
    if telling - _CHAT - {"PUT"} or idle < 2:
        return False
    if kinds[0] in HANDS and len(sentence.split()) > 6 and "PUT" not in telling:
        return not looks_like_a_heading(sentence)
    return hands == 1 and kinds.count("CHAT") >= idle / 2
