"""What Windows does differently: files that other programs hold, names that it forbids, and its shells."""

from __future__ import annotations

import errno
import os
import re
import shlex
import time
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")

IS_WINDOWS = os.name == "nt"
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3, 0.5, 0.5)
"""The seconds between tries at a file that is held: two in all."""

_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"|?*]')


def patiently(action: Callable[[], _Result]) -> _Result:
    """Open, replace or remove a file, and wait a little if that is denied.

    Windows denies these while a virus scanner, a sync tool or any reader has the file open. It gives the
    same error for a file that is protected, so the last refusal names both causes.
    """
    if not IS_WINDOWS:
        return action()
    for pause in PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    try:
        return action()
    except PermissionError as error:
        cause = "it is protected, or open in another program; close it there, and try again"
        raise PermissionError(errno.EACCES, cause, error.filename) from None


def fault_in_name(name: str) -> str | None:
    """Why Windows can't have a file or folder of this name, if it can't.

    >>> fault_in_name("Aux.yaml"), fault_in_name("auxiliary.yaml")
    ('the system keeps that name for a device', None)
    """
    if _DEVICE.fullmatch(name):
        return "the system keeps that name for a device"
    if found := _FORBIDDEN.search(name):
        return f"a name can't have {found[0]} in it"
    return None


def typed_in_a_shell(word: str) -> str:
    """One word of a command that we suggest. PowerShell and cmd share only double quotes."""
    if not IS_WINDOWS:
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\=+-]+", word) else f'"{word}"'
