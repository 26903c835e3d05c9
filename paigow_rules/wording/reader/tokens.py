"""Turn a sentence into the terminals of the grammar. A list of ranks, or of runs, becomes one terminal."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ...cards import ACE, RANKS, parse_rank

_PIECES = re.compile(r"[^\W_]+(?:'[a-z]+)?|\S", re.IGNORECASE)
_DASHED = re.compile(r"\b(?:10|[2-9JQKA])(?:-(?:10|[2-9JQKA])){2,}\b")
_PUNCTUATION = {
    ",": "COMMA",
    ":": "COLON",
    ";": "SEMICOLON",
    "(": "OPEN",
    ")": "CLOSE",
    "[": "OPEN",
    "]": "CLOSE",
}
_PUNCTUATION |= {"/": "SLASH", "-": "DASH", "+": "PLUS", "&": "AND", "=": "IS"}
_UNSPOKEN = set(".!\"'*_`†‡#")
_NUMBER_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {name: number for number, name in enumerate(_NUMBER_NAMES, 1)}
_PLURALS = {f"{word}s": number for word, number in _NUMBERS.items() if number > 1}
_PLURALS |= {"sixes": 6, "deuces": 2, "treys": 3, "cowboys": 13}
_SINGULARS = {"deuce": 2, "trey": 3}
_LONGEST_PHRASE = 7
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


class Word(NamedTuple):
    """`kind` is a terminal of the grammar, or UNKNOWN. `after_a` says that "a" or "an" stood before it."""

    kind: str
    text: str
    value: str = ""
    ranks: tuple[int, ...] = ()
    is_plural: bool = False
    after_a: bool = False


@cache
def _vocabulary() -> dict[tuple[str, ...], tuple[str, str]]:
    found: dict[tuple[str, ...], tuple[str, str]] = {}
    for entry, phrases in tomllib.loads(
        Path(__file__).with_name("vocabulary.toml").read_text("utf-8")
    ).items():
        kind, _, value = entry.partition(" ")
        for phrase in phrases.split(","):
            choices = [word.rstrip("?").split("/") + [""] * word.endswith("?") for word in phrase.split()]
            for words in product(*choices):
                found.setdefault(tuple(filter(None, words)), (kind, value))
    return found


@cache
def _known_words() -> frozenset[str]:
    return frozenset(word for phrase in _vocabulary() for word in phrase)


def is_known(word: str) -> bool:
    return word.casefold() in _known_words() or _rank_word(word) is not None


def plain_text(text: str) -> str:
    """With one spelling of each quotation mark and dash, and with arrows and spaced dashes as colons."""
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("’‘“”–−‑", "''\"\"---"))
    text = re.sub(r"\s*(?:-+>|=>|→|⇒|—|--+|\.{3,})\s*", ": ", text)
    text = re.sub(r"\bw/o\b", "without", text, flags=re.IGNORECASE)
    text = re.sub(r"(?i)\b(one|two|1|2) or (two|three|2|3) (pairs?)\b", r"\1 \3 or \2 \3", text)
    text = re.sub(r"\bso (assigned|placed|used|played|set)\b", r"\1 there", text)
    return re.sub(r"\bw/", "with ", text, flags=re.IGNORECASE)


def words_of(sentence: str) -> list[Word]:
    """The terminals of a sentence, without the words that change nothing."""
    words = _joined_runs(_joined_fronts(_joined_ranks(_in_context(list(_looked_up(_pieces(sentence)))))))
    return [word for word in words if word.kind != "FILLER"]


def _pieces(sentence: str) -> list[str]:
    text, pieces = _DASHED.sub(_as_a_range, plain_text(sentence)), list[str]()
    found = list(_PIECES.finditer(text))
    for at, match in enumerate(found):
        piece = match[0]
        if piece == "-" and 0 < at < len(found) - 1:
            before, after = found[at - 1], found[at + 1]
            is_a_count = before.end() < match.start() and after[0].casefold() in _NUMBER_NAMES[:5]
            if _rank_word(before[0]) and _rank_word(after[0]) and after[0] != "a" and not is_a_count:
                pieces.append("-")
            elif before.end() < match.start() and match.end() < after.start():
                pieces.append(":")
            elif {before[0].casefold(), after[0].casefold()} <= {"low", "medium", "high"}:
                pieces.append("/")
        elif piece not in _UNSPOKEN and piece != "-":
            pieces.extend(_unjoined(piece))
    return pieces


def _as_a_range(dashed: re.Match[str]) -> str:
    """ "7-8-9-10" as "7 through 10". Cards that are not in a row stay as they are."""
    names = dashed[0].split("-")
    ranks = sorted(parse_rank(name) or 0 for name in names)
    is_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return f"{names[0]}s through {names[-1]}s" if is_a_row else dashed[0]


def _unjoined(word: str) -> list[str]:
    """A word as it is; or the two known words that have run together in it."""
    if len(word) > 4 and not is_known(word):
        halves = [(word[:at], word[at:]) for at in range(2, len(word) - 1)]
        known = [
            pair for pair in halves if all(map(is_known, pair)) and pair[0].casefold() not in ("in", "no")
        ]
        known += [
            pair for pair in halves if pair[0].casefold() == "in" and pair[1].casefold() in ("front", "back")
        ]
        if len(known) == 1:
            return list(known[0])
    return [word]


def _rank_word(piece: str) -> Word | None:
    """A rank or a number, as one word."""
    word = piece.casefold()
    if word in _NUMBERS or (word.isdecimal() and word.isascii() and 1 <= int(word[:4]) <= 10):
        number = _NUMBERS.get(word) or int(word)
        return Word("NUMBER" if number <= 5 else "RANKS", piece, str(number), (number,))
    stem = re.sub(r"'?s$", "", word)
    rank = (
        _SINGULARS.get(word)
        or _PLURALS.get(word)
        or parse_rank(word)
        or parse_rank(stem)
        or _NUMBERS.get(stem)
    )
    if rank and rank > 1 and word not in ("as", "t", "ts"):
        return Word("RANKS", piece, ranks=(rank,), is_plural=word != stem)
    if piece in ("As", "T", "Ts"):
        return Word("RANKS", piece, ranks=(parse_rank(piece[0]) or 0,), is_plural=len(piece) > 1)
    return None


def _looked_up(pieces: list[str]) -> Iterator[Word]:
    folded, at, after_a = [piece.casefold() for piece in pieces], 0, False
    while at < len(pieces):
        size, word = _next_word(pieces, folded, at)
        if word.kind == "FILLER" and folded[at] in ("a", "an"):
            after_a = True
        else:
            yield word._replace(after_a=after_a)
            after_a = after_a and word.kind in ("LONE", "OTHER", "ATLEAST")
        at += size


def _next_word(pieces: list[str], folded: list[str], at: int) -> tuple[int, Word]:
    piece = pieces[at]
    for size in range(min(_LONGEST_PHRASE, len(pieces) - at), 0, -1):
        if size == 1 and (_is_the_ace(pieces, at) or (piece == "As" and at > 0)):
            break
        if entry := _vocabulary().get(tuple(folded[at : at + size])):
            # In "kings and lower pair is 7s", "and lower" does not open a range.
            if (
                entry[0] in ("UP", "DOWN")
                and folded[at] == "and"
                and set(folded[at + size : at + size + 1]) & _AFTER_AN_ADJECTIVE
            ):
                continue
            if (
                entry[0] == "OTHERWISE"
                and folded[at] == "if"
                and size > 1
                and not _ends_a_clause(pieces, at + size)
            ) and folded[at + 1] != "not":
                continue
            return size, Word(entry[0], " ".join(folded[at : at + size]), entry[1])
    if letters := re.fullmatch(r"([AKQJT2-9])([AKQJT2-9]|10)(\1?)", piece):
        first, second = (parse_rank(letters[place]) or 0 for place in (1, 2))
        if first == second and not piece.isdecimal():
            return 1, Word("TRIPS" if letters[3] else "PAIR", piece, ranks=(first,))
        if first > second and not letters[3] and not piece.isdecimal():
            return 1, Word("TWOCARDS", piece, ranks=(first, second))
    if folded[at] == "set":
        return 1, Word("SETNOUN", piece)
    return 1, _rank_word(piece) or Word(_PUNCTUATION.get(piece, "UNKNOWN"), piece)


def _ends_a_clause(pieces: list[str], at: int) -> bool:
    return at >= len(pieces) or pieces[at] in (",", ":")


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
    return not (at == 0 or pieces[at - 1] in ":.)" or following.isupper())


def _in_context(words: list[Word]) -> list[Word]:
    """Settle the words that have two uses by their neighbours."""
    settled: list[Word] = []
    for at, word in enumerate(words):
        before = words[at - 1] if at else Word("", "")
        after = words[at + 1] if at + 1 < len(words) else Word("", "")
        if word.kind == "SETNOUN":
            is_noun = (
                word.after_a
                or word.text == "sets"
                or before.kind in ("HIGHER", "LOWER", "TOP", "OTHER", "NUMBER")
            )
            is_noun = (is_noun and not before.text.startswith(("dealer", "house"))) or before.text == "the"
            word = word._replace(kind="TRIPS" if is_noun else "PUT")
        elif word.kind in ("TOP", "BOTTOM") and (
            before.text in ("on", "in", "at")
            or after.kind in _AFTER_A_SIDE
            or (before.text == "the" and after.kind in ("AND", "WITH"))
        ):
            word = word._replace(kind="FRONT" if word.kind == "TOP" else "BACK")
        elif kind := _by_neighbours(word, before, words[at + 1 :]):
            word = word._replace(kind=kind, value="1" if kind == "NUMBER" else word.value)
        elif word.text == "there" and (
            sides := [one.kind for one in settled if one.kind in ("FRONT", "BACK")]
        ):
            word = word._replace(kind=sides[-1])
        elif word.kind == "COMMA" and after.kind in ("UP", "DOWN"):
            continue
        elif word.text == "off" and before.kind in ("PAIR", "NUMBER", "CARD") and after.kind != "AND":
            word = word._replace(kind="OF")
        elif (word.kind == "BOTH" and after.after_a) or (word.text == "following" and after.kind != "NUMBER"):
            continue
        elif word.text == "behind" and after.after_a:
            word = word._replace(kind="WITH")
        elif word.kind == "TO" and before.kind == "PAIR" and word.text.startswith("up"):
            word = word._replace(kind="ATMOST")
        elif word.text == "to" and before.ranks and after.ranks:
            word = word._replace(kind="TO")
        elif word.kind == "PLUS":
            is_floor = bool(before.ranks) and before.kind != "PAIR" and after.kind not in _THINGS
            word = word._replace(kind="UP" if is_floor else "AND")
        elif word.kind in ("ABOVE", "BELOW") and not after.ranks and len(word.text.split()) == 1:
            is_side = word.text == "below" and before.kind not in ("RULE", "FOLLOW")
            word = word._replace(kind="BACK" if is_side else "FILLER")
        settled.append(word)
    return settled


def _by_neighbours(word: Word, before: Word, following: list[Word]) -> str | None:
    """The other terminal of a word such as "hold" or "separate", where its neighbours call for that."""
    after = next((other for other in following if other.kind != "FILLER"), Word("", ""))
    starts_a_clause = before.kind in _BEFORE_AN_ORDER or before.text in ("always", "shall", "must")
    match word.text:
        case "hold" if starts_a_clause:
            return "KEEP"
        case "held" | "hold" if after.kind in ("FRONT", "BACK", "TOGETHER"):
            return "KEEP"
        case "left" if before.kind == "CARD" and after.kind in ("PUT", "GIVES"):
            return "FILLER"
        case "held" if before.kind in ("IS", "ALSO") or after.kind == "WITH":
            return "FILLER"
        case "separate" if not (word.after_a and after.kind in _THINGS):
            return "SPLIT"
        case "singleton" if after.kind == "RANKS":
            return "LONE"
        case "ranking" if before.text in ("the", "two") and after.kind in ("PAIR", "SETNOUN", "LONE", "CARD"):
            return "HIGHER"
        case "high" | "low" if before.kind in ("BOTH", "NUMBER") and after.kind in ("IF", "UNLESS", "ONLYIF"):
            return "BACK" if word.kind == "HIGH" else "FRONT"
        case "should" if not before.kind:
            return "IF"
        case "neither" if after.kind == "PAIR":
            return "NEITHER"
        case "one of them" | "one of these" | "one of those" if "FRONT" in (
            one.kind for one in following[:3]
        ):
            return "NUMBER"
    return None


_BEFORE_AN_ORDER = ("", "COMMA", "COLON", "SEMICOLON", "THEN", "OTHERWISE")
_AFTER_A_SIDE = (
    "",
    "COMMA",
    "SEMICOLON",
    "IF",
    "UNLESS",
    "OPEN",
    "CLOSE",
    "KEEP",
    "IS",
    "IMPROVES",
    "FILLER",
)
_THINGS = (
    "KIND",
    "PAIR",
    "TRIPS",
    "QUADS",
    "RUN",
    "RUNS",
    "RANKS",
    "NUMBER",
    "ORDINAL",
    "FACE",
    "ANY",
    "OTHER",
    "HIGHER",
    "NEXT",
    "TOP",
)


def _joined_ranks(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    at = 0
    while at < len(words):
        end, word = _rank_list(words, at) or (at + 1, words[at])
        if joined and joined[-1].kind == "IS" and (cards := _two_cards(words[at : at + 3])):
            end, word = at + 3, cards
        if word.kind == "NUMBER" and (word.after_a or (joined and joined[-1].kind in ("IS", "QUADS"))):
            word = word._replace(kind="RANKS") if word.ranks != (1,) and word.text.isdecimal() else word
        joined.append(word)
        at = end
    return joined


def _two_cards(words: list[Word]) -> Word | None:
    """ "An ace and a king" as "A-K"."""
    if [word.kind for word in words] != ["RANKS", "AND", "RANKS"] or words[0].is_plural or words[2].is_plural:
        return None
    ranks = words[0].ranks + words[2].ranks
    return words[0]._replace(kind="TWOCARDS", ranks=ranks) if ranks == (ACE, ACE - 1) else None


def _rank_list(words: list[Word], start: int) -> tuple[int, Word] | None:
    """The longest list of ranks that starts here, as in "jacks, queens or kings", and where it ends."""
    first = _rank_stretch(words, start)
    if first is None or first[1].kind == "TWOCARDS":
        return first
    best, (at, word), items = first, first, 1
    while True:
        joints: list[str] = []
        while at + len(joints) < len(words) and words[at + len(joints)].kind in (
            "COMMA",
            "OR",
            "AND",
            "SLASH",
        ):
            joints.append(words[at + len(joints)].kind)
        item = _rank_stretch(words, at + len(joints)) if 0 < len(joints) <= 2 else None
        if item is None or item[1].kind == "TWOCARDS" or (word.is_plural and item[1].after_a):
            return best
        # A list of two has no comma, so in "a pair of aces, or jacks with 6s" something else starts.
        if items == 1 and joints == ["COMMA", "OR"]:
            return best
        # "Two" in "kings, two aces in front" starts something else.
        if item[1].kind == "NUMBER" and item[0] < len(words) and words[item[0]].kind in _THINGS:
            return best
        at, items = item[0], items + 1
        word = word._replace(
            kind="RANKS",
            ranks=tuple(sorted({*word.ranks, *item[1].ranks})),
            is_plural=word.is_plural or item[1].is_plural,
            value=item[1].value if item[1].value == "up" else "slash" if joints == ["SLASH"] else "list",
        )
        if joints[-1] in ("OR", "SLASH") or (items > 2 and not word.after_a):
            best = at, word
        if joints[-1] in ("OR", "AND") and items > 2:
            return best


def _rank_stretch(words: list[Word], at: int) -> tuple[int, Word] | None:
    """One rank, a range of them, or two cards. Its `value` says which form it had."""

    def kind(offset: int) -> str:
        return words[at + offset].kind if at + offset < len(words) else ""

    if kind(0) in ("ATLEAST", "ATMOST", "ABOVE", "BELOW") and (inner := _rank_stretch(words, at + 1)):
        return inner[0], _opened(inner[1], kind(0))
    if kind(0) == "FACE":
        plural = words[at].text.endswith("s")
        faces = words[at]._replace(kind="RANKS", ranks=(11, 12, 13), is_plural=plural, value="list")
        return (at + 2, _opened(faces, "UP")) if kind(1) == "UP" else (at + 1, faces)
    if kind(0) not in ("RANKS", "NUMBER", "TWOCARDS") or words[at].ranks == (1,):
        return None
    word, end = words[at], 1
    if kind(1) in ("TO", "DASH") and kind(2) in ("RANKS", "NUMBER") and kind(0) != "TWOCARDS":
        first, last, end = word.ranks[0], words[at + 2], 3
        plural = word.is_plural or last.is_plural
        if kind(1) == "DASH" and first >= last.ranks[0] and not plural:
            word = word._replace(kind="TWOCARDS", ranks=(first, last.ranks[0]))
        else:
            low, high = sorted((first, last.ranks[0]))
            word = word._replace(
                kind="RANKS", ranks=tuple(range(low, high + 1)), is_plural=plural, value="range"
            )
    elif kind(1) == "HIGH" and kind(2) not in ("PAIR", "CARD") and not word.is_plural and word.ranks[0] > 6:
        word, end = word._replace(value="high"), 2
    elif kind(1) == "CARD" and kind(0) == "RANKS" and word.ranks[0] > 10:
        end = 2
    if kind(end) in ("UP", "DOWN"):
        return at + end + 1, _opened(word, kind(end))
    return at + end, word


def _opened(word: Word, how: str) -> Word:
    """Ranks with "or better", "under" and the like."""
    if word.kind == "TWOCARDS":
        return word._replace(value="up") if how in ("UP", "ATLEAST") else word._replace(kind="UNKNOWN")
    low, high = word.ranks[0], word.ranks[-1]
    ranks = {"ABOVE": range(high + 1, ACE + 1), "BELOW": range(2, low)}.get(how)
    if ranks is None:
        ranks = range(low, ACE + 1) if how in ("UP", "ATLEAST") else range(RANKS[0], high + 1)
    value = "up" if how in ("UP", "ATLEAST", "ABOVE") else "down"
    return word._replace(kind="RANKS" if ranks else "UNKNOWN", ranks=tuple(ranks), value=value)


def _joined_fronts(words: list[Word]) -> list[Word]:
    """ "A-J, A-Q or A-K" as "an ace with a jack, queen or king". No other list of fronts is understood."""
    kinds = "".join({"TWOCARDS": "F", "COMMA": ",", "OR": "|"}.get(word.kind, "-") for word in words)
    listed = re.search(r"F(?:,F)+,?\|F", kinds)
    if listed is None:
        return words
    fronts = [word for word in words[listed.start() : listed.end()] if word.ranks]
    seconds = tuple(sorted(word.ranks[1] for word in fronts))
    joined = [fronts[0]._replace(kind="UNKNOWN")]
    if seconds == tuple(RANKS[-len(fronts) - 1 : -1]) and all(word.ranks[0] == ACE for word in fronts):
        ace, second = Word("RANKS", "ace", ranks=(ACE,), after_a=True), fronts[0].text
        joined = [ace, Word("WITH", "with"), Word("RANKS", second, "list", seconds, after_a=True)]
    return words[: listed.start()] + joined + _joined_fronts(words[listed.end() :])


def _joined_runs(words: list[Word]) -> list[Word]:
    """ "Straight or flush" is one terminal, and takes in straight flushes and royals."""
    joined: list[Word] = []
    items = 0
    for word in words:
        if word.kind in ("RUN", "RUNS"):
            gap = next(
                (size for size in (1, 2, 3) if len(joined) > size and joined[-size - 1].kind == "RUN"), 0
            )
            joints = [other.kind for other in joined[-gap:] if other.kind != "FILLER"] if gap else []
            is_list = word.kind == "RUNS" or items > 1 or "AND" not in joints
            names, plural = {word.value}, word.kind == "RUNS"
            if joints and set(joints) <= {"COMMA", "OR", "SLASH", "AND"} and is_list:
                names |= set(joined[-gap - 1].value.split(","))
                del joined[-gap - 1 :]
                items += 1
            else:
                items = 1
            value = "any" if names >= {"straight", "flush"} or "any" in names else ",".join(sorted(names))
            word = word._replace(kind="RUN", value=value, is_plural=plural)
        joined.append(word)
    return joined
