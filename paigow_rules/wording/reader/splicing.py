"""Put back together what a page sets apart: a sentence and the list that ends it, a line and its footnote."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile

from .paragraphs import STAR, Paragraph, sentences_of
from .rewording import fits
from .tokens import words_of

LOST = "unfinished"
"""Stands for a star or a list that can't be followed. It is no known word, so its sentence is not read."""
_ANY_OF_THESE = (
    r"(?:any|any one|one|either) of (?:these|the following)(?: \w+)??"
    r"(?: (?:is true|is met|holds|applies|apply))?"
)
_CASES = (
    r"(?:these|the following|two|three|four)(?: two| three| four)? "
    r"(?:cases|situations|spots|instances|circumstances|conditions|combinations|hands)"
)
_EXCEPT_IN = r"(?:(?:except|save|other than) (?:in|for|under|with)|apart from)"
# Each way to lead in a list of alternatives, and how it is then worded.
_LEADS_TO_ALTERNATIVES = {
    rf"{_EXCEPT_IN} {_CASES}, (?:where|when|in which) (.*):": r"except that \1 when",
    rf"unless {_ANY_OF_THESE}, in which (?:case|event) (.*)[:.]": r"except that \1 when",
    rf"unless {_ANY_OF_THESE} (?:lets|allows) you (?:to )?(keep .*):": r"except \1 when",
    rf"(if|unless|when|where) {_ANY_OF_THESE}:?": r"\1",
    rf"(?:only in {_CASES}|in only {_CASES}|in {_CASES} only):": "only if",
    rf"{_EXCEPT_IN} {_CASES}:": "unless",
    rf"(?:in|under|with|for) (?:any of )?{_CASES}[:.]": "if",
}
_PLAYING, _SIDES = {"KEEP", "SPLIT", "TOGETHER", "FOLLOW", "RULE"}, {"FRONT", "BACK", "LOW", "HIGH"}
_KEPT_WITH_A_CARD = """[{kind} COLON/COMMA/IS]? THEM? IS? [[SPLIT THEM? | PUT LOWER PAIR FRONT] COMMA? UNLESS
    | KEEP BOTH? THEM/PAIR? TOGETHER? BACK? IF/ONLYIF] THEM? WITH LONE? SHOWN PUT? FRONT? COLON?"""
_LETTERED = re.compile(r"(?:[;.](?: and)?|(?<=:)) \((?:[a-h]|i{1,3}|iv|v)\) (?=\w)")
_LETTERED_CASES = re.compile(
    r"(?i)\b(if|unless|when|where)((?: (?:you|we|she|he|it|the \w+))(?: also)? "
    r"(?:holds?|has|have|contains?))?:?(?: either)? \((?:a|i|1)\) ([^.:]+ \((?:b|ii|2)\) [^.:]+)"
)
_STARTS_A_CONDITION = re.compile(r"(?i)^(?:if|when|where|whenever) ")
_LEAD = re.compile(
    r"(?i)\b(?:if|unless|when|where)"
    r"((?: [\w']+){1,3} (?:holds?|has|have|(?:contain|include)s?|consists? of|is|are))?(?::|\.{3})?$"
)


def splice(paragraphs: list[Paragraph]) -> None:
    """Give each paragraph the text that is to be read for it."""
    body = [paragraph for paragraph in paragraphs if not paragraph.is_furniture]
    for at, paragraph in enumerate(body):
        items = _items_under(paragraph, body[at + 1 :])
        if not (paragraph.to_read or _lends_its_play(paragraph, items)):
            paragraph.to_read = _with_its_list(paragraph, items) or _with_its_own_list(paragraph.text)
        _lend_the_need(paragraph, items)
    for before, paragraph in pairwise(body):
        # "Except with an ace", with no play of its own, finishes the line above.
        if (
            re.match("Except (?:with|if|when) ", paragraph.text)
            and not (":" in paragraph.text or _kinds(paragraph.text) & (_PLAYING | {"BACK", "PUT"}))
            and not before.serves
        ):
            before.to_read = f"{before.to_read.rstrip('.')}, unless {paragraph.text.partition(' ')[2]}"
            paragraph.serves.append(before.numbers[0])
    notes = {paragraph.star: paragraph for paragraph in paragraphs if paragraph.star}
    for paragraph in body:
        if not paragraph.star:
            paragraph.to_read = _with_footnotes(paragraph, notes)


def _items_under(paragraph: Paragraph, below: list[Paragraph]) -> list[Paragraph]:
    # Under a line with no number, numbered items need no further indent.
    if below and below[0].label and not paragraph.label and _LEAD.search(_with_plain_lead(paragraph.text)[0]):
        return list(takewhile(lambda item: item.depth == below[0].depth, below))
    return list(takewhile(lambda item: item.depth > paragraph.depth, below))


def _lends_its_play(paragraph: Paragraph, items: list[Paragraph]) -> bool:
    """Under "Always split:", each item names some hands that are split."""
    kinds = _kinds(paragraph.text)
    is_a_play = kinds & {"SPLIT", "KEEP"} and kinds <= {
        "NEVER",
        "SPLIT",
        "KEEP",
        "TOGETHER",
        "BACK",
        "THEM",
        "COLON",
    }
    if not (is_a_play and items) or any(":" in item.text or _kinds(item.text) & _PLAYING for item in items):
        return False
    for item in items:
        item.to_read = f"{item.text.rstrip('.,;')}: {paragraph.text.rstrip(':')}"
        paragraph.serves.append(item.numbers[0])
    return True


