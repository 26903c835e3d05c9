"""Four things that manuals say in every order of words. Each is known by the words that it has and lacks."""

from __future__ import annotations

import re

from .lexicon import Word, terminals_of
from .lists import opened
from .rewording import fits, pattern, reworded
from .statements import BELOW_A_RUN

# A letter for each word that bears on which rule wins, and none for one that does not.
_LETTERS = {"KIND": "K", "QUADS": "K", "RUN": "R", "RUNSTOO": "T", "NEVER": "n", "NO": "n", "IGNORE": "i"}
_LETTERS |= {"RULE": "u", "ASSUCH": "u", "AS": "u", "FOLLOW": "f", "OVERRIDES": "o", "INSTEADOF": "o"}
_LETTERS |= {"PUT": "p", "KEEP": "p", "WITH": "w", "IF": "w", "SAME": "s", "DOIT": "s", "NODIFFERENCE": "d"}
_NO_LETTER = (
    "IS/THEM/CARD/ALSO/ANY/OF/AND/OR/BOTH/GIVES/CAN/IFSO/COMMA/COLON/SEMICOLON/THEN/EXCEPT/OPEN/CLOSE"
)
_HANDS = r"w*(?:R+w*K[Kw]*|K[Kw]*R+|K[Kw]*|R+w*)?"
_OWN_RULE = r"(?:[pfK]*u[ufpKw]*|fK+)"
# The orders of those letters that mean that a run gives way. "This rule" is t.
_GIVING_WAY = re.compile(
    rf"{_HANDS}{_OWN_RULE}?(?:[pw]*i(?:R|t|(?!K))|Rd|np+R|R?np+(?=$|[pfK]*u)){_OWN_RULE}?(?:[sw]+K[Kw]*)?"
    rf"|[Kwpfuts]*T[Kwpfuts]*|{_HANDS}{_OWN_RULE}(?:[on]+p?Ru?)?|[Kwpfu]*o[wu]*(?:R+u?|t)|K[Ku]*[of]"
    rf"|(?:R?[ut]?np*|npR)[ow]+K[Kwu]*{_OWN_RULE}?|R?[ut]?nf[Kw]+{_OWN_RULE}?|w*K[Kw]*(?:Ru?|t)nf|Rdw+K+"
)

_OF_A_RUN = (
    "PUT/KEEP/GIVES/WHICHEVER/RUN/BACK/HIGH/THEM/CAN/IS/WITH/ANY/OF/NUMBER/CARD/CHOICE/AND/COMMA/OTHER/LONE/AS"
    "/ALSO/REST/LOWER/TOGETHER/IFSO*"
)
_BEST_CARDS = "HIGHER/TOP NUMBER/OTHER/LONE/CARD/THEM/CAN/IS/PUT/KEEP/GIVES/AS*"
_THE_BEST_RUN = f"""[^ | (?<= COLON) | (?<= COMMA) | (?<= THEN) | (?<= OTHERWISE)]
    [IF/WITH {_OF_A_RUN} CHOICE {_OF_A_RUN}? COMMA]? (?! WITH/COMMA/AND)
    ({_OF_A_RUN} [{_BEST_CARDS} FRONT/LOW | FRONT IS/PUT/GIVES/WITH/NUMBER* {_BEST_CARDS}] {_OF_A_RUN})
    (?= $ | SEMICOLON/EXCEPT/UNLESS/OPEN/RUNSTOO)"""

_OF_TWO = "IF/WITH/IS/PUT/THEM/OF/OTHER/PAIR/NUMBER/KIND/CHOICE/ORDINAL/TRIPS/ALSO/COMMA/COLON/THEN*"
_THE_HIGHER_PAIR = f"""(^ | SEMICOLON/OPEN/EXCEPT)
    (?= {_OF_TWO} [HIGHER {_OF_TWO}]? KIND/NUMBER/OTHER/CHOICE/ORDINAL)
    {_OF_TWO} HIGHER/TOP {_OF_TWO} [FRONT/LOW {_OF_TWO}]? (?= $ | CLOSE)
    => 1 WITH TWOPAIR COMMA HIGHER PAIR FRONT"""

