"""The player's own maximum bet: guarded by a PIN, and changed at most once a week."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal
from math import ceil
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from ...money import Amount, AmountError, dollars, parse_cents, to_cents, to_decimal
from ...problems import PaigowError, counted

_EASTERN = ZoneInfo("America/New_York")
_SATURDAY = 5
_FREE_TRIES = 3
_FIRST_WAIT, _LONGEST_WAIT = 30, 3600
_SCRYPT = (2**15, 8, 3)


@dataclass(frozen=True)
class PersonalLimit:
    maximum: Decimal | None
    has_pin: bool
    locked_until: str | None
    next_try: str | None


def week_turns_after(moment: datetime) -> datetime:
    """The next midnight that ends a Friday in New York.

    >>> print(week_turns_after(datetime.fromisoformat("2026-07-01T12:00Z")))
    2026-07-04 00:00:00-04:00
    """
    day = moment.astimezone(_EASTERN).date()
    return datetime.combine(day + timedelta((_SATURDAY - day.weekday() - 1) % 7 + 1), time(), _EASTERN)


def current(db: Connection, now: datetime) -> PersonalLimit:
    row = db.execute("SELECT * FROM player").fetchone()
    turn = row["limit_changed"] and week_turns_after(datetime.fromisoformat(row["limit_changed"]))
    return PersonalLimit(
        row["maximum"] and to_decimal(row["maximum"]),
        row["pin"] is not None,
        turn.isoformat() if turn and now < turn else None,
        row["next_try"] if row["next_try"] and now < datetime.fromisoformat(row["next_try"]) else None,
    )


def enforce(db: Connection, bet: int, now: datetime) -> None:
    """`bet` is all that the player has at stake in one round."""
    maximum = current(db, now).maximum
    if maximum and bet > to_cents(maximum):
        message = (
            f"A stake of {dollars(bet)} in one round is above your personal maximum of {dollars(maximum)}."
        )
        raise PaigowError("personal-limit", message)


def read_maximum(maximum: Amount | None) -> int | None:
    cents = None if maximum is None else parse_cents(maximum, "The maximum")
    if cents == 0:
        raise AmountError("zero", "The maximum must be more than $0.")
    return cents


def check_change(db: Connection, maximum: Amount | None, pin: str, now: datetime) -> None:
    """Refuse all that can be refused before a change is confirmed. The PIN is not tried."""
    cents = read_maximum(maximum)
    _check_form_and_time(db, pin, now)
    _refuse_no_change(db, cents)


def _refuse_no_change(db: Connection, cents: int | None) -> None:
    if cents == db.execute("SELECT maximum FROM player").fetchone()[0]:
        raise PaigowError("limit-unchanged", "That is the limit already, so this week's change is not used.")


def _check_form_and_time(db: Connection, pin: str, now: datetime) -> None:
    if not re.fullmatch(r"[0-9]{4,12}", pin):
        raise PaigowError("bad-pin", "A PIN is 4 to 12 digits.")
    limit = current(db, now)
    if limit.locked_until:
        friday = datetime.fromisoformat(limit.locked_until).date() - timedelta(1)
        message = (
            f"The limit was changed this week, and is locked until Friday {friday} ends, US Eastern time."
        )
        raise PaigowError("limit-locked", message)
    if limit.next_try:
        wait = ceil((datetime.fromisoformat(limit.next_try) - now).total_seconds())
        raise PaigowError("too-many-tries", f"Too many wrong PINs. Try again in {counted(wait, 'second')}.")


def change(db: Connection, maximum: Amount | None, pin: str, now: datetime) -> bool:
    """False for a wrong PIN. That is no error here, since the try must be committed to count."""
    cents, row = read_maximum(maximum), db.execute("SELECT * FROM player").fetchone()
    _check_form_and_time(db, pin, now)
    if row["pin"] is not None and not _matches(pin, row["pin"]):
        wrong = row["wrong_pins"] + 1
        wait = min(_FIRST_WAIT << (wrong - _FREE_TRIES), _LONGEST_WAIT) if wrong >= _FREE_TRIES else 0
        next_try = (now + timedelta(seconds=wait)).isoformat()
        db.execute("UPDATE player SET wrong_pins = ?, next_try = ?", (wrong, next_try))
        return False
    _refuse_no_change(db, cents)
    db.execute(
        "UPDATE player SET maximum = ?, limit_changed = ?, pin = ?, wrong_pins = 0, next_try = NULL",
        (cents, now.isoformat(), row["pin"] or _hashed(pin, secrets.token_hex(16), *_SCRYPT)),
    )
    return True


def _hashed(pin: str, salt: str, n: int, r: int, p: int) -> str:
    digest = hashlib.scrypt(pin.encode(), salt=salt.encode(), n=n, r=r, p=p, maxmem=2**27, dklen=32)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"


def _matches(pin: str, stored: str) -> bool:
    _, n, r, p, salt, _ = stored.split("$")
    return hmac.compare_digest(_hashed(pin, salt, int(n), int(r), int(p)), stored)
