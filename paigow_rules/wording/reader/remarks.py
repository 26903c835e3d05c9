"""The sentences of a manual that give no rule, but say how to take its words, such as "low" and "split"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, takewhile

from ...cards import ACE, rank_label
from .lexicon import Word, terminals_of
from .parsing import MOST_WORDS, Phrase, Unreadable, parses_of, phrases_of
from .plays import FRONTS, play_of
from .rewording import fits, pattern, reworded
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
    r"(fit|match|appl|describ)|stop at the first|first match|first (one|rule|line) listed"
    r"|(questions|steps|checks) in order",
    BEST_FRONT: r"given a choice, play the best front",
}

# The patterns below are in the notation of rewrites.toml.
_GOES_BY_THE_HIGHER = """[^ CARD? | (?<= COLON) | (?<= OPEN) | (?<= KIND) | (?<= KIND COMMA) | COMMA THEN
    | (?<= COMMA) AND | (?<= RUN) AND] (?= ~COMMA/COLON/CLOSE*? CHAT/FOLLOW)
    CHAT/FOLLOW/IS/THEM/OF/PUT/WITH/HIGHER/ANY* HIGHER/HIGH/TOP [PAIR | OF KIND/PAIR/NUMBER]
    CHAT/FOLLOW/IS/PUT* [$ | COLON/SEMICOLON | COMMA AND? | (?= CLOSE/OPEN)] =>"""
_POINTS_BELOW = "It points to the lines below it."
_GLOSSARY = {
    r"[(FRONT/BACK/PAIR/TRIPS/QUADS/JOKER) MEANS/IS/PUT/COLON? \1 COMMA/AND/SEMICOLON*]+": (
        "It names the hands as they are usually named."
    ),
    "UP WITH/MEANS/INCLUDING ANY? PAIR ALSO?": "It says that any pair is better than a lone card.",
    "RUN MEANS/IS/WITH/ALSO/FOLLOW* RUN | WITH/FOLLOW RUN ALSO | RUN IS? WITH/ALSO/QUALIFIES ALSO?": (
        "It says what a straight or flush takes in."
    ),
    "RUN COMMA? IS FOLLOW/PUT SAME? | CAN/THEM* MEANS SPLIT RUN [OTHER/LOWER? RUN]?": (
        "It says that all straights and flushes are played alike."
    ),
    "THEM? CAN IS PAIR": "It only says that the front may be a pair.",
    "OTHERWISE COMMA? FOLLOW [OPEN UNKNOWN CLOSE | UNKNOWN/TO/RULE/BACK]+": _POINTS_BELOW,
    "RANKS DIFFERENT | THEM OVERRIDES ANY? RUN": _POINTS_BELOW,
    "IS PUT IGNORE ANY? RUN | FOLLOW RUNSTOO COLON": _POINTS_BELOW,
    "PAIR/CARD IS? MEANS FOLLOW/NUMBER/AS/CHAT* COLON?": _POINTS_BELOW,
    "~RANKS/TWOCARDS/RUN/TRIPS/UNKNOWN* {if} THEM? WITH LONE? SHOWN ~RANKS/RUN/UNKNOWN*": _POINTS_BELOW,
    "NO RUN COLON?": "It leads in the lines for hands with no straight or flush.",
    "KEEP TOGETHER COMMA NUMBER CARD? KEEP BACK": "It says what it is to keep, as that is usually meant.",
    """LONE/CARD+ IS/MEANS/COLON ANY/CARD/NUMBER/IS* LONE/OTHER/NEVER/NO
    ~FRONT/BACK/LOW/HIGH/KEEP/SPLIT/RANKS/IF/UNLESS/RULE/RUN*""": "It says what a lone card is.",
}
_TRIPS_AS_A_PAIR = """^ (?= PAIR/TRIPS/QUADS/OF/CAN/IS/PUT/AS/MEANS/QUALIFIES/ALSO/OTHER/LONE/NUMBER/CARD
    /THEM/WITH/FOLLOW/GIVES/RULE/IF/AND/COMMA/COLON/FRONT/BACK/SAME+ $) .*
    [TRIPS .* [AS/MEANS/GIVES/SAME | TRIPS IS] [QUADS WITH | LONE/OTHER]* PAIR (?! FRONT)
    | TRIPS CAN .* PAIR | TRIPS IS/WITH* [QUALIFIES | PAIR $] | PAIR FRONT? CAN .* OF OTHER? TRIPS
    | PAIR PUT? OF OTHER? TRIPS ALSO] .*"""
_AROUND_BANDS = "~SPLIT/KEEP/TOGETHER/FRONT/BACK/TWOCARDS/WITH/UNLESS/OTHERWISE*"
_CONFIRMING = """(?= FOLLOW/WITH/INCLUDING | .* SAME/DOIT/ALSO/NODIFFERENCE/INCLUDING | .* FOLLOW $)
    SAME/DOIT/ALSO/NODIFFERENCE/INCLUDING/FOLLOW/RULE/PUT/IF/WITH/THEM/IS/OR/AND/COMMA/COLON/AS/CHOICE/CARD
    /KIND/PAIR/TRIPS/RUN+"""
_SPLITTING = """IF? [PAIR/KIND/QUADS/THEM IS | UNKNOWN UNKNOWN]? SPLIT PAIR/KIND/QUADS/THEM?
    [COMMA MEANS | IS PUT WITH | COMMA/MEANS/IS/COLON]?"""
_KEEPING = """IF NUMBER/QUADS/PAIR/THEM? IS? [KEEP QUADS/THEM? TOGETHER/BACK? | NEVER SPLIT] COMMA
    | KEEP/TOGETHER+ MEANS/IS"""
_BOTH_PLAYS = "THEM? IS? [KEEP ~OR* OR SPLIT ~OR* | SPLIT ~OR* OR KEEP ~OR*]"

_MARKS = {"OPEN": "(", "CLOSE": ")", "SEMICOLON": ";", "COMMA": ",", "AND": "&", "EXCEPT": "x", "COLON": ":"}
# In brackets; before the first semicolon or ", but"; and after the last semicolon, ", and" or comma.
_ASIDES = (r"\(([^()]+)\)", r"^([^;(:]+)(?:;|,x)", r"(?:;|,&)([^;&]+)$", r",(w[w,]+)$")


def convention_in(sentence: str) -> str | None:
    """What a sentence says about how the whole manual is to be used."""
    return next((words for words, sign in _CONVENTIONS.items() if re.search(sign, sentence.casefold())), None)


def without_the_higher_pair(words: list[Word]) -> list[Word]:
    """The words, less any that say to go by the higher of two pairs."""
    return reworded(words, [_GOES_BY_THE_HIGHER])


def bands_in(words: list[Word]) -> dict[str, tuple[int, ...]]:
    """The bands of ranks that some words define, if that is all that they do."""
    words = list(takewhile(lambda word: word.text != "joker", words))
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
    if (
        aces := re.search(r"((?<=CLOSE )(COMMA |AND |OR )+|SEMICOLON )RANKS $", terminals_of(words))
    ) and words[-1].ranks == (ACE,):
        words = words[: -aces[0].count(" ")]
    if len(words) > 3 and words[-3].text == "face" and words[-3].ranks == words[-1].ranks:
        words = words[:-4]
    telling = [at for at, word in enumerate(words) if word.kind in ("HIGH", "MIDDLE", "LOW", "RANKS")]
    first, last = telling[0], telling[-1] + 1
    while last < len(words) and words[last].kind in ("PAIR", "CARD", "CLOSE"):
        last += 1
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
    allowed = _AROUND_BANDS if len(readings[0]) > 1 else "PAIR/OF/SEMICOLON/AND/COMMA*"
    return readings[0] if fits(allowed, words[:first] + words[last:]) else {}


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
    for marked in _ASIDES:
        for aside in re.finditer(marked, kinds):
            yield aside.start(), words[aside.start(1) : aside.end(1)], aside.end()


def repeats(aside: list[Word], before: list[Word]) -> bool:
    """Whether words in brackets only name again the cards before them, as in "a face card (J, Q or K)"."""
    joining = ("WITH", "AND", "LONE", "CARD", "FRONT", "BACK", "PUT")
    again, said = (
        [word.ranks or word.value or word.kind for word in words if word.kind not in joining]
        for words in (aside, before)
    )
    return said[-len(again) :] == again if again else terminals_of(aside) == terminals_of(before[-1:])


def remark_in(words: list[Word], scopes: list[Scope]) -> str | None:
    """The reading of a sentence that only confirms what the reader takes a word to mean."""
    if _confirms_a_run(words, scopes):
        return "The same holds with one pair or three of a kind."
    if scopes and not any(scope.run for scope in scopes) and fits("FOLLOW/PUT BACK? RULE", words):
        return "It points to other lines for those hands."
    is_about_quads = fits(".* QUADS .*", words) or any(str(one.kind).startswith("quads") for one in scopes)
    if is_about_quads and fits(_TRIPS_AS_A_PAIR, words):
        return "Beside four of a kind, three of a kind counts as a pair."
    for written, reading in _GLOSSARY.items():
        if fits(written, words):
            return reading
    with suppress(Unreadable):
        return _POINTS_BELOW if _names_both_plays(words, scopes) else _definition(words, scopes)
    return None


def _names_both_plays(words: list[Word], scopes: list[Scope]) -> bool:
    """ "The house either keeps both pairs or splits them", said of a whole kind of hand."""
    is_whole = bool(scopes) and all(one.kind and not (one.when or one.ranks or one.run) for one in scopes)
    if not (is_whole and fits(_BOTH_PLAYS, words)) or any(word.value == "may" for word in words):
        return False
    words = list(dropwhile(lambda word: word.kind not in ("KEEP", "SPLIT"), words))
    at = [word.kind for word in words].index("OR")
    return all(
        fits("KEEP BOTH? PAIR/THEM? TOGETHER? BACK? COMMA? | SPLIT THEM? COMMA?", play)
        or _defined(play, 1 + fits(". THEM .*", play), scopes, is_split=play[0].kind == "SPLIT")
        for play in (words[:at], words[at + 1 :])
    )


def _definition(words: list[Word], scopes: list[Scope]) -> str | None:
    """The reading of a sentence that says what it is to split, or to keep."""
    kinds = terminals_of(words)
    if any(word.kind == "KIND" and word.value != "two-pair" for word in words):
        return None
    if start := pattern(_KEEPING).match(kinds):
        return _defined(words, start[0].count(" "), scopes, is_split=False)
    if (start := pattern(_SPLITTING).match(kinds)) and (
        re.search("^IF|MEANS|IS PUT|IS $", start[0])
        or (start[0] == "SPLIT COLON " and not scopes)
        or words[0].text == "splitting"
        or (words[0].after_a and words[0].kind == "SPLIT")
    ):
        return _defined(words, start[0].count(" "), scopes, is_split=True)
    return None


def _confirms_a_run(words: list[Word], scopes: list[Scope]) -> bool:
    """ "The same goes with a pair or trips", after a line for runs that names no kind of hand."""
    is_general = bool(scopes) and all(scope.run and not scope.kind for scope in scopes)
    if not (is_general and fits(_CONFIRMING, words)):
        return False
    if fits("WITH ~SAME/DOIT/ALSO/NODIFFERENCE/FOLLOW*", words) and not words[0].text.startswith("includ"):
        return False
    named = {word.value or word.kind for word in words if word.kind in ("KIND", "PAIR", "TRIPS")}
    return bool(named - {"no-pair"}) and named <= {"no-pair", "one-pair", "PAIR", "TRIPS"}


def _defined(words: list[Word], start: int, scopes: list[Scope], is_split: bool) -> str | None:
    is_quads = any(word.kind == "QUADS" for word in words[:start]) or any(
        scope.kind == "quads" for scope in scopes
    )
    for kind in ("quads", "quads-pair") if is_quads else ("two-pair",):
        fronts = FRONTS[kind]
        usual = fronts.plays[fronts.split if is_split else fronts.kept]
        verb = [Word("SPLIT" if is_split else "KEEP", ""), Word("COMMA", "")]
        for before, play, after in parses_of(verb + words[start:]) if words[start:] else ():
            with suppress(Unreadable):
                if (
                    play
                    and play.inside("placed", "it_placed", "the_one")
                    and not (before or after)
                    and play_of(play, Scope(kind, names_the_spare=True)) == usual
                ):
                    return (
                        f"It says what it is to {'split' if is_split else 'keep'}, as that is usually meant."
                    )
    return None