_IMPROVING = (
    "SPLIT/KEEP/PUT/GIVES/IMPROVES/HIGHER/FRONT/BACK/RUN/LOWER/OTHER/ANY/THEM/CAN/IS/WITH/OF/AND/ALSO*"
)
_A_BETTER_FRONT = f"""IF/ONLYIF/UNLESS {_IMPROVING} [COMMA/OPEN {_IMPROVING}]? (RANKS/TWOCARDS)
    {_IMPROVING} CLOSE? (?= $ | SEMICOLON)"""


def with_the_run_giving_way(words: list[Word]) -> list[Word]:
    """ "Two pair comes before a straight", and the like, as "with two pair, ignore the run"."""
    bearing = [word for word in words if not fits(_NO_LETTER, [word])]
    letters = "".join("t" if word.value == "this" else _LETTERS.get(word.kind, "?") for word in bearing)
    hands = [word for word in words if word.kind in ("KIND", "QUADS")]
    # In "two pair: play the straight rule", it is the run that is played.
    plays_the_run = re.search(r"(?<!n)[pf]R|K.*Ru|R[pf]+(?:$|w)", letters) and not re.search("[no]", letters)
    if (
        plays_the_run
        or any(word.value in BELOW_A_RUN for word in hands)
        or not _GIVING_WAY.fullmatch(letters)
    ):
        return words
    listed = [word for hand in hands for word in (Word("OR", ""), hand)][1:]
    run = Word("RUN", "run", "any") if re.search("[RT]", letters) else Word("THEM", "")
    return [*([Word("WITH", ""), *listed, Word("COMMA", "")] if hands else []), Word("IGNORE", ""), run]


def with_the_best_run(words: list[Word]) -> list[Word]:
    """ "Of several, take the one that leaves the best cards up", as "whichever gives the best front"."""
    kinds = terminals_of(words)
    found = pattern(_THE_BEST_RUN).search(kinds)
    if not (found and re.search("RUN|WHICHEVER|CHOICE", found[0])):
        return words
    start, play, end = (kinds[:at].count(" ") for at in (found.start(), *found.span(1)))
    runs = {word.value: word for word in words[play:end] if word.kind == "RUN"}
    if len(runs) > 1 or any(word.kind == "RUN" and word.value != "any" for word in words[start:play]):
        return words
    lead = ["KEEP", *runs.values(), "WITH"] if runs else ["WHICHEVER", "GIVES"]
    best = [Word(one, "") if isinstance(one, str) else one for one in (*lead, "HIGHER", "FRONT")]
    return [*words[:start], *best, *words[end:]]


def with_the_higher_pair(words: list[Word]) -> list[Word]:
    """ "If there are two, use the higher", as "with two pairs, the higher pair in front"."""
    is_about_pairs = all(word.value == "two-pair" for word in words[1:] if word.kind == "KIND")
    return reworded(words, [_THE_HIGHER_PAIR]) if is_about_pairs else words


def with_the_least_front(words: list[Word]) -> list[Word]:
    """ "Unless a lesser run gives a better front, of a king or more", as "unless it improves to a king"."""
    kinds = terminals_of(words)
    found = pattern(_A_BETTER_FRONT).search(kinds)
    if not (found and "FRONT" in found[0] and re.search("IMPROVES|HIGHER", found[0])):
        return words
    start, least, end = (kinds[:at].count(" ") for at in (found.start(), found.start(1), found.end()))
    if words[least].is_plural or words[least].value not in ("", "up", "high"):
        return words
    front = opened(words[least], "UP")
    return [*words[: start + 1], Word("IMPROVES", ""), Word("FRONT", ""), front, *words[end:]]
