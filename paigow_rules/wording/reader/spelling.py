"""Cut a sentence into words and marks, with one spelling for each piece of shorthand."""

from __future__ import annotations

import re
import unicodedata

from ...cards import parse_rank
from .lexicon import NUMBER_NAMES, is_known, known_words, rank_word, stem_of

_PIECES = re.compile(r"\d+(?:\.\d+)+|[^\W_]+(?:'[a-z]+)?|\S", re.IGNORECASE)
_DASHED = re.compile(r"\b(?:10|[2-9JQKA])(?:-(?:10|[2-9JQKA])){2,}\b")
_BAND_LETTERS = {"L": "low", "M": "medium", "H": "high"}
_DOUBLED = r"(?:AA|KK|QQ|JJ|TT|1010|99|88|77|66|55|44|33|22)"
_DOUBLED_RANKS = re.compile(
    rf"\b{_DOUBLED}(?:(?:-|/|,? or |, | to | thru | through ){_DOUBLED})+\b"
    rf"|\b{_DOUBLED}(?=\+| (?:or|and) (?:better|worse|up|down|higher|lower|above|below|less|under))"
)
_JOINED = re.compile(
    r"(?i)^(an?d?|the|o[fr]|to|is|be|are|with|that|two|three|split|keep) "
    r"|\b(pairs?|hands?|cards?|front|back|aces?|the|that)\b"
)
_UNSPOKEN = set(".!?\"'*_`†‡#~\\§")


def plain_text(text: str) -> str:
    """With one spelling of each quotation mark and dash, and with arrows and spaced dashes as colons."""
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("’‘“”–−‑", "''\"\"---"))
    text = re.sub(r"\s*(?:-+>|=>|→|⇒|—|--+|\.{3,})\s*", ": ", text)
    text = re.sub(r'(?i)^"(split|keep|break)[\w ]*" (?!means|is\b)(?=\w+s\b)', r"\1 means ", text)
    text = re.sub(r" ?& ?", " and ", re.sub(r"(?i)\band/or\b", "or", text))
    text = re.sub(r"(?i)\b(player|dealer) ?/ ?(dealer|banker)\b", "dealer", text)
    text = re.sub(
        r"(?i)\b(split|break)(?: them| it)? \(?(?:[23] ?[/+-] ?[12]|2 and 2|pair/pair)\b\)?", r"\1", text
    )
    text = _DOUBLED_RANKS.sub(lambda ranks: re.sub(r"(10|\w)-?\1", r"\1's", ranks[0]), text)
    text = re.sub(rf"(?i)\b((?:{'|'.join(NUMBER_NAMES)})(?:e?s)?) \(\d+'?s?\)", r"\1", text)
    text = re.sub(r"(?i)\bprovided,(?: however,| further,)? that\b", "except that", text)
    text = re.sub(
        r"(?i)^\w+s up(?:(?:,|,? or) \w+s up)+", lambda ups: ups[0].replace(" up", "") + " up", text
    )
    text = re.sub(
        r"(?i)(^|: )together with(?=[^,;:]*(?:$|[,;] (?:otherwise|else)))", r"\1keep together with", text
    )
    text = re.sub(r"(?i)\b(ace),? \(?or (?:the |a )?(?:joker|bug)\b(?:\)|(?![^(]*\)))", r"\1", text)
    text = re.sub(r"(?i),? if,? and only if,?", " only if", text)
    text = re.sub(r"(?i)(?<=[a-z])\(s\)", "s", text)
    text = re.sub(r"(?<=\w) \+ (?=\w)", " and ", text)
    text = re.sub(r"\b(the (?:Second )?Highest)(?=[.,;]|$)", r"\1 hand", text)
    text = re.sub(r"(?i)\btwo or (?:three|more) (\w+s)\b(?<!pairs)", r"a pair of \1", text)
    text = re.sub(r"(?i)^([^;:]+?), (?:however|though)(?:,|$)", r"However, \1", text)
    text = re.sub(r"(?i): as above$", ": same", text)
    text = re.sub(r"(?i)\bbetween (\S+) and ", r"\1 through ", text)
    text = re.sub(r"#2\b", "second", re.sub(r"#3\b", "third", text))
    text = re.sub(r"(?<![\w'.(])[LMH](?![\w'.)])", lambda letter: _BAND_LETTERS[letter[0]], text)
    text = re.sub(
        r"(?i)\b(no pairs?), (?:no )?straights?,? (?:or|nor|and no|no) flush", r"\1 and no run", text
    )
    # In a regulation, "provided that ... shall" makes an exception.
    text = re.sub(
        r"(?i)\bprovided(?:,? however,?)? that\b(?=(?:(?!otherwise|failing)[^;])* (?:shall|must) )",
        "except that",
        text,
    )
    text = re.sub(r"(?i)\bas (?:otherwise )?provided\b", "as stated", text)
    text = re.sub(r"(?i)\b(is|of|with|pair|pr|exc:|exception:) ([2-9])\2\b(?! w/| with)", r"\1 \2's", text)
    text = re.sub(r"(?i)\b([2-9])\1(?= (?:w/|with|and|up|in front)|/)", r"a pair of \1's", text)
    text = re.sub(r"(?:>=|≥) ?", "at least ", re.sub(r"(?:<=|≤) ?", "at most ", text))
    text = re.sub(r"(?<=\w) ?> ?", " higher than ", re.sub(r"(?<=\w) ?< ?", " lower than ", text))
    text = re.sub(r"\bw/o\b", "without", text, flags=re.IGNORECASE)
    text = re.sub(r"(?i)\b(one|two|1|2) or (two|three|2|3) (pairs?)\b", r"\1 \3 or \2 \3", text)
    text = re.sub(r"\bso (assigned|placed|used|played|set)\b", r"\1 there", text)
    return re.sub(r"\bw/", "with ", text, flags=re.IGNORECASE)


