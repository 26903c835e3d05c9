"""The times of a log's rounds, from a `time` column, a `date` column, or both."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cache, cached_property
from typing import NamedTuple, get_args

import numpy as np

from ..engine.hands import Array
from ..problems import Message, PaigowError, Remedy, quote
from ..times import DateOrder, has_time_of_day, order_shown_by, parse_time, time_of_day
from .account import Account
from .blocks import Block
from .dealt import UNKNOWN
from .log import Log

HOW_TO_CHOOSE = Remedy("Say which", "--date-order", ("day-first", "month-first"))

_EPOCH = datetime(1970, 1, 1)
_ALL_ISO = re.compile(r"(?:(?:19|2\d)\d\d-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?\n)*+", re.ASCII)
_DIGITS = re.compile(r"\d{1,6}", re.ASCII)
_FRACTION_OF_A_DAY = re.compile(r"[01][.,]\d{3,}|0[.,]\d\d?", re.ASCII)
_ALSO_A_CLOCK = re.compile(r"0[.,][0-5]\d?", re.ASCII)
_ONLY_A_CLOCK = re.compile(r"(?:[2-9]|[012]\d)[.,][0-5]\d", re.ASCII)
_REAL_DATE = re.compile(r"\d{4}-\d\d-\d\d|[3-6]\d{4}(?!\d)", re.ASCII)
_DATE_AS_TEXT = re.compile(r"\d\d?[-/.] ?\d\d?[-/.] ?\d\d", re.ASCII)


@dataclass
class Times:
    """`clock` is each row's time on its own clock, in seconds, or UNKNOWN.

    The rest is by row, where it applies.
    """

    clock: Array
    zoned: dict[int, datetime] = field(default_factory=dict)
    whole_day: set[int] = field(default_factory=set)
    errors: dict[int, PaigowError] = field(default_factory=dict)

    def moment(self, row: int) -> datetime | None:
        """A row's time, with its zone if it has one."""
        clock = int(self.clock[row])
        return None if clock == UNKNOWN else self.zoned.get(row) or clock_moment(clock)


def clock_seconds(moment: datetime) -> int:
    return (moment.replace(tzinfo=None) - _EPOCH) // timedelta(seconds=1)


def clock_moment(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)


class _Habits(NamedTuple):
    """What a whole log shows of how it writes dates, and times that are plain numbers."""

    orders: set[DateOrder]
    has_minutes: bool
    """As 1903 has."""
    has_seconds: bool
    """As 53000 has."""
    has_points: bool
    """As 19.03 has."""


