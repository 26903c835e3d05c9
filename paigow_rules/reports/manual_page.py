"""The manual as a page."""

from __future__ import annotations

from ..analysis.chart import EXCEPTION_NOTE, LEGEND
from .manual import SIGN_OFF, Manual
from .pages import render


def manual_page(manual: Manual) -> str:
    return render(
        "manual.html", manual=manual, legend=LEGEND, exception_note=EXCEPTION_NOTE, sign_off=SIGN_OFF
    )