def pieces_of(sentence: str) -> list[str]:
    text, pieces = _DASHED.sub(_as_a_range, plain_text(sentence)), list[str]()
    found = list(_PIECES.finditer(text))
    for at, match in enumerate(found):
        piece = match[0]
        if piece == "-" and 0 < at < len(found) - 1:
            before, after = found[at - 1], found[at + 1]
            is_a_count = before.end() < match.start() and after[0].casefold() in NUMBER_NAMES[:5]
            is_an_article = after[0] == "a" or (
                after[0] == "A"
                and before.end() < match.start()
                and re.match(" [a-z]{3}", text[after.end() :])
            )
            is_repeated = before.end() < match.start() and before[0].casefold() == after[0].casefold()
            if (
                rank_word(before[0])
                and rank_word(after[0])
                and not (is_an_article or is_a_count or is_repeated)
            ):
                pieces.append("-")
            elif before.end() < match.start() and match.end() < after.start():
                pieces.append(":")
            elif {before[0].casefold(), after[0].casefold()} <= {"low", "medium", "middle", "mid", "high"}:
                pieces.append("/")
        elif piece not in _UNSPOKEN and piece != "-":
            pieces.extend(_unjoined(piece))
    return pieces


def _as_a_range(dashed: re.Match[str]) -> str:
    """ "7-8-9-10" as "7 through 10". Cards that are not in a row, or are a royal, stay as they are."""
    names = dashed[0].split("-")
    ranks = sorted(parse_rank(name) or 0 for name in names)
    is_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks))) and ranks != [10, 11, 12, 13, 14]
    return f"{names[0]}s through {names[-1]}s" if is_a_row else dashed[0]


def _unjoined(word: str) -> list[str]:
    """A word as it is; or the two known words that have run together in it."""
    if word.casefold() not in known_words() and rank_word(word) is None and stem_of(word) != word:
        return [stem_of(word)]
    halves = [
        [word[:at], word[at:]] for at in range(1, len(word) - 1) if len(word) > 4 and not is_known(word)
    ]
    known = [pair for pair in halves if all(map(is_known, pair)) and _JOINED.search(" ".join(pair))]
    return known[0] if len(known) == 1 else [word]
