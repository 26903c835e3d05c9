"""The times of a log's rounds."""

from __future__ import annotations

import re
from datetime import datetime
from functools import cached_property
from typing import get_args

from ..problems import PaigowError, quote
from ..times import DateOrder, order_shown_by, parse_time
from .columns import Cells
from .log import Log

HOW_TO_CHOOSE = "Say which with --date-order day-first or --date-order month-first."

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


def written_time(cells: Cells) -> str:
    """The `time` column, joined to a `date` column if it holds only a time of day."""
    if cells.date and _TIME_OF_DAY.match(cells.time):
        return f"{cells.date.removesuffix('T00:00:00')} {cells.time}"
    return cells.time or cells.date


class RoundTimes:
    """Reads a date such as 03/04/2026 in the order given, or else in the order that the log proves."""

    def __init__(self, log: Log, order: DateOrder | None) -> None:
        if order not in (None, *get_args(DateOrder)):
            raise PaigowError("usage", f"The date order is 'day-first' or 'month-first', not {order!r}.")
        self.log, self.order = log, order

    def read(self, text: str) -> datetime:
        try:
            return parse_time(text, self.order)
        except PaigowError as error:
            if error.code != "ambiguous-date":
                raise
        if len(self._proven) == 1:
            self.order = next(iter(self._proven))
            return parse_time(text, self.order)
        both = ", and this log has dates of both kinds" if self._proven else ""
        message = f"The date {quote(text)} could be day-first or month-first{both}. {HOW_TO_CHOOSE}"
        raise PaigowError("ambiguous-date", message)

    @cached_property
    def _proven(self) -> set[DateOrder]:
        rows = Log(self.log.path, self.log.name).rows()
        orders = {order_shown_by(written_time(row.content)) for row in rows if isinstance(row.content, Cells)}
        return {order for order in orders if order}
