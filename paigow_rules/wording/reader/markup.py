"""Take off what a page has besides its text: emphasis, timestamps, and the marks of footnotes."""

from __future__ import annotations

import re
from itertools import takewhile

from .tokens import words_of

_CITED = re.compile(
    r"[A-Za-z](?<!rule)(?<!paragraph)(?<!section)(?<!see)(?<! in)((?: [(\[]\d[)\]])+)(?=\.?$| {2}|\t| ?\|)"
)
_ABBREVIATED = re.compile(
    r"\b([A-Z]{1,3}) ?(?:=|means|stands for) ?([\w-]+(?: [a-z-]+){0,3}?)(?= ?[(,;.)]| {2}|$)", re.M
)


def without_markup(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Take off Markdown's emphasis and an FAQ's "Q:" and "A:", spell out "F = front", and mark footnotes."""
    texts = [
        re.sub(r"(?<![\w*])(\*\*?|__)(?=\w)([^*]*[^*\s])\1", r"\2", line)
        .replace("\\*", "*")
        .replace("'''", "")
        for _, line in lines
    ]
    if any(re.match(r"\s*Q[:.].*\?$", text) for text in texts):
        texts = [re.sub(r"^(\s*)[QA][:.] +", r"\1", text) for text in texts]
    texts = [
        re.sub(r"(?<=[A-Za-z]) ?[-–—]$", ":", text) if re.search(" [-–—]$|—$", text) else text
        for text in texts
    ]
    for short, side in _ABBREVIATED.findall("\n".join(texts)):
        if short not in "AKQJT" and (kinds := [word.kind for word in words_of(side)]) in (
            ["FRONT"],
            ["BACK"],
        ):
            texts = [re.sub(rf"(?<=[\s(]){short}\b(?![.)] |/)", kinds[0].lower(), text) for text in texts]
    texts = [re.sub(r"^\[?\d?\d:\d\d(?::\d\d)?\]? ", "", text).replace(" :: ", ": ") for text in texts]
    texts = _without_announcing_stars(texts)
    for mark in set(re.findall(r"(?<=[A-Za-z.])\[\d\]", "\n".join(texts))):
        star = f"{{{mark[1]}}}" if sum(text.lstrip().startswith(mark) for text in texts) == 1 else mark
        texts = [text.replace(mark, star) for text in texts]
    cited = {mark for text in texts for marks in _CITED.findall(text) for mark in marks.split()}
    for mark in cited:
        if sum(text.lstrip().startswith(mark) for text in texts) == 1:
            texts = [re.sub(rf"(?:^\s*| ){re.escape(mark)}", f"{{{mark[1]}}}", text) for text in texts]
    return [(number, text) for (number, _), text in zip(lines, texts, strict=True)]


def _without_announcing_stars(texts: list[str]) -> list[str]:
    """Where starred lines stand under many lines, each is an exception to the line above, and no footnote."""
    starred = [bool(re.match(r"\s*\* ", text)) for text in texts]
    hosts = [at for at, text in enumerate(texts[:-1]) if re.search(r"[\w.)]\*$", text) and starred[at + 1]]
    if len(hosts) < 2:
        return texts
    texts = list(texts)
    for host in hosts:
        texts[host] = texts[host].removesuffix("*")
        for at in takewhile(starred.__getitem__, range(host + 1, len(texts))):
            texts[at] = texts[at].replace("* ", " - Exception: ", 1)
    return texts
