"""Money. The engine counts whole cents; people and programs see `Decimal` dollars."""

from __future__ import annotations

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from .problems import PaigowError, quote

Amount = str | int | Decimal

_CURRENCY = re.compile(r"^(?:us\$|\$|usd)\s*|\s*(?:us\$|\$|usd)$", re.IGNORECASE)
_SPELLINGS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"(\d+)\.?()",
        r"([1-9]\d{0,2}(?:[, ']\d{3})+)()",
        r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)\.(\d+)",
        r"(\d+|[1-9]\d{0,2}(?:[. ']\d{3})+),(\d+)",
        r"([1-9]\d{0,2}(?:\.\d{3}){2,})()",
    )
]
_DOT_THOUSAND = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MOST_DIGITS = 12


class AmountError(PaigowError):
    """`kind` lets the table say what is wrong in each of its languages."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__("bad-amount", message)
        self.kind, self.args = kind, (kind, message)


def parse_cents(amount: Amount, label: str = "The amount") -> int:
    """Read dollars, as people write them, into cents.

    >>> [parse_cents(text) for text in ("$1,000.00", "19,50", "1.234,5", 5)]
    [100000, 1950, 123450, 500]
    """
    if isinstance(amount, bool) or not isinstance(amount, Amount):
        raise PaigowError("bad-amount", f"{label} must be text, an int or a Decimal; money is never a float.")
    if isinstance(amount, str):
        typed = amount
    elif abs(Decimal(amount).adjusted()) > 2 * _MOST_DIGITS:
        raise PaigowError("bad-amount", f"{label} is out of range.")
    else:
        typed = format(Decimal(amount), "f")
    # Runs of spaces go first: a pattern would try each of them against all that follow.
    text = _CURRENCY.sub("", " ".join(unicodedata.normalize("NFKC", typed).replace("’", "'").split()))

    def refuse(kind: str, cause: str) -> PaigowError:
        return AmountError(kind, f"{label} {quote(typed)} {cause}.")

    if re.match(r"[-−(]\s*\$?[\d.]", text):
        raise refuse("negative", "is negative")
    if isinstance(amount, str) and _DOT_THOUSAND.fullmatch(text):
        raise refuse(
            "ambiguous", f"is ambiguous: write {text.replace('.', '')} for thousands, or use two decimals"
        )
    match = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if match is None:
        raise refuse("unreadable", "is not an amount of money, such as 25 or $1,000.00")
    whole, fraction = re.sub(r"\D", "", match[1]), match[2].rstrip("0")
    if len(fraction) > 2:
        raise refuse("fraction", "has a fraction of a cent")
    if len(whole) > _MOST_DIGITS:
        raise refuse("large", "is too large")
    return int(whole + fraction.ljust(2, "0"))


@lru_cache(maxsize=1 << 14)
def to_decimal(cents: int) -> Decimal:
    return Decimal(f"{cents}e-2")


def to_cents(amount: Decimal) -> int:
    """The reverse of `to_decimal`."""
    numerator, denominator = amount.as_integer_ratio()
    return numerator * 100 // denominator


@lru_cache(maxsize=1 << 12, typed=True)
def dollars(amount: int | Decimal) -> str:
    """Cents, or `Decimal` dollars, for people.

    >>> dollars(100000), dollars(Decimal("-19.50"))
    ('$1,000.00', '-$19.50')
    """
    sign = "-" if amount < 0 else ""
    if isinstance(amount, int):
        return f"{sign}${abs(amount) // 100:,}.{abs(amount) % 100:02}"
    return f"{sign}${amount.copy_abs():,.2f}"


def rate_text(rate: Fraction) -> str:
    """A rate from a ruleset, with no digit lost or added.

    >>> rate_text(Fraction(1, 20)), rate_text(Fraction(9, 200))
    ('5%', '4.5%')
    """
    return f"{Context(prec=20).divide(Decimal(100 * rate.numerator), Decimal(rate.denominator)):f}%"
