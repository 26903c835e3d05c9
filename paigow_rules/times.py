"""Dates and times, as people and spreadsheets write them."""

from __future__ import annotations

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from .problems import PaigowError, quote

DateOrder = Literal["day-first", "month-first"]

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_ZONE_HOURS = {"Z": 0, "UTC": 0, "GMT": 0, "EDT": -4, "EST": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?", re.ASCII)
_PARTS = re.compile(
    r"""(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\ )?
    (?P<date>\d{8}|\d{4}年\d\d?月\d\d?日|(?:\d+(?:st|nd|rd|th)?|[a-z]+)
        [-/.,\ ]+(?:\d+(?:st|nd|rd|th)?|[a-z]+)[-/.,\ ]+\d+)\.?
    (?:(?:T|,?\ (?:at\ )?)(?P<hour>\d\d?)
        (?:[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?=\ ?[ap]\.?m))
        (?:\ ?(?P<half>[ap])\.?m\.?(?![a-z]))?)?
    \ ?(?P<zone>.*)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?", re.ASCII)
_EPOCH_TIME = re.compile(r"(\d{9,10})(?:\.\d+)?|(\d{10})\d{3}", re.ASCII)
_HALF_FIRST = re.compile(r" ?(上午|早上|凌晨|下午|晚上|中午) ?(\d\d?(?::\d\d){1,2})")
_TIME_OF_DAY = re.compile(
    r"(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?|(?= ?[ap]))"
    r"(?: ?([ap])\.?(?:m\.?)?(?![a-z]))? ?([a-z+-].*)?",
    re.IGNORECASE | re.ASCII,
)
_LONGEST = 100
_SPREADSHEET_DAY = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?", re.ASCII)


def parse_time(text: str, order: DateOrder | None = None) -> datetime:
    """Read a date, with any time and zone. `order` settles dates such as 03/04/2026.

    >>> print(parse_time("Mar 4, 2026 6:30 PM America/New_York"))
    2026-03-04 18:30:00-05:00
    """
    try:
        is_iso = _ISO.fullmatch(text)
        moment = datetime.fromisoformat(text) if is_iso else _parse_spelling(_tidy(text), order)
        if not 1900 <= moment.year <= 9000:
            raise ValueError(text)
    except (ValueError, OverflowError):
        reading = f" when read {order}" if order else ""
        raise PaigowError(
            "bad-time",
            f"{quote(text)} is not a date or time{reading}. Write it as 2026-03-31, 2026-03-31 18:00 or "
            "2026-03-31 18:00 America/New_York.",
        ) from None
    return moment


def order_shown_by(text: str) -> DateOrder | None:
    """The order that a date proves, by a day over 12.

    >>> order_shown_by("31/03/2026 10:00"), order_shown_by("03/04/2026")
    ('day-first', None)
    """
    match = re.match(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?\d\d", text)
    if match is None or (int(match[1]) > 12) == (int(match[2]) > 12):
        return None
    return "day-first" if int(match[1]) > 12 else "month-first"


def time_of_day(text: str) -> tuple[timedelta, str] | None:
    """The time since midnight, and any zone, if this is a time with no date. A night may run past 24:00.

    >>> [str(time_of_day(text)[0]) for text in ("7pm", "下午 07:03", "25:15")]
    ['19:00:00', '19:03:00', '1 day, 1:15:00']
    """
    match = _TIME_OF_DAY.fullmatch(_tidy(text))
    if match is None:
        return None
    (hour, minute, second), half = (int(part or 0) for part in match.groups()[:3]), match[4]
    if hour >= 48 or minute > 59 or second > 59 or (half and not 1 <= hour <= 12):
        return None
    if half:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second), match[5] or ""


def has_time_of_day(text: str) -> bool:
    """Whether something that `parse_time` reads is more than a date."""
    tidy = _tidy(text)
    if _SPREADSHEET_DAY.fullmatch(tidy) or _EPOCH_TIME.fullmatch(tidy):
        return len(tidy) > 5
    match = _PARTS.fullmatch(tidy)
    return match is not None and match["hour"] is not None


def _tidy(text: str) -> str:
    """Chinese puts the half of the day first. A long text is cut, so that no pattern labours over it."""
    words = unicodedata.normalize("NFKC", " ".join(text.split())[:_LONGEST])
    return _HALF_FIRST.sub(
        lambda m: f" {m[2]} {'am' if m[1] in ('上午', '早上', '凌晨') else 'pm'}", words
    ).strip()


def _parse_spelling(text: str, order: DateOrder | None) -> datetime:
    if epoch := _EPOCH_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1] or epoch[2]), UTC)
    if _SPREADSHEET_DAY.fullmatch(text):
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    match = _PARTS.fullmatch(text)
    if match is None:
        raise ValueError(text)
    hour = int(match["hour"] or 0)
    if match["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(text)
        hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
    year, month, day = _parse_date(match["date"].lower(), order)
    micro = int((match["fraction"] or "0")[:6].ljust(6, "0"))
    minute, second = int(match["minute"] or 0), int(match["second"] or 0)
    return datetime(year, month, day, hour, minute, second, micro, _parse_zone(match["zone"]))


def _parse_date(text: str, order: DateOrder | None) -> tuple[int, int, int]:
    if text.isdigit():
        return int(text[:4]), int(text[4:6]), int(text[6:])
    first, second, last = re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)", "", text))
    if len(first) == 4 and first.isdigit():
        return int(first), _parse_month(second), int(last)
    if len(last) not in (2, 4):
        raise ValueError(text)
    year = int(last) + (2000 if len(last) == 2 else 0)
    if first.isalpha() or second.isalpha():
        order = "month-first" if first.isalpha() else "day-first"
    elif order is None:
        order = order_shown_by(f"{first}/{second}/{last}")
        if order is None and int(first) != int(second) and int(first) <= 12:
            raise PaigowError(
                "ambiguous-date",
                f"{quote(text)} could be day-first or month-first. Write the year first, as in 2026-03-31.",
            )
    month, day = (second, first) if order == "day-first" else (first, second)
    return year, _parse_month(month), int(day)


def _parse_month(word: str) -> int:
    for number, name in enumerate(_MONTHS, 1):
        if len(word) >= 3 and name.startswith(word):
            return number
    return int(word)


def _parse_zone(text: str) -> tzinfo | None:
    if not text:
        return None
    if text.upper() in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[text.upper()]))
    if offset := _OFFSET.fullmatch(text):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    try:
        # Bare abbreviations such as CST mean different things in different countries.
        if "/" in text:
            return ZoneInfo(text)
    except (KeyError, OSError):
        pass
    raise ValueError(text)


def clock_change_at(moment: datetime) -> Literal["skips", "repeats"] | None:
    """What daylight saving does to a time on the clock, if anything.

    >>> clock_change_at(parse_time("2026-03-08 02:30 America/New_York"))
    'skips'
    """
    first, second = (moment.replace(fold=fold).utcoffset() or timedelta() for fold in (0, 1))
    return None if first == second else "skips" if first < second else "repeats"


def show_time(moment: datetime) -> str:
    """The shortest spelling that `parse_time` reads back."""
    text = (moment.replace(tzinfo=None) if moment.tzinfo else moment).isoformat(" ").removesuffix(":00")
    if moment.tzinfo is None:
        return text.removesuffix(" 00:00")
    return f"{text} {getattr(moment.tzinfo, 'key', None) or moment.strftime('%z')}"
