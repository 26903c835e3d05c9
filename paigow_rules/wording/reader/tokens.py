"""Turn a sentence into the terminals of the grammar. A list of ranks, or of runs, becomes one terminal."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...cards import parse_rank
from .lexicon import Word, rank_word, stem_of, terminals_of, vocabulary
from .lists import joined_fronts, joined_ranks, joined_runs, with_better_hands
from .senses import in_context
from .spelling import pieces_of

_PUNCTUATION = {
    ",": "COMMA",
    ":": "COLON",
    ";": "SEMICOLON",
    "(": "OPEN",
    ")": "CLOSE",
    "[": "OPEN",
    "]": "CLOSE",
}
_PUNCTUATION |= {"/": "SLASH", "-": "DASH", "+": "PLUS", "=": "IS"}
_LONGEST_PHRASE = 11
_AFTER_THE_ARTICLE = ("pair", "straight", "flush", "royal", "full", "set", "single", "lone", "face", "king")
_AFTER_AN_ADJECTIVE = {
    "pair",
    "is",
    "one",
    "front",
    "top",
    "card",
    "cards",
    "hand",
    "set",
    "ranking",
    "ranked",
}


def words_of(sentence: str, last_side: str = "") -> list[Word]:
    """The terminals of a sentence, without the words that change nothing.

    `last_side` is the side that the sentence before named last, which "there" may point to.
    """
    words = in_context(list(_looked_up(pieces_of(sentence))), last_side)
    words = joined_runs(joined_fronts(joined_ranks(with_better_hands(words))))
    return _with_permissions([word for word in words if word.kind != "FILLER"])


def _with_permissions(words: list[Word]) -> list[Word]:
    """ "May be split" as "split", with the value "may". With "only", or of a run, it sets a limit."""
    kinds = terminals_of(words)
    for found in reversed(list(re.finditer(r"CAN (?:ALSO |IS )*(?=SPLIT|KEEP|PUT (?!OF))", kinds))):
        at, verb = (kinds[:place].count(" ") for place in found.span())
        is_a_condition = re.search(r"(IF|UNLESS) ((?!COMMA|THEN|COLON)\w+ )*$", kinds[: found.start()])
        if words[at].value == "may" and not is_a_condition and not re.search("OF (OTHER )?TRIPS", kinds):
            value = "" if re.search("ONLY|SPLIT RUN|RUN CAN IS SPLIT", kinds) else "may"
            words = [*words[:at], words[verb]._replace(value=value), *words[verb + 1 :]]
    return words


def _looked_up(pieces: list[str]) -> Iterator[Word]:
    folded, at, after_a = [piece.casefold() for piece in pieces], 0, False
    while at < len(pieces):
        size, word = _next_word(pieces, folded, at)
        if word.kind == "FILLER" and folded[at] in ("a", "an"):
            after_a = True
        elif word.kind == "=":
            yield from _looked_up(word.value.split())
        else:
            yield word._replace(after_a=after_a)
            after_a = after_a and word.kind in ("LONE", "OTHER", "ATLEAST")
        at += size


def _next_word(pieces: list[str], folded: list[str], at: int) -> tuple[int, Word]:
    piece = pieces[at]
    for size in range(min(_LONGEST_PHRASE, len(pieces) - at), 0, -1):
        if size == 1 and (_is_the_ace(pieces, at) or (piece == "As" and at > 0)):
            break
        if entry := vocabulary().get(tuple(folded[at : at + size])):
            # In "kings and lower pair is 7s", "and lower" does not open a range.
            if (
                entry[0] in ("UP", "DOWN")
                and folded[at] == "and"
                and set(folded[at + size : at + size + 1]) & _AFTER_AN_ADJECTIVE
            ):
                continue
            if entry[0] == "IFSO" and not _ends_a_clause(pieces, at + size):
                continue
            if (
                entry[0] == "OTHERWISE"
                and folded[at] in ("if", "when", "where")
                and size > 1
                and not _ends_a_clause(pieces, at + size)
            ) and folded[at : at + 2] != ["if", "not"]:
                continue
            return size, Word(entry[0], " ".join(folded[at : at + size]), entry[1])
    if re.fullmatch(r"([AKQJT])\1{3}", piece):
        return 1, Word("QUADS", piece, ranks=(parse_rank(piece[0]) or 0,))
    if letters := re.fullmatch(r"([AKQJT2-9])([AKQJT2-9]|10)(\1?)", piece):
        first, second = (parse_rank(letters[place]) or 0 for place in (1, 2))
        if first == second and not piece.isdecimal():
            return 1, Word("TRIPS" if letters[3] else "PAIR", piece, ranks=(first,))
        if first > second and not letters[3] and not piece.isdecimal():
            return 1, Word("TWOCARDS", piece, ranks=(first, second))
    if folded[at] == "set":
        return 1, Word("SETNOUN", piece)
    kind = vocabulary().get((stem_of(piece),), ("UNKNOWN",))[0]
    return 1, rank_word(piece) or Word(_PUNCTUATION.get(piece, kind), piece)


def _ends_a_clause(pieces: list[str], at: int) -> bool:
    return at >= len(pieces) or pieces[at] in (",", ":", ";", ")")


def _is_the_ace(pieces: list[str], at: int) -> bool:
    """A capital A is the ace, but for the article: at the start or among capitals, and before a noun."""
    if pieces[at] != "A":
        return False
    following = pieces[at + 1] if at + 1 < len(pieces) else ","
    if (
        following.casefold() in ("or", "and", "on", "in", "up", "to", "can", "high", "with")
        or not following[0].isalnum()
    ):
        is_band = following.casefold() == "high" and "".join(pieces[at + 2 : at + 3]).casefold() in (
            "pair",
            "and",
        )
        return not is_band
    return not (at == 0 or pieces[at - 1] in ":.)" or following.isupper() or following in _AFTER_THE_ARTICLE)