def _lend_the_need(paragraph: Paragraph, items: list[Paragraph]) -> None:
    """Under "split unless you have the card shown:", the row "7s to 10s: an ace" names that card."""
    if items and any(fits(_KEPT_WITH_A_CARD, words_of(one)) for one in sentences_of(paragraph.text)):
        for item in items:
            if fits("[HIGHER? PAIR OF?]? RANKS COLON LONE? RANKS SEMICOLON?", words_of(item.text)):
                item.to_read = item.text.replace(":", ": needs", 1)


def _with_plain_lead(text: str) -> tuple[str, str | None]:
    """With "if" for "in any of these cases" and the like, which make the list's joint "or"."""
    for pattern, words in _LEADS_TO_ALTERNATIVES.items():
        if re.search(rf"(?i)\b{pattern}$", text):
            return re.sub(rf"(?i)\b{pattern}$", words, text), "or"
    return text, None


def _with_its_list(paragraph: Paragraph, items: list[Paragraph]) -> str | None:
    """After "use the two pair rule if:", the items below are the rest of the sentence."""
    text, joint = _with_plain_lead(re.sub(r"(?<= rule) (?:with|for):$", " if you have:", paragraph.text))
    if not items or any(":" in item.text or _kinds(item.text) & _PLAYING for item in items):
        return None
    lead = _LEAD.search(text)
    if not lead:
        if not (text.endswith(":") and _kinds(sentences_of(text)[-1]) & (_PLAYING | _SIDES)):
            return None
        if not all(_STARTS_A_CONDITION.match(item.text) for item in items):
            return None if any(_kinds(item.text) & _SIDES for item in items) else f"{text} {LOST}"
        text, joint = f"{text[:-1]} if", "or"
        lead = _LEAD.search(text)
        assert lead
    joint = joint or _joint_of([item.text for item in items])
    if not joint:
        return None
    for item in items:
        item.serves.append(paragraph.numbers[0])
    texts = [re.sub(r"(?i)[,;.]?( or| and)?$", "", _STARTS_A_CONDITION.sub("", item.text)) for item in items]
    # An item of a list of exceptions may have a play of its own.
    has_plays = joint == "or" and any(word.kind == "THEN" for item in texts for word in words_of(item))
    between = f", {joint} {'unless' if has_plays and lead[0].startswith('unless') else 'if'}{lead[1] or ''} "
    return f"{text.rstrip(':.')} {between.join(texts)}."


def _with_its_own_list(text: str) -> str:
    """The same for a list that runs on in its paragraph: "unless one of these is true: A; B"."""

    def joined(found: re.Match[str]) -> str:
        items = re.split(r"; (?:or )?", found[2])
        return found[0] if _kinds(found[2]) & _PLAYING else f"{found[1]} {', or if '.join(items)}"

    text = _LETTERED_CASES.sub(_without_letters, text)
    lead, *rows = _LETTERED.split(text)
    if len(rows) > 1 and lead.endswith(":") and all(_kinds(row) & _PLAYING and ":" in row for row in rows):
        text = ". ".join([lead[:-1], *rows]) if _kinds(lead) <= {"KIND", "TRIPS", "QUADS", "COLON"} else text
    return re.sub(rf"(?i)\b(if|unless|when|where) {_ANY_OF_THESE}: ([^.:]+)", joined, text)


def _without_letters(found: re.Match[str]) -> str:
    """ "If you hold (a) this or (b) that" as "if you hold this, or if you hold that"."""
    parts = re.split(r"[,;]?(?: (or|and))? \((?:[b-h]|i{2,3}|iv|[2-6])\) ", found[3])
    items, joints = parts[::2], set(parts[1::2]) - {None}
    # What follows the last item after a comma could belong to it alone, or to them all.
    if len(joints) != 1 or re.search(r"[,;] (and|with|plus|but)\b", items[-1]):
        return found[0]
    if joints == {"and"} and any(" or " in item.replace(" or lower", "") for item in items):
        return found[0]
    holding = found[2] or ""
    return f"{found[1]}{holding} " + f", {joints.pop()} if{holding} ".join(items)


def _kinds(text: str) -> set[str]:
    return {word.kind for word in words_of(text)}


def _joint_of(items: list[str]) -> str | None:
    """Whether a list means "and" or "or". Items that each name a whole hand are alternatives."""
    joints = {found[1].casefold() for item in items if (found := re.search(r"(?i)\b(or|and)$", item))}
    if joints:
        return joints.pop() if len(joints) == 1 else None
    are_whole = all(re.search(r"(?i)\b(and|with)\b", item) and "pair" in item.casefold() for item in items)
    are_whole |= any(" and " in item for item in items) and len(items) > 2
    return "or" if are_whole or len(items) == 1 else None


def _with_footnotes(host: Paragraph, notes: dict[str, Paragraph]) -> str:
    """A footnote that starts with "unless" or the like stands at its star. Any other follows the sentence."""
    following = []

    def put_in(star: re.Match[str]) -> str:
        if (note := notes.get(star[2])) is None:
            return star[0] if star[2] in host.to_read[: star.start()] else f" {LOST}{star[1]}"
        note.serves.append(host.numbers[0])
        words = note.text.rstrip(". ")
        if re.match(r"(?i)(unless|except|only if|but)\b", words):
            return f", {words}{star[1]}"
        if re.match(r"\s*(\.|$|\{)", star[1] + host.to_read[star.end() :]):
            return f". Exception: {words}{star[1]}"
        following.append(f". Exception: {words}")
        return ""

    return re.sub(rf"(?<=[\w)}}])(\.?)({STAR})", put_in, host.to_read) + "".join(following)
