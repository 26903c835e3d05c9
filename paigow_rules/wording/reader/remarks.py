"""The sentences of a manual that give no rule, but say how to take its words, such as "low" and "split"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ...cards import ACE, rank_label
from .lexicon import Word, terminals_of
from .parsing import MOST_WORDS, Phrase, Unreadable, parses_of, phrases_of
from .plays import FRONTS, play_of
from .scopes import Scope
from .things import thing_of

FIRST_FITS = "The first line that fits decides."
EXCEPTIONS_FIRST = "An indented line is an exception to its kind of hand, and the first that fits decides."
IN_ORDER = "The lines are the writer's own, and say all that there is to say about runs."
BEST_FRONT = "Given a choice, the dealer plays the best front."
BY_HIGHER_PAIR = "Two pair goes by the higher pair."

_CONVENTIONS = {
    EXCEPTIONS_FIRST: r"indented lines are exceptions",
    FIRST_FITS: r"\bfirst (of the following |\w+ )?(line|rule|entry|row|one|paragraph)s? (that|which|to) "
    r"(fit|match|appl|describ)|stop at the first",
    BEST_FRONT: r"given a choice, play the best front",
}
_WEIGHING = r"(?:(?:CHAT|FOLLOW|IS|THEM|OF|PUT|WITH|HIGHER|ANY) )*"
_THE_HIGHER = r"(?:HIGHER|HIGH|TOP) (?:PAIR|OF KIND|OF PAIR|OF NUMBER) "
_GOES_BY_THE_HIGHER = re.compile(
    rf"(^|(?<=COLON )|(?<=OPEN )|(?<=KIND )|COMMA THEN |(?<=COMMA )AND )"
    r"(?=(?:(?!COMMA|COLON|CLOSE)\w+ )*?(?:CHAT|FOLLOW) )"
    rf"{_WEIGHING}{_THE_HIGHER}(?:(?:CHAT|FOLLOW|IS|PUT) )*(?:$|COLON |SEMICOLON |COMMA (?:AND )?|"
    r"(?=CLOSE|OPEN))"
)
_COUNTS_AS = r"(CAN )?(ALSO )?(IS )?(MEANS |GIVES |(FOLLOW |PUT )?AS |PUT (GIVES )?)"
# Each is a pattern over the terminals of a sentence.
_GLOSSARY = {
    r"((FRONT (MEANS |IS )?FRONT|BACK (MEANS |IS |PUT )?BACK) ?(COMMA |AND |SEMICOLON )*)+": (
        "It names the two hands."
    ),
    r"RUN (MEANS |IS |WITH |ALSO |FOLLOW )*RUN|(WITH|FOLLOW) RUN ALSO"
    r"|RUN (IS )?(WITH|ALSO|QUALIFIES)( ALSO)?": ("It says what a straight or flush takes in."),
    r"RUN (COMMA )?IS (FOLLOW|PUT)( SAME)?": "It says that all straights and flushes are played alike.",
    rf"(WITH QUADS COMMA |MEANS |FOLLOW |PUT )?(OTHER |WITH )?TRIPS ((WITH )+(QUADS|NUMBER|THEM) )?"
    rf"{_COUNTS_AS}(LONE |OTHER )?PAIR( ALSO)?|TRIPS QUALIFIES( ALSO)?"
    r"|(COLON )?(WITH QUADS COMMA |COMMA |WITH )?"
    r"(OTHER |FRONT )?PAIR (FRONT )?(CAN )?(ALSO )?(IS )?(PUT )?OF TRIPS": (
        "Beside four of a kind, three of a kind counts as a pair."
    ),
    r"(WITH |IF OTHER NUMBER CARD IS )?(QUADS (AND|WITH) )?TRIPS (COLON|COMMA|IS) (FOLLOW|"
    r"QUALIFIES) (NUMBER|THEM|TRIPS) "
    r"AS PAIR( AND (PUT|FOLLOW) RULE)?": "Beside four of a kind, three of a kind counts as a pair.",
    r"(THEM )?CAN IS PAIR": "It only says that the front may be a pair.",
    r"OTHERWISE (COMMA )?FOLLOW (OPEN UNKNOWN CLOSE |UNKNOWN |TO |RULE )*"
    r"(OPEN UNKNOWN CLOSE|UNKNOWN|BACK|RULE)": "It points to the lines below it.",
    r"RANKS DIFFERENT": "It points to the lines below it.",
    r"NO RUN( COLON)?": "It leads in the lines for hands with no straight or flush.",
    r"((?!RANKS|TWOCARDS|RUN|TRIPS|UNKNOWN)\w+ )*(IF|UNLESS|ONLYIF) WITH (LONE )?SHOWN"
    r"( (?!RANKS|RUN|UNKNOWN)\w+)*": ("It points to the lines below it."),
    r"PAIR (PUT )?OF (OTHER )?TRIPS (QUALIFIES|ALSO)( ALSO| AS PAIR( BACK)?)?"
    r"|(OTHER )?TRIPS (WITH )?(IS|MEANS) PAIR": (
        "Beside four of a kind, a pair may come from three of a kind."
    ),
    r"KEEP TOGETHER COMMA NUMBER (CARD )?KEEP BACK": "It says what it is to keep, as that is usually meant.",
    r"LONE CARD IS LONE": "It says what a lone card is.",
}
_AROUND_BANDS = {
    "AND",
    "QUADS",
    "UNKNOWN",
    "CHAT",
    "THEM",
    "PAIR",
    "CARD",
    "OF",
    "IS",
    "AS",
    "MEANS",
    "COMMA",
    "COLON",
    "NUMBER",
    "PUT",
    "FOLLOW",
    "RULE",
}
_MARKS = {"OPEN": "(", "CLOSE": ")", "SEMICOLON": ";", "COMMA": ",", "AND": "&", "EXCEPT": "x", "COLON": ":"}
# In brackets; before the first semicolon or ", but"; and after the last semicolon, ", and" or comma.
_ASIDES = (r"\(([^()]+)\)", r"^([^;(:]+)(?:;|,x)", r"(?:;|,&)([^;&]+)$", r",(w[w,]+)$")
_CONFIRMING = {"SAME", "DOIT", "ALSO", "NODIFFERENCE", "INCLUDING"}
_AROUND_CONFIRMING = {
    "FOLLOW",
    "RULE",
    "PUT",
    "IF",
    "WITH",
    "THEM",
    "IS",
    "OR",
    "AND",
    "COMMA",
    "COLON",
    "AS",
}
_BESIDE_A_RUN = {
    "no-pair",
    "one-pair",
    "PAIR",
    "TRIPS",
    "any",
    "straight flush",
    "royal flush,straight flush",
}
_SPLITTING = re.compile(
    r"(IF )?(PAIR IS |KIND IS |QUADS IS |THEM IS |UNKNOWN UNKNOWN )?"
    r"SPLIT (PAIR |KIND |QUADS |THEM )?(COMMA MEANS |COMMA |MEANS |IS PUT WITH |IS )?"
)
_KEEPING = re.compile(
    r"(IF (NUMBER |QUADS |PAIR |THEM )?(IS )?(KEEP (TOGETHER |BACK )?|NEVER SPLIT )COMMA |(KEEP |"
    r"TOGETHER )+(MEANS|IS) )"
)


def convention_in(sentence: str) -> str | None:
    """What a sentence says about how the whole manual is to be used."""
    return next(
        (words for words, pattern in _CONVENTIONS.items() if re.search(pattern, sentence.casefold())), None
    )


def without_the_higher_pair(words: list[Word]) -> list[Word]:
    """The words, less any that say to go by the higher of two pairs."""
    kinds = terminals_of(words)
    found = _GOES_BY_THE_HIGHER.search(kinds)
    return (
        words[: kinds[: found.start()].count(" ")] + words[kinds[: found.end()].count(" ") :]
        if found
        else words
    )


def bands_in(words: list[Word]) -> dict[str, tuple[int, ...]]:
    """The bands of ranks that some words define, if that is all that they do."""
    kinds = {word.kind for word in words}
    if not kinds & {"HIGH", "MIDDLE", "LOW"} or not kinds & {"RANKS", "TWOCARDS"}:
        return {}
    # A band may be given from the top down, as in "K-J".
    words = [
        word._replace(kind="RANKS", ranks=tuple(range(word.ranks[1], word.ranks[0] + 1)))
        if word.kind == "TWOCARDS"
        else word
        for word in words
    ]
    if [word.kind for word in words[-3:]] == ["CLOSE", "AND", "RANKS"] and words[-1].ranks == (ACE,):
        words = words[:-2]
    if len(words) > 3 and words[-3].text == "face" and words[-3].ranks == words[-1].ranks:
        words = words[:-4]
    telling = [at for at, word in enumerate(words) if word.kind in ("HIGH", "MIDDLE", "LOW", "RANKS")]
    first, last = telling[0], telling[-1] + 1
    while last < len(words) and words[last].kind in ("PAIR", "CARD", "CLOSE"):
        last += 1
    around = {word.kind for word in words[:first] + words[last:]}
    readings = (
        [_named_bands(phrase) for phrase in phrases_of(words[first:last], "bands")]
        if last - first <= MOST_WORDS
        else []
    )
    if not readings or any(reading != readings[0] for reading in readings):
        return {}
    ranks = [rank for band in readings[0].values() for rank in band]
    if len(ranks) > len(set(ranks)):
        return {}
    # Several bands together are a definition, whatever leads up to them. One alone could be a heading.
    allowed = _AROUND_BANDS if len(readings[0]) > 1 else {"PAIR", "OF", "SEMICOLON", "AND"}
    return readings[0] if around <= allowed else {}


def _named_bands(phrase: Phrase) -> dict[str, tuple[int, ...]]:
    bands = {}
    for named in phrase.inside("named_band"):
        ranks = named.first("RANKS")
        bands[thing_of(Phrase("band_alone", tuple(named.inside("band")))).band] = ranks.ranks if ranks else ()
    return bands


def bands_in_words(bands: dict[str, tuple[int, ...]]) -> str:
    return " ".join(
        f"{name.capitalize()} is {rank_label(ranks[0])} to {rank_label(ranks[-1])}."
        for name, ranks in bands.items()
    )


def asides_in(words: list[Word]) -> Iterator[tuple[int, list[Word], int]]:
    """Each part of a sentence that could be a remark: where it starts, its own words, and where it ends."""
    kinds = "".join(_MARKS.get(word.kind, "w") for word in words)
    for pattern in _ASIDES:
        for aside in re.finditer(pattern, kinds):
            yield aside.start(), words[aside.start(1) : aside.end(1)], aside.end()


def remark_in(words: list[Word], scopes: list[Scope]) -> str | None:
    """The reading of a sentence that only confirms what the reader takes a word to mean."""
    kinds = " ".join(word.kind for word in words)
    if _confirms_a_run(words, scopes):
        return "The same holds with one pair or three of a kind."
    for pattern, reading in _GLOSSARY.items():
        if re.fullmatch(pattern, kinds):
            return reading
    for opening, is_split in ((_SPLITTING, True), (_KEEPING, False)):
        start = opening.match(f"{kinds} ")
        is_definition = start and (
            not is_split
            or start[1]
            or "MEANS" in start[0]
            or "IS PUT" in start[0]
            or start[0].endswith("IS ")
            or words[0].text == "splitting"
            or words[0].after_a
            or words[0].text == "when"
        )
        if start and is_definition and (meant := _defined(words, len(start[0].split()), scopes, is_split)):
            return meant
    return None


def _confirms_a_run(words: list[Word], scopes: list[Scope]) -> bool:
    """ "The same goes with a pair or trips", after a line for runs that names no kind of hand."""
    if not words or any(word.ranks for word in words):
        return False
    kinds = {word.kind for word in words}
    named = {word.value or word.kind for word in words if word.kind not in _CONFIRMING | _AROUND_CONFIRMING}
    is_general = bool(scopes) and all(scope.run and not scope.kind for scope in scopes)
    confirms = kinds & _CONFIRMING or words[0].text.startswith("includ") or words[-1].kind == "FOLLOW"
    return (
        is_general
        and bool(confirms)
        and bool(named & {"one-pair", "PAIR", "TRIPS"})
        and named <= _BESIDE_A_RUN
    )


def _defined(words: list[Word], start: int, scopes: list[Scope], is_split: bool) -> str | None:
    is_quads = any(word.kind == "QUADS" for word in words[:start]) or any(
        scope.kind == "quads" for scope in scopes
    )
    for kind in ("quads", "quads-pair") if is_quads else ("two-pair",):
        fronts = FRONTS[kind]
        usual = fronts.plays[fronts.split if is_split else fronts.kept]
        for before, play, after in parses_of(words[start:]):
            with suppress(Unreadable):
                if (
                    play
                    and not (before or after)
                    and play_of(play, Scope(kind, names_the_spare=True)) == usual
                ):
                    return (
                        f"It says what it is to {'split' if is_split else 'keep'}, as that is usually meant."
                    )
    return None
