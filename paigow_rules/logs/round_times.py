"""The times of a log's rounds, from a `time` column, a `date` column, or both."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import get_args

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
_FRACTION_OF_A_DAY = re.compile(r"[01][.,]\d{3,}|0[.,]\d", re.ASCII)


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


class RoundTimes:
    """Reads a date such as 03/04/2026 in the order given, or else in the order that the log proves."""

    def __init__(self, log: Log, order: DateOrder | None) -> None:
        if order not in (None, *get_args(DateOrder)):
            raise PaigowError("usage", f"The date order is 'day-first' or 'month-first', not {order!r}.")
        self.log, self.order = log, order

    def of(self, block: Block) -> Times:
        dates, times = block["date"], block["time"]
        if not (any(dates) or any(times)):
            return Times(np.full(len(block), UNKNOWN))
        texts = list(map(" ".join, zip(dates, times, strict=True))) if any(dates) else times
        try:
            if _ALL_ISO.fullmatch("\n".join([*texts, ""])):
                return Times(np.array(texts, dtype="datetime64[s]").astype(np.int64))
        except ValueError:
            pass
        found, read = Times(np.full(len(block), UNKNOWN)), cache(self._read)
        for row, (date, time) in enumerate(zip(dates, times, strict=True)):
            try:
                moment, whole_day = read(date, time)
            except PaigowError as error:
                found.errors[row] = error.with_traceback(None)
                continue
            if moment:
                found.clock[row] = clock_seconds(moment)
                found.zoned |= {row: moment} if moment.tzinfo else {}
                found.whole_day |= {row} if whole_day else set()
        return found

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
            return timedelta(seconds=round(float(time.replace(",", ".")) * 86400)), ""
        if _DIGITS.fullmatch(time) and date:
            if time == date:
                return None
            digits = time.zfill(6) if len(time) > 4 or self._has_seconds else time.zfill(4) + "00"
            time = f"{digits[:2]}:{digits[2:4]}:{digits[4:]}"
            if time_of_day(time) is None:
                raise PaigowError(
                    "bad-time", f"{quote(digits)} is not a time of day, such as 19:03 or 190300."
                )
        return time_of_day(time)

    def _moment(self, text: str) -> datetime:
        try:
            return parse_time(text, self.order)
        except PaigowError as error:
            if error.code != "ambiguous-date":
                raise
        orders, _ = self._proven
        if len(orders) == 1:
            self.order = next(iter(orders))
            return parse_time(text, self.order)
        both = ", and this log has dates of both kinds" if orders else ""
        message = Message(f"The date {quote(text)} could be day-first or month-first{both}.", HOW_TO_CHOOSE)
        raise PaigowError("ambiguous-date", message)

    @property
    def _has_seconds(self) -> bool:
        return self._proven[1]

    @cached_property
    def _proven(self) -> tuple[set[DateOrder], bool]:
        """The orders that the log's dates show, and whether its bare times run to seconds, as 53000 does."""
        orders, has_seconds = set[DateOrder | None](), False
        for block in self.log.again().blocks(Account()):
            orders |= set(map(order_shown_by, {*block["date"], *block["time"]}))
            has_seconds |= any(len(time) in (5, 6) and time.isdecimal() for time in block["time"])
        return {order for order in orders if order}, has_seconds
