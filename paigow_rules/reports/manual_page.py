"""The manual as a page."""

from __future__ import annotations

from .manual import SIGN_OFF, Manual
from .pages import render


def manual_page(manual: Manual) -> str:
    return render("manual.html", manual=manual, sign_off=SIGN_OFF)
