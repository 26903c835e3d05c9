"""Tell a log's encoding from its bytes, and say so where that is a guess."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import BinaryIO

from ..files import encoding_of
from ..problems import PaigowError, quote
from .account import Account

_SAMPLE = 1 << 16
# Whole runs of bytes around those that are not ASCII. A Chinese character's second byte may be ASCII.
_FOREIGN = re.compile(rb"(?<![\x40-\xff])[\x40-\x7f]*+[\x80-\xff][\x30-\x39\x40-\xff]*+")
_WESTERN = re.compile("(?:[ -~]|[À-ÿŠšŒœŽžŸ‘’“”„–—…€£¥¢°§·º½\xa0](?![^ -~]{2}))*")
# Each encoding keeps its punctuation and its commonest characters in these stretches of codes.
_CHINESE = {
    "Big5": ("cp950", "big5", ((0xA140, 0xA3BF), (0xA440, 0xC67E))),
    "GBK": ("gb18030", "gb2312", ((0xA1A1, 0xA1FE), (0xA3A1, 0xA3FE), (0xB0A1, 0xD7F9))),
}
_MOSTLY = 0.8


def choose_encoding(stream: BinaryIO, chosen: str | None, log: str, account: Account) -> tuple[str, str]:
    """The encoding, and how to treat bytes that don't fit it."""
    head = stream.read(200)
    stream.seek(0)
    usual = encoding_of(head)
    if chosen is None and (usual[0] != "utf-8-sig" or head.startswith(b"\xef\xbb\xbf")):
        return usual
    words = list(_foreign_words(stream))
    stream.seek(0)
    if chosen is not None:
        return _checked(chosen, words if usual[0] == "utf-8-sig" else [], log), "replace"
    odd = [word for word in words if _decoded(word, "utf-8") is None]
    western = all(_WESTERN.fullmatch(_decoded(word, "cp1252") or "\0") for word in odd)
    shares = {name: _common_share(words, *facts) for name, facts in _CHINESE.items()}
    likely = sorted((name for name in shares if shares[name] >= _MOSTLY), key=lambda name: -shares[name])
    if not odd or (western and (not likely or all(len(word) > 2 for word in odd))):
        return usual
    name, encoding = (likely[0], (_CHINESE[likely[0]][0], "replace")) if likely else ("Windows-1252", usual)
    reading = f"{log} is read as {name}, which gives {quote(odd[0].decode(*encoding))}."
    if likely and len(set(shares.values())) > 1 and not western:
        account.read_as[f"{reading} --encoding names another."] = None
    else:
        account.warn(
            f"The encoding can't be told. {reading} If that is wrong, name it, as in --encoding big5."
        )
    return encoding


def _foreign_words(stream: BinaryIO) -> Iterator[bytes]:
    size = 0
    while size < _SAMPLE and (data := stream.read(1 << 20) + stream.readline(_SAMPLE)):
        for word in () if data.isascii() else dict.fromkeys(_FOREIGN.findall(data)):
            size += len(word)
            yield word
            if size >= _SAMPLE:
                return


def _decoded(word: bytes, encoding: str) -> str | None:
    try:
        return word.decode(encoding)
    except UnicodeError:
        return None


def _common_share(
    words: list[bytes], encoding: str, core: str, stretches: tuple[tuple[int, int], ...]
) -> float:
    texts = [_decoded(word, encoding) for word in words]
    letters = [letter for text in texts for letter in text or "" if not letter.isascii()]
    codes = [int.from_bytes(letter.encode(core, "ignore")) for letter in letters]
    common = sum(any(low <= code <= high for low, high in stretches) for code in codes)
    return common / len(codes) if codes and None not in texts else 0


def _checked(chosen: str, words: list[bytes], log: str) -> str:
    encoding = {"big5": "cp950", "gbk": "gb18030", "gb2312": "gb18030", "utf8": "utf-8-sig"}.get(
        chosen.lower().replace("-", ""), chosen
    )
    try:
        b"\0\0\0\0".decode(encoding, "replace")
    except (LookupError, ValueError):
        raise PaigowError(
            "usage", f"{quote(chosen)} is not an encoding. Try utf-8, big5, gbk or cp1252."
        ) from None
    for word in words:
        if _decoded(word, encoding) is None:
            raise PaigowError("bad-log", f"{log} is not in {chosen}: it has the bytes {word[:12].hex(' ')}.")
    return encoding
