"""Read one cell of a log: money as spreadsheets show it, an outcome, a void, a name or a yes."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from ..cards import parse_cards
from ..engine.wager import Outcome
from ..money import AmountError, parse_cents
from ..problems import PaigowError, quote

_LONGEST_VALUE = 100
_CODES = "usd|eur|gbp|hkd|twd|ntd|cny|rmb|vnd|mop|sgd|cad|aud|php|jpy|krw|chf"
_CURRENCY = re.compile(
    rf"(?:\b[a-z]{{1,3}})?\$|(?<![a-z])(?:{_CODES})(?![a-z])|[¢-¥₠-⃀฿元圓圆đ]", re.IGNORECASE
)
_PLAIN_AMOUNT = re.compile(r"-?\d{1,9}\.\d\d", re.ASCII)
_SIGNED = re.compile(r"\((?P<bracketed>.*)\)|(?P<before>[-+−–]?) ?(?P<digits>.*?) ?(?P<after>-?)")
_COMPUTED = re.compile(r"\d(?:[.,]\d+)?e[+-]?\d\d?|\d+[.,]\d{7,}", re.IGNORECASE | re.ASCII)
_RESIDUE = Fraction(1, 10**5)
"""Of a cent. Binary arithmetic leaves far less, and no one means so little."""

_OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("w", "win", "wins", "won", "winner", "player wins", "贏", "赢", "thắng"), "win"),
    **dict.fromkeys(("p", "t", "push", "pushed", "tie", "draw", "standoff", "平局", "和", "hòa"), "push"),
    **dict.fromkeys(("l", "lose", "loses", "loss", "lost", "dealer wins", "輸", "输", "thua"), "lose"),
}
_VOID = (
    r"void(?:ed)?|null and void|mis+ ?deal[ts]?|re ?deal[ts]?|cancel(?:l?ed)?|annulled|nullified|aborted"
    r"|dead|invalid|no (?:action|game|play|deal|hand|contest)"
    r"|作[廢废]|[無无]效|取消|[廢废]局|[發发][錯错]牌|重[發发]"
    r"|(?:ván )?(?:hủy|huỷ)(?: bỏ| ván)?|vô hiệu|chia (?:sai|lỗi|lại)"
)
_OF_A_ROUND = "(?:hand|round|game|deal|bets?)"
_SAYS_VOID = re.compile(rf"(?:{_OF_A_ROUND} |dealer )?(?:{_VOID})(?: {_OF_A_ROUND})?(?![a-z])")
_MENTIONS_VOID = re.compile(
    r"(?<!\bno )(?<!\bnot )(?<!\bnot a )"
    r"\b(?:void(?:ed)?|mis+ ?deal[ts]?|re ?deal[ts]?|dead hand|no action)\b"
)
_YES, _NO = ("y", "yes", "true", "1", "x", "✓"), ("", "n", "no", "false", "0", "-")
_BEFORE_A_NUMBER = re.compile(r"(?<=[a-z])[-_#.](?=\d)")
_NO_BANKER = ("", "-", "0", "no", "none", "false", "house", "dealer", "h", "d")


def _tidy(text: str) -> str:
    """Cut short, so that no pattern is ever run over a long text."""
    return unicodedata.normalize("NFKC", " ".join(text.split())[: _LONGEST_VALUE + 1])


@lru_cache(maxsize=1 << 14)
def signed_cents(text: str, label: str) -> int:
    """
    >>> [signed_cents(text, "") for text in ("(HK$25.00)", "-€ 5", "9.749999999999998", "1e-17", " $ - ")]
    [-2500, -500, 975, 0, 0]
    """
    if _PLAIN_AMOUNT.fullmatch(text):
        return int(text.replace(".", ""))
    tidy = _tidy(text)
    parts = _SIGNED.fullmatch(_CURRENCY.sub("", tidy).strip())
    if parts is None or len(tidy) > _LONGEST_VALUE or "¢" in tidy:
        raise PaigowError(
            "bad-amount", f"{label} {quote(tidy)} is not an amount of money, such as 25 or $1,000.00."
        )
    digits = (parts["digits"] if parts["bracketed"] is None else parts["bracketed"]).strip()
    negative = parts["bracketed"] is not None or parts["before"] not in ("", "+") or bool(parts["after"])
    # Accounting formats show zero as a dash.
    if not digits and (parts["before"] or "+") != "+":
        return 0
    amount: str | Decimal = digits
    if _COMPUTED.fullmatch(digits):
        cents = Fraction(digits.replace(",", ".")) * 100
        exact = abs(cents - round(cents)) >= _RESIDUE
        amount = Decimal(digits.replace(",", ".")) if exact else Decimal(f"{round(cents)}e-2")
    try:
        return parse_cents(amount, label) * (-1 if negative else 1)
    except AmountError as error:
        raise AmountError(error.kind, error.message.replace(quote(digits), quote(tidy), 1)) from None


def currency_of(text: str) -> str:
    """Its sign, or nothing."""
    sign = _CURRENCY.search(_tidy(text))
    return "" if sign is None else "$" if sign[0].lower() in ("us$", "usd") else sign[0].upper()


def outcome_of(text: str) -> Outcome | None:
    return _OUTCOMES.get(_tidy(text).lower().removesuffix("."))


def says_void(text: str) -> bool:
    """Whether a cell starts by saying that the hand was not played out.

    >>> [says_void(text) for text in ("MIS-DEAL", "Hand voided (card exposed)", "no misdeal", "avoid")]
    [True, True, False, False]
    """
    return bool(_SAYS_VOID.match(_words(text)))


def mentions_void(text: str) -> bool:
    """The same, for a note, where the plainest of those words may stand anywhere.

    >>> [mentions_void(text) for text in ("Floor called a misdeal", "Not a misdeal", "Tip cancelled")]
    [True, False, False]
    """
    return says_void(text) or bool(_MENTIONS_VOID.search(_words(text)))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", _tidy(text).lower().replace("_", " ")))


def is_void_outcome(text: str) -> bool:
    """The same, for a column of outcomes, where initials will do."""
    return says_void(text) or name_key(text).removesuffix(".") in ("v", "md")


def is_cards(text: str, least: int = 2) -> bool:
    try:
        return len(parse_cards(text)) >= least
    except PaigowError:
        return False


def is_yes(text: str, label: str) -> bool:
    if _tidy(text).lower() not in _YES + _NO:
        raise PaigowError("bad-value", f"{label} {quote(text)} is not yes or no.")
    return _tidy(text).lower() in _YES


def name_key(text: str) -> str:
    """Names are the same in any letter case and spacing, PG-1 is PG1, and a spreadsheet's 2.0 is 2."""
    key = _BEFORE_A_NUMBER.sub("", "".join(unicodedata.normalize("NFKC", text).casefold().split()))
    return key[:-2] if key.endswith(".0") and key[:-2].isdecimal() else key


def seat_key(text: str) -> str:
    """
    >>> seat_key("Seat 02"), seat_key("#2"), seat_key("2.0")
    ('2', '2', '2')
    """
    return re.sub(r"^(?:seat|spot|s|#)?0*(?=\d)", "", name_key(text))


def banker_key(text: str) -> str:
    """The seat that banks, or nothing for the house."""
    return "" if name_key(text) in _NO_BANKER else seat_key(text)