class RoundTimes:
    """Reads a date such as 03/04/2026 in the order given, or else in the order that the log proves."""

    def __init__(self, log: Log, order: DateOrder | None) -> None:
        if order not in (None, *get_args(DateOrder)):
            raise PaigowError("usage", f"The date order is 'day-first' or 'month-first', not {order!r}.")
        self.log, self.order = log, order
        self._unclear_number = self._date_as_text = self._swappable_date = ""
        """An example of each, once one has been met."""

    def of(self, block: Block) -> Times:
        dates, times = block["date"].tolist(), block["time"].tolist()
        if not (any(dates) or any(times)):
            return Times(np.full(len(block), UNKNOWN))
        texts = list(map(" ".join, zip(dates, times, strict=True))) if any(dates) else times
        try:
            if _ALL_ISO.fullmatch("\n".join([*texts, ""])):
                moments = np.array(texts, dtype="datetime64[s]")
                self._note_real_dates(np.unique(moments.astype("datetime64[D]")).tolist())
                return Times(moments.astype(np.int64))
        except ValueError:
            pass
        found, read = Times(np.full(len(block), UNKNOWN)), cache(self._read)
        for row, cells in enumerate(zip(dates, times, strict=True)):
            try:
                moment, whole_day = read(*cells)
            except PaigowError as error:
                found.errors[row] = error.with_traceback(None)
                continue
            if moment:
                found.clock[row] = clock_seconds(moment)
                found.zoned |= {row: moment} if moment.tzinfo else {}
                found.whole_day |= {row} if whole_day else set()
        return found

    def doubts(self) -> Iterator[str]:
        """A warning for each way in which the times that were read may be wrong."""
        if self._unclear_number:
            yield self._unclear_number
        if self._date_as_text and self._swappable_date:
            yield (
                f"Some dates are text, such as {quote(self._date_as_text)}, and others are real dates, such "
                f"as {self._swappable_date}. A spreadsheet that is set for another country leaves a column "
                "so, and may have swapped the day and month of the real ones. They are read as they stand."
            )

    def _note_real_dates(self, days: Iterable[date]) -> None:
        for day in days:
            if day.month != day.day <= 12:
                self._swappable_date = self._swappable_date or f"{day.day} {day:%B %Y}"

    def _note_unclear(self, number: str, read_as: str, or_as: str) -> None:
        self._unclear_number = self._unclear_number or (
            f"The time {quote(number)} is a plain number. It is read as {read_as}, but could be {or_as}. "
            "Write such times with a colon, or give their cells a time format."
        )

    def _read(self, date: str, time: str) -> tuple[datetime | None, bool]:
        """The moment, or None if there is no date; and whether it stands for a whole day."""
        since_midnight = self._time_of_day(date, time)
        if since_midnight is None and (text := time or date):
            return self._moment(text), not has_time_of_day(text)
        if since_midnight is None or not date:
            return None, False
        span, zone = since_midnight
        day = self._moment(date).replace(hour=0, minute=0, second=0, microsecond=0)
        return (day + span).replace(tzinfo=parse_time(f"2000-01-01 00:00 {zone}").tzinfo or day.tzinfo), False

    def _time_of_day(self, date: str, time: str) -> tuple[timedelta, str] | None:
        if _FRACTION_OF_A_DAY.fullmatch(time[:40]):
            span = timedelta(seconds=round(float(time.replace(",", ".")) * 86400))
            if not (_ALSO_A_CLOCK.fullmatch(time) and span):
                return span, ""
            as_fraction, as_clock = f"{datetime.min + span:%H:%M}", f"00:{time[2:]:0<2}"
            if self._proven.has_points:
                self._note_unclear(time, f"{as_clock}, like the log's other times", as_fraction)
                return time_of_day(as_clock)
            self._note_unclear(time, f"a fraction of a day, {as_fraction}", as_clock)
            return span, ""
        if _DIGITS.fullmatch(time) and date:
            if time == date:
                return None
            digits = time.zfill(6) if len(time) > 4 or self._proven.has_seconds else time.zfill(4) + "00"
            if len(time) <= 2 and 0 < int(time) < 24 and not self._proven.has_minutes:
                self._note_unclear(time, f"{digits[:2]}:{digits[2:4]}", f"{time:0>2}:00")
            time = f"{digits[:2]}:{digits[2:4]}:{digits[4:]}"
            if time_of_day(time) is None:
                raise PaigowError(
                    "bad-time", f"{quote(digits)} is not a time of day, such as 19:03 or 190300."
                )
        return time_of_day(time)

    def _moment(self, text: str) -> datetime:
        if _DATE_AS_TEXT.match(text):
            self._date_as_text = self._date_as_text or text
        moment = self._in_order(text)
        if _REAL_DATE.match(text):
            self._note_real_dates([moment])
        return moment

    def _in_order(self, text: str) -> datetime:
        try:
            return parse_time(text, self.order)
        except PaigowError as error:
            if error.code != "ambiguous-date":
                raise
        orders = self._proven.orders
        if len(orders) == 1:
            self.order = next(iter(orders))
            return parse_time(text, self.order)
        both = ", and this log has dates of both kinds" if orders else ""
        message = Message(f"The date {quote(text)} could be day-first or month-first{both}.", HOW_TO_CHOOSE)
        raise PaigowError("ambiguous-date", message)

    @cached_property
    def _proven(self) -> _Habits:
        orders, lengths, has_points = set[DateOrder | None](), set[int](), False
        for block in replace(self.log).blocks(Account()):
            times = set(block["time"].tolist())
            orders |= set(map(order_shown_by, {*block["date"].tolist(), *times}))
            lengths |= {len(time) for time in times if time.isdecimal()}
            has_points = has_points or any(map(_ONLY_A_CLOCK.fullmatch, times))
        return _Habits(
            set(filter(None, orders)), bool(lengths & {3, 4, 5, 6}), bool(lengths & {5, 6}), has_points
        )
